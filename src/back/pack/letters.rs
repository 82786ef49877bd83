//! Accented letters that a machine's character set lacks. The Spectrum gets a user-defined graphic
//! (UDG) for each. The other machines' databases hold no graphics, so there the accents are lost.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::error::PackError;
use crate::diag::Diagnostic;
use crate::ir::{Bitmap, Element, Entity, FIRST_UDG, Game, Text, TextId, UDG_COUNT};
use crate::render::letter_shape;
use crate::source_syntax::Alphabet;

/// The game with texts that its machine can store, and a warning if that cost it its accents.
pub(super) fn replace_missing(
    game: &Game,
) -> Result<(Cow<'_, Game>, Option<Diagnostic>), PackError> {
    let alphabet = Alphabet::of_texts(game.dialect().definition().charset);
    let mut missing = BTreeMap::<char, TextId>::new();
    for (id, text) in game.texts() {
        for element in text.elements() {
            if let Element::Char(letter @ '¡'..) = element
                && !missing.contains_key(&letter)
                && !alphabet.has(element)
            {
                missing.insert(letter, id);
            }
        }
    }
    if missing.is_empty() {
        return Ok((Cow::Borrowed(game), None));
    }
    let mut game = game.clone();
    let (stand_ins, warning) = match alphabet.has(Element::Glyph(FIRST_UDG)) {
        true => (draw(&mut game, &missing)?, None),
        false => {
            let plain = |&letter| (letter, deunicode::deunicode_char(letter).unwrap_or("?").into());
            (missing.keys().map(plain).collect(), Some(accents_lost(&game, &missing)))
        }
    };
    let texts = (game.rooms.values_mut().map(|room| &mut room.text))
        .chain(game.objects.values_mut().map(|object| &mut object.text))
        .chain(game.messages.values_mut())
        .chain(game.system_messages.values_mut());
    texts.for_each(|text| *text = replaced(text, &stand_ins));
    Ok((Cow::Owned(game), warning))
}

/// Draws each letter in a graphic that the game neither draws nor prints.
fn draw(
    game: &mut Game,
    letters: &BTreeMap<char, TextId>,
) -> Result<BTreeMap<char, Text>, PackError> {
    let spellings = game.vocabulary.iter().map(|word| &word.spelling);
    let elements = game.texts().map(|(_, text)| text).chain(spellings).flat_map(Text::elements);
    let printed: BTreeSet<u8> = elements
        .filter_map(|e| if let Element::Glyph(code) = e { Some(code) } else { None })
        .collect();
    game.udgs.resize(UDG_COUNT, Bitmap::default());
    let code = |index: usize| FIRST_UDG + index as u8;
    let is_spare =
        |index: &usize| game.udgs[*index] == Bitmap::default() && !printed.contains(&code(*index));
    let spare: Vec<usize> = (0..UDG_COUNT).filter(is_spare).collect();

    let (mut stand_ins, mut unused) = (BTreeMap::new(), spare.iter().copied());
    for (&letter, &id) in letters {
        let shape = letter_shape(letter).ok_or(PackError::NoShape { entity: id.into(), letter })?;
        let drawn = game.udgs.iter().position(|udg| *udg == shape);
        let index = drawn.or_else(|| unused.next()).ok_or_else(|| PackError::OutOfGraphics {
            letters: letters.keys().collect(),
            spare: spare.len(),
            entity: id.into(),
            letter,
        })?;
        game.udgs[index] = shape;
        stand_ins.insert(letter, Text::from_iter([Element::Glyph(code(index))]));
    }
    Ok(stand_ins)
}

fn replaced(text: &Text, stand_ins: &BTreeMap<char, Text>) -> Text {
    let mut replaced = Text::default();
    for element in text.elements() {
        match element {
            Element::Char(letter) if let Some(stand_in) = stand_ins.get(&letter) => {
                stand_in.elements().for_each(|element| replaced.push(element));
            }
            _ => replaced.push(element),
        }
    }
    replaced
}

fn accents_lost(game: &Game, letters: &BTreeMap<char, TextId>) -> Diagnostic {
    let (dialect, listed) = (game.dialect(), String::from_iter(letters.keys()));
    let message = format!("`{listed}` cannot be drawn on the {dialect}, so plain letters stand in");
    let notes = letters.values().take(1).map(|id| format!("one is in {}", Entity::from(*id)));
    notes.fold(Diagnostic::warning("accents-left-out", message), Diagnostic::with_note)
}
