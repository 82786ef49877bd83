//! The blocks of an Amstrad CPC tape, joined into files.
//!
//! The firmware writes a file as numbered blocks of 2K, each a header record and a data record.
//! A record is a sync byte and then segments of 256 bytes, each with a checksum.

use super::reader::{crc16, number};
use super::store::{MOST_FILES, file_name};
use super::{Contents, File, Form, Machine, MediaError, Medium, Store, TapeBlock};

const HEADER_SYNC: u8 = 0x2C;
const DATA_SYNC: u8 = 0x16;
const SEGMENT_LEN: usize = 256;
const CHECKED_LEN: usize = SEGMENT_LEN + 2;
/// A record ends with four bytes of ones, which tape images keep more or less exactly.
const LONGEST_TRAILER: usize = 16;

#[derive(PartialEq, Eq)]
struct Header {
    name: String,
    number: u8,
    is_last: bool,
    len: usize,
    address: usize,
}

impl Header {
    fn is_whole_file(&self) -> bool {
        self.number == 1 && self.is_last
    }
}

/// The two machines share their tape formats, so the blocks tell whose a tape is. The two names
/// of the format are for a Spectrum's tape and for a CPC's.
pub(super) fn spectrum_or_amstrad<'a>(
    [kind, amstrad_kind]: [&'static str; 2],
    (blocks, fault): (Vec<TapeBlock<'a>>, Option<MediaError>),
) -> Medium<'a> {
    match is_amstrad(&blocks) {
        true => join_files(&blocks, amstrad_kind, fault.map(|fault| fault.in_kind(amstrad_kind))),
        false => Medium { kind, contents: Contents::Tape(blocks), fault },
    }
}

fn is_amstrad(blocks: &[TapeBlock<'_>]) -> bool {
    let is_pair = |pair: &[TapeBlock<'_>]| {
        header(&pair[0]).is_some() && pair[1].bytes.starts_with(&[DATA_SYNC])
    };
    blocks.windows(2).any(is_pair) || blocks.iter().any(is_record)
}

/// Whether a block is in the firmware's form, as its length and its first checksum show.
fn is_record(block: &TapeBlock<'_>) -> bool {
    (!block.whole || block.bytes.len() % CHECKED_LEN <= 1 + LONGEST_TRAILER)
        && segments(block).next().is_some_and(is_sound)
}

fn join_files(
    blocks: &[TapeBlock<'_>],
    kind: &'static str,
    mut fault: Option<MediaError>,
) -> Medium<'static> {
    let mut files: Vec<File<'static>> = Vec::new();
    let mut previous: Option<Header> = None;
    for (header, block) in data_records(blocks) {
        if files.len() > MOST_FILES {
            break;
        }
        let Some(header) = header else {
            files.push(headerless(block));
            previous = None;
            continue;
        };
        let before = previous.take().filter(|before| before.name == header.name && !before.is_last);
        let expected = before.as_ref().map_or(1, |before| before.number.wrapping_add(1));
        if header.number > expected && fault.is_none() {
            let cause = format!("block {expected} of the file `{}` is missing", header.name);
            fault = Some(MediaError::Damaged { kind, offset: block.offset, cause });
        }
        if before.is_none() || header.number != expected {
            files.push(File::new(header.name.clone(), Some(header.address), Vec::new()));
        }
        if let Some(file) = files.last_mut() {
            append(file, block, header.len);
        }
        previous = Some(header);
    }
    Store { machine: Machine::Cpc, form: Form::Files, files }.into_medium(kind, fault)
}

/// Each data record, with its header. Of a block that is recorded twice, the intact copy is kept.
fn data_records<'a>(blocks: &'a [TapeBlock<'a>]) -> Vec<(Option<Header>, &'a TapeBlock<'a>)> {
    let mut records: Vec<(Option<Header>, &TapeBlock<'_>)> = Vec::new();
    let mut announced = None;
    for block in blocks {
        if let found @ Some(_) = header(block) {
            announced = found;
            continue;
        }
        let header = announced.take();
        match records.last_mut() {
            // Two files of one block may have the same header.
            Some((last, first_try))
                if *last == header && header.as_ref().is_some_and(|h| !h.is_whole_file()) =>
            {
                if !segments(first_try).filter(|segment| segment.len() == CHECKED_LEN).all(is_sound)
                {
                    *first_try = block;
                }
            }
            _ => records.push((header, block)),
        }
    }
    records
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

/// The file in a block that has no header: one long CPC record, or else a Spectrum block.
fn headerless(block: &TapeBlock<'_>) -> File<'static> {
    let mut file = File::new(String::new(), None, Vec::new());
    match is_record(block) {
        true => append(&mut file, block, block.bytes.len() / CHECKED_LEN * SEGMENT_LEN),
        false => file.bytes = block.payload().to_vec().into(),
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

/// The checksum is stored inverted, with its high byte first.
fn is_sound(segment: &[u8]) -> bool {
    let Some((data, stored)) = segment.split_at_checked(SEGMENT_LEN) else { return false };
    stored == (!crc16(0xFFFF, data)).to_be_bytes()
}
