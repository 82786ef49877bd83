//! Finds the header of a Spectrum database. A block of colour codes comes just before it.

use crate::dialect::spectrum::{COLOUR_BLOCK_LEN, COLOUR_MARKERS, RAM};
use crate::front::quill::directory::{Directory, WORST_MISFIT};
use crate::front::quill::placement::has_packed_items;
use crate::front::scan::windows_where;
use crate::ir::{Dialect, Memory};
use crate::media::sna;

/// The two layouts of a header, each by its plainest dialect.
const LAYOUTS: [Dialect; 2] = [Dialect::SpectrumC, Dialect::SpectrumA];
/// Memory that has more colour blocks than this is filled with a pattern.
const MOST_MARKS: usize = 64;

/// The header of the one database that a machine's memory can hold, and its layout.
pub(super) fn find(memory: &Memory) -> Option<(Directory, Dialect)> {
    let credible = |address| at(memory, address);
    let misfit = |(directory, _): &(Directory, Dialect)| directory.misfit();
    let usual = LAYOUTS.map(|layout| layout.definition().header_address);
    usual.into_iter().filter_map(credible).min_by_key(misfit).or_else(|| {
        let marked = marked_offsets(memory.bytes()).map(|offset| memory.addresses().start + offset);
        marked.take(MOST_MARKS).filter_map(credible).min_by_key(misfit)
    })
}

/// The header at an address and its layout, if there is one.
pub(super) fn at(memory: &Memory, address: usize) -> Option<(Directory, Dialect)> {
    best_reading(memory, address)
        .filter(|(directory, layout)| is_database(memory, directory, *layout))
}

fn is_database(memory: &Memory, directory: &Directory, layout: Dialect) -> bool {
    let is_marked = colour_block(memory, directory).is_some_and(is_colour_block);
    let witnesses_needed = match directory.misfit() {
        0 if is_marked => return true,
        1..=2 if is_marked => 1,
        0..=4 => 2,
        _ => return false,
    };
    directory.witnesses(memory) >= witnesses_needed
        && has_packed_items(directory, memory, layout.definition())
}

/// Whether a header stands just where it would in a `.sna` file that is too short.
pub(in crate::front::quill) fn is_cut_off_snapshot(bytes: &[u8]) -> bool {
    let in_place = |(offset, layout): (usize, Dialect)| {
        offset == layout.definition().header_address - RAM + sna::REGISTERS_LEN
    };
    bytes.len() < sna::LEN_48K && headers_in(bytes).any(in_place)
}

/// The offset and the layout of each likely header, judged without knowing the load address.
pub(super) fn headers_in(bytes: &[u8]) -> impl Iterator<Item = (usize, Dialect)> {
    marked_offsets(bytes).filter_map(|offset| Some((offset, layout_at(bytes, offset)?)))
}

pub(super) fn layout_at(bytes: &[u8], offset: usize) -> Option<Dialect> {
    let window = &bytes[offset..bytes.len().min(offset + 32)];
    let (directory, layout) = best_reading(&Memory::new(0, window), 0)?;
    (directory.misfit() <= WORST_MISFIT).then_some(layout)
}

/// The offset after each colour block. PAW, the Quill's successor, has the same block.
pub(super) fn marked_offsets(bytes: &[u8]) -> impl Iterator<Item = usize> {
    let [ink, paper, ..] = COLOUR_MARKERS;
    windows_where(bytes, move |block: &[u8; COLOUR_BLOCK_LEN]| {
        (block[0] == ink) & (block[2] == paper)
    })
    .filter(|(_, block)| is_colour_block(*block))
    .map(|(start, _)| start + COLOUR_BLOCK_LEN)
}

fn is_colour_block(block: &[u8]) -> bool {
    const HIGHEST_COLOUR: u8 = 9;
    // Pointers to empty pictures or exits also count up from $10, with a page between each two.
    block.iter().step_by(2).zip(COLOUR_MARKERS).all(|(byte, marker)| *byte == marker)
        && block.iter().skip(1).step_by(2).take(COLOUR_MARKERS.len()).any(|v| *v <= HIGHEST_COLOUR)
}

pub(super) fn colour_block<'a>(memory: &'a Memory, directory: &Directory) -> Option<&'a [u8]> {
    memory.slice(directory.header.start.checked_sub(COLOUR_BLOCK_LEN)?, COLOUR_BLOCK_LEN)
}

fn best_reading(memory: &Memory, address: usize) -> Option<(Directory, Dialect)> {
    let read = |layout: Dialect| {
        Some((Directory::read(memory, address, layout.definition().layout)?, layout))
    };
    let rank = |(directory, layout): &(Directory, Dialect)| {
        (directory.misfit(), layout.definition().header_address != address)
    };
    LAYOUTS.into_iter().filter_map(read).min_by_key(rank)
}
