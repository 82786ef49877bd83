//! The language that games are lowered to.
//!
//! Values are signed 16-bit numbers and arithmetic wraps, as on the Z-machine. A cell of the state
//! keeps only the low byte of what is stored in it. Locals start at zero, a routine that runs off
//! its end returns zero, and any value but zero is true.

use super::{Fact, Host, Notice, Routine};
use crate::ir::{FlagId, Interpreter, ObjectId, Operand, RuleTable, Slot, WordId};

/// Declares a fieldless enum that can list its values and name them.
macro_rules! listed_enum {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum $name { $($(#[$variant_doc])* $variant,)* }

        impl $name {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant,)*];

            pub(crate) fn name(self) -> &'static str {
                match self { $(Self::$variant => stringify!($variant),)* }
            }
        }
    };
}
pub(crate) use listed_enum;

listed_enum! {
    /// What an action or a table asks for next. `Routine::Play` also takes it as where to start.
    Outcome {
        /// The next action, or the next rule. It is zero.
        On,
        /// The table ends, and the command counts as answered.
        Done,
        /// The table ends, but the command counts as answered only if an action has already run
        /// for it (`Global::Handled`). Otherwise the interpreter goes on as if no rule had matched.
        Abandon,
        /// Describes the room, and then runs the Process table.
        Describe,
        /// Resets the state to the start of the game, and then describes the first room.
        NewGame,
        /// Shows the room again with no side effect, and then prompts.
        Resume,
        /// Prints the prompt and reads a command, without running the Process table first.
        Prompt,
        /// Reads a command with no prompt.
        Listen,
    }
}

listed_enum! {
    /// What the interpreter remembers outside the state, and so outside a saved position.
    Global {
        /// The state of the random generator.
        Seed,
        /// Unless zero, the result of every roll. The engine sets it, for `--scripted` and `#roll`.
        FixedRoll,
        /// Whether an action has run for this command.
        Handled,
        /// The system message that heads the list of objects here.
        Heading,
        /// The byte that labels a saved position on tape. LOAD refuses a position with another.
        TapeFlag,
        HasRamSave,
        PicturesOff,
        /// How often a room has been described since the last line was read.
        Passes,
        /// How often the state has matched its copy in `Bank::Mark`, which shows a loop.
        Repeats,
        /// Whether the generator has been used since the state was marked.
        Rolled,
    }
}

impl Global {
    pub(crate) fn kind(self) -> Kind {
        match self {
            Self::Handled | Self::HasRamSave | Self::PicturesOff | Self::Rolled => Kind::Truth,
            _ => Kind::Number,
        }
    }
}

/// What a number stands for. Only an engine that prints the code for people needs to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Number,
    Truth,
    Colour,
    Object,
    Message,
    SystemMessage,
    // Each of the rest is a value of the enum with that name.
    Outcome,
    Question,
    Request,
    Bank,
    Drawing,
    Notice,
}

/// A routine's parameter or variable, by its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Local(pub(crate) u8);

/// A byte of the state that has a role of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Register {
    Room,
    /// The numbers of the first and the second word of the player's command.
    Verb,
    Noun,
    /// Any other, by its offset.
    At(Slot),
}

/// Something that can be read and written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    Local(Local),
    Global(Global),
    Flag(FlagId),
    PlaceOf(ObjectId),
    Register(Register),
    /// The flag, or the place of the object, whose number is in a local.
    FlagAt(Local),
    PlaceAt(Local),
}

/// Where a cell is, once the layout of the state is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Storage {
    Local(Local),
    Global(Global),
    State(Slot),
    /// The slot plus the local.
    Indexed(Slot, Local),
}

impl Cell {
    pub(crate) fn storage(self, interpreter: &Interpreter) -> Storage {
        let state = &interpreter.state;
        match self {
            Self::Local(local) => Storage::Local(local),
            Self::Global(global) => Storage::Global(global),
            Self::Flag(flag) => Storage::State(state.flag(flag)),
            Self::PlaceOf(object) => Storage::State(state.object(object)),
            Self::Register(Register::Room) => Storage::State(state.room),
            Self::Register(Register::Verb) => Storage::State(state.verb),
            Self::Register(Register::Noun) => Storage::State(state.noun),
            Self::Register(Register::At(slot)) => Storage::State(slot),
            Self::FlagAt(local) => Storage::Indexed(state.first_flag, local),
            Self::PlaceAt(local) => Storage::Indexed(state.first_object, local),
        }
    }
}

/// Constants keep their types, so that Inform can print their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Number(i16),
    /// The number of a room, an object, a message or a flag, or the code of a place.
    Id(Operand),
    Word(WordId),
    Outcome(Outcome),
    Notice(Notice),
    Fact(Fact),
    Read(Cell),
}

/// A value, once the interpreter is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Resolved {
    Constant(i16),
    Fact(Fact),
    Stored(Storage),
}

impl Value {
    #[inline]
    pub(crate) fn resolve(self, interpreter: &Interpreter) -> Resolved {
        Resolved::Constant(match self {
            Self::Number(number) => number,
            Self::Id(operand) => operand.encode(&interpreter.objects.places).into(),
            Self::Word(word) => word.0.into(),
            Self::Outcome(outcome) => outcome as i16,
            Self::Notice(notice) => notice as i16,
            Self::Fact(fact) => return Resolved::Fact(fact),
            Self::Read(cell) => return Resolved::Stored(cell.storage(interpreter)),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    /// The divisor is a positive constant.
    Divide,
    BitAnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Callee {
    Routine(Routine),
    Host(Host),
    /// Runs a table of the [`Program`](super::Program), and returns its outcome.
    Table(RuleTable),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Call {
    pub(crate) callee: Callee,
    pub(super) arguments: [Value; 3],
    pub(super) count: u8,
}

impl Call {
    pub(crate) fn arguments(&self) -> &[Value] {
        &self.arguments[..self.count.into()]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    Compare(Value, Comparison, Value),
    Holds(Call),
    Fails(Call),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Statement {
    Set(Cell, Value),
    Compute(Cell, Value, Arithmetic, Value),
    /// Calls, and drops the result.
    Run(Call),
    /// Calls, and stores the result.
    Fetch(Cell, Call),
    /// Calls, and returns the result unless it is [`Outcome::On`].
    Try(Call),
    /// Tests are tried from the left, and stop at the first that fails.
    If {
        all: Vec<Test>,
        then: Vec<Statement>,
    },
    While {
        all: Vec<Test>,
        body: Vec<Statement>,
    },
    Return(Value),
}
