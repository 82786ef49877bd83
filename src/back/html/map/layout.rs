//! Gives each room a cell.
//!
//! Every room starts as a region of its own. The connections are then taken from the most
//! trustworthy to the least, and each joins two regions or stretches one to close a loop. One that
//! cannot be honoured, as in a maze, moves nothing.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::compass::Direction;
use super::geometry::{Point, point};
use super::passages::Connection;
use super::region::{Region, Tie};
use crate::ir::RoomId;

/// No room has more sides than this for lines, which also bounds the work on a dense game.
const MOST_CONNECTIONS: usize = 10;
/// The longest new line, in cells.
const REACH: i32 = 3;
/// A line that costs more than this, with the stretching, is better shown as a number.
const DEAREST_LOOP: i32 = 12;
/// A wider region would not fit a usual window, and is split if it can be.
const COMFORTABLE_COLUMNS: i32 = 10;
/// What it costs to use a side of a room that a compass exit needs.
const CROWDING: i32 = 6;
/// What it costs to put a room that is up from another to its south.
const UPSIDE_DOWN: i32 = 2;

/// How far a connection can be believed about where its rooms are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Trust {
    Symmetrical,
    Bent,
    OneWay,
    Vertical,
    Other,
    OtherOneWay,
}

impl Trust {
    fn of(connection: &Connection) -> Self {
        match (connection.bearing(), connection.back) {
            (Some(_), _) if connection.is_symmetrical() => Self::Symmetrical,
            (Some(_), Some(_)) => Self::Bent,
            (Some(_), None) => Self::OneWay,
            _ if connection.there.direction.is_some() => Self::Vertical,
            (None, Some(_)) => Self::Other,
            (None, None) => Self::OtherOneWay,
        }
    }
}

/// The regions, in the order of their lowest rooms.
pub(super) fn arrange(rooms: impl Iterator<Item = RoomId>, all: &[Connection]) -> Vec<Region> {
    let ways = all.iter().flat_map(Connection::ways);
    let mut layout = Layout {
        regions: rooms.map(Region::of).collect(),
        busy_sides: ways.filter_map(|way| Some((way.passage.from, way.step()?))).collect(),
    };
    let mut tries = BTreeMap::<RoomId, usize>::new();
    let mut connections = all.to_vec();
    connections.sort_by_key(Trust::of);
    connections.retain(|connection| {
        connection.rooms().iter().for_each(|room| *tries.entry(*room).or_default() += 1);
        connection.rooms().iter().all(|room| tries[room] <= MOST_CONNECTIONS)
    });
    for class in connections.chunk_by_mut(|a, b| Trust::of(a) == Trust::of(b)) {
        sort_outwards(class);
        class.iter().for_each(|connection| layout.add(connection));
        layout.regions.iter_mut().for_each(Region::tighten);
    }
    let mut regions = Vec::new();
    while let Some(region) = layout.regions.pop() {
        match split(&region, all) {
            Some(parts) => layout.regions.extend(parts),
            None => regions.push(region),
        }
    }
    regions.sort_by_key(|region| region.cells.keys().next().copied());
    regions
}

/// Cuts a wide region at the one line where that parts the fewest rooms that belong together.
fn split(region: &Region, connections: &[Connection]) -> Option<[Region; 2]> {
    let columns = Some(region.columns()).filter(|columns| *columns > COMFORTABLE_COLUMNS)?;
    let cuts = (0..region.ties.len()).filter_map(|tie| region.cut(tie));
    let narrower = cuts.filter(|parts| parts.iter().all(|part| part.columns() < columns));
    let mut parts = narrower.min_by_key(|[first, second]| {
        let is_parted = |connection: &&Connection| {
            let holds =
                |part: &Region| connection.rooms().iter().any(|r| part.cells.contains_key(r));
            holds(first) && holds(second)
        };
        let sheets = |part: &Region| (part.columns() - 1) / COMFORTABLE_COLUMNS;
        let parted = connections.iter().filter(is_parted).count();
        (sheets(first) + sheets(second), parted, first.cells.len().abs_diff(second.cells.len()))
    })?;
    parts.iter_mut().for_each(Region::tighten);
    Some(parts)
}

/// So that a region grows a room at a time, and each loop is closed as soon as it can be.
fn sort_outwards(connections: &mut [Connection]) {
    let mut order = BTreeMap::<RoomId, usize>::new();
    for start in connections.iter().map(|connection| connection.rooms()[0]) {
        let mut waiting = VecDeque::from([start]);
        while let Some(room) = waiting.pop_front() {
            if !order.contains_key(&room) {
                order.insert(room, order.len());
                let pairs = connections.iter().map(Connection::rooms);
                waiting.extend(pairs.filter(|pair| pair.contains(&room)).flatten());
            }
        }
    }
    connections
        .sort_by_key(|connection| connection.rooms().map(|room| order[&room]).into_iter().max());
}

