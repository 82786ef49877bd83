//! Gives each of a game's words a readable name. The vocabulary keeps only four letters of each
//! spelling, and synonyms share one number, so this chooses a synonym and tries to complete it.
//!
//! A wrong guess shows the reader a word that is not the game's. So a verb is completed only from
//! a list of usual commands, and a noun only where the game's texts leave no doubt.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use foldhash::fast::RandomState;

use crate::ir::{Game, TextId, Word, WordId};

const DIRECTIONS: &str = "NORTH SOUTH EAST WEST DOWN ASCEND DESCEND";
const COMMANDS: &str = "ENTER EXIT LEAVE CLIMB INVENTORY EXAMINE LOOK REDESCRIBE DESCRIBE TAKE \
    DROP WEAR REMOVE OPEN CLOSE LOCK UNLOCK READ GIVE THROW PUSH PULL PRESS DRINK LIGHT SEARCH \
    BREAK ATTACK KILL WAIT HELP SCORE TURN SAVE LOAD QUIT STOP SWIM JUMP FILL TALK FASTEN CHANGE \
    BOARD INSERT LISTEN SLEEP UNTIE FOLLOW SHOOT SHOUT SMELL STAND TOUCH DRIVE DANCE KNOCK CARRY \
    EMPTY SMASH THINK HELLO RAMSAVE RAMLOAD";
/// Short words that say more than their longer synonyms, such as CLIMB for UP.
const PLAINEST: [&str; 4] = ["UP", "IN", "OUT", "GET"];
/// Endings that are seldom part of the word that is typed.
const INFLECTIONS: [&str; 8] = ["ED", "ER", "EN", "ING", "S", "LY", "Y", "N"];
/// English texts have one of these in every 25 words, and usually far more.
const ENGLISH: [&str; 5] = ["THE", "YOU", "AND", "IS", "OF"];

/// How well a spelling would name its word, from the worst to the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Merit {
    /// One or two letters, such as N.
    Abbreviation,
    /// Four letters, which may be cut short.
    Stem,
    InText,
    /// Three letters, which nothing was cut from.
    Whole,
    InObjectText,
    Command,
    Plainest,
}

/// The first four letters of a word in upper case, padded with zeros.
type Key = u32;

fn key(word: &str) -> Key {
    let letters = word.as_bytes().first_chunk().copied().unwrap_or_else(|| {
        std::array::from_fn(|index| word.as_bytes().get(index).copied().unwrap_or(0))
    });
    Key::from_be_bytes(letters.map(|letter| letter.to_ascii_uppercase()))
}

/// The runs of letters in a text. Most texts are ASCII, which needs no decoding.
fn words_of(text: &str) -> impl Iterator<Item = &str> {
    let (ascii, other) = if text.is_ascii() { (text, "") } else { ("", text) };
    let mut start = 0;
    let ascii_words = ascii.as_bytes().split(|byte| !byte.is_ascii_alphabetic()).map(move |word| {
        start += word.len() + 1;
        &ascii[start - word.len() - 1..start - 1]
    });
    ascii_words.chain(other.split(|c: char| !c.is_alphabetic()))
}

/// One spelling for each word number that has any.
pub(in crate::back) struct Lexicon {
    best: Vec<Option<(Merit, String)>>,
    /// For a direction, the first synonym that is a usual command.
    commands: BTreeMap<WordId, &'static str>,
}

impl Lexicon {
    /// `text` gives each of the game's texts as it is read. A guess always starts with a spelling
    /// that the game takes for that word.
    pub(in crate::back) fn new<'a>(game: &Game, text: impl Fn(TextId) -> &'a str) -> Self {
        let stems =
            effective_words(game).filter_map(|word| Some((word.id, word.spelling.as_chars()?)));
        let stems: Vec<_> = stems.filter(|(_, stem)| is_plain(stem)).collect();
        let mut found: HashMap<Key, Vec<(&str, bool)>, RandomState> =
            stems.iter().map(|(_, stem)| (key(stem), Vec::new())).collect();
        let (mut all_words, mut english_words, english) = (0, 0, ENGLISH.map(key));
        for (id, _) in game.texts() {
            for word in words_of(text(id)).filter(|word| word.len() > 1) {
                let key = key(word);
                // Authors in other languages often left the system messages in English.
                if !matches!(id, TextId::System(_)) {
                    all_words += 1;
                    english_words += usize::from(english.contains(&key));
                }
                if let Some(words) = found.get_mut(&key).filter(|_| word.is_ascii()) {
                    words.push((word, matches!(id, TextId::Object(_))));
                }
            }
        }
        let is_english = english_words >= all_words / 25;

        let exits = game.rooms.values().flat_map(|room| &room.exits);
        let in_exits: BTreeSet<_> = exits.map(|exit| exit.word).collect();
        let (verbs, mut nouns): (BTreeSet<_>, BTreeSet<_>) =
            game.response.values().map(|rule| (rule.verb, rule.noun)).unzip();
        nouns.extend(game.objects.values().map(|object| object.word));
        let [directions, commands] = [DIRECTIONS, COMMANDS]
            .map(|list| list.split(' ').map(|word| (key(word), word)).collect::<BTreeMap<_, _>>());

        let mut lexicon = Self { best: vec![None; 256], commands: BTreeMap::new() };
        for (id, stem) in stems {
            let is_direction =
                in_exits.contains(&id) || id.0 < game.interpreter.turn.first_non_direction;
            let (is_verb, is_noun) = (is_direction || verbs.contains(&id), nouns.contains(&id));
            let direction = directions.get(&key(stem)).filter(|_| is_direction);
            let command = direction
                .or(commands.get(&key(stem)))
                .filter(|_| is_english && (is_verb || !is_noun));
            if let Some(command) = command.filter(|_| is_direction && direction.is_none()) {
                lexicon.commands.entry(id).or_insert(command);
            }
            let guess = match command {
                _ if PLAINEST.contains(&stem) => Some((Merit::Plainest, stem)),
                Some(command) => Some((Merit::Command, *command)),
                // A first word that is no command may be the name of a person who is spoken to.
                None if is_english && is_verb && !is_noun => {
                    let is_name = |word: &str| {
                        word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase)
                    };
                    let guess = completed(stem, &found[&key(stem)]);
                    guess.filter(|(merit, word)| *merit == Merit::InObjectText && is_name(word))
                }
                None => completed(stem, &found[&key(stem)]),
            };
            let unaided = match stem.len() {
                ..=2 => Merit::Abbreviation,
                3 => Merit::Whole,
                _ => Merit::Stem,
            };
            let (merit, word) = guess.unwrap_or((unaided, stem));
            let entry = &mut lexicon.best[id.number()];
            if entry.as_ref().is_none_or(|(best, _)| merit.max(unaided) > *best) {
                *entry = Some((merit.max(unaided), word.to_ascii_uppercase()));
            }
        }
        lexicon
    }

    pub(in crate::back) fn spelling(&self, word: WordId) -> Option<&str> {
        self.best[word.number()].as_ref().map(|(_, spelling)| spelling.as_str())
    }

    /// What a direction is better called before a noun, as in CLIMB TREE for UP TREE.
    pub(in crate::back) fn direction_as_verb(&self, word: WordId) -> Option<&str> {
        self.commands.get(&word).copied()
    }

    /// As a rule's heading shows it: `_` for any word, and the number of one that has no spelling.
    pub(in crate::back) fn label(&self, word: WordId) -> String {
        match (word, self.spelling(word)) {
            (WordId::ANY, _) => "_".into(),
            (_, Some(spelling)) => spelling.into(),
            (_, None) => format!("#{word}"),
        }
    }
}

