//! Sorts the actions by what they do to the state and to the flow of control.
//!
//! This is the analysis's one match over actions, so a new action does not compile until it has a
//! meaning here. Each meaning must agree with the code that `lower` gives the action.

use super::sets::SlotSet;
use super::{count_slot, selector_slot};
use crate::ir::{Action, FlagId, Game, ObjectId, Slot, WordId};

/// What an action does, leaving out what it prints.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Meaning {
    /// Changes no byte of the state, other than by restoring a saved game.
    Control(Control),
    /// Puts a constant in a flag, or in the byte that holds the player's room.
    Store(Slot, u8),
    Count(FlagId, Sign, Amount),
    Move(Move, ObjectId),
    /// An AUTO action, which moves the object that the command's second word names.
    MoveNamed(Move),
    /// Puts an object in the place with this code, or with `None` in the player's room.
    Place(ObjectId, Option<u8>),
    Swap(ObjectId, ObjectId),
    DropAll,
    /// Waits, or runs one of the functions that some interpreters have added to PAUSE.
    Pause(u8),
    /// No engine runs machine code, but the original interpreter does, and it can do anything.
    MachineCode,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Control {
    GoOn,
    /// Asks a question, and ends the table unless the answer is yes.
    Confirm,
    Done,
    Describe,
    Load,
    EndGame,
    /// Restores the game that was saved in memory and describes it, or goes on if there is none.
    RamLoad,
    /// The operating system may be told to run another program.
    SystemCommand,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sign {
    Plus,
    Minus,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Amount {
    Constant(u8),
    Flag(FlagId),
}

/// A move that the interpreter checks first. A refusal ends the table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Move {
    Get,
    Drop,
    Wear,
    Remove,
}

impl Meaning {
    #[inline]
    pub(crate) fn of(action: Action, game: &Game) -> Self {
        use Action::*;
        let interpreter = &game.interpreter;
        let (layout, places) = (&interpreter.state, &interpreter.objects.places);
        match action {
            Get(object) => Self::Move(Move::Get, object),
            Drop(object) => Self::Move(Move::Drop, object),
            Wear(object) => Self::Move(Move::Wear, object),
            Remove(object) => Self::Move(Move::Remove, object),
            AutoGet => Self::MoveNamed(Move::Get),
            AutoDrop => Self::MoveNamed(Move::Drop),
            AutoWear => Self::MoveNamed(Move::Wear),
            AutoRemove => Self::MoveNamed(Move::Remove),
            DropAll => Self::DropAll,
            Destroy(object) => Self::Place(object, Some(places.not_created)),
            Create(object) => Self::Place(object, None),
            Place(object, place) => Self::Place(object, Some(places.encode(place))),
            Swap(first, second) => Self::Swap(first, second),
            Goto(room) => Self::Store(layout.room, room.0),
            Set(flag) => Self::Store(layout.flag(flag), u8::MAX),
            Clear(flag) => Self::Store(layout.flag(flag), 0),
            Let(flag, value) => Self::Store(layout.flag(flag), value),
            Plus(flag, amount) => Self::Count(flag, Sign::Plus, Amount::Constant(amount)),
            Minus(flag, amount) => Self::Count(flag, Sign::Minus, Amount::Constant(amount)),
            Add(flag, other) => Self::Count(flag, Sign::Plus, Amount::Flag(other)),
            Subtract(flag, other) => Self::Count(flag, Sign::Minus, Amount::Flag(other)),
            Pause(operand) => Self::Pause(operand),
            MachineCode(..) => Self::MachineCode,
            Quit => Self::Control(Control::Confirm),
            Done | Okay => Self::Control(Control::Done),
            Inventory if interpreter.turn.inventory_ends_table => Self::Control(Control::Done),
            Describe | Save => Self::Control(Control::Describe),
            Load => Self::Control(Control::Load),
            End => Self::Control(Control::EndGame),
            RamLoad => Self::Control(Control::RamLoad),
            SystemCommand(_) => Self::Control(Control::SystemCommand),
            Inventory | AnyKey | RamSave | Turns | Score | ClearScreen | Paper(_) | Ink(_)
            | Palette(..) | Border(_) | Message(_) | Fragment(_) | SystemMessage(_) | Print(_)
            | Beep(..) | Sound(..) | Music(..) | Sid(..) | Volume(_) => {
                Self::Control(Control::GoOn)
            }
        }
    }

    /// The constant that it puts in a byte, if that is what it does.
    pub(crate) fn stored(self) -> Option<u8> {
        if let Self::Store(_, value) = self { Some(value) } else { None }
    }

    pub(super) fn always_ends_table(self) -> bool {
        use Control::*;
        matches!(self, Self::Control(Done | Describe | Load | EndGame))
    }

    /// The bytes of the state that it can change, other than by restoring a saved game.
    pub(super) fn changed(self, game: &Game) -> SlotSet {
        let (interpreter, mut slots) = (&game.interpreter, SlotSet::default());
        let (layout, count) = (&interpreter.state, count_slot(interpreter));
        match self {
            Self::Control(_) => {}
            Self::Store(slot, _) => slots.extend([slot]),
            Self::Count(flag, ..) => {
                slots.extend([layout.flag(flag)].into_iter().chain(high_byte(game, flag)));
            }
            Self::Move(_, id) | Self::Place(id, _) => slots.extend([layout.object(id), count]),
            Self::Swap(one, other) => {
                slots.extend([layout.object(one), layout.object(other), count])
            }
            Self::MoveNamed(_) | Self::DropAll => {
                slots.extend(game.objects.keys().map(|id| layout.object(id)).chain([count]));
            }
            Self::Pause(_) => {
                slots.extend(selector_slot(interpreter));
                slots.extend(layout.font.into_iter().chain(layout.carry_limit));
            }
            Self::MachineCode => slots = SlotSet::ALL,
        }
        slots
    }
}

impl Move {
    /// The lowest word number that its AUTO action accepts.
    pub(super) fn lowest_word(self, game: &Game) -> u8 {
        match self {
            Self::Get | Self::Drop => 0,
            Self::Wear | Self::Remove => game.interpreter.objects.first_wearable,
        }
    }
}

/// Whether nothing after an action runs, in its rule or in its table.
pub(crate) fn always_ends_table(game: &Game, action: Action) -> bool {
    Meaning::of(action, game).always_ends_table()
}

/// The lowest second word that an AUTO action accepts, or `None` for any other action.
pub(crate) fn lowest_automatic_word(game: &Game, action: Action) -> Option<u8> {
    let Meaning::MoveNamed(how) = Meaning::of(action, game) else { return None };
    Some(how.lowest_word(game))
}

/// The object on which an AUTO action works, for a second word.
pub(super) fn automatic_object(game: &Game, action: Action, noun: WordId) -> Option<ObjectId> {
    let lowest = lowest_automatic_word(game, action)?;
    named_object(game, noun).filter(|_| noun.0 >= lowest)
}

/// The first object that has a word.
pub(crate) fn named_object(game: &Game, noun: WordId) -> Option<ObjectId> {
    let named = game.objects.iter().find(|(_, object)| object.word == noun);
    named.filter(|_| noun != WordId::ANY).map(|(id, _)| id)
}

/// The byte into which arithmetic on a 16-bit flag carries.
pub(crate) fn high_byte(game: &Game, flag: FlagId) -> Option<Slot> {
    let first = game.interpreter.flags.first_wide?;
    (flag >= first).then(|| Slot(game.interpreter.state.flag(flag).0 + 1))
}
