use super::Format;
use super::{EmitError, Emitted, Job};
use crate::ir::Game;

#[derive(Clone, Debug, Default)]
pub(crate) struct ListingOptions {}

pub(super) fn emit(_game: &Game, _format: Format, _job: &Job<'_>) -> Result<Emitted, EmitError> {
    Err(EmitError::Failed("this format is not built yet".into()))
}
