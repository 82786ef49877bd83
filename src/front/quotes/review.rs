//! Decides what only a whole file can show: which texts are authors, headings or remarks, and
//! what is left in doubt.

use std::collections::BTreeSet;

use super::attribution::{self, bare_name, ends_sentence, split_loosely};
use super::collector::{Quotes, author_line};
use super::columns::Columns;
use crate::diag::{Diagnostic, Severity, counted, printable};
use crate::ir::PuzzleSet;

impl Quotes {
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
            let message = format!(
                "single words such as `{word}` are taken for authors, but may be part of the quotes"
            );
            self.warn("doubtful-author", at, message);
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
}
