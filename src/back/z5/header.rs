//! The first 64 bytes of a story.

use super::assembler::PACKING;
use super::error::StoryError;
use super::memory::{ABBREVIATIONS, GLOBALS, OBJECT_TABLE};
use crate::ir::Ifid;

const LEN: usize = 0x40;
const LARGEST_STORY: usize = 0xFFFF * PACKING;
/// Stands in bytes that the standard leaves unused.
const MARK: &[u8] = b"QSMI";
const MARK_AT: usize = 0x38;
/// The bits of Flags 2 that ask for undo and for colours.
const WANTS: u16 = 0x10 | 0x40;

pub(super) fn check_length(len: usize) -> Result<(), StoryError> {
    if len <= LARGEST_STORY { Ok(()) } else { Err(StoryError::TooLarge) }
}

/// The addresses that differ from story to story.
pub(super) struct Addresses {
    /// Where the memory that a story can change ends.
    pub(super) static_memory: usize,
    pub(super) dictionary: usize,
    /// Where the data ends. Only code follows, and play starts in its first routine.
    pub(super) high_memory: usize,
}

pub(super) fn finish(
    mut story: Vec<u8>,
    at: &Addresses,
    ifid: Ifid,
) -> Result<Vec<u8>, StoryError> {
    story.resize(story.len().next_multiple_of(PACKING), 0);
    check_length(story.len())?;
    let checksum = checksum(&story);
    for (address, word) in [
        (0x00, 5 << 8), // The version.
        (0x02, 1),      // The release.
        (0x04, at.high_memory),
        (0x06, at.high_memory + 1), // A routine's first byte is its number of locals.
        (0x08, at.dictionary),
        (0x0A, OBJECT_TABLE),
        (0x0C, GLOBALS),
        (0x0E, at.static_memory),
        (0x10, WANTS.into()),
        (0x18, ABBREVIATIONS),
        (0x1A, story.len() / PACKING),
        (0x1C, checksum.into()),
    ] {
        story[address..address + 2].copy_from_slice(&(word as u16).to_be_bytes());
    }
    // The serial is usually a date, but that would vary from run to run.
    story[0x12..0x18].copy_from_slice(ifid.serial().to_string().as_bytes());
    story[MARK_AT..MARK_AT + MARK.len()].copy_from_slice(MARK);
    Ok(story)
}

/// What `@verify` compares with the header: the sum of every byte after it.
pub(crate) fn checksum(story: &[u8]) -> u16 {
    story.iter().skip(LEN).fold(0, |sum, &byte| sum.wrapping_add(byte.into()))
}

/// Whether we compiled a story, or merged a game into `iqrun.z5` to make it.
pub(crate) fn is_our_story(story: &[u8]) -> bool {
    story.get(MARK_AT..).is_some_and(|rest| rest.starts_with(MARK))
        || memchr::memmem::find(&story[..story.len().min(4096)], b"Achad7").is_some()
}
