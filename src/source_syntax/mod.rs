//! What the reader and the writer of the `.sce` source form must agree on.

mod alphabet;
mod columns;
mod defaults;
mod slips;
mod words;
mod wrap;

pub(crate) use alphabet::Alphabet;
pub(crate) use columns::{advance, width};
pub(crate) use defaults::{default_messages, default_system_messages};
pub(crate) use slips::{CONFLICT_MARKS, comment_lookalike, is_action_lookalike};
pub(crate) use words::*;
pub(crate) use wrap::wrap;
