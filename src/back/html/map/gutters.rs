//! Leads a line round corners, along the gutters between the rows and the columns of boxes. No box
//! stands in a gutter, so such a line needs no search. Lines that share one take separate lanes.

use std::collections::BTreeMap;

use super::geometry::{Point, point};
use super::sheet::{End, PITCH};
use crate::ir::RoomId;

/// In pixels from the middle of a gutter, in the order in which they are taken.
const LANES: [i32; 5] = [0, 7, -7, 14, -14];
/// How far a line from a box's corner goes diagonally before it turns.
const CORNER_LEAD: i32 = 10;
/// The least gap between two lines in one lane. It allows for their corners to shift by lanes.
const CLEARANCE: i32 = 22;

/// A horizontal or vertical line of unlimited length.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Track {
    /// The unit step at right angles to it: east or south.
    across: Point,
    /// Its coordinate on that axis.
    at: i32,
}

impl Track {
    fn beside(centre: Point, side: Point) -> Self {
        let across = if side.y == 0 { Point::EAST } else { Point::SOUTH };
        Self { across, at: (centre + side.scaled(PITCH) / 2).dot(across) }
    }

    fn along(self) -> Point {
        point(self.across.y, self.across.x)
    }

    fn nearest_to(self, spot: Point) -> Point {
        spot + self.across * (self.at - spot.dot(self.across))
    }
}

/// A stretch of a lane that a line has taken.
struct Claim {
    low: i32,
    high: i32,
    /// One-way lines to the same room may run together.
    bound_for: Option<RoomId>,
}

#[derive(Default)]
pub(super) struct Gutters(BTreeMap<Track, Vec<Claim>>);

impl Gutters {
    /// The points of a line between two ends, or `None` if a gutter on its way is full.
    pub(super) fn route(
        &mut self,
        ends: [End; 2],
        bound_for: Option<RoomId>,
    ) -> Option<Vec<Point>> {
        let [first, last] = ends.map(|end| Track::beside(end.centre, end.side));
        let mut tracks = vec![first];
        if first != last && first.across == last.across {
            let is_before = (ends[0].spot() - ends[1].spot()).dot(first.along()) < 0;
            let side = if is_before { -first.along() } else { first.along() };
            tracks.push(Track::beside(ends[1].centre, side));
        }
        tracks.extend((first != last).then_some(last));

        let (middles, mut claims) = (course(ends, &tracks), Vec::new());
        for (track, stretch) in tracks.iter_mut().zip(middles[2..].windows(2)) {
            let [from, to] = [stretch[0], stretch[1]].map(|spot| spot.dot(track.along()));
            let claim = Claim { low: from.min(to), high: from.max(to), bound_for };
            let clashes = |other: &Claim| {
                (bound_for.is_none() || other.bound_for != bound_for)
                    && other.low < claim.high + CLEARANCE
                    && claim.low < other.high + CLEARANCE
            };
            let mut lanes = LANES.iter().map(|shift| Track { at: track.at + shift, ..*track });
            *track = lanes.find(|lane| !self.0.get(lane).into_iter().flatten().any(clashes))?;
            claims.push((*track, claim));
        }
        claims.into_iter().for_each(|(lane, claim)| self.0.entry(lane).or_default().push(claim));
        let mut points = course(ends, &tracks);
        points.dedup();
        Some(points)
    }
}

/// Two points at each end, and between them the places where the line joins or leaves a track.
fn course(ends: [End; 2], tracks: &[Track]) -> Vec<Point> {
    let [start, finish] =
        ends.map(|end| end.spot() + end.side * (end.side.length() - 1) * CORNER_LEAD);
    let (mut points, mut spot) = (vec![ends[0].spot(), start], start);
    for track in tracks {
        spot = track.nearest_to(spot);
        points.push(spot);
    }
    points.extend(tracks.last().map(|track| track.nearest_to(finish)));
    points.extend([finish, ends[1].spot()]);
    points
}
