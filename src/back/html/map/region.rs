//! A connected part of the map: rooms on a grid, joined by straight lines. Every change here keeps
//! the direction of those lines.

use super::geometry::{Point, point};
use crate::ir::RoomId;

/// What one line crossing another costs, in cells of length.
const CROSSING: i32 = 4;
/// Rooms that are further out of line than this belong to a maze, and are left as they are.
const LONGEST_PUSH: i32 = 4;

/// A straight line. Its second room must stay in one direction from its first, at any distance.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tie {
    pub(super) rooms: [RoomId; 2],
    pub(super) bearing: Point,
}

#[derive(Clone, Debug)]
pub(super) struct Region {
    pub(super) rooms: Vec<RoomId>,
    /// By room number. Only those of `rooms` mean anything.
    cells: [Point; 256],
    pub(super) ties: Vec<Tie>,
}

impl Region {
    pub(super) fn of(rooms: &[RoomId]) -> Self {
        Self { rooms: rooms.into(), cells: [Point::ZERO; 256], ties: Vec::new() }
    }

    pub(super) fn cell(&self, room: RoomId) -> Point {
        self.cells[room.number()]
    }

    /// The top left cell, and the number of columns and rows.
    pub(super) fn bounds(&self) -> (Point, Point) {
        let (low, high) = Point::bounds(self.rooms.iter().map(|room| self.cell(*room)));
        (low, high - low + point(1, 1))
    }

    pub(super) fn offset(&self, [from, to]: [RoomId; 2]) -> Point {
        self.cell(to) - self.cell(from)
    }

    /// The length of the lines and their crossings, or `None` if something lies on a room.
    pub(super) fn cost(&self) -> Option<i32> {
        #[derive(Clone, Copy, PartialEq)]
        enum Mark {
            Empty,
            Line,
            Room,
        }
        // Cells are at the even points of a grid twice as fine, and the gaps at the odd ones.
        let (corner, size) = self.bounds();
        let fine = |room| (self.cell(room) - corner) * 2;
        let index = |Point { x, y }| (y * 2 * size.x + x) as usize;
        let mut marks = vec![Mark::Empty; (4 * size.x * size.y) as usize];
        for room in &self.rooms {
            if std::mem::replace(&mut marks[index(fine(*room))], Mark::Room) == Mark::Room {
                return None;
            }
        }
        let mut cost = 0;
        for tie in &self.ties {
            let offset = self.offset(tie.rooms);
            let (start, span) = (fine(tie.rooms[0]) + tie.bearing, (offset - tie.bearing) * 2);
            let steps = span.x.abs().max(span.y.abs());
            for step in 0..=steps {
                let spot = if step == 0 { start } else { start + span * step / steps };
                match std::mem::replace(&mut marks[index(spot)], Mark::Line) {
                    Mark::Room => return None,
                    Mark::Line => cost += CROSSING,
                    Mark::Empty => {}
                }
            }
            cost += offset.length();
        }
        Some(cost)
    }

    /// Takes in the rooms and ties of another region, moved by so many cells.
    pub(super) fn absorb(&mut self, other: &Self, shift: Point) {
        other.rooms.iter().for_each(|room| self.cells[room.number()] = other.cell(*room) + shift);
        self.rooms.extend(&other.rooms);
        self.ties.extend(&other.ties);
    }

    /// Both regions, tied by a pair of rooms of which the second is at an offset from the first.
    pub(super) fn joined(&self, other: &Self, rooms: [RoomId; 2], offset: Point) -> Self {
        let mut both = self.clone();
        both.absorb(other, self.cell(rooms[0]) + offset - other.cell(rooms[1]));
        both.tied(rooms)
    }

    pub(super) fn tied(mut self, rooms: [RoomId; 2]) -> Self {
        self.ties.push(Tie { rooms, bearing: self.offset(rooms).signs() });
        self
    }

    /// With an empty column or row, or both, on one side of a room.
    pub(super) fn opened(&self, room: RoomId, side: Point) -> Self {
        let mut opened = self.clone();
        for &other in &self.rooms {
            let beyond = self.offset([room, other]).scaled(side);
            let step = side.scaled(point((beyond.x > 0).into(), (beyond.y > 0).into()));
            opened.cells[other.number()] = self.cell(other) + step;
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
    fn pushed(&self, room: RoomId, step: Point, anchor: RoomId) -> Option<Self> {
        let (mut cells, mut waiting) = (self.cells, vec![room]);
        while let Some(room) = waiting.pop() {
            if room == anchor {
                return None;
            }
            let target = self.cell(room) + step;
            if std::mem::replace(&mut cells[room.number()], target) == target {
                continue;
            }
            waiting.extend(self.rooms.iter().find(|other| self.cell(**other) == target));
            for &Tie { rooms: [first, second], bearing } in &self.ties {
                if first == room && (self.cell(second) - target).signs() != bearing {
                    waiting.push(second);
                } else if second == room && (target - self.cell(first)).signs() != bearing {
                    waiting.push(first);
                }
            }
        }
        Some(Self { cells, ..self.clone() })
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
