//! All printing. Results go to standard output, and everything else to standard error.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::OnceLock;

use indicatif::{ProgressBar, ProgressStyle};

use crate::batch::{Driver, Fault, Input, Part, PickError, Processed, UsageError, WriteError};
use crate::diag::{Findings, Renderer};
use crate::ir::Game;

/// How many skipped files are named when a command finds no game to work on.
const MOST_NAMED: usize = 19;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verbosity {
    /// Only errors.
    Quiet,
    Normal,
    /// A line for each input.
    Verbose,
}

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
    /// A mistake in the command line. The exit status is 2.
    Usage(String),
    /// It is printed after `error: `.
    Error(String),
    /// An input, given by its name, failed.
    Input(String, Fault),
    /// It is printed as it is.
    Rendered(String),
    /// Writing to standard output failed.
    Output(io::Error),
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Error(message)
    }
}

impl From<UsageError> for Failure {
    fn from(error: UsageError) -> Self {
        Self::Usage(error.0)
    }
}

impl From<PickError> for Failure {
    fn from(error: PickError) -> Self {
        match error {
            PickError::Failed(name, fault) => Self::Input(name, fault),
            PickError::Ambiguous { .. } => Self::Usage(error.to_string()),
            PickError::NoSuchPart { .. } => Self::Error(error.to_string()),
            PickError::Nothing { ref skipped, .. } => {
                let lines =
                    skipped.iter().take(MOST_NAMED).map(|(name, why)| skipped_line(name, why));
                Self::Rendered(format!("{}error: {error}\n", lines.collect::<String>()))
            }
        }
    }
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        Self::Error(error.to_string())
    }
}

pub(super) struct Console {
    pub(super) verbosity: Verbosity,
    /// Whether standard error takes colour.
    pub(super) colour: bool,
    progress: OnceLock<ProgressBar>,
}

impl Console {
    pub(super) fn new(verbose: bool, quiet: bool) -> Self {
        let verbosity = match (verbose, quiet) {
            (true, _) => Verbosity::Verbose,
            (_, true) => Verbosity::Quiet,
            _ => Verbosity::Normal,
        };
        Self { verbosity, colour: takes_colour(&io::stderr()), progress: OnceLock::new() }
    }

    pub(super) fn is_verbose(&self) -> bool {
        self.verbosity == Verbosity::Verbose
    }

    /// [`Driver::run`], with a progress bar if standard error is a terminal.
    pub(super) fn drive<'a, T: Send>(
        &self,
        driver: &'a Driver,
        task: impl Fn(&'a Input, Part) -> T + Sync,
        mut receive: impl FnMut(Processed<'a, T>) -> Result<(), Failure> + Send,
    ) -> Result<(), Failure> {
        let count = driver.plan.inputs.len() as u64;
        if count < 2 || self.verbosity == Verbosity::Quiet || !io::stderr().is_terminal() {
            return driver.run(task, receive);
        }
        let bar = self.progress.get_or_init(|| ProgressBar::new(count));
        if let Ok(style) = ProgressStyle::with_template("{bar:40} {pos}/{len} files, {eta} left") {
            bar.set_style(style);
        }
        let outcome = driver.run(task, |done| receive(done).inspect(|()| bar.inc(1)));
        bar.finish_and_clear();
        outcome
    }

    /// Keeps the progress bar out of the way of other text.
    fn write_to(&self, stream: impl Write, bytes: &[u8]) -> io::Result<()> {
        match self.progress.get() {
            _ if bytes.is_empty() => Ok(()),
            Some(bar) if !bar.is_finished() => bar.suspend(|| write_now(stream, bytes)),
            _ => write_now(stream, bytes),
        }
    }

    /// Writes a result. A reader that has gone away is no fault, and does not change the status.
    pub(super) fn result(&self, bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
        match self.write_to(io::stdout(), bytes.as_ref()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::Output(error)),
            _ => Ok(()),
        }
    }

    pub(super) fn json_line(&self, value: &impl serde::Serialize) -> Result<(), Failure> {
        let json = serde_json::to_string(value).map_err(|error| Failure::Output(error.into()))?;
        self.result(json + "\n")
    }

    /// Writes to standard error even under `--quiet`. The text brings its own newline.
    pub(super) fn error(&self, text: &str) {
        // There is nowhere left to report a failure to.
        let _ = self.write_to(io::stderr(), text.as_bytes());
    }

    /// Writes to standard error, unless `--quiet` was given.
    pub(super) fn remark(&self, text: &str) {
        if self.verbosity > Verbosity::Quiet {
            self.error(text);
        }
    }

    /// Prints diagnostics, or under `--quiet` only the errors among them.
    pub(super) fn findings(&self, Findings { name, origin, diagnostics }: &Findings) {
        let shown =
            diagnostics.iter().filter(|it| it.is_error() || self.verbosity > Verbosity::Quiet);
        self.error(&Renderer::new(name, origin, self.colour).render_all(shown));
    }

    /// Prints what was found in reading a game, and gives the game if it is fit to be played.
    pub(super) fn admit<'p>(&self, part: &'p Part) -> Result<&'p Game, Failure> {
        self.findings(&part.findings());
        part.admitted_game().map_err(|fault| Failure::Input(part.name.clone(), fault))
    }

    pub(super) fn describe_fault(&self, name: &str, fault: &Fault) -> String {
        let details = match fault {
            Fault::BadOptions(findings) => findings.render(self.colour),
            _ => String::new(),
        };
        format!("{details}error: {name}: {fault}\n")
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
            Err(Failure::Input(name, fault)) => (self.describe_fault(&name, &fault), 1),
            Err(Failure::Rendered(text)) => (text, 1),
        };
        self.error(&text);
        ExitCode::from(code)
    }
}

/// Writes and flushes.
pub(super) fn write_now(mut stream: impl Write, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    stream.write_all(bytes.as_ref()).and_then(|()| stream.flush())
}

pub(super) fn skipped_line(name: &str, fault: &Fault) -> String {
    format!("skipped {name}: {fault}\n")
}

/// Whether a stream is a terminal whose user has not turned colour off.
pub(super) fn takes_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}
