//! `repeatable-score`.

use crate::analysis::{Meaning, Repetition, Role, Thing};
use crate::ir::{Action, Entity, RuleId, RuleTable, Step, WordId};
use crate::lint::context::actions;
use crate::lint::{Check, Context, Example, Finding, Findings, Lint, Play};

pub(super) static LINT: Lint = Lint {
    name: "repeatable-score",
    what: "The same points can be earned again and again.",
    why: "An entry adds to the score and leaves its own conditions true, or one other entry makes \
        them true again without taking the points back. A player can then reach any score by \
        repeating a command or two. A score that is cleared and added up afresh is not reported.",
    example: Example::Source {
        game: "
/VOC
PRAY 20
/LTX
/0
A chapel.
/FLG
/11 prayed
/30 score
/PRO 0
PRAY _  PLUS score 10  OK",
        replace: "PRAY _  PLUS score 10  OK",
        with: "PRAY _  ZERO prayed  SET prayed  PLUS score 10  OK",
    },
    remedy: "Test and set a flag that records the award, or take the points back in the entry \
        that undoes the deed.",
    check: Check::Advice(check),
};

fn check(context: &Context<'_>, play: &Play<'_>, findings: &mut Findings<'_>) {
    let (game, possible) = (context.game, play.possible());
    let Some(score) = game.interpreter.flags.score else { return };
    // The first entry of each table, for each first word, that resets the score and goes on.
    let mut resets: [[Option<RuleId>; 256]; 2] = [[None; 256]; 2];
    let verb =
        |table, id| if table == RuleTable::Response { game.response[id].verb } else { WordId::ANY };
    for reference in context.references.to(Thing::Flag(score)) {
        if let (Entity::Step(table, id, _), Role::Changes) = (reference.site, reference.role)
            && let Some(Step::Do(action)) = context.step_at(reference.site)
            && Meaning::of(action, game).stored().is_some()
            && possible.effects((table, id)).is_some_and(|effects| effects.last_step.is_none())
        {
            resets[table as usize][verb(table, id).number()].get_or_insert(id);
        }
    }
    for (table, id, rule) in context.rules() {
        let awards = |(_, action): &(usize, Action)| matches!(*action, Action::Plus(flag, 1..) if flag == score);
        let Some((index, _)) = actions(rule).find(awards) else { continue };
        let is_reset_for =
            |word: WordId| resets[table as usize][word.number()].is_some_and(|reset| reset < id);
        let is_reset = is_reset_for(verb(table, id)) || is_reset_for(WordId::ANY);
        if is_reset || !possible.reaches((table, id), index) {
            continue;
        }
        let slot = game.interpreter.state.flag(score);
        let Some(repetition) = possible.repetition((table, id), index, slot) else { continue };
        let (site, step) =
            (Entity::Step(table, id, index), context.step_in_entry(table, id, index));
        let finding = Finding::new(site, format!("{step} can be earned again and again"));
        findings.add(match repetition {
            Repetition::Unaided => finding.at(site, "nothing stops this entry from running again"),
            Repetition::After((table, other)) => {
                let label = format!("{} lets them be earned again", context.entry(table, other));
                let finding = finding.at(site, "these points are never taken back");
                finding.at(Entity::Rule(table, other), label)
            }
        });
    }
}
