//! Spells a game's words out. Its vocabulary keeps only their first letters, but its texts
//! usually have the rest.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use crate::ir::{Game, Piece, TextId, Word, WordId};

/// Words that players type and that texts seldom have.
const COMMANDS: &str = "NORTH SOUTH EAST WEST DOWN ENTER EXIT LEAVE CLIMB INVENTORY EXAMINE LOOK \
    REDESCRIBE TAKE DROP WEAR REMOVE OPEN CLOSE LOCK UNLOCK READ GIVE THROW PUSH PULL PRESS DRINK \
    LIGHT SEARCH BREAK ATTACK KILL WAIT HELP SCORE TURN SAVE LOAD QUIT STOP SWIM JUMP FILL TALK \
    FASTEN CHANGE BOARD INSERT LISTEN SLEEP UNTIE FOLLOW ASCEND DESCEND";
/// Short words that say more than their longer synonyms, such as CLIMB for UP.
const PLAINEST: [&str; 4] = ["UP", "IN", "OUT", "GET"];
/// Endings that are seldom part of the word that is typed.
const INFLECTIONS: [&str; 6] = ["S", "ED", "ER", "ING", "LY", "Y"];

/// Where a whole word was found, from the weakest evidence to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    AnyText,
    ObjectText,
    Command,
}

/// One spelling for each word number that has any.
pub(in crate::back) struct Lexicon(HashMap<WordId, String>);

impl Lexicon {
    /// A guess may be wrong, but it always starts with a spelling that the game accepts.
    pub(in crate::back) fn new(game: &Game) -> Self {
        let mut stems = HashMap::<WordId, &str>::new();
        for word in &game.vocabulary {
            let Some(spelling) = word.spelling.as_chars().filter(|s| is_plain(s)) else { continue };
            let longest = stems.entry(word.id).or_insert(spelling);
            let merit = |spelling: &str| (PLAINEST.contains(&spelling), spelling.len());
            if merit(spelling) > merit(longest) {
                *longest = spelling;
            }
        }
        let mut guesses: HashMap<&str, BTreeMap<String, Evidence>> =
            stems.values().map(|stem| (*stem, BTreeMap::new())).collect();
        let mut note = |word: &str, evidence: Evidence| {
            let Some(mut start) = word.as_bytes().first_chunk::<{ Word::LETTERS }>().copied()
            else {
                return;
            };
            start.make_ascii_uppercase();
            if let Some(words) = str::from_utf8(&start).ok().and_then(|stem| guesses.get_mut(stem))
            {
                let strongest = words.entry(word.to_ascii_uppercase()).or_insert(evidence);
                *strongest = evidence.max(*strongest);
            }
        };
        COMMANDS.split(' ').for_each(|word| note(word, Evidence::Command));
        for (id, text) in game.texts() {
            let runs = text.pieces().filter_map(|piece| match piece {
                Piece::Chars(chars) => Some(chars),
                Piece::Other(_) => None,
            });
            for word in runs.flat_map(|run| run.split(|c: char| !c.is_ascii_alphabetic())) {
                match id {
                    TextId::Object(_) => note(word, Evidence::ObjectText),
                    _ => note(word, Evidence::AnyText),
                }
            }
        }
        Self(stems.iter().map(|(id, stem)| (*id, best(stem, &guesses[stem]))).collect())
    }

    pub(in crate::back) fn spelling(&self, word: WordId) -> Option<&str> {
        self.0.get(&word).map(String::as_str)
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

fn best(stem: &str, guesses: &BTreeMap<String, Evidence>) -> String {
    let is_inflected = |word: &str| {
        let ending = &word[stem.len()..];
        let undoubled = ending.strip_prefix(&stem[stem.len() - 1..]).unwrap_or(ending);
        INFLECTIONS.contains(&ending) || INFLECTIONS[1..4].contains(&undoubled)
    };
    let likely =
        guesses.iter().filter(|(word, found)| **found > Evidence::AnyText || !is_inflected(word));
    let best = likely.max_by_key(|(word, evidence)| (**evidence, Reverse(word.len())));
    best.map_or(stem, |(word, _)| word).to_uppercase()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::testing::game;

    #[test]
    fn words_are_completed_from_the_texts_and_the_usual_commands() {
        let game = game(
            "/VOC\nN NORT 1\nLANT 20\nKICK 21\nGROT 22\nXYZZ 23\nCLIM UP 24\n/LTX\n/0\n\
             A lanthorn was kicked into a grotto.\n/OTX\n/0\na lantern\n",
        );
        let lexicon = Lexicon::new(&game);
        let labels = [1, 20, 21, 22, 23, 24, 25, 255].map(|word| lexicon.label(WordId(word)));
        assert_eq!(labels, ["NORTH", "LANTERN", "KICK", "GROTTO", "XYZZ", "UP", "#25", "_"]);
    }
}
