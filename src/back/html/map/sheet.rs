//! Where a region's boxes stand, and the curves that can pass between them.

use std::collections::{BTreeMap, BTreeSet};

use super::geometry::{Point, point};
use super::passages::Connection;
use super::region::Region;
use crate::ir::RoomId;

/// Half the size of a room's box, and the distance between two, in pixels.
const HALF_BOX: Point = point(54, 27);
const PITCH: Point = point(152, 94);
const MARGIN: Point = point(30, 26);
/// How far apart lines leave one side.
const LANE: i32 = 14;
const LANES: [i32; 3] = [0, 1, -1];
/// The longest line that may bend, in cells along the streets.
const LONGEST_BEND: i32 = 4;

/// Where a line meets a box, and the way that it heads from there.
#[derive(Clone, Copy)]
pub(super) struct End {
    room: RoomId,
    pub(super) side: Point,
    lane: i32,
}

pub(super) struct Sheet<'a> {
    region: &'a Region,
    pub(super) centres: BTreeMap<RoomId, Point>,
    /// The middle of a side is kept for the first compass exit that leaves by it.
    owners: BTreeMap<(RoomId, Point), RoomId>,
    used: BTreeSet<(RoomId, Point, i32)>,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(region: &'a Region, connections: &[Connection]) -> Self {
        let corner = region.bounds().0;
        let centre = |cell: Point| (cell - corner).scaled(PITCH) + HALF_BOX + MARGIN;
        let centres = region.cells.iter().map(|(room, cell)| (*room, centre(*cell))).collect();
        let mut owners = BTreeMap::new();
        let mut ways: Vec<_> =
            connections.iter().flat_map(|c| c.ways().map(move |way| (c, way))).collect();
        ways.sort_by_key(|(connection, _)| !connection.is_symmetrical());
        for (_, way) in ways {
            if let Some(side) = way.step() {
                owners.entry((way.passage.from, side)).or_insert(way.passage.to);
            }
        }
        Self { region, centres, owners, used: BTreeSet::new() }
    }

    pub(super) fn is_tied(&self, connection: &Connection) -> bool {
        self.region.ties.iter().any(|tie| tie.rooms == connection.rooms())
    }

    pub(super) fn size(&self) -> Point {
        Point::bounds(self.centres.values().copied()).1 + HALF_BOX + MARGIN
    }

    /// Takes the middle of a side, if it is free.
    pub(super) fn take_side(&mut self, room: RoomId, side: Point, towards: RoomId) -> Option<End> {
        let end = self.free_end(room, side, towards).filter(|end| end.lane == 0)?;
        self.used.insert((room, side, end.lane));
        Some(end)
    }

    fn free_end(&self, room: RoomId, side: Point, towards: RoomId) -> Option<End> {
        let is_kept = self.owners.get(&(room, side)).is_some_and(|owner| *owner != towards);
        let mut lanes = LANES.into_iter().skip(usize::from(is_kept));
        let lane = lanes.find(|lane| !self.used.contains(&(room, side, *lane)))?;
        Some(End { room, side, lane })
    }

    pub(super) fn locate(&self, End { room, side, lane }: End) -> Point {
        let along = match (side, lane) {
            (Point { x: 0, .. }, _) => point(lane, 0),
            (Point { y: 0, .. }, _) => point(0, lane),
            (_, 1..) => point(-side.x, 0),
            _ => point(0, side.y * lane),
        };
        self.centres[&room] + side.scaled(HALF_BOX) + along * LANE
    }

    /// Takes the two ends and gives the four points of a curve, unless a box is in the way.
    pub(super) fn route(&mut self, connection: &Connection) -> Option<([End; 2], [Point; 4])> {
        let rooms @ [first, second] = connection.rooms();
        let offset = *self.region.cells.get(&second)? - *self.region.cells.get(&first)?;
        let is_tied = self.is_tied(connection);
        let sides = [
            connection.there.step().unwrap_or(offset.signs()),
            connection.back.and_then(|way| way.step()).unwrap_or(-offset.signs()),
        ];
        let doubles_back = sides[0].dot(offset) < 0 || sides[1].dot(offset) > 0;
        let longest = if connection.back.is_some() { LONGEST_BEND } else { LONGEST_BEND / 2 };
        if !is_tied && (doubles_back || offset.length() > longest) {
            return None;
        }
        let ends =
            [self.free_end(first, sides[0], second)?, self.free_end(second, sides[1], first)?];
        let [from, to] = ends.map(|end| self.locate(end));
        let lead = |side: Point, straight: Point| match side == straight.signs() && is_tied {
            true => straight / 3,
            false => side.scaled(PITCH - HALF_BOX * 2) * 2 / 3,
        };
        let curve = [from, from + lead(sides[0], to - from), to + lead(sides[1], from - to), to];
        if !self.is_clear(curve, rooms) {
            return None;
        }
        self.used.extend(ends.map(|end| (end.room, end.side, end.lane)));
        Some((ends, curve))
    }

    fn is_clear(&self, [a, b, c, d]: [Point; 4], own: [RoomId; 2]) -> bool {
        const STEPS: i32 = 24;
        (1..STEPS).all(|t| {
            let s = STEPS - t;
            let sum = a * (s * s * s) + b * (3 * s * s * t) + c * (3 * s * t * t) + d * (t * t * t);
            let spot = sum / STEPS.pow(3);
            self.centres.iter().all(|(room, centre)| {
                let gap = (spot - *centre).abs() - HALF_BOX;
                gap.x.max(gap.y) > if own.contains(room) { -2 } else { 3 }
            })
        })
    }
}
