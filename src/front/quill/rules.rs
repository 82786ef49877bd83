//! Reads the two tables of rules: Response, which answers the player's commands, and Process, which
//! runs every turn. A rule is a verb, a noun and a pointer to bytecode: conditions, then actions.

use cranelift_entity::EntityRef;

use super::directory::Listed;
use super::items::{Fault, ItemReader, Pointers, Read};
use super::lifter::Lifter;
use crate::diag::Diagnostic;
use crate::dialect::Opcodes;
use crate::ir::{
    Entity, Op, Operand, PlaceCodes, Rule, RuleId, RuleTable, Step, Steps, Table, WordId,
};

/// An entry has two words before its pointer.
const WORDS_LEN: usize = 2;

struct BytecodeReader {
    opcodes: Opcodes,
    places: PlaceCodes,
}

impl ItemReader for BytecodeReader {
    type Value = Steps;
    const ENDLESS: (&'static str, &'static str) = ("bytecode-overrun", "bytecode");

    fn terminator(&self) -> u8 {
        Opcodes::END
    }

    fn read(&mut self, bytes: &[u8]) -> Read<Steps> {
        let (mut steps, mut len) = (Steps::new(), 0);
        for (kind, ops) in
            [("condition", self.opcodes.conditions), ("action", self.opcodes.actions)]
        {
            while bytes.get(len) != Some(&Opcodes::END) {
                match self.step(ops, &bytes[len..], kind) {
                    Ok(step) => {
                        len += encoded_len(step);
                        steps.push(step);
                    }
                    Err(fault) => return Read { value: steps, len, fault: Some(fault) },
                }
            }
            len += 1;
        }
        Read { value: steps, len, fault: None }
    }
}

impl BytecodeReader {
    fn step(&self, ops: &[Op], bytes: &[u8], kind: &'static str) -> Result<Step, Fault> {
        let (&opcode, operand_bytes) = bytes.split_first().ok_or(Fault::RanOut)?;
        let unknown = Fault::UnknownOpcode { kind, known: ops.len() };
        let op = *ops.get(usize::from(opcode)).ok_or(unknown)?;
        decode_step(op, operand_bytes, &self.places).ok_or(Fault::RanOut)
    }
}

/// Returns `None` if there are too few bytes for the operands.
#[inline]
pub(super) fn decode_step(op: Op, bytes: &[u8], places: &PlaceCodes) -> Option<Step> {
    let kinds = op.operand_kinds();
    let mut operands = [Operand::Number(0); 2];
    for (index, kind) in kinds.iter().enumerate() {
        operands[index] = kind.decode(*bytes.get(index)?, places);
    }
    Step::new(op, &operands[..kinds.len()])
}

pub(super) fn encoded_len(step: Step) -> usize {
    1 + step.op().operand_kinds().len()
}

