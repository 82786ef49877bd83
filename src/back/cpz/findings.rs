//! What is wrong with quotes. A finding is small, and becomes a diagnostic only if it is shown.

use std::cell::OnceCell;
use std::ops::Range;

use super::author;
use crate::diag::{Diagnostic, Severity, counted};
use crate::ir::cipher_board::{self, COLUMNS, Misfit, ROWS};
use crate::ir::{LetterCount, Origin, Provenance, Puzzle, PuzzleKind, PuzzleSet};

/// With fewer letters, a puzzle has too many solutions.
pub(super) const FEWEST_LETTERS: usize = 20;
/// How many findings of each kind are shown. One note counts the rest.
const SHOWN: usize = 10;
/// Past this column no excerpt is shown. Finding a column takes time in proportion to it, which
/// would be quadratic for a whole file on one line.
const FARTHEST_COLUMN: usize = 4096;

/// One file of quotes or puzzles.
pub(crate) struct Source<'a> {
    name: &'a str,
    pub(super) set: &'a PuzzleSet,
    text: &'a str,
    line_ends: OnceCell<Vec<u32>>,
}

impl<'a> Source<'a> {
    pub(crate) fn new(name: &'a str, set: &'a PuzzleSet, provenance: &'a Provenance) -> Self {
        let text = match &provenance.origin {
            Origin::Text(text) => text,
            _ => "",
        };
        Self { name, set, text, line_ends: OnceCell::new() }
    }

    fn line_of(&self, offset: usize) -> usize {
        let ends =
            || memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|at| at as u32).collect();
        self.line_ends.get_or_init(ends).partition_point(|end| (*end as usize) < offset) + 1
    }

    fn is_far_along(&self, offset: usize) -> bool {
        let before =
            offset.checked_sub(FARTHEST_COLUMN).and_then(|s| self.text.as_bytes().get(s..offset));
        before.is_some_and(|before| !before.contains(&b'\n'))
    }

    /// Where some words stand in an entry, or else its first line.
    fn narrowed(&self, entry: Range<usize>, words: &str) -> Range<usize> {
        let written = self.text.get(entry.clone()).unwrap_or_default();
        match written.rfind(words).filter(|_| !words.is_empty()) {
            Some(at) => entry.start + at..entry.start + at + words.len(),
            None => entry.start..entry.start + written.find('\n').unwrap_or(written.len()),
        }
    }
}

/// The index of a source, and of a puzzle or a stray (an entry with no quote) within it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Position(u32, u32);

