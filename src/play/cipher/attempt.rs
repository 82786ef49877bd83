//! One player's work on one puzzle, and the score that it earns.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::ir::{Letter, PuzzleStatus};

const STARTING_POINTS: u64 = 1000;
const HINT_COST: u64 = 10;
/// The points for each of three things: solving, needing no hint, and making no wrong guess.
const BONUS: u64 = 100;
const LETTER_POINTS: u64 = 20;
const WRONG_GUESS_COST: u64 = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Standing {
    #[default]
    Untried,
    Begun,
    Solved,
    /// The player asked to see the solution.
    Shown,
}

impl Standing {
    pub(crate) fn is_finished(self) -> bool {
        matches!(self, Self::Solved | Self::Shown)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Untried => "untried",
            Self::Begun => "begun",
            Self::Solved => "solved",
            Self::Shown => "shown",
        }
    }
}

impl From<PuzzleStatus> for Standing {
    fn from(status: PuzzleStatus) -> Self {
        match status {
            PuzzleStatus::NotPlayed | PuzzleStatus::Skipped => Self::Untried,
            PuzzleStatus::Begun => Self::Begun,
            PuzzleStatus::Solved => Self::Solved,
        }
    }
}

/// The guess for each cipher letter. It is stored as 26 characters, with `.` for none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(super) struct Guesses([Option<Letter>; 26]);

impl Guesses {
    pub(super) fn get(&self, cipher: Letter) -> Option<Letter> {
        self.0[cipher.index()]
    }

    pub(super) fn erase(&mut self, cipher: Letter) {
        self.0[cipher.index()] = None;
    }

    /// Sets a guess. A plain letter has one place, so this returns the cipher letter that lost it.
    pub(super) fn place(&mut self, cipher: Letter, plain: Letter) -> Option<Letter> {
        let earlier =
            Letter::all().find(|other| *other != cipher && self.get(*other) == Some(plain));
        earlier.into_iter().for_each(|earlier| self.erase(earlier));
        self.0[cipher.index()] = Some(plain);
        earlier
    }
}

impl From<Guesses> for String {
    fn from(guesses: Guesses) -> Self {
        guesses.0.iter().map(|guess| guess.map_or('.', char::from)).collect()
    }
}

impl TryFrom<String> for Guesses {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, &'static str> {
        let guesses: Vec<_> = text.chars().map(Letter::capital).collect();
        guesses.try_into().map(Self).map_err(|_| "guesses must have 26 characters")
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Attempt {
    pub(super) standing: Standing,
    pub(super) guesses: Guesses,
    pub(super) milliseconds: u64,
    /// How many hints were taken that cost points.
    pub(super) paid_hints: u32,
    /// Whether any of the four hints was used.
    pub(super) hinted: bool,
    pub(super) wrong_guesses: u32,
    /// Set when a standard puzzle is finished.
    pub(super) score: Option<u64>,
    /// Whether the player began again after learning some of the answer.
    pub(super) replay: bool,
    /// Whether it was on the board when the player left.
    pub(super) open: bool,
}

impl Attempt {
    /// The score while the puzzle is open. It gives no sign of whether guesses are right.
    pub(super) fn points_left(&self, more_milliseconds: u64) -> u64 {
        let seconds = self.milliseconds.saturating_add(more_milliseconds) / 1000;
        STARTING_POINTS.saturating_sub(seconds + HINT_COST * u64::from(self.paid_hints))
    }

    pub(super) fn tally(&self, distinct_letters: usize) -> Tally {
        Tally {
            points_left: self.points_left(0),
            unhinted: !self.hinted,
            letters: distinct_letters as u64,
            wrong_guesses: self.wrong_guesses.into(),
        }
    }

    pub(super) fn begun_again(&self) -> Self {
        let replay = self.replay || self.standing.is_finished() || self.paid_hints > 0;
        Self { replay, ..Self::default() }
    }
}

/// How a solved puzzle's score is made up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tally {
    points_left: u64,
    unhinted: bool,
    letters: u64,
    wrong_guesses: u64,
}

impl Tally {
    fn gains(&self) -> impl Iterator<Item = (u64, &'static str)> {
        let gains = [
            (BONUS, "for solving"),
            (BONUS * u64::from(self.unhinted), "for no hints"),
            (BONUS * u64::from(self.wrong_guesses == 0), "for no wrong guess"),
            (LETTER_POINTS * self.letters, "for letters"),
        ];
        gains.into_iter().filter(|(points, _)| *points > 0)
    }

    pub(super) fn total(&self) -> u64 {
        let gains: u64 = self.gains().map(|(points, _)| points).sum();
        (self.points_left + gains).saturating_sub(WRONG_GUESS_COST * self.wrong_guesses)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Score {}: {} left", self.total(), self.points_left)?;
        self.gains().try_for_each(|(points, reason)| write!(f, ", +{points} {reason}"))?;
        match self.wrong_guesses {
            0 => Ok(()),
            count => write!(f, ", -{} for wrong guesses", WRONG_GUESS_COST * count),
        }
    }
}
