//! How hard a puzzle is. The more often its letters come round, the more a solver has to go on.

use super::{Letter, Puzzle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    pub(crate) const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }
}

/// The letters of a quote, without its author's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LetterCount {
    pub(crate) letters: usize,
    pub(crate) distinct: usize,
}

impl LetterCount {
    pub(crate) fn of(puzzle: &Puzzle) -> Self {
        let letters = puzzle.quote.chars().filter_map(Letter::typed);
        let (letters, seen) = letters
            .fold((0, 0_u32), |(count, seen), letter| (count + 1, seen | 1 << letter.index()));
        Self { letters, distinct: seen.count_ones() as usize }
    }

    /// How often each letter is used on average, in thousandths.
    pub(crate) fn repetition(self) -> u64 {
        1000 * self.letters as u64 / self.distinct.max(1) as u64
    }

    pub(crate) fn difficulty(self) -> Difficulty {
        match self.repetition() {
            4000.. => Difficulty::Easy,
            2750.. => Difficulty::Medium,
            _ => Difficulty::Hard,
        }
    }
}
