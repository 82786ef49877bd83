//! VICE's `.vsf` snapshots of a Commodore 64.

use super::store::MEMORY_LEN;
use super::{Machine, MediaError, Medium, Reader, Store};

pub(crate) const SIGNATURE: &[u8] = b"VICE Snapshot File";
const KIND: &str = "C64 .vsf snapshot";
const HEADER_LEN: usize = 37;
/// Later releases of VICE put a record that starts like this after the header.
const VERSION_MARK: &[u8] = b"VICE Version\x1A";
const VERSION_LEN: usize = 21;
const MODULE_HEADER_LEN: usize = 22;
/// The processor's port and the cartridge lines come before the memory.
const PORT_LEN: usize = 4;
const NAME_LEN: usize = 16;

pub(super) fn open(bytes: &[u8]) -> Result<Medium<'_>, MediaError> {
    let (module, start) = find_memory(bytes)?;
    let rest = bytes.get(start..).unwrap_or_default();
    let fault =
        (rest.len() < MEMORY_LEN).then(|| MediaError::cut_off_in(KIND, bytes, "module", module));
    let memory = &rest[..rest.len().min(MEMORY_LEN)];
    Ok(Store::snapshot(Machine::C64, memory).into_medium(KIND, fault))
}

/// The offsets of the memory's module, and of the memory in it.
fn find_memory(bytes: &[u8]) -> Result<(usize, usize), MediaError> {
    let mut reader = Reader::at(bytes, HEADER_LEN);
    if reader.rest().starts_with(VERSION_MARK) {
        reader = Reader::at(bytes, HEADER_LEN + VERSION_LEN);
    }
    loop {
        let offset = reader.offset();
        let damaged = |cause: String| MediaError::Damaged { kind: KIND, offset, cause };
        if offset == bytes.len() && offset > HEADER_LEN + VERSION_LEN {
            return Err(damaged("its modules end, and none is the memory of a C64".into()));
        }
        let in_module = || MediaError::cut_off_in(KIND, bytes, "module", offset);
        let (name, len) = reader.take(NAME_LEN + 2).zip(reader.number(4)).ok_or_else(in_module)?;
        let is_memory = name.starts_with(b"C64MEM\0");
        let least = MODULE_HEADER_LEN + if is_memory { PORT_LEN + MEMORY_LEN } else { 0 };
        if len < least {
            return Err(damaged(format!("a module has {len} bytes, and needs at least {least}")));
        }
        if is_memory {
            return Ok((offset, reader.offset() + PORT_LEN));
        }
        reader.take(len - MODULE_HEADER_LEN).ok_or_else(in_module)?;
    }
}

/// A snapshot of 64K of memory. All else is as in the `original`, if there is one.
pub(crate) fn write(memory: &[u8], original: Option<&[u8]>) -> Vec<u8> {
    /// UnQuill takes the memory from where it lies after a processor's module of this size.
    const PROCESSOR_LEN: usize = 33;
    /// The port as the machine sets it when it starts, with no cartridge.
    const PORT: [u8; PORT_LEN] = [0x37, 0x2F, 0, 0];
    if let Some(file) = original
        && let Ok((_, start)) = find_memory(file)
        && let Some(after) = file.get(start + MEMORY_LEN..)
    {
        return [&file[..start], memory, after].concat();
    }
    [
        [SIGNATURE, b"\x1A\x01\x00"].concat(),
        padded_name("C64"),
        module("MAINCPU", [1, 0], &[0; PROCESSOR_LEN]),
        module("C64MEM", [0, 0], &[&PORT, memory].concat()),
    ]
    .concat()
}

fn module(name: &str, version: [u8; 2], data: &[u8]) -> Vec<u8> {
    let len = (MODULE_HEADER_LEN + data.len()) as u32;
    [padded_name(name).as_slice(), &version, &len.to_le_bytes(), data].concat()
}

fn padded_name(name: &str) -> Vec<u8> {
    name.bytes().chain(std::iter::repeat(0)).take(NAME_LEN).collect()
}
