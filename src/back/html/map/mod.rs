//! The map, as one SVG drawing.
//!
//! `passages` finds the ways between rooms, and `compass` their directions. `layout` puts the
//! rooms on a grid, `sheet` and `gutters` find a course for each line, and `drawing` writes it all.

mod compass;
mod drawing;
mod geometry;
mod gutters;
mod layout;
mod passages;
mod region;
mod sheet;

pub(super) use passages::{Cause, Routes};

use super::links::Links;
use super::markup::{Markup, html};
use crate::ir::Game;
use compass::{Compass, Direction};
use geometry::Point;

pub(super) struct Map {
    pub(super) drawing: Markup,
    /// List items that say which of the game's words points which way.
    pub(super) compass_key: Markup,
}

pub(super) fn draw(game: &Game, routes: &Routes, links: &Links<'_>) -> Map {
    let compass = Compass::new(game);
    let connections = passages::connections(game, &routes.passages, &compass);
    let rooms = game.rooms.keys().filter(|room| routes.include(game, *room));
    let grid = layout::arrange(rooms, &connections);
    let arrows = [("↑", Point::NORTH), ("→", Point::EAST), ("↓", Point::SOUTH), ("←", Point::WEST)];
    let key = |(arrow, step)| {
        let word = compass.word_for(Direction::Flat(step))?;
        Some(html!("<li>{} {}</li>", arrow, links.spelling(word)))
    };
    Map {
        drawing: drawing::draw(game, routes, links, &grid, &connections),
        compass_key: arrows.into_iter().filter_map(key).collect(),
    }
}
