//! Accented letters as bitmaps of 8 by 8 pixels: drawing them, and reading those that others drew.
//!
//! A bitmap is read by cutting it into an accent and a body. The body is compared with plain
//! letters: those of the game's own font, our thin ones and the bold ones of `font8x8`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use font8x8::legacy::{BASIC_LEGACY, LATIN_LEGACY};
use unicode_normalization::char::{compose, decompose_canonical};

use super::shape::{Axis, MODELS, PIXEL, Shape, margins};
use crate::ir::Bitmap;

// Unicode's combining accents.
const GRAVE: char = '\u{300}';
const ACUTE: char = '\u{301}';
const CIRCUMFLEX: char = '\u{302}';
const TILDE: char = '\u{303}';
const MACRON: char = '\u{304}';
const BREVE: char = '\u{306}';
const DOT: char = '\u{307}';
const DIAERESIS: char = '\u{308}';
const RING: char = '\u{30A}';
const DOUBLE_ACUTE: char = '\u{30B}';
const CARON: char = '\u{30C}';
const CEDILLA: char = '\u{327}';
const OGONEK: char = '\u{328}';

/// The accents that stand above a letter, with `/` between rows. The first shape of each is drawn.
static ACCENTS: LazyLock<Vec<(char, Shape)>> = LazyLock::new(|| {
    let accents: [(char, &[&str]); 11] = [
        (ACUTE, &[".#/#.", ".##/##.", ".#/##", "##/#."]),
        (GRAVE, &["#./.#", "##./.##", "#./##", "##/.#"]),
        (CIRCUMFLEX, &[".#./#.#", "###/#.#", ".###./##.##"]),
        (CARON, &["#.#/.#.", "#.#/###", "##.##/.###.", "###/.#."]),
        (BREVE, &["#..#/.##."]),
        (DIAERESIS, &["#.#"]),
        (TILDE, &[".#.#/#.#.", ".##.#/#.##.", ".###.##/##.###."]),
        (DOUBLE_ACUTE, &[".#..#/#..#."]),
        (RING, &["##/##", ".#./#.#/.#."]),
        (MACRON, &["####"]),
        (DOT, &["#"]),
    ];
    let shapes = accents.into_iter().flat_map(|(accent, drawings)| {
        drawings.iter().filter_map(move |rows| Some((accent, Shape::parse(rows.split('/'))?)))
    });
    shapes.collect()
});

/// The end of Latin Extended-A. Later letters are neither drawn nor read.
const LAST_LETTER: char = '\u{17F}';
/// Accents on other letters are too rare to guess at. Only our own drawings of those are read.
const USUAL_BASES: &[u8] = b"aceginorsuyz";
/// The row after the one that letters stand on.
const BASELINE: u32 = 7;
/// The height that is left for a letter below an accent.
const BODY_HEIGHT: u32 = 5;

/// An accented letter, `¿` or `¡`, drawn to suit the Spectrum's own font. A game that prints this
/// bitmap is read as printing that character.
pub(crate) fn letter_shape(letter: char) -> Option<Bitmap> {
    let find = |models: &[(char, Shape)], name: char| {
        models.iter().find(|model| model.0 == name).map(|model| model.1)
    };
    let mut parts = Vec::new();
    decompose_canonical(letter, |part| parts.push(part));
    let mut bitmap = Bitmap::default();
    let body = match parts[..] {
        _ if letter > LAST_LETTER => return None,
        [base, below @ (CEDILLA | OGONEK)] => {
            let body = find(&MODELS.letters, base)?;
            bitmap[7] = 0xC0 >> if below == CEDILLA { body.width / 2 } else { body.width };
            body
        }
        [base, above] => {
            let (mut body, accent) = (find(&MODELS.letters, base)?, find(&ACCENTS, above)?);
            if body.height > BODY_HEIGHT {
                let fewest_lost = |best: (u32, Shape), next: (u32, Shape)| {
                    if next.0 <= best.0 { next } else { best }
                };
                body = body.shrunk(Axis::Rows).reduce(fewest_lost)?.1;
            }
            accent.draw(&mut bitmap, 0, (body.width + 3 - accent.width) / 2);
            body
        }
        _ => find(&MODELS.whole, letter)?,
    };
    body.draw(&mut bitmap, BASELINE.saturating_sub(body.height).max(1), 1);
    Some(bitmap)
}

/// The letter that a bitmap is to the pixel, as we or `font8x8` draw it.
pub(super) fn exactly(bitmap: &Bitmap) -> Option<char> {
    static KNOWN: LazyLock<BTreeMap<Bitmap, char>> = LazyLock::new(|| {
        let bold = ('\u{A0}'..).zip(LATIN_LEGACY).map(|(c, rows)| (rows.map(u8::reverse_bits), c));
        let bold = bold.filter(|(_, letter)| letter_shape(*letter).is_some());
        let ours = ('¡'..=LAST_LETTER).filter_map(|letter| Some((letter_shape(letter)?, letter)));
        bold.chain(ours).collect()
    });
    KNOWN.get(bitmap).copied()
}

