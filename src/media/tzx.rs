//! `.tzx` tapes. The Amstrad's `.cdt` is the same container.

use super::tap::MOST_BLOCKS;
use super::{Contents, MediaError, Medium, Reader, TapeBlock, cdt};

pub(super) const SIGNATURE: &[u8] = b"ZXTape!\x1A";
const KIND: &str = ".tzx tape";

/// After a block's ID comes a fixed part, and then as many units as a count in that part says.
struct Shape {
    fixed: usize,
    count_at: usize,
    count_width: usize,
    unit: usize,
}

fn shape(id: u8) -> Shape {
    let (fixed, count_at, count_width, unit) = match id {
        0x10 => (4, 2, 2, 1),
        0x11 => (18, 15, 3, 1),
        0x12 => (4, 0, 0, 0),
        0x13 => (1, 0, 1, 2),
        0x14 => (10, 7, 3, 1),
        0x15 => (8, 5, 3, 1),
        0x20 | 0x23 | 0x24 => (2, 0, 0, 0),
        0x21 | 0x30 => (1, 0, 1, 1),
        0x22 | 0x25 | 0x27 => (0, 0, 0, 0),
        0x26 => (2, 0, 2, 2),
        0x28 | 0x32 => (2, 0, 2, 1),
        0x31 => (2, 1, 1, 1),
        0x33 => (1, 0, 1, 3),
        0x34 => (8, 0, 0, 0),
        0x35 => (20, 16, 4, 1),
        0x40 => (4, 1, 3, 1),
        // The signature reads as a block too, which is how joined tapes work.
        b'Z' => (9, 0, 0, 0),
        _ => (4, 0, 4, 1),
    };
    Shape { fixed, count_at, count_width, unit }
}

pub(super) fn open(bytes: &[u8]) -> Medium<'_> {
    let (mut blocks, mut cut_in) = (Vec::new(), None);
    let mut reader = Reader::at(bytes, 0);
    while cut_in.is_none()
        && blocks.len() < MOST_BLOCKS
        && let Some(id) = reader.byte()
    {
        let offset = reader.offset() - 1;
        let len = data_len(&mut reader, &shape(id));
        let whole = len.and_then(|len| reader.take(len));
        if whole.is_none() {
            cut_in = Some(format!("the block of type ${id:02X} that starts at byte {offset}"));
        }
        if len.is_some() && matches!(id, 0x10 | 0x11 | 0x14) {
            let bytes = whole.unwrap_or(reader.rest()).into();
            blocks.push(TapeBlock { offset, bytes, whole: whole.is_some() });
        }
    }
    let cut_off = |kind| cut_in.map(|part| MediaError::CutOff { kind, len: bytes.len(), part });
    if cdt::is_amstrad(&blocks) {
        return cdt::open(&blocks, cut_off(cdt::KIND));
    }
    Medium { kind: KIND, contents: Contents::Tape(blocks), fault: cut_off(KIND) }
}

fn data_len(reader: &mut Reader<'_>, shape: &Shape) -> Option<usize> {
    let fixed = reader.take(shape.fixed)?;
    Reader::at(fixed, shape.count_at).number(shape.count_width)?.checked_mul(shape.unit)
}
