//! `.tzx` tapes, whose blocks hold bytes or describe pulses. The Amstrad's `.cdt` is the same.

use super::cdt::spectrum_or_amstrad;
use super::csw;
use super::medium::{MediaError, Medium};
use super::pulses::Decoder;
use super::reader::{Reader, number, unpadded_len};

pub(super) const SIGNATURE: &[u8] = b"ZXTape!\x1A";
const KIND: &str = ".tzx tape";

const STANDARD: u8 = 0x10;
const TURBO: u8 = 0x11;
const TONE: u8 = 0x12;
const PULSES: u8 = 0x13;
const PURE_DATA: u8 = 0x14;
const SAMPLES: u8 = 0x15;
const CSW: u8 = 0x18;
const GENERALISED: u8 = 0x19;
const PAUSE: u8 = 0x20;
const LOOP_START: u8 = 0x24;
const LOOP_END: u8 = 0x25;

/// Reads the fixed part that follows a block's ID, and the length of the data after that.
fn read_fixed<'a>(reader: &mut Reader<'a>, id: u8) -> Option<(&'a [u8], usize)> {
    // The fixed part holds a count of the data's units.
    let (fixed_len, count, unit) = match id {
        STANDARD => (4, 2..4, 1),
        TURBO => (18, 15..18, 1),
        TONE => (4, 0..0, 0),
        PULSES => (1, 0..1, 2),
        PURE_DATA => (10, 7..10, 1),
        SAMPLES => (8, 5..8, 1),
        PAUSE | 0x23 | LOOP_START => (2, 0..0, 0),
        0x21 | 0x30 => (1, 0..1, 1),
        0x22 | LOOP_END | 0x27 => (0, 0..0, 0),
        0x26 => (2, 0..2, 2),
        0x28 | 0x32 => (2, 0..2, 1),
        0x31 => (2, 1..2, 1),
        0x33 => (1, 0..1, 3),
        0x34 => (8, 0..0, 0),
        0x35 => (20, 16..20, 1),
        0x40 => (4, 1..4, 1),
        // The signature reads as a block too, which is how joined tapes work.
        b'Z' => (9, 0..0, 0),
        _ => (4, 0..4, 1),
    };
    let fixed = reader.take(fixed_len)?;
    Some((fixed, number(&fixed[count]) * unit))
}

pub(super) fn open(bytes: &[u8]) -> Result<Medium<'_>, MediaError> {
    let (mut reader, mut decoder, mut fault) = (Reader::at(bytes, 0), Decoder::default(), None);
    let (mut loop_start, mut repeats, end) = (reader, 0, unpadded_len(bytes));
    while fault.is_none()
        && reader.offset() < end
        && !decoder.is_finished()
        && let Some(id) = reader.byte()
    {
        let offset = reader.offset() - 1;
        let head = read_fixed(&mut reader, id);
        let whole = head.and_then(|(_, len)| reader.take(len));
        let pause = head.map(|(fixed, _)| {
            decoder.offset = offset;
            play(id, fixed, whole.unwrap_or(reader.rest()), whole.is_some(), &mut decoder)
        });
        match (whole, pause) {
            (Some(_), Some(Ok(0))) => {}
            (Some(_), Some(Ok(_))) => decoder.pause(),
            (Some(_), Some(Err(cause))) => {
                fault = Some(MediaError::Damaged { kind: KIND, offset, cause: cause.into() });
            }
            _ => {
                let block = format!("block of type ${id:02X}");
                fault = Some(MediaError::cut_off_in(KIND, bytes, &block, offset));
            }
        }
        match (id, head) {
            (LOOP_START, Some((count, _))) => (loop_start, repeats) = (reader, number(count)),
            (LOOP_END, _) if repeats > 1 => {
                decoder.spend(offset - loop_start.offset() + 1);
                (reader, repeats) = (loop_start, repeats - 1);
            }
            _ => {}
        }
    }
    Ok(spectrum_or_amstrad([KIND, "CPC .cdt tape"], decoder.finish(KIND, fault)))
}

