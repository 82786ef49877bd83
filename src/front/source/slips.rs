//! Lines that have a meaning, but probably not the one that their author had in mind.

use super::names::is_name;
use super::reader::Reader;
use super::token::Token;
use crate::diag::Diagnostic;
use crate::ir::{Entity, RuleId, RuleTable};
use crate::source_syntax::{CONFLICT_MARKS, comment_lookalike, is_action_lookalike};

impl<'a> Reader<'a> {
    /// Reports git's conflict markers, which would otherwise pass for lines of a text.
    pub(super) fn check_for_conflicts(&mut self) {
        let mut lines = self.source.lines();
        let mut next = |mark: &str| lines.find(|line| line.text.starts_with(mark));
        while let [Some(start), Some(_), Some(end)] = CONFLICT_MARKS.map(&mut next) {
            let error = Diagnostic::error("merge-conflict", "a merge was left unfinished");
            self.report(error.at(start, "keep one side, from here").at(end, "to here"));
        }
    }

    /// Reports the first pair such as `Ã©`, which is what `é` becomes in a file of two encodings.
    pub(super) fn check_for_garbled_letters(&mut self) {
        let mut pairs = self.source.text.match_indices(['Â', 'Ã']).filter_map(|(at, first)| {
            let second = self.source.text[at + first.len()..].chars().next()?;
            ('\u{A0}'..='\u{BF}')
                .contains(&second)
                .then(|| at..at + first.len() + second.len_utf8())
        });
        if let Some(pair) = pairs.next() {
            let remedy =
                "if one was meant, the file mixes UTF-8 and Windows-1252; retype its accents";
            self.report_slip(self.source.part(pair), "two characters", remedy);
        }
    }

    pub(super) fn check_line_of_text(&mut self, line: Token<'a>) {
        let is_title = |rest: Token<'a>| {
            let mut words = rest.words();
            let first = words.next().filter(|first| first.start == rest.start);
            first.is_some_and(|first| is_name(first) || first.number().is_some())
                && words.count() <= 1
        };
        if line.trim().strip_prefix('/').is_some_and(is_title) {
            let remedy = "start an entry in the first column, or write `{}/` for text";
            self.report_slip(line.trim(), "part of the text", remedy);
        } else if let Some(offset) = comment_lookalike(line.text) {
            let remedy = "start a comment in the first column, or write `{};` for text";
            self.report_slip(line.after(offset).trim(), "part of the text", remedy);
        }
    }

    /// A number between words may be a synonym, as in `ONE 1 FIRST 30`, or two lines run together.
    pub(super) fn check_line_of_words(&mut self, line: Token<'a>) {
        let words: Vec<Token<'a>> = line.words().collect();
        let is_number = |word: &Token<'a>| word.number().is_some();
        if let Some([_, number, _]) = (words.array_windows()).find(|[before, word, after]| {
            !is_number(before) && is_number(word) && !is_number(after)
        }) {
            let remedy = "give each number its own line, or put this in quotes for a word";
            self.report_slip(*number, "a word that the player types", remedy);
        }
    }

    pub(super) fn check_second_word(&mut self, table: RuleTable, id: RuleId, noun: Token<'a>) {
        if is_action_lookalike(&self.game.table(table)[id], noun.text) {
            let taken_as = format!("the second word of {}", Entity::Rule(table, id));
            let remedy = "put `_` before it for the action, or put it in quotes for the word";
            self.report_slip(noun, &taken_as, remedy);
        }
    }
}
