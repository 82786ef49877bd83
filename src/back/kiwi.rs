use super::{EmitError, Emitted};
use crate::ir::WordList;

pub(super) fn emit(_words: &WordList) -> Result<Emitted, EmitError> {
    Err(EmitError::Failed("this format is not built yet".into()))
}
