//! The names and operands of a picture's drawing commands.

use crate::ir::{Distance, Draw, PlotMode};
use crate::render::picture::DIRECTIONS;

/// A command that plots in this mode only moves the pen, and has another name.
const MOVING: PlotMode = PlotMode { over: true, inverse: true };
const UNMARKED: PlotMode = PlotMode { over: false, inverse: false };

/// Writes drawing commands in one notation.
pub(in crate::back) trait DrawingWriter {
    /// The name is in upper case, and each operand has the name of its XML attribute. Once this
    /// is inlined, all those names are constants.
    fn instruction(&mut self, name: &str, mode: PlotMode, operands: &[(&str, Distance)]);

    /// `None` is the END that closes every picture.
    fn command(&mut self, draw: Option<Draw>) {
        let Some(draw) = draw else { return self.instruction("END", UNMARKED, &[]) };
        let plain = |size| Distance { size, negative: false };
        let point = |x, y| [("x", x), ("y", y)];
        let value = |value| [("val", plain(value))];
        match draw {
            Draw::Plot { x, y, mode: MOVING } => {
                self.instruction("AMOVE", UNMARKED, &point(plain(x), plain(y)))
            }
            Draw::Plot { x, y, mode } => self.instruction("PLOT", mode, &point(plain(x), plain(y))),
            Draw::Line { dx, dy, mode: MOVING } => {
                self.instruction("MOVE", UNMARKED, &point(dx, dy))
            }
            Draw::Line { dx, dy, mode } => self.instruction("LINE", mode, &point(dx, dy)),
            Draw::Fill { dx, dy } => self.instruction("FILL", UNMARKED, &point(dx, dy)),
            Draw::RelativePlot { direction, mode } => {
                let (dx, dy) = DIRECTIONS[usize::from(direction) % DIRECTIONS.len()];
                let signed = |step: i16| Distance { size: (step != 0).into(), negative: step < 0 };
                self.instruction("RPLOT", mode, &point(signed(dx), signed(dy)));
            }
            Draw::Shade { dx, dy, pattern, erases } => {
                let name = if erases { "BSHADE" } else { "SHADE" };
                self.instruction(name, UNMARKED, &[("x", dx), ("y", dy), ("fill", plain(pattern))]);
            }
            Draw::Block { height, width, column, row } => {
                let operands = [("h", height), ("w", width), ("x", column), ("y", row)];
                self.instruction(
                    "BLOCK",
                    UNMARKED,
                    &operands.map(|(name, size)| (name, plain(size))),
                );
            }
            Draw::Gosub { picture, scale } => {
                self.instruction(
                    "GOSUB",
                    UNMARKED,
                    &[("scale", plain(scale)), ("no", plain(picture.0))],
                );
            }
            Draw::Ink(number) => self.instruction("INK", UNMARKED, &value(number)),
            Draw::Paper(number) => self.instruction("PAPER", UNMARKED, &value(number)),
            Draw::Bright(number) => self.instruction("BRIGHT", UNMARKED, &value(number)),
            Draw::Flash(number) => self.instruction("FLASH", UNMARKED, &value(number)),
        }
    }
}
