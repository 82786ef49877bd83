//! The first 64 bytes of a story.

use std::ops::Range;

use crate::ir::WordOwner;

pub(super) const HEADER_LEN: usize = 0x40;

/// The addresses of the header's words.
pub(super) mod field {
    pub const RELEASE: usize = 0x02;
    pub const DICTIONARY: usize = 0x08;
    pub const OBJECTS: usize = 0x0A;
    pub const GLOBALS: usize = 0x0C;
    pub const STATIC_MEMORY: usize = 0x0E;
    pub const LENGTH: usize = 0x1A;
    pub const CHECKSUM: usize = 0x1C;
    pub const ALPHABETS: usize = 0x34;
    pub const EXTENSION: usize = 0x36;
}

const SERIAL: Range<usize> = 0x12..0x18;
const OUR_MARK: Range<usize> = 0x38..0x3C;
const COMPILER_MARK: Range<usize> = 0x3C..0x40;

/// The header of a story whose Z-machine version is 1 to 8.
#[derive(Clone, Copy)]
pub(super) struct Header<'a>(&'a [u8; HEADER_LEN]);

/// A big-endian word.
pub(super) fn word_at(bytes: &[u8], address: usize) -> Option<usize> {
    Some(u16::from_be_bytes(*bytes.get(address..)?.first_chunk()?).into())
}

impl<'a> Header<'a> {
    pub(super) fn read(story: &'a [u8]) -> Option<Self> {
        story.first_chunk().map(Self).filter(|header| (1..=8).contains(&header.version()))
    }

    pub(super) fn version(self) -> u8 {
        self.0[0]
    }

    pub(super) fn word(self, field: usize) -> usize {
        word_at(self.0, field).unwrap_or_default()
    }

    /// The address in a field that only version 5 and later have, unless it is zero.
    pub(super) fn later_table(self, field: usize) -> Option<usize> {
        Some(self.word(field)).filter(|&address| self.version() >= 5 && address != 0)
    }

    /// The story's length. The earliest stories state none, and have no checksum.
    pub(super) fn story_len(self) -> Option<usize> {
        let unit = match self.version() {
            ..=3 => 2,
            4 | 5 => 4,
            _ => 8,
        };
        Some(self.word(field::LENGTH) * unit).filter(|&len| len > 0)
    }

    /// What the checksum should be, for as much of the story as there is.
    pub(super) fn sum(self, story: &[u8]) -> Option<usize> {
        let summed = story.get(HEADER_LEN..self.story_len()?.min(story.len()))?;
        Some(summed.iter().fold(0u16, |sum, &byte| sum.wrapping_add(byte.into())).into())
    }

    /// `6.31` and the like for Inform 6, `ZAPF` for ZILF, and zeros before those.
    pub(super) fn compiler_mark(self) -> &'a [u8] {
        &self.0[COMPILER_MARK]
    }

    /// Whether quillsmith compiled it from a Quill game.
    pub(super) fn is_ours(self) -> bool {
        self.0[OUR_MARK] == *b"QSMI"
    }

    fn printable_serial(self) -> Option<&'a str> {
        let serial = &self.0[SERIAL];
        str::from_utf8(serial).ok().filter(|_| serial.iter().all(u8::is_ascii_graphic))
    }

    pub(super) fn serial_is_a_date(self) -> bool {
        self.0[SERIAL].iter().all(u8::is_ascii_digit)
    }

    pub(super) fn serial_is_text_or_blank(self) -> bool {
        self.0[SERIAL].iter().all(|byte| matches!(byte, 0 | b' '..=b'~'))
    }

    /// Whether the tables that a game writes to lie where it may write.
    pub(super) fn tables_are_in_place(self) -> bool {
        let writable = HEADER_LEN..=self.word(field::STATIC_MEMORY);
        [field::OBJECTS, field::GLOBALS].iter().all(|&table| writable.contains(&self.word(table)))
    }

    pub(super) fn owner(self) -> WordOwner {
        WordOwner::Story {
            version: self.version(),
            release: self.word(field::RELEASE) as u16,
            serial: self.printable_serial().map(str::to_owned),
        }
    }
}
