//! The Quill interpreter and the Cipher game, as state machines with no terminal in them.

mod bytecode;
pub(crate) mod cipher;
mod event;
mod host;
mod line;
mod machine;
mod options;
mod session;

pub use event::Event;
pub use options::{BadRoll, PlayOptions, Roll};
pub use session::Session;
