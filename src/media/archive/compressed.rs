//! gzip, bzip2 and xz, which each compress one file.

use std::sync::Arc;

use bzip2::read::MultiBzDecoder;
use flate2::read::MultiGzDecoder;
use lzma_rust2::XzReader;

use super::data::{Data, Decoder};

/// The memory that an xz or 7z decoder may ask for. Their strongest presets need less.
pub(super) const DECODER_KILOBYTES: u32 = 512 << 10;

/// One kind of compressed file.
pub(crate) struct Compression {
    /// What compressing adds to a file's name.
    ending: &'static str,
    recognises: fn(&[u8]) -> bool,
    decoder: Decoder,
}

const COMPRESSIONS: [Compression; 3] = [
    Compression {
        ending: ".gz",
        recognises: |start| matches!(start, [0x1F, 0x8B, 8, ..0x20, ..]),
        decoder: |packed| Box::new(MultiGzDecoder::new(packed)),
    },
    Compression {
        ending: ".bz2",
        recognises: |start| matches!(start, [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, ..]),
        decoder: |packed| Box::new(MultiBzDecoder::new(packed)),
    },
    Compression {
        ending: ".xz",
        recognises: |start| start.starts_with(b"\xFD7zXZ\0"),
        decoder: |packed| Box::new(XzReader::new_mem_limit(packed, true, DECODER_KILOBYTES)),
    },
];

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
