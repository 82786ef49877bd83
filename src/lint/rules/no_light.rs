//! `no-light`.

use crate::analysis::{ByteSet, Meaning, Role, Thing, dark_values};
use crate::ir::{Entity, ObjectId, Step};
use crate::lint::{Check, Context, Example, Finding, Findings, Lint, Play};

pub(super) static LINT: Lint = Lint {
    name: "no-light",
    what: "The game can be dark, but its light can never be there.",
    why: "In the dark, a room is described only if object 0 is present. If that object never \
        appears, the player cannot see. The cause is often a lamp with another number, or flag 0 \
        used as an ordinary flag.",
    example: Example::Source {
        game: "
/LTX
/cave
A cave.
/OTX
/torch
a burning torch
/OBJ
/torch NOWHERE
/PRO 2
_ _  AT cave  SET 0",
        replace: "/torch NOWHERE",
        with: "/torch CARRIED",
    },
    remedy: "Make object 0 the lit lamp, and give the player a way to get it. Allow the rule if \
        the darkness is meant to be complete.",
    check: Check::Play(check),
};

fn check(context: &Context<'_>, play: &Play<'_>, findings: &mut Findings<'_>) {
    let (game, possible) = (context.game, play.possible());
    let (flag, dark) = (game.interpreter.flags.darkness, dark_values(&game.interpreter));
    let light = Entity::Object(ObjectId::LIGHT);
    let cause = match game.objects.is_valid(ObjectId::LIGHT) {
        true if possible.can_be_present(ObjectId::LIGHT) => return,
        true => format!("{}, the light, never appears", context.name(light)),
        false => "there is no object 0 to give light".into(),
    };
    let darkens = |site: &Entity| {
        let Entity::Step(table, id, index) = *site else { return false };
        let step = context.step_at(*site).filter(|_| possible.reaches((table, id), index));
        let Some(Step::Do(action)) = step else { return false };
        Meaning::of(action, game).stored().map_or(possible.flag(flag), ByteSet::of).meets(dark)
    };
    let changes = context.references.to(Thing::Flag(flag)).iter();
    if let Some(site) = changes.filter(|r| r.role == Role::Changes).map(|r| r.site).find(darkens) {
        let message = format!("{} makes it dark, but {cause}", context.step_in_owner(site));
        let finding = Finding::on(site, message, "nothing can be seen after this");
        findings.add(finding.depending_on([light]).with_notes(play.assumption()));
    }
}
