//! The shapes of the header of a database, the block of memory that holds a game's rules and texts.

use crate::ir::Table;

/// A header is the carry limit (how many objects the player can hold), the sizes of some tables, a
/// pointer to each table, and two more pointers: the first free byte, and the editor's limit.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    /// In the order of their pointers in the header.
    pub(crate) tables: &'static [Table],
    pub(crate) storage: Storage,
}

/// How tables are found and packed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Storage {
    /// 16-bit little-endian addresses. A table's pointers follow its items.
    Narrow,
    /// The QL's 32-bit big-endian offsets. The pointers of all tables come before any item.
    Wide,
    /// The BBC's records, each led by its length. The `bbc` module describes its header, and the
    /// offsets here do not apply to it.
    Records,
}

impl Layout {
    pub(crate) const A: Self = {
        use Table::*;
        Self {
            tables: &[Response, Process, Objects, Rooms, Messages, Exits, Vocabulary, StartPlaces],
            storage: Storage::Narrow,
        }
    };

    /// Between A and C: it has system messages, but no object words.
    pub(crate) const M: Self =
        Self { tables: Self::C.tables.split_at(Self::C.tables.len() - 1).0, ..Self::C };

    #[rustfmt::skip]
    pub(crate) const C: Self = {
        use Table::*;
        Self {
            tables: &[
                Response, Process, Objects, Rooms, Messages, SystemMessages, Exits, Vocabulary,
                StartPlaces, ObjectWords,
            ],
            storage: Storage::Narrow,
        }
    };

    pub(crate) const QL: Self = Self { storage: Storage::Wide, ..Self::C };

    #[rustfmt::skip]
    pub(crate) const BBC: Self = {
        use Table::*;
        Self {
            tables: &[
                Vocabulary, Messages, Rooms, Objects, ObjectWords, StartPlaces, Exits, Response,
                Process,
            ],
            storage: Storage::Records,
        }
    };

    pub(crate) fn has(&self, table: Table) -> bool {
        self.tables.contains(&table)
    }

    /// The tables whose sizes follow the carry limit, one byte each.
    pub(crate) fn counted_tables(&self) -> &'static [Table] {
        let all = &[Table::Objects, Table::Rooms, Table::Messages, Table::SystemMessages];
        if self.has(Table::SystemMessages) { all } else { &all[..3] }
    }

    /// The offset of the carry limit. The QL has its colours first.
    pub(crate) fn carry_offset(&self) -> usize {
        if self.storage == Storage::Wide { 6 } else { 0 }
    }

    /// The tables in the order in which the header's pointers rise.
    #[rustfmt::skip]
    pub(crate) fn packing_order(&self) -> &'static [Table] {
        use Table::*;
        match self.storage {
            Storage::Wide => &[
                Objects, Rooms, Messages, SystemMessages, Exits, Response, Process, Vocabulary,
                StartPlaces, ObjectWords,
            ],
            _ => self.tables,
        }
    }

    pub(crate) fn pointer_len(&self) -> usize {
        if self.storage == Storage::Wide { 4 } else { 2 }
    }

    /// The offset of the nth pointer.
    pub(crate) fn pointer_offset(&self, index: usize) -> usize {
        let padding = usize::from(self.storage == Storage::Wide);
        self.carry_offset() + 1 + self.counted_tables().len() + padding + self.pointer_len() * index
    }

    pub(crate) fn header_len(&self) -> usize {
        self.pointer_offset(self.tables.len() + 2)
    }
}
