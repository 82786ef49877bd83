//! Writes `.cpz` files, the puzzle collections of the DOS cryptogram game Cipher 1.2.

mod author;
mod findings;
pub(crate) mod numbering;
mod selection;
mod sheet;

pub(crate) use findings::Source;
pub(crate) use selection::{Choice, Selection, Treatment};

use super::{EmitError, Emitted, Format, Job, Output};
use crate::ir::cipher_board::MOST_PUZZLES;
use crate::ir::{Puzzle, PuzzleKind, PuzzleSet, code_page_437};
use findings::{Findings, note};

/// The puzzles of a `.cpz` as they are, or those that can be made from a file of quotes.
fn puzzles(set: &PuzzleSet, job: &Job<'_>) -> (Vec<Puzzle>, Emitted) {
    let sources = [Source::new(job.title, set, job.provenance)];
    if set.heading.is_some() {
        let diagnostics = Findings::of_kept_file(&sources).folded_diagnostics();
        return (set.puzzles.clone(), Emitted { diagnostics, ..Emitted::default() });
    }
    let selection = Selection::new(&sources, &[], Treatment::Plain, &Choice::default());
    let mut diagnostics = selection.findings.folded_diagnostics();
    if !diagnostics.is_empty() {
        diagnostics.push(note("quote-count", selection.summary()));
    }
    let failure = (selection.count() == 0).then(|| "none of its quotes makes a puzzle".into());
    (selection.puzzles().collect(), Emitted { diagnostics, failure, ..Emitted::default() })
}

pub(super) fn emit_sheet(set: &PuzzleSet, job: &Job<'_>) -> Result<Emitted, EmitError> {
    let (puzzles, mut emitted) = puzzles(set, job);
    if emitted.failure.is_none() {
        let kind = set.kind().unwrap_or(PuzzleKind::Standard);
        let page = sheet::page(job.title, kind, &puzzles).map_err(EmitError::Failed)?;
        emitted.outputs = Emitted::file(Format::Html, page).outputs;
    }
    Ok(emitted)
}

pub(super) fn emit(set: &PuzzleSet, job: &Job<'_>) -> Result<Emitted, EmitError> {
    let (puzzles, mut emitted) = puzzles(set, job);
    let files: Vec<Vec<u8>> = match set.heading.as_deref() {
        Some(heading) if puzzles.is_empty() => vec![encode(heading, &[])],
        Some(heading) => encode_all(heading, puzzles.into_iter()).collect(),
        None => encode_all(PuzzleKind::Standard.heading(), puzzles.into_iter()).collect(),
    };
    let (count, is_split) = (files.len(), files.len() > 1);
    if is_split {
        let message = format!(
            "a file holds {MOST_PUZZLES} puzzles, so these take {count}; \
             `cipher build -o NAME.CPZ` gives them names that fit DOS"
        );
        emitted.diagnostics.push(note("split", message));
    }
    emitted.outputs.extend((1..).zip(files).map(|(number, bytes)| Output {
        ending: if is_split { format!(".part{number}.cpz") } else { ".cpz".into() },
        bytes,
    }));
    Ok(emitted)
}

/// As many files as the puzzles need, made one at a time.
pub(crate) fn encode_all(
    heading: &str,
    mut puzzles: impl Iterator<Item = Puzzle>,
) -> impl Iterator<Item = Vec<u8>> {
    std::iter::from_fn(move || {
        let file: Vec<Puzzle> = puzzles.by_ref().take(MOST_PUZZLES).collect();
        (!file.is_empty()).then(|| encode(heading, &file))
    })
}

fn encode(heading: &str, puzzles: &[Puzzle]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut line = |text: &str, shift: u8| {
        let stored = |c| code_page_437::encode(c).unwrap_or(b'?').wrapping_add(shift);
        bytes.extend(text.chars().map(stored).chain(*b"\r\n"));
    };
    line(heading, 0);
    line(&puzzles.len().to_string(), 0);
    puzzles.iter().for_each(|puzzle| line(&(puzzle.status as u8).to_string(), 0));
    // A standard file keeps its answers from a glance by adding one to each byte.
    let shift = u8::from(PuzzleKind::of_heading(heading) == PuzzleKind::Standard);
    for puzzle in puzzles {
        line(&puzzle.quote, shift);
        line(&puzzle.author, shift);
    }
    bytes
}
