//! Commodore `.t64` tapes: a directory, and the programs that it lists.

use super::prg::{LOAD_ADDRESS_LEN, programs};
use super::reader::number;
use super::store::{MOST_FILES, file_name};
use super::{File, MediaError, Opened};

const KIND: &str = "C64 .t64 tape";
const HEADER_LEN: usize = 0x40;
const SLOT_LEN: usize = 32;
/// The end address that one widespread converter wrote for every file.
const BOGUS_END: usize = 0xC3C6;

pub(super) fn open<'a>(bytes: &'a [u8], extension: &str) -> Option<Opened<'a>> {
    let others: [&[u8]; 2] = [b"C64-TAPE-RAW", b"C64 CARTRIDGE"];
    // The high bytes of its version and its number of slots tell it from text.
    let has_header = matches!(bytes.get(0x20..0x24), Some([_, 0..=2, _, 0..=4]));
    if !bytes.starts_with(b"C64")
        || others.iter().any(|signature| bytes.starts_with(signature))
        || !(has_header || extension == "t64")
    {
        return None;
    }
    // Some files claim no slots, and have one.
    let slot_count = bytes.get(0x22..0x24).map_or(0, number).max(1);
    let Some(directory) = bytes.get(HEADER_LEN..HEADER_LEN + slot_count * SLOT_LEN) else {
        let fault = MediaError::cut_off(KIND, bytes, "its directory");
        return Some(Ok(programs(Vec::new()).into_medium(KIND, Some(fault))));
    };
    let offset_of = |slot: &[u8]| number(&slot[8..12]);
    let mut slots: Vec<&[u8]> =
        directory.chunks(SLOT_LEN).filter(|slot| slot[0] != 0).take(MOST_FILES + 1).collect();
    slots.sort_by_key(|slot| offset_of(slot));

    let (mut files, mut fault) = (Vec::new(), None);
    for (index, slot) in slots.iter().enumerate() {
        let (name, start) = (file_name(&slot[16..]), offset_of(slot));
        let (address, last) = (number(&slot[2..4]), number(&slot[4..6]));
        // End addresses are often wrong, so a file runs up to the next.
        let end = slots.get(index + 1).map_or(bytes.len(), |next| offset_of(next));
        let data = bytes.get(start..end.min(bytes.len())).unwrap_or_default();
        // Some programs count the load address in the length, which makes the end too high.
        let is_short = end >= bytes.len()
            && last != BOGUS_END
            && address + data.len() + LOAD_ADDRESS_LEN < last;
        if fault.is_none() && (is_short || start > bytes.len()) {
            let part = format!("the file `{name}`, which starts at byte {start}");
            fault = Some(MediaError::cut_off(KIND, bytes, part));
        }
        files.push(File::new(name, Some(address), data));
    }
    Some(Ok(programs(files).into_medium(KIND, fault)))
}
