//! Some rooms on a grid, and the changes that keep their straight lines true.

use std::collections::{BTreeMap, BTreeSet};

use super::geometry::{Point, point};
use crate::ir::RoomId;

/// What one line crossing another costs, in cells of length.
const CROSSING: i32 = 4;
/// Rooms that are further out of line than this belong to a maze, and are left as they are.
const LONGEST_PUSH: i32 = 4;

/// A line whose second room must stay in one direction from its first, at any distance.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tie {
    pub(super) rooms: [RoomId; 2],
    pub(super) bearing: Point,
}

#[derive(Clone, Debug)]
pub(super) struct Region {
    pub(super) cells: BTreeMap<RoomId, Point>,
    pub(super) ties: Vec<Tie>,
}

impl Region {
    pub(super) fn of(room: RoomId) -> Self {
        Self { cells: [(room, Point::ZERO)].into(), ties: Vec::new() }
    }

    pub(super) fn bounds(&self) -> (Point, Point) {
        Point::bounds(self.cells.values().copied())
    }

    pub(super) fn columns(&self) -> i32 {
        let (low, high) = self.bounds();
        high.x - low.x + 1
    }

    pub(super) fn offset(&self, [from, to]: [RoomId; 2]) -> Point {
        self.cells[&to] - self.cells[&from]
    }

    /// The length of the lines and their crossings, or `None` if something lies on a room.
    pub(super) fn cost(&self) -> Option<i32> {
        // Cells are at the even points of a grid twice as fine, and the gaps at the odd ones.
        let fine = |cell: Point| cell * 2;
        let mut marks: Vec<(Point, bool)> = self.cells.values().map(|c| (fine(*c), true)).collect();
        let mut cost = 0;
        for tie in &self.ties {
            let offset = self.offset(tie.rooms);
            let start = fine(self.cells[&tie.rooms[0]]) + tie.bearing;
            let span = fine(offset - tie.bearing);
            let steps = span.x.abs().max(span.y.abs());
            marks.extend((0..=steps).map(|step| (start + span * step / steps.max(1), false)));
            cost += offset.length();
        }
        marks.sort_unstable();
        for pair in marks.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            if pair[1].1 {
                return None;
            }
            cost += CROSSING;
        }
        Some(cost)
    }

    /// Both regions, with the second room of a pair at an offset from the first.
    pub(super) fn joined(&self, other: &Self, rooms: [RoomId; 2], offset: Point) -> Self {
        let shift = self.cells[&rooms[0]] + offset - other.cells[&rooms[1]];
        let mut both = self.clone();
        both.cells.extend(other.cells.iter().map(|(room, cell)| (*room, *cell + shift)));
        both.ties.extend(&other.ties);
        both
    }

    pub(super) fn tied(mut self, rooms: [RoomId; 2]) -> Self {
        self.ties.push(Tie { rooms, bearing: self.offset(rooms).signs() });
        self
    }

    /// The two regions that are left without one tie, or `None` if the rooms still hang together.
    pub(super) fn cut(&self, index: usize) -> Option<[Self; 2]> {
        let mut ties = self.ties.clone();
        let [start, end] = ties.remove(index).rooms;
        let (mut reached, mut count) = (BTreeSet::from([start]), 0);
        while count < reached.len() {
            count = reached.len();
            for tie in &ties {
                if reached.contains(&tie.rooms[0]) != reached.contains(&tie.rooms[1]) {
                    reached.extend(tie.rooms);
                }
            }
            if reached.contains(&end) {
                return None;
            }
        }
        let cells = self.cells.clone().into_iter();
        let (near, far) = cells.partition(|(room, _)| reached.contains(room));
        let (inside, outside) = ties.iter().partition(|tie| reached.contains(&tie.rooms[0]));
        Some([Self { cells: near, ties: inside }, Self { cells: far, ties: outside }])
    }

    /// With an empty column or row, or both, on one side of a room.
    pub(super) fn opened(&self, room: RoomId, side: Point) -> Self {
        let (mut opened, beside) = (self.clone(), self.cells[&room]);
        for cell in opened.cells.values_mut() {
            let beyond = (*cell - beside).scaled(side);
            *cell = *cell + side.scaled(point((beyond.x > 0).into(), (beyond.y > 0).into()));
        }
        opened
    }

    /// With the second room moved along one axis until it has its bearing from the first.
    pub(super) fn aligned(&self, tie: Tie, axis: Point) -> Option<Self> {
        let error = |region: &Self| (tie.bearing - region.offset(tie.rooms).signs()).scaled(axis);
        if self.offset(tie.rooms).dot(axis).abs() > LONGEST_PUSH {
            return None;
        }
        let mut region = self.clone();
        while error(&region) != Point::ZERO {
            region = region.pushed(tie.rooms[1], error(&region).signs(), tie.rooms[0])?;
        }
        Some(region)
    }

    /// With a room moved one step, and with it whatever is tied to it or stands in its way.
    /// Returns `None` if that takes the anchor along.
    pub(super) fn pushed(&self, room: RoomId, step: Point, anchor: RoomId) -> Option<Self> {
        let (mut moving, mut waiting) = (BTreeSet::new(), vec![room]);
        while let Some(room) = waiting.pop() {
            if room == anchor {
                return None;
            }
            if !moving.insert(room) {
                continue;
            }
            let target = self.cells[&room] + step;
            waiting
                .extend(self.cells.iter().filter(|(_, cell)| **cell == target).map(|(id, _)| id));
            for &Tie { rooms: [first, second], bearing } in &self.ties {
                if first == room && (self.cells[&second] - target).signs() != bearing {
                    waiting.push(second);
                } else if second == room && (target - self.cells[&first]).signs() != bearing {
                    waiting.push(first);
                }
            }
        }
        let mut pushed = self.clone();
        for (_, cell) in pushed.cells.iter_mut().filter(|(room, _)| moving.contains(room)) {
            *cell = *cell + step;
        }
        Some(pushed)
    }

    /// Shortens long lines for as long as that makes the whole better.
    pub(super) fn tighten(&mut self) {
        let mut best = self.cost();
        loop {
            let before = best;
            for Tie { rooms: [first, second], bearing } in self.ties.clone() {
                let slack = (self.offset([first, second]) - bearing).signs();
                let steps = [point(slack.x, 0), point(0, slack.y)];
                for step in steps.into_iter().filter(|step| *step != Point::ZERO) {
                    for (room, step, anchor) in [(second, -step, first), (first, step, second)] {
                        let Some(tighter) = self.pushed(room, step, anchor) else { continue };
                        if let cost @ Some(_) = tighter.cost()
                            && cost < best
                        {
                            (*self, best) = (tighter, cost);
                        }
                    }
                }
            }
            if best == before {
                return;
            }
        }
    }
}
