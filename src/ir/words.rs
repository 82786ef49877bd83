//! The words that a game or a story knows.

use super::Game;

/// A vocabulary, in the order of its dictionary.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WordList {}

impl WordList {
    pub(crate) fn of_game(_game: &Game) -> Self {
        Self {}
    }

    /// Named counts and facts for `info`, with names in snake case.
    pub(crate) fn facts(&self) -> Vec<(&'static str, usize)> {
        Vec::new()
    }
}
