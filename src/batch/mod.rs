//! Everything between a command and the files it works on: walking the inputs, opening each game
//! once for the command's task, and naming, writing, checking and reporting the outputs.

mod archives;
mod atomic;
mod check;
pub(crate) mod convert;
mod destination;
mod driver;
mod fault;
mod input;
mod naming;
mod open;
mod ownership;
mod part;
mod record;
pub(crate) mod report;
mod schedule;
mod scripts;
mod settings;
mod stale;
mod walk;
mod writing;

pub(crate) use atomic::{Durability, write_atomically};
pub(crate) use destination::Destination;
pub(crate) use driver::{Driver, PickError, Processed};
pub(crate) use fault::{Fault, Refusal, UsageError};
pub(crate) use input::{Input, read_file, shown};
pub(crate) use open::Opener;
pub(crate) use ownership::Ownership;
pub(crate) use part::Part;
pub(crate) use schedule::Schedule;
pub(crate) use scripts::ScriptFinder;
pub(crate) use settings::{Settings, read_position, read_regular_file};
pub(crate) use stale::Stale;
pub(crate) use walk::{Plan, Walk};
pub(crate) use writing::{ORIGINALS_FOLDER, OutputFolder, WriteError, write_named};
