//! Turns the signal on a cassette into blocks of bytes, for every format that records pulses.
//!
//! A pulse is the time between two changes of level, here in T-states of the Spectrum's 3.5 MHz
//! clock. A block starts with a pilot (a long tone of equal pulses) and two short sync pulses.
//! Each bit is then two equal pulses, longer for 1 than for 0, with the high bit of a byte first.
//! Fast loaders and the Amstrad CPC keep that shape and change the lengths, so lengths are
//! measured against the pilot and against each other.

use std::borrow::Cow;
use std::mem::take;
use std::ops::Range;

use super::medium::{MediaError, TapeBlock};
use super::tap::{MOST_BLOCKS, too_many_blocks};

const T_STATES_A_SECOND: u64 = 3_500_000;
/// Over an hour of tape. A few bytes of a file can ask for any number of pulses.
const MOST_PULSES: usize = 1 << 25;
const SHORTEST_PILOT: u64 = 256;
/// The tapes of Acorn's machines start with a tone of 2400 Hz, and their data with one of half
/// that.
const ACORN_PILOT: Range<u64> = 660..800;
/// Anything shorter is noise, or part of a fast loader's sync.
const SHORTEST_DECODED_BLOCK: usize = 2;

#[derive(Default)]
pub(super) struct Decoder<'a> {
    /// Where in the file the pulses now come from.
    pub(super) offset: usize,
    blocks: Vec<TapeBlock<'a>>,
    state: State<'a>,
    /// The level of the signal, and how long it has lasted so far.
    is_high: bool,
    held: u32,
    spent: usize,
    is_acorn: bool,
}

#[derive(Default)]
enum State<'a> {
    #[default]
    Silence,
    /// The number of equal pulses so far, and their total length.
    Pilot {
        count: u64,
        total: u64,
    },
    /// After the first sync pulse.
    Sync {
        pilot: u32,
        first: u32,
    },
    Data(Pairs),
    /// The file gives the bits themselves. The last byte may be partly used.
    Bits {
        offset: usize,
        bytes: Cow<'a, [u8]>,
        count: usize,
    },
}

/// The pulses of a block, before it is known which lengths mean 1.
struct Pairs {
    offset: usize,
    /// A pair of this length or more is no bit, and ends the block.
    too_long: u32,
    /// The first pulse of a pair, until the second comes.
    half: Option<u32>,
    lengths: Vec<u16>,
}

impl<'a> Decoder<'a> {
    /// Whether the caller should stop, since a limit is reached or the tape is not for this
    /// decoder.
    pub(super) fn is_finished(&self) -> bool {
        self.spent > MOST_PULSES || self.blocks.len() > MOST_BLOCKS || self.is_acorn
    }

    /// Counts work that makes no pulse against the limit on pulses.
    pub(super) fn spend(&mut self, amount: usize) {
        self.spent = self.spent.saturating_add(amount);
    }

    pub(super) fn is_high(&self) -> bool {
        self.is_high
    }

    /// Holds the signal at a level. If it is already there, the open pulse grows longer.
    #[inline]
    pub(super) fn hold(&mut self, high: bool, length: u32) {
        self.spent += 1;
        if length > 0 && high != self.is_high {
            self.end_pulse();
            self.is_high = high;
        }
        self.held = self.held.saturating_add(length);
    }

    /// Changes the level, and holds it.
    pub(super) fn pulse(&mut self, length: u32) {
        self.hold(!self.is_high, length);
    }

    /// Takes the first `count` bits of some bytes. They continue any bits that came just before.
    pub(super) fn bits(&mut self, new: Cow<'a, [u8]>, count: usize) {
        self.spend(new.len());
        let count = count.min(8 * new.len());
        match &mut self.state {
            // Some fast loaders put a few bits, as a mark, before whole bytes.
            State::Bits { count: 1..8, .. } if count.is_multiple_of(8) => {
                self.state = State::Silence
            }
            State::Bits { bytes, count: before, .. } if self.held == 0 => {
                append_bits(bytes.to_mut(), *before, &new);
                *before += count;
                return bytes.to_mut().truncate(before.div_ceil(8));
            }
            _ => self.pause(),
        }
        let bytes = match new {
            Cow::Borrowed(new) => Cow::Borrowed(&new[..count.div_ceil(8)]),
            owned => owned,
        };
        self.state = State::Bits { offset: self.offset, bytes, count };
    }

    /// Takes bits that the file stores with the duration of a 0 and of a 1. The longer is the 1.
    pub(super) fn timed_bits(&mut self, bytes: &'a [u8], count: usize, [zero, one]: [usize; 2]) {
        let inverted = || bytes.iter().take(count.div_ceil(8)).map(|byte| !byte).collect();
        self.bits(if zero > one { inverted() } else { bytes.into() }, count);
    }

    /// Ends the block, and leaves the level low.
    pub(super) fn pause(&mut self) {
        self.end_pulse();
        self.end_block(true);
        self.is_high = false;
    }

