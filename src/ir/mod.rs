//! What a game, a word list and a puzzle collection are, whatever they were read from.
//!
//! # How a game runs
//!
//! The state is one block of bytes: flags, the player's room and each object's place.
//! A turn goes round these steps, which the `lower` module spells out once for every engine.
//!
//! 1. **Describe** the room and list its objects, or say that it is dark.
//! 2. Run the **Process** table: every rule is tried, whatever its words.
//! 3. Count the timers down and the turn up, prompt, and read a line.
//! 4. Take an exit for the first word, or else run the **Response** table. A game's
//!    interpreter may try these two in the other order.
//! 5. Go to step 1 if an exit was taken or an action asked for it, otherwise to step 2.
//!
//! A [`Rule`] is one sequence of steps. A condition that fails drops the rest of the rule, and
//! the next rule is tried. Some actions end the whole table.
//!
//! Ids hold whatever number the file gave, so a game may name a room that it lacks. Look-ups
//! return `Option`, and lints report such references.

mod game;
mod ids;
mod ifid;
mod interpreter;
mod keyword;
mod names;
mod origin;
mod phrase;
mod picture;
mod position;
mod puzzles;
mod spans;
mod step;
mod text;
mod words;

pub(crate) use game::*;
pub(crate) use ifid::Ifid;
pub(crate) use interpreter::*;
pub(crate) use keyword::*;
pub(crate) use names::{Names, StatedGoal};
pub(crate) use origin::*;
pub(crate) use phrase::*;
pub(crate) use picture::*;
pub(crate) use puzzles::*;
pub(crate) use spans::Spans;
pub(crate) use step::*;
pub(crate) use text::*;
pub(crate) use words::*;

pub use game::{Exit, Game, Object, Room, Rule, RuleTable, Word};
pub use ids::{FlagId, MessageId, ObjectId, PictureId, RoomId, RuleId, SystemMessageId, WordId};
pub use interpreter::{Dialect, Hue};
pub use position::{Position, PositionError};
pub use step::{Operand, Place};

/// Any of the three things that a file can hold.
#[derive(Clone, Copy)]
pub(crate) enum Subject<'a> {
    Game(&'a Game),
    Words(&'a WordList),
    Puzzles(&'a PuzzleSet),
}
