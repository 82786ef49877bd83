//! Flattens lowered code into a list with jumps, so that a running game is a few plain numbers.

use crate::ir::{Game, RuleTable};
use crate::lower::{
    Arithmetic, Call, Cell, Comparison, Entry, Library, Local, Procedure, Program, Register,
    Routine, Stage, Statement, Test, Value,
};

/// Two locals that no routine declares.
const RESULT: Cell = Cell::Local(Local(Procedure::MOST_LOCALS as u8));
const DISPATCHED_VERB: Cell = Cell::Local(Local(Procedure::MOST_LOCALS as u8 + 1));
pub(super) const LOCALS: usize = Procedure::MOST_LOCALS + 2;

#[derive(Clone, Copy, Debug)]
pub(super) enum Instruction {
    Set(Cell, Value),
    Compute(Cell, Value, Arithmetic, Value),
    Call(Call, Cell),
    JumpUnless(Value, Comparison, Value, usize),
    Jump(usize),
    Return(Value),
}

#[derive(Debug, Default)]
pub(super) struct Bytecode {
    pub(super) instructions: Vec<Instruction>,
    /// Where each routine and each table starts, indexed by its enum.
    pub(super) routines: Vec<usize>,
    pub(super) tables: [usize; 2],
}

impl Bytecode {
    pub(super) fn new(game: &Game) -> Self {
        let mut code = Self::default();
        for routine in Routine::ALL {
            code.routines.push(code.instructions.len());
            code.block(&Library(&game.interpreter).procedure(*routine).body);
            code.end_routine();
        }
        let program = Program::new(game);
        code.tables[RuleTable::Response as usize] = code.instructions.len();
        program.response.iter().for_each(|stage| code.stage(stage));
        code.end_routine();
        code.tables[RuleTable::Process as usize] = code.instructions.len();
        code.entries(&program.process);
        code.end_routine();
        code
    }

    fn end_routine(&mut self) {
        self.instructions.push(Instruction::Return(Value::Number(0)));
    }

    fn stage(&mut self, stage: &Stage) {
        match stage {
            Stage::Always(entries) => self.entries(entries),
            Stage::ByVerb(verbs) => {
                self.instructions.push(Instruction::Set(
                    DISPATCHED_VERB,
                    Value::Read(Cell::Register(Register::Verb)),
                ));
                for (verb, entries) in verbs {
                    let is_this = Test::Compare(
                        Value::Read(DISPATCHED_VERB),
                        Comparison::Equal,
                        Value::Word(*verb),
                    );
                    self.when(&[is_this], |code| code.entries(entries));
                }
            }
        }
    }

    fn entries(&mut self, entries: &[Entry]) {
        entries.iter().for_each(|entry| self.block(&entry.code()));
    }

    fn block(&mut self, statements: &[Statement]) {
        for statement in statements {
            match *statement {
                Statement::Set(cell, value) => {
                    self.instructions.push(Instruction::Set(cell, value))
                }
                Statement::Compute(cell, left, operation, right) => {
                    self.instructions.push(Instruction::Compute(cell, left, operation, right));
                }
                Statement::Run(call) => self.instructions.push(Instruction::Call(call, RESULT)),
                Statement::Fetch(cell, call) => {
                    self.instructions.push(Instruction::Call(call, cell))
                }
                Statement::Try(call) => {
                    self.when(&[Test::Holds(call)], |code| {
                        code.instructions.push(Instruction::Return(Value::Read(RESULT)))
                    });
                }
                Statement::If { ref all, ref then } => self.when(all, |code| code.block(then)),
                Statement::While { ref all, ref body } => {
                    let top = self.instructions.len();
                    self.when(all, |code| {
                        code.block(body);
                        code.instructions.push(Instruction::Jump(top));
                    });
                }
                Statement::Return(value) => self.instructions.push(Instruction::Return(value)),
            }
        }
    }

    fn when(&mut self, all: &[Test], then: impl FnOnce(&mut Self)) {
        let mut jumps = Vec::new();
        for test in all {
            let (left, comparison, right) = match *test {
                Test::Compare(left, comparison, right) => (left, comparison, right),
                Test::Holds(call) | Test::Fails(call) => {
                    self.instructions.push(Instruction::Call(call, RESULT));
                    let comparison = if matches!(test, Test::Holds(_)) {
                        Comparison::NotEqual
                    } else {
                        Comparison::Equal
                    };
                    (Value::Read(RESULT), comparison, Value::Number(0))
                }
            };
            jumps.push(self.instructions.len());
            self.instructions.push(Instruction::JumpUnless(left, comparison, right, 0));
        }
        then(self);
        let end = self.instructions.len();
        for jump in jumps {
            if let Instruction::JumpUnless(.., target) = &mut self.instructions[jump] {
                *target = end;
            }
        }
    }
}
