//! Spectrum games: the database, and the interpreter, fonts and pictures in the memory around it.

mod blocks;
mod built_in_texts;
mod glyphs;
mod header;
mod interpreter;
mod memory;
mod pictures;
mod press;
mod tape;

pub(super) use header::is_cut_off_snapshot;
pub(in crate::front) use interpreter::has_interpreter;
pub(super) use memory::{FINDER, from_snapshot};
pub(super) use tape::from_tape;
