//! The blocks of an Amstrad CPC tape, joined into files.
//!
//! The firmware writes a file as numbered blocks of 2K, each a header record and a data record.
//! A record is a sync byte and then segments of 256 bytes, each with a checksum.

use super::reader::number;
use super::store::{MOST_FILES, file_name};
use super::{File, Form, Machine, MediaError, Medium, Store, TapeBlock};

pub(super) const KIND: &str = "CPC .cdt tape";
const HEADER_SYNC: u8 = 0x2C;
const DATA_SYNC: u8 = 0x16;
const SEGMENT_LEN: usize = 256;
const CHECKED_LEN: usize = SEGMENT_LEN + 2;
/// A record ends with four bytes of ones, which tape images keep more or less exactly.
const LONGEST_TRAILER: usize = 16;

struct Header {
    name: String,
    number: u8,
    is_last: bool,
    len: usize,
    address: usize,
}

pub(super) fn is_amstrad(blocks: &[TapeBlock<'_>]) -> bool {
    let is_pair = |pair: &[TapeBlock<'_>]| {
        header(&pair[0]).is_some() && pair[1].bytes.starts_with(&[DATA_SYNC])
    };
    blocks.windows(2).any(is_pair)
}

pub(super) fn open(blocks: &[TapeBlock<'_>], mut fault: Option<MediaError>) -> Medium<'static> {
    let mut files: Vec<File<'static>> = Vec::new();
    // The header of the last block that was joined to the last file, and one that awaits its data.
    let (mut joined, mut announced): (Option<Header>, Option<Header>) = (None, None);
    for block in blocks {
        if files.len() == MOST_FILES {
            break;
        }
        if let found @ Some(_) = header(block) {
            announced = found;
            continue;
        }
        let Some(header) = announced.take() else {
            files.push(headerless(block));
            joined = None;
            continue;
        };
        let previous =
            joined.as_ref().filter(|previous| previous.name == header.name && !previous.is_last);
        let expected = previous.map_or(1, |previous| previous.number.wrapping_add(1));
        if header.number > expected && fault.is_none() {
            let cause = format!("block {expected} of the file `{}` is missing", header.name);
            fault = Some(MediaError::Damaged { kind: KIND, offset: block.offset, cause });
        }
        // A tape may have a block twice, in case the first fails.
        if previous.is_some_and(|previous| previous.number == header.number) {
            continue;
        }
        if previous.is_none() || header.number != expected {
            files.push(File::new(header.name.clone(), Some(header.address), Vec::new()));
        }
        if let Some(file) = files.last_mut() {
            append(file, block, header.len);
        }
        joined = Some(header);
    }
    Store { machine: Machine::Cpc, form: Form::Files, files }.into_medium(KIND, fault)
}

fn header(block: &TapeBlock<'_>) -> Option<Header> {
    let [HEADER_SYNC, record @ ..] = block.bytes.as_ref() else { return None };
    (CHECKED_LEN..=CHECKED_LEN + LONGEST_TRAILER).contains(&record.len()).then(|| Header {
        name: file_name(&record[..16]),
        number: record[16],
        is_last: record[17] != 0,
        len: number(&record[19..21]),
        address: number(&record[21..23]),
    })
}

/// A loader may read one long record by itself, or use the Spectrum's kind of block.
fn headerless(block: &TapeBlock<'_>) -> File<'static> {
    let mut file = File::new(String::new(), None, Vec::new());
    match segments(block).next() {
        Some(first) if is_sound(first) => {
            append(&mut file, block, block.bytes.len() / CHECKED_LEN * SEGMENT_LEN)
        }
        _ => file.bytes = block.payload().to_vec().into(),
    }
    file
}

fn segments<'a>(block: &'a TapeBlock<'_>) -> impl Iterator<Item = &'a [u8]> {
    block.bytes.get(1..).unwrap_or_default().chunks(CHECKED_LEN)
}

fn append(file: &mut File<'_>, block: &TapeBlock<'_>, len: usize) {
    let end = file.bytes.len() + len;
    for segment in segments(block).take(len.div_ceil(SEGMENT_LEN)) {
        file.bytes.to_mut().extend(&segment[..segment.len().min(SEGMENT_LEN)]);
        if block.whole && !is_sound(segment) {
            file.bad_block.get_or_insert(block.offset);
        }
    }
    file.bytes.to_mut().truncate(end);
}

/// The checksum is CRC-16-CCITT, inverted, with its high byte first.
fn is_sound(segment: &[u8]) -> bool {
    let Some((data, stored)) = segment.split_at_checked(SEGMENT_LEN) else { return false };
    let crc = data.iter().fold(0xFFFF, |crc: u16, &byte| {
        let top = crc >> 8 ^ u16::from(byte);
        let top = top ^ top >> 4;
        crc << 8 ^ top << 12 ^ top << 5 ^ top
    });
    stored == (!crc).to_be_bytes()
}
