//! What the game says to a command.

use std::fmt;

use super::attempt::Tally;
use crate::diag::counted;
use crate::ir::Letter;

/// A question that is asked at the end of a collection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Offer {
    /// To go back to this many unsolved puzzles.
    Retry(usize),
    /// To mark every puzzle as untried.
    Restart,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    /// The board shows all that there is to say.
    Done,
    Resumed,
    /// A plain letter was taken from another cipher letter.
    Moved {
        plain: Letter,
        from: Letter,
    },
    Hint {
        cipher: Letter,
        plain: Letter,
    },
    WrongCleared(usize),
    /// Each letter of the puzzle with its count, the commonest first.
    Frequencies(Vec<(Letter, usize)>),
    Solved {
        tally: Tally,
        rank: Option<usize>,
    },
    Shown,
    MarkedSolved,
    /// Every letter of a user puzzle has a guess.
    Filled,
    TopTenCleared,
    Offer(Offer),
    Refused(Refusal),
}

/// Why a command changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("There is no {0} in this puzzle.")]
    NoSuchLetter(Letter),
    #[error("The puzzles are numbered from 1 to {0}.")]
    NoSuchPuzzle(usize),
    #[error("This is the first puzzle.")]
    AtStart,
    #[error("This puzzle is finished. Clear its guesses to play it again.")]
    Finished,
    #[error("A user puzzle has no solution in its file, so it cannot be checked or hinted.")]
    NoSolution,
    #[error("Only a user puzzle is marked as solved. The game will tell when this one is.")]
    HasSolution,
    #[error("Nothing was asked.")]
    NoOffer,
}

impl fmt::Display for Offer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Retry(count) => {
                write!(f, "That is the end. Try the {} again?", counted(*count, "unsolved puzzle"))
            }
            Self::Restart => f.write_str("Every puzzle is finished. Start them all again?"),
        }
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Done => Ok(()),
            Self::Resumed => f.write_str("Resumed where you left off."),
            Self::Moved { plain, from } => write!(f, "{plain} is no longer the guess for {from}."),
            Self::Hint { cipher, plain } => write!(f, "{cipher} stands for {plain}."),
            Self::WrongCleared(0) => f.write_str("No guess is wrong."),
            Self::WrongCleared(1) => f.write_str("Cleared 1 wrong guess."),
            Self::WrongCleared(count) => write!(f, "Cleared {count} wrong guesses."),
            Self::Frequencies(counts) => {
                counts.iter().try_for_each(|(letter, count)| write!(f, "{letter}:{count} "))?;
                f.write_str("(commonest in English: ETOANIRSH)")
            }
            Self::Solved { tally, rank: None } => write!(f, "Solved! {tally}."),
            Self::Solved { tally, rank: Some(rank) } => {
                write!(f, "Solved! {tally}. That is number {rank} in the top ten.")
            }
            Self::Shown => f.write_str("This is the solution. Score 0."),
            Self::MarkedSolved => f.write_str("Marked as solved."),
            Self::Filled => {
                f.write_str("A user puzzle cannot be checked. If it reads well, mark it as solved.")
            }
            Self::TopTenCleared => f.write_str("The top ten is cleared."),
            Self::Offer(offer) => offer.fmt(f),
            Self::Refused(refusal) => refusal.fmt(f),
        }
    }
}
