//! The ZX Spectrum's screen. A pixel is only set or clear. Colour belongs to cells of 8 by 8
//! pixels: each has an "ink" for its set pixels and a "paper" for its clear ones.

use super::{Image, Paint};
use crate::ir::{Colour, Hue, PlotMode};

pub(super) const CELL: usize = 8;
pub(super) const COLUMNS: usize = Canvas::WIDTH / CELL;
const ROWS: usize = Canvas::HEIGHT / CELL;

/// A pixel of the canvas, with (0, 0) at the bottom left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Point {
    pub(super) x: usize,
    pub(super) y: usize,
}

impl Point {
    /// Returns `None` off the canvas.
    pub(super) fn new(x: i16, y: i16) -> Option<Self> {
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        (x < Canvas::WIDTH && y < Canvas::HEIGHT).then_some(Self { x, y })
    }

    pub(super) fn moved(self, dx: i16, dy: i16) -> Option<Self> {
        Self::new(self.x as i16 + dx, self.y as i16 + dy)
    }

    /// Moves, coming back in at the opposite edge.
    pub(super) fn wrapped(self, dx: i16, dy: i16) -> Self {
        let wrap = |from, by: i16, size| (from as i16 + by).rem_euclid(size as i16) as usize;
        Self { x: wrap(self.x, dx, Canvas::WIDTH), y: wrap(self.y, dy, Canvas::HEIGHT) }
    }

    /// The number of its cell, as [`Canvas::colour`] takes it.
    pub(super) fn cell(self) -> usize {
        (ROWS - 1 - self.y / CELL) * COLUMNS + self.x / CELL
    }
}

/// The colours that drawing gives to a cell. Flashing is left out, as our pictures stand still.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pen {
    pub(super) ink: Colour,
    pub(super) paper: Colour,
    /// `None` keeps what the cell has.
    pub(super) bright: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Cell {
    ink: Hue,
    paper: Hue,
    bright: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Canvas {
    /// Indexed by `y`, then `x`.
    pub(super) pixels: Vec<[bool; Self::WIDTH]>,
    cells: Vec<Cell>,
}

impl Canvas {
    pub(crate) const WIDTH: usize = 256;
    pub(crate) const HEIGHT: usize = 176;

    pub(super) fn new(ink: Hue, paper: Hue) -> Self {
        Self {
            pixels: vec![[false; Self::WIDTH]; Self::HEIGHT],
            cells: vec![Cell { ink, paper, bright: false }; COLUMNS * ROWS],
        }
    }

    pub(crate) fn image(&self) -> Image {
        let mut pixels = Vec::with_capacity(Self::WIDTH * Self::HEIGHT);
        for (cells, rows) in self.cells.chunks(COLUMNS).zip(self.pixels.rchunks(CELL)) {
            // With both colours at hand for each pixel of a row, the compiler can vectorise.
            let spread = |hue: fn(Cell) -> Hue| -> [[Paint; CELL]; COLUMNS] {
                std::array::from_fn(|at| [Paint::new(hue(cells[at]), cells[at].bright); CELL])
            };
            let (inks, papers) = (spread(|cell| cell.ink), spread(|cell| cell.paper));
            for row in rows.iter().rev() {
                let colours = inks.as_flattened().iter().zip(papers.as_flattened());
                let paint = |(&is_set, (&ink, &paper))| Paint::either(is_set, ink, paper);
                pixels.extend(row.iter().zip(colours).map(paint));
            }
        }
        Image { width: Self::WIDTH, height: Self::HEIGHT, pixels }
    }

    pub(super) fn is_set(&self, point: Point) -> bool {
        self.pixels[point.y][point.x]
    }

    /// Colours the pixel's cell, whatever the mode does to the pixel.
    pub(super) fn plot(&mut self, point: Point, mode: PlotMode, pen: Pen) {
        let pixel = &mut self.pixels[point.y][point.x];
        *pixel = (*pixel && mode.over) == mode.inverse;
        self.colour(point.cell(), pen);
    }

    /// Cells count along each row from the top left. One that is below the canvas is ignored.
    #[inline]
    pub(super) fn colour(&mut self, cell: usize, pen: Pen) {
        let Some(cell) = self.cells.get_mut(cell) else { return };
        if let Colour::Hue(hue) = pen.ink {
            cell.ink = hue;
        }
        match pen.paper {
            Colour::Hue(hue) => cell.paper = hue,
            Colour::Contrast => cell.paper = cell.ink.contrast(),
            Colour::Keep => {}
        }
        if pen.ink == Colour::Contrast {
            cell.ink = cell.paper.contrast();
        }
        cell.bright = pen.bright.unwrap_or(cell.bright);
    }
}
