//! The rules of Cipher, a cryptogram game, as a state machine that does no input or output.
//! A standard puzzle is stored with its solution, and a user puzzle only as ciphertext.

mod attempt;
mod progress;
mod reply;
mod session;
#[cfg(test)]
mod tests;

pub(crate) use attempt::Standing;
pub(crate) use progress::{Change, Progress, ProgressError};
pub(crate) use reply::Reply;
pub(crate) use session::{Collection, Command, Session};
