//! Numbers and padding without `core::fmt`, which would take most of the time of a listing.

const SPACES: &str = "                                                ";

pub(in crate::back) trait Digits {
    fn push_spaces(&mut self, count: usize);
    /// Right-aligned in at least `width` characters.
    fn push_decimal(&mut self, number: usize, width: usize, fill: char);
    /// In lower case, right-aligned in at least `width` characters.
    fn push_hex(&mut self, number: usize, width: usize, fill: char);
}

impl Digits for String {
    #[inline]
    fn push_spaces(&mut self, mut count: usize) {
        while count > SPACES.len() {
            self.push_str(SPACES);
            count -= SPACES.len();
        }
        self.push_str(&SPACES[..count]);
    }

    #[inline(always)]
    fn push_decimal(&mut self, number: usize, width: usize, fill: char) {
        push_number::<10>(self, number, width, fill);
    }

    #[inline(always)]
    fn push_hex(&mut self, number: usize, width: usize, fill: char) {
        push_number::<16>(self, number, width, fill);
    }
}

/// Once it is inlined with a constant width, the loop unrolls and most of its tests vanish.
#[inline(always)]
fn push_number<const BASE: usize>(out: &mut String, number: usize, width: usize, fill: char) {
    const PLACES: usize = 4;
    if number >= BASE.pow(PLACES as u32) || width > PLACES {
        return push_long_number(out, number, BASE, width, fill);
    }
    for place in (0..PLACES).rev() {
        let high = number / BASE.pow(place as u32);
        let is_digit = high > 0 || place == 0;
        if is_digit || place < width {
            let digit = b"0123456789abcdef"[high % BASE] & 0x7F;
            out.push(if is_digit { digit.into() } else { fill });
        }
    }
}

#[cold]
fn push_long_number(out: &mut String, number: usize, base: usize, width: usize, fill: char) {
    let digits = if base == 16 { format!("{number:x}") } else { number.to_string() };
    out.extend(std::iter::repeat_n(fill, width.saturating_sub(digits.len())));
    out.push_str(&digits);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_the_standard_library_writes_them() {
        for number in [0, 7, 10, 255, 4095, 4096, 0x1_0000, usize::MAX] {
            let mut text = String::new();
            text.push_decimal(number, 3, '0');
            text.push_spaces(100);
            text.push_hex(number, 4, ' ');
            assert_eq!(text, format!("{number:03}{:100}{number:4x}", ""));
        }
    }
}
