//! Static analysis of a game: cross-references, and what can happen in play.
//!
//! A game's state is a block of bytes: its flags, the player's room and each object's place.
//! [`Possible`] finds, by abstract interpretation, a set of values for each byte that includes
//! every value that the byte can ever hold. The sets start as a new game's, and grow by what the
//! rules and the turn cycle can do with them until they reach a fixed point. They may hold values
//! that play never gives, but never lack one, so whatever they rule out cannot happen.

// A catch-all arm would let a new action or condition make the analysis unsound in silence.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod actions;
mod cycle;
mod flags;
mod growth;
mod meaning;
mod possible;
mod references;
mod scoring;
mod sequel;
mod sets;
#[cfg(test)]
mod soundness;
mod state;
mod tables;
#[cfg(test)]
pub(crate) mod testing;
mod undoing;

pub(crate) use flags::{FlagRole, count_slot, selector_slot, turn_slots};
pub(crate) use meaning::{
    Amount, Control, Meaning, Move, Sign, always_ends_table, high_byte, lowest_automatic_word,
    named_object,
};
pub(crate) use possible::{Cause, Effects, Fate, Possible};
pub(crate) use references::{CrossReferences, Reference, Role, Thing};
pub(crate) use scoring::Repetition;
pub(crate) use sets::ByteSet;
pub(crate) use state::{Test, dark_values, held_places};
pub(crate) use tables::{Tables, TooComplex, typed_words};
