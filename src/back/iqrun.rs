use super::{EmitError, Emitted, Job};
use crate::ir::Game;

/// The user's copy of UnQuill's `iqrun.z5`, checked.
#[derive(Debug)]
pub(crate) struct Template {}

impl Template {
    /// The error follows the file's name and a colon.
    pub(crate) fn new(_bytes: Vec<u8>) -> Result<Self, String> {
        Err("--iqrun is not built yet".into())
    }
}

pub(super) fn emit(
    _game: &Game,
    _template: &Template,
    _job: &Job<'_>,
) -> Result<Emitted, EmitError> {
    Err(EmitError::Failed("this format is not built yet".into()))
}
