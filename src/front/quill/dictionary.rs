//! Expands compressed texts, in which some codes are tokens that each stand for several letters.

/// An expansion is copied as a block of this size, and the excess is then overwritten. That is
/// much faster than copying its exact length.
const BLOCK: usize = 8;

pub(super) struct Dictionary {
    /// The start of each code's expansion, and its whole length. Other codes stand for themselves.
    starts: Box<[([u8; BLOCK], usize); 256]>,
    /// The rest of each expansion that is longer than a block.
    rests: Vec<(u8, Vec<u8>)>,
    longest: usize,
}

impl Dictionary {
    pub(super) fn new(first_token: u8, entries: impl Iterator<Item: Iterator<Item = u8>>) -> Self {
        let starts = Box::new(std::array::from_fn(|code| ([code as u8; BLOCK], 1)));
        let mut dictionary = Self { starts, rests: Vec::new(), longest: BLOCK };
        for (token, mut entry) in (first_token..=u8::MAX).zip(entries) {
            let (block, len) = &mut dictionary.starts[usize::from(token)];
            *len = 0;
            for (slot, code) in block.iter_mut().zip(&mut entry) {
                (*slot, *len) = (code, *len + 1);
            }
            let rest: Vec<u8> = entry.collect();
            if !rest.is_empty() {
                *len += rest.len();
                dictionary.longest = dictionary.longest.max(*len);
                dictionary.rests.push((token, rest));
            }
        }
        dictionary
    }

    /// Expands some codes into a buffer, which grows as needed, and returns the part that it filled.
    pub(super) fn expand<'a>(
        &self,
        codes: impl ExactSizeIterator<Item = u8>,
        buffer: &'a mut Vec<u8>,
    ) -> &'a [u8] {
        buffer.resize(buffer.len().max(codes.len() * self.longest), 0);
        let (text, mut end) = (buffer.as_mut_slice(), 0);
        for code in codes {
            let (block, len) = self.starts[usize::from(code)];
            text[end..end + BLOCK].copy_from_slice(&block);
            if len > BLOCK
                && let Some((_, rest)) = self.rests.iter().find(|rest| rest.0 == code)
            {
                text[end + BLOCK..end + len].copy_from_slice(rest);
            }
            end += len;
        }
        &text[..end]
    }
}
