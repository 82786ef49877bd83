//! User-defined graphics, fonts and pictures.

use super::{Document, XmlWriter};
use crate::back::listing::common::DrawingWriter;
use crate::ir::{Bitmap, Distance, Picture, PictureId, PlotMode};

#[rustfmt::skip]
const HALF_ROWS: [[u8; 4]; 16] = [
    *b"----", *b"---#", *b"--#-", *b"--##", *b"-#--", *b"-#-#", *b"-##-", *b"-###",
    *b"#---", *b"#--#", *b"#-#-", *b"#-##", *b"##--", *b"##-#", *b"###-", *b"####",
];

impl Document<'_> {
    pub(super) fn fonts(&mut self) {
        if self.view.game.fonts.is_empty() {
            self.system_font(0);
        }
        for (number, font) in self.view.fonts() {
            match &font.glyphs {
                Some(glyphs) => self.glyphs("font", number, glyphs),
                None => self.system_font(number),
            }
        }
    }

    fn system_font(&mut self, number: usize) {
        self.xml.line(1).comment(&format!(" Font {number} is the system font "));
    }

    /// Each glyph is eight lines of `#` and `-`.
    pub(super) fn glyphs(&mut self, element: &str, set: usize, glyphs: &[Bitmap]) {
        self.xml.line(0).tag(element).number("set", set).start();
        for &row in glyphs.as_flattened() {
            let halves = [row >> 4, row & 15].map(|half| HALF_ROWS[usize::from(half)]);
            self.xml.line(0).out().extend_from_slice(halves.as_flattened());
        }
        self.xml.line(0).end(element);
    }

    pub(super) fn pictures(&mut self) {
        for (id, picture) in &self.view.game.pictures {
            self.picture(id, picture);
        }
    }

    fn picture(&mut self, id: PictureId, picture: &Picture) {
        (self.xml.line(2).tag("graphic").number("no", id.0))
            .text("type", if picture.shows_room { "location" } else { "sub" })
            .number("ink", picture.ink)
            .number("paper", picture.paper)
            .number("bit6", self.view.is_unseen(id))
            .start();
        picture.commands.iter().for_each(|draw| self.xml.command(Some(*draw)));
        self.xml.command(None);
        self.xml.line(2).end("graphic");
    }
}

impl DrawingWriter for XmlWriter {
    #[inline(always)]
    fn instruction(&mut self, name: &str, mode: PlotMode, operands: &[(&str, Distance)]) {
        let mut tag = self.line(3).tag(name).mark("over", mode.over).mark("inverse", mode.inverse);
        for (name, value) in operands {
            tag = tag.distance(name, *value);
        }
        tag.empty();
    }
}
