//! What became of each input of a conversion, as counts and as JSON or CSV.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::convert::{Converted, Delivery, Settled};
use super::ownership::start_of;
use super::{Part, UsageError, shown};
use crate::diag::printable;
use crate::front::{Cause, Content, Verdict};

#[rustfmt::skip]
const CSV_COLUMNS: [&str; 15] = [
    "input", "outcome", "reason", "may_hide_game", "container", "games", "dialects", "duplicate_of",
    "outputs", "titles", "ifids", "sha256", "stored_names", "cause", "author",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Outcome {
    Converted,
    Skipped,
    Failed,
}

#[derive(Debug, Serialize)]
struct InputReport {
    input: String,
    outcome: Outcome,
    reason: Option<String>,
    /// What kind of file it is, if it was turned away as a whole.
    cause: Option<&'static str>,
    may_hide_game: bool,
    container: Option<&'static str>,
    games: Vec<PartReport>,
    outputs: Vec<String>,
}

#[derive(Debug, Serialize)]
pub(crate) struct PartReport {
    part: usize,
    kind: &'static str,
    dialect: Option<&'static str>,
    #[serde(flatten)]
    identity: Option<Identity>,
    /// The first input of the run that holds the same.
    duplicate_of: Option<String>,
    outputs: Vec<String>,
    #[serde(skip)]
    container: &'static str,
    #[serde(skip)]
    content_hash: Option<u64>,
}

/// What a catalogue needs to tell one game from another.
#[derive(Debug, Serialize)]
pub(crate) struct Identity {
    pub(crate) title: String,
    pub(crate) author: Option<String>,
    /// Its identifier under the Treaty of Babel, which is the same whatever file it came in.
    pub(crate) ifid: Option<String>,
    /// Of the file, or of the archive's member, that it was read from.
    pub(crate) sha256: String,
    /// The name of its file on the disk or tape.
    pub(crate) stored_name: Option<String>,
}

impl Identity {
    /// `None` unless the part was opened for a catalogue.
    pub(crate) fn of(part: &Part) -> Option<Self> {
        Some(Self {
            sha256: part.sha256?.iter().map(|byte| format!("{byte:02x}")).collect(),
            title: printable(&part.title).into_owned(),
            author: part.settings.author.as_deref().map(|author| printable(author).into_owned()),
            ifid: part.item.game().map(|game| game.ifid().to_string()),
            stored_name: part.item.provenance.stored_name.clone(),
        })
    }
}

impl PartReport {
    pub(super) fn new(part: &Part) -> Self {
        let (content, identity) = (&part.item.content, Identity::of(part));
        let content_hash = identity.is_some().then(|| {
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
            identity,
            duplicate_of: None,
            outputs: Vec::new(),
            container: part.container,
            content_hash,
        }
    }
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct Counts {
    pub(crate) files: usize,
    pub(crate) converted: usize,
    pub(crate) skipped: usize,
    /// Among the skipped.
    pub(crate) may_hide_game: usize,
    /// Among the skipped: too large, encrypted, cut off, or a broken link.
    pub(crate) not_read: usize,
    pub(crate) failed: usize,
    pub(crate) games: usize,
    pub(crate) outputs: usize,
    /// Whether `games` counts word lists or puzzle collections too.
    #[serde(skip)]
    pub(crate) has_other_items: bool,
}

#[derive(Debug, Serialize)]
pub(crate) struct Report {
    pub(crate) summary: Counts,
    inputs: Vec<InputReport>,
    /// Without a form only the counts are kept, so that memory does not grow with the run.
    #[serde(skip)]
    form: Option<ReportForm>,
    #[serde(skip)]
    first_seen: HashMap<u64, String>,
}

impl Report {
    pub(crate) fn new(form: Option<ReportForm>) -> Self {
        Self { summary: Counts::default(), inputs: Vec::new(), form, first_seen: HashMap::new() }
    }

    pub(crate) fn add(&mut self, Settled { input, parts, refusal }: Settled<'_>) {
        let first_fault = parts.iter().find_map(|part| part.delivery.faults.first());
        let verdict = refusal.as_ref().map(|refusal| refusal.fault.verdict());
        let counts = &mut self.summary;
        let (outcome, count) = match (&refusal, first_fault) {
            (None, None) => (Outcome::Converted, &mut counts.converted),
            (Some(refusal), _) if !refusal.fails => (Outcome::Skipped, &mut counts.skipped),
            _ => (Outcome::Failed, &mut counts.failed),
        };
        *count += 1;
        counts.files += 1;
        let is_skipped_as = |wanted| outcome == Outcome::Skipped && verdict == Some(wanted);
        counts.may_hide_game += usize::from(is_skipped_as(Verdict::MayHideGame));
        counts.not_read += usize::from(is_skipped_as(Verdict::PassedOver));
        for Converted { report, delivery, .. } in &parts {
            counts.outputs += delivery.outputs.len();
            counts.games += usize::from(!delivery.outputs.is_empty());
            counts.has_other_items |= report.dialect.is_none();
        }
        if self.form.is_none() {
            return;
        }
        let reason = refusal.as_ref().map(|it| &it.fault).or(first_fault).map(ToString::to_string);
        let games: Vec<PartReport> = parts.into_iter().map(|part| self.completed(part)).collect();
        self.inputs.push(InputReport {
            input: input.name.clone(),
            outcome,
            reason,
            cause: refusal.and_then(|refusal| refusal.fault.cause()).map(Cause::name),
            may_hide_game: verdict == Some(Verdict::MayHideGame),
            container: games.first().map(|game| game.container),
            outputs: games.iter().flat_map(|game| game.outputs.clone()).collect(),
            games,
        });
    }

    fn completed(&mut self, part: Converted) -> PartReport {
        let Converted { mut report, findings, delivery, .. } = part;
        if let Some(hash) = report.content_hash {
            report.duplicate_of = self.first_seen.get(&hash).cloned();
            self.first_seen.entry(hash).or_insert(findings.name);
        }
        PartReport { outputs: all_shown(&delivery.outputs), ..report }
    }

    /// The index of a folder's pages counts as an output of the last input that has one.
    pub(crate) fn add_index(&mut self, index: &Delivery) {
        self.summary.outputs += index.outputs.len();
        if let Some(last) = self.inputs.iter_mut().rfind(|input| !input.outputs.is_empty()) {
            last.outputs.extend(all_shown(&index.outputs));
        }
    }

    pub(crate) fn encode(&self) -> std::io::Result<Vec<u8>> {
        match self.form {
            Some(ReportForm::Csv) => self.csv(),
            _ => Ok((serde_json::to_string_pretty(self)? + "\n").into_bytes()),
        }
    }

    /// One row for each input. A cell that lists several things separates them with `; `.
    fn csv(&self) -> std::io::Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(CSV_COLUMNS)?;
        for input in &self.inputs {
            let of_games = |cell: fn(&PartReport) -> Option<&str>| {
                input.games.iter().filter_map(cell).collect::<Vec<_>>().join("; ")
            };
            let first = input.games.first().and_then(|game| game.identity.as_ref());
            let cells: [String; CSV_COLUMNS.len()] = [
                input.input.clone(),
                format!("{:?}", input.outcome).to_lowercase(),
                input.reason.clone().unwrap_or_default(),
                input.may_hide_game.to_string(),
                input.container.unwrap_or_default().to_owned(),
                input.games.len().to_string(),
                of_games(|game| game.dialect),
                of_games(|game| game.duplicate_of.as_deref()),
                input.outputs.join("; "),
                of_games(|game| Some(&game.identity.as_ref()?.title)),
                of_games(|game| game.identity.as_ref()?.ifid.as_deref()),
                first.map(|identity| identity.sha256.clone()).unwrap_or_default(),
                of_games(|game| game.identity.as_ref()?.stored_name.as_deref()),
                input.cause.unwrap_or_default().to_owned(),
                first.and_then(|identity| identity.author.clone()).unwrap_or_default(),
            ];
            writer.write_record(cells.map(not_a_formula))?;
        }
        writer.into_inner().map_err(|error| error.into_error())
    }
}

fn all_shown(paths: &[PathBuf]) -> Vec<String> {
    paths.iter().map(|path| shown(path)).collect()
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

/// Whether a regular file is empty, or starts as our reports do.
pub(crate) fn is_earlier_report(path: &Path) -> bool {
    let openings = [CSV_COLUMNS[..4].join(","), "{\n  \"summary\": {\n    \"files\"".to_owned()];
    start_of(path).is_ok_and(|start| {
        start.is_empty() || openings.iter().any(|opening| start.starts_with(opening.as_bytes()))
    })
}
