//! `.csw` tapes: the length of each pulse, counted in samples.

use std::io::{BufReader, Read};

use flate2::bufread::ZlibDecoder;

use super::cdt::spectrum_or_amstrad;
use super::medium::{MediaError, Medium};
use super::pulses::{Decoder, t_states};
use super::reader::Reader;

pub(super) const SIGNATURE: &[u8] = b"Compressed Square Wave\x1A";
const KIND: &str = ".csw tape";
const RATE_AT: usize = 0x19;
const PLAIN: u8 = 1;
const ZLIB: u8 = 2;

pub(super) fn open(bytes: &[u8]) -> Result<Medium<'_>, MediaError> {
    let (rate, packing, offset) =
        read_header(bytes).ok_or_else(|| MediaError::cut_off(KIND, bytes, "its header"))?;
    let mut decoder = Decoder::default();
    decoder.offset = offset;
    let fault = decode(&bytes[offset..], rate, packing, &mut decoder).err();
    let fault = fault.map(|cause| MediaError::Damaged { kind: KIND, offset, cause: cause.into() });
    Ok(spectrum_or_amstrad([KIND, "CPC .csw tape"], decoder.finish(KIND, fault)))
}

/// The samples in a second, the packing, and the offset of the pulses. The header's count of
/// pulses is ignored, since some programs write a wrong one.
fn read_header(bytes: &[u8]) -> Option<(usize, u8, usize)> {
    const MAKER_LEN: usize = 16;
    let mut reader = Reader::at(bytes, RATE_AT);
    if *bytes.get(SIGNATURE.len())? == 1 {
        let (rate, packing) = (reader.number(2)?, reader.take(5)?[0]);
        return Some((rate, packing, reader.offset()));
    }
    let rate = reader.number(4)?;
    let &[.., packing, _flags, extension_len] = reader.take(7)? else { return None };
    reader.take(MAKER_LEN + usize::from(extension_len))?;
    Some((rate, packing, reader.offset()))
}

/// Decodes the pulses of a `.csw`, or of the same kind of block in a `.tzx`.
pub(super) fn decode(
    data: &[u8],
    rate: usize,
    packing: u8,
    decoder: &mut Decoder<'_>,
) -> Result<(), &'static str> {
    let decoded = match packing {
        _ if rate == 0 => return Err("its sample rate is zero"),
        // Zeros that pad the file look like a long pulse that is cut off.
        PLAIN => {
            decode_runs(BufReader::new(data), rate, decoder).or(data.ends_with(&[0]).then_some(()))
        }
        ZLIB => decode_runs(BufReader::new(ZlibDecoder::new(data)), rate, decoder),
        _ => return Err("its pulses are packed in an unknown way"),
    };
    decoded.ok_or("its pulses cannot be unpacked to their end")
}

/// A byte is a pulse's length. A zero is followed by a length of four bytes.
fn decode_runs(runs: BufReader<impl Read>, rate: usize, decoder: &mut Decoder<'_>) -> Option<()> {
    let short: [u32; 256] = std::array::from_fn(|samples| t_states(samples, rate));
    let mut bytes = runs.bytes();
    while !decoder.is_finished()
        && let Some(byte) = bytes.next()
    {
        let mut next = || bytes.next()?.ok();
        decoder.pulse(match byte.ok()? {
            0 => t_states(u32::from_le_bytes([next()?, next()?, next()?, next()?]) as usize, rate),
            samples => short[usize::from(samples)],
        });
    }
    Some(())
}
