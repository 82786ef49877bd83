//! Bytes that may hold a database anywhere, and what it takes to find one machine's in them.

use crate::front::Item;
use crate::ir::{Dialect, Memory};

/// What an 8-bit machine can address.
pub(super) const MEMORY_END: usize = 0x1_0000;

/// Some bytes, with what is known about them.
#[derive(Clone, Copy)]
pub(super) struct Haystack<'a> {
    pub(super) bytes: &'a [u8],
    /// Where the first byte loads. A program may move itself, so this is only the first guess.
    pub(super) address: Option<usize>,
    /// The machine that the medium or the user names.
    pub(super) machine: Option<Dialect>,
    /// The interpreter that the user names.
    pub(super) asked: Option<Dialect>,
}

impl Haystack<'_> {
    /// The memory of a machine in which the byte at an offset has an address.
    pub(super) fn memory(&self, offset: usize, address: usize) -> Memory {
        let skipped = offset.saturating_sub(address);
        let base = address - (offset - skipped);
        let end = self.bytes.len().min(skipped + MEMORY_END.saturating_sub(base));
        Memory::new(base, &self.bytes[skipped..end])
    }
}

/// Finds one family of databases.
pub(super) struct Finder {
    /// The offsets that pass a quick test for a header.
    pub(super) headers: fn(&[u8]) -> Offsets<'_>,
    /// Looks closely at one of those, and reads the database if it is one.
    pub(super) lift: fn(Haystack<'_>, usize) -> Option<Item>,
}

pub(super) type Offsets<'a> = Box<dyn Iterator<Item = usize> + 'a>;
