//! The names and operands of drawing commands.

use crate::ir::{Distance, Draw, Picture, PlotMode};

/// RPLOT's steps, clockwise from up.
const DIRECTIONS: [(i8, i8); 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
const MOVING: PlotMode = PlotMode { over: true, inverse: true };

/// One drawing command, as it is written out.
pub(in crate::back) struct Instruction {
    /// In upper case.
    pub(in crate::back) name: &'static str,
    pub(in crate::back) mode: PlotMode,
    labels: &'static [&'static str],
    values: [Distance; 4],
}

/// A picture's commands, and then its END, which has no `Draw`.
pub(in crate::back) fn instructions(
    picture: &Picture,
) -> impl Iterator<Item = (Option<Draw>, Instruction)> {
    let commands = picture.commands.iter().map(|&draw| (Some(draw), Instruction::of(draw)));
    commands.chain([(None, Instruction::new("END", &[], []))])
}

impl Instruction {
    /// Each with the name of its XML attribute.
    pub(in crate::back) fn operands(&self) -> impl Iterator<Item = (&'static str, Distance)> {
        self.labels.iter().copied().zip(self.values)
    }

    fn new<const N: usize>(
        name: &'static str,
        labels: &'static [&'static str; N],
        operands: [Distance; N],
    ) -> Self {
        let mut values = [plain(0); 4];
        values[..N].copy_from_slice(&operands);
        Self { name, mode: PlotMode::default(), labels, values }
    }

    fn of(draw: Draw) -> Self {
        let point = |name, x, y, mode| Self { mode, ..Self::new(name, &["x", "y"], [x, y]) };
        let colour = |name, value| Self::new(name, &["val"], [plain(value)]);
        let unmarked = PlotMode::default();
        match draw {
            Draw::Plot { x, y, mode: MOVING } => point("AMOVE", plain(x), plain(y), unmarked),
            Draw::Plot { x, y, mode } => point("PLOT", plain(x), plain(y), mode),
            Draw::Line { dx, dy, mode: MOVING } => point("MOVE", dx, dy, unmarked),
            Draw::Line { dx, dy, mode } => point("LINE", dx, dy, mode),
            Draw::Fill { dx, dy } => point("FILL", dx, dy, unmarked),
            Draw::RelativePlot { direction, mode } => {
                let (dx, dy) = DIRECTIONS[usize::from(direction) % DIRECTIONS.len()];
                point("RPLOT", signed(dx), signed(dy), mode)
            }
            Draw::Shade { dx, dy, pattern, erases } => {
                let name = if erases { "BSHADE" } else { "SHADE" };
                Self::new(name, &["x", "y", "fill"], [dx, dy, plain(pattern)])
            }
            Draw::Block { height, width, column, row } => {
                Self::new("BLOCK", &["h", "w", "x", "y"], [height, width, column, row].map(plain))
            }
            Draw::Gosub { picture, scale } => {
                Self::new("GOSUB", &["scale", "no"], [scale, picture.0].map(plain))
            }
            Draw::Ink(value) => colour("INK", value),
            Draw::Paper(value) => colour("PAPER", value),
            Draw::Bright(value) => colour("BRIGHT", value),
            Draw::Flash(value) => colour("FLASH", value),
        }
    }
}

fn plain(size: u8) -> Distance {
    Distance { size, negative: false }
}

fn signed(step: i8) -> Distance {
    Distance { size: step.unsigned_abs(), negative: step < 0 }
}
