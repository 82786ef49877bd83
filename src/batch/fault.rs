//! What can go wrong in a run. `cli` and `api` decide how to present it.

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{Input, WriteError};
use crate::back::Format;
use crate::diag::{Findings, counted, printable};
use crate::front::{Cause, Rejection, Verdict};
use crate::ir::PositionError;

/// A mistake in how the program was called, which no input could put right.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct UsageError(pub(crate) String);

/// Why an input or a game gave less than was asked for. Its text follows a name and a colon.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error(transparent)]
    Rejected(#[from] Rejection),
    #[error("the options in the .toml file beside it are wrong")]
    BadOptions(Box<Findings>),
    /// The part that was asked for, and how many there are.
    #[error("has no part {}: it holds {}", .0, counted(*.1, "game"))]
    NoSuchPart(NonZeroUsize, usize),
    #[error("it has {}", counted(*.0, "error"))]
    HasErrors(usize),
    #[error(
        "a damaged Quill game, with {}; --salvage drops the parts that cannot be read",
        counted(*.0, "error")
    )]
    Damaged(usize),
    #[error("the position does not suit it: {0}")]
    Position(PositionError),
    /// The goal that it was given names nothing in it.
    #[error("the goal is wrong: {0}")]
    Goal(String),
    /// A format has nothing to say about it, as `png` about a game without pictures.
    #[error("{0}")]
    NothingToWrite(String),
    #[error("cannot be written as {format}: {cause}")]
    Emit { format: Format, cause: String },
    #[error("gives {} as {format}, so -o must be a folder", counted(*.files, "file"))]
    NeedsFolder { format: Format, files: usize },
    /// One of its command scripts cannot be read.
    #[error("{0}")]
    Script(String),
    /// A back end wrote its outputs, but found that they fail, as when a script's `#expect` does.
    #[error("{0}")]
    Reported(String),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("a bug in quillsmith stopped the work on it: {0}")]
    Panicked(String),
}

impl Fault {
    /// Runs some work, and turns a panic in it into a fault, so that other inputs go on.
    pub(super) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Self> {
        catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
            let formatted = payload.downcast_ref::<String>().map(String::as_str);
            let message = formatted.or(payload.downcast_ref::<&str>().copied());
            Self::Panicked(printable(message.unwrap_or("no message")).into_owned())
        })
    }

    pub(crate) fn cause(&self) -> Option<Cause> {
        match self {
            Self::Rejected(rejection) => Some(rejection.cause),
            _ => None,
        }
    }

    pub(crate) fn verdict(&self) -> Verdict {
        match self {
            Self::Rejected(rejection) => rejection.verdict,
            Self::NothingToWrite(_) | Self::NoSuchPart(..) => Verdict::HoldsNothing,
            _ => Verdict::Unreadable,
        }
    }
}

/// Why a whole input gave nothing.
#[derive(Debug)]
pub(crate) struct Refusal {
    pub(crate) fault: Fault,
    /// Whether this fails the run, or the file is only skipped.
    pub(crate) fails: bool,
}

impl Refusal {
    pub(super) fn new(input: &Input, fault: impl Into<Fault>) -> Self {
        let fault = fault.into();
        Self { fails: input.named || fault.verdict() == Verdict::Unreadable, fault }
    }
}
