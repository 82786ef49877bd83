//! Spectrum `.sna` snapshots, which have no signature.

use super::registers::Registers;
use super::{BANK_LEN, Contents, MediaError, Medium};
use crate::ir::Memory;

pub(crate) const REGISTERS_LEN: usize = 27;
pub(crate) const LEN_48K: usize = REGISTERS_LEN + 3 * BANK_LEN;

pub(super) fn is_whole(bytes: &[u8]) -> bool {
    matches!(bytes.len(), LEN_48K | 131_103 | 147_487)
}

pub(super) fn open(bytes: &[u8]) -> Option<Medium<'_>> {
    // A 128K file starts as a 48K one does, with the paged bank at the top.
    let kind = if bytes.len() == LEN_48K { "48K .sna snapshot" } else { "128K .sna snapshot" };
    is_whole(bytes).then(|| Medium::whole(kind, memory(&bytes[REGISTERS_LEN..LEN_48K])))
}

/// Only its name can say that a file of the wrong size was meant to be a snapshot.
pub(super) fn open_cut_off(bytes: &[u8], named_sna: bool) -> Option<Medium<'_>> {
    (named_sna && bytes.len() < LEN_48K).then(|| cut_off(bytes))
}

pub(crate) fn cut_off(bytes: &[u8]) -> Medium<'_> {
    let kind = ".sna snapshot";
    let part = format!("the {LEN_48K} bytes that a whole one has");
    let fault = Some(MediaError::CutOff { kind, len: bytes.len(), part });
    Medium { kind, contents: memory(bytes.get(REGISTERS_LEN..).unwrap_or_default()), fault }
}

fn memory(ram: &[u8]) -> Contents<'static> {
    Contents::SpectrumMemory(Memory::new(BANK_LEN, ram))
}

/// A 48K snapshot of the memory above the ROM, with interrupts on.
pub(crate) fn write(ram: &[u8], registers: Registers, border: u8) -> Vec<u8> {
    const INTERRUPTS_ON: u8 = 0b100;
    let mut file = vec![0; REGISTERS_LEN];
    file.extend(ram);
    file.resize(LEN_48K, 0);
    // The format has no field for the program counter, which is on the stack.
    let stack = registers.stack_pointer.wrapping_sub(2);
    let top = usize::from(stack).checked_sub(BANK_LEN).map(|offset| REGISTERS_LEN + offset);
    let words = [(1, Registers::OTHER_HL), (15, Registers::IY), (23, stack)];
    for (offset, word) in words.into_iter().chain(top.map(|top| (top, registers.program_counter))) {
        file.iter_mut().skip(offset).zip(word.to_le_bytes()).for_each(|(old, new)| *old = new);
    }
    (file[0], file[19]) = (Registers::INTERRUPT_PAGE, INTERRUPTS_ON);
    (file[25], file[26]) = (Registers::INTERRUPT_MODE, border & 7);
    file
}
