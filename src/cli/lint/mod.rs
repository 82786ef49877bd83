//! `quillsmith lint`.

mod levels;
mod output;
mod sarif;

use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use levels::LevelArguments;
use output::{Format, Printer};

use super::arguments::{Reading, Walking};
use super::console::takes_colour;
use super::{Console, Failure, Status};
use crate::batch::convert::Verbosity;
use crate::batch::{Input, Opener, Part, Settings, read_position};
use crate::diag::{Diagnostic, Severity, counted};
use crate::front::{Verdict, Wanted};
use crate::lint::{self, Lint, Target};

/// Findings are printed after this many files for each thread, so that they do not pile up.
const FILES_IN_HAND: usize = 8;

#[derive(Args)]
#[command(after_help = "\
Examples:
  quillsmith lint game.sce --deny warnings
  quillsmith lint archive/ --allow warnings --format json
  quillsmith lint --explain dead-entry")]
pub(super) struct Arguments {
    /// Files, folders or zips
    #[arg(required_unless_present = "explain", value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// For people, one JSON object a line for each finding, or SARIF 2.1.0 for code scanning
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// A saved position that LOAD can find, for a later part of a game
    #[arg(long, value_name = "FILE")]
    position: Option<PathBuf>,
    /// Explain a rule, or list them all
    #[arg(long, value_name = "RULE", conflicts_with = "inputs")]
    explain: Option<Option<String>>,
    #[command(flatten)]
    levels: LevelArguments,
    #[command(flatten)]
    walking: Walking,
    #[command(flatten)]
    reading: Reading,
}

/// What came of one input, or of several.
#[derive(Default)]
struct Tally {
    games: usize,
    errors: usize,
    warnings: usize,
    failed: usize,
    /// Files that were skipped, but may hold a game.
    doubtful: usize,
}

#[derive(Default)]
struct Checked {
    /// Each as the format prints it.
    findings: Vec<String>,
    /// For standard error.
    failures: String,
    remarks: String,
    tally: Tally,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status, Failure> {
    let levels = arguments.levels.levels()?;
    if let Some(rule) = &arguments.explain {
        console.result(match rule {
            Some(name) => lint::explanation(Lint::named(name).map_err(Failure::Usage)?),
            None => lint::rule_list(),
        })?;
        return Ok(Status::Success);
    }
    let position = arguments.position.as_deref().map(read_position).transpose();
    let settings =
        Settings { levels, position: position.map_err(Failure::Error)?, ..Settings::default() };
    let schedule = console.schedule(arguments.walking.jobs);
    let plan = arguments.walking.walk()?.plan(&arguments.inputs, &schedule);
    let linter = Linter {
        opener: arguments.reading.opener(Wanted::GAMES, settings, console),
        format: arguments.format,
        colour: takes_colour(&io::stdout()),
        verbosity: console.verbosity,
    };

    let threads = arguments.walking.jobs.or_else(|| std::thread::available_parallelism().ok());
    let in_hand = threads.map_or(1, NonZeroUsize::get).saturating_mul(FILES_IN_HAND);
    let (mut printer, mut total) = (Printer::start(arguments.format, console)?, Tally::default());
    for inputs in plan.inputs.chunks(in_hand) {
        for checked in schedule.map_quietly(inputs.iter().collect(), |input| linter.check(input)) {
            printer.findings(&checked.findings)?;
            printer.failure(&checked.failures);
            console.remark(&checked.remarks);
            total.add(&checked.tally);
        }
    }
    if total.games == 0 && total.failed == 0 {
        let files = counted(plan.inputs.len(), "file");
        printer.failure(&format!("error: found no game in {files}; --verbose says what each is\n"));
    } else {
        console.remark(&total.summary());
    }
    printer.finish()?;
    Ok(Status::failed_if(total.games == 0 || total.errors > 0 || total.failed > 0))
}

struct Linter {
    opener: Opener,
    format: Format,
    /// Whether standard output takes colour.
    colour: bool,
    verbosity: Verbosity,
}

impl Linter {
    fn check(&self, input: &Input) -> Checked {
        let mut checked = Checked::default();
        match self.opener.open(input) {
            Ok(opened) => {
                for part in &opened.parts {
                    self.check_part(input, part, &opened.settings, &mut checked);
                }
            }
            Err(refusal) if refusal.fails => {
                (checked.failures, checked.tally.failed) = (refusal.render(input, true), 1);
            }
            Err(refusal) => {
                checked.remarks = refusal.render(input, self.verbosity == Verbosity::Verbose);
                checked.tally.doubtful = (refusal.rejection.verdict == Verdict::MayHideGame).into();
            }
        }
        checked
    }

    fn check_part(&self, input: &Input, part: &Part, settings: &Settings, checked: &mut Checked) {
        let (item, position) = (&part.item, settings.position.as_ref());
        let Some(game) = item.game() else { return };
        if let Some(Err(cause)) = position.map(|position| position.check_length(game)) {
            let name = part.name(input);
            checked.failures += &format!("error: {name}: the position does not suit it: {cause}\n");
            checked.tally.failed = 1;
            return;
        }
        let target =
            Target { game, provenance: &item.provenance, diagnostics: &item.diagnostics, position };
        let mut findings = lint::check(target, &settings.levels);
        let tally = Tally::of(&findings);
        if self.verbosity == Verbosity::Verbose {
            checked.remarks += &format!("{}: {}\n", part.name(input), tally.findings());
        } else if self.verbosity == Verbosity::Quiet && self.format == Format::Human {
            findings.retain(Diagnostic::is_error);
        }
        checked.findings.extend(self.format.render(input, part, &findings, self.colour));
        checked.tally.add(&tally);
    }
}

impl Tally {
    fn of(findings: &[Diagnostic]) -> Self {
        let count = |severity| findings.iter().filter(|found| found.severity == severity).count();
        let (errors, warnings) = (count(Severity::Error), count(Severity::Warning));
        Self { games: 1, errors, warnings, ..Self::default() }
    }

    fn add(&mut self, other: &Self) {
        self.games += other.games;
        self.errors += other.errors;
        self.warnings += other.warnings;
        self.failed += other.failed;
        self.doubtful += other.doubtful;
    }

    fn findings(&self) -> String {
        format!("{}, {}", counted(self.errors, "error"), counted(self.warnings, "warning"))
    }

    fn summary(&self) -> String {
        let mut summary = format!("checked {}: {}", counted(self.games, "game"), self.findings());
        for (count, fate) in [(self.failed, "failed"), (self.doubtful, "may hide a game")] {
            if count > 0 {
                summary += &format!("; {} {fate}", counted(count, "file"));
            }
        }
        summary + "\n"
    }
}
