//! A collection of Cipher puzzles.

pub(crate) mod cipher_board;
pub(crate) mod code_page_437;
mod difficulty;
mod key;

use std::hash::{Hash, Hasher};

pub(crate) use difficulty::{Difficulty, LetterCount};
pub(crate) use key::{CipherKey, Letter};

use super::Span;

/// The puzzles of a `.cpz` file, or those made from a file of quotes.
#[derive(Clone, Debug, Default)]
pub(crate) struct PuzzleSet {
    /// The first line of a `.cpz`. Quotes have none, and have yet to be fitted to the board.
    pub(crate) heading: Option<String>,
    pub(crate) puzzles: Vec<Puzzle>,
    /// Where each puzzle stands in its file. Equality ignores this and `strays`.
    pub(crate) places: Vec<Span>,
    /// The entries of a quote file that hold no quote, each with a sentence that says why.
    pub(crate) strays: Vec<(Span, &'static str)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Puzzle {
    pub(crate) quote: Box<str>,
    /// The author's line, such as `-- MARK TWAIN`, or empty.
    pub(crate) author: Box<str>,
    pub(crate) status: PuzzleStatus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PuzzleKind {
    /// Plain text, which the game enciphers.
    Standard,
    /// Ciphertext, with no solution.
    User,
}

/// How far the DOS game has got with a puzzle. The values are those that it stores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum PuzzleStatus {
    #[default]
    NotPlayed = 0,
    Skipped = 1,
    Begun = 2,
    Solved = 3,
}

impl PuzzleKind {
    pub(crate) fn heading(self) -> &'static str {
        match self {
            Self::Standard => "NO CHEATING!",
            Self::User => "User Puzzle",
        }
    }

    /// As in the DOS game, any first line but `User Puzzle` makes a standard file.
    pub(crate) fn of_heading(heading: &str) -> Self {
        if heading == Self::User.heading() { Self::User } else { Self::Standard }
    }
}

impl PuzzleSet {
    /// The kind of a `.cpz`, or `None` for quotes that have not been built into one.
    pub(crate) fn kind(&self) -> Option<PuzzleKind> {
        self.heading.as_deref().map(PuzzleKind::of_heading)
    }

    /// Named counts for `info`, with names in snake case.
    pub(crate) fn facts(&self) -> Vec<(&'static str, usize)> {
        let count = |test: fn(&&Puzzle) -> bool| self.puzzles.iter().filter(test).count();
        vec![
            ("quotes", self.puzzles.len()),
            ("with_author", count(|puzzle| !puzzle.author.is_empty())),
            ("fitting", count(|puzzle| cipher_board::misfit(puzzle).is_none())),
            ("solved", count(|puzzle| puzzle.status == PuzzleStatus::Solved)),
        ]
    }
}

impl PartialEq for PuzzleSet {
    fn eq(&self, other: &Self) -> bool {
        self.heading == other.heading && self.puzzles == other.puzzles
    }
}

impl Eq for PuzzleSet {}

impl Hash for PuzzleSet {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.heading, &self.puzzles).hash(hasher);
    }
}

impl Puzzle {
    /// What stands before a name on the author's line.
    pub(crate) const AUTHOR_DASHES: &str = "-- ";
    /// Chooses each key in play. Saved guesses depend on it, so it must never change. It is not the
    /// default of `--encipher`, or a standard file would solve its user copy.
    pub(crate) const PLAYING_SEED: u64 = 0x4369_7068_6572_3132;

    /// Tells quotes apart by their letters and digits alone. Players' progress is stored under
    /// it, so it must never change.
    pub(crate) fn fingerprint(&self) -> u64 {
        let kept = self.quote.bytes().filter(u8::is_ascii_alphanumeric);
        fnv1a(kept.map(|byte| byte.to_ascii_uppercase()))
    }

    /// A fingerprint that a quote shares with itself under any key.
    pub(crate) fn pattern(&self) -> u64 {
        let (mut names, mut used) = ([None; 26], 0);
        let kept = self.quote.chars().filter(char::is_ascii_alphanumeric);
        fnv1a(kept.map(|c| match Letter::typed(c) {
            Some(letter) => *names[letter.index()].get_or_insert_with(|| {
                used += 1;
                used
            }),
            None => c as u8,
        }))
    }

    /// The quote and its author share a key, which `seed` and the quote decide together.
    pub(crate) fn key(&self, seed: u64) -> CipherKey {
        CipherKey::from_seed(self.fingerprint() ^ seed)
    }

    /// The ciphertext that a solver sees, on the screen and on paper alike.
    pub(crate) fn as_shown(&self, kind: PuzzleKind) -> Self {
        match kind {
            PuzzleKind::Standard => self.enciphered(Self::PLAYING_SEED),
            PuzzleKind::User => self.clone(),
        }
    }

    pub(crate) fn enciphered(&self, seed: u64) -> Self {
        let key = self.key(seed);
        Self { quote: key.encipher(&self.quote), author: key.encipher(&self.author), ..*self }
    }
}

/// The 64-bit FNV-1a hash. The standard library's hashes may differ from release to release.
fn fnv1a(bytes: impl Iterator<Item = u8>) -> u64 {
    bytes.fold(0xCBF2_9CE4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)
    })
}

#[cfg(test)]
impl Puzzle {
    pub(crate) fn of(quote: &str, author: &str) -> Self {
        Self { quote: quote.into(), author: author.into(), ..Self::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_progress_depends_on_is_fixed() {
        assert_eq!(Puzzle::of("a!", "-- B").fingerprint(), 0xAF63_FC4C_8602_22EC);
        let alphabet = Puzzle::of("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "");
        assert_eq!(&*alphabet.enciphered(0).quote, "LRIMYCVOWAHUZEBXPJKNTFQSDG");
    }

    #[test]
    fn a_pattern_survives_any_key() {
        let plain = Puzzle::of("LOOK BEFORE YOU LEAP", "");
        assert_eq!(plain.pattern(), plain.enciphered(7).pattern());
        assert_ne!(plain.pattern(), Puzzle::of("LOCK BEFORE YOU LEAP", "").pattern());
    }
}
