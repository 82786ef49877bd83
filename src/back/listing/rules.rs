//! The two tables of rules: Response, run after a command, and Process, run before each prompt.

use std::sync::LazyLock;

use super::Listing;
use super::common::{Append, Fragment};
use super::text::Margin;
use crate::ir::{Entity, Op, Operand, Place, Rule, RuleId, RuleTable, Step, TextId};

const CONDITIONS: &str = "                 Conditions:\n";
const ACTIONS: &str = "                 Actions:\n";
const DAMAGED: &str = "                 ;The rest of this entry cannot be read\n";
/// What follows a step's address, for each `Op`.
static MNEMONICS: LazyLock<Vec<Fragment>> = LazyLock::new(|| {
    Op::ALL.iter().map(|op| Fragment::new(&format!("{:14}{:7}", "", op.mnemonic()))).collect()
});
/// The characters before an annotation's semicolon.
pub(super) const COMMENT_COLUMN: usize = 44;

impl Listing<'_> {
    pub(super) fn rules(&mut self, table: RuleTable) {
        self.address_of(Entity::Table(table.into()));
        self.out.push_str(match table {
            RuleTable::Response => "Response [Event] table\n",
            RuleTable::Process => "Process [Status] table\n",
        });
        for (id, rule) in self.view.game.table(table) {
            self.rule(table, id, rule);
        }
        self.out.push(b'\n');
    }

    /// Where conditions follow actions, as they can on the BBC, the two headings come again.
    fn rule(&mut self, table: RuleTable, id: RuleId, rule: &Rule) {
        self.address_of(Entity::Rule(table, id));
        self.word(rule.verb);
        self.out.push(b' ');
        self.word(rule.noun);
        self.out.push_str("  Conditions:\n");
        let mut in_conditions = true;
        for (index, &step) in rule.steps.iter().enumerate() {
            if matches!(step, Step::If(_)) != in_conditions {
                in_conditions = !in_conditions;
                self.out.push_str(if in_conditions { CONDITIONS } else { ACTIONS });
            }
            self.step(Entity::Step(table, id, index), step);
        }
        if in_conditions {
            self.out.push_str(ACTIONS);
        }
        if rule.damaged {
            self.out.push_str(DAMAGED);
        }
    }

    fn step(&mut self, entity: Entity, step: Step) {
        let line_start = self.out.len();
        self.address_of(entity);
        MNEMONICS[step.op() as usize].write(&mut self.out);
        for operand in step.operands() {
            let byte = operand.encode(&self.view.game.interpreter.objects.places);
            self.out.push_number::<10>(byte.into(), 4, b' ');
            self.out.push(b' ');
        }
        if self.annotate {
            self.annotate_step(step, self.out.len() - line_start);
        }
        self.out.push(b'\n');
    }

    /// A second text comes after a blank line. UnQuill gives SWAP's second object first.
    fn annotate_step(&mut self, step: Step, column: usize) {
        let exists = |id: &TextId| self.view.game.text(*id).is_some();
        let mut named: Vec<TextId> =
            step.operands().filter_map(text_named).filter(exists).collect();
        if step.op() == Op::Swap {
            named.reverse();
        }
        let further = Margin::Comment(COMMENT_COLUMN);
        let mut first = Margin::Comment(COMMENT_COLUMN.saturating_sub(column));
        for (index, id) in named.into_iter().enumerate() {
            if index > 0 {
                self.out.push_str("\n\n");
                first = further;
            }
            self.annotation(id, first, further);
        }
    }
}

fn text_named(operand: Operand) -> Option<TextId> {
    match operand {
        Operand::Room(id) | Operand::Destination(Place::Room(id)) => Some(TextId::Room(id)),
        Operand::Object(id) => Some(TextId::Object(id)),
        Operand::Message(id) => Some(TextId::Message(id)),
        Operand::SystemMessage(id) => Some(TextId::System(id)),
        Operand::Flag(_) | Operand::Destination(_) | Operand::Number(_) => None,
    }
}
