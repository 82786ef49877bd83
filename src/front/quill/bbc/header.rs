//! The BBC's header, checked against the tables: each should end where the next begins.

use std::ops::Range;

use crate::dialect::Layout;
use crate::dialect::bbc::{
    CARRY_LIMIT_AT, HEADER_LEN, HIGHEST_MESSAGE_AT, HIGHEST_OBJECT_AT, HIGHEST_ROOM_AT, POINTERS,
};
use crate::front::quill::directory::{Count, Directory, Listed};
use crate::ir::{Memory, Table, Word, WordId};

pub(super) const WORD_LEN: usize = Word::LETTERS + 1;
/// A rule has two words before its record.
pub(super) const RULE_WORDS_LEN: usize = 2;
/// The editor ends a table of rules with one for `* *`, and the response table with `$FF` too.
pub(super) const RULES_END_LEN: usize = 5;

/// A BBC header. Its list of tables leaves out the start positions, which have no pointer.
pub(super) struct Header(Directory);

impl Header {
    pub(super) fn read(memory: &Memory, address: usize) -> Option<Self> {
        let bytes = memory.slice(address, HEADER_LEN)?;
        let listed = |(index, table): (usize, Table)| {
            let highest_at = match table {
                Table::Messages => Some(HIGHEST_MESSAGE_AT),
                Table::Rooms | Table::Exits => Some(HIGHEST_ROOM_AT),
                Table::Objects | Table::ObjectWords => Some(HIGHEST_OBJECT_AT),
                _ => None,
            };
            let count =
                highest_at.map(|at| Count { value: usize::from(bytes[at]) + 1, at: address + at });
            let pointer_at = address + 2 * index;
            Some(Listed::new(table, memory.word(pointer_at)?, pointer_at, count))
        };
        Some(Self(Directory {
            layout: &Layout::BBC,
            header: address..address + HEADER_LEN,
            carry_limit: bytes[CARRY_LIMIT_AT],
            tables: POINTERS.into_iter().enumerate().map(listed).collect::<Option<_>>()?,
            free: memory.word(address + 2 * POINTERS.len())?,
        }))
    }

    fn next_address(&self, index: usize) -> usize {
        self.0.tables.get(index + 1).map_or(self.0.free, |next| next.address)
    }

    pub(super) fn sound_tables(&self, memory: &Memory) -> usize {
        let is_sound =
            |(index, listed): &(usize, &Listed)| fills(memory, **listed, self.next_address(*index));
        self.0.tables.iter().enumerate().filter(is_sound).count()
    }

    /// Whether it has a long table of records, as the system messages alone make one, or starts
    /// with words in capitals. Short tables end in the right place by chance, in any large program.
    pub(super) fn has_substance(&self, memory: &Memory) -> bool {
        const FEWEST_RECORDS: usize = 20;
        const FEWEST_WORDS: usize = 4;
        let is_long = |(index, listed): (usize, &Listed)| {
            listed.table != Table::ObjectWords
                && self.0.count(listed.table) >= FEWEST_RECORDS
                && fills(memory, *listed, self.next_address(index))
        };
        let words = memory.slice(self.0.header.end, FEWEST_WORDS * WORD_LEN);
        let is_word =
            |word: &[u8]| matches!(word, [b'A'..=b'Z', b' '..=b'Z', b' '..=b'Z', b' '..=b'Z', _]);
        self.0.tables.iter().enumerate().any(is_long)
            || words.is_some_and(|words| words.chunks(WORD_LEN).all(is_word))
    }

    /// Whether it is a perfect header with words after it, in a file that ends too soon.
    pub(super) fn is_cut_off(&self, memory: &Memory) -> bool {
        let rises = |(index, listed): (usize, &Listed)| listed.address < self.next_address(index);
        let lists_len =
            self.0.address(Table::Exits).checked_sub(self.0.address(Table::ObjectWords));
        memory.addresses().end < self.0.free
            && self.0.tables.iter().enumerate().all(rises)
            && lists_len == Some(2 * self.0.count(Table::Objects))
            && starts_with_word(memory, self.0.header.end)
    }

    /// Puts a pointer right if its table fits between its neighbours, and says which one that was
    /// and where it should lead.
    pub(super) fn mend(mut self, memory: &Memory) -> (Directory, Option<(Listed, usize)>) {
        let misplaced = (0..self.0.tables.len()).find_map(|index| {
            let listed = self.0.tables[index];
            let address = match index.checked_sub(1) {
                Some(previous) => packed_end(memory, self.0.tables[previous])?,
                None => self.0.header.end,
            };
            let next = self.next_address(index);
            let previous_is_sound =
                index > 0 && fills(memory, self.0.tables[index - 1], listed.address);
            let is_better = address != listed.address
                && !(previous_is_sound && fills(memory, listed, next))
                && fills(memory, Listed { address, ..listed }, next);
            is_better.then_some((index, listed, address))
        });
        if let Some((index, _, address)) = misplaced {
            self.0.tables[index].address = address;
        }
        (self.0, misplaced.map(|(_, listed, address)| (listed, address)))
    }
}

/// The bytes of the record at an address, with the length byte that leads it and counts itself.
pub(super) fn record(memory: &Memory, address: usize) -> Option<Range<usize>> {
    let len = memory.byte(address).filter(|&len| len != 0)?;
    Some(address..address + usize::from(len))
}

fn starts_with_word(memory: &Memory, address: usize) -> bool {
    let letters = memory.slice(address, Word::LETTERS);
    letters.is_some_and(|letters| letters.iter().all(|letter| (b' '..=b'~').contains(letter)))
}

/// Whether a table, read from its start, ends at an address.
fn fills(memory: &Memory, listed: Listed, end: usize) -> bool {
    match listed.table {
        Table::Vocabulary => {
            end.checked_sub(listed.address).is_some_and(|len| len % WORD_LEN == 0)
                && starts_with_word(memory, listed.address)
                && end.checked_sub(WORD_LEN).is_some_and(|last| starts_with_word(memory, last))
        }
        Table::Response | Table::Process => rules_end(memory, listed.address)
            .is_some_and(|terminator| (terminator + 1..=terminator + RULES_END_LEN).contains(&end)),
        _ => packed_end(memory, listed) == Some(end),
    }
}

/// Where the editor would put the next table.
fn packed_end(memory: &Memory, listed: Listed) -> Option<usize> {
    let count = listed.count.map_or(0, |count| count.value);
    match listed.table {
        Table::Vocabulary => {
            let mut words = memory.tail(listed.address)?.chunks_exact(WORD_LEN);
            let wildcard = words.position(|word| WordId(word[Word::LETTERS]) == WordId::ANY)?;
            Some(listed.address + (wildcard + 1) * WORD_LEN)
        }
        Table::ObjectWords => Some(listed.address + 2 * count),
        Table::Response | Table::Process => {
            Some(rules_end(memory, listed.address)? + RULES_END_LEN)
        }
        _ => (0..count).try_fold(listed.address, |address, _| Some(record(memory, address)?.end)),
    }
}

/// The address of the first rule whose first word is the wildcard.
pub(super) fn rules_end(memory: &Memory, mut address: usize) -> Option<usize> {
    while WordId(memory.byte(address)?) != WordId::ANY {
        address = record(memory, address + RULE_WORDS_LEN)?.end;
    }
    Some(address)
}
