//! Numbers for the lines of `/VOC` that have none.
//!
//! A word's number has a meaning to the interpreter: low ones are directions, and only high ones
//! can be worn. So the rest of the source is searched first, to see what each word is used for.

use std::collections::HashSet;

use super::reader::Reader;
use super::rules::written_operands;
use super::sections::Sections;
use super::symbols::Kind;
use super::token::Token;
use crate::ir::{Op, Place, Word, WordId, plain_letter};
use crate::source_syntax::{Heading, Spelled, WEARABLE, WORD_NUMBER};

/// Directions even in a game where no exit uses them.
const COMPASS: [&str; 10] = ["NORT", "SOUT", "EAST", "WEST", "NE", "NW", "SE", "SW", "UP", "DOWN"];

/// What a word is for. Where numbers are scarce, the earlier uses are served first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Use {
    Clothing,
    Compass,
    Exit,
    Object,
    Other,
}

/// A word as a player would type it: in capitals, without accents, and cut short.
pub(super) fn as_typed(word: Token<'_>) -> String {
    let letters = word.unquoted().unwrap_or(word).text.chars().take(Word::LETTERS);
    letters.map(|letter| plain_letter(letter).unwrap_or(letter).to_ascii_uppercase()).collect()
}

/// The number that ends a line of `/VOC`.
pub(super) fn written_number(line: Token<'_>) -> Option<Token<'_>> {
    line.words().skip(1).last().filter(|last| last.number().is_some())
}

impl<'a> Reader<'a> {
    /// A number for each line without one, in the order of the lines. `None` where they ran out.
    pub(super) fn choose_word_numbers(&self, sections: &Sections<'a>) -> Vec<Option<WordId>> {
        let lines = || sections.statements(Heading::Vocabulary);
        let unnumbered: Vec<_> = lines().filter(|line| written_number(*line).is_none()).collect();
        if unnumbered.is_empty() {
            return Vec::new();
        }
        let by_number = [Heading::Exits, Heading::Objects, Heading::Rules]
            .into_iter()
            .flat_map(|heading| sections.statements(heading).flat_map(Token::words))
            .filter_map(|word| word.strip_prefix(WORD_NUMBER));
        let written = lines().filter_map(written_number).chain(by_number);
        let mut taken: HashSet<usize> = written.filter_map(Token::number).collect();

        let uses = self.uses_of_words(sections);
        let use_of = |line: Token<'a>| {
            let spellings: Vec<String> = line.words().map(as_typed).collect();
            let found = uses.iter().find(|(_, words)| spellings.iter().any(|s| words.contains(s)));
            found.map_or(Use::Other, |pair| pair.0)
        };
        let mut order: Vec<(Use, usize)> = unnumbered.into_iter().map(use_of).zip(0..).collect();
        order.sort_unstable();

        let interpreter = &self.game.interpreter;
        let mut numbers = vec![None; order.len()];
        for (used_as, index) in order.into_iter().take(WordId::ANY.number()) {
            let first = match used_as {
                Use::Clothing => interpreter.objects.first_wearable,
                Use::Compass | Use::Exit => 1,
                Use::Object | Use::Other => interpreter.turn.first_non_direction,
            };
            let free = (first..WordId::ANY.0).find(|number| taken.insert(usize::from(*number)));
            numbers[index] = free.map(WordId);
        }
        numbers
    }

    /// The typed forms of the words that have each use.
    fn uses_of_words(&self, sections: &Sections<'a>) -> [(Use, HashSet<String>); 4] {
        let after_title = |line: Token<'a>| {
            line.words().skip(usize::from(line.text.trim_start().starts_with('/')))
        };
        let exits = sections.statements(Heading::Exits).flat_map(|l| after_title(l).step_by(2));

        let object = |word: Token<'a>| {
            word.number().or_else(|| self.names.get(Kind::Object, word).map(usize::from))
        };
        let worn_in_rules: HashSet<usize> = written_operands(sections, self.game.dialect())
            .filter(|(op, ..)| matches!(op, Op::Worn | Op::NotWorn | Op::Wear | Op::Remove))
            .filter_map(|(.., word)| object(word))
            .collect();
        let (mut clothes, mut objects) = (HashSet::new(), HashSet::new());
        for line in sections.statements(Heading::Objects) {
            let entry = line.trim().strip_prefix('/').unwrap_or(line);
            let words: Vec<Token<'a>> = entry.words().take(4).collect();
            let [name, place, word, ref mark @ ..] = words[..] else { continue };
            let is_clothing = mark.iter().any(|mark| mark.is(WEARABLE))
                || Place::from_word(place.text) == Some(Place::Worn)
                || object(name).is_some_and(|number| worn_in_rules.contains(&number));
            if is_clothing { &mut clothes } else { &mut objects }.insert(as_typed(word));
        }
        [
            (Use::Clothing, clothes),
            (Use::Compass, COMPASS.map(String::from).into()),
            (Use::Exit, exits.map(as_typed).collect()),
            (Use::Object, objects),
        ]
    }
}
