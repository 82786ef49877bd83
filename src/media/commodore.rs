//! Commodore programs: alone as `.prg` and `.p00`, or several in a `.t64`.

use super::reader::number;
use super::store::{MEMORY_LEN, MOST_FILES, file_name};
use super::{File, Form, Machine, MediaError, Medium, Store};

pub(super) const P00_SIGNATURE: &[u8] = b"C64File\0";
const P00_HEADER_LEN: usize = 26;
const T64_KIND: &str = "C64 .t64 tape";
const T64_HEADER_LEN: usize = 0x40;
const T64_SLOT_LEN: usize = 32;
/// The end address that one widespread converter wrote for every file.
const BOGUS_END: usize = 0xC3C6;
/// An end address may be too high by this much, from counting a `.prg` whole.
const LOAD_ADDRESS_LEN: usize = 2;
/// BASIC's token for the command that starts machine code.
const SYS: u8 = 0x9E;

fn programs<'a>(files: Vec<File<'a>>) -> Store<'a> {
    Store { machine: Machine::C64, form: Form::Files, files }
}

/// A program is its load address and then its bytes.
fn program(name: String, bytes: &[u8]) -> Option<File<'_>> {
    let (address, rest) = bytes.split_first_chunk::<LOAD_ADDRESS_LEN>()?;
    Some(File::new(name, Some(number(address)), rest))
}

/// With no signature, a program is known by the line of BASIC that starts it, or by its name.
pub(super) fn open_prg(bytes: &[u8], named_prg: bool) -> Option<Medium<'_>> {
    let starts_itself = matches!(bytes, [0x01, 0x08, _, 0x08, _, _, SYS, ..]);
    if bytes.len() > MEMORY_LEN + LOAD_ADDRESS_LEN || !(starts_itself || named_prg) {
        return None;
    }
    Some(programs(vec![program(String::new(), bytes)?]).into_medium("C64 .prg program", None))
}

pub(super) fn open_p00(bytes: &[u8]) -> Result<Medium<'_>, MediaError> {
    let kind = "C64 .p00 program";
    let file = (bytes.split_at_checked(P00_HEADER_LEN))
        .and_then(|(header, rest)| program(file_name(&header[P00_SIGNATURE.len()..]), rest))
        .ok_or(MediaError::CutOff { kind, len: bytes.len(), part: "its header".into() })?;
    Ok(programs(vec![file]).into_medium(kind, None))
}

/// Returns `None` for a file that is something else.
pub(super) fn open_t64(bytes: &[u8], named_t64: bool) -> Option<Medium<'_>> {
    let others: [&[u8]; 2] = [b"C64-TAPE-RAW", b"C64 CARTRIDGE"];
    // The high bytes of its version and its number of slots tell it from text.
    let has_header = matches!(bytes.get(0x20..0x24), Some([_, 0..=2, _, 0..=4]));
    if !bytes.starts_with(b"C64")
        || others.iter().any(|signature| bytes.starts_with(signature))
        || !(has_header || named_t64)
    {
        return None;
    }
    let cut_off = |part: String| MediaError::CutOff { kind: T64_KIND, len: bytes.len(), part };
    // Some files claim no slots, and have one.
    let slot_count = bytes.get(0x22..0x24).map_or(0, number).clamp(1, MOST_FILES);
    let Some(directory) = bytes.get(T64_HEADER_LEN..T64_HEADER_LEN + slot_count * T64_SLOT_LEN)
    else {
        return Some(
            programs(Vec::new()).into_medium(T64_KIND, Some(cut_off("its directory".into()))),
        );
    };
    let offset_of = |slot: &[u8]| number(&slot[8..12]);
    let mut slots: Vec<&[u8]> =
        directory.chunks(T64_SLOT_LEN).filter(|slot| slot[0] != 0).collect();
    slots.sort_by_key(|slot| offset_of(slot));

    let (mut files, mut fault) = (Vec::new(), None);
    for (index, slot) in slots.iter().enumerate() {
        let (name, start) = (file_name(&slot[16..]), offset_of(slot));
        let (address, last) = (number(&slot[2..4]), number(&slot[4..6]));
        // End addresses are often wrong, so a file runs up to the next.
        let end = slots.get(index + 1).map_or(bytes.len(), |next| offset_of(next));
        let data = bytes.get(start..end.min(bytes.len())).unwrap_or_default();
        let is_short = end >= bytes.len()
            && last != BOGUS_END
            && address + data.len() + LOAD_ADDRESS_LEN < last;
        if fault.is_none() && (is_short || start > bytes.len()) {
            fault = Some(cut_off(format!("the file `{name}`, which starts at byte {start}")));
        }
        files.push(File::new(name, Some(address), data));
    }
    Some(programs(files).into_medium(T64_KIND, fault))
}
