//! A word list for people: in columns, or as a table with a row for each word.

use std::fmt::Write;

use crossterm::style::Stylize;

use super::Selection;
use crate::diag::counted;
use crate::ir::{Cut, ListedWord, Synonyms, WordFlaw, WordKind, WordOwner};

const GUTTER: usize = 2;
const TITLES: [&str; 6] = ["WORD", "KINDS", "NUMBER", "CODES", "DATA", "NOTES"];
/// A note names this many of the characters that may finish a word.
const CHARACTERS_SHOWN: usize = 16;

pub(super) fn heading(name: &str, selection: &Selection<'_>, colour: bool) -> String {
    let owner = match &selection.list.owner {
        WordOwner::Story { version, release, serial } => {
            let serial =
                serial.as_ref().map_or(String::new(), |serial| format!(", serial {serial}"));
            format!("version {version}, release {release}{serial}")
        }
        WordOwner::Game(dialect) => dialect.to_string(),
    };
    let (shown, all) = (selection.words.len(), selection.list.words.len());
    let share = if shown == all { String::new() } else { format!("{shown} of ") };
    let heading = format!("{name}: {owner}, {share}{}", counted(all, "word"));
    if colour { format!("{}\n", heading.bold()) } else { heading + "\n" }
}

/// The words run down each column, as `ls` sets them.
pub(super) fn columns(words: &[&ListedWord], width: usize) -> String {
    let cells: Vec<String> = words.iter().map(|word| visible(&word.spelling)).collect();
    let cell_width = widest(&cells) + GUTTER;
    let rows = cells.len().div_ceil(((width + GUTTER) / cell_width).max(1));
    let row =
        |first| line("", cells.iter().skip(first).step_by(rows).map(|cell| (cell, cell_width)));
    (0..rows).map(row).collect()
}

/// A column that no word has anything for is left out.
pub(super) fn table(selection: &Selection<'_>, prefix: &str, with_titles: bool) -> String {
    let synonyms = selection.list.synonyms();
    let mut rows: Vec<_> = selection.words.iter().map(|word| cells(word, &synonyms)).collect();
    let is_used = |&column: &usize| rows.iter().any(|row| !row[column].is_empty());
    let used: Vec<usize> = (0..TITLES.len()).filter(is_used).collect();
    if with_titles && !rows.is_empty() {
        rows.insert(0, TITLES.map(String::from));
    }
    let mut widths: Vec<usize> =
        used.iter().map(|&column| widest(rows.iter().map(|row| &row[column])) + GUTTER).collect();
    // Nothing follows the last column, and it can be very wide.
    widths.pop();
    let widths = || widths.iter().copied().chain([0]);
    rows.iter()
        .map(|row| line(prefix, used.iter().map(|&column| &row[column]).zip(widths())))
        .collect()
}

fn line<'a>(prefix: &str, cells: impl Iterator<Item = (&'a String, usize)>) -> String {
    let mut line = prefix.to_owned();
    for (cell, width) in cells {
        let _ = write!(line, "{cell:width$}");
    }
    line.truncate(line.trim_end_matches(' ').len());
    line + "\n"
}

fn widest<'a>(cells: impl IntoIterator<Item = &'a String>) -> usize {
    cells.into_iter().map(|cell| cell.chars().count()).max().unwrap_or_default()
}

/// A space in a word would be lost among those between the columns.
fn visible(spelling: &str) -> String {
    spelling.replace(' ', "␣")
}

fn cells(word: &ListedWord, synonyms: &Synonyms<'_>) -> [String; TITLES.len()] {
    let hex =
        |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(" ");
    let synonyms: Vec<String> = synonyms.of(word).into_iter().map(visible).collect();
    let same_as = (!synonyms.is_empty()).then(|| format!("same as {}", synonyms.join(" ")));
    let notes: Vec<String> =
        [cut_note(word), word.flaw.map(flaw_note), same_as].into_iter().flatten().collect();
    [
        visible(&word.spelling),
        word.kinds.iter().map(WordKind::name).collect::<Vec<_>>().join(","),
        word.number().map(|number| number.to_string()).unwrap_or_default(),
        hex(&word.codes),
        hex(&word.data),
        notes.join("; "),
    ]
}

fn cut_note(word: &ListedWord) -> Option<String> {
    let (place, hidden) = match &word.cut {
        Cut::No => return None,
        Cut::Maybe => return Some("may be cut short".into()),
        Cut::InShift(hidden) => ("after a shift", hidden),
        Cut::InEscape(hidden) => ("inside an escape", hidden),
    };
    let Some(typed) = word.typed() else { return Some(format!("cut {place}")) };
    let mut shown: String = hidden.chars().take(CHARACTERS_SHOWN).collect();
    if shown.len() < hidden.len() {
        shown.push('…');
    }
    Some(format!("cut {place}: type {typed} (its last character is any of {shown})"))
}

fn flaw_note(flaw: WordFlaw) -> String {
    let why = match flaw {
        WordFlaw::Macro => "it holds a macro code",
        WordFlaw::UndefinedCharacter => "it holds an undefined character",
        WordFlaw::EndBit => "its end bit is missing or misplaced",
        WordFlaw::Untypeable => "no typed word is spelt so",
    };
    format!("never matches: {why}")
}
