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
        let out = &mut self.out;
        match command {
            Draw::Plot { x, y, mode: LEAVES_PIXEL } => {
                put!(out, "{} {x} {y}", Instruction::AbsoluteMove.word())
            }
            Draw::Plot { x, y, mode } => {
                put!(out, "{} {x} {y}", Instruction::Plot.word());
                put_mode(out, mode);
            }
            Draw::Line { dx, dy, mode: LEAVES_PIXEL } => {
                put_relative(out, Instruction::Move, dx, dy)
            }
            Draw::Line { dx, dy, mode } => {
                put_relative(out, Instruction::Line, dx, dy);
                put_mode(out, mode);
            }
            Draw::Fill { dx, dy } => put_relative(out, Instruction::Fill, dx, dy),
            Draw::Shade { dx, dy, pattern, erases } => {
                put_relative(
                    out,
                    if erases { Instruction::ErasingShade } else { Instruction::Shade },
                    dx,
                    dy,
                );
                put!(out, " %{pattern:08b}");
            }
            Draw::Block { height, width, column, row } => {
                let (width, height) = (u16::from(width) + 1, u16::from(height) + 1);
                put!(out, "{} {column} {row} {width} {height}", Instruction::Block.word());
            }
            Draw::Gosub { picture, scale: 0 } => {
                put!(out, "{} {picture}", Instruction::Gosub.word())
            }
            Draw::Gosub { picture, scale } => {
                put!(out, "{} {picture} {scale}", Instruction::Gosub.word())
            }
            Draw::RelativePlot { direction, mode } => {
                let direction = Direction::words().nth(direction.into()).unwrap_or_default();
                put!(out, "{} {direction}", Instruction::RelativePlot.word());
                put_mode(out, mode);
            }
            Draw::Ink(value) => self.pen(Attribute::Ink, value),
            Draw::Paper(value) => self.pen(Attribute::Paper, value),
            Draw::Bright(value) => self.pen(Attribute::Bright, value),
            Draw::Flash(value) => self.pen(Attribute::Flash, value),
        }
    }

    fn pen(&mut self, attribute: Attribute, value: u8) {
        put!(self.out, "{} ", attribute.word().to_ascii_uppercase());
        put_attribute_value(&mut self.out, &self.game.interpreter.screen, attribute, value);
    }
}

fn put_relative(out: &mut String, instruction: Instruction, dx: Distance, dy: Distance) {
    *out += instruction.word();
    for Distance { size, negative } in [dx, dy] {
        put!(out, " {}{size}", if negative { "-" } else { "" });
    }
}

fn put_mode(out: &mut String, mode: PlotMode) {
    for (is_set, attribute) in [(mode.over, Attribute::Over), (mode.inverse, Attribute::Inverse)] {
        if is_set {
            put!(out, " {}", attribute.word());
        }
    }
}
