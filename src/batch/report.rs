//! What became of each input, as a summary line and as JSON or CSV.

use std::collections::HashMap;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use serde::{Serialize, Serializer};

use super::{Input, Part, Refusal, UsageError, shown};
use crate::back::html::IndexEntry;
use crate::diag::counted;
use crate::front::{Content, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Outcome {
    Converted,
    Skipped,
    Failed,
}

#[derive(Debug, Serialize)]
pub(crate) struct InputReport {
    pub(crate) input: String,
    pub(crate) outcome: Outcome,
    pub(crate) reason: Option<String>,
    pub(crate) may_hide_game: bool,
    pub(crate) container: Option<&'static str>,
    pub(crate) games: Vec<PartReport>,
    #[serde(serialize_with = "paths")]
    pub(crate) outputs: Vec<PathBuf>,
    /// For standard error: diagnostics and the reason, rendered.
    #[serde(skip)]
    pub(crate) messages: String,
    /// For standard output: what `--check` found, one entry for each file.
    #[serde(skip)]
    pub(crate) differences: Vec<String>,
}

#[derive(Debug, Serialize)]
pub(crate) struct PartReport {
    pub(crate) part: usize,
    pub(crate) kind: &'static str,
    pub(crate) dialect: Option<&'static str>,
    /// The first input of the run that holds the same.
    pub(crate) duplicate_of: Option<String>,
    #[serde(serialize_with = "paths")]
    pub(crate) outputs: Vec<PathBuf>,
    #[serde(skip)]
    pub(crate) name: String,
    #[serde(skip)]
    pub(super) index_entry: Option<IndexEntry>,
    #[serde(skip)]
    fingerprint: Option<u64>,
}

fn paths<S: Serializer>(paths: &[PathBuf], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(paths.iter().map(|path| shown(path)))
}

impl InputReport {
    pub(super) fn converted(input: &Input, container: &'static str) -> Self {
        Self {
            input: input.name.clone(),
            outcome: Outcome::Converted,
            reason: None,
            may_hide_game: false,
            container: Some(container),
            games: Vec::new(),
            outputs: Vec::new(),
            messages: String::new(),
            differences: Vec::new(),
        }
    }

    pub(super) fn refused(input: &Input, refusal: &Refusal, messages: String) -> Self {
        Self {
            outcome: if refusal.fails { Outcome::Failed } else { Outcome::Skipped },
            reason: Some(refusal.rejection.reason.clone()),
            may_hide_game: refusal.rejection.verdict == Verdict::MayHideGame,
            container: None,
            messages,
            ..Self::converted(input, "")
        }
    }

    pub(super) fn verbose_line(&self) -> String {
        let outputs: Vec<String> = self.outputs.iter().map(|path| shown(path)).collect();
        match (self.outcome, &self.reason) {
            (Outcome::Skipped, Some(reason)) => format!("skipped {}: {reason}\n", self.input),
            _ if outputs.is_empty() => String::new(),
            _ => format!("{} -> {}\n", self.input, outputs.join(", ")),
        }
    }

    /// The first reason is the one that the report keeps.
    pub(super) fn fail(&mut self, name: &str, reason: String) {
        self.messages += &format!("error: {name}: {reason}\n");
        self.outcome = Outcome::Failed;
        self.reason.get_or_insert(reason);
    }
}

impl PartReport {
    pub(super) fn new(input: &Input, part: &Part, with_fingerprint: bool) -> Self {
        let content = &part.item.content;
        let fingerprint = with_fingerprint.then(|| {
            let mut hasher = DefaultHasher::new();
            match content {
                // A tape lacks the font that a snapshot of the same game has.
                Content::Game(game) => game.hash_database(&mut hasher),
                _ => content.hash(&mut hasher),
            }
            hasher.finish()
        });
        Self {
            part: part.number,
            kind: content.noun(),
            dialect: part.item.game().map(|game| game.dialect().name()),
            duplicate_of: None,
            outputs: Vec::new(),
            name: part.name(input),
            index_entry: None,
            fingerprint,
        }
    }
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct Summary {
    pub(crate) files: usize,
    pub(crate) converted: usize,
    pub(crate) skipped: usize,
    /// Among the skipped.
    pub(crate) may_hide_game: usize,
    pub(crate) failed: usize,
    pub(crate) games: usize,
    pub(crate) outputs: usize,
    #[serde(skip)]
    checking: bool,
    #[serde(skip)]
    only_games: bool,
}

#[derive(Debug, Serialize)]
pub(crate) struct Report {
    pub(crate) summary: Summary,
    pub(crate) inputs: Vec<InputReport>,
}

impl Report {
    pub(super) fn new(mut inputs: Vec<InputReport>, checking: bool) -> Self {
        let mut summary =
            Summary { files: inputs.len(), checking, only_games: true, ..Summary::default() };
        let mut first_seen: HashMap<u64, String> = HashMap::new();
        for input in &mut inputs {
            match input.outcome {
                Outcome::Converted => summary.converted += 1,
                Outcome::Skipped => summary.skipped += 1,
                Outcome::Failed => summary.failed += 1,
            }
            summary.may_hide_game +=
                usize::from(input.outcome == Outcome::Skipped && input.may_hide_game);
            summary.outputs += input.outputs.len();
            for part in &mut input.games {
                summary.games += usize::from(!part.outputs.is_empty());
                summary.only_games &= part.dialect.is_some();
                if let Some(fingerprint) = part.fingerprint {
                    part.duplicate_of = first_seen.get(&fingerprint).cloned();
                    first_seen.entry(fingerprint).or_insert_with(|| part.name.clone());
                }
            }
        }
        Self { summary, inputs }
    }

    pub(crate) fn encode(&self, form: ReportForm) -> std::io::Result<Vec<u8>> {
        match form {
            ReportForm::Json => Ok((serde_json::to_string_pretty(self)? + "\n").into_bytes()),
            ReportForm::Csv => self.csv(),
        }
    }

    /// One row for each input. A cell that lists several things separates them with `; `.
    fn csv(&self) -> std::io::Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        #[rustfmt::skip]
        writer.write_record([
            "input", "outcome", "reason", "may_hide_game", "container", "games", "dialects",
            "duplicate_of", "outputs",
        ])?;
        for input in &self.inputs {
            let of_games = |cell: fn(&PartReport) -> Option<&str>| {
                input.games.iter().filter_map(cell).collect::<Vec<_>>().join("; ")
            };
            let cells = [
                input.input.clone(),
                format!("{:?}", input.outcome).to_lowercase(),
                input.reason.clone().unwrap_or_default(),
                input.may_hide_game.to_string(),
                input.container.unwrap_or_default().to_owned(),
                input.games.len().to_string(),
                of_games(|game| game.dialect),
                of_games(|game| game.duplicate_of.as_deref()),
                input.outputs.iter().map(|path| shown(path)).collect::<Vec<_>>().join("; "),
            ];
            writer.write_record(cells.map(not_a_formula))?;
        }
        writer.into_inner().map_err(|error| error.into_error())
    }
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn not_a_formula(cell: String) -> String {
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum ReportForm {
    Json,
    Csv,
}

impl ReportForm {
    pub(crate) fn of(path: &Path) -> Result<Self, UsageError> {
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "json" => Ok(Self::Json),
            Some(extension) if extension == "csv" => Ok(Self::Csv),
            _ => Err(UsageError(format!("--report {} must end in .json or .csv", shown(path)))),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = if self.checking { "checked" } else { "wrote" };
        let (outputs, files) = (counted(self.outputs, "output"), counted(self.files, "file"));
        let games = counted(self.games, if self.only_games { "game" } else { "item" });
        write!(f, "{verb} {outputs} for {games}; of {files}, {} converted, ", self.converted)?;
        if self.skipped > 0 {
            let plainly_none = self.skipped - self.may_hide_game;
            write!(
                f,
                "{} skipped ({} may hide a game, {plainly_none} hold none), ",
                self.skipped, self.may_hide_game
            )?;
        }
        write!(f, "{} failed", self.failed)
    }
}
