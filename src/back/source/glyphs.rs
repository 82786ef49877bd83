//! `/UDG` and `/FNT`: characters drawn as rows of pixels.

use super::{Writer, end_line};
use crate::ir::Bitmap;
use crate::source_syntax::{Heading, PIXEL_CLEAR, PIXEL_SET, ROM_FONT, Spelled};

const SIDE_BY_SIDE: usize = 8;

impl Writer<'_> {
    pub(super) fn glyphs(&mut self) {
        if !self.game.udgs.is_empty() {
            self.section(Heading::Udgs, "user-defined graphics");
            self.strips(&self.game.udgs, b'A', |letter| char::from(letter).to_string());
        }
        for font in &self.game.fonts {
            let rom = if font.glyphs.is_none() { ROM_FONT } else { "" };
            put!(self.out, "\n/{} {} {rom}", Heading::Font.word(), font.role.word());
            end_line(&mut self.out, "");
            self.strips(font.glyphs.as_deref().unwrap_or_default(), b' ', |code| code.to_string());
        }
    }

    /// `first` is the character that the first glyph goes by.
    fn strips(&mut self, glyphs: &[Bitmap], first: u8, title: fn(u8) -> String) {
        for (strip, code) in
            glyphs.chunks(SIDE_BY_SIDE).zip((first..=u8::MAX).step_by(SIDE_BY_SIDE))
        {
            put!(self.out, "/{}", title(code));
            let characters =
                (code..).take(strip.len()).map(char::from).filter(char::is_ascii_graphic);
            end_line(&mut self.out, &characters.collect::<String>());
            for row in 0..8 {
                for glyph in strip {
                    let pixel =
                        |bit: u8| if glyph[row] >> bit & 1 == 1 { PIXEL_SET } else { PIXEL_CLEAR };
                    self.out.extend((0..8).rev().map(pixel).chain([' ']));
                }
                end_line(&mut self.out, "");
            }
        }
    }
}
