//! `dead-entry`.

use crate::analysis::{Cause, Fate, FlagRole, Possible};
use crate::ir::{Condition, Entity, Operand, RuleId, RuleTable, Step};
use crate::lint::{Check, Context, Example, Finding, Findings, Lint, Play, wording};

const MOST_HIDERS_SHOWN: usize = 3;
const MOST_CONDITIONS_TRACED: usize = 16;

pub(super) static LINT: Lint = Lint {
    name: "dead-entry",
    what: "An entry of the Response or Process table can never run.",
    why: "Its conditions contradict each other, or ask for a room, a place or a value that play \
        never gives, or no command has its words. Or it is hidden: whenever it could run, an \
        earlier entry has ended the table, or a connection has taken the command.",
    example: Example::Source {
        game: "
/VOC
OPEN 20
DOOR 21
/LTX
/hall
A hall.
/PRO 0
OPEN _     DONE
OPEN DOOR  AT hall  OK",
        replace: "OPEN _     DONE\nOPEN DOOR  AT hall  OK",
        with: "OPEN DOOR  AT hall  OK\nOPEN _     DONE",
    },
    remedy: "Correct the condition, or add the action that makes it hold. Put a special case \
        before the general one. To guard a way out, remove its connection and use GOTO.",
    check: Check::Play(check),
};

fn check(context: &Context<'_>, play: &Play<'_>, findings: &mut Findings<'_>) {
    for (table, id, _) in context.rules() {
        let Fate::Dead(cause_in_play) = play.possible().fate((table, id)) else { continue };
        // A cause that holds in any state is the plainer one, and assumes nothing.
        let (possible, cause, assumption) = match play.in_any_state.fate((table, id)) {
            Fate::Dead(cause) => (&play.in_any_state, cause, None),
            Fate::Live(_) => (play.possible(), cause_in_play, play.assumption()),
        };
        let entry = Entry { context, possible, table, id };
        let finding = match cause {
            Cause::Word(word) => {
                entry.finding(&format!("no command has the word `{}` there", context.word(*word)))
            }
            Cause::Condition(index) => entry.failing(*index),
            Cause::Hidden { by_exits, by_rules } => entry.hidden(*by_exits, by_rules),
        };
        // What is dead in any state is a mistake of its own.
        let is_own_fault = std::ptr::eq(possible, &play.in_any_state);
        let enablers = if is_own_fault { Vec::new() } else { entry.enablers(cause) };
        findings.add(finding.ruling_out().depending_on(enablers).with_notes(assumption));
    }
}

struct Entry<'a> {
    context: &'a Context<'a>,
    possible: &'a Possible<'a>,
    table: RuleTable,
    id: RuleId,
}

impl Entry<'_> {
    fn finding(&self, cause: &str) -> Finding {
        let message = format!("{} never runs: {cause}", self.context.entry(self.table, self.id));
        Finding::on(Entity::Rule(self.table, self.id), message, "")
    }

    /// The opening conditions of an entry of the same table.
    fn conditions(&self, id: RuleId) -> impl Iterator<Item = Condition> {
        let steps = self.context.game.table(self.table)[id].steps.iter();
        steps.map_while(|step| if let Step::If(condition) = step { Some(*condition) } else { None })
    }

    /// The parts of the game that could have let it run.
    fn enablers(&self, cause: &Cause) -> Vec<Entity> {
        let of_rule = |id: RuleId, steps: usize, holds: bool| {
            let conditions = self.conditions(id).take(steps.min(MOST_CONDITIONS_TRACED));
            conditions.flat_map(move |c| self.context.enablers(self.possible, c, holds))
        };
        match cause {
            Cause::Word(_) => Vec::new(),
            Cause::Condition(index) => of_rule(self.id, index + 1, true).collect(),
            Cause::Hidden { by_rules, .. } => {
                let hiders = by_rules.iter().rev().take(MOST_HIDERS_SHOWN);
                hiders.flat_map(|id| of_rule(*id, usize::MAX, false)).collect()
            }
        }
    }

    fn failing(&self, index: usize) -> Finding {
        let steps = &self.context.game.table(self.table)[self.id].steps;
        let conditions: Vec<Condition> = self.conditions(self.id).take(index + 1).collect();
        let site = |index| Entity::Step(self.table, self.id, index);
        let (last, name) = (conditions[index], self.context.step(steps[index]));
        if !self.possible.can_all_hold(&[last]) {
            let why = self.limit(last).unwrap_or_else(|| "no value passes this".into());
            return self.finding(&format!("{name} never holds")).at(site(index), why);
        }
        let clashes = |other: &usize| !self.possible.can_all_hold(&[conditions[*other], last]);
        let Some(other) = (0..index).find(clashes) else {
            let cause = format!("{name} never holds with its words and the conditions before it");
            return self.finding(&cause).at(site(index), self.limit(last).unwrap_or_default());
        };
        let label = |condition| match condition {
            Condition::Present(_) | Condition::Absent(_) => self.limit(condition),
            _ => None,
        };
        self.finding(&format!("{} and {name} never hold together", self.context.step(steps[other])))
            .at(site(other), label(conditions[other]).unwrap_or("when this holds".into()))
            .at(site(index), label(last).unwrap_or("this does not".into()))
    }

    /// What play allows of the thing that a condition tests, if that is not everything.
    fn limit(&self, condition: Condition) -> Option<String> {
        let (values, limit) = match Step::If(condition).operands().next()? {
            Operand::Room(_) => {
                (self.possible.rooms(), "the player never reaches such a room".into())
            }
            Operand::Object(id) => {
                let codes = self.possible.places(id);
                let name = self.context.name(Entity::Object(id));
                (codes, format!("{name} is only ever {}", wording::places(self.context, codes)))
            }
            Operand::Flag(id) => {
                let values = self.possible.flag(id);
                let role = FlagRole::of(id, self.context.game).map(|role| format!(", {role},"));
                let (role, numbers) = (role.unwrap_or_default(), wording::numbers(values));
                let name = self.context.name(Entity::Flag(id));
                (values, format!("{name}{role} is only ever {numbers}"))
            }
            _ => return Some("no roll is low enough".into()),
        };
        (!(!values).is_empty()).then_some(limit)
    }

    fn hidden(&self, by_exits: bool, by_rules: &[RuleId]) -> Finding {
        let entries = by_rules.iter().map(|id| self.context.entry(self.table, *id));
        let hiders = by_exits.then(|| "a connection".to_owned()).into_iter().chain(entries);
        let mut finding =
            self.finding(&format!("it is hidden by {}", wording::listed(hiders.collect(), "and")));
        for hider in by_rules.iter().rev().take(MOST_HIDERS_SHOWN) {
            let entity = Entity::Rule(self.table, *hider);
            let name = self.context.name(entity);
            finding = finding.at(entity, format!("{name} runs first, and ends the table"));
        }
        if by_exits {
            finding = finding.with_notes(["connections are tried before the Response table"]);
        }
        match self.hiding_exit().filter(|_| by_exits) {
            Some(exit) => {
                let room = self.context.name(exit);
                finding.at(exit, format!("this connection of {room} takes the command"))
            }
            None => finding,
        }
    }

    fn hiding_exit(&self) -> Option<Entity> {
        let rule = self.context.game.response.get(self.id)?;
        let rooms = self.possible.rooms_for((self.table, self.id));
        let mut rooms = self.context.game.rooms.iter().filter(|(id, _)| rooms.contains(id.0));
        rooms.find_map(|(id, room)| {
            Some(Entity::Exit(id, room.exits.iter().position(|exit| exit.word == rule.verb)?))
        })
    }
}
