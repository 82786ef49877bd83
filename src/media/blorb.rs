//! Blorb files, which wrap a game with its pictures and sounds.

use super::MediaError;
use super::reader::{Chunk, Reader};

pub(crate) const KIND: &str = "Blorb file";
const FIRST_CHUNK: usize = 12;
const INDEX_ROW_LEN: usize = 12;

pub(crate) fn has_signature(bytes: &[u8]) -> bool {
    bytes.starts_with(b"FORM") && bytes.get(8..FIRST_CHUNK) == Some(b"IFRS")
}

/// The game's chunk, or `None` if the file holds only pictures and sounds. The chunk's name is
/// that of the game's virtual machine: `ZCOD` or `GLUL`.
pub(crate) fn game(bytes: &[u8]) -> Result<Option<Chunk<'_>>, MediaError> {
    let cut_off = |part: &str| MediaError::cut_off(KIND, bytes, part);
    let chunk_at = |offset| Reader::at(bytes, offset).chunk(big_endian);
    let damaged = |offset, cause| MediaError::Damaged { kind: KIND, offset, cause };
    let index = chunk_at(FIRST_CHUNK).ok_or_else(|| cut_off("its header"))?;
    if index.name != b"RIdx" {
        return Err(damaged(FIRST_CHUNK, "the index of resources is missing".into()));
    }
    let mut rows = index.data.get(4..).unwrap_or_default().chunks_exact(INDEX_ROW_LEN);
    let Some(row) = rows.find(|row| row.starts_with(b"Exec")) else {
        return if index.is_whole { Ok(None) } else { Err(cut_off("its index")) };
    };
    let offset = big_endian(&row[8..]);
    match chunk_at(offset) {
        Some(chunk) if chunk.name.iter().all(|byte| matches!(byte, b' '..=b'~')) => Ok(Some(chunk)),
        Some(_) => Err(damaged(offset, "where the index puts the game, no chunk starts".into())),
        None => Err(cut_off(&format!("the part before its game at byte {offset}"))),
    }
}

fn big_endian(bytes: &[u8]) -> usize {
    bytes.iter().fold(0, |number, &byte| number << 8 | usize::from(byte))
}
