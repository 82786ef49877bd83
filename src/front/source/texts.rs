//! The texts of system messages (`/STX`), messages (`/MTX`), objects (`/OTX`) and rooms (`/LTX`).

use super::allowances::without_allowance;
use super::reader::{Reader, quoted};
use super::sections::{Block, Sections};
use super::symbols::Kind;
use super::token::Token;
use crate::diag::Diagnostic;
use crate::ir::{Element, Entity, Object, PhraseBook, Place, Room, Table, Text, WordId};
use crate::source_syntax::{
    Alphabet, Escape, Spelled, default_messages, default_system_messages, wrap,
};

/// One table, as its entries arrive.
struct Slots<'a> {
    kind: Kind,
    /// The interpreter's own texts, which come first and may be left out.
    defaults: Vec<Text>,
    given: Vec<Option<(Token<'a>, Text)>>,
}

impl<'a> Reader<'a> {
    pub(super) fn read_texts(&mut self, sections: &Sections<'a>) {
        let (mut system, mut phrases) = Default::default();
        if self.has_default_messages {
            system = default_system_messages(self.definition());
            phrases = default_messages(self.definition());
        }
        let system = self.read_table(sections, Kind::SystemMessage, Table::SystemMessages, system);
        let messages = self.read_table(sections, Kind::Message, Table::Messages, phrases);
        let objects = self.read_table(sections, Kind::Object, Table::Objects, Vec::new());
        let rooms = self.read_table(sections, Kind::Room, Table::Rooms, Vec::new());

        self.game.system_messages = system.into_iter().collect();
        self.game.messages = messages.into_iter().collect();
        let object = |text| Object { text, start: Place::NotCreated, word: WordId::ANY };
        self.game.objects = objects.into_iter().map(object).collect();
        self.game.rooms =
            rooms.into_iter().map(|text| Room { text, exits: Default::default() }).collect();
        if self.game.rooms.is_empty() {
            let place = self.spans.get(Entity::Table(Table::Rooms));
            let end = self.source.trim_end().end();
            let error = Diagnostic::error("no-rooms", "the game has no room to start in");
            self.report(
                error.at(place.unwrap_or((end..end).into()), "expected /LTX, with a text /0"),
            );
        }
    }

    fn read_table(
        &mut self,
        sections: &Sections<'a>,
        kind: Kind,
        table: Table,
        defaults: Vec<Text>,
    ) -> Vec<Text> {
        let mut slots = Slots { kind, defaults, given: Vec::new() };
        let mut next = slots.defaults.len();
        for section in sections.of(slots.kind.heading()) {
            let has_own_table = self.game.interpreter.phrases == PhraseBook::SystemMessages;
            if kind == Kind::SystemMessage && !has_own_table {
                let message = format!("{} keeps its system messages in /MTX", self.game.dialect());
                let warning = Diagnostic::warning("not-in-dialect", message);
                self.report(warning.at(section.title, "this is left out"));
                continue;
            }
            self.spans.set(Entity::Table(table), section.title);
            for entry in self.entries(slots.kind.heading(), section) {
                next = self.read_entry(entry, next, &mut slots).unwrap_or(next) + 1;
            }
        }
        self.check_gaps(&slots);
        let mut texts = slots.defaults;
        texts.resize(texts.len().max(slots.given.len()), Text::default());
        for (text, given) in texts.iter_mut().zip(slots.given) {
            if let Some((_, given)) = given {
                *text = given;
            }
        }
        texts
    }

