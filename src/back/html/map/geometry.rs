//! Whole-number points, so that a map is the same on every machine.

use std::ops::{Add, Div, Mul, Neg, Sub};

use crate::back::html::markup::{Embed, Markup, put};

/// A cell of the grid, a step between cells, or a pixel. `y` grows to the south.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Point {
    pub(super) x: i32,
    pub(super) y: i32,
}

pub(super) const fn point(x: i32, y: i32) -> Point {
    Point { x, y }
}

impl Point {
    pub(super) const ZERO: Self = point(0, 0);
    pub(super) const NORTH: Self = point(0, -1);
    pub(super) const SOUTH: Self = point(0, 1);
    pub(super) const EAST: Self = point(1, 0);
    pub(super) const WEST: Self = point(-1, 0);

    /// The one of the eight compass steps that goes the same way.
    pub(super) fn signs(self) -> Self {
        point(self.x.signum(), self.y.signum())
    }

    pub(super) fn abs(self) -> Self {
        point(self.x.abs(), self.y.abs())
    }

    /// The Manhattan distance from zero.
    pub(super) fn length(self) -> i32 {
        self.x.abs() + self.y.abs()
    }

    pub(super) fn dot(self, other: Self) -> i32 {
        self.x * other.x + self.y * other.y
    }

    pub(super) fn scaled(self, by: Self) -> Self {
        point(self.x * by.x, self.y * by.y)
    }

    /// The top left and the bottom right of some points.
    pub(super) fn bounds(mut points: impl Iterator<Item = Self>) -> (Self, Self) {
        let first = points.next().unwrap_or_default();
        points.fold((first, first), |(low, high), Self { x, y }| {
            (point(low.x.min(x), low.y.min(y)), point(high.x.max(x), high.y.max(y)))
        })
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Point {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Mul<i32> for Point {
    type Output = Self;

    fn mul(self, factor: i32) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

impl Div<i32> for Point {
    type Output = Self;

    fn div(self, divisor: i32) -> Self {
        point(self.x / divisor, self.y / divisor)
    }
}

/// As an SVG path has it.
impl Embed for Point {
    fn embed(&self, out: &mut Markup) {
        put!(*out, "{} {}", self.x, self.y);
    }
}
