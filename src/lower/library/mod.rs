//! The interpreter, as routines. Each is built to suit one `Interpreter`, which describes how a
//! machine's version of the Quill behaves.

mod flags;
mod input;
mod objects;
mod pause;
mod saving;
mod speech;
mod turn;

use super::build::conversions;
use super::code::listed_enum;
use super::{Kind, Local, Statement};
use crate::ir::Interpreter;

/// Declares [`Routine`], and the method of [`Library`] that builds each one.
macro_rules! routines {
    ($($routine:ident => $method:ident($($argument:expr)?),)*) => {
        listed_enum! { Routine { $($routine,)* } }

        impl Library<'_> {
            pub(crate) fn procedure(self, routine: Routine) -> Procedure {
                match routine { $(Routine::$routine => self.$method($($argument)?),)* }
            }
        }
    };
}

routines! {
    Play => play(),
    NewGame => new_game(),
    Describe => describe(),
    IsStuck => is_stuck(),
    Look => look(),
    CanSee => can_see(),
    CountDown => count_down(),
    Prompt => prompt(),
    Command => command(),
    TakeExit => take_exit(),
    Fault => fault(),
    Ask => ask(),
    KnownWord => known_word(),
    Quit => quit(),
    End => end(),
    Roll => roll(),
    Chance => chance(),
    Plus => plus(),
    Minus => minus(),
    Present => present(),
    IsHeld => is_held(),
    ListEnd => list_end(),
    Inventory => inventory(),
    Place => place(),
    Swap => swap(),
    DropAll => drop_all(),
    Get => get(),
    Drop => drop(),
    Wear => wear(),
    Remove => remove(),
    Named => named(),
    AutoGet => automatic(Routine::Get),
    AutoDrop => automatic(Routine::Drop),
    AutoWear => automatic(Routine::Wear),
    AutoRemove => automatic(Routine::Remove),
    Message => message(),
    SystemMessage => system_message(),
    Missing => missing(),
    Print => print(),
    Turns => turns(),
    Score => score(),
    AnyKey => any_key(),
    ClearScreen => clear_screen(),
    Wait => wait(),
    Pause => pause(),
    Load => load(),
    LoadPosition => load_position(),
    RamSave => ram_save(),
    RamLoad => ram_load(),
}

const NO_LOCALS: [&str; 0] = [];

/// The code of a routine.
#[derive(Debug)]
pub(crate) struct Procedure {
    /// One sentence, for an engine that prints the code.
    pub(crate) purpose: &'static str,
    /// The parameters, and then the variables.
    pub(crate) locals: Vec<Declaration>,
    pub(crate) body: Vec<Statement>,
}

impl Procedure {
    pub(crate) const MOST_LOCALS: usize = 4;
}

/// A local's name and type. It is written `("item", Kind::Object)`, or for a number just `"count"`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Declaration {
    pub(crate) name: &'static str,
    pub(crate) kind: Kind,
}

conversions! {
    &'static str => Declaration: |name| Declaration { name, kind: Kind::Number };
    (&'static str, Kind) => Declaration: |(name, kind)| Declaration { name, kind };
}

fn procedure<const N: usize>(
    purpose: &'static str,
    locals: [impl Into<Declaration>; N],
    body: impl FnOnce([Local; N]) -> Vec<Statement>,
) -> Procedure {
    const { assert!(N <= Procedure::MOST_LOCALS) };
    Procedure {
        purpose,
        locals: locals.into_iter().map(Into::into).collect(),
        body: body(std::array::from_fn(|index| Local(index as u8))),
    }
}

/// Builds the routines of one interpreter. An engine starts by calling [`Routine::Play`] with
/// `Outcome::NewGame`.
#[derive(Clone, Copy)]
pub(crate) struct Library<'a>(pub(crate) &'a Interpreter);
