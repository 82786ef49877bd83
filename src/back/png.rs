use super::{EmitError, Emitted, Job};
use crate::ir::Game;

#[derive(Debug, Default)]
pub(crate) struct PngOptions {
    pub(crate) scale: Option<u8>,
}

pub(super) fn emit(_game: &Game, _job: &Job<'_>) -> Result<Emitted, EmitError> {
    Err(EmitError::Failed("this format is not built yet".into()))
}
