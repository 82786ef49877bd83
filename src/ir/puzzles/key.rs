//! The letters A to Z, and the substitutions that hide them.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Letter(u8);

impl Letter {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..26).map(Self)
    }

    /// The letter of a capital, and `None` for anything else, which puzzles leave as it is.
    pub(crate) fn capital(character: char) -> Option<Self> {
        character.is_ascii_uppercase().then(|| Self(character as u8 - b'A'))
    }

    /// The letter of a key press, in either case.
    pub(crate) fn typed(character: char) -> Option<Self> {
        Self::capital(character.to_ascii_uppercase())
    }

    /// 0 for A, up to 25 for Z.
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

impl From<Letter> for char {
    fn from(letter: Letter) -> Self {
        Self::from(b'A' + letter.0)
    }
}

impl fmt::Display for Letter {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(*self).fmt(formatter)
    }
}

/// A substitution in which no letter stands for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CipherKey([Letter; 26]);

impl CipherKey {
    /// A seed gives the same key in every release, since saved guesses depend on it.
    pub(super) fn from_seed(mut seed: u64) -> Self {
        let mut letters: [Letter; 26] = std::array::from_fn(|index| Letter(index as u8));
        // About one shuffle in three moves every letter.
        while Letter::all().any(|letter| letters[letter.index()] == letter) {
            for last in (1..26).rev() {
                letters.swap(last, (split_mix(&mut seed) % (last as u64 + 1)) as usize);
            }
        }
        Self(letters)
    }

    pub(super) fn encipher(&self, text: &str) -> Box<str> {
        let hide = |c| Letter::capital(c).map_or(c, |plain| self.0[plain.index()].into());
        text.chars().map(hide).collect()
    }

    pub(crate) fn decipher(&self, cipher: Letter) -> Letter {
        Letter::all().find(|plain| self.0[plain.index()] == cipher).unwrap_or(cipher)
    }
}

fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let mixed = (*state ^ (*state >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    mixed ^ (mixed >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_letter_stands_for_one_other() {
        for key in (0..2000).map(CipherKey::from_seed) {
            for plain in Letter::all() {
                assert_ne!(key.0[plain.index()], plain);
                assert_eq!(key.decipher(key.0[plain.index()]), plain);
            }
        }
    }
}
