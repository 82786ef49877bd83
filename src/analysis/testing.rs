//! Games for unit tests, from source.

use crate::front::{self, Item, Request, Wanted};
use crate::ir::Game;

#[track_caller]
pub(crate) fn item(source: &str) -> Item {
    let request = Request {
        wanted: Wanted::GAMES,
        file_name: "game.sce",
        named: true,
        dialect: None,
        salvage: false,
        quotes: &Default::default(),
    };
    front::load(source.as_bytes(), &request).unwrap().items.remove(0)
}

#[track_caller]
pub(crate) fn game(source: &str) -> Game {
    let item = item(source);
    assert_eq!(item.error_count(), 0, "{:#?}\n{source}", item.diagnostics);
    item.game().unwrap().clone()
}
