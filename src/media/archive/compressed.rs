//! gzip, bzip2, xz and LZMA, which each compress one file.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;

use bzip2::bufread::BzDecoder;
use flate2::bufread::GzDecoder;
use lzma_rust2::{LzmaReader, XzReader};

use super::data::{Data, Decoder};

/// The memory that an xz, LZMA or 7z decoder may ask for. Their strongest presets need less.
pub(super) const DECODER_KILOBYTES: u32 = 512 << 10;

/// One kind of compressed file.
pub(crate) struct Compression {
    /// What compressing adds to a file's name.
    ending: &'static str,
    recognises: fn(&[u8]) -> bool,
    decoder: Decoder,
}

const XZ_SIGNATURE: &[u8] = b"\xFD7zXZ\0";

pub(super) const XZ: Compression = Compression {
    ending: ".xz",
    recognises: |start| start.starts_with(XZ_SIGNATURE),
    decoder: |packed| {
        let open = |packed| XzReader::new_mem_limit(packed, false, DECODER_KILOBYTES);
        Ok(Streams::boxed(packed, XZ_SIGNATURE, open, XzReader::into_inner))
    },
};

const COMPRESSIONS: [Compression; 4] = [
    Compression {
        ending: ".gz",
        recognises: |start| matches!(start, [0x1F, 0x8B, 8, ..0x20, ..]),
        decoder: |it| Ok(Streams::boxed(it, b"\x1F\x8B", GzDecoder::new, GzDecoder::into_inner)),
    },
    Compression {
        ending: ".bz2",
        recognises: |start| matches!(start, [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, ..]),
        decoder: |it| Ok(Streams::boxed(it, b"BZh", BzDecoder::new, BzDecoder::into_inner)),
    },
    XZ,
    Compression {
        ending: ".lzma",
        recognises: is_lzma,
        decoder: |packed| {
            let packed = BufReader::new(packed);
            Ok(Box::new(LzmaReader::new_mem_limit(packed, DECODER_KILOBYTES, None)?))
        },
    },
];

/// LZMA has no signature. It starts with a byte of settings, which is nearly always `$5D`, a round
/// size for its dictionary, the unpacked size or else all ones, and a zero.
fn is_lzma(start: &[u8]) -> bool {
    let Some(&[settings, a, b, c, d, ref size @ .., 0]) = start.first_chunk::<14>() else {
        return false;
    };
    let (dictionary, size) = (u32::from_le_bytes([a, b, c, d]), u64::from_le_bytes(*size));
    matches!((dictionary.count_ones(), dictionary.trailing_zeros()), (1..=2, 12..))
        && matches!((settings, size), (..225, u64::MAX) | (0x5D, 1..=0xFFFF_FFFF))
}

type Packed<'a> = BufReader<&'a mut dyn Read>;

/// Reads streams that lie end to end as one, and ignores whatever follows the last.
struct Streams<'a, D> {
    current: Option<D>,
    signature: &'static [u8],
    open: fn(Packed<'a>) -> D,
    close: fn(D) -> Packed<'a>,
}

impl<'a, D: Read + 'a> Streams<'a, D> {
    fn boxed(
        packed: &'a mut dyn Read,
        signature: &'static [u8],
        open: fn(Packed<'a>) -> D,
        close: fn(D) -> Packed<'a>,
    ) -> Box<dyn Read + 'a> {
        Box::new(Self { current: Some(open(BufReader::new(packed))), signature, open, close })
    }
}

impl<D: Read> Read for Streams<'_, D> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.current.as_mut().map_or(Ok(0), |stream| stream.read(buffer))?;
            let ended = self.current.take_if(|_| count == 0 && !buffer.is_empty());
            let Some(mut rest) = ended.map(self.close) else { return Ok(count) };
            // xz allows zeros between streams.
            while let zeros @ 1.. = rest.fill_buf()?.iter().take_while(|byte| **byte == 0).count() {
                rest.consume(zeros);
            }
            let next = rest.buffer();
            if !next.is_empty() && next.iter().zip(self.signature).all(|(a, b)| a == b) {
                self.current = Some((self.open)(rest));
            }
        }
    }
}

impl Compression {
    pub(crate) fn of(start: &[u8]) -> Option<&'static Self> {
        COMPRESSIONS.iter().find(|compression| (compression.recognises)(start))
    }

    pub(crate) fn unpacked(&self, packed: Data) -> Data {
        Data::Compressed(Arc::new(packed), self.decoder)
    }
}

/// A file's name without the ending that compressing it added: `cave.tap` for `cave.tap.gz`.
pub(crate) fn unpacked_name(name: &str) -> &str {
    let without = |Compression { ending, .. }: &Compression| {
        let (stem, last) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        (last.eq_ignore_ascii_case(ending) && !stem.is_empty()).then_some(stem)
    };
    COMPRESSIONS.iter().find_map(without).unwrap_or(name)
}
