//! The Quill interpreter and the Cipher game, as state machines with no terminal in them.

mod benchmark;
mod bytecode;
pub(crate) mod cipher;
mod compiler;
mod debugger;
mod event;
mod host;
mod line;
mod machine;
mod optimiser;
mod options;
mod session;
pub(crate) mod silent;
mod trace;

pub use benchmark::play_silently;
pub(crate) use debugger::{DebugCommand, Source, VariableKind};
pub use event::Event;
pub use options::{BadRoll, PlayOptions, Roll};
pub use session::Session;
pub(crate) use trace::Happening;
