//! A story's dictionary, which lists the words that it understands, in entries of one size.

use std::ops::Range;

use super::header::{HEADER_LEN, Header, field, word_at};

/// A dictionary's entries have 16-bit addresses.
pub(super) const ADDRESS_LIMIT: usize = 0x1_0000;
/// Marks the last 16-bit word of an entry's text, in its first byte.
const END_BIT: u8 = 0x80;
/// Real dictionaries stay well within these.
const MOST_SEPARATORS: usize = 32;
const LONGEST_ENTRY: usize = 64;

pub(super) struct Dictionary<'a> {
    /// Where the separators, the size of an entry and the count of entries lie.
    pub(super) head: Range<usize>,
    /// The ZSCII characters that end a typed word, and are words themselves.
    pub(super) separators: &'a [u8],
    pub(super) stated_count: usize,
    pub(super) is_sorted: bool,
    text_len: usize,
    entry_len: usize,
    /// From the first entry to the end of the story, or of what can be addressed.
    body: &'a [u8],
}

#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub(super) address: usize,
    pub(super) text: &'a [u8],
    pub(super) data: &'a [u8],
}

#[derive(Debug, thiserror::Error)]
pub(super) enum DictionaryError {
    #[error("its header puts the dictionary at ${0:04X}, inside the header itself")]
    InHeader(usize),
    #[error("its dictionary is at ${address:04X}, but it ends at ${end:04X}, before any word")]
    PastEnd { address: usize, end: usize },
    #[error("its dictionary at ${address:04X} has entries of size {len}, too small for a word")]
    ShortEntries { address: usize, len: usize },
}

impl<'a> Dictionary<'a> {
    /// Returns `Ok(None)` for a story that has none.
    pub(super) fn read(
        story: &'a [u8],
        header: Header<'_>,
    ) -> Result<Option<Self>, DictionaryError> {
        let address = match header.word(field::DICTIONARY) {
            0 => return Ok(None),
            address @ ..HEADER_LEN => return Err(DictionaryError::InHeader(address)),
            address => address,
        };
        let dictionary = Self::at(story, address, if header.version() <= 3 { 4 } else { 6 })
            .ok_or(DictionaryError::PastEnd { address, end: story.len() })?;
        if dictionary.stated_count > 0 && dictionary.entry_len < dictionary.text_len {
            return Err(DictionaryError::ShortEntries { address, len: dictionary.entry_len });
        }
        Ok(Some(dictionary))
    }

    fn at(story: &'a [u8], address: usize, text_len: usize) -> Option<Self> {
        let (&separator_count, rest) = story.get(address..)?.split_first()?;
        let (separators, rest) = rest.split_at_checked(separator_count.into())?;
        // A negative count marks a dictionary that is not sorted.
        let count = word_at(rest, 1)? as i16;
        let head = address..address + separators.len() + 4;
        Some(Self {
            separators,
            stated_count: count.unsigned_abs().into(),
            is_sorted: count >= 0,
            text_len,
            entry_len: usize::from(*rest.first()?),
            body: story.get(head.end..story.len().min(ADDRESS_LIMIT)).unwrap_or_default(),
            head,
        })
    }

    /// The entries that the file holds, which may be fewer than stated.
    pub(super) fn entries(&self) -> impl ExactSizeIterator<Item = Entry<'a>> {
        let entries = self.body.chunks_exact(self.entry_len.max(self.text_len));
        entries.take(self.stated_count).enumerate().map(|(index, entry)| {
            let (text, data) = entry.split_at(self.text_len);
            Entry { address: self.head.end + index * self.entry_len, text, data }
        })
    }

    pub(super) fn has_usual_head(&self) -> bool {
        self.separators.len() <= MOST_SEPARATORS
            && self.separators.iter().all(|&separator| separator >= b' ')
            && (self.text_len..=LONGEST_ENTRY).contains(&self.entry_len)
    }

    /// Whether there are entries, and most of the first are formed as words are.
    pub(super) fn starts_with_words(&self) -> bool {
        let sample = || self.entries().take(32);
        4 * sample().filter(|entry| entry.is_well_formed()).count() > 3 * sample().len()
    }
}

impl Entry<'_> {
    pub(super) fn range(&self) -> Range<usize> {
        self.address..self.address + self.text.len() + self.data.len()
    }

    pub(super) fn has_end_bit(&self) -> bool {
        self.text[self.text.len() - 2] & END_BIT != 0
    }

    /// Whether its last 16-bit word, and no other, has the end bit.
    pub(super) fn is_well_formed(&self) -> bool {
        self.has_end_bit()
            && self.text.iter().step_by(2).filter(|&byte| byte & END_BIT != 0).count() == 1
    }

    /// Whether it sorts before another. Infocom sorted as if every entry had its end bit.
    pub(super) fn precedes(&self, other: &Self) -> bool {
        self.codes().lt(other.codes())
    }

    /// All its five-bit codes, wherever the end bit stands.
    pub(super) fn codes(&self) -> impl Iterator<Item = u8> {
        let words = self.text.chunks_exact(2).map(|pair| u16::from_be_bytes([pair[0], pair[1]]));
        words.flat_map(|word| [10, 5, 0].map(|shift| (word >> shift) as u8 & 31))
    }
}
