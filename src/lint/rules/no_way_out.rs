//! `no-way-out`.

use crate::analysis::{ByteSet, Effects, Thing};
use crate::ir::{Action, Condition, Entity, RoomId, RuleKey, RuleTable, Step, TextId};
use crate::lint::{Check, Context, Example, Finding, Findings, Lint, Play};

pub(super) static LINT: Lint = Lint {
    name: "no-way-out",
    what: "The player can enter a room, but can neither leave it nor end the game there.",
    why: "All that is left is to give up. QUIT does not count as a way out, and nor does a LOAD or \
        an END that any player can ask for at any time.",
    example: Example::Source {
        game: "
/VOC
UP 1
DOWN 2
/LTX
/hall
A hall.
/cellar
A cellar.
/CON
/hall DOWN cellar",
        replace: "/hall DOWN cellar",
        with: "/hall DOWN cellar\n/cellar UP hall",
    },
    remedy: "Add a connection or a GOTO, or a Process entry that ends the game in that room.",
    check: Check::Play(check),
};

fn check(context: &Context<'_>, play: &Play<'_>, findings: &mut Findings<'_>) {
    let possible = play.possible();
    if context.game.rooms.len() < 2 {
        return;
    }
    let mut trapping = possible.rooms();
    for (rule, effects) in possible.live_rules() {
        trapping = trapping - rooms_left_by(context, rule, effects);
    }
    for room in context.game.rooms.keys().filter(|room| trapping.contains(room.0)) {
        // A game that awaits a position may not use every room.
        let is_entered = play.from_start.rooms().contains(room.0);
        if is_entered && (possible.exits_from(room) - ByteSet::of(room.0)).is_empty() {
            let message = format!("{} has no way out", context.titled(TextId::Room(room)));
            let label = "no connection or entry leads out of it, or ends the game in it";
            let finding =
                Finding::on(Entity::Room(room), message, label).with_notes(play.assumption());
            findings.add(finding.depending_on(lost_ways_out(context, room)));
        }
    }
}

/// The rooms with an exit to this one, whose opposite may be missing, and the entries that test
/// for this room and would move the player or end the game.
fn lost_ways_out(context: &Context<'_>, room: RoomId) -> Vec<Entity> {
    let leaves = |step: &Step| matches!(step, Step::Do(Action::Goto(_) | Action::End));
    let at = Some(Step::If(Condition::At(room)));
    let is_a_way = |site: &Entity| match *site {
        Entity::Step(table, id, _) => {
            context.step_at(*site) == at && context.game.table(table)[id].steps.iter().any(leaves)
        }
        _ => matches!(site, Entity::Exit(..)),
    };
    context.references.to(Thing::Room(room)).iter().map(|r| r.site).filter(is_a_way).collect()
}

fn rooms_left_by(context: &Context<'_>, (table, id): RuleKey, effects: &Effects) -> ByteSet {
    let steps = &context.game.table(table)[id].steps;
    let is_a_standing_offer = steps.contains(&Step::Do(Action::Quit))
        || (table == RuleTable::Response && !steps.iter().any(|step| matches!(step, Step::If(_))));
    match effects.destinations.only() {
        _ if (effects.ends_game || effects.loads) && !is_a_standing_offer => effects.rooms,
        _ if effects.destinations.is_empty() => ByteSet::NONE,
        Some(destination) => effects.rooms - ByteSet::of(destination),
        None => effects.rooms,
    }
}
