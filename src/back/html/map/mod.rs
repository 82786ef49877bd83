//! The map: rooms on a grid, placed by the directions of the ways between them.

mod compass;
mod drawing;
mod geometry;
mod layout;
mod passages;
mod region;
mod sheet;

pub(super) use passages::{Cause, Passage, passages};

use serde_json::{Value, json};

use super::links::Links;
use crate::ir::{Game, RoomId};
use compass::{Compass, Direction};
use geometry::Point;

/// Whether a room is on the map: the first is, and any that has a way to or from another.
pub(super) fn shows(game: &Game, passages: &[Passage], room: RoomId) -> bool {
    let joins = |passage: &Passage| [passage.from, passage.to].contains(&room);
    room == RoomId(0) || passages.iter().any(|way| joins(way) && way.is_between_rooms(game))
}

/// The values of `map.html.hbs`.
pub(super) fn draw(game: &Game, passages: &[Passage], links: &Links<'_>) -> Value {
    let compass = Compass::new(game);
    let connections = passages::connections(game, passages, &compass);
    let rooms = game.rooms.keys().filter(|room| shows(game, passages, *room));
    let regions = layout::arrange(rooms, &connections);
    let mut sorted = passages.to_vec();
    sorted.sort_by_key(|passage| (passage.from, passage.to));
    let artist = drawing::Artist { game, passages: &sorted, connections: &connections, links };
    let rose = [Point::NORTH, Point::EAST, Point::SOUTH, Point::WEST]
        .map(|point| compass.word_for(Direction::Flat(point)).map(|word| links.spelling(word)));
    json!({
        "regions": regions.iter().map(|region| artist.draw(region)).collect::<Value>(),
        "rose": { "up": rose[0], "right": rose[1], "down": rose[2], "left": rose[3] },
    })
}
