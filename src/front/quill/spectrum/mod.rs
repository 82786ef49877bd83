//! Spectrum games: the database, and what the memory around it adds.

mod blocks;
mod built_in_texts;
mod glyphs;
mod interpreter;
mod pictures;
mod press;
mod tape;

use memchr::memchr_iter;

pub(super) use tape::from_tape;

use super::directory::Directory;
use super::lifter::{Lifter, wrong_dialect};
use super::placement;
use crate::dialect::spectrum::{COLOUR_BLOCK_LEN, COLOUR_MARKERS, MEMORY_END, RAM};
use crate::front::Item;
use crate::ir::{Colours, Dialect, Memory};
use crate::media::sna;

/// The two layouts, each by its plainest dialect.
const LAYOUTS: [Dialect; 2] = [Dialect::SpectrumC, Dialect::SpectrumA];
/// A file with more headers than this is read only so far.
const MOST_GAMES: usize = 256;

/// Lifts the one database that a machine's memory can hold.
pub(super) fn from_memory(memory: &Memory, dialect: Option<Dialect>) -> Option<Item> {
    let base = memory.addresses().start;
    let usual = LAYOUTS.map(|layout| layout.definition().header_address);
    let marked = header_offsets(memory.bytes()).map(|offset| base + offset);
    let (directory, layout) = (usual.into_iter().chain(marked))
        .filter_map(|address| best_reading(memory, address))
        .filter(|(directory, _)| directory.is_credible(memory))
        .filter(|(directory, _)| is_marked(memory, directory) || directory.witnesses(memory) >= 2)
        .min_by_key(|(directory, _)| {
            (!usual.contains(&directory.header.start), directory.misfit())
        })?;
    Some(lift(memory, &directory, layout, dialect))
}

/// Lifts each database in a file whose load address is unknown.
pub(super) fn from_raw(bytes: &[u8], dialect: Option<Dialect>) -> Vec<Item> {
    let lift_at = |(offset, layout): (usize, Dialect)| {
        let address = layout.definition().header_address;
        let skipped = offset.saturating_sub(address - RAM);
        let base = address - (offset - skipped);
        let end = bytes.len().min(skipped + MEMORY_END - base);
        from_memory(&Memory::new(base, &bytes[skipped..end]), dialect)
    };
    headers_in(bytes).take(MOST_GAMES).filter_map(lift_at).collect()
}

/// Whether a header stands just where it would in a `.sna` file that is too short.
pub(super) fn is_cut_off_snapshot(bytes: &[u8]) -> bool {
    let in_place = |(offset, layout): (usize, Dialect)| {
        offset == layout.definition().header_address - RAM + sna::REGISTERS_LEN
    };
    bytes.len() < sna::LEN_48K && headers_in(bytes).any(in_place)
}

/// The offset and the layout of each likely header, judged without knowing the load address.
fn headers_in(bytes: &[u8]) -> impl Iterator<Item = (usize, Dialect)> {
    header_offsets(bytes).filter_map(|offset| {
        let window = &bytes[offset..bytes.len().min(offset + 32)];
        let (directory, layout) = best_reading(&Memory::new(0, window), 0)?;
        (directory.misfit() <= 3).then_some((offset, layout))
    })
}

/// The offset after each colour block. PAW has the same block.
fn header_offsets(bytes: &[u8]) -> impl Iterator<Item = usize> {
    memchr_iter(COLOUR_MARKERS[0], bytes)
        .filter(|&start| bytes.get(start..start + COLOUR_BLOCK_LEN).is_some_and(is_colour_block))
        .map(|start| start + COLOUR_BLOCK_LEN)
}

fn is_colour_block(block: &[u8]) -> bool {
    const HIGHEST_COLOUR: u8 = 9;
    // Pointers to empty pictures or exits also count up from $10, with a page between each two.
    block.iter().step_by(2).zip(COLOUR_MARKERS).all(|(byte, marker)| *byte == marker)
        && block.iter().skip(1).step_by(2).take(COLOUR_MARKERS.len()).any(|v| *v <= HIGHEST_COLOUR)
}

fn colour_block<'a>(memory: &'a Memory, directory: &Directory) -> Option<&'a [u8]> {
    memory.slice(directory.header.start.checked_sub(COLOUR_BLOCK_LEN)?, COLOUR_BLOCK_LEN)
}

fn is_marked(memory: &Memory, directory: &Directory) -> bool {
    colour_block(memory, directory).is_some_and(is_colour_block)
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

fn lift(memory: &Memory, directory: &Directory, layout: Dialect, asked: Option<Dialect>) -> Item {
    let first_codes = [directory.header.end, press::after_fonts(memory, directory)];
    let directory = &placement::settled(directory, memory, layout.definition(), &first_codes);
    let fits = |dialect: &Dialect| {
        dialect.machine().id == layout.machine().id
            && dialect.definition().layout == layout.definition().layout
    };
    let interpreter = interpreter::recognise(memory, directory, layout, asked.filter(fits));
    let mut lifter = Lifter::new(memory, directory, interpreter);
    if let Some(asked) = asked.filter(|asked| !fits(asked)) {
        lifter.diagnostics.push(wrong_dialect(asked, layout));
    }
    if let Some(&[_, ink, _, paper, _, flash, _, bright, _, inverse, _, over, border]) =
        colour_block(memory, directory)
    {
        lifter.game.colours = Colours { ink, paper, flash, bright, inverse, over, border };
    }
    if layout == Dialect::SpectrumC {
        lifter.dictionary = press::dictionary(memory, directory);
    }
    lifter.read_tables();
    if layout == Dialect::SpectrumA {
        lifter.read_built_in_texts();
    }
    lifter.read_glyphs(layout);
    lifter.read_pictures();
    lifter.finish()
}
