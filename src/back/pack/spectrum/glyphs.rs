//! User-defined graphics and fonts.

use super::interpreter::{LD_HL, find_all};
use super::system::{CHARS, UDG};
use crate::back::pack::host::Host;
use crate::back::pack::image::Image;
use crate::dialect::Definition;
use crate::dialect::spectrum::udg_address;
use crate::ir::{Bitmap, Entity, FONT_GLYPHS, FontRole, Game, Table};

const ROM_FONT: usize = 0x3D00;
const FONT_LEN: usize = 8 * FONT_GLYPHS;
const UNDRAWN_CODES: usize = 256;
/// `LD (CHARS),HL`, which follows `LD HL,nn` wherever the Patch selects a font.
const SETS_CHARS: [u8; 3] = [0x22, 0x36, 0x5C];
/// Where the Patch selects its two fonts. Readers of a snapshot find the fonts by that code, so a
/// database that has no interpreter is given just those instructions.
const SELECTORS: [usize; 2] = [0x60D6, 0x60E1];

/// Puts the user-defined graphics, and returns their address even if the game has none.
pub(super) fn put_udgs(image: &mut Image, game: &Game, target: &Definition) -> usize {
    image.cursor = udg_address(target.interpreter.dialect);
    image.poke_word(UDG, image.cursor);
    image.put_entity(Entity::Table(Table::Udgs), game.udgs.as_flattened())
}

/// A game's fonts, and where each has been put.
pub(super) struct Fonts<'a> {
    game: &'a Game,
    /// By role.
    addresses: [Option<usize>; 3],
}

impl<'a> Fonts<'a> {
    pub(super) fn new(game: &'a Game) -> Self {
        let mut addresses = [None; 3];
        game.fonts.iter().for_each(|font| addresses[font.role as usize] = Some(ROM_FONT));
        Self { game, addresses }
    }

    fn glyphs(&self, role: FontRole) -> Option<&'a [Bitmap]> {
        self.game.fonts.iter().find(|font| font.role == role)?.glyphs.as_deref()
    }

    /// The first and the second font, as far as they are drawn and differ.
    fn selectable(&self) -> Vec<&'a [Bitmap]> {
        let fonts = [FontRole::First, FontRole::Second].map(|role| self.glyphs(role));
        let mut fonts: Vec<_> = fonts.into_iter().flatten().collect();
        fonts.dedup();
        fonts
    }

    pub(super) fn selectable_count(&self) -> u8 {
        self.selectable().len() as u8
    }

    /// The Press has the second font before the first.
    pub(super) fn put_selectable(&mut self, image: &mut Image, second_first: bool) {
        let mut fonts = self.selectable();
        if second_first {
            fonts.reverse();
        }
        for glyphs in fonts {
            let address = image.put(glyphs.as_flattened()).start;
            for role in [FontRole::First, FontRole::Second] {
                if self.glyphs(role) == Some(glyphs) {
                    self.addresses[role as usize] = Some(address);
                }
            }
        }
    }

    pub(super) fn put_current(&mut self, image: &mut Image) {
        if let Some(glyphs) = self.glyphs(FontRole::Current) {
            self.addresses[FontRole::Current as usize] =
                Some(image.put(glyphs.as_flattened()).start);
        }
    }

    /// Points the machine, and any code that selects a font, at the game's fonts.
    pub(super) fn select(&self, image: &mut Image, host: Option<&Host>) {
        for (index, font) in self.game.fonts.iter().enumerate() {
            let address = self.addresses[font.role as usize].unwrap_or(ROM_FONT);
            image.spans.set(Entity::Font(index), address..address + FONT_LEN);
        }
        let [first, second, current] = self.addresses;
        let in_use = if host.is_some() { first.or(current) } else { current.or(first) };
        let in_use = in_use.unwrap_or(ROM_FONT);
        let chars = image.poke_word(CHARS, in_use - UNDRAWN_CODES);
        image.blocks.extend((in_use != ROM_FONT).then_some(chars));

        if let Some(host) = host {
            let fonts = [in_use, second.unwrap_or(in_use)].into_iter().cycle();
            for (selector, font) in selectors(host).zip(fonts) {
                image.poke_word(selector + 1, font - UNDRAWN_CODES);
            }
            return;
        }
        for (selector, font) in SELECTORS.into_iter().zip([first, second].into_iter().flatten()) {
            let [low, high, ..] = (font - UNDRAWN_CODES).to_le_bytes();
            let code = image.poke(selector, &[[LD_HL, low, high], SETS_CHARS].concat());
            image.blocks.push(code);
        }
    }
}

fn selectors(host: &Host) -> impl Iterator<Item = usize> {
    let sets_chars =
        |load: &usize| host.memory.slice(load + 3, SETS_CHARS.len()) == Some(&SETS_CHARS);
    find_all(host, &[LD_HL as u16]).filter(sets_chars)
}
