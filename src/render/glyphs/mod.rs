//! Which Unicode character stands for a graphic or a redefined character.

mod letters;
mod recognise;
mod shape;

use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

pub(crate) use letters::letter_shape;

use crate::ir::{Bitmap, Element, FIRST_UDG, Game};

/// Indexed by `Element::Block`.
pub(crate) const QUADRANTS: [char; 16] =
    [' ', '▝', '▘', '▀', '▗', '▐', '▚', '▜', '▖', '▞', '▌', '▛', '▄', '▟', '▙', '█'];
const FIRST_BLOCK: u8 = 0x80;
const SHADES: [char; 3] = ['░', '▒', '▓'];

/// The characters that some of the machine's codes are shown as.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct GlyphMap(
    BTreeMap<u8, char>,
    /// Whether the recognised characters are in it already, since finding them takes time.
    bool,
);

/// One `CODE=CHAR`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GlyphRule {
    code: u8,
    character: char,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum GlyphError {
    #[error("expected CODE=CHAR, such as 144=č")]
    NoEquals,
    #[error("`{0}` is not a character code from 32 to 255, such as 144, 0x90 or $90")]
    BadCode(String),
    #[error("`{0}` is not one printable character of Unicode's basic plane")]
    BadCharacter(String),
}

impl GlyphRule {
    pub(crate) fn new(code: &str, character: &str) -> Result<Self, GlyphError> {
        let digits = code.trim().to_ascii_lowercase();
        let number = match digits.strip_prefix("0x").or(digits.strip_prefix('$')) {
            Some(hex) => u8::from_str_radix(hex, 16),
            None => digits.parse(),
        };
        let code =
            number.ok().filter(|&n| n >= b' ').ok_or_else(|| GlyphError::BadCode(code.into()))?;
        // The Z-machine has no characters above U+FFFF.
        let character = (character.parse::<char>().ok())
            .filter(|&c| !c.is_control() && c <= '\u{FFFF}')
            .ok_or_else(|| GlyphError::BadCharacter(character.into()))?;
        Ok(Self { code, character })
    }
}

impl FromStr for GlyphRule {
    type Err = GlyphError;

    fn from_str(rule: &str) -> Result<Self, GlyphError> {
        let (code, character) = rule.split_once('=').ok_or(GlyphError::NoEquals)?;
        Self::new(code, character)
    }
}

/// A later rule for the same code wins.
impl Extend<GlyphRule> for GlyphMap {
    fn extend<I: IntoIterator<Item = GlyphRule>>(&mut self, rules: I) {
        self.0.extend(rules.into_iter().map(|rule| (rule.code, rule.character)));
    }
}

impl GlyphMap {
    /// Adds the letters and signs that the game's own bitmaps show, where no rule says otherwise.
    pub(crate) fn with_recognised(&self, game: &Game) -> Self {
        let found = if self.1 { Vec::new() } else { recognise::characters(game) };
        Self(found.into_iter().chain(self.0.clone()).collect(), true)
    }

    /// For each byte of UTF-8, whether it may belong to a character that [`Self::character`]
    /// changes; or `None` if that changes nothing.
    pub(super) fn changed_bytes(&self) -> Option<[bool; 256]> {
        self.0.range(..FIRST_BLOCK).next()?;
        Some(std::array::from_fn(|byte| byte >= 0x80 || self.maps(byte as u8)))
    }

    pub(crate) fn maps(&self, code: u8) -> bool {
        self.0.contains_key(&code)
    }

    pub(super) fn character(&self, character: char) -> char {
        code_of(character).and_then(|code| self.0.get(&code)).copied().unwrap_or(character)
    }

    pub(super) fn block(&self, quadrants: u8) -> char {
        let quadrants = quadrants & 15;
        self.0.get(&(FIRST_BLOCK + quadrants)).copied().unwrap_or(QUADRANTS[usize::from(quadrants)])
    }

    pub(super) fn glyph(&self, code: u8, udgs: &[Bitmap]) -> char {
        let bitmap = code.checked_sub(FIRST_UDG).and_then(|index| udgs.get(usize::from(index)));
        self.0.get(&code).copied().unwrap_or_else(|| bitmap.map_or(SHADES[1], nearest_block))
    }
}

/// A character's code in a font. The Spectrum has three signs in place of ASCII's.
fn code_of(character: char) -> Option<u8> {
    match character {
        '↑' => Some(0x5E),
        '£' => Some(0x60),
        '©' => Some(0x7F),
        _ => u8::try_from(character).ok().filter(u8::is_ascii),
    }
}

/// Quadrants if the bitmap is nearly made of them, otherwise a shade of its density.
fn nearest_block(bitmap: &Bitmap) -> char {
    let pixels =
        |rows: &[u8], mask: u8| rows.iter().map(|row| (row & mask).count_ones()).sum::<u32>();
    let (top, bottom) = bitmap.split_at(4);
    let counts = [pixels(top, 0x0F), pixels(top, 0xF0), pixels(bottom, 0x0F), pixels(bottom, 0xF0)];
    let solid = counts.iter().rev().fold(0, |bits, &count| bits << 1 | usize::from(count >= 12));
    match counts.iter().sum::<u32>() {
        0 => ' ',
        _ if solid != 0 && counts.iter().all(|count| !(5..12).contains(count)) => QUADRANTS[solid],
        1..=21 => SHADES[0],
        22..=42 => SHADES[1],
        _ => SHADES[2],
    }
}

pub(crate) fn is_graphic(character: char) -> bool {
    ('\u{2500}'..='\u{25FF}').contains(&character)
}

/// What to print where a character cannot be shown.
pub(crate) fn ascii_fallback(character: char) -> &'static str {
    match character {
        '↑' => "^",
        '░' => ":",
        '◄' => "<",
        '►' => ">",
        '↵' => "<-",
        _ if is_graphic(character) => "#",
        _ => deunicode::deunicode_char(character).filter(|ascii| !ascii.is_empty()).unwrap_or("?"),
    }
}

/// The graphics that often stand inside words, and so are probably letters, recognised or not.
pub(crate) fn looks_like_letters(game: &Game) -> BTreeSet<u8> {
    const OFTEN: usize = 3;
    let mut uses = BTreeMap::<u8, usize>::new();
    for (_, text) in game.texts().filter(|(_, text)| text.has_glyphs()) {
        let elements: Vec<Element> = text.elements().collect();
        for window in elements.windows(3) {
            if let [Element::Char(before), Element::Glyph(code), Element::Char(after)] = *window
                && before.is_alphabetic()
                && after.is_alphabetic()
            {
                *uses.entry(code).or_default() += 1;
            }
        }
    }
    uses.into_iter().filter(|(_, count)| *count >= OFTEN).map(|(code, _)| code).collect()
}
