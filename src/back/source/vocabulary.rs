//! `/VOC`, and how other sections name a word.

use std::collections::HashSet;

use super::Writer;
use super::text::put_element;
use crate::ir::{Element, Game, Text, WordId};
use crate::source_syntax::{Alphabet, Heading, WORD_NUMBER};

/// For each word number, what reads back as that number.
pub(super) struct Spellings(Vec<String>);

impl Spellings {
    pub(super) fn new(game: &Game) -> Self {
        let mut spellings = vec![None; 256];
        spellings[usize::from(WordId::ANY.0)] = Some("_".to_owned());
        // Only the first entry with a spelling is ever found.
        let mut seen = HashSet::new();
        for word in game.vocabulary.iter().filter(|word| seen.insert(&word.spelling)) {
            spellings[usize::from(word.id.0)]
                .get_or_insert_with(|| spelled(game, &word.spelling, word.id));
        }
        let or_number = |(number, spelling): (usize, Option<String>)| {
            spelling.unwrap_or_else(|| format!("{WORD_NUMBER}{number}"))
        };
        Self(spellings.into_iter().enumerate().map(or_number).collect())
    }

    pub(super) fn of(&self, word: WordId) -> &str {
        &self.0[usize::from(word.0)]
    }
}

impl Writer<'_> {
    pub(super) fn vocabulary(&mut self) {
        self.section(Heading::Vocabulary, "words");
        for word in &self.game.vocabulary {
            put!(self.out, "{:5} {}\n", spelled(self.game, &word.spelling, word.id), word.id);
        }
    }
}

fn spelled(game: &Game, spelling: &Text, id: WordId) -> String {
    let is_plain = |word: &&str| match *word {
        "" => false,
        "_" | "*" => id == WordId::ANY,
        _ => {
            !word.starts_with(['/', WORD_NUMBER])
                && word
                    .chars()
                    .all(|c| c.is_ascii_graphic() && !c.is_ascii_lowercase() && !"\";,".contains(c))
        }
    };
    if let Some(plain) = spelling.as_chars().filter(is_plain) {
        return plain.to_owned();
    }
    let alphabet = Alphabet::of_words(game.dialect().definition().charset);
    let mut quoted = String::from('"');
    for element in spelling.elements() {
        let element = if element == Element::Char('"') { Element::Code(b'"') } else { element };
        put_element(&mut quoted, game, alphabet, element);
    }
    quoted + "\""
}