/// Gives a block's signal to the decoder, and returns the pause after it in milliseconds.
/// With no pause, the next block may go on with the same run of bits.
fn play<'a>(
    id: u8,
    fixed: &[u8],
    data: &'a [u8],
    is_whole: bool,
    decoder: &mut Decoder<'a>,
) -> Result<usize, &'static str> {
    const TOO_SHORT: &str = "a block is too short for its contents";
    let word = |offset: usize| number(&fixed[offset..offset + 2]);
    // A field says how many bits of the last byte count.
    let bit_count = |used_at: usize| match fixed[used_at] {
        used @ 1..8 if is_whole => (8 * data.len()).saturating_sub(8 - usize::from(used)),
        _ => 8 * data.len(),
    };
    match id {
        STANDARD | TURBO => {
            decoder.pause();
            let (count, pause_at) = if id == TURBO { (bit_count(12), 13) } else { (usize::MAX, 0) };
            decoder.bits(data.into(), count);
            return Ok(word(pause_at));
        }
        PURE_DATA => {
            decoder.bits(data.into(), bit_count(4));
            return Ok(word(5));
        }
        SAMPLES => {
            play_samples(data, bit_count(4), word(0) as u32, decoder);
            return Ok(word(2));
        }
        CSW => {
            let (head, runs) = data.split_first_chunk::<10>().ok_or(TOO_SHORT)?;
            csw::decode(runs, number(&head[2..5]), head[5], decoder)?;
            return Ok(number(&head[..2]));
        }
        GENERALISED => return play_generalised(Reader::at(data, 0), decoder).ok_or(TOO_SHORT),
        // A pause of 0 stops the tape.
        PAUSE => decoder.pause(),
        TONE => (0..word(2)).for_each(|_| decoder.pulse(word(0) as u32)),
        PULSES => data.chunks(2).for_each(|length| decoder.pulse(number(length) as u32)),
        _ => {}
    }
    Ok(0)
}

/// Each bit is the level for one sample's time.
fn play_samples(data: &[u8], count: usize, sample_len: u32, decoder: &mut Decoder<'_>) {
    for (index, &byte) in data.iter().enumerate() {
        let (mut bits, mut left) = (byte, (count - 8 * index).min(8) as u32);
        while left > 0 && !decoder.is_finished() {
            let run = bits.leading_ones().max(bits.leading_zeros()).min(left);
            decoder.hold(bits >= 0x80, run * sample_len);
            (bits, left) = (bits.unbounded_shl(run), left - run);
        }
    }
}

/// The pilot and the data are each an alphabet of symbols, and a stream of the symbols' numbers.
fn play_generalised<'a>(mut body: Reader<'a>, decoder: &mut Decoder<'a>) -> Option<usize> {
    let pause = body.number(2)?;
    let mut sizes = || Some((body.number(4)?, body.byte()?, body.byte()?));
    let ((run_count, pilot_pulses, pilot_size), (count, pulses, size)) = (sizes()?, sizes()?);
    if run_count > 0 {
        let symbols = read_symbols(&mut body, pilot_pulses, pilot_size)?;
        for run in body.take(run_count.checked_mul(3)?)?.chunks(3) {
            let symbol = symbols.get(usize::from(run[0]))?;
            (0..number(&run[1..])).try_for_each(|_| play_symbol(symbol, decoder))?;
        }
    }
    if count == 0 {
        return Some(pause);
    }
    let (symbols, stream) = (read_symbols(&mut body, pulses, size)?, body.rest());
    let width = symbols.len().next_power_of_two().ilog2() as usize;
    if let [zero, one] = symbols[..] {
        let duration = |symbol: &[u8]| symbol[1..].chunks(2).map(number).sum();
        decoder.timed_bits(stream, count, [zero, one].map(duration));
        return (count <= 8 * stream.len()).then_some(pause);
    }
    let bit = |index: usize| Some(usize::from(stream.get(index / 8)? >> (7 - index % 8) & 1));
    for first in (0..count).map(|index| index * width) {
        let number =
            (first..first + width).try_fold(0, |high, index| Some(high << 1 | bit(index)?));
        play_symbol(symbols.get(number?)?, decoder)?;
    }
    Some(pause)
}

/// A symbol is a byte of flags, and the lengths of some pulses.
fn read_symbols<'a>(body: &mut Reader<'a>, pulses: u8, size: u8) -> Option<Vec<&'a [u8]>> {
    let size = if size == 0 { 256 } else { usize::from(size) };
    (0..size).map(|_| body.take(1 + 2 * usize::from(pulses))).collect()
}

/// Returns `None` once the decoder is finished.
fn play_symbol(symbol: &[u8], decoder: &mut Decoder<'_>) -> Option<()> {
    let mut high = match symbol[0] & 3 {
        0 => !decoder.is_high(),
        1 => decoder.is_high(),
        forced => forced == 3,
    };
    decoder.spend(1);
    for length in symbol[1..].chunks(2).map(number).take_while(|length| *length != 0) {
        decoder.hold(high, length as u32);
        high = !high;
    }
    (!decoder.is_finished()).then_some(())
}
