//! Works out which characters a game's own bitmaps show.
//!
//! The Spectrum has no accented letters. Authors drew them in the 21 user-defined graphics, or in
//! their own font in place of signs that they could spare. They also replaced such signs with
//! arrows and with pieces of pictures. A font's letters, digits and everyday punctuation are
//! always taken to be themselves.

use super::shape::{MODELS, ONLY_STRETCHED, Shape};
use super::{code_of, letters, nearest_block};
use crate::ir::{Bitmap, Element, FIRST_UDG, FontRole, Game, Piece, Text};

/// The codes of the signs that prose can do without. On the Spectrum the last is `©`.
const SPARE_SIGNS: &[u8] = b"#$%&*+/<=>@[\\]^_`{|}~\x7F";
/// Those of them that every font draws as a few strokes, and so never as a crowded cell.
const STROKED_SIGNS: &[u8] = b"/<=>[\\]^_{|}~";
/// A graphic of fewer pixels is more likely the edge of a picture than a sign.
const LEAST_INK_OF_A_GRAPHIC: u32 = 6;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Usage {
    Unused,
    Apart,
    BesideALetter,
}

/// Each code that the game prints and whose bitmap is recognised, with the character that it shows.
pub(super) fn characters(game: &Game) -> Vec<(u8, char)> {
    let font = starting_font(game);
    if font.is_none() && game.udgs.is_empty() {
        return Vec::new();
    }
    let usages = usages(game, font.is_some());
    let mut found = Vec::new();
    for (code, bitmap) in (FIRST_UDG..=u8::MAX).zip(&game.udgs) {
        let shown = read(bitmap, font, usages[usize::from(code)], None);
        found.extend(shown.map(|character| (code, character)));
    }
    for &code in SPARE_SIGNS {
        let Some(bitmap) = font.and_then(|font| font.get(usize::from(code - b' '))) else { break };
        let shown = read(bitmap, font, usages[usize::from(code)], Some(code));
        found.extend(shown.filter(|&c| code_of(c) != Some(code)).map(|c| (code, c)));
    }
    found
}

/// The font that a new game prints in, unless that is the machine's own. A snapshot can point at
/// memory that holds no font, and there a space is not blank.
fn starting_font(game: &Game) -> Option<&[Bitmap]> {
    let with_role = |role| game.fonts.iter().find(|font| font.role == role);
    let font = with_role(FontRole::First).or(with_role(FontRole::Current))?;
    font.glyphs.as_deref().filter(|glyphs| glyphs.first() == Some(&Bitmap::default()))
}

/// How the texts use each graphic, and if `with_signs` is set each spare sign.
fn usages(game: &Game, with_signs: bool) -> [Usage; 256] {
    let mut is_spare = [false; 256];
    is_spare[0x80..].fill(true);
    SPARE_SIGNS.iter().for_each(|&code| is_spare[usize::from(code)] = true);
    let mut usages = [Usage::Unused; 256];
    let has_spare =
        |bytes: &[u8]| bytes.iter().fold(false, |any, &b| any | is_spare[usize::from(b)]);
    let is_of_interest =
        |text: &Text| if with_signs { has_spare(text.as_bytes()) } else { text.has_glyphs() };
    for (_, text) in game.texts().filter(|(_, text)| is_of_interest(text)) {
        let (mut follows_letter, mut previous) = (false, None);
        let mut note = |is_letter: bool, code: Option<u8>| {
            let code = code.map(usize::from);
            match (previous, code) {
                (Some(code), _) if is_letter => usages[code] = Usage::BesideALetter,
                (_, Some(code)) if follows_letter => usages[code] = Usage::BesideALetter,
                (_, Some(code)) => usages[code] = usages[code].max(Usage::Apart),
                _ => {}
            }
            (follows_letter, previous) = (is_letter, code);
        };
        for piece in text.pieces() {
            match piece {
                Piece::Chars(chars) if with_signs && has_spare(chars.as_bytes()) => {
                    for c in chars.chars() {
                        note(c.is_ascii_alphabetic(), code_of(c).filter(|_| !c.is_alphabetic()));
                    }
                }
                // Only the ends of a run can stand beside a graphic.
                Piece::Chars(chars) => {
                    note(chars.starts_with(|c: char| c.is_ascii_alphabetic()), None);
                    note(chars.ends_with(|c: char| c.is_ascii_alphabetic()), None);
                }
                Piece::Other(Element::Style(..)) => {}
                Piece::Other(Element::Glyph(code)) => note(false, Some(code)),
                Piece::Other(_) => note(false, None),
            }
        }
    }
    usages
}