impl Position {
    pub(super) fn all<'a>(
        sources: &'a [Source<'a>],
    ) -> impl Iterator<Item = (Self, &'a Source<'a>, &'a Puzzle)> {
        (0..).zip(sources).flat_map(|(number, source)| {
            let puzzles = (0..).zip(&source.set.puzzles);
            puzzles.map(move |(at, puzzle)| (Self(number, at), source, puzzle))
        })
    }

    fn source<'a>(self, sources: &'a [Source<'a>]) -> &'a Source<'a> {
        &sources[self.0 as usize]
    }

    pub(super) fn puzzle<'a>(self, sources: &'a [Source<'a>]) -> &'a Puzzle {
        &self.source(sources).set.puzzles[self.1 as usize]
    }

    fn place(self, sources: &[Source<'_>]) -> Range<usize> {
        sources[self.0 as usize].set.places.get(self.1 as usize).map_or(0..0, |span| span.range())
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Fault {
    Misfit(Misfit),
    FewLetters,
    /// Holds the earlier copy, unless that is in the file which is added to.
    Repeats(Option<Position>),
    /// Ciphertext among plain quotes, or the other way about.
    OtherKind,
    Stray,
    LongAuthor,
}

/// Each kind's code, and what a summary calls it. All but the last leave a quote out.
const KINDS: [(&str, &str); 8] = [
    ("too-long", "too long for the board"),
    ("long-word", "with a word too long"),
    ("foreign-character", "with a foreign character"),
    ("too-short", "too short"),
    ("duplicate", "repeated"),
    ("other-kind", "of the other kind"),
    ("no-quote", "with no quote"),
    ("long-author", "with an author too long"),
];

impl Fault {
    /// Its index in [`KINDS`].
    fn kind(self) -> usize {
        match self {
            Self::Misfit(Misfit::Rows(_)) => 0,
            Self::Misfit(Misfit::LongWord(_)) => 1,
            Self::Misfit(Misfit::Character(_)) => 2,
            Self::FewLetters => 3,
            Self::Repeats(_) => 4,
            Self::OtherKind => 5,
            Self::Stray => 6,
            Self::LongAuthor => 7,
        }
    }
}

pub(crate) struct Findings<'a> {
    sources: &'a [Source<'a>],
    by_kind: [Vec<(Position, Fault)>; KINDS.len()],
    /// Whether the puzzles are written in spite of their faults.
    are_kept: bool,
}

impl<'a> Findings<'a> {
    pub(super) fn new(sources: &'a [Source<'a>]) -> Self {
        Self { sources, by_kind: Default::default(), are_kept: false }
    }

    /// What would trouble the DOS game in a file that is written as it is.
    pub(super) fn of_kept_file(sources: &'a [Source<'a>]) -> Self {
        let mut findings = Self { are_kept: true, ..Self::new(sources) };
        for (position, _, puzzle) in Position::all(sources) {
            if let Some(misfit) = cipher_board::misfit(puzzle) {
                findings.add(position, Fault::Misfit(misfit));
            }
        }
        findings
    }

    pub(super) fn add(&mut self, position: Position, fault: Fault) {
        self.by_kind[fault.kind()].push((position, fault));
    }

    pub(super) fn add_strays(&mut self) {
        for (number, source) in (0..).zip(self.sources) {
            let count = source.set.strays.len() as u32;
            (0..count).for_each(|at| self.add(Position(number, at), Fault::Stray));
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.by_kind.iter().map(Vec::len).sum()
    }

    pub(super) fn long_authors(&self) -> usize {
        self.by_kind[Fault::LongAuthor.kind()].len()
    }

    pub(super) fn left_out(&self) -> Vec<(usize, &'static str)> {
        let kinds = self.by_kind.iter().zip(KINDS).take(Fault::LongAuthor.kind());
        kinds.map(|(findings, (_, cause))| (findings.len(), cause)).collect()
    }

    /// All, or the first few of each kind, in the inputs' order. Each has the number of its source.
    pub(crate) fn diagnostics(&self, shows_all: bool) -> impl Iterator<Item = (usize, Diagnostic)> {
        let most = if shows_all { usize::MAX } else { SHOWN };
        let mut shown: Vec<_> =
            self.by_kind.iter().flat_map(|kind| kind.iter().take(most)).collect();
        shown.sort_by_key(|(position, fault)| (position.0, self.entry(*position, *fault).start));
        let is_few = shown.len() <= SHOWN * KINDS.len();
        shown.into_iter().map(move |&(position, fault)| {
            let mut diagnostic = self.diagnostic(position, fault);
            let start = self.entry(position, fault).start;
            if !is_few && position.source(self.sources).is_far_along(start) {
                diagnostic.labels.clear();
                diagnostic.notes.push(format!("it is {start} bytes into the text"));
            }
            (position.0 as usize, diagnostic)
        })
    }

    /// A note for each kind that has more than the first few.
    pub(crate) fn folds(&self) -> impl Iterator<Item = Diagnostic> {
        let long_runs = self.by_kind.iter().zip(KINDS).filter(|(run, _)| run.len() > SHOWN);
        long_runs.map(|(run, (code, cause))| {
            let more = run.len() - SHOWN;
            note(code, format!("and {more} more {cause}; `cipher build --verbose` shows each"))
        })
    }

    /// For a single source.
    pub(super) fn folded_diagnostics(&self) -> Vec<Diagnostic> {
        let shown = self.diagnostics(false).map(|(_, diagnostic)| diagnostic);
        shown.chain(self.folds()).collect()
    }

    fn entry(&self, position: Position, fault: Fault) -> Range<usize> {
        match fault {
            Fault::Stray => position.source(self.sources).set.strays[position.1 as usize].0.range(),
            _ => position.place(self.sources),
        }
    }

    fn diagnostic(&self, position: Position, fault: Fault) -> Diagnostic {
        let (source, code) = (position.source(self.sources), KINDS[fault.kind()].0);
        let (message, words) = self.describe(position, fault);
        let place = source.narrowed(self.entry(position, fault), words);
        let diagnostic = match fault {
            Fault::LongAuthor => note(code, message).at(place, ""),
            _ if self.are_kept => Diagnostic::warning(code, message).at(place, "kept as it is"),
            _ => Diagnostic::warning(code, message).at(place, "left out"),
        };
        let Fault::Repeats(Some(first)) = fault else { return diagnostic };
        let earlier = first.source(self.sources);
        let line = earlier.line_of(first.place(self.sources).start);
        diagnostic.with_note(format!("the first is at line {line} of {}", earlier.name))
    }

    /// The message, and the words that are at fault, if it is not the whole entry.
    fn describe(&self, position: Position, fault: Fault) -> (String, &str) {
        let set = position.source(self.sources).set;
        let puzzle = || position.puzzle(self.sources);
        // A `.cpz` hides its answers, and so do messages about it.
        let subject = || match set.kind() {
            Some(_) => format!("puzzle {}", position.1 + 1),
            None => opening(&puzzle().quote),
        };
        let mut words = "";
        let message = match fault {
            Fault::Stray => set.strays[position.1 as usize].1.to_owned(),
            Fault::Misfit(Misfit::Rows(rows)) => {
                let with = if puzzle().author.is_empty() { "" } else { " with its author" };
                format!("{} needs {rows} rows{with}, and the board has {ROWS}", subject())
            }
            Fault::Misfit(Misfit::LongWord(at)) => {
                words = puzzle().quote[at..].split(' ').next().unwrap_or_default();
                let (subject, length, most) = (subject(), words.chars().count(), COLUMNS - 1);
                format!("{subject} has a word of {length} characters; over {most} hangs the game")
            }
            Fault::Misfit(Misfit::Character(character)) => {
                format!("{} has `{character}`, which the board cannot show", subject())
            }
            Fault::FewLetters => {
                let letters = counted(LetterCount::of(puzzle()).letters, "letter");
                format!("{} has {letters}, and a puzzle needs {FEWEST_LETTERS}", subject())
            }
            Fault::Repeats(Some(_)) => format!("{} repeats an earlier quote", subject()),
            Fault::Repeats(None) => format!("{} is in the puzzle file already", subject()),
            Fault::OtherKind if set.kind() == Some(PuzzleKind::User) => {
                format!("{} has no solution, so it needs --ciphertext", subject())
            }
            Fault::OtherKind => {
                format!("{} is plain text, and --ciphertext would show it", subject())
            }
            Fault::LongAuthor => {
                let line = &puzzle().author;
                words = author::without_source(line);
                let short = author::shortened(line).to_ascii_uppercase();
                format!("the author's line is over {COLUMNS} characters, and becomes `{short}`")
            }
        };
        (message, words)
    }
}

pub(super) fn note(code: &'static str, message: String) -> Diagnostic {
    Diagnostic::new(Severity::Note, code, message)
}

/// Names a quote even where its line is too long to be shown.
fn opening(quote: &str) -> String {
    match cipher_board::rows(quote, COLUMNS).next().unwrap_or_default() {
        row if row.len() < quote.len() => format!("`{}...`", row.trim_end()),
        whole => format!("`{whole}`"),
    }
}
