//! A database's header: where its tables are, and how many entries each has.

use std::ops::Range;

use crate::dialect::Layout;
use crate::ir::{Memory, Table};

#[derive(Clone, Debug)]
pub(super) struct Directory {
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
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Count {
    pub(super) value: usize,
    pub(super) at: usize,
}

impl Directory {
    pub(super) fn read(memory: &Memory, address: usize, layout: &Layout) -> Option<Self> {
        let header = memory.slice(address, layout.header_len())?;
        let listed = |(index, &table): (usize, &Table)| {
            let pointer_at = address + layout.pointer_offset(index);
            let count = (layout.counted_tables().iter().position(|counted| *counted == table))
                .map(|index| Count { value: header[1 + index].into(), at: address + 1 + index });
            Some(Listed { table, address: memory.word(pointer_at)?, pointer_at, count })
        };
        Some(Self {
            header: address..address + header.len(),
            carry_limit: header[0],
            tables: layout.tables.iter().enumerate().map(listed).collect::<Option<_>>()?,
            free: memory.word(address + layout.pointer_offset(layout.tables.len()))?,
        })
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

    /// How many of the editor's packing rules the header breaks. It needs no other bytes, so it
    /// works before the load address is known.
    pub(super) fn misfit(&self) -> usize {
        let addresses = || self.tables.iter().map(|listed| listed.address).chain([self.free]);
        let falling = addresses().zip(addresses().skip(1)).filter(|(a, b)| a >= b).count();
        let object_list = self.count(Table::Objects) + 1;
        let sizes = [
            (Table::Exits, 2 * self.count(Table::Rooms)),
            (Table::StartPlaces, object_list),
            (Table::ObjectWords, object_list),
        ];
        let wrong_size = |&(table, size): &(Table, usize)| {
            let index = self.tables.iter().position(|listed| listed.table == table);
            index
                .is_some_and(|index| addresses().nth(index + 1) != Some(self.address(table) + size))
        };
        falling + sizes.iter().filter(|size| wrong_size(size)).count()
    }

    /// How many of three independent signs, in the memory around it, say that this is a header.
    pub(super) fn witnesses(&self, memory: &Memory) -> usize {
        let places_end = self.address(Table::StartPlaces) + self.count(Table::Objects);
        let response = self.address(Table::Response);
        let first_code = memory.word(response + 2);
        [
            memory.byte(places_end) == Some(0xFF),
            looks_like_vocabulary(memory, self.address(Table::Vocabulary)),
            response == self.header.end
                || first_code.is_some_and(|code| (self.header.end..response).contains(&code)),
        ]
        .into_iter()
        .filter(|&sign| sign)
        .count()
    }

    /// Whether to take this for a database, perhaps a damaged one.
    pub(super) fn is_credible(&self, memory: &Memory) -> bool {
        match self.misfit() {
            0 => true,
            1..=2 => self.witnesses(memory) >= 1,
            3..=4 => self.witnesses(memory) >= 2,
            _ => false,
        }
    }
}

pub(super) fn looks_like_vocabulary(memory: &Memory, address: usize) -> bool {
    let entries = memory.tail(address).unwrap_or_default().chunks_exact(5).take(4);
    let mut words = entries.take_while(|entry| entry[0] != 0).peekable();
    let printable = |byte: &u8| (b' '..=b'~').contains(&(!byte & 0x7F));
    words.peek().is_some() && words.all(|entry| entry[..4].iter().all(printable))
}
