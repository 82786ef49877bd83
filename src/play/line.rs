//! A typed line, as the original's line editor and parser see it.

use std::collections::VecDeque;

use crate::ir::{Game, Word, WordId};

/// A line for the game.
#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    pub(super) first_letter: u8,
    /// The words that are in the vocabulary and have not been taken yet.
    pub(super) words: VecDeque<WordId>,
}

impl Line {
    pub(super) fn new(typed: &str, game: &Game) -> Self {
        let turn = &game.interpreter.turn;
        let keys = typed.chars().map(|key| if key.is_whitespace() { ' ' } else { key });
        let keys = keys.filter_map(|key| turn.keyboard.accept(key));
        let accepted: String = keys.take(turn.line_length.into()).collect();
        let look_up = |word: &str| {
            let word = word.get(..Word::LETTERS).unwrap_or(word);
            game.typeable_words().find(|(spelling, _)| *spelling == word).map(|(_, id)| id)
        };
        Self {
            first_letter: accepted.bytes().next().unwrap_or(0),
            words: accepted.split(' ').filter_map(look_up).collect(),
        }
    }
}

/// Splits a line that starts with `#` into the command's name and what follows.
pub(super) fn hash_command(typed: &str) -> Option<(&str, &str)> {
    let rest = typed.trim_start().strip_prefix('#')?;
    let (name, argument) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
    Some((name, argument.trim()))
}
