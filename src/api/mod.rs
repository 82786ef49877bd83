//! What the library offers other programs. Every item here is a promise to them.

mod adventure;
mod error;
mod loading;
mod playing;
mod reading;

pub use adventure::{Adventure, Emission};
pub use error::{Error, ErrorKind};
pub use loading::{LoadOptions, load, load_bytes};
pub use reading::Step;
