//! WOZ images, which record each track's bits.

use super::nibbles::{self, OVERLAP};
use super::{Disk, DiskError, MOST_TRACKS};
use crate::media::MediaError;
use crate::media::reader::{Chunk, Reader, number};

pub(super) const KIND: &str = "Apple II WOZ image";

const CRC_OFFSET: usize = 8;
const FIRST_CHUNK: usize = 12;
const FIVE_INCH_DISK: u8 = 1;
/// The map has an entry for each quarter of a track.
const MAP_STEP: usize = 4;
const NO_TRACK: u8 = 0xFF;
/// Over twice what one turn holds.
const MOST_BITS: usize = 1 << 17;

const WOZ1_RECORD_LEN: usize = 6656;
const WOZ1_BIT_COUNT: usize = 6648;
const WOZ2_RECORD_LEN: usize = 8;
const WOZ2_BLOCK_LEN: usize = 512;

pub(super) fn has_signature(bytes: &[u8]) -> bool {
    matches!(bytes, [b'W', b'O', b'Z', b'1' | b'2', 0xFF, ..])
}

pub(super) fn open(bytes: &[u8]) -> Result<Disk<'static>, DiskError> {
    let (info, map, records) =
        (chunk(bytes, "INFO")?, chunk(bytes, "TMAP")?, chunk(bytes, "TRKS")?);
    if info.data.get(1).is_some_and(|&disk_type| disk_type > FIVE_INCH_DISK) {
        return Err(DiskError::ThreeInchWoz);
    }
    let track = |&index: &u8| match index {
        NO_TRACK => Vec::new(),
        _ => bits(bytes, records.data, index.into()).map(read_nibbles).unwrap_or_default(),
    };
    let tracks: Vec<Vec<u8>> =
        map.data.iter().step_by(MAP_STEP).take(MOST_TRACKS).map(track).collect();
    let cut_off = (!records.is_whole).then(|| MediaError::cut_off(KIND, bytes, "its tracks"));
    let fault = cut_off.or_else(|| wrong_crc(bytes));
    Ok(Disk { fault, ..nibbles::decode(KIND, &tracks) })
}

fn chunk<'a>(bytes: &'a [u8], wanted: &str) -> Result<Chunk<'a>, MediaError> {
    let mut reader = Reader::at(bytes, FIRST_CHUNK);
    let mut chunks = std::iter::from_fn(|| reader.chunk(number));
    let missing =
        || MediaError::cut_off(KIND, bytes, format!("the part before its {wanted} chunk"));
    chunks.find(|chunk| chunk.name == wanted.as_bytes()).ok_or_else(missing)
}

/// A track's bytes, and how many of their bits count.
fn bits<'a>(bytes: &'a [u8], records: &'a [u8], index: usize) -> Option<(&'a [u8], usize)> {
    let (data, count) = if bytes.starts_with(b"WOZ1") {
        let record = Reader::at(records, index * WOZ1_RECORD_LEN).take(WOZ1_RECORD_LEN)?;
        (record, Reader::at(record, WOZ1_BIT_COUNT).number(2)?)
    } else {
        let mut record = Reader::at(records, index * WOZ2_RECORD_LEN);
        let (first_block, _blocks) = (record.number(2)?, record.number(2)?);
        (bytes.get(first_block * WOZ2_BLOCK_LEN..)?, record.number(4)?)
    };
    Some((data, count.min(MOST_BITS).min(data.len() * 8)))
}

/// A drive skips zeros, and takes eight bits from each one that it meets.
fn read_nibbles((data, count): (&[u8], usize)) -> Vec<u8> {
    let mut nibbles = Vec::with_capacity(count / 8 + OVERLAP);
    let mut latch = 0u8;
    // The nibbles between fields take ten bits.
    for index in (0..count).chain(0..count.min(10 * OVERLAP)) {
        latch = latch << 1 | data[index / 8] >> (7 - index % 8) & 1;
        if latch >= 0x80 {
            nibbles.push(std::mem::take(&mut latch));
        }
    }
    nibbles
}

fn wrong_crc(bytes: &[u8]) -> Option<MediaError> {
    let mut reader = Reader::at(bytes, CRC_OFFSET);
    let stated = reader.number(4).filter(|&stated| stated != 0)?;
    let mut crc = flate2::Crc::new();
    crc.update(reader.rest());
    (crc.sum() as usize != stated).then(|| MediaError::Damaged {
        kind: KIND,
        offset: CRC_OFFSET,
        cause: "its CRC does not match its contents".into(),
    })
}
