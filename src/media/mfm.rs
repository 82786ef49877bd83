//! The `MFM_DISK` container of Oric emulators, which holds each track as the drive's head sees it.

use memchr::memmem;

use super::floppy::{Floppy, SectorId};
use super::reader::number;
use super::{MediaError, Medium, sedoric};

pub(super) const SIGNATURE: &[u8] = b"MFM_DISK";
const HEADER_LEN: usize = 256;
const TRACK_LEN: usize = 6400;
/// Sedoric numbers a track with seven bits.
const MOST_TRACKS: usize = 128;
/// The value of the geometry field when the two sides alternate. Otherwise one follows the other.
const ALTERNATING: usize = 2;
/// Comes before a sector's track, side, number and size.
const ID_MARK: &[u8] = &[0xA1, 0xFE];
const DATA_MARK: &[u8] = &[0xA1, 0xFB];
/// The mark, those four bytes and their checksum.
const ID_LEN: usize = 8;

pub(super) fn open(bytes: &[u8]) -> Result<Medium<'_>, MediaError> {
    let cut_off = |part: String| MediaError::CutOff { kind: sedoric::KIND, len: bytes.len(), part };
    let (header, rest) =
        bytes.split_first_chunk::<HEADER_LEN>().ok_or_else(|| cut_off("its header".into()))?;
    let [sides, tracks, geometry] = [8, 12, 16].map(|at| number(&header[at..at + 4]));
    let (sides, tracks) = (sides.clamp(1, 2), tracks.min(MOST_TRACKS));

    let (mut floppy, mut fault) = (Floppy::default(), None);
    for index in 0..sides * tracks {
        let (side, track) = match geometry {
            ALTERNATING => (index % sides, index / sides),
            _ => (index / tracks, index % tracks),
        };
        let Some(mut raw) = rest.get(index * TRACK_LEN..(index + 1) * TRACK_LEN) else {
            fault = Some(cut_off(format!("track {track} of side {}", side + 1)));
            break;
        };
        while let Some((sector, data)) = next_sector(&mut raw) {
            floppy.sectors.insert(SectorId { side: side as u8, track: track as u8, sector }, data);
        }
    }
    Ok(sedoric::open(&floppy, fault))
}

fn next_sector<'a>(raw: &mut &'a [u8]) -> Option<(u8, &'a [u8])> {
    let (id, rest) = raw[memmem::find(raw, ID_MARK)?..].split_first_chunk::<ID_LEN>()?;
    let start = memmem::find(rest, DATA_MARK)? + DATA_MARK.len();
    let data;
    (data, *raw) = rest[start..].split_at_checked(128 << (id[5] & 3))?;
    Some((id[4], data))
}
