//! Commodore `.p00` files: a `.prg` after a header that keeps its name.

use super::prg::{program, programs};
use super::store::file_name;
use super::{MediaError, Opened};

pub(super) const SIGNATURE: &[u8] = b"C64File\0";
const HEADER_LEN: usize = 26;

pub(super) fn open(bytes: &[u8]) -> Opened<'_> {
    let kind = "C64 .p00 program";
    let file = (bytes.split_at_checked(HEADER_LEN))
        .and_then(|(header, rest)| program(file_name(&header[SIGNATURE.len()..]), rest))
        .ok_or(MediaError::CutOff { kind, len: bytes.len(), part: "its header".into() })?;
    Ok(programs(vec![file]).into_medium(kind, None))
}
