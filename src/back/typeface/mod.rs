//! A game's own letters and graphics, as web fonts.
//!
//! A page holds the readable text that `render` gives, and these fonts draw each of its characters
//! as the game did. A graphic that is no letter or sign has no character of its own, so it is given
//! a stand-in.

mod truetype;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use font8x8::{BASIC_FONTS, BLOCK_FONTS, BOX_FONTS, LATIN_FONTS, UnicodeFonts};

use super::data_url::data_url;
use crate::ir::{Bitmap, FIRST_UDG, FontRole, Game, UDG_COUNT};
use crate::render::{GlyphRule, Grid, Presentation, is_graphic, letter_shape};

/// Stand-ins are geometric shapes and pieces of double lines, which no machine with fonts has.
const STAND_INS: [RangeInclusive<char>; 2] = ['\u{25E6}'..='\u{25FF}', '\u{2550}'..='\u{256C}'];

pub(super) struct Typeface<'a> {
    game: &'a Game,
    /// What was asked for, with the recognised characters and the stand-ins added.
    /// Texts must be typeset with this.
    pub(super) presentation: Presentation,
    /// Each stand-in, and the nearest ordinary character.
    pub(super) stand_ins: BTreeMap<char, char>,
    /// The user-defined graphics, by the character that each is typeset as.
    graphics: BTreeMap<char, Bitmap>,
    /// The character that each place in a font is typeset as.
    characters: Vec<Option<char>>,
}

impl<'a> Typeface<'a> {
    pub(super) fn new(game: &'a Game, asked: &Presentation) -> Self {
        let glyphs = asked.glyphs.with_recognised(game);
        let (charset, mut grid) = (game.dialect().definition().charset, Grid::new(game, &glyphs));
        let mut presentation = Presentation { glyphs, ..asked.clone() };
        let (mut stand_ins, mut unused) = (BTreeMap::new(), STAND_INS.into_iter().flatten());
        let mut typeset = |code: u8| {
            grid.lay(&charset.decode(&[code]), 0);
            let character = grid.rows().next()?.content.text.chars().next()?;
            let is_drawn = code >= FIRST_UDG || !game.fonts.is_empty();
            let needs_one = is_drawn && is_graphic(character) && !asked.glyphs.maps(code);
            let Some(stand_in) = needs_one.then(|| unused.next()).flatten() else {
                return Some(character);
            };
            presentation.glyphs.extend(GlyphRule::new(&code.to_string(), &stand_in.to_string()));
            stand_ins.insert(stand_in, character);
            Some(stand_in)
        };
        let udgs = (FIRST_UDG..).zip(game.udgs.iter().take(UDG_COUNT));
        let graphics = udgs.filter_map(|(code, bitmap)| Some((typeset(code)?, *bitmap))).collect();
        let characters = (b' '..=0x7F).map(typeset).collect();
        Self { game, presentation, stand_ins, graphics, characters }
    }

    /// The `data:` URLs of the first font, and of the second if there is one. They have ASCII, and
    /// the other characters that are `used`. Where the game has no shape of its own, which
    /// includes all of the machine's font, one in the public domain takes its place.
    pub(super) fn fonts(&self, used: impl IntoIterator<Item = char>) -> Vec<String> {
        let shape = |c| Some((c, self.graphics.get(&c).copied().or_else(|| common_shape(c))?));
        let mut common: BTreeMap<_, _> = used.into_iter().filter_map(shape).collect();
        common.extend((' '..='~').filter_map(|c| Some((c, common_shape(c)?))));

        let find = |role| self.game.fonts.iter().find(|font| font.role == role);
        let first = find(FontRole::First).or(find(FontRole::Current));
        let fonts = [first].into_iter().chain(find(FontRole::Second).map(Some));
        let file = |own: Option<&Vec<Bitmap>>| {
            let mut glyphs = common.clone();
            let own = self.characters.iter().zip(own.into_iter().flatten());
            let own = own.map(|(character, bitmap)| Some(((*character)?, *bitmap)));
            // A sign may have been redrawn as a character that the font has in its usual place
            // too. That place comes last, so that it wins.
            let usual =
                own.clone().zip(' '..).filter_map(|(glyph, code)| glyph.filter(|g| g.0 == code));
            glyphs.extend(own.flatten().chain(usual));
            data_url("font/ttf", &truetype::truetype(&glyphs))
        };
        fonts.map(|font| file(font.and_then(|font| font.glyphs.as_ref()))).collect()
    }
}

fn common_shape(character: char) -> Option<Bitmap> {
    let fonts: [&dyn UnicodeFonts; 4] = [&BASIC_FONTS, &LATIN_FONTS, &BLOCK_FONTS, &BOX_FONTS];
    let found = fonts.iter().find_map(|font| font.get(character));
    found.map(|rows| rows.map(u8::reverse_bits)).or_else(|| letter_shape(character))
}
