//! User-defined graphics and fonts as XBM images, and pictures as drawing instructions.

use super::Listing;
use super::common::{Digits, Instruction, instructions};
use crate::dialect::spectrum::PICTURE_DIRECTORY;
use crate::ir::{Bitmap, Draw, Entity, FontRole, Picture, PictureId, Table};

const BYTES_IN_A_LINE: usize = 12;
const NAME_WIDTH: usize = 6;
/// Where the Illustrator keeps the number of pictures.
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
        let bytes = (0..8).flat_map(|row| glyphs.iter().map(move |glyph| glyph[row]));
        for (index, byte) in bytes.enumerate() {
            match (index, index % BYTES_IN_A_LINE) {
                (0, _) => self.out.push_str("\n 0x"),
                (_, 0) => self.out.push_str(",\n 0x"),
                _ => self.out.push_str(", 0x"),
            }
            self.out.push_hex(byte.reverse_bits().into(), 2, '0');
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
        for (index, (draw, instruction)) in instructions(picture).enumerate() {
            self.address(match draw {
                Some(_) => self.view.span(Entity::Draw(id, index)).map(|span| span.start),
                None => self.view.span(Entity::Picture(id)).map(|span| span.end.saturating_sub(1)),
            });
            self.instruction(draw, &instruction);
        }
    }

    fn instruction(&mut self, draw: Option<Draw>, instruction: &Instruction) {
        let Instruction { name, mode, .. } = instruction;
        let mut operands = instruction.operands().map(|(_, value)| value);
        self.out.push_str(name);
        self.out.push_spaces(NAME_WIDTH - name.len());
        if let Some(Draw::Gosub { scale, .. }) = draw {
            self.out.push_str(" sc=");
            self.out.push_decimal(scale.into(), 3, '0');
            operands.next();
        } else {
            self.out.push(if mode.over { 'o' } else { ' ' });
            self.out.push(if mode.inverse { 'i' } else { ' ' });
        }
        self.out.push(' ');
        for value in operands {
            self.out.push(if value.negative { '-' } else { ' ' });
            self.out.push_decimal(value.size.into(), 3, '0');
            self.out.push(' ');
        }
        if let Some(Draw::Ink(_) | Draw::Paper(_) | Draw::Bright(_) | Draw::Flash(_)) = draw {
            self.out.push(' ');
        }
        self.out.push('\n');
    }
}
