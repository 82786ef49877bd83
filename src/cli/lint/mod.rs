//! `quillsmith lint`.

mod human;
mod levels;
mod output;
mod record;
mod sarif;

use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;

use clap::Args;
use levels::LevelArguments;
use output::{Format, Printer};

use super::arguments::{Reading, Walking, given_position};
use super::console::takes_colour;
use super::summary::{Fate, Summary};
use super::{Console, Failure, Status, Verbosity};
use crate::batch::{Fault, Input, Part, Settings};
use crate::diag::{Severity, counted};
use crate::front::Wanted;
use crate::lint::{self, Lint, Reported, Target};

#[derive(Args)]
#[command(after_help = "\
Examples:
  quillsmith lint game.sce --deny warnings
  quillsmith lint archive/ --allow warnings --format json
  quillsmith lint --explain dead-entry")]
pub(super) struct Arguments {
    /// Files, folders or archives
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

/// The number of findings in one game, or in several.
#[derive(Default)]
struct Tally {
    games: usize,
    errors: usize,
    warnings: usize,
    notes: usize,
}

/// What came of one game.
struct Checked {
    /// Each as the format prints it.
    findings: Vec<String>,
    rules: BTreeSet<&'static str>,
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
    let position = given_position(arguments.position.as_deref())?;
    let settings = Settings { levels, position, ..Settings::default() };
    let opener = arguments.reading.opener(Wanted::GAMES, settings);
    let driver = arguments.walking.driver(&arguments.inputs, opener)?;
    let least =
        if console.verbosity == Verbosity::Quiet { Severity::Error } else { Severity::Note };
    let (format, colour) = (arguments.format, takes_colour(&io::stdout()));
    let check = |input: &Input, part: &Part| {
        findings_of(part).map(|findings| Checked {
            findings: format.render(input, part, &findings, least, colour),
            rules: findings.iter().map(|found| found.diagnostic.code).collect(),
            tally: Tally::of(&findings),
        })
    };

    let mut printer = Printer::start(format, console)?;
    let (mut summary, mut total) = (Summary::new(console), Tally::default());
    console.drive(
        &driver,
        |input, part| (check(input, &part), part.name),
        |done| {
            if let Err(refusal) = &done.result {
                summary.refused(done.input, refusal);
                if refusal.fails {
                    printer.failures.push(format!("{}: {}", done.input.name, refusal.fault));
                }
            }
            for (checked, name) in done.result.into_iter().flatten() {
                match checked {
                    Ok(Checked { findings, rules, tally }) => {
                        printer.findings(&findings, rules)?;
                        if console.is_verbose() {
                            console.remark(&format!("{name}: {}\n", tally.findings()));
                        }
                        total.add(&tally);
                    }
                    Err(fault) => {
                        summary.failed(&name, &fault);
                        printer.failures.push(format!("{name}: {fault}"));
                    }
                }
            }
            Ok(())
        },
    )?;
    summary.print_table();
    let failed = summary.count(Fate::Failed);
    if total.games == 0 && failed == 0 {
        let files = counted(driver.plan.inputs.len(), "file");
        let message = format!("found no game in {files}; --verbose says what each is");
        console.error(&format!("error: {message}\n"));
        printer.failures.push(message);
    } else {
        console.remark(&total.last_line(&summary));
    }
    printer.finish()?;
    Ok(Status::failed_if(total.games == 0 || total.errors > 0 || failed > 0))
}

fn findings_of(part: &Part) -> Result<Vec<Reported>, Fault> {
    let (item, position) = (&part.item, part.settings.position.as_ref());
    let game = part.game()?;
    position.map_or(Ok(()), |it| it.check_length(game)).map_err(Fault::Position)?;
    let target = Target {
        game,
        provenance: &item.provenance,
        diagnostics: &item.diagnostics,
        position,
        goal: part.settings.goal.as_deref(),
    };
    Ok(lint::check_with_causes(target, &part.settings.levels))
}

impl Tally {
    fn of(findings: &[Reported]) -> Self {
        let count =
            |severity| findings.iter().filter(|it| it.diagnostic.severity == severity).count();
        let [errors, warnings, notes] =
            [Severity::Error, Severity::Warning, Severity::Note].map(count);
        Self { games: 1, errors, warnings, notes }
    }

    fn add(&mut self, other: &Self) {
        self.games += other.games;
        self.errors += other.errors;
        self.warnings += other.warnings;
        self.notes += other.notes;
    }

    fn findings(&self) -> String {
        let faults =
            format!("{}, {}", counted(self.errors, "error"), counted(self.warnings, "warning"));
        if self.notes == 0 { faults } else { format!("{faults}, {}", counted(self.notes, "note")) }
    }

    fn last_line(&self, summary: &Summary<'_>) -> String {
        let mut line = format!("checked {}: {}", counted(self.games, "game"), self.findings());
        for fate in [Fate::Failed, Fate::MayHideGame, Fate::NotRead] {
            if let count @ 1.. = summary.count(fate) {
                line += &format!("; {} {}", counted(count, "file"), fate.label());
            }
        }
        line + "\n"
    }
}
