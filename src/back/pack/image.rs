//! A machine's memory, as packing fills it.

use std::ops::Range;

use crate::diag::Diagnostic;
use crate::ir::{Entity, Memory, Origin, Provenance, Spans};

pub(super) const MEMORY_LEN: usize = 0x1_0000;

#[derive(Default)]
pub(super) struct Image {
    bytes: Vec<u8>,
    /// Where the next byte goes. It counts on past the end of memory, to measure what does not fit.
    pub(super) cursor: usize,
    pub(super) spans: Spans,
    /// What a tape must hold, each part as a block of its own.
    pub(super) blocks: Vec<Range<usize>>,
    /// Where the interpreter starts a new game, if there is one.
    pub(super) start: Option<usize>,
    /// How many more bytes the game could have had.
    pub(super) free: usize,
    pub(super) is_compressed: bool,
    pub(super) warnings: Vec<Diagnostic>,
}

impl Image {
    pub(super) fn new() -> Self {
        Self { bytes: vec![0; MEMORY_LEN], ..Self::default() }
    }

    pub(super) fn all(&self) -> &[u8] {
        &self.bytes
    }

    /// As much of a range as there is.
    pub(super) fn bytes(&self, range: Range<usize>) -> &[u8] {
        &self.bytes[clipped(range)]
    }

    pub(super) fn word(&self, address: usize) -> usize {
        let bytes = self.bytes(address..address + 2);
        bytes.iter().rev().fold(0, |word, &byte| word << 8 | usize::from(byte))
    }

    pub(super) fn fill(&mut self, range: Range<usize>, byte: u8) {
        self.bytes[clipped(range)].fill(byte);
    }

    pub(super) fn poke(&mut self, address: usize, bytes: &[u8]) -> Range<usize> {
        let place = &mut self.bytes[clipped(address..address + bytes.len())];
        place.copy_from_slice(&bytes[..place.len()]);
        address..address + bytes.len()
    }

    pub(super) fn poke_word(&mut self, address: usize, word: usize) -> Range<usize> {
        self.poke(address, &(word as u16).to_le_bytes())
    }

    pub(super) fn put(&mut self, bytes: &[u8]) -> Range<usize> {
        let range = self.poke(self.cursor, bytes);
        self.cursor = range.end;
        range
    }

    /// Puts 16-bit words, low byte first, and returns the address of the first.
    pub(super) fn put_words(&mut self, words: impl IntoIterator<Item = usize>) -> usize {
        let bytes = words.into_iter().flat_map(|word| (word as u16).to_le_bytes());
        self.put(&bytes.collect::<Vec<u8>>()).start
    }

    /// Puts the bytes of an entity, and returns their address.
    pub(super) fn put_entity(&mut self, entity: Entity, bytes: &[u8]) -> usize {
        let range = self.put(bytes);
        self.spans.set(entity, range.clone());
        range.start
    }

    pub(super) fn into_provenance(self) -> Provenance {
        Provenance {
            origin: Origin::Memory(Memory::new(0, self.bytes)),
            spans: self.spans,
            compressed: self.is_compressed,
            ..Provenance::default()
        }
    }
}

fn clipped(range: Range<usize>) -> Range<usize> {
    let end = range.end.min(MEMORY_LEN);
    range.start.min(end)..end
}
