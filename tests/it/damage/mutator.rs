//! Damages a file, mostly where it matters: a change to a screen or to padding tries nothing.

use std::cell::OnceCell;
use std::ops::Range;
use std::path::Path;

const EDGE_BYTES: [u8; 8] = [0, 1, 0x7F, 0x80, 0xE0, 0xFC, 0xFE, 0xFF];
#[rustfmt::skip]
const MARKS: [&str; 20] = [
    "\n", "\n/", "\"", "{", "}", "[", "\\", ",", ";", "%", " 0 ", " 255 ", " 256 ", " -1 ",
    " 99999999999999999999 ", "é", "\u{1F600}", "{at 255 255}", "{code 22}", " -- ",
];

pub struct Original {
    pub name: String,
    bytes: Vec<u8>,
    /// Stretches that hold a file's structure.
    targets: OnceCell<Vec<Range<usize>>>,
}

/// SplitMix64, so that a seed gives the same copy everywhere.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ (mixed >> 31)) % limit.max(1) as u64) as usize
    }

    fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }
}

impl Original {
    pub fn read(path: &Path) -> Self {
        let name = path.file_name().unwrap().to_string_lossy().into_owned();
        Self { name, bytes: std::fs::read(path).unwrap(), targets: OnceCell::new() }
    }

    pub fn mutated(&self, seed: u64) -> Vec<u8> {
        let (mut dice, mut bytes) = (Dice(seed), self.bytes.clone());
        if dice.below(7) == 0 {
            bytes.truncate(self.place(&mut dice));
            return bytes;
        }
        let is_text = !bytes.contains(&0);
        for _ in 0..*dice.pick(&[1, 1, 2, 4, 8, 8, 32]) {
            match is_text {
                true => edit_text(&mut bytes, &mut dice),
                false => change_bytes(&mut bytes[self.place(&mut dice)..], &mut dice),
            }
        }
        bytes
    }

    fn place(&self, dice: &mut Dice) -> usize {
        let targets = self.targets.get_or_init(|| targets(&self.bytes));
        let (anywhere, start) = (0..self.bytes.len(), 0..64);
        let stretch = match dice.below(8) {
            0 => &start,
            1 | 2 => &anywhere,
            _ if targets.is_empty() => &anywhere,
            _ => dice.pick(targets),
        };
        (stretch.start + dice.below(stretch.len())).min(self.bytes.len() - 1)
    }
}

fn targets(bytes: &[u8]) -> Vec<Range<usize>> {
    let mut targets = Vec::new();
    if let [1..=8, _, _, _, _, _, _, _, high, low, ..] = *bytes {
        let dictionary = usize::from(u16::from_be_bytes([high, low]));
        targets.extend([dictionary..dictionary + 12, dictionary..dictionary + 2000]);
    }
    // Headers and tables of pointers show as rising words. Their counts, and the bytecode or
    // texts that they lead to, lie just before them.
    for run in [2, 4].into_iter().flat_map(|step| rising_words(bytes, step)) {
        let before = |distance| run.start.saturating_sub(distance);
        targets.extend([before(6)..run.start + 24, before(1000)..run.start, run]);
    }
    targets
}

fn rising_words(bytes: &[u8], step: usize) -> Vec<Range<usize>> {
    const SHORTEST: usize = 8;
    let word = |at: usize| usize::from(bytes[at]) + 256 * usize::from(bytes[at + 1]);
    let mut runs = Vec::new();
    for phase in 0..step {
        let (mut start, mut at) = (phase, phase + step);
        while at + 1 < bytes.len() {
            if word(at) <= word(at - step) {
                runs.extend((at - start >= SHORTEST * step).then_some(start..at));
                start = at;
            }
            at += step;
        }
    }
    runs
}

fn change_bytes(bytes: &mut [u8], dice: &mut Dice) {
    match dice.below(8) {
        0 | 1 => bytes[0] = dice.below(256) as u8,
        2 => bytes[0] ^= 1 << dice.below(8),
        3 => bytes[0] = bytes[0].wrapping_add(*dice.pick(&[1, 2, 254, 255])),
        4 => bytes[0] = dice.below(40) as u8,
        5 | 6 => bytes[0] = *dice.pick(&EDGE_BYTES),
        _ => {
            let len = bytes.len().min(*dice.pick(&[2, 2, 4, 256]));
            bytes[..len].fill(*dice.pick(&EDGE_BYTES));
        }
    }
}

fn edit_text(text: &mut Vec<u8>, dice: &mut Dice) {
    let start = dice.below(text.len());
    let stretch = start..text.len().min(start + dice.below(60));
    match dice.below(6) {
        0 => drop(text.drain(stretch)),
        1 => {
            let (copied, to) = (text[stretch].to_vec(), dice.below(text.len()));
            text.splice(to..to, copied);
        }
        2 => drop(text.splice(start..start, dice.pick(&MARKS).bytes())),
        3 => text.insert(start, dice.below(256) as u8),
        // Another number mostly leaves a source sound, so that it goes on to the back ends.
        _ => {
            if let Some(digit) = text[start..].iter_mut().find(|byte| byte.is_ascii_digit()) {
                *digit = b'0' + dice.below(10) as u8;
            }
        }
    }
}
