//! Conditions and actions. Their opcode numbers live in the dialect tables.

use super::{FlagId, MessageId, ObjectId, RoomId, SystemMessageId};

/// Where an object is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Place {
    /// Lying in a room.
    Room(RoomId),
    /// Not in the world, yet or any more.
    NotCreated,
    /// Worn by the player.
    Worn,
    /// In the player's hands.
    Carried,
}

macro_rules! operands {
    ($($(#[$doc:meta])* $kind:ident($type:ty)),*) => {
        /// An operand of any step, for code that treats all steps alike.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Operand { $($(#[$doc])* $kind($type)),* }

        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum OperandKind { $($kind),* }

        /// Lets the table of steps name an operand's type by its kind.
        mod operand_type {
            use super::*;
            $(pub(super) type $kind = $type;)*
        }
    };
}

operands!(
    /// A room, as in `AT` and `GOTO`.
    Room(RoomId),
    /// An object, as in `PRESENT` and `GET`.
    Object(ObjectId),
    /// One of the author's messages.
    Message(MessageId),
    /// One of the interpreter's messages.
    SystemMessage(SystemMessageId),
    /// A flag, as in `ZERO` and `LET`.
    Flag(FlagId),
    /// Where `PLACE` puts an object.
    Destination(Place),
    /// A value, a percentage, a colour or the like.
    Number(u8)
);

macro_rules! steps {
    ($(
        $(#[$group_doc:meta])*
        $wrapper:ident($group:ident) {$(
            $(#[$doc:meta])*
            $mnemonic:literal $name:ident $(($($operand:ident: $kind:ident),*))?,
        )*}
    )*) => {
        $(
            $(#[$group_doc])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub(crate) enum $group {
                $($(#[$doc])* $name $(($(operand_type::$kind),*))?,)*
            }
        )*

        /// A condition or an action without its operands.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum Op { $($($name,)*)* }

        impl Op {
            pub(crate) const ALL: &[Op] = &[$($(Op::$name,)*)*];

            /// The name that the Quill's editor uses. Two ops may share one, in different dialects.
            pub(crate) fn mnemonic(self) -> &'static str {
                match self { $($(Op::$name => $mnemonic,)*)* }
            }

            pub(crate) fn operand_kinds(self) -> &'static [OperandKind] {
                const KINDS: &[&[OperandKind]] = &[$($(&[$($(OperandKind::$kind),*)?],)*)*];
                KINDS[self as usize]
            }

            pub(crate) fn is_condition(self) -> bool {
                match self { $($(Op::$name)|* => $group::IS_CONDITION,)* }
            }
        }

        impl Step {
            /// Returns `None` unless the operands are those of `op.operand_kinds()`.
            pub(crate) fn new(op: Op, operands: &[Operand]) -> Option<Step> {
                match (op, operands) {
                    $($(
                        (Op::$name, [$($(Operand::$kind($operand)),*)?]) => {
                            Some(Step::$wrapper($group::$name $(($(*$operand),*))?))
                        }
                    )*)*
                    _ => None,
                }
            }

            pub(crate) fn op(self) -> Op {
                match self { $($(Step::$wrapper($group::$name { .. }) => Op::$name,)*)* }
            }

            pub(crate) fn operands(self) -> impl Iterator<Item = Operand> {
                let pair = match self {
                    $($(
                        Step::$wrapper($group::$name $(($($operand),*))?) => {
                            padded(&[$($(Operand::$kind($operand)),*)?])
                        }
                    )*)*
                };
                pair.into_iter().flatten()
            }
        }
    };
}

fn padded(operands: &[Operand]) -> [Option<Operand>; 2] {
    [operands.first().copied(), operands.get(1).copied()]
}

/// One step of a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    If(Condition),
    Do(Action),
}

impl Condition {
    const IS_CONDITION: bool = true;
}

impl Action {
    const IS_CONDITION: bool = false;
}

steps! {
    /// A test. When it fails, the rest of the rule is dropped.
    If(Condition) {
        "AT" At(room: Room),
        "NOTAT" NotAt(room: Room),
        "ATGT" AtGreater(room: Room),
        "ATLT" AtLess(room: Room),
        /// In the player's room, carried or worn.
        "PRESENT" Present(object: Object),
        "ABSENT" Absent(object: Object),
        "WORN" Worn(object: Object),
        "NOTWORN" NotWorn(object: Object),
        /// In the player's hands: a worn object is not carried.
        "CARRIED" Carried(object: Object),
        "NOTCARR" NotCarried(object: Object),
        "CREATED" Created(object: Object),
        "DESTROYED" Destroyed(object: Object),
        /// A random roll of 1 to 100 is low enough: see `TurnRules::highest_passing_roll`.
        "CHANCE" Chance(percent: Number),
        "ZERO" Zero(flag: Flag),
        "NOTZERO" NotZero(flag: Flag),
        "EQ" Equal(flag: Flag, value: Number),
        "NOTEQ" NotEqual(flag: Flag, value: Number),
        "GT" Greater(flag: Flag, value: Number),
        "LT" Less(flag: Flag, value: Number),
    }

    /// Something done. Some actions end the table.
    Do(Action) {
        "INVEN" Inventory,
        "DESC" Describe,
        "QUIT" Quit,
        "END" End,
        "DONE" Done,
        "OK" Okay,
        "ANYKEY" AnyKey,
        "SAVE" Save,
        "LOAD" Load,
        "RAMSAVE" RamSave,
        "RAMLOAD" RamLoad,
        "TURNS" Turns,
        "SCORE" Score,
        "CLS" ClearScreen,
        "DROPALL" DropAll,
        "AUTOG" AutoGet,
        "AUTOD" AutoDrop,
        "AUTOW" AutoWear,
        "AUTOR" AutoRemove,
        /// Waits for this many fiftieths of a second, or runs a PAUSE function.
        "PAUSE" Pause(ticks: Number),
        "PAPER" Paper(colour: Number),
        "INK" Ink(colour: Number),
        /// The CPC's INK, which gives a pen a colour.
        "INK" Palette(pen: Number, colour: Number),
        "BORDER" Border(colour: Number),
        "GOTO" Goto(room: Room),
        "MESSAGE" Message(message: Message),
        /// A message with no newline after it.
        "MES" Fragment(message: Message),
        "SYSMESS" SystemMessage(message: SystemMessage),
        "PRINT" Print(flag: Flag),
        "REMOVE" Remove(object: Object),
        "GET" Get(object: Object),
        "DROP" Drop(object: Object),
        "WEAR" Wear(object: Object),
        "DESTROY" Destroy(object: Object),
        "CREATE" Create(object: Object),
        "SWAP" Swap(first: Object, second: Object),
        "PLACE" Place(object: Object, place: Destination),
        "SET" Set(flag: Flag),
        "CLEAR" Clear(flag: Flag),
        "PLUS" Plus(flag: Flag, value: Number),
        "MINUS" Minus(flag: Flag, value: Number),
        "LET" Let(flag: Flag, value: Number),
        /// Adds the second flag to the first.
        "ADD" Add(flag: Flag, other: Flag),
        /// Takes the second flag from the first.
        "SUB" Subtract(flag: Flag, other: Flag),
        "BEEP" Beep(duration: Number, pitch: Number),
        "SOUND" Sound(first: Number, second: Number),
        "MUSIC" Music(note: Number, duration: Number),
        "SID" Sid(register: Number, value: Number),
        "VOLUME" Volume(level: Number),
        /// Passes a message to the operating system. No engine carries it out.
        "STAR" SystemCommand(message: Message),
        /// Calls machine code. No engine carries it out.
        "JSR" MachineCode(low: Number, high: Number),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_is_rebuilt_from_its_op_and_operands() {
        let step = Step::Do(Action::Place(ObjectId(3), Place::Worn));
        let operands: Vec<_> = step.operands().collect();
        assert_eq!(Step::new(step.op(), &operands), Some(step));
        assert_eq!(Step::new(Op::Swap, &operands), None);
    }
}
