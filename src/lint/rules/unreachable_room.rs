//! `unreachable-room`.

use crate::analysis::{Role, Thing};
use crate::ir::{Action, Entity, RoomId, Step, TextId};
use crate::lint::{Check, Context, Example, Finding, Findings, Lint, Play};

const MOST_WAYS_SHOWN: usize = 3;
const MOST_WAYS_TRACED: usize = 64;

pub(super) static LINT: Lint = Lint {
    name: "unreachable-room",
    what: "No connection and no GOTO can bring the player to a room.",
    why: "Nobody will see the room, or anything that needs it. A way in counts only if it starts \
        from a room that can be reached, or is in an entry that can run. A room with no text and \
        no way in is taken for a spare, and is not reported.",
    example: Example::Source {
        game: "
/VOC
UP 1
DOWN 2
/LTX
/hall
A hall.
/attic
An attic.
/CON
/attic DOWN hall",
        replace: "/attic DOWN hall",
        with: "/attic DOWN hall\n/hall UP attic",
    },
    remedy: "Add a way in, or mend the entry that should lead there. Allow the rule for a room \
        that only stores objects.",
    check: Check::Play(check),
};

fn check(context: &Context<'_>, play: &Play<'_>, findings: &mut Findings<'_>) {
    let reached = play.possible().rooms();
    for room in context.game.rooms.keys().filter(|room| !reached.contains(room.0)) {
        let references = context.references.to(Thing::Room(room)).iter();
        let ways = references
            .filter(|reference| reference.role == Role::Uses)
            .filter_map(|reference| way_in(context, play, room, reference.site));
        let ways: Vec<_> = ways.take(MOST_WAYS_TRACED).collect();
        if ways.is_empty() && context.is_blank(TextId::Room(room)) {
            continue;
        }
        let label = if ways.is_empty() { "nothing leads here" } else { "no way here can be taken" };
        let message = format!("{} cannot be reached", context.titled(TextId::Room(room)));
        let finding = Finding::on(Entity::Room(room), message, label);
        let mut finding = finding.ruling_out().depending_on(ways.iter().map(|(site, _)| *site));
        for (site, why) in ways.into_iter().take(MOST_WAYS_SHOWN) {
            finding = finding.at(site, why);
        }
        if let Some((site, label)) = context.exit_to_reached_room(play.possible(), room) {
            finding = finding.likely_cause().at(site, label);
        }
        findings.add(finding.with_notes(play.assumption()));
    }
}

/// Why a site that would lead to a room does not.
fn way_in(context: &Context, play: &Play, room: RoomId, site: Entity) -> Option<(Entity, String)> {
    let layout = &context.game.interpreter.state;
    let moves_player = |step: Step| {
        step == Step::Do(Action::Goto(room)) || context.names_flag_at(step, layout.room)
    };
    let owner = context.name(site);
    let why = match site {
        Entity::Exit(from, _) if from == room => return None,
        Entity::Exit(from, _) if !play.possible().rooms().contains(from.0) => {
            format!("this connection is from {owner}, which cannot be reached either")
        }
        Entity::Exit(..) => {
            format!("this connection's word cannot be typed, or has an earlier one in {owner}")
        }
        Entity::Step(table, id, _) if context.step_at(site).is_some_and(moves_player) => {
            format!("{} never gets as far as this", context.entry(table, id))
        }
        _ => return None,
    };
    Some((site, why))
}
