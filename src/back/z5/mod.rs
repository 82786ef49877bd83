//! Version 5 stories. A game's rules are compiled to Z-code and linked with the runtime.
//!
//! | From address 0 | Made by |
//! |---|---|
//! | header, state, globals, buffers | `header`, `runtime` |
//! | the routines in `templates/z5`, and the compiled library | `runtime` |
//! | the game's tables and dictionary | `link` |
//! | one routine for each text, and one for each verb | `link` |

mod assembler;
mod assembly;
mod compile;
mod header;
mod link;
mod opcodes;
mod runtime;
mod texts;
mod zscii;

pub(super) use header::is_our_story;
pub(super) use zscii::{ACCENTED_CODES, typed_key};

use super::{EmitError, Emitted, Format, Job};
use crate::ir::{Game, PositionError};

#[derive(Debug, thiserror::Error)]
enum StoryError {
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

pub(super) fn emit(game: &Game, job: &Job<'_>) -> Result<Emitted, EmitError> {
    let story = runtime::Runtime::shared(&game.interpreter)
        .and_then(|runtime| link::Linker::new(game, job.play, &runtime).link())
        .map_err(|error| EmitError::Failed(error.to_string()))?;
    Ok(Emitted::file(Format::Z5, story))
}
