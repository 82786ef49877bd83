//! Gives each room a cell of the map's grid.
//!
//! Every room starts as a region of its own. The connections are then taken from the most
//! trustworthy to the least, and each joins two regions or stretches one to close a loop. One that
//! cannot be honoured, as in a maze, moves nothing.

use std::cmp::Reverse;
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
/// A line that costs more than this, with the stretching, is better drawn round corners.
const DEAREST_LOOP: i32 = 12;
/// What it costs to use a side of a room that a compass exit needs.
const CROWDING: i32 = 6;
/// What it costs to put a room that is up from another to its south.
const UPSIDE_DOWN: i32 = 2;

/// How far a connection can be believed about where its rooms are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Trust {
    /// North one way, and south the other.
    Symmetrical,
    /// North one way, and west the other.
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

/// All the rooms on one grid, whose top left cell is (0, 0).
pub(super) fn arrange(rooms: impl Iterator<Item = RoomId>, all: &[Connection]) -> Region {
    let ways = all.iter().flat_map(Connection::ways);
    let mut layout = Layout {
        regions: rooms.map(|room| Region::of(&[room])).collect(),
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
    packed(layout.regions, all)
}

/// Puts the regions on one grid, from the largest. Each takes the free space that is nearest to a
/// room with which it has a connection, or else to the lowest room.
fn packed(mut regions: Vec<Region>, connections: &[Connection]) -> Region {
    regions.sort_by_cached_key(|it| (Reverse(it.rooms.len()), it.rooms.iter().min().copied()));
    let (mut all, mut taken) = (Region::of(&[]), BTreeSet::new());
    for region in &regions {
        let mut pairs =
            connections.iter().map(Connection::rooms).flat_map(|[a, b]| [[a, b], [b, a]]);
        let pair =
            pairs.find(|[own, other]| region.rooms.contains(own) && all.rooms.contains(other));
        let wanted = match (pair, all.rooms.iter().min()) {
            (Some([own, other]), _) => all.cell(other) - region.cell(own),
            (None, lowest) => {
                lowest.map_or(Point::ZERO, |room| all.cell(*room)) - region.cell(region.rooms[0])
            }
        };
        // A line takes up the rectangle between its rooms.
        let lines = region.ties.iter().map(|tie| tie.rooms);
        let spans = lines.chain(region.rooms.iter().map(|room| [*room; 2]));
        let cells: Vec<Point> = spans
            .map(|rooms| Point::bounds(rooms.into_iter().map(|room| region.cell(room))))
            .flat_map(|(low, high)| {
                (low.x..=high.x).flat_map(move |x| (low.y..=high.y).map(move |y| point(x, y)))
            })
            .collect();
        let ring = |far: i32| {
            (-far..=far).flat_map(move |y| [-1, 1].map(|side| point(side * (far - y.abs()), y)))
        };
        let is_free = |shift: &Point| cells.iter().all(|cell| !taken.contains(&(*cell + *shift)));
        let shift = (0..).flat_map(ring).map(|step| wanted + step).find(is_free).unwrap_or(wanted);
        taken.extend(cells.iter().map(|cell| *cell + shift));
        all.absorb(region, shift);
    }
    let mut grid = Region::of(&[]);
    grid.absorb(&all, -all.bounds().0);
    grid
}

/// Sorts breadth first, so that a region grows a room at a time and closes each loop early.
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
        let holder = |room| self.regions.iter().position(|region| region.rooms.contains(&room));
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
        let wanted = if way.there.direction == Some(Direction::Up) { -1 } else { 1 };
        let penalty = |side: Point| {
            let sides = [(rooms[0], side), (rooms[1], -side)];
            let busy = sides.iter().filter(|side| self.busy_sides.contains(side)).count() as i32;
            let tilt = if way.there.direction.is_some() { (side.y - wanted).abs() } else { 0 };
            CROWDING * busy + UPSIDE_DOWN * tilt
        };
        let offsets = (-2..=2).flat_map(|x| (-2..=2).map(move |y| point(-x, -y)));
        let mut offsets: Vec<_> = offsets.filter(|offset| *offset != Point::ZERO).collect();
        let least_cost = |offset: &Point| offset.length() + penalty(offset.signs());
        offsets.sort_by_cached_key(|offset| (least_cost(offset), offset.x.abs()));

        let apart = near.cost()? + far.cost()?;
        let (mut best, mut lowest) = (None, 2 * CROWDING);
        for offset in offsets {
            if least_cost(&offset) >= lowest {
                break;
            }
            let region = near.joined(far, rooms, offset);
            let cost = region.cost().map(|cost| cost - apart + penalty(offset.signs()));
            if let Some(cost) = cost.filter(|cost| *cost < lowest) {
                (best, lowest) = (Some(region), cost);
            }
        }
        best
    }
}

fn cheapest(candidates: impl Iterator<Item = Region>) -> Option<(i32, Region)> {
    candidates.filter_map(|region| Some((region.cost()?, region))).min_by_key(|(cost, _)| *cost)
}

/// Puts the second room next to the first, or else further off, or in a row or column opened for it.
fn join_by_compass(near: &Region, far: &Region, Tie { rooms, bearing }: Tie) -> Option<Region> {
    let join = |near: &Region, far: &Region, offset| near.joined(far, rooms, offset);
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

/// Stretches a region until two of its rooms have the bearing that a new line needs.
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