fn is_plain(spelling: &str) -> bool {
    !spelling.is_empty() && spelling.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// The vocabulary without the entries that an earlier one of the same spelling hides.
pub(in crate::back) fn effective_words(game: &Game) -> impl Iterator<Item = &Word> {
    let mut seen = HashSet::with_capacity_and_hasher(game.vocabulary.len(), RandomState::default());
    game.vocabulary.iter().filter(move |word| seen.insert(&word.spelling))
}

/// The whole word for a stem, given the words of the texts that start with it and whether each is
/// from an object's text. Returns `None` if two of them disagree.
fn completed<'a>(stem: &'a str, found: &[(&'a str, bool)]) -> Option<(Merit, &'a str)> {
    let has_object = found.iter().any(|(_, is_object)| *is_object) && stem.len() > 2;
    let merit = if has_object { Merit::InObjectText } else { Merit::InText };
    if found.iter().any(|(word, _)| word.len() == stem.len()) {
        return (stem.len() > 2).then_some((merit, stem));
    }
    let is_inflected = |word: &str| {
        let ending = word[stem.len()..].to_ascii_uppercase();
        let undoubled = ending.strip_prefix(&stem[stem.len() - 1..]).unwrap_or(&ending);
        INFLECTIONS.contains(&ending.as_str()) || INFLECTIONS[..4].contains(&undoubled)
    };
    let likely =
        found.iter().filter(|(word, is_object)| *is_object || !(has_object || is_inflected(word)));
    let shortest = likely.clone().map(|(word, _)| *word).min_by_key(|word| word.len())?;
    let mut starts = likely.map(|(word, _)| &word[..shortest.len()]);
    starts.all(|start| start.eq_ignore_ascii_case(shortest)).then_some((merit, shortest))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::testing::game;

    #[track_caller]
    fn assert_labels(source: &str, words: &[u8], wanted: &str) {
        let game = game(source);
        // The control codes between the words of a text do not matter here.
        let lexicon =
            Lexicon::new(&game, |id| str::from_utf8(game.text(id).unwrap().as_bytes()).unwrap());
        let labels: Vec<_> = words.iter().map(|word| lexicon.label(WordId(*word))).collect();
        assert_eq!(labels.join(" "), wanted);
    }

    #[test]
    fn words_are_completed_from_the_texts_and_the_usual_commands() {
        let source = "/VOC\nN NORT 1\nLANT 20\nKICK 21\nGROT 22\nXYZZ 23\nCLIM UP 24\n/LTX\n/0\n\
            A lanthorn was kicked into a grotto.\n/OTX\n/0\na lantern\n";
        assert_labels(
            source,
            &[1, 20, 21, 22, 23, 24, 25, 255],
            "NORTH LANTERN KICK GROTTO XYZZ UP #25 _",
        );
    }

    #[test]
    fn a_word_is_not_named_after_another_that_starts_alike() {
        let source = "/VOC\nHIDE 20\nDESC REDE 21\nCLOS 22\nCOMP 23\nCAR AUTO 24\n/LTX\n/0\n\
            The hideous closet of an autocrat has a compass, a computer and a car.\n\
            /PRO 0\nHIDE CLOS OK\nDESC _ DESC\n";
        assert_labels(source, &[20, 21, 22, 23, 24], "HIDE DESCRIBE CLOSET COMP CAR");
    }

    #[test]
    fn another_language_gets_no_english_words() {
        let text = "Al norte hay un largo camino que sube hacia la torre. ".repeat(5);
        assert_labels(
            &format!("/VOC\nN NORT 1\nEXAM 20\n/LTX\n/0\n{text}\n"),
            &[1, 20],
            "NORTE EXAM",
        );
    }
}
