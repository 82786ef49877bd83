//! `goto-without-desc`.

use crate::ir::{Action, Entity};
use crate::lint::context::actions;
use crate::lint::{Check, Context, Example, Finding, Findings, Lint, Play};

pub(super) static LINT: Lint = Lint {
    name: "goto-without-desc",
    what: "GOTO moves the player, and nothing describes the new room.",
    why: "GOTO prints nothing, so the screen still shows the old room. It is not reported if the \
        game then ends, if the entry comes back to the room in which it started, or if a later \
        entry that tests what it has done can describe.",
    example: Example::Source {
        game: "
/VOC
JUMP 20
/LTX
/ledge
A ledge.
/pit
A pit.
/PRO 0
JUMP _  AT ledge  GOTO pit  DONE",
        replace: "JUMP _  AT ledge  GOTO pit  DONE",
        with: "JUMP _  AT ledge  GOTO pit  DESC",
    },
    remedy: "End the entry with DESC. Put ANYKEY before that if a message must be read first.",
    check: Check::Play(check),
};

fn check(context: &Context<'_>, play: &Play<'_>, findings: &mut Findings<'_>) {
    let possible = play.possible();
    for (key @ (table, id), effects) in possible.live_rules() {
        let mut latest_first = actions(&context.game.table(table)[id]).rev();
        let goto = latest_first.find_map(|(index, action)| match action {
            Action::Goto(room) if possible.reaches(key, index) => Some((index, room)),
            _ => None,
        });
        let Some((index, room)) = goto else { continue };
        if effects.describes
            || effects.ends_game
            || effects.rooms.only() == Some(room.0)
            || possible.can_be_followed_by_description(key)
        {
            continue;
        }
        let message =
            format!("{} is not followed by DESC", context.step_in_entry(table, id, index));
        let site = Entity::Step(table, id, index);
        findings.add(Finding::on(site, message, "the player is not shown this room"));
    }
}
