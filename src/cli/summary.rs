//! Tells the user what happened to the inputs of a run, briefly however many there are.
//!
//! Each failure gets its line. The diagnostics and remarks about files that were found by walking are
//! printed until they fill a few lines. All are counted by cause, for a table at the end.

use std::collections::BTreeMap;

use super::console::{Console, skipped_line};
use crate::batch::{Fault, Input, Refusal, WriteError};
use crate::diag::{Findings, Renderer, counted};
use crate::front::{Cause, Verdict};
use crate::ir::Origin;

/// How many lines of remarks are printed as they come, without `--verbose`.
const MOST_REMARK_LINES: usize = 9;
/// With a line for the rest, a hint and the totals, a summary has at most 20 lines.
const MOST_ROWS: usize = 17;

/// What became of a file, with the most important first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fate {
    Failed,
    Moved,
    Removed,
    Kept,
    MayHideGame,
    NotRead,
    Warned,
    Skipped,
}

impl Fate {
    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Failed => "failed",
            Self::Moved => "moved aside",
            Self::Removed => "removed",
            Self::Kept => "not pruned",
            Self::MayHideGame => "may hide a game",
            Self::NotRead => "not read",
            Self::Warned => "remarks",
            Self::Skipped => "skipped",
        }
    }
}

/// What files are counted under.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Why {
    Rejected(Cause),
    /// A clause without names or numbers.
    Clause(String),
}

impl From<&str> for Why {
    fn from(clause: &str) -> Self {
        Self::Clause(clause.to_owned())
    }
}

impl From<&Fault> for Why {
    fn from(fault: &Fault) -> Self {
        match fault {
            Fault::Rejected(rejection) => Self::Rejected(rejection.cause),
            Fault::HasErrors(_) => "errors in the text".into(),
            Fault::Damaged(_) => "a damaged game; see --salvage".into(),
            Fault::NeedsFolder { .. } => "-o must be a folder".into(),
            Fault::Script(_) | Fault::Reported(_) => "a fault in a script or a quote".into(),
            Fault::Write(WriteError::IsInput(_)) => "an output would replace an input".into(),
            Fault::Write(WriteError::Edited(_)) => "an output has been edited; see --force".into(),
            Fault::Write(WriteError::Foreign(_)) => {
                "another file is in the way; see --force".into()
            }
            Fault::Write(_) => "an output cannot be written or removed".into(),
            // The others say their cause before a colon, and the details after it.
            other => other.to_string().split(':').next().unwrap_or_default().into(),
        }
    }
}

pub(super) struct Summary<'a> {
    console: &'a Console,
    counts: BTreeMap<(Fate, Why), usize>,
    remark_lines: usize,
    /// Whether anything was counted without being printed.
    has_unprinted: bool,
}

impl<'a> Summary<'a> {
    pub(super) fn new(console: &'a Console) -> Self {
        Self { console, counts: BTreeMap::new(), remark_lines: 0, has_unprinted: false }
    }

    pub(super) fn count(&self, wanted: Fate) -> usize {
        self.counts.iter().filter(|((fate, _), _)| *fate == wanted).map(|(_, count)| count).sum()
    }

    pub(super) fn has_more_than_skips(&self) -> bool {
        self.counts.keys().any(|(fate, _)| *fate != Fate::Skipped)
    }

    /// Reports an input that was skipped or failed.
    pub(super) fn refused(&mut self, input: &Input, refusal: &Refusal) {
        if refusal.fails {
            return self.failed(&input.name, &refusal.fault);
        }
        let (console, why) = (self.console, Why::from(&refusal.fault));
        let line = || skipped_line(&input.name, &refusal.fault);
        match refusal.fault.verdict() {
            Verdict::MayHideGame => self.remark(Fate::MayHideGame, why, line),
            Verdict::PassedOver => self.remark(Fate::NotRead, why, line),
            _ if console.is_verbose() => self.remark(Fate::Skipped, why, line),
            _ => {
                self.tally(Fate::Skipped, why);
                self.has_unprinted = true;
            }
        }
    }

    /// Reports a fault that fails the run.
    pub(super) fn failed(&mut self, name: &str, fault: &Fault) {
        self.console.error(&self.console.describe_fault(name, fault));
        self.tally(Fate::Failed, fault.into());
    }

    /// Reports what was found in reading or writing a game. Nothing is held back about a game that
    /// the user named, or a source with mistakes.
    pub(super) fn findings(&mut self, input: &Input, findings: &Findings) {
        let Findings { name, origin, diagnostics } = findings;
        let Some(worst) = diagnostics.iter().rev().max_by_key(|it| it.severity) else { return };
        if input.named || worst.is_error() && matches!(origin, Origin::Text(_)) {
            return self.console.findings(findings);
        }
        self.tally(Fate::Warned, Why::Clause(format!("{}[{}]", worst.severity, worst.code)));
        let renderer = Renderer::new(name, origin, self.console.colour);
        diagnostics
            .iter()
            .for_each(|diagnostic| self.print_if_room(|| renderer.render(diagnostic)));
    }

    /// Counts something, and prints its text if there is still room.
    pub(super) fn remark(&mut self, fate: Fate, why: Why, text: impl FnOnce() -> String) {
        self.tally(fate, why);
        self.print_if_room(text);
    }

    fn print_if_room(&mut self, text: impl FnOnce() -> String) {
        if self.console.is_verbose() {
            return self.console.remark(&text());
        }
        let text = (self.remark_lines < MOST_REMARK_LINES).then(text);
        match text.filter(|text| self.remark_lines + text.lines().count() <= MOST_REMARK_LINES) {
            Some(text) => {
                self.remark_lines += text.lines().count();
                self.console.remark(&text);
            }
            None => (self.remark_lines, self.has_unprinted) = (MOST_REMARK_LINES, true),
        }
    }

    fn tally(&mut self, fate: Fate, why: Why) {
        *self.counts.entry((fate, why)).or_default() += 1;
    }

    /// Prints the table of causes, unless the few lines above it have said everything.
    pub(super) fn print_table(&self) {
        let total: usize = self.counts.values().sum();
        if !self.has_unprinted && total <= MOST_REMARK_LINES {
            return;
        }
        let mut rows: Vec<_> =
            self.counts.iter().map(|((fate, why), n)| (*fate, *n, why)).collect();
        rows.sort_by_key(|&(fate, count, _)| (fate, std::cmp::Reverse(count)));
        // Each fate gets its commonest cause before any gets its second, and so on.
        let rank = |place: usize| place - rows.partition_point(|row| row.0 < rows[place].0);
        let mut places: Vec<usize> = (0..rows.len()).collect();
        places.sort_by_key(|&place| rank(place));
        places.truncate(MOST_ROWS);
        places.sort_unstable();
        let (mut text, mut rest) = (String::new(), total);
        for &(fate, count, why) in places.iter().map(|&place| &rows[place]) {
            let files = match why {
                Why::Rejected(cause) => cause.counted(count),
                Why::Clause(clause) => format!("{} ({clause})", counted(count, "file")),
            };
            text += &match why {
                Why::Rejected(Cause::HiddenGame) if fate != Fate::Failed => {
                    format!("  skipped: {files}\n")
                }
                _ => format!("  {}: {files}\n", fate.label()),
            };
            rest -= count;
        }
        if rest > 0 {
            text += &format!("  and {rest} more, for other causes\n");
        }
        if self.has_unprinted {
            text += "  --verbose gives the details\n";
        }
        self.console.remark(&text);
    }
}
