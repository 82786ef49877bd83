//! User-defined graphics and fonts as XBM images (C arrays), and pictures as drawing instructions.

use super::Listing;
use super::common::{Append, DrawingWriter};
use crate::dialect::spectrum::PICTURE_DIRECTORY;
use crate::ir::{Bitmap, Distance, Entity, FontRole, Picture, PictureId, PlotMode, Table};

const BYTES_IN_A_LINE: usize = 12;
const NAME_WIDTH: usize = 6;
/// The address at which a game keeps the number of its pictures.
const PICTURE_COUNT: u32 = PICTURE_DIRECTORY as u32 + 9;

impl Listing<'_> {
    pub(super) fn udgs(&mut self) {
        self.address_of(Entity::Table(Table::Udgs));
        self.out.push_str("User-defined graphics\n");
        self.xbm("udg", self.view.udgs());
    }

    pub(super) fn fonts(&mut self) {
        for (index, (number, font)) in self.view.fonts().enumerate() {
            let Some(glyphs) = &font.glyphs else {
                self.numbered("      ;Font ", number, 0, " is the system font\n");
                continue;
            };
            self.address_of(Entity::Font(index));
            self.out.push_str("User-defined font\n");
            match font.role {
                FontRole::Current => self.xbm("font", glyphs),
                FontRole::First | FontRole::Second => self.xbm(&format!("font{number}"), glyphs),
            }
        }
    }

    /// An image of the glyphs side by side. XBM has the leftmost pixel in bit 0.
    fn xbm(&mut self, name: &str, glyphs: &[Bitmap]) {
        let width = 8 * glyphs.len();
        self.out.push_str(&format!(
            "#define {name}_width {width}\n#define {name}_height 8\n\nstatic char {name}_bits[] = {{"
        ));
        for row in 0..8 {
            for (index, glyph) in (row * glyphs.len()..).zip(glyphs) {
                match (index, index % BYTES_IN_A_LINE) {
                    (0, _) => self.out.push_str("\n 0x"),
                    (_, 0) => self.out.push_str(",\n 0x"),
                    _ => self.out.push_str(", 0x"),
                }
                self.out.push_number::<16>(glyph[row].reverse_bits().into(), 2, b'0');
            }
        }
        self.out.push_str("};\n");
    }

    pub(super) fn pictures(&mut self) {
        let pictures = &self.view.game.pictures;
        self.address(self.view.span(Entity::Header).map(|_| PICTURE_COUNT));
        self.numbered("There are ", pictures.len(), 0, " graphics records.\n");
        for (id, picture) in pictures {
            self.picture(id, picture);
        }
    }

    fn picture(&mut self, id: PictureId, picture: &Picture) {
        let kind = if picture.shows_room { "Location graphic." } else { "Not location graphic." };
        self.address_of(Entity::PictureFlags(id));
        self.numbered("Location ", id.0.into(), 0, " graphics flag:       ");
        self.out.push_str(kind);
        self.numbered("\n      Ink=", picture.ink.into(), 0, "");
        self.numbered(" Paper=", picture.paper.into(), 0, "");
        self.numbered(" Bit6=", self.view.is_unseen(id).into(), 0, "\n");
        for (index, draw) in picture.commands.iter().enumerate() {
            self.address_of(Entity::Draw(id, index));
            self.command(Some(*draw));
        }
        self.address(self.view.span(Entity::Picture(id)).map(|span| span.end.saturating_sub(1)));
        self.command(None);
    }
}

impl DrawingWriter for Listing<'_> {
    #[inline(always)]
    fn instruction(&mut self, name: &str, mode: PlotMode, mut operands: &[(&str, Distance)]) {
        self.out.push_str(name);
        self.out.push_spaces(NAME_WIDTH - name.len());
        if let [("scale", scale), rest @ ..] = operands {
            self.out.push_str(" sc=");
            self.out.push_number::<10>(scale.size.into(), 3, b'0');
            self.out.push(b' ');
            operands = rest;
        } else {
            let mark = |is_set, letter| if is_set { letter } else { b' ' };
            self.out.extend([mark(mode.over, b'o'), mark(mode.inverse, b'i'), b' ']);
        }
        for (_, value) in operands {
            self.out.push(if value.negative { b'-' } else { b' ' });
            self.out.push_number::<10>(value.size.into(), 3, b'0');
            self.out.push(b' ');
        }
        self.out.push_str(if let [("val", _)] = operands { " \n" } else { "\n" });
    }
}
