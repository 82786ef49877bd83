//! Shorthand for writing lowered code.

use super::{
    Arithmetic, Call, Callee, Cell, Comparison, Fact, Global, Host, Local, Notice, Outcome,
    Register, Routine, Statement, Test, Value,
};
use crate::ir::{FlagId, Operand, Place, RuleTable, Slot, WordId};

pub(super) const ROOM: Cell = Cell::Register(Register::Room);
pub(super) const VERB: Cell = Cell::Register(Register::Verb);
pub(super) const NOUN: Cell = Cell::Register(Register::Noun);

macro_rules! conversions {
    ($($from:ty => $to:ty: $convert:expr;)*) => {$(
        impl From<$from> for $to {
            fn from(value: $from) -> Self {
                $convert(value)
            }
        }
    )*};
}
pub(super) use conversions;

conversions! {
    Local => Cell: Cell::Local;
    Global => Cell: Cell::Global;
    FlagId => Cell: Cell::Flag;
    Slot => Cell: |slot| Cell::Register(Register::At(slot));
    i32 => Value: |number| Value::Number(number as i16);
    u8 => Value: |number| Value::Number(i16::from(number));
    bool => Value: |truth| Value::Number(i16::from(truth));
    Operand => Value: Value::Id;
    Place => Value: |place| Value::Id(Operand::Destination(place));
    WordId => Value: Value::Word;
    Outcome => Value: Value::Outcome;
    Notice => Value: Value::Notice;
    Fact => Value: Value::Fact;
    Cell => Value: Value::Read;
    Local => Value: |local| Value::Read(Cell::Local(local));
    Global => Value: |global| Value::Read(Cell::Global(global));
    FlagId => Value: |flag| Value::Read(Cell::Flag(flag));
    Routine => Call: |routine| Call::to(Callee::Routine(routine));
    Host => Call: |host| Call::to(Callee::Host(host));
    RuleTable => Call: |table| Call::to(Callee::Table(table));
}

impl Call {
    fn to(callee: Callee) -> Self {
        Self { callee, arguments: [Value::Number(0); 3], count: 0 }
    }
}

/// `Routine::Swap.with(a).with(b)` is a call with two arguments.
pub(super) trait With: Into<Call> {
    fn with(self, argument: impl Into<Value>) -> Call {
        let mut call = self.into();
        call.arguments[usize::from(call.count)] = argument.into();
        call.count += 1;
        call
    }
}

impl<T: Into<Call>> With for T {}

macro_rules! comparisons {
    ($($name:ident: $comparison:ident,)*) => {$(
        pub(super) fn $name(left: impl Into<Value>, right: impl Into<Value>) -> Test {
            Test::Compare(left.into(), Comparison::$comparison, right.into())
        }
    )*};
}

comparisons! {
    equal: Equal,
    not_equal: NotEqual,
    less: Less,
    at_most: AtMost,
    greater: Greater,
    at_least: AtLeast,
}

macro_rules! arithmetic {
    ($($name:ident: $operation:ident,)*) => {$(
        pub(super) fn $name(result: impl Into<Cell>, left: impl Into<Value>, right: impl Into<Value>) -> Statement {
            Statement::Compute(result.into(), left.into(), Arithmetic::$operation, right.into())
        }
    )*};
}

arithmetic! {
    add: Add,
    subtract: Subtract,
    multiply: Multiply,
    divide: Divide,
    bit_and: BitAnd,
}

pub(super) fn holds(call: impl Into<Call>) -> Test {
    Test::Holds(call.into())
}

pub(super) fn fails(call: impl Into<Call>) -> Test {
    Test::Fails(call.into())
}

pub(super) fn set(cell: impl Into<Cell>, value: impl Into<Value>) -> Statement {
    Statement::Set(cell.into(), value.into())
}

pub(super) fn increment(cell: impl Into<Cell>) -> Statement {
    let cell = cell.into();
    add(cell, cell, 1)
}

pub(super) fn decrement(cell: impl Into<Cell>) -> Statement {
    let cell = cell.into();
    subtract(cell, cell, 1)
}

/// Takes one away, unless the cell is zero already.
pub(super) fn count_down(cell: impl Into<Cell>) -> Statement {
    let cell = cell.into();
    when([not_equal(cell, 0)], [decrement(cell)])
}

pub(super) fn run(call: impl Into<Call>) -> Statement {
    Statement::Run(call.into())
}

pub(super) fn fetch(cell: impl Into<Cell>, call: impl Into<Call>) -> Statement {
    Statement::Fetch(cell.into(), call.into())
}

pub(super) fn attempt(call: impl Into<Call>) -> Statement {
    Statement::Try(call.into())
}

pub(super) fn give(value: impl Into<Value>) -> Statement {
    Statement::Return(value.into())
}

pub(super) fn notify(notice: Notice) -> Statement {
    run(Host::Notify.with(notice))
}

pub(super) fn when(
    all: impl IntoIterator<Item = Test>,
    then: impl IntoIterator<Item = Statement>,
) -> Statement {
    Statement::If { all: Vec::from_iter(all), then: Vec::from_iter(then) }
}

pub(super) fn repeat_while(
    all: impl IntoIterator<Item = Test>,
    body: impl IntoIterator<Item = Statement>,
) -> Statement {
    Statement::While { all: Vec::from_iter(all), body: Vec::from_iter(body) }
}

/// Runs the body with `index` going from its present value to just below `end`.
pub(super) fn each(
    index: Local,
    end: impl Into<Value>,
    body: impl IntoIterator<Item = Statement>,
) -> Statement {
    repeat_while([less(index, end)], body.into_iter().chain([increment(index)]))
}

/// A statement, an optional one or a list of them, as an item of [`code!`].
pub(super) trait Part {
    fn append_to(self, code: &mut Vec<Statement>);
}

impl Part for Statement {
    fn append_to(self, code: &mut Vec<Statement>) {
        code.push(self);
    }
}

impl<T: Part> Part for Option<T> {
    fn append_to(self, code: &mut Vec<Statement>) {
        self.into_iter().for_each(|part| part.append_to(code));
    }
}

impl<T: Part> Part for Vec<T> {
    fn append_to(self, code: &mut Vec<Statement>) {
        self.into_iter().for_each(|part| part.append_to(code));
    }
}

/// A list of statements, some of which an interpreter may lack.
macro_rules! code {
    ($($part:expr),* $(,)?) => {{
        let mut code = Vec::new();
        $($crate::lower::build::Part::append_to($part, &mut code);)*
        code
    }};
}
pub(super) use code;
