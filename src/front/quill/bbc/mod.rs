//! Finds BBC Micro databases, whose tables are records that lie end to end.

mod header;
mod rules;
mod tables;

use header::Header;

use super::haystack::{Finder, Haystack, Offsets};
use super::lifter::Lifter;
use crate::dialect::bbc::{HEADER_LEN, HIGHEST_OBJECT_AT, POINTERS};
use crate::front::Item;
use crate::front::scan::{pointers_differ_by, windows_where};
use crate::ir::{Dialect, Entity, Origin};

/// One bad pointer spoils the tables on both sides of it. Half of the eight must be sound.
const FEWEST_SOUND_TABLES: usize = 4;

pub(super) const FINDER: Finder = Finder { headers: header_offsets, lift };

fn header_offsets(bytes: &[u8]) -> Offsets<'_> {
    // The same two signs as in `is_likely`, byte by byte.
    let [low, high, ..] = (usual_address() + HEADER_LEN).to_le_bytes();
    let quick_test = move |header: &[u8; HEADER_LEN]| {
        let lists_len = header[HIGHEST_OBJECT_AT].wrapping_add(1).wrapping_mul(2);
        (header[0] == low) & (header[1] == high) | pointers_differ_by(header, 8, lists_len)
    };
    let likely = windows_where(bytes, quick_test).filter(|(_, header)| is_likely(header));
    Box::new(likely.map(|(offset, _)| offset))
}

/// Whether a game is a BBC database that came with no interpreter before it.
pub(super) fn is_bare(item: &Item) -> bool {
    let header = item.provenance.spans.get(Entity::Header);
    item.game().is_some_and(|game| game.dialect() == Dialect::Bbc)
        && matches!((&item.provenance.origin, header), (Origin::Memory(memory), Some(header))
            if memory.addresses().start == header.range().start)
}

fn pointer(header: &[u8; HEADER_LEN], index: usize) -> usize {
    u16::from_le_bytes([header[2 * index], header[2 * index + 1]]).into()
}

fn usual_address() -> usize {
    Dialect::Bbc.definition().header_address
}

/// Whether the pointers rise, and either the vocabulary is in its usual place or the two lists of
/// objects have the size that the count gives them.
fn is_likely(header: &[u8; HEADER_LEN]) -> bool {
    let objects = usize::from(header[HIGHEST_OBJECT_AT]) + 1;
    let is_usual = pointer(header, 0) == usual_address() + HEADER_LEN;
    let lists_fit = pointer(header, 4) + 2 * objects == pointer(header, 5);
    let falls = |index: &usize| pointer(header, *index) >= pointer(header, index + 1);
    (is_usual | lists_fit) && (0..POINTERS.len()).filter(falls).count() <= 1
}

fn lift(haystack: Haystack<'_>, offset: usize) -> Option<Item> {
    let stored = haystack.bytes.get(offset..)?.first_chunk()?;
    let implied = pointer(stored, 0).checked_sub(HEADER_LEN);
    let addresses = [Some(usual_address()), implied.filter(|address| *address != usual_address())];
    let readings = addresses.into_iter().flatten().filter_map(|address| {
        let memory = haystack.memory(offset, address);
        let header = Header::read(&memory, address)?;
        Some((header.sound_tables(&memory), memory, header))
    });
    let (sound_tables, memory, header) = readings.max_by_key(|(sound_tables, ..)| *sound_tables)?;
    let is_cut_off = implied == Some(usual_address()) && header.is_cut_off(&memory);
    if !(is_cut_off || sound_tables >= FEWEST_SOUND_TABLES && header.has_substance(&memory)) {
        return None;
    }
    let (directory, misplaced) = header.mend(&memory);
    let mut lifter = Lifter::new(&memory, &directory, Dialect::Bbc.interpreter());
    if let Some((listed, address)) = misplaced {
        lifter.report_misplaced(listed, address);
    }
    lifter.read_record_tables();
    lifter.explain_early_end();
    Some(lifter.finish())
}
