//! Writes lowered code as JSON, for `templates/web/machine.js` to carry out.
//!
//! A routine is a block: a list of instructions and of further blocks. An instruction is a list
//! of an operation and its operands. A comparison that fails leaves its block, so an `If` is a
//! block that starts with its tests, and a `While` is one that also ends with `again`.

use super::json::Json;
use crate::ir::{Game, RuleTable};
use crate::lower::{
    Arithmetic, Call, Callee, Cell, Comparison, Entry, Library, Local, Program, Register, Resolved,
    Routine, Stage, Statement, Storage, Test, Value,
};

/// The cell for a call's result that the code does not store.
const RESULT: &str = "r";
/// A table has no locals of its own, so this is free to hold the first word.
const DISPATCHED_VERB: Cell = Cell::Local(Local(0));

/// Writes each routine and table as a field of the open object.
pub(super) fn write_routines(game: &Game, json: &mut Json) {
    let mut writer = CodeWriter { game, json };
    for routine in Routine::ALL {
        writer.json.key(routine.name());
        writer.list(|w| w.statements(&Library(&game.interpreter).procedure(*routine).body));
    }
    let program = Program::new(game);
    writer.json.key(RuleTable::Response.name());
    writer.list(|writer| program.response.iter().for_each(|stage| writer.stage(stage)));
    writer.json.key(RuleTable::Process.name());
    writer.list(|writer| writer.entries(&program.process));
}

struct CodeWriter<'a> {
    game: &'a Game,
    json: &'a mut Json,
}

impl CodeWriter<'_> {
    fn list(&mut self, items: impl FnOnce(&mut Self)) {
        self.json.open(b'[');
        items(self);
        self.json.close(b']');
    }

    fn stage(&mut self, stage: &Stage<'_>) {
        match stage {
            Stage::Always(entries) => self.entries(entries),
            Stage::ByVerb(verbs) => {
                let verb = Cell::Register(Register::Verb);
                self.instruction("=", &[Value::Read(DISPATCHED_VERB), Value::Read(verb)]);
                for (verb, entries) in verbs {
                    self.list(|writer| {
                        writer
                            .instruction("eq", &[Value::Read(DISPATCHED_VERB), Value::Word(*verb)]);
                        writer.entries(entries);
                    });
                }
            }
        }
    }

    fn entries(&mut self, entries: &[Entry<'_>]) {
        entries.iter().for_each(|entry| self.statements(&entry.code()));
    }

    fn statements(&mut self, statements: &[Statement]) {
        for statement in statements {
            match *statement {
                Statement::Set(cell, value) => self.instruction("=", &[Value::Read(cell), value]),
                Statement::Compute(cell, left, operation, right) => {
                    self.instruction(sign_of(operation), &[Value::Read(cell), left, right]);
                }
                Statement::Run(call) => self.call(call, None),
                Statement::Fetch(cell, call) => self.call(call, Some(cell)),
                Statement::Try(call) => self.list(|writer| {
                    writer.test(Test::Holds(call));
                    writer.list(|writer| {
                        ["return", RESULT].into_iter().for_each(|s| writer.json.name(s))
                    });
                }),
                Statement::If { ref all, then: ref body }
                | Statement::While { ref all, ref body } => {
                    self.list(|writer| {
                        all.iter().for_each(|test| writer.test(*test));
                        writer.statements(body);
                        if matches!(statement, Statement::While { .. }) {
                            writer.instruction("again", &[]);
                        }
                    });
                }
                Statement::Return(value) => self.instruction("return", &[value]),
            }
        }
    }

    fn test(&mut self, test: Test) {
        let (call, comparison) = match test {
            Test::Compare(left, comparison, right) => {
                return self.instruction(name_of(comparison), &[left, right]);
            }
            Test::Holds(call) => (call, Comparison::NotEqual),
            Test::Fails(call) => (call, Comparison::Equal),
        };
        self.call(call, None);
        self.list(|writer| {
            writer.json.name(name_of(comparison));
            writer.json.name(RESULT);
            writer.json.number(0);
        });
    }

    fn call(&mut self, call: Call, result: Option<Cell>) {
        let (operation, name) = match call.callee {
            Callee::Routine(routine) => ("call", routine.name()),
            Callee::Table(table) => ("call", table.name()),
            Callee::Host(host) => ("host", host.name()),
        };
        self.list(|writer| {
            writer.json.name(operation);
            match result {
                Some(cell) => writer.operand(Value::Read(cell)),
                None => writer.json.name(RESULT),
            }
            writer.json.name(name);
            call.arguments().iter().for_each(|argument| writer.operand(*argument));
        });
    }

    fn instruction(&mut self, operation: &str, operands: &[Value]) {
        self.list(|writer| {
            writer.json.name(operation);
            operands.iter().for_each(|operand| writer.operand(*operand));
        });
    }

    fn operand(&mut self, value: Value) {
        match value.resolve(&self.game.interpreter) {
            Resolved::Constant(number) => self.json.number(number),
            Resolved::Fact(fact) => self.json.number(fact.of(self.game)),
            Resolved::Stored(Storage::Local(local)) => self.json.numbered_name("l", local.0.into()),
            Resolved::Stored(Storage::Global(global)) => {
                self.json.name(&["g", global.name()].concat())
            }
            Resolved::Stored(Storage::State(slot)) => self.json.numbered_name("s", slot.0),
            Resolved::Stored(Storage::Indexed(slot, local)) => {
                self.json.name(&format!("s{}+{}", slot.0, local.0));
            }
        }
    }
}

fn sign_of(operation: Arithmetic) -> &'static str {
    match operation {
        Arithmetic::Add => "+",
        Arithmetic::Subtract => "-",
        Arithmetic::Multiply => "*",
        Arithmetic::Divide => "/",
        Arithmetic::BitAnd => "&",
    }
}

fn name_of(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Equal => "eq",
        Comparison::NotEqual => "ne",
        Comparison::Less => "lt",
        Comparison::AtMost => "le",
        Comparison::Greater => "gt",
        Comparison::AtLeast => "ge",
    }
}
