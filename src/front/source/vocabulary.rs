//! `/VOC`, and the words that other sections use.

use std::collections::HashMap;

use super::reader::{Reader, quoted};
use super::sections::Sections;
use super::token::Token;
use super::word_numbers::{as_typed, written_number};
use crate::diag::Diagnostic;
use crate::ir::{Element, Entity, Table, Text, Word, WordId, plain_letter};
use crate::source_syntax::{Alphabet, Heading, WORD_NUMBER};

/// No machine holds more words, so none after these is suggested.
const MOST_SUGGESTED: usize = 4000;

impl<'a> Reader<'a> {
    pub(super) fn read_vocabulary(&mut self, sections: &Sections<'a>) {
        if let Some(section) = sections.of(Heading::Vocabulary).next() {
            self.spans.set(Entity::Table(Table::Vocabulary), section.title);
        }
        let mut first_written = HashMap::new();
        let mut chosen = self.choose_word_numbers(sections).into_iter();
        for line in sections.statements(Heading::Vocabulary) {
            let number = written_number(line);
            // A word with a bad number is still defined, so that its uses raise no more errors.
            let id = match number {
                Some(number) => {
                    self.check_line_of_words(line);
                    self.byte(number).map(WordId)
                }
                None => self.check_chosen_number(line, chosen.next().flatten()),
            };
            for word in line.words().take_while(|word| Some(*word) != number) {
                self.add_word(word, id.unwrap_or(WordId::ANY), &mut first_written);
            }
        }
    }

    /// A line such as `20 LAMP` or `LAMP 2O` was meant to have a number of its own.
    fn check_chosen_number(&mut self, line: Token<'a>, id: Option<WordId>) -> Option<WordId> {
        let is_like_number = |word: &Token<'a>| {
            word.number().is_some()
                || word
                    .text
                    .trim_start_matches(['-', '#', '='])
                    .starts_with(|c: char| c.is_ascii_digit())
        };
        if let Some(word) = line.words().find(is_like_number) {
            let error = Diagnostic::error("missing-operand", "a word's number is missing");
            let hint = "a number ends its line, as in `LAMP 20`; put this in quotes for a word";
            return self.fail(error.at(word, hint));
        }
        id.or_else(|| {
            let error = Diagnostic::error("too-many", "there is no number left for this word");
            self.fail(error.at(line.trim(), "synonyms share a number, when they share a line"))
        })
    }

    fn add_word(
        &mut self,
        word: Token<'a>,
        id: WordId,
        first_written: &mut HashMap<Text, Token<'a>>,
    ) {
        let Some(spelling) = self.spelling(word) else { return };
        let first = *first_written.entry(spelling.clone()).or_insert(word);
        let first_id = *self.words.entry(spelling.clone()).or_insert(id);
        if first_id != id && !first.is(word.text) && id != WordId::ANY {
            let is_plain = word.text.is_ascii() && first.text.is_ascii();
            let accents = if is_plain { "" } else { ", without their accents" };
            let message = format!("{} is the same word as {}", quoted(word), quoted(first));
            self.report(
                Diagnostic::warning("word-cut-short", message)
                    .at(word, format!("only its first {} letters count{accents}", Word::LETTERS))
                    .at(first, "so this one is always found first"),
            );
        }
        self.spans.set(Entity::Word(self.game.vocabulary.len()), word);
        self.game.vocabulary.push(Word { spelling, id });
    }

    /// A plain word is cut short and put in capitals, as a typed one is. A quoted word is exact.
    fn spelling(&mut self, word: Token<'a>) -> Option<Text> {
        let alphabet = Alphabet::of_words(self.definition().charset);
        let mut elements = Vec::with_capacity(Word::LETTERS);
        let Some(exact) = word.unquoted() else {
            for (offset, letter) in word.text.char_indices().take(Word::LETTERS) {
                let place = word.after(offset).before(letter.len_utf8());
                elements.push(self.character(stored_letter(letter, alphabet), alphabet, place)?);
            }
            return Some(elements.into_iter().collect());
        };
        self.read_markup(exact, alphabet, false, &mut elements);
        let padding = elements.iter().rev().take_while(|e| **e == Element::Char(' ')).count();
        elements.truncate(elements.len() - padding);
        if elements.len() > Word::LETTERS {
            let error = Diagnostic::error("bad-word", format!("{} is too long", quoted(word)));
            return self
                .fail(error.at(word, format!("expected at most {} characters", Word::LETTERS)));
        }
        Some(self.as_stored(elements))
    }

    pub(super) fn is_wildcard(&self, word: Token<'a>) -> bool {
        matches!(word.text, "_" | "*") || self.wildcard == Some(word.text)
    }

    pub(super) fn is_word(&self, word: Token<'a>) -> bool {
        let alphabet = Alphabet::of_words(self.definition().charset);
        let letters = word.text.chars().take(Word::LETTERS);
        let spelling = letters.map(|letter| Element::Char(stored_letter(letter, alphabet)));
        self.is_wildcard(word) || self.words.contains_key(&spelling.collect())
    }

    /// The number of a word, of the wildcard, or of `#37`.
    pub(super) fn word_number(&mut self, word: Token<'a>) -> Option<WordId> {
        if self.is_wildcard(word) {
            return Some(WordId::ANY);
        }
        if let Some(number) = word.strip_prefix(WORD_NUMBER).filter(|n| n.number().is_some()) {
            return self.byte(number).map(WordId);
        }
        let spelling = self.spelling(word)?;
        if let Some(id) = self.words.get(&spelling) {
            return Some(*id);
        }
        let message = format!("{} is not in the vocabulary", quoted(word));
        if let Some(number) = word.number().and_then(|number| u8::try_from(number).ok()) {
            let hint = format!(
                "it is taken as word number {number}; write `{WORD_NUMBER}{number}` for that"
            );
            self.report(Diagnostic::warning("number-as-word", message).at(word, hint));
            return Some(WordId(number));
        }
        let known = self.game.vocabulary.iter().take(MOST_SUGGESTED);
        let known = known.filter_map(|word| word.spelling.as_chars());
        let hint = self.suggestion(&as_typed(word), known, "/VOC has no such word");
        self.fail(Diagnostic::error("unknown-word", message).at(word, hint))
    }
}

/// In upper case, and without an accent that the machine's character set lacks.
fn stored_letter(letter: char, alphabet: Alphabet) -> char {
    let plain = plain_letter(letter).filter(|_| alphabet.read(letter).is_none());
    plain.unwrap_or(letter).to_ascii_uppercase()
}
