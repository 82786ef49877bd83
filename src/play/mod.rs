//! The Quill interpreter and the Cipher game, as state machines with no terminal in them.

pub(crate) mod cipher;
mod options;

pub use options::{BadRoll, PlayOptions, Roll};
