//! User-defined graphics, fonts and pictures.

use super::Document;
use crate::back::listing::common::instructions;
use crate::ir::{Bitmap, Picture, PictureId};

#[rustfmt::skip]
const HALF_ROWS: [&str; 16] = [
    "----", "---#", "--#-", "--##", "-#--", "-#-#", "-##-", "-###",
    "#---", "#--#", "#-#-", "#-##", "##--", "##-#", "###-", "####",
];

impl Document<'_> {
    pub(super) fn udgs(&mut self) {
        self.section("udgs", |document| document.glyphs("udg", 0, document.view.udgs()));
    }

    pub(super) fn fonts(&mut self) {
        self.section("fonts", |document| {
            if document.view.game.fonts.is_empty() {
                document.system_font(0);
            }
            for (number, font) in document.view.fonts() {
                match &font.glyphs {
                    Some(glyphs) => document.glyphs("font", number, glyphs),
                    None => document.system_font(number),
                }
            }
        });
    }

    fn system_font(&mut self, number: usize) {
        self.xml.line(1).comment(&format!(" Font {number} is the system font "));
    }

    fn glyphs(&mut self, element: &str, set: usize, glyphs: &[Bitmap]) {
        let mut rows = String::with_capacity(9 * 8 * glyphs.len());
        for &row in glyphs.as_flattened() {
            rows.push('\n');
            rows.push_str(HALF_ROWS[usize::from(row >> 4)]);
            rows.push_str(HALF_ROWS[usize::from(row & 15)]);
        }
        self.xml.line(0).tag(element).number("set", set).start();
        self.xml.verbatim(&rows);
        self.xml.line(0).end(element);
    }

    pub(super) fn pictures(&mut self) {
        self.section("graphics", |document| {
            for (id, picture) in &document.view.game.pictures {
                document.picture(id, picture);
            }
        });
    }

    fn picture(&mut self, id: PictureId, picture: &Picture) {
        (self.xml.line(2).tag("graphic").number("no", id.0))
            .text("type", if picture.shows_room { "location" } else { "sub" })
            .number("ink", picture.ink)
            .number("paper", picture.paper)
            .number("bit6", self.view.is_unseen(id))
            .start();
        for (_, instruction) in instructions(picture) {
            let tag = (self.xml.line(3).tag(instruction.name))
                .mark("over", instruction.mode.over)
                .mark("inverse", instruction.mode.inverse);
            instruction
                .operands()
                .fold(tag, |tag, (name, value)| tag.distance(name, value))
                .empty();
        }
        self.xml.line(2).end("graphic");
    }
}
