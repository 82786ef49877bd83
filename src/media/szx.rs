//! Spectrum `.szx` snapshots.

use std::io::Read;

use flate2::read::ZlibDecoder;

use super::reader::number;
use super::{BANK_LEN, MediaError, Medium, Reader, Snapshot};

pub(super) const SIGNATURE: &[u8] = b"ZXST";
const KIND: &str = ".szx snapshot";
/// Machines below this number have no paging port.
const MACHINE_128K: u8 = 2;

pub(super) fn open(bytes: &[u8]) -> Result<Medium<'_>, MediaError> {
    let machine = *bytes.get(6).ok_or_else(|| MediaError::cut_off(KIND, bytes, "its header"))?;
    let (mut pages, mut port) = ([None; 8], 0);
    let mut reader = Reader::at(bytes, 8);
    // Bytes that make no chunk are ignored: a file that is cut off too early lacks a bank.
    while let (offset, Some(chunk)) = (reader.offset(), reader.chunk(number)) {
        match (chunk.name, chunk.data) {
            (b"RAMP", _) if !chunk.is_whole => {
                return Err(MediaError::cut_off_in(KIND, bytes, "chunk", offset));
            }
            (b"SPCR", [_, paging, ..]) if machine >= MACHINE_128K => port = *paging,
            (b"RAMP", [flags, _, bank @ 0..8, data @ ..]) => {
                pages[usize::from(*bank)] = Some((offset, flags & 1 != 0, data));
            }
            _ => {}
        }
    }

    let mut banks = [const { None }; 8];
    for (bank, page) in pages.into_iter().enumerate() {
        let Some((offset, compressed, data)) = page else { continue };
        let cause = format!("memory bank {bank} does not unpack to {BANK_LEN} bytes");
        let damaged = MediaError::Damaged { kind: KIND, offset, cause };
        banks[bank] = Some(unpack(data, compressed).ok_or(damaged)?);
    }
    let missing =
        |bank| MediaError::cut_off(KIND, bytes, format!("its chunks, before memory bank {bank}"));
    Ok(Medium::whole(KIND, Snapshot::of_banks(&banks, port).map_err(missing)?))
}

fn unpack(data: &[u8], compressed: bool) -> Option<Vec<u8>> {
    if !compressed {
        return data.get(..BANK_LEN).map(<[u8]>::to_vec);
    }
    let mut bank = vec![0; BANK_LEN];
    ZlibDecoder::new(data).read_exact(&mut bank).ok().map(|()| bank)
}
