//! What each code of a compressed text stands for.

use std::ops::Range;

/// Entries are copied this much at a time, and the excess is cut off. Most are shorter, so their
/// lengths then decide no branch.
const BLOCK: usize = 8;

pub(super) struct Dictionary {
    /// Every code once, then the entries end to end, then a spare block.
    codes: Vec<u8>,
    /// A code that is no token stands for itself.
    expansions: Vec<Range<usize>>,
}

impl Dictionary {
    pub(super) fn new(first_token: u8, entries: impl Iterator<Item: Iterator<Item = u8>>) -> Self {
        let mut codes: Vec<u8> = (0..=u8::MAX).collect();
        let mut expansions: Vec<_> = (0..codes.len()).map(|code| code..code + 1).collect();
        for (expansion, entry) in expansions[first_token.into()..].iter_mut().zip(entries) {
            let start = codes.len();
            codes.extend(entry);
            *expansion = start..codes.len();
        }
        codes.extend([0; BLOCK]);
        Self { codes, expansions }
    }

    pub(super) fn expand(&self, code: u8, text: &mut Vec<u8>) {
        let expansion = self.expansions[usize::from(code)].clone();
        let end = text.len() + expansion.len();
        match expansion.len() <= BLOCK {
            true => text.extend_from_slice(&self.codes[expansion.start..][..BLOCK]),
            false => text.extend_from_slice(&self.codes[expansion]),
        }
        text.truncate(end);
    }
}
