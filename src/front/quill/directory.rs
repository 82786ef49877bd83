//! A database's header: where its tables are, and how many entries each has.

use std::ops::Range;

use crate::dialect::{Layout, Storage};
use crate::ir::{Memory, Table};

/// The highest [`Directory::misfit`] that one damaged pointer can cause.
pub(super) const WORST_MISFIT: usize = 3;

/// A database's header, decoded.
#[derive(Clone, Debug)]
pub(super) struct Directory {
    pub(super) layout: &'static Layout,
    pub(super) header: Range<usize>,
    pub(super) carry_limit: u8,
    pub(super) tables: Vec<Listed>,
    /// The first byte after the database.
    pub(super) free: usize,
}

/// What the header says about one table.
#[derive(Clone, Copy, Debug)]
pub(super) struct Listed {
    pub(super) table: Table,
    pub(super) address: usize,
    /// The address of the pointer itself.
    pub(super) pointer_at: usize,
    pub(super) count: Option<Count>,
    /// The address that the header gives, if the table was found somewhere else.
    pub(super) stated: Option<usize>,
    /// Where the first item lies, if that is known without its pointer.
    pub(super) first_item: Option<usize>,
}

impl Listed {
    pub(super) fn new(
        table: Table,
        address: usize,
        pointer_at: usize,
        count: Option<Count>,
    ) -> Self {
        Self { table, address, pointer_at, count, stated: None, first_item: None }
    }

    pub(super) fn move_to(&mut self, address: usize) {
        self.stated = Some(std::mem::replace(&mut self.address, address));
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Count {
    pub(super) value: usize,
    pub(super) at: usize,
}

impl Directory {
    pub(super) fn read(memory: &Memory, address: usize, layout: &'static Layout) -> Option<Self> {
        let header = memory.slice(address, layout.header_len())?;
        let carry_at = layout.carry_offset();
        let listed = |(index, &table): (usize, &Table)| {
            let pointer_at = address + layout.pointer_offset(index);
            let count = (layout.counted_tables().iter().position(|counted| *counted == table))
                .map(|index| carry_at + 1 + index)
                .map(|offset| Count { value: header[offset].into(), at: address + offset });
            Some(Listed::new(table, pointer(layout, memory, pointer_at)?, pointer_at, count))
        };
        Some(Self {
            layout,
            header: address..address + header.len(),
            carry_limit: header[carry_at],
            tables: layout.tables.iter().enumerate().map(listed).collect::<Option<_>>()?,
            free: pointer(layout, memory, address + layout.pointer_offset(layout.tables.len()))?,
        })
    }

    pub(super) fn pointer(&self, memory: &Memory, address: usize) -> Option<usize> {
        pointer(self.layout, memory, address)
    }

    pub(super) fn is_wide(&self) -> bool {
        self.layout.storage == Storage::Wide
    }

    pub(super) fn get(&self, table: Table) -> Option<Listed> {
        self.tables.iter().find(|listed| listed.table == table).copied()
    }

    pub(super) fn address(&self, table: Table) -> usize {
        self.get(table).map_or(0, |listed| listed.address)
    }

    pub(super) fn count(&self, table: Table) -> usize {
        self.get(table).and_then(|listed| listed.count).map_or(0, |count| count.value)
    }

    /// The address that the header gives to whatever follows a table in memory.
    pub(super) fn address_after(&self, table: Table) -> usize {
        let mut later = self.layout.packing_order().iter().skip_while(|other| **other != table);
        later.nth(1).map_or(self.free, |next| self.address(*next))
    }

    /// A table's size in bytes, if the header's counts decide it.
    fn packed_size(&self, table: Table) -> Option<usize> {
        let pointer_len = self.layout.pointer_len();
        match table {
            Table::Exits => Some(pointer_len * self.count(Table::Rooms)),
            Table::StartPlaces | Table::ObjectWords => Some(self.count(Table::Objects) + 1),
            _ if self.is_wide() => Some(pointer_len * self.get(table)?.count?.value),
            _ => None,
        }
    }

    /// Whether the next table follows this one just as the counts say.
    pub(super) fn is_packed(&self, table: Table) -> bool {
        (self.packed_size(table))
            .is_none_or(|size| self.address(table) + size == self.address_after(table))
    }

    /// How many of the header's pointers are out of order, or leave the wrong room for a table.
    /// The editor's own headers give 0. It works before the load address is known.
    pub(super) fn misfit(&self) -> usize {
        let broken_rules = |listed: &Listed| {
            let is_empty = self.is_wide() && self.packed_size(listed.table) == Some(0);
            let falls = listed.address >= self.address_after(listed.table) && !is_empty;
            usize::from(falls) + usize::from(!self.is_packed(listed.table))
        };
        self.tables.iter().map(broken_rules).sum()
    }

    /// Where the bytecode of the table of rules at an address can lie.
    pub(super) fn bytecode_area(&self, table_address: usize) -> Range<usize> {
        match self.is_wide() {
            true => self.address(Table::Vocabulary)..self.address(Table::StartPlaces),
            false => self.header.end..table_address,
        }
    }

    /// How many of three independent signs, in the memory around it, say that this is a header.
    pub(super) fn witnesses(&self, memory: &Memory) -> usize {
        let places_end = self.address(Table::StartPlaces) + self.count(Table::Objects);
        let response = self.address(Table::Response);
        let first_code = self.pointer(memory, response + 2);
        [
            memory.byte(places_end) == Some(0xFF),
            looks_like_vocabulary(memory, self.address(Table::Vocabulary)),
            response == self.header.end
                || first_code.is_some_and(|code| self.bytecode_area(response).contains(&code)),
        ]
        .into_iter()
        .filter(|&sign| sign)
        .count()
    }
}

fn pointer(layout: &Layout, memory: &Memory, address: usize) -> Option<usize> {
    match layout.storage {
        Storage::Wide => Some(u32::from_be_bytes(*memory.tail(address)?.first_chunk()?) as usize),
        _ => memory.word(address),
    }
}

pub(super) fn looks_like_vocabulary(memory: &Memory, address: usize) -> bool {
    let entries = memory.tail(address).unwrap_or_default().chunks_exact(5).take(4);
    let mut words = entries.take_while(|entry| entry[0] != 0).peekable();
    let printable = |byte: &u8| (b' '..=b'~').contains(&(!byte & 0x7F));
    words.peek().is_some() && words.all(|entry| entry[..4].iter().all(printable))
}