    /// Returns the entry's number.
    fn read_entry(
        &mut self,
        entry: Block<'a>,
        next: usize,
        slots: &mut Slots<'a>,
    ) -> Option<usize> {
        let mut words = entry.words();
        let numbered = self.numbered(slots.kind, &mut words, next);
        let extra = numbered.and(words.next());
        if let Some(extra) = extra {
            let message =
                format!("{} follows the name of {}", quoted(extra), slots.kind.with_article());
            self.report(
                Diagnostic::error("unexpected-text", message)
                    .at(extra, "a name is one word, and the text starts on the next line")
                    .with_note("a line of text that starts with `/` is written `{}/`"),
            );
        }
        let lines = text_lines(entry.body);
        lines.iter().for_each(|line| self.check_line_of_text(*line));
        let is_phrase = slots.kind == Kind::SystemMessage
            || numbered.is_some_and(|(number, _)| usize::from(number) < slots.defaults.len());
        let text = self.read_text(&lines, self.wraps && !is_phrase, false);

        let (number, name) = numbered?;
        let (number, entity) = (usize::from(number), slots.kind.entity(number)?);
        if let Some(name) =
            name.filter(|_| extra.is_none() && lines.iter().all(|line| line.is_empty()))
        {
            let warning =
                Diagnostic::warning("empty-text", format!("{entity} has a name and no text"));
            let note = "the text starts on the next line; write `{}` there for an empty one";
            self.report(warning.about(entity).at(name, "this is its name").with_note(note));
        }
        slots.given.resize(slots.given.len().max(number + 1), None);
        match slots.given[number] {
            Some((first, _)) => {
                _ = self.defined_twice::<()>(&entity.to_string(), entry.title, first)
            }
            None => {
                let last = lines.last().filter(|line| !line.is_empty());
                self.spans.set(entity, entry.title.through(*last.unwrap_or(&entry.title)));
                slots.given[number] = Some((entry.title, text));
            }
        }
        Some(number)
    }

    fn check_gaps(&mut self, slots: &Slots<'a>) {
        let mut missing = None;
        for (number, given) in slots.given.iter().enumerate().skip(slots.defaults.len()) {
            let Some((title, _)) = given else {
                missing.get_or_insert(number);
                continue;
            };
            if let Some(first) = missing.take() {
                let message = format!("there is no {} {first} before this one", slots.kind.noun());
                let error = Diagnostic::error("missing-entry", message);
                self.report(
                    error.at(*title, format!("expected /{first}, as numbers have no gaps")),
                );
            }
        }
    }

    /// In lines that stood between quotes, each quote is doubled.
    pub(super) fn read_text(
        &mut self,
        lines: &[Token<'a>],
        mut wraps: bool,
        is_quoted: bool,
    ) -> Text {
        let mut lines = lines.to_vec();
        if let Some((choice, rest)) = lines.first().and_then(|line| wrapping_choice(*line)) {
            (wraps, lines[0]) = (choice, rest);
            lines.drain(..usize::from(rest.trim().is_empty()));
        }
        let alphabet = Alphabet::of_texts(self.definition().charset);
        let mut elements = Vec::new();
        let mut previous: Option<(Token<'a>, bool)> = None;
        for (index, line) in lines.iter().enumerate() {
            let line = if wraps { line.trim() } else { *line };
            match previous {
                None | Some((_, true)) => {}
                Some((before, _)) if wraps && !before.is_empty() && !line.is_empty() => {
                    elements.extend(
                        (elements.last() != Some(&Element::Newline)).then_some(Element::Char(' ')),
                    );
                }
                Some(_) => elements.push(Element::Newline),
            }
            let joined =
                line.text.trim_end().strip_suffix('\\').filter(|_| index + 1 < lines.len());
            let content = joined.unwrap_or(line.text.trim_end_matches('\t'));
            let mut rest = line.before(content.len());
            while let Some(quote) = rest.text.find("\"\"").filter(|_| is_quoted) {
                self.read_markup(rest.before(quote + 1), alphabet, wraps, &mut elements);
                rest = rest.after(quote + 2);
            }
            self.read_markup(rest, alphabet, wraps, &mut elements);
            previous = Some((line, joined.is_some()));
        }
        let screen = &self.game.interpreter.screen;
        if wraps && !screen.wraps_words {
            elements = wrap(&elements, screen);
        }
        self.as_stored(elements)
    }
}

/// The lines of a text, without its comments or the blank lines after it.
fn text_lines(body: Token<'_>) -> Vec<Token<'_>> {
    let mut lines: Vec<_> = body.lines().filter_map(without_allowance).collect();
    let last = lines.iter().rposition(|line| !line.trim().is_empty());
    lines.truncate(last.unwrap_or(0) + 1);
    lines
}

/// Reads the `{wrap}` or `{nowrap}` that may start a text.
fn wrapping_choice(line: Token<'_>) -> Option<(bool, Token<'_>)> {
    let (name, _) = line.text.trim_start().strip_prefix('{')?.split_once('}')?;
    let rest = line.after(line.text.find('}')? + 1);
    match Escape::from_word(name.trim())? {
        Escape::Wrap => Some((true, rest)),
        Escape::NoWrap => Some((false, rest)),
        _ => None,
    }
}
