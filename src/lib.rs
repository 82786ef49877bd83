//! A transpiler for 1980s text games.

mod analysis;
mod back;
mod batch;
mod cli;
mod diag;
mod dialect;
mod front;
mod ir;
mod lint;
mod lower;
mod media;
mod play;
mod render;
mod source_syntax;

#[doc(hidden)]
pub use cli::main as run_command_line;
