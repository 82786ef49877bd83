//! What the library offers other programs. Every item here is a promise to them.

mod adventure;
mod loading;
mod playing;
mod reading;

pub use adventure::Adventure;
pub use loading::{LoadOptions, load, load_bytes};
pub use reading::Step;

/// Why a file gave no game, or a game no output. It names the file and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name}: {cause}")]
pub struct Error {
    name: String,
    cause: String,
}

impl Error {
    fn new(name: &str, cause: impl ToString) -> Self {
        Self { name: name.to_owned(), cause: cause.to_string() }
    }
}
