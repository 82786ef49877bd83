use super::{EmitError, Emitted, Job};
use crate::ir::PuzzleSet;

pub(super) fn emit(_puzzles: &PuzzleSet, _job: &Job<'_>) -> Result<Emitted, EmitError> {
    Err(EmitError::Failed("this format is not built yet".into()))
}