    /// The blocks, and the fault: the file's own, or else a limit that was reached.
    pub(super) fn finish(
        mut self,
        kind: &'static str,
        fault: Option<MediaError>,
    ) -> (Vec<TapeBlock<'a>>, Option<MediaError>) {
        let limit = match self.blocks.len() > MOST_BLOCKS {
            true => Some(too_many_blocks(kind)),
            false => (self.spent > MOST_PULSES).then_some(MediaError::Limit {
                kind,
                most: MOST_PULSES,
                things: "pulses",
            }),
        };
        let fault = self.is_acorn.then_some(MediaError::AcornSignal { kind }).or(limit).or(fault);
        self.end_pulse();
        self.end_block(fault.is_none());
        (self.blocks, fault)
    }

    fn end_pulse(&mut self) {
        let length = take(&mut self.held);
        if length == 0 {
            return;
        }
        match &mut self.state {
            State::Data(pairs) => {
                if pairs.add(length) {
                    return;
                }
            }
            State::Pilot { count, total } => {
                // Multiplying by the count compares with the pilot's mean without a division.
                let scaled = u64::from(length) * *count;
                if 10 * scaled.abs_diff(*total) <= 3 * *total {
                    (*count, *total) = (*count + 1, *total + u64::from(length));
                    return;
                } else if *count >= SHORTEST_PILOT && scaled < *total {
                    self.state = State::Sync { pilot: (*total / *count) as u32, first: length };
                    return;
                }
                self.is_acorn |= *count >= SHORTEST_PILOT
                    && self.blocks.is_empty()
                    && ACORN_PILOT.contains(&(*total / *count))
                    && scaled < 3 * *total;
            }
            &mut State::Sync { pilot, first } => {
                self.state =
                    State::Data(Pairs::new(self.offset, pilot, first.saturating_add(length)));
                return;
            }
            State::Silence | State::Bits { .. } => {}
        }
        self.end_block(true);
        self.state = State::Pilot { count: 1, total: length.into() };
    }

    fn end_block(&mut self, whole: bool) {
        let (offset, bytes) = match take(&mut self.state) {
            State::Bits { offset, bytes, .. } if !bytes.is_empty() => (offset, bytes),
            State::Data(pairs) if pairs.lengths.len() + 1 >= 8 * SHORTEST_DECODED_BLOCK => {
                (pairs.offset, pairs.into_bytes().into())
            }
            _ => return,
        };
        self.blocks.push(TapeBlock { offset, bytes, whole });
    }
}

/// Appends bits to the first `used` bits of some bytes.
fn append_bits(bytes: &mut Vec<u8>, used: usize, new: &[u8]) {
    let shift = used % 8;
    let Some(partial) = bytes.pop_if(|_| shift > 0) else { return bytes.extend(new) };
    let mut carry = partial & !(0xFF >> shift);
    for byte in new {
        bytes.push(carry | byte >> shift);
        carry = byte << (8 - shift);
    }
    bytes.push(carry);
}

impl Pairs {
    fn new(offset: usize, pilot: u32, sync: u32) -> Self {
        // The Spectrum's sync takes 0.65 of a pilot pulse and its 1 bit 1.6. The CPC's pilot is
        // made of 1 bits, and its sync is a 0 bit: 1 and 2 pilot pulses.
        let pilot = pilot.min(0x4000);
        let tenths = if sync > pilot * 85 / 100 { 26 } else { 18 };
        Self { offset, too_long: pilot * tenths / 10, half: None, lengths: Vec::new() }
    }

    /// Returns false if the pulse ends the block.
    fn add(&mut self, length: u32) -> bool {
        match self.half {
            None if length < self.too_long => self.half = Some(length),
            Some(first) if length < self.too_long - first => {
                self.lengths.push((first + length) as u16);
                self.half = None;
            }
            _ => return false,
        }
        true
    }

    fn into_bytes(mut self) -> Vec<u8> {
        // The last pulse can run on into the silence after it.
        let last = self.half.map(|first| 2 * first).filter(|pair| *pair < self.too_long);
        self.lengths.extend(last.map(|pair| pair as u16));
        let bytes = self.lengths.as_chunks::<8>().0;
        let threshold = threshold(bytes.as_flattened()).unwrap_or(self.too_long as u16 / 3 * 2);
        let push_bit = |byte: u8, length: &u16| byte << 1 | u8::from(*length > threshold);
        bytes.iter().map(|bits| bits.iter().fold(0, push_bit)).collect()
    }
}

/// The length halfway between the mean 0 and the mean 1, or `None` if the bits are all alike.
fn threshold(lengths: &[u16]) -> Option<u16> {
    let mean = |wanted: &dyn Fn(u16) -> bool| {
        let chosen = lengths.iter().filter(|length| wanted(**length));
        let (count, sum) =
            chosen.fold((0, 0), |(n, sum), length| (n + 1, sum + u64::from(*length)));
        u64::checked_div(sum, count).map(|mean| mean as u16)
    };
    let guess = lengths.iter().min()?.midpoint(*lengths.iter().max()?);
    let (zero, one) = (mean(&|length| length <= guess)?, mean(&|length| length > guess)?);
    (one - zero > zero / 3).then(|| zero.midpoint(one))
}

/// The length in T-states of some samples of a recording. The rate is not zero.
pub(super) fn t_states(samples: usize, rate: usize) -> u32 {
    u32::try_from(samples as u64 * T_STATES_A_SECOND / rate as u64).unwrap_or(u32::MAX)
}
