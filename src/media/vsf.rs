//! VICE's `.vsf` snapshots of a Commodore 64.

use super::store::MEMORY_LEN;
use super::{Machine, MediaError, Medium, Reader, Store};

pub(super) const SIGNATURE: &[u8] = b"VICE Snapshot File";
const KIND: &str = "C64 .vsf snapshot";
const HEADER_LEN: usize = 37;
/// Later releases of VICE put a record that starts like this after the header.
const VERSION_MARK: &[u8] = b"VICE Version\x1A";
const VERSION_LEN: usize = 21;
const MODULE_HEADER_LEN: usize = 22;
/// The processor's port and the cartridge lines come before the memory.
const PORT_LEN: usize = 4;

pub(super) fn open(bytes: &[u8]) -> Result<Medium<'_>, MediaError> {
    let cut_off = |part: String| MediaError::CutOff { kind: KIND, len: bytes.len(), part };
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
        let in_module = || cut_off(format!("the module that starts at byte {offset}"));
        let (name, len) = reader.take(18).zip(reader.number(4)).ok_or_else(in_module)?;
        let is_memory = name.starts_with(b"C64MEM\0");
        let least = MODULE_HEADER_LEN + if is_memory { PORT_LEN + MEMORY_LEN } else { 0 };
        if len < least {
            return Err(damaged(format!("a module has {len} bytes, and needs at least {least}")));
        }
        if is_memory {
            let rest = reader.rest().get(PORT_LEN..).unwrap_or_default();
            let fault = (rest.len() < MEMORY_LEN).then(in_module);
            let memory = &rest[..rest.len().min(MEMORY_LEN)];
            return Ok(Store::snapshot(Machine::C64, memory).into_medium(KIND, fault));
        }
        reader.take(len - MODULE_HEADER_LEN).ok_or_else(in_module)?;
    }
}
