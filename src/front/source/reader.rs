//! The state that the readers of all sections share, and their ways of reporting a mistake.

use std::collections::HashMap;
use std::ops::Range;

use super::symbols::Symbols;
use super::token::{Token, Words};
use crate::diag::{Diagnostic, Severity};
use crate::dialect::Definition;
use crate::front::{Content, Item};
use crate::ir::{
    Allowance, Attribute, Colour, Dialect, Game, MessageId, Origin, Provenance, Span, Spans,
    StatedGoal, Text, WordId,
};
use crate::source_syntax::{Spelled, colour_number};

/// The most diagnostics that are kept. Any more are only counted.
const MOST_REPORTED: usize = 1000;
/// The most characters of a word that a message quotes.
const LONGEST_QUOTATION: usize = 40;

pub(super) struct Reader<'a> {
    pub(super) source: Token<'a>,
    pub(super) game: Game,
    pub(super) spans: Spans,
    pub(super) names: Symbols<'a>,
    /// The number of the first entry with each spelling.
    pub(super) words: HashMap<Text, WordId>,
    /// The messages that rules have given in quotes.
    pub(super) quoted_messages: HashMap<Text, MessageId>,
    /// A wildcard that `/CTL` adds to the usual two.
    pub(super) wildcard: Option<&'a str>,
    pub(super) goal: Option<StatedGoal>,
    pub(super) wraps: bool,
    pub(super) has_default_messages: bool,
    /// Where each section, entry and rule lies, so that an `; allow(…)` above one can cover it.
    pub(super) extents: Vec<Range<usize>>,
    diagnostics: Vec<Diagnostic>,
    unreported: usize,
}

