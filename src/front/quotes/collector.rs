//! Gathers the quotes of one file, whatever its shape.

use std::ops::Range;
use std::rc::Rc;

use super::attribution::{self, Leniency};
use super::fold::{fold, romanised, without_emphasis};
use crate::diag::{Diagnostic, Severity, printable};
use crate::ir::{Puzzle, PuzzleSet};

/// The most quotes in one file. It bounds the memory that a file of very short lines takes.
pub(crate) const MOST_QUOTES: usize = 500_000;

/// Why a file cannot be read without guessing, and what the user can do about it.
pub(super) struct Unclear(pub(super) String);

/// What has been read of one file.
#[derive(Default)]
pub(super) struct Quotes {
    pub(super) set: PuzzleSet,
    pub(super) diagnostics: Vec<Diagnostic>,
    /// Whether entries past the limit were met.
    pub(super) overflowed: bool,
    /// Quotes with no author that stand under a heading or a key, which may be the author's name.
    pub(super) under_headings: Vec<(usize, Rc<str>)>,
    /// Quotes with no author that nothing marks as quotes, in a shape that may hold other text.
    pub(super) remarks: Vec<usize>,
}

impl Quotes {
    pub(super) fn add(&mut self, place: Range<usize>, quote: &str, author: &str) {
        self.add_folded(place, &fold(quote), &fold(author));
    }

    /// Adds a text that may end in its author's name.
    pub(super) fn add_joined(&mut self, place: Range<usize>, text: &str, leniency: Leniency) {
        let text = fold(text);
        let (quote, author) = attribution::parts(&text, leniency);
        self.add_folded(place, quote, author);
    }

    /// Takes text that has been through [`fold`].
    pub(super) fn add_folded(&mut self, place: Range<usize>, quote: &str, author: &str) {
        if self.has_room() {
            let quote = attribution::without_enclosing_marks(without_emphasis(quote)).into();
            let author = author_line(author);
            self.set.puzzles.push(Puzzle { quote, author, ..Puzzle::default() });
            self.set.places.push(place.into());
        }
    }

    /// Records an entry that holds no quote, so that it is reported.
    pub(super) fn add_stray(&mut self, place: Range<usize>, reason: &'static str) {
        if self.has_room() {
            self.set.strays.push((place.into(), reason));
        }
    }

    /// Says which heading the last quote stands under. See [`Self::settle_headings`].
    pub(super) fn file_under(&mut self, heading: Option<&Rc<str>>) {
        let lacks_author = self.set.puzzles.last().is_some_and(|last| last.author.is_empty());
        if let Some(heading) = heading.filter(|_| lacks_author && !self.overflowed) {
            self.under_headings.push((self.set.puzzles.len() - 1, Rc::clone(heading)));
        }
    }

    pub(super) fn note(&mut self, code: &'static str, message: impl Into<String>) {
        self.diagnostics.push(Diagnostic::new(Severity::Note, code, message));
    }

    /// Says that a column with an unknown name was taken for the authors, or that none was.
    pub(super) fn note_author_column(&mut self, guessed: Option<&str>) {
        let Some(name) = guessed.map(printable) else {
            let message = "no column is known to hold authors; --author-column chooses one";
            return self.note("no-author-column", message);
        };
        let message =
            format!("`{name}` is taken for the authors; --author-column chooses another, or none");
        self.note("author-column", message);
    }

    pub(super) fn warn(&mut self, code: &'static str, index: usize, message: impl Into<String>) {
        self.diagnostics.push(Diagnostic::warning(code, message).at(self.set.places[index], ""));
    }

    /// Says whether the last quote could be a title or a remark. See [`Self::settle_remarks`].
    pub(super) fn may_be_remark(&mut self, may_be: bool) {
        self.remarks
            .extend(self.set.puzzles.len().checked_sub(1).filter(|_| may_be && !self.overflowed));
    }

    fn has_room(&mut self) -> bool {
        self.overflowed |= self.set.puzzles.len() + self.set.strays.len() >= MOST_QUOTES;
        !self.overflowed
    }
}

pub(super) fn author_line(author: &str) -> Box<str> {
    // Emphasis may stand around the dash and the name, or the name alone.
    match without_emphasis(attribution::bare_name(without_emphasis(author))) {
        name if name.is_empty() || name.starts_with("http") => Box::default(),
        name => [Puzzle::AUTHOR_DASHES, &romanised(name)].concat().into(),
    }
}
