//! Appends text, numbers and padding to an output. `core::fmt` would take most of the time of a
//! listing, and so would a call of `memcpy` for each short piece.

pub(in crate::back) trait Append {
    fn push_str(&mut self, text: &str);
    /// The first `len` of some bytes. Copying them all and taking the rest back needs no loop.
    fn push_start<const N: usize>(&mut self, bytes: &[u8; N], len: usize);
    fn push_spaces(&mut self, count: usize);
    /// Right-aligned in at least `width` characters, which is at most 4.
    fn push_number<const BASE: usize>(&mut self, number: usize, width: usize, fill: u8);
}

impl Append for Vec<u8> {
    #[inline(always)]
    fn push_str(&mut self, text: &str) {
        self.extend_from_slice(text.as_bytes());
    }

    #[inline(always)]
    fn push_start<const N: usize>(&mut self, bytes: &[u8; N], len: usize) {
        let end = self.len() + len;
        self.extend_from_slice(bytes);
        self.truncate(end);
    }

    #[inline(always)]
    fn push_spaces(&mut self, count: usize) {
        match count {
            ..=32 => self.push_start(&[b' '; 32], count),
            _ => self.resize(self.len() + count, b' '),
        }
    }

    #[inline(always)]
    fn push_number<const BASE: usize>(&mut self, number: usize, width: usize, fill: u8) {
        let pairs = const { &digit_pairs(BASE) };
        let (high, low) = (number / (BASE * BASE), number % (BASE * BASE));
        if high >= BASE * BASE {
            return push_long_number(self, number, BASE);
        }
        let len = (1..4).filter(|&place| number >= BASE.pow(place)).count() + 1;
        // The four digits are the bytes of one integer, with the first digit lowest.
        let digits = u32::from(pairs[high]) | u32::from(pairs[low]) << 16;
        let kept = u32::MAX << (8 * (4 - len));
        let filled = digits & kept | u32::from_le_bytes([fill; 4]) & !kept;
        let len = len.max(width);
        self.push_start(&(filled >> (8 * (4 - len))).to_le_bytes(), len);
    }
}

/// A short text that is written often, padded so that it can be copied in one step.
pub(in crate::back) struct Fragment([u8; 32], usize);

impl Fragment {
    pub(in crate::back) fn new(text: &str) -> Self {
        let mut bytes = [0; 32];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        Self(bytes, text.len())
    }

    #[inline(always)]
    pub(in crate::back) fn write(&self, out: &mut Vec<u8>) {
        out.push_start(&self.0, self.1);
    }
}

/// The two digits of each number below the square of a base, with the first in the low byte.
const fn digit_pairs(base: usize) -> [u16; 256] {
    let (digits, mut pairs, mut number) = (b"0123456789abcdef", [0; 256], 0);
    while number < base * base {
        pairs[number] = u16::from_le_bytes([digits[number / base], digits[number % base]]);
        number += 1;
    }
    pairs
}

#[cold]
fn push_long_number(out: &mut Vec<u8>, number: usize, base: usize) {
    out.push_str(&if base == 16 { format!("{number:x}") } else { number.to_string() });
}

#[test]
fn numbers_are_written_as_the_standard_library_writes_them() {
    for number in [0, 7, 10, 255, 4095, 4096, 9999, 10_000, 0x1_0000, usize::MAX] {
        let mut text = Vec::new();
        text.push_number::<10>(number, 3, b'0');
        text.push_spaces(100);
        text.push_number::<16>(number, 4, b' ');
        assert_eq!(text, format!("{number:03}{:100}{number:4x}", "").as_bytes());
    }
}
