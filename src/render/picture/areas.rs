//! FILL and SHADE. Each returns the number of pixels that it visited.

use super::Cause;
use super::canvas::{Canvas, Pen, Point};
use crate::ir::PlotMode;

const SET: PlotMode = PlotMode { over: false, inverse: false };
const CLEAR: PlotMode = PlotMode { over: false, inverse: true };
/// The original remembers this many places to come back to, so it leaves gaps in a fine pattern.
const MOST_WAITING: usize = 255;

/// Fills row by row, each from right to left.
pub(super) fn fill(canvas: &mut Canvas, start: Point, pen: Pen) -> usize {
    let (mut waiting, mut visited) = (vec![start], 0);
    while let Some(mut point) = waiting.pop() {
        if canvas.is_set(point) {
            continue;
        }
        while let Some(right) = canvas.clear_beside(point, 1, 0) {
            point = right;
        }
        let (mut next, mut is_gap_known) = (Some(point), [false; 2]);
        while let Some(point) = next {
            canvas.plot(point, SET, pen);
            visited += 1;
            for (dy, is_known) in [1, -1].into_iter().zip(&mut is_gap_known) {
                match canvas.clear_beside(point, 0, dy) {
                    None => *is_known = false,
                    Some(gap) if !*is_known && waiting.len() < MOST_WAITING => {
                        waiting.push(gap);
                        *is_known = true;
                    }
                    Some(_) => {}
                }
            }
            next = canvas.clear_beside(point, -1, 0);
        }
    }
    visited
}

/// A pattern of four columns by two rows.
#[derive(Clone, Copy)]
pub(super) struct Shading {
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

    /// Shades one stretch of each column, going on from the first gap in the next.
    fn sweep(self, canvas: &mut Canvas, start: Point, step: i16) -> Result<usize, Cause> {
        let (mut next, mut visited) = (Some(start), 0);
        while let Some(start) = next.take().filter(|start| !canvas.is_set(*start)) {
            for (mut rise, dy) in [(0, 1), (-1, -1)] {
                loop {
                    let point = start.moved(0, rise).ok_or(Cause::OffCanvas)?;
                    let at_edge = point.y() == 0 || usize::from(point.y()) == Canvas::HEIGHT - 1;
                    let is_wall = at_edge || canvas.is_set(point);
                    self.apply(canvas, point);
                    visited += 1;
                    if is_wall {
                        break;
                    }
                    next = next.or_else(|| canvas.clear_beside(point, step, 0));
                    rise += dy;
                }
            }
        }
        Ok(visited)
    }

    fn apply(self, canvas: &mut Canvas, point: Point) {
        let bit = 4 * (point.x() & 1) + (point.x() & 2) + (point.y() & 1);
        if self.pattern >> bit & 1 != 0 {
            canvas.plot(point, SET, self.pen);
        } else if self.erases {
            canvas.plot(point, CLEAR, self.pen);
        }
    }
}
