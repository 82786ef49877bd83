//! The rules of the Quill, written once for every engine.
//!
//! A game is lowered to a small imperative language (`code`). The turn cycle and the compound
//! actions, such as GET, are a [`Library`] of routines in that language, built from the game's
//! `Interpreter`. Its tables become a [`Program`] that calls them. The player interprets both,
//! the Z5 and web back ends compile them, and the Inform back end prints them. An engine supplies
//! only the [`Host`] calls: input, output and looking up the game's data.

mod build;
mod code;
mod facts;
mod host;
mod library;
mod notice;
mod rules;

pub(crate) use code::*;
pub(crate) use facts::Fact;
pub(crate) use host::*;
pub(crate) use library::{Library, Procedure, Routine};
pub(crate) use notice::{MetaCommand, Notice};
pub(crate) use rules::{Entry, Program, Stage};
