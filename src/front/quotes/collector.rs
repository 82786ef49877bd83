//! Gathers the quotes of one file, whatever its shape.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use super::attribution::{self, Leniency, bare_name, ends_sentence, split_loosely};
use super::columns::Columns;
use super::fold::{fold, romanised, without_emphasis};
use crate::diag::{Diagnostic, Severity, counted, printable};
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
    /// Quotes with no author that nothing marks as quotes, in a shape that may hold other text.
    remarks: Vec<usize>,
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

    /// Says that names were given to the quotes on one `side` of them, with nothing to go by.
    pub(super) fn doubt_direction(&mut self, side: &str) {
        let message = format!(
            "each name is given to the quote {side} it, but may belong on the other side; \
             put a colon after names that come first, or a dash before those that follow"
        );
        self.diagnostics.push(Diagnostic::warning("name-order", message));
    }

    /// Warns if every author is one word, cut from a text that it may have been part of.
    pub(super) fn doubt_single_words(&mut self, is_cut: fn(&str) -> bool) {
        let mut signed =
            self.set.puzzles.iter().enumerate().filter(|(_, puzzle)| !puzzle.author.is_empty());
        let are_words = signed.clone().all(|(_, puzzle)| !bare_name(&puzzle.author).contains(' '));
        if let Some((at, puzzle)) = signed.find(|(_, puzzle)| are_words && is_cut(&puzzle.quote)) {
            let word = printable(bare_name(&puzzle.author));
            self.warn("doubtful-author", at, format!("single words such as `{word}` are taken for authors, but may be part of the quotes"));
        }
    }

    /// Warns if most authors end alike, as when a site adds its address or `Click To Tweet`.
    pub(super) fn doubt_shared_ending(&mut self) {
        let signed = self.set.puzzles.iter().enumerate().filter(|(_, it)| !it.author.is_empty());
        let authors: BTreeSet<&str> = signed.clone().map(|(_, it)| &*it.author).collect();
        // One word would be a surname or `proverb`, unless it is an address.
        let ending = |author: &str| {
            let last = author.rsplit(' ').next()?;
            let count = if last.trim_end_matches('.').contains('.') { 1 } else { 2 };
            let (at, _) = author.rmatch_indices(' ').nth(count - 1)?;
            Some(author[at..].to_owned())
        };
        let Some((at, Some(ending))) = signed.map(|(at, it)| (at, ending(&it.author))).next()
        else {
            return;
        };
        let alike = authors.iter().filter(|author| author.ends_with(&ending)).count();
        if alike >= 3 && 2 * alike > authors.len() {
            let ending = printable(ending.trim());
            let message =
                format!("most authors end in `{ending}`; delete it if it is no part of them");
            self.warn("doubtful-author", at, message);
        }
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

    /// Cuts off the names that most of the quotes with no author end in, and says so. If most only
    /// might hold a name, that is said instead.
    pub(super) fn settle_endings(&mut self) {
        let unsigned =
            || self.set.puzzles.iter().enumerate().filter(|(_, puzzle)| puzzle.author.is_empty());
        let first_of_most = |test: fn(&str) -> bool| {
            let mut passing = unsigned().filter(|(_, puzzle)| test(&puzzle.quote));
            let (first, _) = passing.next()?;
            (2 * (1 + passing.count()) > unsigned().count()).then_some(first)
        };
        // One word in small letters is more often the end of the sentence.
        let ends_in_name = |quote: &str| {
            split_loosely(quote)
                .is_some_and(|(_, name)| name.contains(|c: char| c == ' ' || c.is_uppercase()))
        };
        let Some(at) = first_of_most(ends_in_name) else {
            if let Some(at) = first_of_most(attribution::may_hold_name) {
                let message = "most quotes with no author start or end with something like a name, \
                               which is kept in the puzzle; put each author last, after a dash";
                self.warn("doubtful-author", at, message);
            }
            return;
        };
        let message = "the last words of this quote and those like it are taken for authors; \
                       if they are not, give --author-column none";
        self.warn("doubtful-author", at, message);
        for puzzle in self.set.puzzles.iter_mut().filter(|puzzle| puzzle.author.is_empty()) {
            if let Some((quote, name)) = split_loosely(&puzzle.quote) {
                (puzzle.quote, puzzle.author) =
                    (attribution::without_enclosing_marks(quote).into(), author_line(name));
            }
        }
    }

    /// Where most quotes have authors, leaves out the titles, and what stands apart before the
    /// first author or after the last. Other text with no author is kept, with a note.
    pub(super) fn settle_remarks(&mut self, text: &str) {
        let PuzzleSet { puzzles, places, strays, .. } = &mut self.set;
        let signed: Vec<usize> =
            (0..puzzles.len()).filter(|at| !puzzles[*at].author.is_empty()).collect();
        let ([first, .., last], true) = (&signed[..], 2 * signed.len() >= puzzles.len()) else {
            return;
        };
        let finished = signed.iter().filter(|at| ends_sentence(&puzzles[**at].quote)).count();
        let has_titles = 2 * finished > signed.len() || 3 * signed.len() >= 2 * puzzles.len();
        let is_title = |at: usize| {
            has_titles
                && puzzles[at].author.is_empty()
                && !puzzles[at].quote.contains(['.', '!', '?'])
        };
        let has_heading_above = |at: usize| {
            let pair = places.get(at.wrapping_sub(1)).zip(places.get(at));
            let between = pair.and_then(|(a, b)| text.get(a.range().end..b.range().start));
            between.is_some_and(|between| between.contains("\n#") || between.contains("\n=="))
        };
        // Anonymous quotes among the others make it likely that those at the ends are quotes too.
        let is_mixed = (*first..*last).any(|at| puzzles[at].author.is_empty() && !is_title(at));
        let has_opening = !is_mixed && (is_title(0) || has_heading_above(*first));
        let has_close = !is_mixed && ((is_title(0) && *first > 1) || has_heading_above(last + 1));
        let (left_out, kept): (Vec<usize>, Vec<usize>) =
            (self.remarks.iter()).filter(|at| puzzles[**at].author.is_empty()).partition(|at| {
                is_title(**at) || (*at < first && has_opening) || (*at > last && has_close)
            });
        let reason = "the text has no author, and looks like a heading or a remark";
        strays.extend(left_out.iter().map(|at| (places[*at], reason)));
        // Remarks are few, stand at the ends, or follow every quote.
        let is_doubtful = !is_mixed || 3 * kept.len() <= signed.len() || kept.len() >= signed.len();
        if let Some(at) = kept.first().filter(|_| is_doubtful) {
            let count = counted(kept.len(), "text");
            let message =
                format!("most quotes have authors; kept {count} with none, which may be remarks");
            self.diagnostics
                .push(Diagnostic::new(Severity::Note, "no-author", message).at(places[*at], ""));
        }
        let entries = self.set.puzzles.drain(..).zip(self.set.places.drain(..)).enumerate();
        let staying = entries.filter(|(at, _)| left_out.binary_search(at).is_err());
        (self.set.puzzles, self.set.places) = staying.map(|(_, entry)| entry).unzip();
    }
}

fn author_line(author: &str) -> Box<str> {
    // Emphasis may stand around the dash and the name, or the name alone.
    match without_emphasis(attribution::bare_name(without_emphasis(author))) {
        name if name.is_empty() || name.starts_with("http") => Box::default(),
        name => [Puzzle::AUTHOR_DASHES, &romanised(name)].concat().into(),
    }
}