/// Each letter that a bitmap could be within a limit, after its [`Shape::distance`].
pub(super) fn candidates(bitmap: &Bitmap, font: Option<&[Bitmap]>, limit: u32) -> Vec<(u32, char)> {
    let mut found = Vec::new();
    let top = bitmap.iter().take_while(|&&row| row == 0).count();
    let rows = &bitmap[top..bitmap.iter().rposition(|&row| row != 0).map_or(top, |last| last + 1)];
    let mut compare = |body: &[u8], is_joined: bool, accent_on: &dyn Fn(char) -> Option<char>| {
        let Some(body) = Shape::of(body).filter(|body| body.height >= 4) else { return };
        // Any letter can be cut in two, so without a gap there the body must be all but exact.
        let limit = limit.min(if is_joined { 2 * PIXEL - 1 } else { body.tolerance() });
        for &(base, thin) in &MODELS.letters {
            let is_usual = USUAL_BASES.contains(&(base as u8).to_ascii_lowercase());
            let Some(letter) = is_usual.then(|| accent_on(base)).flatten() else { continue };
            let models = plain(base, font).filter_map(|letter| undotted(&letter)).chain([thin]);
            found.extend(models.filter_map(|model| Some((body.distance(model, limit)?, letter))));
        }
    };
    for accent_rows in 1..rows.len().min(4) {
        let (above, body) = rows.split_at(accent_rows);
        if let Some(accent) = Accent::above(above, body) {
            compare(body, body[0] != 0, &|base| accent.on(base, body[0] != 0));
        }
        let (body, below) = rows.split_at(rows.len() - accent_rows);
        if Shape::of(below).is_some_and(|tail| tail.height <= 2 && tail.width <= 3) {
            compare(body, true, &|base| match base.to_ascii_lowercase() {
                'c' | 's' => compose(base, CEDILLA),
                'a' | 'e' => compose(base, OGONEK),
                _ => None,
            });
        }
    }
    found
}

/// Whether a shape is within a distance of some character of ASCII.
pub(super) fn is_near_ascii(shape: Shape, font: Option<&[Bitmap]>, limit: u32) -> bool {
    // A font's signs are left out, since they may be the very letters that are being read.
    let own = |character: char| font.filter(|_| character.is_ascii_alphanumeric());
    let bitmaps = ('!'..='~').flat_map(|character| plain(character, own(character)));
    let mut models = bitmaps.filter_map(|bitmap| Shape::of(&bitmap));
    models.any(|model| shape.distance(model, limit).is_some())
}

/// An ASCII character in a game's font, if there is one, and in `font8x8`.
pub(super) fn plain(character: char, font: Option<&[Bitmap]>) -> impl Iterator<Item = Bitmap> {
    let own = font.and_then(|font| font.get(character as usize - usize::from(b' ')));
    own.copied().into_iter().chain([BASIC_LEGACY[character as usize].map(u8::reverse_bits)])
}

/// A plain letter of a font, without the dot of an `i`.
fn undotted(letter: &Bitmap) -> Option<Shape> {
    Shape::of(letter.rsplit(|&row| row == 0).find(|part| !part.is_empty())?)
}

/// What stands above a letter.
enum Accent {
    /// Its outline is that of these accents.
    Outlined(Vec<char>),
    /// A dot or a dash, which is all that fits in one row. Only the letter can tell its meaning.
    Solid { shape: Shape, is_left_of_centre: bool },
}

impl Accent {
    fn above(rows: &[u8], body: &[u8]) -> Option<Self> {
        static OUTLINES: LazyLock<Vec<Shape>> =
            LazyLock::new(|| ACCENTS.iter().map(|accent| accent.1.outline()).collect());
        let (lowest, below) = (*rows.last()?, *body.first()?);
        // A row that covers all the next is the top of a tall letter.
        let is_distinct = lowest != 0 && (below == 0 || lowest & below != below);
        let shape = Shape::of(rows).filter(|_| is_distinct)?;
        if shape.ink() == shape.width * shape.height {
            let ((left, right), (body_left, body_right)) = (margins(rows), margins(body));
            let is_left_of_centre = left + body_right + 1 < right + body_left;
            return (shape.height <= 2).then_some(Self::Solid { shape, is_left_of_centre });
        }
        let outline = shape.outline();
        let alike = ACCENTS.iter().zip(&*OUTLINES).filter(|(_, other)| **other == outline);
        // The top of an S or an 8 has the outline of an accent too, but it is larger.
        let is_large = below != 0 && shape.ink() > 4;
        let fits = |accent: &char| !is_large || [CARON, TILDE].contains(accent);
        let accents: Vec<char> = alike.map(|(accent, _)| accent.0).filter(fits).collect();
        (!accents.is_empty()).then_some(Self::Outlined(accents))
    }

    fn on(&self, base: char, is_joined: bool) -> Option<char> {
        let letter = |accent: char| compose(base, accent).filter(|&letter| letter <= LAST_LETTER);
        match *self {
            Self::Outlined(ref accents) => accents.iter().copied().find_map(letter),
            Self::Solid { shape, is_left_of_centre } => {
                letter(match (base.to_ascii_lowercase(), shape.width, shape.height) {
                    ('z', 1, _) => DOT,
                    ('c' | 's' | 'z', ..=3, _) => CARON,
                    ('n', 3.., _) | ('a' | 'o', 4.., _) => TILDE,
                    _ if is_joined => return None,
                    ('a', 2.., 2) => RING,
                    ('i', ..=2, _) | (_, 4.., _) => return None,
                    ('a' | 'e' | 'i' | 'o' | 'u', ..) if is_left_of_centre => GRAVE,
                    ('a' | 'e' | 'i' | 'o' | 'u', ..) => ACUTE,
                    _ => return None,
                })
            }
        }
    }
}
