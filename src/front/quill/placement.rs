//! Checks where a header puts its tables against where they lie.
//!
//! The editor packs each table's items, then the pointers to them, then the next table's items.
//! So the tables can be found without the header, and a wrong pointer in it can be put right,
//! even one that leads to something readable.

use std::ops::RangeInclusive;

use memchr::memchr;

use super::directory::{Directory, Listed};
use crate::dialect::{Definition, Opcodes};
use crate::ir::{Memory, Table};

/// A table of rules may end with a whole entry of zeros.
const MOST_PADDING: usize = 3;

/// The header, with wrong pointers put right. The first rule may start at any of `first_codes`.
pub(super) fn settled(
    stored: &Directory,
    memory: &Memory,
    definition: &Definition,
    first_codes: &[usize],
) -> Directory {
    let (mut directory, mut starts) = (stored.clone(), first_codes.to_vec());
    for listed in directory.tables.iter_mut().take_while(|l| l.table != Table::Vocabulary) {
        let count = match listed.table {
            Table::Exits => Some(stored.count(Table::Rooms)),
            _ => listed.count.map(|count| count.value),
        };
        let table = Packed { memory, definition, table: listed.table, count };
        starts = Vec::from_iter(table.settle(listed, &starts));
    }
    directory
}

/// On the QL, the tables of pointers follow the header and each other, and the first object's
/// text follows them. A table is put right if both of its neighbours agree on its place.
pub(super) fn settled_wide(stored: &Directory, memory: &Memory) -> Directory {
    const POINTER_LEN: usize = 4;
    const ENTRY_LEN: usize = 2 + POINTER_LEN;
    let (mut directory, mut address) = (stored.clone(), stored.header.end);
    for &table in stored.layout.packing_order().iter().take_while(|t| **t != Table::Vocabulary) {
        let size = match table {
            Table::Response | Table::Process => {
                let words = memory.tail(address).unwrap_or_default().iter().step_by(ENTRY_LEN);
                ENTRY_LEN * (1 + words.take_while(|word| **word != 0).count())
            }
            Table::Exits => POINTER_LEN * stored.count(Table::Rooms),
            _ => POINTER_LEN * stored.count(table),
        };
        let next = match table {
            Table::Process => stored.pointer(memory, stored.header.end),
            _ => Some(stored.address_after(table)),
        };
        let is_astray = |listed: &&mut Listed| listed.table == table && listed.address != address;
        match directory.tables.iter_mut().find(is_astray) {
            Some(listed) if next == Some(address + size) => listed.move_to(address),
            Some(_) => break,
            None => {}
        }
        address += size;
    }
    directory
}

/// One table, as the editor would have packed it.
struct Packed<'a> {
    memory: &'a Memory,
    definition: &'a Definition,
    table: Table,
    /// The number of items. A table of rules states none, and ends with a zero.
    count: Option<usize>,
}

impl Packed<'_> {
    /// Corrects the table's address if it is wrong, and returns where the table ends, if that is
    /// sure.
    fn settle(&self, listed: &mut Listed, starts: &[usize]) -> Option<usize> {
        if self.len(listed.address) == Some(0) && starts.contains(&listed.address) {
            return Some(self.after_pointers(listed.address, 0));
        }
        if let Some(address) = self.better_address(listed.address, starts) {
            listed.move_to(address);
        }
        listed.first_item = self.first_item(listed.address, starts);
        self.end(listed.address)
    }

    fn better_address(&self, stated: usize, starts: &[usize]) -> Option<usize> {
        let ends_well = self.end(stated).is_some();
        if ends_well && self.pointer(stated, 0).is_some_and(|first| starts.contains(&first)) {
            return None;
        }
        let found = starts.iter().find_map(|start| self.find_pointers(*start))?;
        // A tool may have made a new table and left the old one, but not on top of it.
        let overlaps = found.abs_diff(stated) < self.end(found)? - found;
        (found != stated && (overlaps || !ends_well)).then_some(found)
    }

    fn len(&self, pointers: usize) -> Option<usize> {
        self.count.or_else(|| self.memory.tail(pointers)?.iter().step_by(4).position(|b| *b == 0))
    }

    fn pointer(&self, pointers: usize, index: usize) -> Option<usize> {
        self.memory.word(pointers + if self.count.is_some() { 2 * index } else { 4 * index + 2 })
    }

    fn after_pointers(&self, pointers: usize, len: usize) -> usize {
        pointers + if self.count.is_some() { 2 * len } else { 4 * len + 1 }
    }

    /// The end of the table whose pointers are at an address, if its last item ends there.
    fn end(&self, pointers: usize) -> Option<usize> {
        let len = self.len(pointers)?;
        let last = self.pointer(pointers, len.checked_sub(1)?)?;
        (self.item_end(last)? == pointers).then(|| self.after_pointers(pointers, len))
    }

    /// Steps over items until it meets pointers to the first and the last of them.
    fn find_pointers(&self, start: usize) -> Option<usize> {
        let (mut last, mut index) = (start, 0);
        loop {
            let end = self.item_end(last)?;
            if self.pointer(end, 0) == Some(start) && self.pointer(end, index) == Some(last) {
                return Some(end);
            }
            (last, index) = (end, index + 1);
        }
    }

    /// Where the first item really starts, if its pointer is wrong: the one of `starts` whose item
    /// ends where the second begins.
    fn first_item(&self, pointers: usize, starts: &[usize]) -> Option<usize> {
        let first = self.pointer(pointers, 0)?;
        let is_padding = |start: &usize| {
            let gap = first.checked_sub(*start).and_then(|len| self.memory.slice(*start, len));
            gap.is_some_and(|gap| gap.len() <= MOST_PADDING && gap.iter().all(|byte| *byte == 0))
        };
        let second = if self.len(pointers)? > 1 { self.pointer(pointers, 1)? } else { pointers };
        let is_followed = |start: &usize| self.item_end(*start) == Some(second);
        if is_followed(&first) && starts.iter().any(is_padding) {
            return None;
        }
        starts.iter().copied().find(is_followed)
    }

    fn item_end(&self, start: usize) -> Option<usize> {
        Some(start + item_len(self.memory.tail(start)?, self.table, self.definition)?)
    }
}

