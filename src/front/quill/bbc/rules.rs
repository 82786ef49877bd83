//! The BBC's rules: two words, and then a record in which conditions and actions are mixed.

use std::ops::Range;

use super::header::{RULE_WORDS_LEN, RULES_END_LEN, record, rules_end};
use crate::diag::Diagnostic;
use crate::front::quill::lifter::Lifter;
use crate::front::quill::rules::{decode_step, encoded_len};
use crate::ir::{Entity, Rule, RuleId, RuleTable, Steps, WordId};

const ENDLESS: (&str, &str) = ("bytecode-overrun", "bytecode");

impl Lifter<'_> {
    pub(super) fn read_mixed_rules(&mut self, table: RuleTable) {
        let Some(listed) = self.locate(table.into()) else { return };
        let end = self.table_end(listed);
        // The interpreter never reads the pointer to the end, so the last table does not heed it.
        let heeded_end = end.filter(|_| table == RuleTable::Response);
        let limit = heeded_end.unwrap_or(usize::MAX).min(self.memory.addresses().end);
        let (mut address, mut faults) = (listed.address, Vec::new());
        while self.memory.byte(address).map(WordId) != Some(WordId::ANY) {
            let id = self.game.table(table).next_key();
            let length_at = address + RULE_WORDS_LEN;
            if length_at >= limit {
                self.report_unterminated(listed.table, address, WordId::ANY.0);
                break;
            }
            let word = |offset| WordId(self.memory.byte(address + offset).unwrap_or(0));
            let mut rule =
                Rule { verb: word(0), noun: word(1), steps: Default::default(), damaged: true };
            self.spans.set(Entity::Rule(table, id), address..length_at + 1);
            let Some(bytes) = record(self.memory, length_at).filter(|bytes| bytes.end < limit)
            else {
                self.report_overrun(Entity::Rule(table, id), length_at..limit, ENDLESS);
                self.game.table_mut(table).push(rule);
                break;
            };
            let fault = self.read_steps(table, id, length_at + 1..bytes.end, &mut rule.steps).err();
            rule.damaged = fault.is_some();
            faults.extend(fault);
            self.game.table_mut(table).push(rule);
            address = bytes.end;
        }
        self.report_faults(listed.table, faults);
        if let Some(end) = end.filter(|_| self.diagnostics.is_empty()) {
            self.check_rules_end(table, address, end);
        }
    }

    fn read_steps(
        &mut self,
        table: RuleTable,
        id: RuleId,
        code: Range<usize>,
        steps: &mut Steps,
    ) -> Result<(), Diagnostic> {
        let (ops, entity) =
            (self.definition.opcodes.mixed.unwrap_or_default(), Entity::Rule(table, id));
        let mut address = code.start;
        while let [opcode, operands @ ..] = self.memory.clipped(address..code.end).1 {
            let op = ops.get(usize::from(*opcode)).ok_or_else(|| {
                Diagnostic::error(
                    "unknown-opcode",
                    format!("{entity} has an unknown opcode, ${opcode:02X}"),
                )
                .about(entity)
                .at(address..address + 1, format!("expected $00-${:02X}", ops.len() - 1))
            })?;
            let step = decode_step(*op, operands, &self.game.interpreter.objects.places)
                .ok_or_else(|| {
                    let message = format!(
                        "the bytecode of {entity} runs on into what follows at ${:04X}",
                        code.end
                    );
                    Diagnostic::error(ENDLESS.0, message).about(entity).at(
                        address..code.end,
                        format!("expected the operands of {}", op.mnemonic()),
                    )
                })?;
            self.spans
                .set(Entity::Step(table, id, steps.len()), address..address + encoded_len(step));
            address += encoded_len(step);
            steps.push(step);
        }
        Ok(())
    }

    /// A first word of `$FF` ends the table, and hides any entries after it.
    fn check_rules_end(&mut self, table: RuleTable, terminator: usize, end: usize) {
        if (terminator + 1..=terminator + RULES_END_LEN).contains(&end) {
            return;
        }
        let next_rule = record(self.memory, terminator + RULE_WORDS_LEN).map(|bytes| bytes.end);
        let true_end = next_rule.and_then(|next| rules_end(self.memory, next));
        if true_end.is_none_or(|last| !(last + 1..=last + RULES_END_LEN).contains(&end)) {
            return self.report_unpacked();
        }
        let message = format!(
            "the {} table ends early, at entry {}",
            table.name(),
            self.game.table(table).len()
        );
        self.diagnostics.push(
            Diagnostic::warning("table-ends-early", message)
                .about(Entity::Table(table.into()))
                .at(terminator..terminator + 1, "expected a word's number, as more entries follow"),
        );
    }
}
