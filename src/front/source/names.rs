//! The numbers and names that entries take, and the references to them.

use super::reader::{Reader, quoted};
use super::sections::Block;
use super::symbols::Kind;
use super::token::{Token, Words};
use crate::diag::Diagnostic;
use crate::ir::{Place, RoomId};
use crate::source_syntax::{Heading, Spelled};

pub(super) fn is_name(word: Token<'_>) -> bool {
    word.text.starts_with(char::is_alphabetic)
        && word.text.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'))
}

impl<'a> Reader<'a> {
    pub(super) fn define(&mut self, kind: Kind, name: Token<'a>, number: u8) -> Option<()> {
        let bad_name = |cause: &str| {
            let message = format!("{} cannot be the name of {}", quoted(name), kind.with_article());
            Diagnostic::error("bad-name", message).at(name, cause)
        };
        if !is_name(name) {
            return self.fail(bad_name("expected a letter, then letters, digits, `_` or `-`"));
        }
        if kind == Kind::Room && Place::from_word(name.text).is_some() {
            return self.fail(bad_name("it is a place that an object can be in"));
        }
        if Heading::from_word(name.text).is_some() {
            return self.fail(bad_name("it is the name of a section"));
        }
        if let Some((first, _)) = self.names.definition(kind, name) {
            return self.defined_twice(&format!("the name {}", quoted(name)), name, first);
        }
        self.names.insert(kind, name, number);
        Some(())
    }

    /// Resolves a name or a number. A number is not checked: real games refer to things they lack.
    pub(super) fn reference(&mut self, kind: Kind, word: Token<'a>) -> Option<u8> {
        if word.text.starts_with('"') {
            let message = format!("a text cannot stand for {}", kind.with_article());
            let hint = format!("give it an entry in /{}, and name that", kind.heading().word());
            return self.fail(Diagnostic::error("unknown-name", message).at(word, hint));
        }
        if !word.text.starts_with(char::is_alphabetic) {
            return self.byte(word);
        }
        let by_room = || self.names.get(Kind::Room, word).filter(|_| kind == Kind::Picture);
        self.names.get(kind, word).or_else(by_room).or_else(|| self.unknown_name(kind, word, &[]))
    }

    pub(super) fn next_reference(&mut self, kind: Kind, words: &mut Words<'a>) -> Option<u8> {
        self.expect(words, kind.with_article()).and_then(|word| self.reference(kind, word))
    }

    pub(super) fn place(&mut self, word: Token<'a>) -> Option<Place> {
        if self.wildcard == Some(word.text) {
            return Some(Place::NotCreated);
        }
        if let Some(place) = Place::from_word(word.text) {
            return Some(place);
        }
        if is_name(word) && self.names.get(Kind::Room, word).is_none() {
            return self.unknown_name(Kind::Room, word, &Vec::from_iter(Place::words()));
        }
        let number = self.reference(Kind::Room, word)?;
        let place = self.game.interpreter.objects.places.decode(number);
        if is_name(word) && place != Place::Room(RoomId(number)) {
            let message = format!("no object can be put in room {number}");
            let hint = "this room's number is the code for another place; move the room up in /LTX";
            return self.fail(Diagnostic::error("too-many", message).at(word, hint));
        }
        Some(place)
    }

    /// Reports a name that is not defined. `keywords` would also do, and may be suggested.
    pub(super) fn unknown_name<T>(
        &mut self,
        kind: Kind,
        word: Token<'a>,
        keywords: &[&str],
    ) -> Option<T> {
        let also = (kind == Kind::Picture).then_some(Kind::Room);
        let known = [kind].into_iter().chain(also).flat_map(|kind| self.names.of_kind(kind));
        let known = known.map(|name| -> &str { name }).chain(keywords.iter().copied());
        let hint = match Kind::ALL.into_iter().find(|other| self.names.get(*other, word).is_some())
        {
            Some(other) => format!("this is the name of {}", other.with_article()),
            None if kind == Kind::Message => "/MTX has no such name; a text needs quotes".into(),
            None => format!("/{} has no such name", kind.heading().word()),
        };
        let hint = self.suggestion(word.text, known.filter(|name| !word.is(name)), &hint);
        let message = format!("no {} is called {}", kind.noun(), quoted(word));
        self.fail(Diagnostic::error("unknown-name", message).at(word, hint))
    }

    /// Reads the `/3`, `/3 hall` or `/hall` that starts an entry, and defines the name.
    pub(super) fn numbered(
        &mut self,
        kind: Kind,
        words: &mut Words<'a>,
        next: usize,
    ) -> Option<(u8, Option<Token<'a>>)> {
        let first = self.expect(words, "a number or a name")?;
        let (number, name) = match (first.number(), u8::try_from(next)) {
            (Some(_), _) => (self.byte(first)?, words.next()),
            (None, Ok(next)) => (next, Some(first)),
            (None, Err(_)) => {
                let message = format!("there is no number left for this {}", kind.noun());
                let error = Diagnostic::error("too-many", message);
                return self.fail(error.at(first, "numbers end at 255"));
            }
        };
        name.and_then(|name| self.define(kind, name, number));
        Some((number, name))
    }

    /// Reports any lines below an entry that should be one line long.
    pub(super) fn expect_empty(&mut self, entry: Block<'a>) {
        for line in entry.body.statements() {
            let error = Diagnostic::error("unexpected-text", "each line here is one entry");
            self.report(error.at(line.trim(), "expected `/` at its start"));
        }
    }
}
