//! A vocabulary as the older tool KIWI listed it: one word a line, in the order of the dictionary.

use super::{EmitError, Emitted, Format};
use crate::ir::{ListedWord, WordList};

pub(super) fn emit(list: &WordList) -> Result<Emitted, EmitError> {
    Ok(Emitted::file(Format::Kiwi, lines(&list.words, "")))
}

/// Each line starts with `prefix`.
pub(crate) fn lines<'a>(words: impl IntoIterator<Item = &'a ListedWord>, prefix: &str) -> String {
    words.into_iter().flat_map(|word| [prefix, &word.spelling, "\n"]).collect()
}
