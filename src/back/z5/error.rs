//! Why a story cannot be made.

use crate::ir::PositionError;

#[derive(Debug, thiserror::Error)]
pub(super) enum StoryError {
    #[error("the story would be larger than the 256K that version 5 allows")]
    TooLarge,
    #[error("its words, exits and tables would not fit the first 64K of a story")]
    TablesTooLarge,
    #[error("one of its rules has too many steps for the Z-machine to jump over")]
    RuleTooLong,
    #[error("the saved position does not suit it: {0}")]
    Position(PositionError),
    #[error("internal error: templates/z5/{file} cannot be assembled at line {line}")]
    BadTemplate { file: &'static str, line: usize },
    #[error("internal error: templates/z5 does not define {0}")]
    MissingSymbol(&'static str),
    #[error("internal error: templates/z5 uses a label that it does not define")]
    UnboundLabel,
}
