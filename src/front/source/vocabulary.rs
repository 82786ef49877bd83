//! `/VOC`, and the words that other sections use.

use std::collections::HashMap;

use super::reader::{Reader, quoted};
use super::sections::Sections;
use super::token::Token;
use crate::diag::Diagnostic;
use crate::ir::{Element, Entity, Table, Text, Word, WordId};
use crate::source_syntax::{Alphabet, Heading, WORD_NUMBER};

/// No machine holds more words, so none after these is suggested.
const MOST_SUGGESTED: usize = 4000;

impl<'a> Reader<'a> {
    pub(super) fn read_vocabulary(&mut self, sections: &Sections<'a>) {
        if let Some(section) = sections.of(Heading::Vocabulary).next() {
            self.spans.set(Entity::Table(Table::Vocabulary), section.title);
        }
        let mut first_written = HashMap::new();
        for line in sections.statements(Heading::Vocabulary) {
            self.check_line_of_words(line);
            let count = line.words().count();
            let numbered = line.words().last().filter(|last| count > 1 && last.number().is_some());
            // A word with a bad number is still defined, so that its uses raise no more errors.
            let id = match numbered {
                Some(number) => self.byte(number),
                None => {
                    let error = Diagnostic::error("missing-operand", "a word's number is missing");
                    let last = line.words().last().unwrap_or(line);
                    self.fail(
                        error.at(last, "expected words and then their number, such as `LAMP 20`"),
                    )
                }
            };
            for word in line.words().take(count - usize::from(numbered.is_some())) {
                self.add_word(word, id.map_or(WordId::ANY, WordId), &mut first_written);
            }
        }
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
            let message = format!("{} is the same word as {}", quoted(word), quoted(first));
            self.report(
                Diagnostic::warning("word-cut-short", message)
                    .at(word, format!("only its first {} letters count", Word::LETTERS))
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
                elements.push(self.character(letter.to_ascii_uppercase(), alphabet, place)?);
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
        self.is_wildcard(word) || self.words.contains_key(&Text::from(cut_short(word).as_str()))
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
        let hint = self.suggestion(&cut_short(word), known, "/VOC has no such word");
        self.fail(Diagnostic::error("unknown-word", message).at(word, hint))
    }
}

fn cut_short(word: Token<'_>) -> String {
    word.text.chars().take(Word::LETTERS).map(|letter| letter.to_ascii_uppercase()).collect()
}
