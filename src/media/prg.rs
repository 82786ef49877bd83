//! Commodore `.prg` programs: a load address, and then the bytes to load there.

use super::reader::number;
use super::store::MEMORY_LEN;
use super::{File, Form, Machine, Opened, Store};

pub(super) const LOAD_ADDRESS_LEN: usize = 2;
/// BASIC's token for the command that starts machine code.
const SYS: u8 = 0x9E;

pub(super) fn programs<'a>(files: Vec<File<'a>>) -> Store<'a> {
    Store { machine: Machine::C64, form: Form::Files, files }
}

pub(super) fn program(name: String, bytes: &[u8]) -> Option<File<'_>> {
    let (address, rest) = bytes.split_first_chunk::<LOAD_ADDRESS_LEN>()?;
    Some(File::new(name, Some(number(address)), rest))
}

/// With no signature, a program is known by the line of BASIC that starts it, or by its name.
pub(super) fn open<'a>(bytes: &'a [u8], extension: &str) -> Option<Opened<'a>> {
    let starts_itself = matches!(bytes, [0x01, 0x08, _, 0x08, _, _, SYS, ..]);
    if bytes.len() > MEMORY_LEN + LOAD_ADDRESS_LEN || !(starts_itself || extension == "prg") {
        return None;
    }
    Some(Ok(programs(vec![program(String::new(), bytes)?]).into_medium("C64 .prg program", None)))
}
