//! The interpreter's own texts, for a source that leaves them out.

use cranelift_entity::EntityRef;

use crate::dialect::spectrum::TEXTS_IN_A;
use crate::dialect::{DEFAULT_SYSTEM_MESSAGES, Definition};
use crate::ir::{Phrase, PhraseBook, Table, Text};

/// The system messages of a source that gives none.
pub(crate) fn default_system_messages(definition: &Definition) -> Vec<Text> {
    if definition.interpreter.phrases != PhraseBook::SystemMessages {
        return Vec::new();
    }
    let mut texts: Vec<Text> = DEFAULT_SYSTEM_MESSAGES.into_iter().map(Text::from).collect();
    if !definition.layout.has(Table::SystemMessages) {
        // An interpreter that holds its own messages has those of its line editor after them.
        let last = TEXTS_IN_A.iter().map(|text| usize::from(text.number)).max().unwrap_or(0);
        texts.resize(last + 1, Text::default());
    }
    texts
}

/// The default messages of an interpreter that keeps its phrases among the author's messages.
pub(crate) fn default_messages(definition: &Definition) -> Vec<Text> {
    let PhraseBook::Messages(pairs) = definition.interpreter.phrases else { return Vec::new() };
    let count = pairs.iter().map(|(_, id)| id.index() + 1).max().unwrap_or(0);
    let default = |index: usize| {
        let mut phrases: Vec<Phrase> =
            pairs.iter().filter(|(_, id)| id.index() == index).map(|pair| pair.0).collect();
        phrases.sort_by_key(|phrase| *phrase as usize);
        let wording = |phrase: &Phrase| DEFAULT_SYSTEM_MESSAGES[*phrase as usize];
        match phrases.first() {
            Some(Phrase::Yes) => Text::from(&*phrases.iter().map(wording).collect::<String>()),
            first => first.map(wording).map(Text::from).unwrap_or_default(),
        }
    };
    (0..count).map(default).collect()
}
