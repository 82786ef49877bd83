//! Results go to standard output and everything else to standard error.

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::process::ExitCode;

use crate::batch::convert::Verbosity;
use crate::batch::{PickError, Schedule, UsageError};

/// How a command ended, if it ran to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Success,
    /// The cause has been printed.
    Failed,
}

impl Status {
    pub(super) fn failed_if(failed: bool) -> Self {
        if failed { Self::Failed } else { Self::Success }
    }
}

/// Why a command stopped early.
#[derive(Debug)]
pub(super) enum Failure {
    Usage(String),
    /// It is printed after `error: `.
    Error(String),
    /// It is printed as it is.
    Rendered(String),
    /// Writing to standard output failed.
    Output(io::Error),
}

impl From<UsageError> for Failure {
    fn from(error: UsageError) -> Self {
        Self::Usage(error.0)
    }
}

impl From<PickError> for Failure {
    fn from(error: PickError) -> Self {
        match error {
            PickError::Usage(error) => error.into(),
            PickError::Failed(text) => Self::Rendered(text),
        }
    }
}

pub(super) struct Console {
    pub(super) verbosity: Verbosity,
    /// Whether standard error takes colour.
    pub(super) colour: bool,
}

impl Console {
    pub(super) fn new(verbose: bool, quiet: bool) -> Self {
        let verbosity = match (verbose, quiet) {
            (true, _) => Verbosity::Verbose,
            (_, true) => Verbosity::Quiet,
            _ => Verbosity::Normal,
        };
        Self { verbosity, colour: takes_colour(&io::stderr()) }
    }

    pub(super) fn is_verbose(&self) -> bool {
        self.verbosity == Verbosity::Verbose
    }

    pub(super) fn schedule(&self, jobs: Option<NonZeroUsize>) -> Schedule {
        Schedule::new(jobs, self.verbosity > Verbosity::Quiet && io::stderr().is_terminal())
    }

    /// Writes a result. A reader that has gone away is no fault, and does not change the status.
    pub(super) fn result(&self, bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
        let mut stdout = io::stdout().lock();
        match stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::Output(error)),
            _ => Ok(()),
        }
    }

    /// Writes to standard error even under `--quiet`. The text brings its own newline.
    pub(super) fn error(&self, text: &str) {
        // There is nowhere left to report a failure to.
        let _ = io::stderr().write_all(text.as_bytes());
    }

    /// Writes to standard error, unless `--quiet` was given.
    pub(super) fn remark(&self, text: &str) {
        if self.verbosity > Verbosity::Quiet {
            self.error(text);
        }
    }

    pub(super) fn finish(&self, result: Result<Status, Failure>) -> ExitCode {
        let (text, code) = match result {
            Ok(Status::Success) => return ExitCode::SUCCESS,
            Ok(Status::Failed) => return ExitCode::FAILURE,
            Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Err(Failure::Output(error)) => {
                (format!("error: cannot write to standard output: {error}\n"), 1)
            }
            Err(Failure::Usage(message)) => (format!("error: {message}\n"), 2),
            Err(Failure::Error(message)) => (format!("error: {message}\n"), 1),
            Err(Failure::Rendered(text)) => (text, 1),
        };
        self.error(&text);
        ExitCode::from(code)
    }
}

/// Whether a stream is a terminal whose user has not turned colour off.
pub(super) fn takes_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}
