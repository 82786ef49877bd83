//! Cross-references, and which rooms, places and flag values are possible.
//!
//! [`Possible`] holds one set of values for each byte of the state: every value that the byte can
//! have at any moment of any game. The sets start as a new game's, and grow by what each rule and
//! the turn cycle can do with them, until nothing adds any more. They may hold values that play
//! never gives, but never lack one, so what they rule out cannot happen.

mod actions;
mod cycle;
mod flags;
mod possible;
mod references;
mod sequel;
mod sets;
mod state;
mod tables;
#[cfg(test)]
pub(crate) mod testing;

pub(crate) use actions::{always_ends_table, automatic_object, lowest_automatic_word};
pub(crate) use flags::FlagRole;
pub(crate) use possible::{Cause, Effects, Fate, Possible};
pub(crate) use references::{CrossReferences, Reference, Role, Thing};
pub(crate) use sets::ByteSet;
pub(crate) use state::{Test, dark_values, held_places};
pub(crate) use tables::{Tables, TooComplex, typed_words};
