//! Short names for the parts of a game, for the outputs that people read.

pub(super) mod caption;
pub(super) mod lexicon;
pub(super) mod title;
