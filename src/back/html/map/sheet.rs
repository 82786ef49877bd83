//! The map in pixels: where each room's box stands, and where lines meet it.

use std::collections::{BTreeMap, BTreeSet};

use super::geometry::{Point, point};
use super::gutters::Gutters;
use super::passages::Connection;
use super::region::Region;
use crate::ir::RoomId;

/// Half the size of a room's box, and the distance between the centres of two.
pub(super) const HALF_BOX: Point = point(66, 31);
pub(super) const PITCH: Point = point(190, 116);
/// Leaves room for the lanes of the outermost gutters.
const MARGIN: Point = point(20, 20);
/// The places on a side where lines can meet it, in pixels from its middle.
const PORTS: [i32; 7] = [0, 18, -18, 36, -36, 54, -54];
/// An exit that leads further than this many cells is shown as a number, or a maze would be a knot.
const LONGEST_EXIT: i32 = 5;

/// Where a line meets a box.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct End {
    pub(super) centre: Point,
    /// The step out of the box, which is diagonal at a corner.
    pub(super) side: Point,
    port: i32,
}

impl End {
    pub(super) fn spot(self) -> Point {
        let along = match self.side {
            Point { x: 0, .. } => point(self.port, 0),
            Point { y: 0, .. } => point(0, self.port),
            // A corner's other ports are on the two sides that meet there.
            Point { x, .. } if self.port > 0 => point(-x * self.port / 2, 0),
            Point { y, .. } => point(0, y * self.port / 2),
        };
        self.centre + self.side.scaled(HALF_BOX) + along
    }
}

pub(super) struct Sheet<'a> {
    grid: &'a Region,
    filled_cells: BTreeSet<Point>,
    /// The middle of a side is kept for the first compass exit that leaves by it, to this room.
    owners: BTreeMap<(RoomId, Point), RoomId>,
    /// With whether more one-way lines may arrive there.
    used: BTreeMap<End, bool>,
    gutters: Gutters,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(grid: &'a Region, connections: &[Connection]) -> Self {
        let mut owners = BTreeMap::new();
        let (even, uneven): (Vec<_>, Vec<_>) = connections.iter().partition(|c| c.is_symmetrical());
        for way in even.into_iter().chain(uneven).flat_map(Connection::ways) {
            if let Some(side) = way.step() {
                owners.entry((way.passage.from, side)).or_insert(way.passage.to);
            }
        }
        let filled_cells = grid.rooms.iter().map(|room| grid.cell(*room)).collect();
        Self { grid, filled_cells, owners, used: BTreeMap::new(), gutters: Gutters::default() }
    }

    pub(super) fn size(&self) -> Point {
        self.grid.bounds().1.scaled(PITCH) + MARGIN * 2
    }

    pub(super) fn centre(&self, room: RoomId) -> Point {
        self.grid.cell(room).scaled(PITCH) + PITCH / 2 + MARGIN
    }

    /// Takes a place for a short line that ends in a label, on one side or else on any.
    pub(super) fn stub(&mut self, room: RoomId, side: Option<Point>, to: RoomId) -> Option<End> {
        let sides = sides_for(side, point(-2, -1));
        let end =
            self.free_end(room, &sides, to, false).filter(|end| end.port == 0 || side.is_none())?;
        self.used.insert(end, false);
        Some(end)
    }

    /// Takes the ends of a straight line, if its rooms are in line and no box is between them.
    pub(super) fn straight(&mut self, connection: &Connection) -> Option<[End; 2]> {
        let rooms @ [first, second] = connection.rooms();
        let side = self.grid.offset(rooms).signs();
        let mut ways = connection.ways().zip([side, -side]);
        let is_true = ways.all(|(way, side)| way.step().is_none_or(|step| step == side));
        let is_tied = || self.grid.ties.iter().any(|tie| tie.rooms == rooms);
        if !is_true || (self.grid.offset(rooms).length() > 2 && !is_tied()) {
            return None;
        }
        let ends = [
            self.free_end(first, &[side], second, false)?,
            self.free_end(second, &[-side], first, false)?,
        ];
        self.is_clear(ends.map(End::spot))
            .then(|| self.used.extend(ends.map(|end| (end, false))))?;
        Some(ends)
    }

    /// Takes the ends and gives the points of a line that goes round the boxes, if there is room.
    pub(super) fn winding(&mut self, connection: &Connection) -> Option<([End; 2], Vec<Point>)> {
        let rooms @ [first, second] = connection.rooms();
        let offset = self.grid.offset(rooms);
        if offset.length() > LONGEST_EXIT && connection.ways().all(|way| way.is_exit()) {
            return None;
        }
        let (back, is_one_way) =
            (connection.back.and_then(|way| way.step()), connection.back.is_none());
        let ends = [
            self.free_end(first, &sides_for(connection.there.step(), offset), second, false)?,
            self.free_end(second, &sides_for(back, -offset), first, is_one_way)?,
        ];
        let points = self.gutters.route(ends, is_one_way.then_some(second))?;
        self.used.extend([(ends[0], false), (ends[1], is_one_way)]);
        Some((ends, points))
    }

    /// The first free port on some sides of a room, for a line to another. Middles come first.
    fn free_end(&self, room: RoomId, sides: &[Point], to: RoomId, shares: bool) -> Option<End> {
        let centre = self.centre(room);
        let ends = sides.chunks(2).flat_map(|sides| {
            PORTS
                .iter()
                .flat_map(move |&port| sides.iter().map(move |&side| End { centre, side, port }))
        });
        ends.filter(|end| end.side.x == 0 || end.port.abs() < HALF_BOX.y).find(|end| {
            let is_kept = || self.owners.get(&(room, end.side)).is_some_and(|owner| *owner != to);
            self.used.get(end).map_or_else(|| end.port != 0 || !is_kept(), |open| *open && shares)
        })
    }

    /// Whether a straight line stays off every box.
    fn is_clear(&self, [from, to]: [Point; 2]) -> bool {
        let steps = (to - from).length() / 16;
        (1..steps).map(|step| from + (to - from) * step / steps - MARGIN).all(|spot| {
            let cell = point(spot.x / PITCH.x, spot.y / PITCH.y);
            let gap = (spot - cell.scaled(PITCH) - PITCH / 2).abs() - HALF_BOX;
            gap.x.max(gap.y) >= 0 || !self.filled_cells.contains(&cell)
        })
    }
}

/// The side of a box that a compass step leaves by, or else all four, from the one that best faces
/// a direction.
fn sides_for(step: Option<Point>, direction: Point) -> Vec<Point> {
    let mut sides = [Point::NORTH, Point::EAST, Point::SOUTH, Point::WEST];
    sides.sort_by_key(|side| -side.dot(direction));
    step.map_or(sides.to_vec(), |side| vec![side])
}
