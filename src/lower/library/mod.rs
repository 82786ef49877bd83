//! The interpreter, as routines. Each is built from the traits in an `Interpreter`.

mod flags;
mod input;
mod objects;
mod pause;
mod saving;
mod speech;
mod turn;

use super::code::listed_enum;
use super::{Local, Statement};
use crate::ir::Interpreter;

listed_enum! {
    Routine {
        Play,
        NewGame,
        Describe,
        IsStuck,
        Look,
        CanSee,
        CountDown,
        Prompt,
        Command,
        TakeExit,
        Fault,
        Ask,
        KnownWord,
        Quit,
        End,
        Roll,
        Chance,
        Plus,
        Minus,
        Present,
        IsHeld,
        ListEnd,
        Inventory,
        Place,
        Swap,
        DropAll,
        Get,
        Drop,
        Wear,
        Remove,
        Named,
        AutoGet,
        AutoDrop,
        AutoWear,
        AutoRemove,
        Message,
        SystemMessage,
        Missing,
        Print,
        Turns,
        Score,
        AnyKey,
        ClearScreen,
        Wait,
        Pause,
        Load,
        LoadPosition,
        RamSave,
        RamLoad,
    }
}

/// The code of a routine.
#[derive(Debug)]
pub(crate) struct Procedure {
    /// One sentence, for an engine that prints the code.
    pub(crate) purpose: &'static str,
    /// The parameters, and then the variables.
    pub(crate) locals: Vec<&'static str>,
    pub(crate) body: Vec<Statement>,
}

impl Procedure {
    pub(crate) const MOST_LOCALS: usize = 4;
}

fn procedure<const N: usize>(
    purpose: &'static str,
    locals: [&'static str; N],
    body: impl FnOnce([Local; N]) -> Vec<Statement>,
) -> Procedure {
    const { assert!(N <= Procedure::MOST_LOCALS) };
    Procedure {
        purpose,
        locals: locals.to_vec(),
        body: body(std::array::from_fn(|index| Local(index as u8))),
    }
}

/// Builds the routines of one interpreter. An engine starts by calling [`Routine::Play`] with
/// `Outcome::NewGame`.
#[derive(Clone, Copy)]
pub(crate) struct Library<'a>(pub(crate) &'a Interpreter);

impl Library<'_> {
    pub(crate) fn procedure(self, routine: Routine) -> Procedure {
        match routine {
            Routine::Play => self.play(),
            Routine::NewGame => self.new_game(),
            Routine::Describe => self.describe(),
            Routine::IsStuck => self.is_stuck(),
            Routine::Look => self.look(),
            Routine::CanSee => self.can_see(),
            Routine::CountDown => self.count_down(),
            Routine::Prompt => self.prompt(),
            Routine::Command => self.command(),
            Routine::TakeExit => self.take_exit(),
            Routine::Fault => self.fault(),
            Routine::Ask => self.ask(),
            Routine::KnownWord => self.known_word(),
            Routine::Quit => self.quit(),
            Routine::End => self.end(),
            Routine::Roll => self.roll(),
            Routine::Chance => self.chance(),
            Routine::Plus => self.plus(),
            Routine::Minus => self.minus(),
            Routine::Present => self.present(),
            Routine::IsHeld => self.is_held(),
            Routine::ListEnd => self.list_end(),
            Routine::Inventory => self.inventory(),
            Routine::Place => self.place(),
            Routine::Swap => self.swap(),
            Routine::DropAll => self.drop_all(),
            Routine::Get => self.get(),
            Routine::Drop => self.drop(),
            Routine::Wear => self.wear(),
            Routine::Remove => self.remove(),
            Routine::Named => self.named(),
            Routine::AutoGet => self.automatic(Routine::Get, 0),
            Routine::AutoDrop => self.automatic(Routine::Drop, 0),
            Routine::AutoWear => self.automatic(Routine::Wear, self.0.objects.first_wearable),
            Routine::AutoRemove => self.automatic(Routine::Remove, self.0.objects.first_wearable),
            Routine::Message => self.message(),
            Routine::SystemMessage => self.system_message(),
            Routine::Missing => self.missing(),
            Routine::Print => self.print(),
            Routine::Turns => self.turns(),
            Routine::Score => self.score(),
            Routine::AnyKey => self.any_key(),
            Routine::ClearScreen => self.clear_screen(),
            Routine::Wait => self.wait(),
            Routine::Pause => self.pause(),
            Routine::Load => self.load(),
            Routine::LoadPosition => self.load_position(),
            Routine::RamSave => self.ram_save(),
            Routine::RamLoad => self.ram_load(),
        }
    }
}
