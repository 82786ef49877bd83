//! Loads adventures written with Gilsoft's The Quill, lints them, plays them, and writes them as
//! Z-machine stories, Inform, XML, listings and more.
//!
//! [`load`] reads a snapshot, tape, disk, archive or `.sce` source, and [`load_bytes`] one that is in
//! memory. Each gives an [`Adventure`] for every game found, whose [`Game`] is the typed IR.
//!
//! ```
//! use quillsmith::{Event, Format, LoadOptions, PlayOptions, Session};
//!
//! let source = "\
//! /CTL
//! /VOC
//! NORTH 1
//! /LTX
//! /0
//! A quay. The ferry lies to the north.
//! /1
//! The ferry's deck.
//! /CON
//! /0
//! NORTH 1
//! /1
//! ";
//! let found = quillsmith::load_bytes("ferry.sce", source.as_bytes(), &LoadOptions::default())?;
//! let ferry = &found[0];
//! assert_eq!(ferry.game().rooms().count(), 2);
//!
//! // Lint it.
//! let findings = ferry.lint();
//! assert!(findings.iter().any(|finding| finding.code() == "no-way-out"));
//! eprint!("{}", ferry.render(&findings));
//!
//! // Compile it. The first byte of a story is its version.
//! let story = ferry.emit(Format::Z5, &PlayOptions::default())?;
//! assert_eq!(story[0].bytes()[0], 5);
//!
//! // Play it.
//! let mut session = Session::new(ferry.game(), &PlayOptions::default())?;
//! let (mut commands, mut screen) = (["north"].into_iter(), String::new());
//! loop {
//!     match session.next_event() {
//!         Event::Text { text, .. } => screen += &text,
//!         Event::Line { .. } => match commands.next() {
//!             Some(command) => session.enter(command),
//!             None => break,
//!         },
//!         Event::Save(_) => session.saved(false),
//!         Event::Load => session.cancel_load(),
//!         Event::Ended { .. } => break,
//!         _ => {}
//!     }
//! }
//! assert!(screen.contains("The ferry's deck."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Batch runs, Infocom word lists and Cipher puzzles are reached through the `quillsmith` program.
//! The default feature `cli` builds that; a library can leave it out with `default-features = false`.

// Without the program, the code that only its commands call is unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod analysis;
mod api;
mod back;
mod batch;
#[cfg(feature = "cli")]
mod cli;
mod diag;
mod dialect;
mod front;
mod ir;
mod lint;
mod lower;
mod media;
mod play;
mod render;
mod solve;
mod source_syntax;

pub use api::{Adventure, Emission, Error, ErrorKind, LoadOptions, Step, load, load_bytes};
pub use back::{Format, Output, UnknownFormat};
pub use diag::{Diagnostic, Severity};
pub use dialect::UnknownDialect;
pub use ir::{
    Dialect, Exit, FlagId, Game, Hue, MessageId, Object, ObjectId, Operand, PictureId, Place,
    Position, PositionError, Room, RoomId, Rule, RuleId, RuleTable, SystemMessageId, Word, WordId,
};
pub use play::{BadRoll, Event, PlayOptions, Roll, Session};
pub use render::Style;

/// The whole program, for this package's binary. It is no part of the library's promise.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command_line;
/// For this package's benchmark. It is no part of the library's promise.
#[doc(hidden)]
pub use play::play_silently;
