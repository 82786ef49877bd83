//! The game that `--into` names, whose interpreter is kept and whose database is replaced.

use crate::ir::{Entity, Game, Memory, Spans};

#[derive(Debug)]
pub(crate) struct Host {
    pub(super) file: Vec<u8>,
    pub(super) game: Game,
    pub(super) memory: Memory,
    pub(super) spans: Spans,
}

impl Host {
    /// Whether its database starts where the Quill's editor puts one.
    pub(super) fn is_at_usual_address(&self) -> bool {
        let header = self.spans.get(Entity::Header).map(|span| span.range().start);
        header == Some(self.game.dialect().definition().header_address)
    }
}
