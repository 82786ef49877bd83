//! Writes the lowered code's values, calls and tests.

use std::fmt::Write;

use super::literal;
use super::symbols;
use super::writer::Writer;
use crate::ir::{FlagId, Operand, Place, TextId};
use crate::lower::{Call, Callee, Cell, Comparison, Fact, Kind, Local, Register, Test, Value};

/// A routine's parameter or variable.
pub(super) struct Variable {
    pub(super) name: String,
    pub(super) kind: Kind,
    pub(super) is_used: bool,
}

/// The body of one routine, as it is being written.
pub(super) struct Scope<'w, 'a> {
    pub(super) writer: &'w mut Writer<'a>,
    pub(super) locals: Vec<Variable>,
    /// Whether the body needs a variable for what an action returns.
    pub(super) tries: bool,
    /// The message that the present statement names, for a comment after it.
    pub(super) quoted: Option<TextId>,
    /// The column at which the present statement starts.
    pub(super) margin: usize,
    pub(super) out: String,
}

pub(super) const LOCATION: Cell = Cell::Register(Register::Room);

impl<'w, 'a> Scope<'w, 'a> {
    pub(super) fn new(writer: &'w mut Writer<'a>, locals: Vec<Variable>) -> Self {
        Self {
            writer,
            locals,
            tries: false,
            quoted: None,
            margin: 4,
            out: String::with_capacity(1000),
        }
    }

    pub(super) fn kind_of(&self, value: Value) -> Kind {
        match value {
            Value::Read(Cell::Local(local)) => {
                self.locals.get(usize::from(local.0)).map_or(Kind::Number, |local| local.kind)
            }
            Value::Read(Cell::Global(global)) => global.kind(),
            Value::Fact(Fact::KeyPromptHasWords) => Kind::Truth,
            _ => Kind::Number,
        }
    }

    /// Writes a value as the type that is wanted. The lowered code has only numbers, but in Inform
    /// a thing is an object, and a message is a string or a routine.
    pub(super) fn value(&mut self, value: Value, wanted: Kind) {
        match value {
            Value::Number(number) => self.number(number, wanted),
            Value::Id(operand) => self.operand(operand, wanted),
            Value::Word(word) => self.out += self.writer.word(word),
            Value::Outcome(outcome) => {
                self.out += self.writer.member(Kind::Outcome, outcome as usize)
            }
            Value::Notice(notice) => self.out += self.writer.member(Kind::Notice, notice as usize),
            Value::Fact(fact) => {
                self.writer.uses.facts.insert(fact);
                self.out += symbols::fact(fact);
            }
            Value::Read(cell) => {
                let (before, after) = match (self.kind_of(value), wanted) {
                    (Kind::Number, Kind::Object) => ("things-->", ""),
                    (Kind::Object, Kind::Number) => ("", ".id"),
                    (Kind::Number, Kind::SystemMessage) => {
                        self.helper("SystemText");
                        ("", ")")
                    }
                    _ => ("", ""),
                };
                self.out += before;
                self.cell(cell);
                self.out += after;
            }
        }
    }

    fn number(&mut self, number: i16, wanted: Kind) {
        match wanted {
            Kind::Truth => self.out += if number == 0 { "false" } else { "true" },
            Kind::Colour if let Some(name) = symbols::colour(number) => self.out += name,
            _ if symbols::ENUMS.contains(&wanted) => {
                self.out += self.writer.member(wanted, number as usize)
            }
            _ => drop(write!(self.out, "{number}")),
        }
    }

    fn operand(&mut self, operand: Operand, wanted: Kind) {
        match operand {
            Operand::Room(id) | Operand::Destination(Place::Room(id)) => {
                self.out.extend([self.writer.refer(TextId::Room(id)), ".id"]);
            }
            Operand::Object(id) => {
                let ending = if wanted == Kind::Object { "" } else { ".id" };
                self.out.extend([self.writer.refer(TextId::Object(id)), ending]);
            }
            Operand::Message(id) => self.message(TextId::Message(id)),
            Operand::SystemMessage(id) => self.message(TextId::System(id)),
            Operand::Flag(flag) => self.out += self.writer.flag(flag),
            Operand::Destination(Place::NotCreated) => self.out += "NOWHERE",
            Operand::Destination(Place::Worn) => self.out += "WORN",
            Operand::Destination(Place::Carried) => self.out += "CARRIED",
            Operand::Number(number) => self.number(number.into(), wanted),
        }
    }