/// Whether some tables' first items each end just where the next pointer leads.
///
/// This is the evidence that a header belongs to a database. Any rising table of numbers can pass
/// for a header, but the bytes that those numbers lead to do not then agree with each other.
pub(super) fn has_packed_items(
    directory: &Directory,
    memory: &Memory,
    definition: &Definition,
) -> bool {
    const SAMPLED: usize = 16;
    const ENOUGH: usize = 4;
    // Shorter items turn up in blank memory.
    const LENGTHS: RangeInclusive<usize> = 3..=4096;
    let pointer_len = directory.layout.pointer_len();
    let packed_items = |listed: &Listed| {
        // A rule has two words before its pointer.
        let (words_len, count) = match (listed.table, listed.count) {
            (Table::Response | Table::Process, _) => (2, SAMPLED),
            (_, Some(count)) => (0, count.value.min(SAMPLED)),
            _ => return 0,
        };
        let entries = (0..count).map(|index| listed.address + index * (words_len + pointer_len));
        let starts: Vec<usize> = entries
            .take_while(|entry| words_len == 0 || memory.byte(*entry) != Some(0))
            .map_while(|entry| directory.pointer(memory, entry + words_len))
            .collect();
        // The last item ends where the pointers start. On the QL, one more pointer gives its end.
        let after = listed.address + starts.len() * (words_len + pointer_len) + words_len;
        let last_end = match directory.is_wide() {
            true => directory.pointer(memory, after),
            false => Some(listed.address),
        };
        let ends = starts.iter().skip(1).chain(&last_end);
        let is_packed = |(start, end): &(&usize, &usize)| {
            let len = end.checked_sub(**start).filter(|len| LENGTHS.contains(len));
            let bytes = len.and_then(|len| memory.slice(**start, len));
            bytes.is_some_and(|bytes| item_len(bytes, listed.table, definition) == len)
        };
        let packed = starts.iter().zip(ends).filter(is_packed).count();
        if 2 * packed >= starts.len() { packed } else { 0 }
    };
    let mut total = 0;
    directory.tables.iter().any(|listed| {
        total += packed_items(listed);
        total >= ENOUGH
    })
}

/// The length of the item of a table that some bytes start with, counting its terminator.
fn item_len(bytes: &[u8], table: Table, definition: &Definition) -> Option<usize> {
    match table {
        Table::Response | Table::Process => bytecode_len(bytes, definition.opcodes),
        Table::Exits => Some(2 * bytes.iter().step_by(2).position(|word| *word == 0xFF)? + 1),
        _ => Some(memchr(definition.charset.end ^ definition.charset.mask, bytes)? + 1),
    }
}

fn bytecode_len(bytes: &[u8], opcodes: Opcodes) -> Option<usize> {
    let mut len = 0;
    for ops in [opcodes.conditions, opcodes.actions] {
        while *bytes.get(len)? != Opcodes::END {
            len += 1 + ops.get(usize::from(bytes[len]))?.operand_kinds().len();
        }
        len += 1;
    }
    Some(len)
}
