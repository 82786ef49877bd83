//! FILL and SHADE. Each returns the number of pixels that it visited.

use super::canvas::{Canvas, Pen, Point};
use crate::ir::PlotMode;

const SET: PlotMode = PlotMode { over: false, inverse: false };
const CLEAR: PlotMode = PlotMode { over: false, inverse: true };

pub(super) fn fill(canvas: &mut Canvas, start: Point, pen: Pen) -> usize {
    let (mut waiting, mut visited) = (vec![start], 0);
    while let Some(point) = waiting.pop() {
        if !canvas.is_set(point) {
            canvas.plot(point, SET, pen);
            visited += 1;
            let neighbours = [(0, 1), (0, -1), (1, 0), (-1, 0)].into_iter();
            waiting.extend(neighbours.filter_map(|(dx, dy)| point.moved(dx, dy)));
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
    pub(super) fn shade(self, canvas: &mut Canvas, start: Point) -> usize {
        self.sweep(canvas, Some(start), 1) + self.sweep(canvas, start.moved(-1, 0), -1)
    }

    /// Shades one stretch of each column, going on from the first gap in the next.
    fn sweep(self, canvas: &mut Canvas, mut next: Option<Point>, step: i16) -> usize {
        let mut visited = 0;
        while let Some(start) = next.take().filter(|start| !canvas.is_set(*start)) {
            for (mut ahead, dy) in [(Some(start), 1), (start.moved(0, -1), -1)] {
                while let Some(point) = ahead {
                    let at_edge = point.y() == 0 || usize::from(point.y()) == Canvas::HEIGHT - 1;
                    let is_wall = at_edge || canvas.is_set(point);
                    self.apply(canvas, point);
                    visited += 1;
                    if is_wall {
                        break;
                    }
                    next = next.or_else(|| point.moved(step, 0).filter(|at| !canvas.is_set(*at)));
                    ahead = point.moved(0, dy);
                }
            }
        }
        visited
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
