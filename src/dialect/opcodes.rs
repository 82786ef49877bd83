//! The opcode of each op, which is a condition or an action of a rule. It is the op's position in
//! its dialect's list.

use crate::ir::{FlagId, SystemMessageId};
use crate::ir::{MessageId, ObjectId, Op, Operand, OperandKind, PlaceCodes, RoomId};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Opcodes {
    pub(crate) conditions: &'static [Op],
    pub(crate) actions: &'static [Op],
    /// Where conditions and actions share one numbering and may come in any order, this list
    /// gives the numbers, and the other two only say which ops there are.
    pub(crate) mixed: Option<&'static [Op]>,
}

#[rustfmt::skip]
const CONDITIONS: &[Op] = {
    use Op::*;
    &[
        At, NotAt, AtGreater, AtLess, Present, Absent, Worn, NotWorn, Carried, NotCarried, Chance,
        Zero, NotZero, Equal, Greater, Less,
    ]
};

impl Opcodes {
    /// Ends a rule's conditions, and then its actions.
    pub(crate) const END: u8 = 0xFF;

    #[rustfmt::skip]
    pub(crate) const SPECTRUM_A: Self = {
        use Op::*;
        Self::with_actions(&[
            Inventory, Describe, Quit, End, Done, Okay, AnyKey, Save, Load, Turns, Score,
            Pause, Goto, Message, Remove, Get, Drop, Wear, Destroy, Create, Swap, Set, Clear,
            Plus, Minus, Let, Beep,
        ])
    };

    #[rustfmt::skip]
    pub(crate) const SPECTRUM_C: Self = {
        use Op::*;
        Self::with_actions(&[
            Inventory, Describe, Quit, End, Done, Okay, AnyKey, Save, Load, Turns, Score,
            ClearScreen, DropAll, AutoGet, AutoDrop, AutoWear, AutoRemove, Pause, Paper, Ink,
            Border, Goto, Message, Remove, Get, Drop, Wear, Destroy, Create, Swap, Place, Set,
            Clear, Plus, Minus, Let, Beep,
        ])
    };

    /// The sixteen usual conditions, with a machine's own actions.
    pub(super) const fn with_actions(actions: &'static [Op]) -> Self {
        Self { conditions: CONDITIONS, actions, mixed: None }
    }

    /// Returns `None` if the dialect lacks the op.
    pub(crate) fn number_of(&self, op: Op) -> Option<u8> {
        let list = if op.is_condition() { self.conditions } else { self.actions };
        self.mixed
            .unwrap_or(list)
            .iter()
            .position(|listed| *listed == op)
            .map(|number| number as u8)
    }
}

impl OperandKind {
    pub(crate) fn decode(self, byte: u8, places: &PlaceCodes) -> Operand {
        match self {
            Self::Room => Operand::Room(RoomId(byte)),
            Self::Object => Operand::Object(ObjectId(byte)),
            Self::Message => Operand::Message(MessageId(byte)),
            Self::SystemMessage => Operand::SystemMessage(SystemMessageId(byte)),
            Self::Flag => Operand::Flag(FlagId(byte)),
            Self::Destination => Operand::Destination(places.decode(byte)),
            Self::Number => Operand::Number(byte),
        }
    }
}

impl Operand {
    pub(crate) fn encode(self, places: &PlaceCodes) -> u8 {
        match self {
            Self::Room(RoomId(byte))
            | Self::Object(ObjectId(byte))
            | Self::Message(MessageId(byte))
            | Self::SystemMessage(SystemMessageId(byte))
            | Self::Flag(FlagId(byte))
            | Self::Number(byte) => byte,
            Self::Destination(place) => places.encode(place),
        }
    }
}
