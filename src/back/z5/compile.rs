//! Compiles lowered code to Z-code.

use super::assembler::{Argument, Assembler, Label, Target, Variable};
use super::memory::{Links, STATE};
use super::opcodes::{self, Opcode};
use crate::ir::{Interpreter, Slot};
use crate::lower::{
    Arithmetic, Call, Callee, Cell, Comparison, Local, Resolved, Statement, Storage, Test, Value,
};

const STACK: Argument = Argument::Variable(Variable::STACK);
/// A branch reaches 8K, which this many statements cannot fill. Longer blocks are jumped over.
const LONGEST_NEAR_BLOCK: usize = 200;

pub(super) struct Compiler<'a> {
    pub(super) assembler: &'a mut Assembler,
    pub(super) interpreter: &'a Interpreter,
    pub(super) links: &'a Links,
}

impl Compiler<'_> {
    /// Writes the body of a routine, which returns zero if it runs off its end.
    pub(super) fn body(&mut self, statements: impl IntoIterator<Item = Statement>) {
        let mut returns = false;
        for statement in statements {
            self.statement(&statement);
            returns = matches!(statement, Statement::Return(_));
        }
        if !returns {
            self.assembler.op(opcodes::RFALSE, &[]);
        }
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Set(cell, value) => {
                let value = self.value(*value);
                self.assign(*cell, value);
            }
            Statement::Compute(cell, left, operation, right) => {
                let arguments = self.pair(*left, *right);
                let result = self.variable(*cell);
                self.assembler
                    .op(arithmetic(*operation), &arguments)
                    .store(result.unwrap_or(Variable::STACK));
                if result.is_none() {
                    self.assign(*cell, STACK);
                }
            }
            Statement::Run(call) => self.call(call, None),
            Statement::Fetch(cell, call) => {
                let result = self.variable(*cell);
                self.call(call, Some(result.unwrap_or(Variable::STACK)));
                if result.is_none() {
                    self.assign(*cell, STACK);
                }
            }
            Statement::Try(call) => {
                self.call(call, Some(self.links.scratch));
                self.return_unless_zero(self.links.scratch);
            }
            Statement::If { all, then } => self.conditional(all, then, None),
            Statement::While { all, body } => {
                let top = self.assembler.label();
                self.assembler.bind(top);
                self.conditional(all, body, Some(top));
            }
            Statement::Return(value) => {
                match self.value(*value) {
                    Argument::Constant(0) => self.assembler.op(opcodes::RFALSE, &[]),
                    Argument::Constant(1) => self.assembler.op(opcodes::RTRUE, &[]),
                    value => self.assembler.op(opcodes::RET, &[value]),
                };
            }
        }
    }

    pub(super) fn return_unless_zero(&mut self, variable: Variable) {
        let goes_on = self.assembler.label();
        self.assembler
            .op(opcodes::JZ, &[Argument::Variable(variable)])
            .branch(true, Target::Label(goes_on));
        self.assembler.op(opcodes::RET, &[Argument::Variable(variable)]);
        self.assembler.bind(goes_on);
    }

    fn conditional(&mut self, all: &[Test], block: &[Statement], loops_to: Option<Label>) {
        let end = self.assembler.label();
        // A branch can itself return true or false.
        if let ([first @ .., last], [Statement::Return(value)], None) = (all, block, loops_to)
            && let Resolved::Constant(value @ (0 | 1)) = value.resolve(self.interpreter)
        {
            first.iter().for_each(|test| self.branch(test, false, Target::Label(end)));
            self.branch(last, true, Target::Return(value == 1));
            return self.assembler.bind(end);
        }

        let is_near = all.len() + size(block) <= LONGEST_NEAR_BLOCK;
        for test in all {
            if is_near {
                self.branch(test, false, Target::Label(end));
            } else {
                let passed = self.assembler.label();
                self.branch(test, true, Target::Label(passed));
                self.assembler.jump(end);
                self.assembler.bind(passed);
            }
        }
        block.iter().for_each(|statement| self.statement(statement));
        loops_to.into_iter().for_each(|top| self.assembler.jump(top));
        self.assembler.bind(end);
    }

    /// Branches if the test's truth is `on`.
    fn branch(&mut self, test: &Test, on: bool, target: Target) {
        match *test {
            Test::Holds(call) | Test::Fails(call) => {
                self.call(&call, Some(Variable::STACK));
                self.assembler
                    .op(opcodes::JZ, &[STACK])
                    .branch(on == matches!(test, Test::Fails(_)), target);
            }
            Test::Compare(left, comparison, right) => {
                let (opcode, sense) = match comparison {
                    Comparison::Equal => (opcodes::JE, true),
                    Comparison::NotEqual => (opcodes::JE, false),
                    Comparison::Less => (opcodes::JL, true),
                    Comparison::AtLeast => (opcodes::JL, false),
                    Comparison::Greater => (opcodes::JG, true),
                    Comparison::AtMost => (opcodes::JG, false),
                };
                let arguments = self.pair(left, right);
                self.assembler.op(opcode, &arguments).branch(on == sense, target);
            }
        }
    }

    fn call(&mut self, call: &Call, result: Option<Variable>) {
        let routine = match call.callee {
            Callee::Routine(routine) => self.links.routines[routine as usize],
            Callee::Host(host) => self.links.hosts[host as usize],
            Callee::Table(table) => Argument::Variable(self.links.tables[table as usize]),
        };
        let mut arguments = [routine; 4];
        // Operands are popped from the left, so they are pushed from the right.
        for (index, value) in call.arguments().iter().enumerate().rev() {
            arguments[index + 1] = self.value(*value);
        }
        self.assembler.call(&arguments[..=call.arguments().len()], result);
    }

    fn pair(&mut self, left: Value, right: Value) -> [Argument; 2] {
        let right = self.value(right);
        [self.value(left), right]
    }

    /// Pushes the value if it is in the state.
    pub(super) fn value(&mut self, value: Value) -> Argument {
        let storage = match value.resolve(self.interpreter) {
            Resolved::Constant(number) => return Argument::Constant(number as u16),
            Resolved::Fact(fact) => return Argument::Variable(self.links.facts[fact as usize]),
            Resolved::Stored(storage) => storage,
        };
        match self.place(storage) {
            Ok(variable) => Argument::Variable(variable),
            Err(address) => {
                self.assembler.op(opcodes::LOADB, &address).store(Variable::STACK);
                STACK
            }
        }
    }

    fn assign(&mut self, cell: Cell, value: Argument) {
        match self.place(cell.storage(self.interpreter)) {
            Ok(variable) => {
                self.assembler.op(opcodes::STORE, &[Argument::Constant(variable.0.into()), value])
            }
            Err([array, index]) => self.assembler.op(opcodes::STOREB, &[array, index, value]),
        };
    }

    fn variable(&self, cell: Cell) -> Option<Variable> {
        self.place(cell.storage(self.interpreter)).ok()
    }

    /// A variable, or else the array and the index of a byte.
    fn place(&self, storage: Storage) -> Result<Variable, [Argument; 2]> {
        let local = |local: Local| Variable(local.0 + 1);
        match storage {
            Storage::Local(index) => Ok(local(index)),
            Storage::Global(global) => Ok(self.links.globals[global as usize]),
            Storage::State(Slot(offset)) => {
                Err([Argument::Constant(STATE), Argument::Constant(offset)])
            }
            Storage::Indexed(Slot(offset), index) => {
                Err([Argument::Constant(STATE + offset), Argument::Variable(local(index))])
            }
        }
    }
}

fn arithmetic(operation: Arithmetic) -> Opcode {
    match operation {
        Arithmetic::Add => opcodes::ADD,
        Arithmetic::Subtract => opcodes::SUB,
        Arithmetic::Multiply => opcodes::MUL,
        Arithmetic::Divide => opcodes::DIV,
        Arithmetic::BitAnd => opcodes::AND,
    }
}

/// The number of statements and tests in a block, at any depth.
fn size(block: &[Statement]) -> usize {
    let inner = |statement: &Statement| match statement {
        Statement::If { all, then: block } | Statement::While { all, body: block } => {
            all.len() + size(block)
        }
        _ => 0,
    };
    block.len() + block.iter().map(inner).sum::<usize>()
}
