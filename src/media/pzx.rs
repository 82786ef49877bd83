//! `.pzx` tapes: tagged blocks of pulses, bits and pauses.

use super::cdt::spectrum_or_amstrad;
use super::medium::{MediaError, Medium};
use super::pulses::Decoder;
use super::reader::{Reader, number, unpadded_len};

pub(super) const SIGNATURE: &[u8] = b"PZXT";
const KIND: &str = ".pzx tape";
/// In a word of a block of pulses, this bit marks a count or the top half of a long length.
const MARK: usize = 0x8000;

pub(super) fn open(bytes: &[u8]) -> Result<Medium<'_>, MediaError> {
    let (mut reader, mut decoder, mut fault) = (Reader::at(bytes, 0), Decoder::default(), None);
    let end = unpadded_len(bytes);
    while reader.offset() < end && !decoder.is_finished() && fault.is_none() {
        let offset = reader.offset();
        let chunk = reader.chunk(number);
        decoder.offset = offset;
        let decoded = match chunk.as_ref().map(|chunk| (chunk.name, Reader::at(chunk.data, 0))) {
            Some((b"PULS", body)) => pulses(body, &mut decoder),
            Some((b"DATA", body)) => data(body, &mut decoder),
            Some((b"PAUS", _)) => {
                decoder.pause();
                Some(())
            }
            _ => Some(()),
        };
        if chunk.is_none_or(|chunk| !chunk.is_whole) {
            fault = Some(MediaError::cut_off_in(KIND, bytes, "block", offset));
        } else if decoded.is_none() {
            let cause = "a block is too short for its contents".into();
            fault = Some(MediaError::Damaged { kind: KIND, offset, cause });
        }
    }
    Ok(spectrum_or_amstrad([KIND, "CPC .pzx tape"], decoder.finish(KIND, fault)))
}

/// The level starts low. A pulse of no length only changes it, and so joins its neighbours.
fn pulses(mut body: Reader<'_>, decoder: &mut Decoder<'_>) -> Option<()> {
    let mut high = false;
    while !body.rest().is_empty() && !decoder.is_finished() {
        let (count, mut length) = match body.number(2)? {
            word if word > MARK => (word - MARK, body.number(2)?),
            word => (1, word),
        };
        if length >= MARK {
            length = (length - MARK) << 16 | body.number(2)?;
        }
        for _ in 0..count {
            decoder.hold(high, length as u32);
            high = !high;
        }
    }
    Some(())
}

fn data<'a>(mut body: Reader<'a>, decoder: &mut Decoder<'a>) -> Option<()> {
    // The top bit is the starting level.
    let bit_count = body.number(4)? & 0x7FFF_FFFF;
    let &[_, _, pulses_in_zero, pulses_in_one] = body.take(4)? else { return None };
    let mut duration = |count: u8| -> Option<usize> {
        Some(body.take(2 * usize::from(count))?.chunks(2).map(number).sum())
    };
    let (zero, one) = (duration(pulses_in_zero)?, duration(pulses_in_one)?);
    decoder.timed_bits(body.rest(), bit_count, [zero, one]);
    (bit_count <= 8 * body.rest().len()).then_some(())
}
