//! `no-ending`.

use crate::ir::{Action, Entity, Table};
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
    let end = context.rules().find_map(|(table, id, rule)| {
        let (index, _) = actions(rule).find(|(_, action)| *action == Action::End)?;
        Some(Entity::Step(table, id, index))
    });
    let finding = Finding::about_the_game("the game cannot end");
    findings.add(match end {
        Some(site) => finding
            .at(site, format!("this END, in {site}, never runs, and nor does any other"))
            .with_notes(play.assumption()),
        None => {
            let tables = [Table::Response, Table::Process, Table::Rooms].map(Entity::Table);
            let given = tables.into_iter().find(|t| context.provenance.spans.get(*t).is_some());
            finding.at(given.unwrap_or(Entity::Header), "no entry has END")
        }
    });
}
