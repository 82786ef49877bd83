//! A game's own character shapes: its user-defined graphics (21 extra characters) and its fonts.

use memchr::memmem;

use super::interpreter::CODE_START;
use super::press;
use crate::dialect::spectrum::udg_address;
use crate::front::quill::lifter::Lifter;
use crate::ir::{Bitmap, Dialect, Entity, FONT_GLYPHS, Font, FontRole, Table, UDG_COUNT};

/// The system variable that holds the font's address, less the 32 codes that have no glyph.
const CHARS: usize = 0x5C36;
const UNDRAWN_CODES: usize = 256;
const ROM_FONT: usize = 0x3D00;
const FONT_LEN: usize = 8 * FONT_GLYPHS;
/// `LD (CHARS),HL`, which follows `LD HL,nn` wherever the Patch selects a font.
const SETS_CHARS: &[u8] = &[0x22, 0x36, 0x5C];
const LD_HL: u8 = 0x21;

impl Lifter<'_> {
    pub(super) fn read_glyphs(&mut self, layout: Dialect) {
        let udgs = udg_address(layout);
        if let Some(bitmaps) = self.bitmaps(udgs, UDG_COUNT) {
            self.spans.set(Entity::Table(Table::Udgs), udgs..udgs + 8 * UDG_COUNT);
            // A database that came alone may have nothing but empty memory there.
            if bitmaps.as_flattened().iter().any(|&row| row != 0) {
                self.game.udgs = bitmaps;
            }
        }

        let selected = self.selected_fonts();
        let current = self.memory.word(CHARS).map(|chars| chars + UNDRAWN_CODES);
        let current = current.filter(|address| *address != ROM_FONT && !selected.contains(address));
        let fonts = [FontRole::First, FontRole::Second].into_iter().zip(selected);
        for (role, address) in fonts.chain(current.map(|address| (FontRole::Current, address))) {
            let glyphs = self.bitmaps(address, FONT_GLYPHS);
            if glyphs.is_some() || address == ROM_FONT {
                self.spans.set(Entity::Font(self.game.fonts.len()), address..address + FONT_LEN);
                self.game.fonts.push(Font { role, glyphs });
            }
        }
    }

    /// The addresses of the first and the second font, as far as there are any.
    fn selected_fonts(&self) -> Vec<usize> {
        let code = self.memory.clipped(CODE_START..self.directory.header.start).1;
        let selection = |offset: usize| match code[..offset] {
            [.., LD_HL, low, high] => {
                Some(usize::from(u16::from_le_bytes([low, high])) + UNDRAWN_CODES)
            }
            _ => None,
        };
        let mut selected: Vec<usize> =
            memmem::find_iter(code, SETS_CHARS).filter_map(selection).take(2).collect();
        if self.dictionary.is_some() {
            // With two fonts, the Press's start-up code makes the later one the first.
            match (press::fonts(self.memory, self.directory), selected.is_empty()) {
                ((address, 2), _) => selected = vec![address + FONT_LEN, address],
                ((address, 1), true) => selected = vec![ROM_FONT, address],
                _ => {}
            }
        }
        selected
    }

    fn bitmaps(&self, address: usize, count: usize) -> Option<Vec<Bitmap>> {
        Some(self.memory.slice(address, 8 * count)?.as_chunks().0.to_vec())
    }
}
