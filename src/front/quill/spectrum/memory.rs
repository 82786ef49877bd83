//! Lifts the game in a Spectrum's memory.

use super::header::{self, colour_block};
use super::{interpreter, press};
use crate::dialect::spectrum::RAM;
use crate::front::Item;
use crate::front::quill::directory::Directory;
use crate::front::quill::haystack::{Finder, Haystack};
use crate::front::quill::lifter::{Lifter, wrong_dialect};
use crate::front::quill::placement;
use crate::ir::{Colours, Dialect, Memory};
use crate::media::Snapshot;

pub(in crate::front::quill) const FINDER: Finder =
    Finder { headers: |bytes| Box::new(header::marked_offsets(bytes)), lift: from_unplaced };

/// With the wrong bank at the top, a game can read without an error and yet lack its pictures.
pub(in crate::front::quill) fn from_snapshot(
    snapshot: &Snapshot,
    asked: Option<Dialect>,
) -> Option<Item> {
    let items = snapshot.views.iter().filter_map(|memory| from_memory(memory, asked));
    items.min_by_key(|item| {
        let lacks_pictures = item.game().is_some_and(|game| game.pictures.is_empty());
        (item.error_count(), lacks_pictures, item.diagnostics.len())
    })
}

pub(super) fn from_memory(memory: &Memory, asked: Option<Dialect>) -> Option<Item> {
    let (directory, layout) = header::find(memory)?;
    Some(lift(memory, &directory, layout, asked))
}

/// Places bytes whose load address is unknown so that a header in them is at its usual address.
fn from_unplaced(haystack: Haystack<'_>, offset: usize) -> Option<Item> {
    let address = header::layout_at(haystack.bytes, offset)?.definition().header_address;
    let in_rom = offset.saturating_sub(address - RAM);
    let ram = Haystack { bytes: &haystack.bytes[in_rom..], ..haystack };
    let memory = ram.memory(offset - in_rom, address);
    let (directory, layout) = header::at(&memory, address)?;
    Some(lift(&memory, &directory, layout, haystack.asked))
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
