//! `dead-action`.

use crate::analysis::{Possible, always_ends_table, lowest_automatic_word};
use crate::ir::{Action, Entity, RuleKey, Step};
use crate::lint::context::actions;
use crate::lint::{Check, Context, Example, Finding, Findings, Lint, Play};

pub(super) static LINT: Lint = Lint {
    name: "dead-action",
    what: "An action follows one that always ends the table.",
    why: "DONE, OK, DESC, END, SAVE and LOAD end the table, and so does INVEN on most machines. \
        So do a RAM save, and a GET, DROP, WEAR or REMOVE that the entry's own steps make sure to \
        fail. What follows never runs. A needless last DONE is not reported, nor a last DESC \
        after an action that describes.",
    example: Example::Source {
        game: "
/VOC
LOOK 20
/LTX
/0
A hall.
/PRO 0
LOOK _  DESC  PLUS 30 1",
        replace: "LOOK _  DESC  PLUS 30 1",
        with: "LOOK _  PLUS 30 1  DESC",
    },
    remedy: "Move the action that ends the table to the end. To print something after a \
        description, set a flag and let a Process entry print it.",
    check: Check::Play(check),
};

fn check(context: &Context<'_>, play: &Play<'_>, findings: &mut Findings<'_>) {
    for (table, id, rule) in context.rules() {
        let ending = actions(rule).find(|(_, action)| always_ends_table(context.game, *action));
        let last_in = |possible: &Possible<'_>| possible.effects((table, id))?.last_step;
        let last_step = rule.steps.len().saturating_sub(1);
        if play.possible().reaches((table, id), last_step) {
            continue;
        }
        // An AUTO action that is left with no object is still a fair way to refuse.
        let certain = last_in(&play.in_any_state)
            .filter(|last| !is_automatic(context, rule.steps[*last]))
            .or(ending.map(|(index, _)| index));
        // Where conditions and actions mix, a condition can cut an entry short.
        let failing = last_in(play.possible())
            .filter(|last| matches!(rule.steps[*last], Step::If(_)) && Some(*last) != certain);
        let Some(last) = failing.or(certain).filter(|last| !is_harmless(&rule.steps[*last..]))
        else {
            continue;
        };
        let assumption = failing.and(play.assumption());
        if let Some(finding) = after(context, (table, id), last) {
            findings.add(finding.ruling_out().with_notes(assumption));
        }
    }
}

fn is_automatic(context: &Context<'_>, step: Step) -> bool {
    matches!(step, Step::Do(action) if lowest_automatic_word(context.game, action).is_some())
}

/// Whether the one step after the last that runs asks only for what has happened anyway.
fn is_harmless(from_last: &[Step]) -> bool {
    use Action::*;
    matches!(
        from_last,
        [Step::Do(_), Step::Do(Done)] | [Step::Do(Pause(_) | Save | Load), Step::Do(Describe)]
    )
}

fn after(context: &Context<'_>, (table, id): RuleKey, last: usize) -> Option<Finding> {
    let rule = &context.game.table(table)[id];
    let (first_dead, _) = actions(rule).find(|(index, _)| *index > last)?;
    let cause = match rule.steps[last] {
        Step::If(_) => "never holds",
        Step::Do(action) if always_ends_table(context.game, action) => "ends the table",
        Step::Do(Action::Pause(_)) => "runs a function that ends the table",
        Step::Do(_) => "always fails here, which ends the table",
    };
    let (dead, stop) =
        (context.step_in_entry(table, id, first_dead), context.step(rule.steps[last]));
    let message = format!("{dead} never runs: {stop} {cause}");
    let site = |index| Entity::Step(table, id, index);
    let label = match rule.steps.len() - first_dead {
        1 => "this never runs",
        _ => "nothing from here on runs",
    };
    Some(Finding::on(site(first_dead), message, label).at(site(last), format!("this {cause}")))
}
