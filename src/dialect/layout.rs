//! The shapes of a database's header.

use crate::ir::Table;

/// A header is the carry limit, the counts, a pointer to each table, and two more pointers: the
/// first free byte, and the limit that the editor allows.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    /// In the order of their pointers, which is also their order in memory.
    pub(crate) tables: &'static [Table],
}

impl Layout {
    pub(crate) const A: Self = {
        use Table::*;
        Self {
            tables: &[Response, Process, Objects, Rooms, Messages, Exits, Vocabulary, StartPlaces],
        }
    };

    #[rustfmt::skip]
    pub(crate) const C: Self = {
        use Table::*;
        Self {
            tables: &[
                Response, Process, Objects, Rooms, Messages, SystemMessages, Exits, Vocabulary,
                StartPlaces, ObjectWords,
            ],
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

    /// The offset of the nth pointer.
    pub(crate) fn pointer_offset(&self, index: usize) -> usize {
        1 + self.counted_tables().len() + 2 * index
    }

    pub(crate) fn header_len(&self) -> usize {
        self.pointer_offset(self.tables.len() + 2)
    }
}
