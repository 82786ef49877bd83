//! Why a file gave nothing: what that means for the run, a cause to count it under, and a sentence.

use crate::media::MediaError;

/// Why a file gave nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub(crate) struct Rejection {
    pub(crate) verdict: Verdict,
    pub(crate) cause: Cause,
    /// Says what the file is, to follow its name and a colon.
    pub(crate) reason: String,
}

/// How much is known about what a rejected file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// It was read, and holds nothing that was asked for.
    HoldsNothing,
    /// Something in it suggests a game that cannot be reached.
    MayHideGame,
    /// It was not read, so nothing is known. This fails only a file that the user named.
    PassedOver,
    /// It is what was asked for, and cannot be read. This fails even a file found in a folder.
    Unreadable,
}

/// What a summary counts a rejected file under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Cause {
    Picture,
    Text,
    /// A PDF, or an office document.
    Document,
    /// Sound or video.
    Recording,
    /// A program for a modern computer.
    Program,
    /// A tape, disk or snapshot that holds other software.
    OtherSoftware,
    /// A tape, disk or snapshot of a machine whose games are not read.
    OtherMachine,
    Empty,
    Unrecognised,
    /// It shows signs of a game that is packed, protected or incomplete.
    HiddenGame,
    Damaged,
    /// It is in a format that is known by name but not opened, such as RAR.
    Unsupported,
    Encrypted,
    /// It is past one of the stated limits.
    TooLarge,
    /// The system would not read it, or it is no regular file.
    Inaccessible,
}

impl Cause {
    /// Its name in JSON, and what one such file and several are called.
    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Picture => ["picture", "picture", "pictures"],
            Self::Text => ["text", "text file", "text files"],
            Self::Document => ["document", "PDF or other document", "PDFs and other documents"],
            Self::Recording => ["recording", "sound or video file", "sound and video files"],
            Self::Program => ["program", "program", "programs"],
            Self::OtherSoftware => [
                "other-software",
                "tape, disk or snapshot of other software",
                "tapes, disks and snapshots of other software",
            ],
            Self::OtherMachine => [
                "other-machine",
                "tape, disk or snapshot of another machine",
                "tapes, disks and snapshots of other machines",
            ],
            Self::Empty => ["empty", "empty file", "empty files"],
            Self::Unrecognised => ["unrecognised", "file of another type", "files of other types"],
            Self::HiddenGame => {
                ["hidden-game", "file that may hide a game", "files that may hide a game"]
            }
            Self::Damaged => ["damaged", "damaged file", "damaged files"],
            Self::Unsupported => [
                "unsupported",
                "file in a format that is not read",
                "files in formats that are not read",
            ],
            Self::Encrypted => ["encrypted", "encrypted file", "encrypted files"],
            Self::TooLarge => ["too-large", "file that is too large", "files that are too large"],
            Self::Inaccessible => {
                ["inaccessible", "file that cannot be read", "files that cannot be read"]
            }
        }
    }

    /// Its name in JSON.
    pub(crate) fn name(self) -> &'static str {
        self.words()[0]
    }

    /// `1 picture`, `2 pictures`.
    pub(crate) fn counted(self, count: usize) -> String {
        format!("{count} {}", self.words()[if count == 1 { 1 } else { 2 }])
    }
}

impl Rejection {
    pub(crate) fn holds_nothing(reason: impl Into<String>) -> Self {
        Self { verdict: Verdict::HoldsNothing, cause: Cause::Unrecognised, reason: reason.into() }
    }

    pub(crate) fn may_hide_game(reason: impl Into<String>) -> Self {
        Self { verdict: Verdict::MayHideGame, cause: Cause::HiddenGame, reason: reason.into() }
    }

    pub(crate) fn passed_over(reason: impl Into<String>) -> Self {
        Self { verdict: Verdict::PassedOver, cause: Cause::Inaccessible, reason: reason.into() }
    }

    pub(crate) fn unreadable(reason: impl Into<String>) -> Self {
        Self { verdict: Verdict::Unreadable, cause: Cause::Damaged, reason: reason.into() }
    }

    /// Replaces the cause that the constructor assumed.
    pub(crate) fn because(self, cause: Cause) -> Self {
        Self { cause, ..self }
    }
}

impl From<MediaError> for Rejection {
    fn from(error: MediaError) -> Self {
        let reason = error.to_string();
        match error {
            MediaError::Limit { .. } => Self::passed_over(reason).because(Cause::TooLarge),
            MediaError::AcornSignal { .. } => Self::passed_over(reason).because(Cause::Unsupported),
            // The game may be in the part that is lost.
            _ => Self::may_hide_game(reason).because(Cause::Damaged),
        }
    }
}
