//! Walking, scheduling, naming, writing, checking and reporting.

mod archives;
mod atomic;
mod check;
pub(crate) mod convert;
mod destination;
mod input;
mod naming;
mod open;
pub(crate) mod report;
mod schedule;
mod scripts;
mod settings;
mod stale;
mod walk;

pub(crate) use atomic::{Durability, write_atomically};
pub(crate) use destination::Destination;
pub(crate) use input::{Input, read_file, shown};
pub(crate) use open::{Opened, Opener, Part, PickError, Picked, Refusal};
pub(crate) use schedule::Schedule;
pub(crate) use scripts::ScriptFinder;
pub(crate) use settings::{Settings, read_position};
pub(crate) use walk::{Plan, Walk};

/// A mistake in how the program was called, which no input could put right.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct UsageError(pub(crate) String);
