//! Checked reading of untrusted bytes. A short read gives `None`; the caller knows what to say.

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    bytes: &'a [u8],
    offset: usize,
}

/// A named block, as in RIFF files: four letters, a 32-bit length, and the data.
pub(crate) struct Chunk<'a> {
    pub(crate) name: &'a [u8],
    /// As much of the data as the file holds.
    pub(crate) data: &'a [u8],
    pub(super) is_whole: bool,
}

impl<'a> Reader<'a> {
    pub(super) fn at(bytes: &'a [u8], offset: usize) -> Self {
        Self { bytes, offset }
    }

    pub(super) fn offset(&self) -> usize {
        self.offset
    }

    pub(super) fn rest(&self) -> &'a [u8] {
        self.bytes.get(self.offset..).unwrap_or_default()
    }

    pub(super) fn take(&mut self, len: usize) -> Option<&'a [u8]> {
        let taken = self.rest().get(..len)?;
        self.offset += len;
        Some(taken)
    }

    pub(super) fn byte(&mut self) -> Option<u8> {
        self.take(1).map(|bytes| bytes[0])
    }

    /// A chunk whose length `decode` reads. Nothing is left after one that is cut off.
    pub(super) fn chunk(&mut self, decode: fn(&[u8]) -> usize) -> Option<Chunk<'a>> {
        let (name, len) = (self.take(4)?, decode(self.take(4)?));
        let data = self.take(len.min(self.rest().len()))?;
        Some(Chunk { name, data, is_whole: data.len() == len })
    }

    /// A little-endian number of up to four bytes.
    pub(super) fn number(&mut self, width: usize) -> Option<usize> {
        self.take(width).map(number)
    }
}

/// A little-endian number of up to four bytes.
pub(super) fn number(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte))
}

/// The length of a file without the zeros or `$1A`s with which CP/M and XMODEM fill its last block.
/// No block starts past this, though the last may end past it.
pub(super) fn unpadded_len(bytes: &[u8]) -> usize {
    bytes.iter().rposition(|byte| !matches!(byte, 0 | 0x1A)).map_or(0, |last| last + 1)
}

/// CRC-16-CCITT, the checksum of the CPC's and the BBC's tapes. They start it from different
/// values.
pub(super) fn crc16(start: u16, bytes: &[u8]) -> u16 {
    bytes.iter().fold(start, |crc, &byte| {
        let top = crc >> 8 ^ u16::from(byte);
        let top = top ^ top >> 4;
        crc << 8 ^ top << 12 ^ top << 5 ^ top
    })
}
