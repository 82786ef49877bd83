//! The two commands that cover an area: FILL with solid ink, and SHADE with a pattern. Each
//! returns the number of pixels that it visited.

use super::Cause;
use super::canvas::{CELL, Canvas, Pen, Point};

/// The original's stack holds this many places to come back to, so it leaves gaps in a fine pattern.
const MOST_WAITING: usize = 255;

/// A scanline flood fill. It finds new gaps in the original's order: from right to left, and the
/// row above before the row below.
pub(super) fn fill(canvas: &mut Canvas, start: Point, pen: Pen) -> usize {
    const OFF_CANVAS: [bool; Canvas::WIDTH] = [true; Canvas::WIDTH];
    let (mut waiting, mut visited) = (vec![start], 0);
    while let Some(Point { x, y }) = waiting.pop() {
        let row = &mut canvas.pixels[y];
        if row[x] {
            continue;
        }
        let left = row[..x].iter().rposition(|is_set| *is_set).map_or(0, |wall| wall + 1);
        let end = row[x..].iter().position(|is_set| *is_set).map_or(row.len(), |wall| x + wall);
        row[left..end].fill(true);
        visited += end - left;
        for cell in (Point { x: left, y }).cell()..=(Point { x: end - 1, y }).cell() {
            canvas.colour(cell, pen);
        }

        let neighbours = [y + 1, y.wrapping_sub(1)];
        let [above, below] = neighbours.map(|y| canvas.pixels.get(y).unwrap_or(&OFF_CANVAS));
        let mut previous = [true; 2];
        for x in (left..end).rev() {
            let walls = [above[x], below[x]];
            if walls == previous {
                continue;
            }
            for side in 0..2 {
                if previous[side] && !walls[side] && waiting.len() < MOST_WAITING {
                    waiting.push(Point { x, y: neighbours[side] });
                }
            }
            previous = walls;
        }
    }
    visited
}

#[derive(Clone, Copy)]
pub(super) struct Shading {
    /// A bit for each pixel of a tile of four columns by two rows.
    pub(super) pattern: u8,
    /// Whether the pattern's clear bits are drawn too, even over the outline.
    pub(super) erases: bool,
    pub(super) pen: Pen,
}

impl Shading {
    /// This is no flood fill: it leaves parts of a concave area unshaded, and artists rely on that.
    pub(super) fn shade(self, canvas: &mut Canvas, start: Point) -> Result<usize, Cause> {
        Ok(self.sweep(canvas, start, 1)? + self.sweep(canvas, start.wrapped(-1, 0), -1)?)
    }

    /// Goes left or right, a column at a time. Each is shaded up and then down from one point,
    /// as far as a set pixel or the edge. The first clear pixel beside it starts the next.
    fn sweep(self, canvas: &mut Canvas, start: Point, step: i16) -> Result<usize, Cause> {
        let (mut next, mut visited) = (Some(start), 0);
        while let Some(start) = next.take().filter(|start| !canvas.is_set(*start)) {
            let (x, beside) = (start.x, start.moved(step, 0));
            let is_wall = |y: &usize| canvas.pixels[*y][x];
            let top = (start.y..Canvas::HEIGHT).find(is_wall).unwrap_or(Canvas::HEIGHT - 1);
            // The bottom row counts as a wall, and the way down from it leaves the canvas.
            if start.y == 0 {
                self.cover(canvas, x, 0, 0);
                return Err(Cause::OffCanvas);
            }
            let bottom = (0..start.y).rfind(is_wall).unwrap_or(0);
            next = beside.and_then(|Point { x, .. }| {
                let rows = (start.y..top).chain((bottom + 1..start.y).rev());
                rows.map(|y| Point { x, y }).find(|point| !canvas.is_set(*point))
            });
            self.cover(canvas, x, bottom, top);
            visited += top - bottom + 1;
        }
        Ok(visited)
    }

    /// Draws the pattern on one column, with both ends included.
    fn cover(self, canvas: &mut Canvas, x: usize, bottom: usize, top: usize) {
        for parity in 0..2 {
            let is_inked = self.pattern >> (4 * (x & 1) + (x & 2) + parity) & 1 != 0;
            let first = bottom + ((bottom ^ parity) & 1);
            if !(is_inked || self.erases) || first > top {
                continue;
            }
            canvas.pixels[first..=top].iter_mut().step_by(2).for_each(|row| row[x] = is_inked);
            for cell_row in first / CELL..=(top - ((top ^ parity) & 1)) / CELL {
                canvas.colour(Point { x, y: cell_row * CELL }.cell(), self.pen);
            }
        }
    }
}
