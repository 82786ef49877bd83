//! Gathers the quotes of one file, whatever its shape.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use super::attribution::{self, Leniency};
use super::columns::Columns;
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
    under_headings: Vec<(usize, Rc<str>)>,
}

impl Quotes {
    pub(super) fn add(&mut self, place: Range<usize>, quote: &str, author: &str) {
        self.add_folded(place, &fold(quote), &fold(author));
    }

    /// Adds a text that may end in its author's name.
    pub(super) fn add_joined(&mut self, place: Range<usize>, text: &str, leniency: Leniency) {
        let text = fold(text);
        let (quote, author) = attribution::split(&text, leniency).unwrap_or((&text, ""));
        self.add_folded(place, quote, author);
    }

    /// Takes text that has been through [`fold`].
    pub(super) fn add_folded(&mut self, place: Range<usize>, quote: &str, author: &str) {
        if self.has_room() {
            let quote = attribution::without_enclosing_marks(without_emphasis(quote)).into();
            self.set.puzzles.push(Puzzle {
                quote,
                author: author_line(author),
                ..Puzzle::default()
            });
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

    fn has_room(&mut self) -> bool {
        self.overflowed |= self.set.puzzles.len() + self.set.strays.len() >= MOST_QUOTES;
        !self.overflowed
    }

    /// Decides for the whole file whether its headings are authors or topics, and says which.
    pub(super) fn settle_headings(&mut self, columns: &Columns) {
        let filed = std::mem::take(&mut self.under_headings);
        let headings: BTreeSet<&str> = filed.iter().map(|(_, heading)| &**heading).collect();
        let Some(example) = headings.first().map(|first| printable(first)) else { return };
        // Where most quotes name their own author, the headings are for something else.
        let are_needed = 2 * filed.len() > self.set.puzzles.len();
        let guess = are_needed && attribution::are_people(headings.iter().copied());
        if columns.headings_are_authors().is_none() && are_needed {
            let (meaning, other) = if guess { ("authors", "none") } else { ("topics", "headings") };
            let message = format!(
                "headings such as `{example}` are taken for {meaning}; \
                 if they are not, give --author-column {other}"
            );
            self.note("headings", message);
        }
        if columns.headings_are_authors().unwrap_or(guess) {
            for (index, heading) in &filed {
                self.set.puzzles[*index].author = author_line(heading);
            }
        }
    }
}

fn author_line(author: &str) -> Box<str> {
    // Emphasis may stand around the dash and the name, or the name alone.
    match without_emphasis(attribution::bare_name(without_emphasis(author))) {
        "" => Box::default(),
        name => [Puzzle::AUTHOR_DASHES, &romanised(name)].concat().into(),
    }
}
