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

    #[inline]
    fn push_decimal(&mut self, number: usize, width: usize, fill: char) {
        push_number::<10>(self, number, width, fill);
    }

    #[inline]
    fn push_hex(&mut self, number: usize, width: usize, fill: char) {
        push_number::<16>(self, number, width, fill);
    }
}

#[inline]
fn push_number<const BASE: usize>(out: &mut String, mut number: usize, width: usize, fill: char) {
    let (mut digits, mut len) = ([0; 20], 0);
    while number > 0 || len == 0 {
        digits[len] = b"0123456789abcdef"[number % BASE];
        (number, len) = (number / BASE, len + 1);
    }
    (len..width).for_each(|_| out.push(fill));
    digits[..len].iter().rev().for_each(|&digit| out.push(char::from(digit)));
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
