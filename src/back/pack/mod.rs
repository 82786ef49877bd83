use super::Format;
use super::{EmitError, Emitted, Job};
use crate::ir::Game;
use crate::ir::Provenance;

/// The user's snapshot, whose database `--into` replaces.
#[derive(Debug)]
pub(crate) struct Host {}

impl Host {
    /// Takes the file's bytes, and the game that was lifted from them.
    /// The error follows the file's name and a colon.
    pub(crate) fn new(
        _file: &[u8],
        _game: &Game,
        _provenance: &Provenance,
    ) -> Result<Self, String> {
        Err("--into is not built yet".into())
    }
}

/// The memory and the addresses that a game would have once packed, if it can be packed.
pub(crate) fn addresses(_game: &Game) -> Option<Provenance> {
    None
}

pub(super) fn emit(_game: &Game, _format: Format, _job: &Job<'_>) -> Result<Emitted, EmitError> {
    Err(EmitError::Failed("this format is not built yet".into()))
}