/// The character that a bitmap shows. `replaced` is the sign whose place it has in a font.
fn read(
    bitmap: &Bitmap,
    font: Option<&[Bitmap]>,
    usage: Usage,
    replaced: Option<u8>,
) -> Option<char> {
    let shape = Shape::of(bitmap).filter(|_| usage != Usage::Unused)?;
    if let Some(letter) = letters::exactly(bitmap) {
        return Some(letter);
    }
    let limit = shape.tolerance();
    let letter_limit = if usage == Usage::BesideALetter { limit } else { ONLY_STRETCHED };
    let near = |limit: u32| {
        move |&(c, model): &(char, Shape)| {
            Some((shape.distance(model, limit.min(model.tolerance()))?, c))
        }
    };

    let mut candidates = letters::candidates(bitmap, font, letter_limit);
    candidates.extend(MODELS.whole.iter().filter_map(near(letter_limit)));
    let nearest_letter = candidates.iter().map(|candidate| candidate.0).min();
    if nearest_letter.is_some_and(|distance| letters::is_near_ascii(shape, font, distance)) {
        candidates.clear();
    }
    if replaced.is_some() || shape.ink() >= LEAST_INK_OF_A_GRAPHIC {
        candidates.extend(MODELS.signs.iter().filter_map(near(limit)));
    }
    if let Some(code) = replaced {
        let usual = letters::plain(code.into(), None).filter_map(|usual| Shape::of(&usual));
        candidates.extend(usual.map(|usual| (code.into(), usual)).filter_map(|m| near(limit)(&m)));
    }
    let nearest = candidates.into_iter().min_by_key(|candidate| candidate.0);

    let is_crowded = shape.width == 8 && shape.height >= 7 && shape.ink() >= 24;
    let is_picture = is_crowded && replaced.is_some_and(|code| STROKED_SIGNS.contains(&code));
    nearest.map(|(_, character)| character).or(is_picture.then(|| nearest_block(bitmap)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::letter_shape;

    fn bitmap(rows: &str) -> Bitmap {
        let mut bitmap = Bitmap::default();
        Shape::parse(rows.split(' ')).unwrap().draw(&mut bitmap, 0, 0);
        bitmap
    }

    #[test]
    fn every_letter_that_we_draw_is_read_back() {
        let drawn = ('\0'..'\u{2000}').filter_map(|letter| Some((letter, letter_shape(letter)?)));
        let mut letters = String::new();
        for (letter, bitmap) in drawn {
            assert_eq!(read(&bitmap, None, Usage::Apart, None), Some(letter));
            letters.push(letter);
        }
        assert!(letters.chars().count() > 170, "{letters}");
        assert!("éñçßØ¿¡Šłőåąİ".chars().all(|letter| letters.contains(letter)), "{letters}");
    }

    #[test]
    fn letters_are_read_as_other_hands_draw_them() {
        for (letter, rows) in [
            ('ñ', "##### ..... ####. #...# #...# #...# #...#"),
            ('Ñ', ".####. ...... ##...# #.#..# #..#.# #...## #....#"),
            ('á', "...## ..... .###. ....# .#### #...# .####"),
            ('è', "##... ..... .###. #...# ####. #.... .####"),
            ('í', "..# .#. ... ##. .#. .#. ###"),
            ('Ö', ".#..#. .####. #....# #....# #....# #....# .####."),
            ('ü', "##..##. ....... ##..##. ##..##. ##..##. ##..##. .###.##"),
            ('ç', ".### #... #... #... .### ..#. .#.."),
            ('Ž', ".#..#. ..##.. ###### ....#. ..##.. .#.... ######"),
            ('ż', "..#.. ..... ##### ...#. ..#.. .#... #####"),
            ('å', "..#.. .#.#. ..#.. .###. ....# .#### #...# .####"),
            ('¿', "..#... ...... ..#... .#.... #..... #....# .####."),
        ] {
            assert_eq!(read(&bitmap(rows), None, Usage::BesideALetter, None), Some(letter));
        }
    }

    #[test]
    fn nothing_in_a_plain_font_or_among_boxes_and_blocks_is_taken_for_a_letter() {
        use font8x8::legacy::{BASIC_LEGACY, BLOCK_LEGACY, BOX_LEGACY, HIRAGANA_LEGACY};
        let glyphs = [&BASIC_LEGACY[..], &BOX_LEGACY, &BLOCK_LEGACY, &HIRAGANA_LEGACY].concat();
        assert_eq!(glyphs.len(), 384);
        for (index, rows) in glyphs.iter().enumerate() {
            let shown = read(&rows.map(u8::reverse_bits), None, Usage::BesideALetter, None);
            assert!(!shown.is_some_and(char::is_alphabetic), "{index}: {shown:?}");
        }
    }

    #[test]
    fn a_sign_changes_only_if_its_bitmap_is_plainly_something_else() {
        let shown = |code, rows: &str| read(&bitmap(rows), None, Usage::BesideALetter, Some(code));
        assert_eq!(shown(b'{', "...# ..## .### #### #### .### ..## ...#"), Some('◄'));
        assert_eq!(shown(b'[', &"##..##.# ".repeat(8)), Some('▒'));
        for (code, rows) in [
            (b'<', "...# ..## .##. ##.. .##. ..## ...#"),
            (b'|', "# # # # # #"),
            (b'|', "# # # . # # #"),
            (b'$', "..#.. ##### #.#.. ##### ..#.# ##### ..#.."),
            (b'#', ".##..##. ######## .##..##. .##..##. .##..##. ######## .##..##."),
        ] {
            assert!(shown(code, rows).is_none_or(|sign| sign == code.into()), "{rows}");
        }
    }
}
