//! `/PIC`: pictures, as the Illustrator's drawing instructions.

use super::{INDENT, Writer, end_line, put_attribute, put_attribute_value};
use crate::ir::{Attribute, Distance, Draw, Picture, PictureId, PlotMode, RoomId, TextId};
use crate::source_syntax::{Direction, Heading, Instruction, SUBROUTINE, Spelled};

const LEAVES_PIXEL: PlotMode = PlotMode { over: true, inverse: true };

impl Writer<'_> {
    pub(super) fn pictures(&mut self) {
        let Some((last, _)) = self.game.pictures.last() else { return };
        self.section(Heading::Pictures, "pictures");
        for (id, picture) in &self.game.pictures {
            // The reader fills each gap with this.
            if *picture != Picture::default() || id == last {
                self.picture(id, picture);
            }
        }
    }

    fn picture(&mut self, id: PictureId, picture: &Picture) {
        put!(self.out, "/{id} ");
        if !picture.shows_room {
            put!(self.out, "{SUBROUTINE} ");
        }
        for (attribute, value) in [(Attribute::Ink, picture.ink), (Attribute::Paper, picture.paper)]
        {
            put_attribute(&mut self.out, &self.game.interpreter.screen, attribute, value);
            self.out.push(' ');
        }
        let room = TextId::Room(RoomId(id.0));
        end_line(&mut self.out, if picture.shows_room { self.comments.text(room) } else { "" });
        for command in &picture.commands {
            self.out += INDENT;
            self.draw(*command);
            self.out.push('\n');
        }
    }

    fn draw(&mut self, command: Draw) {
        use Instruction::*;
        let (instruction, operands) = match command {
            Draw::Plot { x, y, mode: LEAVES_PIXEL } => (AbsoluteMove, format!("{x} {y}")),
            Draw::Plot { x, y, mode } => (Plot, format!("{x} {y}{}", words_of(mode))),
            Draw::Line { dx, dy, mode: LEAVES_PIXEL } => (Move, offset(dx, dy)),
            Draw::Line { dx, dy, mode } => (Line, offset(dx, dy) + &words_of(mode)),
            Draw::Fill { dx, dy } => (Fill, offset(dx, dy)),
            Draw::Shade { dx, dy, pattern, erases } => {
                let instruction = if erases { ErasingShade } else { Shade };
                (instruction, format!("{} %{pattern:08b}", offset(dx, dy)))
            }
            Draw::Block { height, width, column, row } => {
                let (width, height) = (u16::from(width) + 1, u16::from(height) + 1);
                (Block, format!("{column} {row} {width} {height}"))
            }
            Draw::Gosub { picture, scale: 0 } => (Gosub, picture.to_string()),
            Draw::Gosub { picture, scale } => (Gosub, format!("{picture} {scale}")),
            Draw::RelativePlot { direction, mode } => {
                let direction = Direction::words().nth(direction.into()).unwrap_or_default();
                (RelativePlot, direction.to_owned() + &words_of(mode))
            }
            Draw::Ink(value) => return self.pen(Attribute::Ink, value),
            Draw::Paper(value) => return self.pen(Attribute::Paper, value),
            Draw::Bright(value) => return self.pen(Attribute::Bright, value),
            Draw::Flash(value) => return self.pen(Attribute::Flash, value),
        };
        put!(self.out, "{} {operands}", instruction.word());
    }

    fn pen(&mut self, attribute: Attribute, value: u8) {
        put!(self.out, "{} ", attribute.word().to_ascii_uppercase());
        put_attribute_value(&mut self.out, &self.game.interpreter.screen, attribute, value);
    }
}

fn offset(dx: Distance, dy: Distance) -> String {
    let sign = |distance: Distance| if distance.negative { "-" } else { "" };
    format!("{}{} {}{}", sign(dx), dx.size, sign(dy), dy.size)
}

/// Each word has a space before it.
fn words_of(mode: PlotMode) -> String {
    let options = [(mode.over, Attribute::Over), (mode.inverse, Attribute::Inverse)];
    options.iter().filter(|(is_set, _)| *is_set).flat_map(|(_, it)| [" ", it.word()]).collect()
}
