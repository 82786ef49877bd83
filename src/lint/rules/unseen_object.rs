//! `unseen-object`.

use crate::analysis::{Role, Thing};
use crate::ir::{Entity, ObjectId, RoomId, TextId};
use crate::lint::{Check, Context, Example, Finding, Findings, Lint, Play, wording};

pub(super) static LINT: Lint = Lint {
    name: "unseen-object",
    what: "An object never appears.",
    why: "It is never carried, worn or in a room that can be reached, so it is never listed and \
        PRESENT never holds for it. An object with no text is taken for a spare, and is not \
        reported unless a condition tests it.",
    example: Example::Source {
        game: "
/LTX
/hall
A hall.
/OTX
/lamp
a lamp
/OBJ
/lamp NOWHERE",
        replace: "/lamp NOWHERE",
        with: "/lamp hall",
    },
    remedy: "Start it in a room, or bring it in with CREATE, PLACE or SWAP.",
    check: Check::Play(check),
};

fn check(context: &Context<'_>, play: &Play<'_>, findings: &mut Findings<'_>) {
    let possible = play.possible();
    let is_spare = |object: ObjectId| {
        let references = context.references.to(Thing::Object(object));
        context.is_blank(TextId::Object(object)) && references.iter().all(|r| r.role != Role::Tests)
    };
    for object in context.game.objects.keys() {
        if !possible.can_be_present(object) && !is_spare(object) {
            let message = format!("{} never appears", context.titled(TextId::Object(object)));
            let codes = possible.places(object);
            let label = format!("it is only ever {}", wording::places(context, codes));
            let finding = Finding::on(Entity::Object(object), message, label)
                .at(Entity::StartPlace(object), "this is where it starts")
                .ruling_out()
                .depending_on(codes.iter().map(|code| Entity::Room(RoomId(code))))
                .depending_on(context.changers(Thing::Object(object), |_| true));
            findings.add(finding.with_notes(play.assumption()));
        }
    }
}
