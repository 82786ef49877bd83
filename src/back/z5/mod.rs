//! Story files for version 5 of the Z-machine, Infocom's virtual machine for text games. A game's
//! rules are compiled to its instructions, Z-code, and linked with our run-time library.
//!
//! | From address 0 | Made by |
//! |---|---|
//! | header, state, globals, buffers | `header`, `memory`, `runtime` |
//! | the routines in `templates/z5`, and the compiled library | `runtime` |
//! | the game's tables and dictionary | `link` |
//! | one routine for each text, and one for each verb | `link` |

mod assembler;
mod assembly;
mod compile;
mod error;
mod header;
mod link;
mod memory;
mod opcodes;
mod runtime;
mod texts;
mod zscii;

pub(super) use header::is_our_story;
pub(super) use zscii::{ACCENTED_CODES, typed_key};

use super::{EmitError, Emitted, Format, Job};
use crate::ir::Game;

pub(super) fn emit(game: &Game, job: &Job<'_>) -> Result<Emitted, EmitError> {
    let story = runtime::Runtime::shared(&game.interpreter)
        .and_then(|runtime| link::Linker::new(game, job.play, &runtime).link())
        .map_err(|error| EmitError::Failed(error.to_string()))?;
    Ok(Emitted::file(Format::Z5, story))
}
