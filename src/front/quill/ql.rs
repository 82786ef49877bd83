//! Finds Sinclair QL databases, whose pointers count from the start of their own file.

use memchr::memmem;

use super::directory::{Directory, WORST_MISFIT};
use super::haystack::{Finder, Offsets};
use super::lifter::Lifter;
use super::placement;
use crate::dialect::Layout;
use crate::front::Item;
use crate::ir::{Dialect, Memory, Table};

/// More than a QL can hold.
const LARGEST_DATABASE: usize = 1 << 20;

pub(super) const FINDER: Finder =
    Finder { headers: header_offsets, lift: |haystack, offset| lift(&haystack.bytes[offset..]) };

/// An emulator's header or a program may come before the database.
fn header_offsets(bytes: &[u8]) -> Offsets<'_> {
    let layout = &Layout::QL;
    // The objects' pointers follow the header, so the pointer to them is the same in every file.
    let mark = (layout.header_len() as u32).to_be_bytes();
    let index = layout.tables.iter().position(|table| *table == Table::Objects).unwrap_or(0);
    let marked = memmem::find_iter(bytes, &mark)
        .into_owned()
        .filter_map(move |offset| offset.checked_sub(layout.pointer_offset(index)))
        .filter(|&offset| offset != 0);
    Box::new([0].into_iter().chain(marked).filter(|&offset| is_likely(&bytes[offset..])))
}

/// Whether all of the header's pointers but one are small enough, and not zero.
fn is_likely(bytes: &[u8]) -> bool {
    let layout = &Layout::QL;
    let Some(pointers) =
        bytes.get(layout.pointer_offset(0)..layout.pointer_offset(layout.tables.len()))
    else {
        return false;
    };
    let offsets =
        pointers.as_chunks().0.iter().map(|pointer| u32::from_be_bytes(*pointer) as usize);
    offsets.filter(|offset| !(layout.header_len()..LARGEST_DATABASE).contains(offset)).count() <= 1
}

fn lift(bytes: &[u8]) -> Option<Item> {
    let header = Memory::new(0, bytes.get(..Layout::QL.header_len())?);
    let directory = Directory::read(&header, 0, &Layout::QL)?;
    let misfit = directory.misfit();
    if misfit > WORST_MISFIT {
        return None;
    }
    let memory = Memory::new(0, &bytes[..bytes.len().min(LARGEST_DATABASE)]);
    if misfit > 0 && !placement::has_packed_items(&directory, &memory, Dialect::Ql.definition()) {
        return None;
    }
    let directory = placement::settled_wide(&directory, &memory);
    let mut lifter = Lifter::new(&memory, &directory, Dialect::Ql.interpreter());
    lifter.read_colours();
    lifter.read_tables();
    lifter.explain_early_end();
    Some(lifter.finish())
}