struct Layout {
    regions: Vec<Region>,
    /// The sides from which compass exits leave.
    busy_sides: BTreeSet<(RoomId, Point)>,
}

impl Layout {
    fn add(&mut self, connection: &Connection) {
        let rooms = connection.rooms();
        let holder = |room| self.regions.iter().position(|region| region.cells.contains_key(&room));
        let [Some(first), Some(second)] = rooms.map(holder) else { return };
        let (near, far) = (&self.regions[first], &self.regions[second]);
        let placed = match connection.bearing() {
            Some(bearing) if first == second => close_loop(near, Tie { rooms, bearing }),
            Some(bearing) => join_by_compass(near, far, Tie { rooms, bearing }),
            None if first == second => None,
            None => self.join_anywhere(near, far, connection),
        };
        if let Some(region) = placed {
            self.regions[first] = region;
            if first != second {
                self.regions.swap_remove(second);
            }
        }
    }

    /// For ways such as UP and IN, which may be drawn towards any free side.
    fn join_anywhere(&self, near: &Region, far: &Region, way: &Connection) -> Option<Region> {
        let rooms = way.rooms();
        let widest = COMFORTABLE_COLUMNS.max(near.columns()).max(far.columns());
        let wanted = if way.there.direction == Some(Direction::Up) { -1 } else { 1 };
        let offsets = (-2..=2).flat_map(|x| (-2..=2).map(move |y| point(-x, -y)));
        let candidates = offsets.filter(|offset| *offset != Point::ZERO).filter_map(|offset| {
            let (side, region) = (offset.signs(), near.joined(far, rooms, offset).tied(rooms));
            let sides = [(rooms[0], side), (rooms[1], -side)];
            let busy = sides.iter().filter(|side| self.busy_sides.contains(side)).count() as i32;
            let tilt = if way.there.direction.is_some() { (side.y - wanted).abs() } else { 0 };
            let cost = region.cost()? + CROWDING * busy + UPSIDE_DOWN * tilt;
            (region.columns() <= widest).then_some((cost, region))
        });
        let (cost, region) = candidates.min_by_key(|(cost, region)| (*cost, region.columns()))?;
        (cost - near.cost()? - far.cost()? < 2 * CROWDING).then_some(region)
    }
}

fn cheapest(candidates: impl Iterator<Item = Region>) -> Option<(i32, Region)> {
    candidates.filter_map(|region| Some((region.cost()?, region))).min_by_key(|(cost, _)| *cost)
}

fn join_by_compass(near: &Region, far: &Region, Tie { rooms, bearing }: Tie) -> Option<Region> {
    let join = |near: &Region, far: &Region, offset| near.joined(far, rooms, offset).tied(rooms);
    let next_door = join(near, far, bearing);
    if next_door.cost().is_some() {
        return Some(next_door);
    }
    let lengths = (1..=REACH).flat_map(|x| (1..=REACH).map(move |y| point(x, y)));
    let offsets: BTreeSet<Point> = lengths.map(|length| bearing.scaled(length)).collect();
    let further = offsets.into_iter().map(|offset| join(near, far, offset));
    let sides = BTreeSet::from([bearing, point(bearing.x, 0), point(0, bearing.y)]);
    let wedged = sides.into_iter().flat_map(|side| {
        let (wider_near, wider_far) = (near.opened(rooms[0], side), far.opened(rooms[1], -side));
        [(&wider_near, far), (near, &wider_far), (&wider_near, &wider_far)]
            .map(|(near, far)| join(near, far, bearing))
    });
    cheapest(further.chain(wedged)).map(|(_, region)| region)
}

fn close_loop(region: &Region, tie: Tie) -> Option<Region> {
    if region.offset(tie.rooms).length() > DEAREST_LOOP {
        return None;
    }
    let reversed = Tie { rooms: [tie.rooms[1], tie.rooms[0]], bearing: -tie.bearing };
    let either_end = |region: &Region, axis| match region.offset(tie.rooms).signs() - tie.bearing {
        error if error.dot(axis) == 0 => vec![region.clone()],
        _ => [tie, reversed].iter().filter_map(|tie| region.aligned(*tie, axis)).collect(),
    };
    let across = either_end(region, Point::EAST);
    let both = across.iter().flat_map(|region| either_end(region, Point::SOUTH));
    let (cost, closed) = cheapest(both.map(|region| region.tied(tie.rooms)))?;
    (cost - region.cost()? <= DEAREST_LOOP).then_some(closed)
}
