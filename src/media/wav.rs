//! `.wav` recordings of tapes.

use hound::{SampleFormat, WavReader};

use super::cdt::spectrum_or_amstrad;
use super::medium::{Contents, MediaError, Medium};
use super::pulses::{Decoder, t_states};
use super::reader::number;

const KIND: &str = ".wav recording";
/// The signal's middle and its swing are measured this often, each time over several pulses.
const WINDOWS_A_SECOND: usize = 160;

/// Returns `None` for a file that is something else, or whose sound is compressed.
pub(super) fn open<'a>(bytes: &'a [u8], _: &str) -> Option<Result<Medium<'a>, MediaError>> {
    let recording = Recording::read(bytes)?;
    let first = recording.decode(0);
    // A tape may have been recorded through either lead of a stereo cable.
    let is_silent = matches!(&first.contents, Contents::Tape(blocks) if blocks.is_empty())
        && !matches!(first.fault, Some(MediaError::AcornSignal { .. }));
    Some(Ok(if is_silent && recording.channels > 1 { recording.decode(1) } else { first }))
}

struct Recording<'a> {
    file: &'a [u8],
    /// The offset of the samples, and the length that the header gives them.
    start: usize,
    len: usize,
    rate: usize,
    channels: usize,
    sample_len: usize,
    format: SampleFormat,
}

impl<'a> Recording<'a> {
    /// `hound` reads the header. Taking the samples from it one by one would be ten times as slow.
    fn read(file: &'a [u8]) -> Option<Self> {
        let wav = WavReader::new(file).ok()?;
        let (spec, count) = (wav.spec(), wav.len() as usize);
        let start = file.len() - wav.into_inner().len();
        let len = number(file.get(start.checked_sub(4)?..start)?);
        let (rate, channels, format) =
            (spec.sample_rate as usize, spec.channels.into(), spec.sample_format);
        let sample_len = len.checked_div(count).filter(|len| (1..=4).contains(len))?;
        let recording = Self { file, start, len, rate, channels, sample_len, format };
        (rate >= WINDOWS_A_SECOND && channels > 0).then_some(recording)
    }

    /// Gives one channel of some frames as 16-bit samples.
    fn read_samples(&self, frames: &[u8], channel: usize, samples: &mut Vec<i16>) {
        let at = channel * self.sample_len;
        let frames = frames.chunks_exact(self.channels * self.sample_len);
        samples.clear();
        match (self.format, self.sample_len) {
            (_, 1) => samples.extend(frames.map(|frame| (i16::from(frame[at]) - 128) << 8)),
            (SampleFormat::Float, 4) => samples.extend(frames.map(|frame| {
                (f32::from_bits(number(&frame[at..at + 4]) as u32) * f32::from(i16::MAX)) as i16
            })),
            (_, len) => samples.extend(
                frames.map(|frame| i16::from_le_bytes([frame[at + len - 2], frame[at + len - 1]])),
            ),
        }
    }

    /// Times the signal's crossings of its middle. It must pass that by a quarter of the way to
    /// its peak, so that hiss makes no pulses.
    fn decode(&self, channel: usize) -> Medium<'static> {
        let data = &self.file[self.start..self.file.len().min(self.start + self.len)];
        let window_len = self.rate / WINDOWS_A_SECOND * self.channels * self.sample_len;
        let (mut decoder, mut samples) = (Decoder::default(), Vec::new());
        let (mut swing, mut held, mut high) = (0, 0, false);
        for (index, window) in data.chunks(window_len).enumerate() {
            self.read_samples(window, channel, &mut samples);
            let widen = |(low, peak): (i16, i16), &sample| (low.min(sample), peak.max(sample));
            let (low, peak) = samples.iter().fold((i16::MAX, i16::MIN), widen);
            // The swing fades slowly, so that the hiss just after a block is not taken for more of
            // it.
            swing = (swing / 4 * 3).max(peak.abs_diff(low));
            let (middle, margin) = (low.midpoint(peak), (swing / 8) as i16);
            let (floor, ceiling) = (middle.saturating_sub(margin), middle.saturating_add(margin));
            decoder.offset = self.start + index * window_len;
            let mut rest = samples.as_slice();
            while let Some(run) = match high {
                true => rest.iter().position(|sample| *sample < floor),
                false => rest.iter().position(|sample| *sample > ceiling),
            } {
                decoder.hold(high, t_states(held + run, self.rate));
                (rest, held, high) = (&rest[run..], 0, !high);
            }
            held += rest.len();
            if decoder.is_finished() {
                break;
            }
        }
        decoder.hold(high, t_states(held, self.rate));
        let fault =
            (data.len() < self.len).then(|| MediaError::cut_off(KIND, self.file, "its samples"));
        spectrum_or_amstrad([KIND, "CPC .wav recording"], decoder.finish(KIND, fault))
    }
}