impl Lifter<'_> {
    pub(super) fn read_rules(&mut self) {
        for table in RuleTable::BOTH {
            if let Some(listed) = self.locate(table.into()) {
                self.read_rule_table(table, listed);
            }
        }
    }

    fn entry_len(&self) -> usize {
        WORDS_LEN + self.pointer_len()
    }

    /// Where an entry's bytecode starts.
    pub(super) fn code_of(&self, entry: usize) -> Option<usize> {
        self.pointer(entry + WORDS_LEN)
    }

    fn read_rule_table(&mut self, table: RuleTable, listed: Listed) {
        let addresses = self.entry_addresses(listed);
        let slots: Vec<usize> = addresses.iter().map(|entry| entry + WORDS_LEN).collect();
        let terminator = listed.address + addresses.len() * self.entry_len();
        // On the QL, the entry that ends the table points past the last rule's bytecode.
        let items_end = match self.directory.is_wide() {
            true => self.code_of(terminator).unwrap_or(0),
            false => listed.address,
        };
        let entity = |index| Entity::Rule(table, RuleId::new(index));
        let places = self.game.interpreter.objects.places;
        let mut reader = BytecodeReader { opcodes: self.definition.opcodes, places };
        let pointers = Pointers { listed, slots: &slots, items_end, entity: &entity };
        let entries = self.read_items(&pointers, &mut reader);

        let last_end = entries.last().filter(|last| !last.damaged).map(|last| last.bytes.end);
        for (entry, address) in entries.into_iter().zip(&addresses) {
            let word = |offset| WordId(self.memory.byte(address + offset).unwrap_or(0));
            let id = self.game.table(table).next_key();
            self.spans.set(Entity::Rule(table, id), *address..address + self.entry_len());
            let mut offset = entry.bytes.start;
            for (index, step) in entry.value.iter().enumerate() {
                // The byte that ends the conditions lies before the actions.
                let start = offset + usize::from(matches!(step, Step::Do(_)));
                self.spans.set(Entity::Step(table, id, index), start..start + encoded_len(*step));
                offset += encoded_len(*step);
            }
            let rule =
                Rule { verb: word(0), noun: word(1), steps: entry.value, damaged: entry.damaged };
            self.game.table_mut(table).push(rule);
        }
        self.check_early_end(listed, addresses.len(), last_end);
    }

    fn entry_addresses(&mut self, listed: Listed) -> Vec<usize> {
        let limit = match self.directory.is_wide() {
            true => self.end_of_wide_table(listed),
            false => self.start_of_next_table(listed),
        };
        let mut addresses = Vec::new();
        let mut address = listed.address;
        while self.memory.byte(address) != Some(0) {
            if address + self.entry_len() >= limit {
                self.report_unterminated(listed.table, address, 0);
                break;
            }
            addresses.push(address);
            address += self.entry_len();
        }
        addresses
    }

    /// The process table follows the response table, and the first object's text follows that.
    fn end_of_wide_table(&self, listed: Listed) -> usize {
        let next = match listed.table {
            Table::Response => Some(self.directory.address(Table::Process)),
            _ => self.pointer(self.directory.address(Table::Objects)),
        };
        let ends_there = |next: &usize| {
            next.checked_sub(listed.address)
                .is_some_and(|len| len > 0 && len % self.entry_len() == 0)
                && self.memory.byte(next - self.entry_len() + 1) == Some(0)
        };
        next.filter(ends_there).unwrap_or(self.memory.addresses().end)
    }

    /// Where a table of rules must end: at the first item of the next table.
    fn start_of_next_table(&self, listed: Listed) -> usize {
        let later = self.directory.tables.iter().filter(|other| other.address > listed.address);
        let end_of_memory = self.memory.addresses().end;
        let Some(next) = later.min_by_key(|other| other.address) else { return end_of_memory };
        let first_pointer = next.address + if next.count.is_some() { 0 } else { 2 };
        let ends_there = |start: &usize| {
            (listed.address + 1..next.address).contains(start)
                && (start - listed.address) % self.entry_len() <= 2
                && self.memory.byte(next.address) != Some(0)
                && !self.has_entry_at(listed, *start)
        };
        self.memory.word(first_pointer).filter(ends_there).unwrap_or(end_of_memory)
    }

    /// Whether the table plainly goes on at an address, whatever the next table's pointer says.
    fn has_entry_at(&self, listed: Listed, address: usize) -> bool {
        let entry = address - (address - listed.address) % self.entry_len();
        let area = self.directory.bytecode_area(listed.address);
        self.memory.byte(entry) != Some(0)
            && self.code_of(entry).is_some_and(|code| area.contains(&code))
    }

    /// A first word of zero ends the table, and hides any entries after it.
    fn check_early_end(&mut self, listed: Listed, entries: usize, last_end: Option<usize>) {
        let terminator = listed.address + entries * self.entry_len();
        let has_room = |end: usize| match self.directory.is_wide() {
            true => self.memory.byte(terminator + 1) != Some(0),
            false => end < listed.address,
        };
        if last_end.is_some_and(has_room) && self.code_of(terminator) == last_end {
            let message = format!("the {} ends early, at entry {entries}", listed.table.name());
            self.diagnostics.push(
                Diagnostic::warning("table-ends-early", message)
                    .about(Entity::Table(listed.table))
                    .at(
                        terminator..terminator + 1,
                        "expected a word's number, as more entries follow",
                    ),
            );
        }
    }
}