    fn message(&mut self, id: TextId) {
        if self.writer.game.text(id).is_none() {
            self.out += "nothing";
        } else if let Some(text) = self.writer.inline(id) {
            let margin = literal::column(&self.out) + 1;
            literal::string(&mut self.out, text, margin);
        } else {
            self.out += self.writer.refer(id);
            self.quoted = Some(id);
        }
    }

    pub(super) fn cell(&mut self, cell: Cell) {
        match cell {
            Cell::Local(local) => self.local(local),
            Cell::Global(global) => {
                self.writer.uses.globals.insert(global);
                self.out += symbols::global(global);
            }
            Cell::Flag(flag) => self.out.extend(["flags->", self.writer.flag(flag)]),
            Cell::FlagAt(local) => self.indexed("flags->", Value::Read(Cell::Local(local))),
            Cell::PlaceOf(object) => self.indexed("places->", Value::Id(Operand::Object(object))),
            Cell::PlaceAt(local) => self.indexed("places->", Value::Read(Cell::Local(local))),
            Cell::Register(Register::Room) => self.out += "state->LOCATION",
            Cell::Register(Register::Verb) => self.out += "state->FIRST_WORD",
            Cell::Register(Register::Noun) => self.out += "state->SECOND_WORD",
            Cell::Register(Register::At(slot)) => {
                let first = self.writer.game.interpreter.state.first_flag;
                match slot.0.checked_sub(first.0).and_then(|flag| u8::try_from(flag).ok()) {
                    Some(flag) => self.cell(Cell::Flag(FlagId(flag))),
                    None => self.out += &format!("state->{}", slot.0),
                }
            }
        }
    }

    fn indexed(&mut self, array: &str, index: Value) {
        self.out += array;
        self.value(index, Kind::Number);
    }

    fn local(&mut self, local: Local) {
        if let Some(local) = self.locals.get_mut(usize::from(local.0)) {
            local.is_used = true;
            self.out += &local.name;
        }
    }

    /// Writes the name of one of the templates' routines, and its opening bracket.
    pub(super) fn helper(&mut self, name: &'static str) {
        if !self.writer.uses.helpers.contains(&name) {
            self.writer.uses.helpers.push(name);
        }
        self.out.extend([name, "("]);
    }

    pub(super) fn call(&mut self, call: &Call) {
        let name = symbols::callee(call.callee);
        if let Callee::Routine(routine) = call.callee {
            let most = self.writer.uses.routines.entry(routine).or_default();
            *most = call.arguments().len().max(*most);
            self.out.extend([name, "("]);
        } else {
            self.helper(name);
        }
        for (position, argument) in call.arguments().iter().enumerate() {
            self.out += if position == 0 { "" } else { ", " };
            let kind = self.writer.parameter_kind(call.callee, position);
            self.value(*argument, kind);
        }
        self.out.push(')');
    }

    /// Inform's `~~` binds no tighter than `&&`, so a call that fails is compared with `false`.
    pub(super) fn test(&mut self, test: &Test) {
        match *test {
            Test::Holds(call) => self.call(&call),
            Test::Fails(call) => {
                self.call(&call);
                self.out += " == false";
            }
            Test::Compare(left, comparison, right) => self.comparison(left, comparison, right),
        }
    }

    fn comparison(&mut self, left: Value, comparison: Comparison, right: Value) {
        let sign = match comparison {
            Comparison::Equal => " == ",
            Comparison::NotEqual => " ~= ",
            Comparison::Less => " < ",
            Comparison::AtMost => " <= ",
            Comparison::Greater => " > ",
            Comparison::AtLeast => " >= ",
        };
        let is_identity = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        let kind = match self.kind_of(left) {
            Kind::Object => Kind::Number,
            kind => kind,
        };
        match (left, right) {
            (Value::Read(LOCATION), Value::Id(Operand::Room(room)))
                if is_identity && self.writer.game.rooms.is_valid(room) =>
            {
                self.helper("Here");
                return self.out.extend([")", sign, self.writer.refer(TextId::Room(room))]);
            }
            (_, Value::Number(0)) if kind == Kind::Truth && comparison == Comparison::NotEqual => {
                return self.value(left, kind);
            }
            (Value::Read(Cell::PlaceOf(object)), _) => {
                self.helper("PlaceOf");
                self.out.extend([self.writer.refer(TextId::Object(object)), ")"]);
            }
            _ => self.value(left, kind),
        }
        self.out += sign;
        self.value(right, kind);
    }
}
