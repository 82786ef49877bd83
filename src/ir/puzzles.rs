//! A collection of Cipher puzzles.

/// The puzzles of a `.cpz` file, or those made from a file of quotes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PuzzleSet {}

impl PuzzleSet {
    /// Named counts for `info`, with names in snake case.
    pub(crate) fn facts(&self) -> Vec<(&'static str, usize)> {
        Vec::new()
    }
}
