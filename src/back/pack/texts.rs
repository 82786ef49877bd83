//! A game's texts and words in a machine's codes.

use super::error::PackError;
use crate::dialect::Definition;
use crate::ir::{Element, Entity, Game, Phrase, Table, Text, TextId, Word, WornSuffix};
use crate::source_syntax::Alphabet;

/// Each text in the machine's character codes, in the order of `Game::texts`. See [`stored`].
pub(super) struct EncodedTexts(pub(super) Vec<(TextId, Vec<u8>)>);

impl EncodedTexts {
    pub(super) fn new(game: &Game, target: &Definition) -> Result<Self, PackError> {
        // One interpreter's "(worn)" starts with a tab that it skips, and another would print it.
        let has_tab = |suffix| suffix == WornSuffix::FollowsOrTabs;
        let loses_tab = has_tab(game.interpreter.screen.worn_suffix)
            && !has_tab(target.interpreter.screen.worn_suffix);
        let suffix = game.interpreter.phrases.find(Phrase::WornSuffix).filter(|_| loses_tab);
        let alphabet = Alphabet::of_texts(target.charset);
        let encoded = game.texts().map(|(id, text)| {
            let is_lost =
                |element: &Element| Some(id) == suffix && matches!(element, Element::Tab { .. });
            Ok((id, encode(text.elements().skip_while(is_lost), alphabet, id.into(), target)?))
        });
        encoded.collect::<Result<_, _>>().map(Self)
    }

    pub(super) fn of(&self, table: Table) -> impl Iterator<Item = (Entity, &[u8])> {
        let table_of = |id: TextId| match id {
            TextId::Room(_) => Table::Rooms,
            TextId::Object(_) => Table::Objects,
            TextId::Message(_) => Table::Messages,
            TextId::System(_) => Table::SystemMessages,
        };
        (self.0.iter().filter(move |(id, _)| table_of(*id) == table))
            .map(|(id, codes)| (Entity::from(*id), codes.as_slice()))
    }
}

/// A text as a database holds it: with a terminator, and XORed with the dialect's mask.
pub(super) fn stored(codes: &[u8], target: &Definition) -> Vec<u8> {
    codes.iter().chain([&target.charset.end]).map(|code| code ^ target.charset.mask).collect()
}

/// A word's spelling as it is stored: padded and masked.
pub(super) fn stored_word(
    spelling: &Text,
    entity: Entity,
    target: &Definition,
) -> Result<Vec<u8>, PackError> {
    let mut codes =
        encode(spelling.elements(), Alphabet::of_words(target.charset), entity, target)?;
    if codes.len() > Word::LETTERS {
        return Err(PackError::Unstorable(entity, "takes more than four bytes"));
    }
    codes.resize(Word::LETTERS, b' ');
    Ok(codes.iter().map(|code| code ^ target.charset.mask).collect())
}

fn encode(
    elements: impl Iterator<Item = Element>,
    alphabet: Alphabet,
    entity: Entity,
    target: &Definition,
) -> Result<Vec<u8>, PackError> {
    let (mut codes, dialect) = (Vec::new(), target.interpreter.dialect);
    for element in elements {
        let missing = || PackError::MissingCharacter { entity, element, dialect };
        alphabet.encode(element, &mut codes).ok_or_else(missing)?;
    }
    Ok(codes)
}
