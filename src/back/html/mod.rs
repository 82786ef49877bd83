use std::path::Path;

use super::{EmitError, Emitted, Job};
use crate::ir::Game;

/// What the index of a folder says about one game.
#[derive(Debug)]
pub(crate) struct IndexEntry {}

pub(super) fn emit(_game: &Game, _job: &Job<'_>) -> Result<Emitted, EmitError> {
    Err(EmitError::Failed("this format is not built yet".into()))
}

/// The name and the bytes of the index of some pages, each given by its path below the index.
pub(crate) fn index(_pages: &[(&Path, &IndexEntry)]) -> Option<(String, Vec<u8>)> {
    None
}
