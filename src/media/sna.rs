//! Spectrum `.sna` snapshots, which have no signature.

use super::{BANK_LEN, MediaError, Medium, Opened, Snapshot};

pub(crate) const REGISTERS_LEN: usize = 27;
pub(crate) const LEN_48K: usize = REGISTERS_LEN + 3 * BANK_LEN;
const WHOLE_LENS: [usize; 3] = [LEN_48K, 131_103, 147_487];
/// XMODEM's largest block.
const MOST_PADDING: usize = 1024;

pub(super) fn is_whole(bytes: &[u8]) -> bool {
    WHOLE_LENS.contains(&bytes.len())
}

pub(super) fn open<'a>(bytes: &'a [u8], _: &str) -> Option<Opened<'a>> {
    let (first, rest) = bytes.split_at_checked(LEN_48K).filter(|_| is_whole(bytes))?;
    let ram = &first[REGISTERS_LEN..];
    // A 128K file starts as a 48K one does, with the paged bank at the top. The program counter,
    // the paging port and a flag follow, and then the other banks in order.
    let [_, _, port, _, others @ ..] = rest else {
        return Some(Ok(Medium::whole("48K .sna snapshot", Snapshot::of_48k(ram))));
    };
    let mut banks = [None; 8];
    banks[0] = others.get(..BANK_LEN);
    for (number, bank) in [5, 2, port & 7].into_iter().zip(ram.chunks(BANK_LEN)) {
        banks[usize::from(number)] = Some(bank);
    }
    Some(Ok(Medium::whole("128K .sna snapshot", Snapshot::of_banks(&banks, *port).ok()?)))
}

/// Opens a snapshot that is too short or is padded, which only its extension can tell from other
/// bytes.
pub(super) fn open_by_name<'a>(bytes: &'a [u8], extension: &str) -> Option<Opened<'a>> {
    match WHOLE_LENS.into_iter().rfind(|len| *len <= bytes.len()) {
        _ if extension != "sna" => None,
        None => Some(Ok(cut_off(bytes))),
        Some(len) => open(&bytes[..len], extension).filter(|_| bytes.len() - len <= MOST_PADDING),
    }
}

pub(crate) fn cut_off(bytes: &[u8]) -> Medium<'_> {
    let kind = ".sna snapshot";
    let part = format!("the {LEN_48K} bytes that a whole one has");
    let contents = Snapshot::of_48k(bytes.get(REGISTERS_LEN..).unwrap_or_default());
    Medium { kind, contents, fault: Some(MediaError::cut_off(kind, bytes, part)) }
}

/// A 48K snapshot of the memory above the ROM, with interrupts on. The registers that are not
/// given are as the ROM expects them.
pub(crate) fn write(ram: &[u8], program_counter: u16, stack_pointer: u16, border: u8) -> Vec<u8> {
    /// Points into the system variables.
    const IY: u16 = 0x5C3A;
    /// The ROM's calculator goes on from here when machine code returns.
    const OTHER_HL: u16 = 0x2758;
    const INTERRUPT_PAGE: u8 = 0x3F;
    const INTERRUPT_MODE: u8 = 1;
    const INTERRUPTS_ON: u8 = 0b100;
    let mut file = vec![0; REGISTERS_LEN];
    file.extend(ram);
    file.resize(LEN_48K, 0);
    // The format has no field for the program counter, which is on the stack.
    let stack = stack_pointer.wrapping_sub(2);
    let top = usize::from(stack).checked_sub(BANK_LEN).map(|offset| REGISTERS_LEN + offset);
    let words = [(1, OTHER_HL), (15, IY), (23, stack)];
    for (offset, word) in words.into_iter().chain(top.map(|top| (top, program_counter))) {
        file.iter_mut().skip(offset).zip(word.to_le_bytes()).for_each(|(old, new)| *old = new);
    }
    (file[0], file[19]) = (INTERRUPT_PAGE, INTERRUPTS_ON);
    (file[25], file[26]) = (INTERRUPT_MODE, border & 7);
    file
}
