//! The Spectrum's screen: one-bit pixels under a grid of coloured cells.

use super::{Image, Paint};
use crate::ir::{Colour, Hue, PlotMode};

const CELL: usize = 8;
pub(super) const COLUMNS: usize = Canvas::WIDTH / CELL;
const ROWS: usize = Canvas::HEIGHT / CELL;

/// A pixel of the canvas, with (0, 0) at the bottom left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Point {
    x: u8,
    y: u8,
}

impl Point {
    /// Returns `None` off the canvas.
    pub(super) fn new(x: i16, y: i16) -> Option<Self> {
        let (x, y) = (u8::try_from(x).ok()?, u8::try_from(y).ok()?);
        (usize::from(y) < Canvas::HEIGHT).then_some(Self { x, y })
    }

    pub(super) fn x(self) -> u8 {
        self.x
    }

    pub(super) fn y(self) -> u8 {
        self.y
    }

    pub(super) fn moved(self, dx: i16, dy: i16) -> Option<Self> {
        Self::new(i16::from(self.x) + dx, i16::from(self.y) + dy)
    }

    /// Moves, coming back in at the opposite edge.
    pub(super) fn wrapped(self, dx: i16, dy: i16) -> Self {
        let wrap = |from: u8, by: i16, size: usize| (i16::from(from) + by).rem_euclid(size as i16);
        Self { x: wrap(self.x, dx, Canvas::WIDTH) as u8, y: wrap(self.y, dy, Canvas::HEIGHT) as u8 }
    }

    fn column_and_row(self) -> (usize, usize) {
        (self.x.into(), Canvas::HEIGHT - 1 - usize::from(self.y))
    }
}

/// What plotting does to a cell's colours. Flashing is left out, since our pictures stand still.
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
    /// Row by row from the top, as are the cells.
    pixels: Vec<bool>,
    cells: Vec<Cell>,
}

impl Canvas {
    pub(crate) const WIDTH: usize = 256;
    pub(crate) const HEIGHT: usize = 176;

    pub(super) fn new(ink: Hue, paper: Hue) -> Self {
        Self {
            pixels: vec![false; Self::WIDTH * Self::HEIGHT],
            cells: vec![Cell { ink, paper, bright: false }; COLUMNS * ROWS],
        }
    }

    pub(crate) fn image(&self) -> Image {
        Image::from_fn(Self::WIDTH, Self::HEIGHT, |column, row| {
            let cell = self.cells[row / CELL * COLUMNS + column / CELL];
            let is_set = self.pixels[row * Self::WIDTH + column];
            Paint::new(if is_set { cell.ink } else { cell.paper }, cell.bright)
        })
    }

    pub(super) fn is_set(&self, point: Point) -> bool {
        let (column, row) = point.column_and_row();
        self.pixels[row * Self::WIDTH + column]
    }

    /// A pixel's neighbour, if that is on the canvas and clear.
    pub(super) fn clear_beside(&self, point: Point, dx: i16, dy: i16) -> Option<Point> {
        point.moved(dx, dy).filter(|neighbour| !self.is_set(*neighbour))
    }

    /// Colours the pixel's cell, whatever the mode does to the pixel.
    pub(super) fn plot(&mut self, point: Point, mode: PlotMode, pen: Pen) {
        let (column, row) = point.column_and_row();
        let pixel = &mut self.pixels[row * Self::WIDTH + column];
        *pixel = (*pixel && mode.over) == mode.inverse;
        self.colour(row / CELL * COLUMNS + column / CELL, pen);
    }

    /// Cells count along each row from the top left. One that is below the canvas is ignored.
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
