//! The library's one error type.

use crate::batch::Fault;
use crate::front::{Cause, Verdict};

/// Why a file gave no game, or a game no output. It names the file and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name}: {cause}")]
pub struct Error {
    kind: ErrorKind,
    name: String,
    cause: String,
}

/// What a caller can tell about an [`Error`] without reading its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file was not read: it is missing, locked, encrypted, or in a format that is not opened.
    Unreadable,
    /// The file is past one of the limits on size.
    TooLarge,
    /// The file was read, and holds no Quill game.
    NoGame,
    /// The file shows signs of a game that cannot be reached, as on a packed tape.
    MayHideGame,
    /// The file or the game is damaged, or the source has mistakes.
    Damaged,
    /// The `NAME.toml` beside the game is wrong.
    BadOptions,
    /// The format has nothing to say about the game, as `png` about a game without pictures.
    NothingToWrite,
    /// The game does not fit the format, or the options do not suit the game.
    Unsuitable,
    /// A bug in this library.
    Internal,
}

impl Error {
    pub(super) fn new(kind: ErrorKind, name: &str, cause: impl Into<String>) -> Self {
        Self { kind, name: name.to_owned(), cause: cause.into() }
    }

    pub(super) fn of(name: &str, fault: &Fault) -> Self {
        let kind = match fault {
            Fault::Rejected(rejection) => match (rejection.cause, rejection.verdict) {
                (Cause::TooLarge, _) => ErrorKind::TooLarge,
                (Cause::Damaged, _) => ErrorKind::Damaged,
                (_, Verdict::HoldsNothing) => ErrorKind::NoGame,
                (_, Verdict::MayHideGame) => ErrorKind::MayHideGame,
                (_, Verdict::PassedOver | Verdict::Unreadable) => ErrorKind::Unreadable,
            },
            Fault::BadOptions(findings) => {
                let cause = format!("{fault}\n{}", findings.render(false).trim_end());
                return Self::new(ErrorKind::BadOptions, name, cause);
            }
            Fault::HasErrors(_) | Fault::Damaged(_) => ErrorKind::Damaged,
            Fault::NothingToWrite(_) => ErrorKind::NothingToWrite,
            Fault::Panicked(_) => ErrorKind::Internal,
            _ => ErrorKind::Unsuitable,
        };
        Self::new(kind, name, fault.to_string())
    }

    /// The kind of failure.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The file or game that it is about, as [`Adventure::name`](crate::Adventure::name) gives it.
    pub fn name(&self) -> &str {
        &self.name
    }
}
