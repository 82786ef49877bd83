//! Turns word numbers into the words that a person would type.
//!
//! A vocabulary keeps only four letters of each word, and gives synonyms one number.

use std::collections::HashMap;

use super::commands::NONSENSE;
use crate::analysis::named_object;
use crate::ir::{Game, Operand, RuleKey, TextId, Word, WordId};
use crate::play::silent::Words;
use crate::render::{Presentation, Typesetter};

/// Lines that let a turn pass, in a game that does not know them.
const UNKNOWN_LINES: [&str; 5] = ["WAIT", "LINGER", "PAUSE", "XYZZY", "ZZZZ"];
/// What players type first, in order of preference among synonyms.
const USUAL_WORDS: &str = "NORTH SOUTH EAST WEST NE NW SE SW UP DOWN GET TAKE DROP WEAR REMOVE \
    EXAMINE LOOK INVENTORY OPEN CLOSE UNLOCK LOCK READ GIVE SAY WAIT EAT DRINK KILL CLIMB IN OUT ENTER \
    LEAVE GO THROW PUSH PULL PRESS TURN LIGHT SEARCH BREAK ATTACK INSERT FOLLOW LISTEN SLEEP UNTIE \
    BOARD SCORE KNOCK BLOW SHAKE SMASH STAND KNEEL SHOUT SHOOT TOUCH SMELL";
/// Endings that are seldom part of the word that is typed.
const INFLECTIONS: [&str; 4] = ["S", "ED", "ING", "LY"];

pub(super) struct Speller<'a> {
    game: &'a Game,
    /// The best whole word for each number, of those in the game's texts.
    written: HashMap<WordId, String>,
    /// The text of each object.
    objects: Vec<String>,
}

/// From the last, since the last word of a phrase is usually its noun.
fn words_in(text: &str) -> impl Iterator<Item = &str> {
    text.rsplit(|c: char| !c.is_ascii_alphanumeric()).filter(|word| word.len() > 2)
}

impl<'a> Speller<'a> {
    pub(super) fn new(game: &'a Game) -> Self {
        let (mut counts, presentation) = (HashMap::<String, usize>::new(), Presentation::default());
        let mut typesetter = Typesetter::new(game, &presentation);
        for text in game.texts().filter_map(|(id, _)| typesetter.one_line(id)) {
            words_in(&text)
                .for_each(|word| *counts.entry(word.to_ascii_uppercase()).or_default() += 1);
        }
        let texts = game.objects.keys().map(|id| typesetter.one_line(TextId::Object(id)));
        let objects = texts.map(Option::unwrap_or_default).collect();
        let is_plain = |word: &str| {
            let mut stems = INFLECTIONS.iter().filter_map(|end| word.strip_suffix(end));
            stems.all(|stem| stem.len() < Word::LETTERS)
        };
        let is_compound = |word: &str| {
            (Word::LETTERS + 1..word.len()).any(|end| counts.contains_key(&word[..end]))
        };
        let rank = |(word, count): (&String, &usize)| {
            (is_plain(word), !is_compound(word), *count, word.clone())
        };
        let mut ranked: Vec<_> = counts.iter().map(rank).collect();
        ranked.sort_unstable();
        let mut speller = Self { game, objects, written: HashMap::new() };
        for (is_plain, .., word) in ranked {
            let singular = word.strip_suffix('S').filter(|it| !is_plain && !it.ends_with('S'));
            let Some(id) = speller.parse(&word) else { continue };
            speller.written.insert(id, singular.unwrap_or(&word).to_owned());
        }
        speller
    }

    /// `rules` are those that the command fires. Their objects decide between a noun's synonyms.
    pub(super) fn line(&self, words: Words, rules: &[RuleKey]) -> String {
        if words == NONSENSE {
            let numbers = (0..).map(|number: u32| number.to_string());
            let mut lines = UNKNOWN_LINES.into_iter().map(str::to_owned).chain(numbers);
            let unknown = lines.find(|line| self.parse(line).is_none());
            return unknown.unwrap_or_default().to_lowercase();
        }
        let words = words.into_iter().take_while(|word| *word != WordId::ANY);
        let spelt = words.clone().enumerate().map(|(index, word)| match index {
            0 => self.word(word, Vec::new()),
            _ => self.word(word, self.object_words(word, rules)),
        });
        let mut line = spelt.collect::<Vec<_>>().join(" ");
        if line.len() > self.game.interpreter.turn.line_length.into() {
            line = words.map(|word| self.stem(word)).collect::<Vec<_>>().join(" ");
        }
        line.to_lowercase()
    }

    fn word<'s>(&'s self, word: WordId, preferred: Vec<&'s str>) -> &'s str {
        let written = self.written.get(&word).map(String::as_str);
        let mut candidates = preferred.into_iter().chain(USUAL_WORDS.split(' ')).chain(written);
        candidates.find(|it| self.parse(it) == Some(word)).unwrap_or_else(|| self.stem(word))
    }

    fn stem(&self, word: WordId) -> &'a str {
        let stems = self.game.typeable_words().filter(|(_, id)| *id == word).map(|(stem, _)| stem);
        let stems = stems.filter(|stem| self.parse(stem) == Some(word));
        stems.min_by_key(|stem| Word::LETTERS.saturating_sub(stem.len())).unwrap_or_default()
    }

    /// The words in the texts of the objects concerned.
    fn object_words(&self, noun: WordId, rules: &[RuleKey]) -> Vec<&str> {
        let game = self.game;
        let steps = rules.iter().take(1).flat_map(|(table, id)| &game.table(*table)[*id].steps);
        let named = steps.flat_map(|step| step.operands()).filter_map(|operand| match operand {
            Operand::Object(id) => Some(id),
            _ => None,
        });
        let objects =
            named.chain(named_object(game, noun)).filter_map(|id| self.objects.get(id.number()));
        objects.flat_map(|text| words_in(text)).collect()
    }

    fn parse(&self, word: &str) -> Option<WordId> {
        let start = word.get(..Word::LETTERS).unwrap_or(word);
        let found = self.game.typeable_words().find(|(stem, _)| stem.eq_ignore_ascii_case(start));
        found.map(|(_, id)| id)
    }
}
