//! `needs-position`.

use crate::ir::{Entity, RuleTable};
use crate::lint::context::opening_load;
use crate::lint::{Check, Context, Example, Finding, Findings, Lint, Play};

pub(super) static LINT: Lint = Lint {
    name: "needs-position",
    what: "A game seems to be a later part, and no position was given to start it from.",
    why: "A Process entry runs LOAD in room 0 without asking. Or the game can LOAD, and a new game \
        cannot reach most of its rooms: more than half, and at least ten. It is then taken to wait \
        for a position that another part has saved. That could hold anything, so no room, object \
        or entry is reported merely for being out of reach.",
    example: Example::Told(
        "The second part of a game opens in a room where the player can only type LOAD.",
    ),
    remedy: "Give the position with `--position`, or with `position` in the game's `.toml` file. \
        If the game has only one part, a way out near its start is missing.",
    check: Check::Play(check),
};

fn check(context: &Context<'_>, play: &Play<'_>, findings: &mut Findings<'_>) {
    if !play.awaits_position() {
        return;
    }
    let from_start = &play.from_start;
    let mut loading = from_start.live_rules().filter(|(.., effects)| effects.loads);
    let (entry, message) = match (opening_load(context, from_start), loading.next()) {
        (Some(id), _) => {
            (Entity::Rule(RuleTable::Process, id), "a new game starts by loading a position".into())
        }
        (None, Some(((table, id), _))) => {
            let (reached, rooms) = context.rooms_reached(from_start);
            let message = format!("a new game reaches only {reached} of the {rooms} rooms");
            (Entity::Rule(table, id), message)
        }
        (None, None) => return,
    };
    let finding = Finding::about_the_game(message)
        .at(entry, "this LOAD may read what an earlier part has saved")
        .with_notes(["give that position with --position, to learn what is out of reach"]);
    let mut rooms = context.game.rooms.keys();
    findings.add(match rooms.find_map(|room| context.exit_to_reached_room(from_start, room)) {
        Some((site, label)) => finding.at(site, label),
        None => finding,
    });
}
