//! `no-ending`.

use crate::ir::{Action, Entity};
use crate::lint::context::actions;
use crate::lint::{Check, Context, Example, Finding, Findings, Lint, Play};

pub(super) static LINT: Lint = Lint {
    name: "no-ending",
    what: "The game cannot end.",
    why: "No END can run, nor a PAUSE function that restarts or resets. The player can neither \
        win, lose nor give up: QUIT by itself only asks the question.",
    example: Example::Source {
        game: "
/VOC
QUIT 20
/LTX
/0
A hall.
/PRO 0
QUIT _  QUIT",
        replace: "QUIT _  QUIT",
        with: "QUIT _  QUIT  END",
    },
    remedy: "Put END after QUIT, and in the entries where the player wins or dies.",
    check: Check::Play(check),
};

fn check(context: &Context<'_>, play: &Play<'_>, findings: &mut Findings<'_>) {
    if play.possible().live_rules().any(|(.., effects)| effects.ends_game) {
        return;
    }
    let ends = context.rules().filter_map(|(table, id, rule)| {
        let (index, _) = actions(rule).find(|(_, action)| *action == Action::End)?;
        Some(Entity::Step(table, id, index))
    });
    let ends: Vec<Entity> = ends.collect();
    let finding = Finding::about_the_game("the game cannot end");
    findings.add(match ends.first().copied() {
        Some(site) => {
            let entry = context.name(site);
            let label = format!("this END, in {entry}, never runs, and nor does any other");
            finding.at(site, label).depending_on(ends).with_notes(play.assumption())
        }
        None => finding.at(context.place_of_entries(), "no entry has END"),
    });
}
