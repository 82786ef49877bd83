//! `.rzx` recordings of play on a Spectrum, which hold the snapshots that the play starts from.

use std::io::Read;

use flate2::bufread::ZlibDecoder;

use super::medium::{Contents, MediaError, Medium, Snapshot};
use super::reader::{Reader, number, unpadded_len};
use super::{sna, szx, z80};

pub(super) const SIGNATURE: &[u8] = b"RZX!";
const KIND: &str = ".rzx recording";
const HEADER_LEN: usize = 10;
/// A block's ID and its length, which counts them too.
const BLOCK_HEAD_LEN: usize = 5;
const SNAPSHOT_BLOCK: u8 = 0x30;
const MOST_SNAPSHOTS: usize = 256;
/// More than a snapshot of any Spectrum takes.
const LARGEST_SNAPSHOT: u64 = 1 << 20;

pub(super) fn open(bytes: &[u8]) -> Result<Medium<'_>, MediaError> {
    let mut snapshots = Vec::new();
    let fault = read_blocks(bytes, &mut snapshots).err();
    Ok(Medium { kind: KIND, contents: Contents::Snapshots(snapshots), fault })
}

fn read_blocks(bytes: &[u8], snapshots: &mut Vec<Snapshot>) -> Result<(), MediaError> {
    let (mut reader, end) = (Reader::at(bytes, 0), unpadded_len(bytes));
    reader.take(HEADER_LEN).ok_or_else(|| MediaError::cut_off_in(KIND, bytes, "header", 0))?;
    while let Some(id) = reader.byte().filter(|_| reader.offset() <= end) {
        let offset = reader.offset() - 1;
        let damaged = |cause: &str| MediaError::Damaged { kind: KIND, offset, cause: cause.into() };
        let cut_off = || MediaError::cut_off_in(KIND, bytes, "block", offset);
        let len = reader.number(4).ok_or_else(cut_off)?.checked_sub(BLOCK_HEAD_LEN);
        let body = reader.take(len.ok_or_else(|| damaged("a block has no length"))?);
        match (id, body.ok_or_else(cut_off)?) {
            // The snapshot is in another file, of which this block has only the name.
            (SNAPSHOT_BLOCK, [flags, ..]) if flags & 1 != 0 => {}
            (SNAPSHOT_BLOCK, _) if snapshots.len() == MOST_SNAPSHOTS => {
                return Err(MediaError::Limit {
                    kind: KIND,
                    most: MOST_SNAPSHOTS,
                    things: "snapshots",
                });
            }
            (SNAPSHOT_BLOCK, body) => {
                snapshots.push(snapshot(body).ok_or_else(|| damaged("a snapshot cannot be read"))?);
            }
            _ => {}
        }
    }
    Ok(())
}

/// The block has flags, the snapshot's extension and its size, and then the snapshot.
fn snapshot(body: &[u8]) -> Option<Snapshot> {
    let (head, stored) = body.split_first_chunk::<12>()?;
    let mut unpacked = Vec::new();
    let file = if number(&head[..4]) & 2 == 0 {
        stored
    } else {
        ZlibDecoder::new(stored).take(LARGEST_SNAPSHOT).read_to_end(&mut unpacked).ok()?;
        &unpacked
    };
    let extension = String::from_utf8_lossy(&head[4..7]).to_lowercase();
    let opened = match file.starts_with(szx::SIGNATURE) {
        true => szx::open(file),
        false => sna::open(file, &extension).or_else(|| z80::open(file, &extension))?,
    };
    match opened.ok()? {
        Medium { contents: Contents::Snapshot(snapshot), fault: None, .. } => Some(snapshot),
        _ => None,
    }
}
