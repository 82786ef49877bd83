//! A typed line, as the original's line editor and parser see it.

use std::collections::VecDeque;

use crate::ir::{Game, Word, WordId};
use crate::lower::MetaCommand;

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

/// Splits a line that starts with `#` into its command, if that is known, and what follows.
pub(super) fn meta_command(typed: &str) -> Option<(Option<MetaCommand>, &str)> {
    let rest = typed.trim_start().strip_prefix('#')?;
    let (name, argument) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
    let command = MetaCommand::ALL.iter().find(|command| command.name().eq_ignore_ascii_case(name));
    Some((command.copied(), argument.trim()))
}
