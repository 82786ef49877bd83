//! Amstrad CPC `.sna` snapshots, versions 1 to 3.

use std::borrow::Cow;
use std::ops::Range;

use super::reader::{Chunk, number};
use super::store::MEMORY_LEN;
use super::{Machine, MediaError, Medium, Reader, Store};

pub(crate) const SIGNATURE: &[u8] = b"MV - SNA";
const KIND: &str = "CPC .sna snapshot";
const HEADER_LEN: usize = 0x100;
const VERSION: usize = 0x10;
/// The field that says how much memory follows the header.
const KILOBYTES: Range<usize> = 0x6B..0x6D;
const MAIN_CHUNK: &[u8] = b"MEM0";
const RUN: u8 = 0xE5;

pub(super) fn open(bytes: &[u8]) -> Result<Medium<'_>, MediaError> {
    let cut_off = |part: &str| MediaError::cut_off(KIND, bytes, part);
    let (header, rest) =
        bytes.split_first_chunk::<HEADER_LEN>().ok_or_else(|| cut_off("its header"))?;
    let kilobytes = number(&header[KILOBYTES]);
    let (memory, fault) = if kilobytes > 0 {
        let fault =
            (rest.len() < kilobytes << 10).then(|| cut_off(&format!("its {kilobytes}K of memory")));
        (Cow::Borrowed(&rest[..rest.len().min(MEMORY_LEN)]), fault)
    } else {
        read_main_chunk(bytes)?
    };
    Ok(Store::snapshot(Machine::Cpc, memory).into_medium(KIND, fault))
}

/// Version 3 may keep the memory in chunks, of which `MEM0` is the first 64K.
fn read_main_chunk(bytes: &[u8]) -> Result<(Cow<'_, [u8]>, Option<MediaError>), MediaError> {
    let missing = || MediaError::cut_off(KIND, bytes, "its chunks, before the main memory");
    let mut reader = Reader::at(bytes, HEADER_LEN);
    loop {
        let offset = reader.offset();
        let Chunk { name, data, is_whole } = reader.chunk(number).ok_or_else(missing)?;
        if name != MAIN_CHUNK {
            continue;
        }
        // Memory that is not packed is known by its stated length, even if it is cut off.
        let is_packed = number(&bytes[offset + 4..offset + 8]) != MEMORY_LEN;
        let memory = if is_packed { Cow::Owned(unpack(data)) } else { data.into() };
        let fault = match is_whole {
            false => Some(MediaError::cut_off_in(KIND, bytes, "chunk", offset)),
            true if memory.len() < MEMORY_LEN => {
                let cause =
                    format!("the memory unpacks to {} bytes, not {MEMORY_LEN}", memory.len());
                Some(MediaError::Damaged { kind: KIND, offset, cause })
            }
            true => None,
        };
        return Ok((memory, fault));
    }
}

fn unpack(mut packed: &[u8]) -> Vec<u8> {
    let mut memory = Vec::with_capacity(MEMORY_LEN);
    while memory.len() < MEMORY_LEN {
        let (count, byte);
        (count, byte, packed) = match *packed {
            [RUN, 0, ref rest @ ..] => (1, RUN, rest),
            [RUN, count, byte, ref rest @ ..] => (count, byte, rest),
            [RUN, ..] | [] => break,
            [byte, ref rest @ ..] => (1, byte, rest),
        };
        memory.resize(memory.len() + usize::from(count), byte);
    }
    memory.truncate(MEMORY_LEN);
    memory
}

/// A snapshot of 64K of memory. All else is as in the `original`, if there is one.
pub(crate) fn write(memory: &[u8], original: Option<&[u8]>) -> Vec<u8> {
    let mut blank = [0; HEADER_LEN];
    blank[..SIGNATURE.len()].copy_from_slice(SIGNATURE);
    blank[VERSION] = 1;
    let (header, rest) = original.and_then(<[u8]>::split_first_chunk).unwrap_or((&blank, &[]));
    let mut file = [header, memory].concat();
    if number(&header[KILOBYTES]) > 0 {
        file.extend(rest.get(MEMORY_LEN..).unwrap_or_default());
        return file;
    }
    file[KILOBYTES].copy_from_slice(&((MEMORY_LEN >> 10) as u16).to_le_bytes());
    let mut reader = Reader::at(rest, 0);
    while let Some(Chunk { name, data, is_whole: true }) = reader.chunk(number) {
        if name != MAIN_CHUNK {
            file.extend([name, &(data.len() as u32).to_le_bytes(), data].concat());
        }
    }
    file
}