impl<'a> Reader<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self {
            source: Token { text, start: 0 },
            game: Game::new(Dialect::SpectrumC.interpreter()),
            spans: Spans::default(),
            names: Symbols::default(),
            words: HashMap::new(),
            quoted_messages: HashMap::new(),
            wildcard: None,
            goal: None,
            wraps: false,
            has_default_messages: true,
            extents: Vec::new(),
            diagnostics: Vec::new(),
            unreported: 0,
        }
    }

    pub(super) fn definition(&self) -> &'static Definition {
        self.game.dialect().definition()
    }

    /// Keeps a diagnostic, or only counts it if there are too many.
    pub(super) fn report(&mut self, diagnostic: Diagnostic) {
        // Warnings must leave room for errors.
        let room = if diagnostic.is_error() { MOST_REPORTED } else { MOST_REPORTED / 2 };
        match self.diagnostics.len() < room {
            true => self.diagnostics.push(diagnostic),
            false => self.unreported += 1,
        }
    }

    /// Reports a mistake, and gives the `None` that its caller returns.
    pub(super) fn fail<T>(&mut self, diagnostic: Diagnostic) -> Option<T> {
        self.report(diagnostic);
        None
    }

    /// Warns of a line that is valid, but probably does not mean what its author meant.
    pub(super) fn report_slip(&mut self, place: Token<'a>, taken_as: &str, remedy: &str) {
        let message = format!("{} is taken as {taken_as}", quoted(place));
        self.report(Diagnostic::warning("ambiguous-line", message).at(place, remedy));
    }

    /// Says which of some words was probably meant, or else gives the fallback.
    pub(super) fn suggestion<'c>(
        &self,
        word: &str,
        candidates: impl IntoIterator<Item = &'c str>,
        fallback: &str,
    ) -> String {
        let is_worthwhile = self.diagnostics.len() < MOST_REPORTED;
        match is_worthwhile.then(|| nearest(word, candidates)).flatten() {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => fallback.to_owned(),
        }
    }

    /// The next word of a line, or an error that `what` (such as "a room") is missing.
    pub(super) fn expect(&mut self, words: &mut Words<'a>, what: &str) -> Option<Token<'a>> {
        words.next().or_else(|| {
            let error = Diagnostic::error("missing-operand", format!("{what} is missing"));
            self.fail(error.at(words.end()..words.end(), format!("expected {what}")))
        })
    }

    pub(super) fn expect_end(&mut self, mut words: Words<'a>) -> Option<()> {
        let Some(extra) = words.next() else { return Some(()) };
        let error =
            Diagnostic::error("unexpected-text", format!("{} is not expected", quoted(extra)));
        self.fail(error.at(extra, "expected nothing more; a comment starts with `;`"))
    }

    pub(super) fn number_in(&mut self, word: Token<'a>, range: Range<usize>) -> Option<usize> {
        let fault = match word.number() {
            Some(number) if range.contains(&number) => return Some(number),
            Some(_) => "is out of range",
            None => "is not a number",
        };
        let expected = format!("expected a number from {} to {}", range.start, range.end - 1);
        let error = Diagnostic::error("bad-number", format!("{} {fault}", quoted(word)));
        self.fail(error.at(word, expected))
    }

    pub(super) fn byte(&mut self, word: Token<'a>) -> Option<u8> {
        self.number_in(word, 0..256).map(|number| number as u8)
    }

    pub(super) fn next_byte(&mut self, words: &mut Words<'a>, what: &str) -> Option<u8> {
        self.expect(words, what).and_then(|word| self.byte(word))
    }

    /// The next word, as one of `T`'s keywords. `what` describes them, as in "a direction".
    pub(super) fn choice<T: Spelled>(&mut self, words: &mut Words<'a>, what: &str) -> Option<T> {
        let word = self.expect(words, what)?;
        T::from_word(word.text).or_else(|| self.unknown_keyword(word, what, T::words().collect()))
    }

    pub(super) fn unknown_keyword<T>(
        &mut self,
        word: Token<'a>,
        what: &str,
        known: Vec<&str>,
    ) -> Option<T> {
        let listed = format!("expected one of {}", known.join(", "));
        let error = Diagnostic::error("unknown-keyword", format!("{} is not {what}", quoted(word)));
        self.fail(error.at(word, self.suggestion(word.text, known, &listed)))
    }

    /// A colour's name, or the machine's number for it.
    pub(super) fn colour(&mut self, word: Token<'a>) -> Option<u8> {
        if word.number().is_some() {
            return self.byte(word);
        }
        let screen = self.game.interpreter.screen;
        let number_of = |name: &str| colour_number(&screen, Colour::from_word(name)?);
        number_of(word.text).or_else(|| {
            let known = Colour::words().filter(|name| number_of(name).is_some());
            self.unknown_keyword(word, "a colour of this machine", known.collect())
        })
    }

    /// A colour for ink and paper, and otherwise `on`, `off` or a number.
    pub(super) fn attribute_value(&mut self, of: Attribute, words: &mut Words<'a>) -> Option<u8> {
        match (of, words.peek().and_then(Token::number)) {
            (Attribute::Ink | Attribute::Paper, _) => {
                self.expect(words, "a colour").and_then(|word| self.colour(word))
            }
            (_, Some(_)) => self.next_byte(words, "a number"),
            (_, None) => self.choice::<bool>(words, "`on` or `off`").map(u8::from),
        }
    }

    pub(super) fn defined_twice<T>(
        &mut self,
        what: &str,
        again: impl Into<Span>,
        first: impl Into<Span>,
    ) -> Option<T> {
        let error = Diagnostic::error("defined-twice", format!("{what} is given twice"));
        self.fail(error.at(again, "given again here").at(first, "first given here"))
    }

    pub(super) fn finish(mut self, allowances: Vec<Allowance>) -> Item {
        self.diagnostics
            .sort_by_key(|diagnostic| diagnostic.labels.first().map(|label| label.span));
        if self.unreported > 0 {
            let severity = self.diagnostics.iter().map(Diagnostic::severity).max();
            let message = format!("{} more mistakes are not shown", self.unreported);
            let severity = severity.unwrap_or(Severity::Error);
            self.diagnostics.push(Diagnostic::new(severity, "more-mistakes", message));
        }
        Item {
            content: Content::Game(Box::new(self.game)),
            provenance: Provenance {
                origin: Origin::Text(self.source.text.into()),
                spans: self.spans,
                allowances,
                names: self.names.kept,
                goal: self.goal,
                ..Provenance::default()
            },
            diagnostics: self.diagnostics,
        }
    }
}

pub(super) fn quoted(word: Token<'_>) -> String {
    match word.text.char_indices().nth(LONGEST_QUOTATION) {
        Some((cut, _)) => format!("`{}…`", &word.text[..cut]),
        None => format!("`{}`", word.text),
    }
}

/// The first of the closest candidates, if it is close enough to be what was meant.
pub(super) fn nearest<'c>(
    word: &str,
    candidates: impl IntoIterator<Item = &'c str>,
) -> Option<&'c str> {
    let word = Some(word).filter(|word| word.len() <= LONGEST_QUOTATION)?.to_lowercase();
    let tolerance = word.chars().count().div_ceil(4).min(3);
    let distance = |candidate: &str| strsim::osa_distance(&word, &candidate.to_lowercase());
    (candidates.into_iter())
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= 2 * tolerance)
        .map(|candidate| (distance(candidate), candidate))
        .filter(|(distance, _)| *distance <= tolerance && *distance < word.len())
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}
