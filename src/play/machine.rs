//! Carries out bytecode, as far as the next call to the host.

use super::bytecode::{Bytecode, Instruction, LOCALS};
use crate::ir::{Game, StateLayout};
use crate::lower::{
    Arithmetic, Bank, Callee, Cell, Comparison, Global, Host, Outcome, Resolved, Routine, Storage,
    Value,
};

type State = [u8; StateLayout::BYTES];

/// All that a running game is. Undo is a copy of this.
#[derive(Clone, Debug)]
pub(super) struct Machine {
    pub(super) state: State,
    pub(super) banks: [State; Bank::ALL.len()],
    pub(super) globals: [i16; Global::ALL.len()],
    /// Which rooms' pictures have been drawn.
    pub(super) seen: [bool; 256],
    frame: Frame,
    callers: Vec<Frame>,
}

#[derive(Clone, Copy, Debug)]
struct Frame {
    /// The instruction being carried out. A call stays here until its result is stored.
    at: usize,
    locals: [i16; LOCALS],
}

impl Frame {
    fn new(at: usize, arguments: &[i16]) -> Self {
        Self { at, locals: std::array::from_fn(|index| arguments.get(index).copied().unwrap_or(0)) }
    }
}

impl Machine {
    pub(super) fn new(code: &Bytecode) -> Self {
        Self {
            state: [0; StateLayout::BYTES],
            banks: [[0; StateLayout::BYTES]; Bank::ALL.len()],
            globals: [0; Global::ALL.len()],
            seen: [false; 256],
            frame: Frame::new(code.routines[Routine::Play as usize], &[Outcome::NewGame as i16]),
            callers: Vec::new(),
        }
    }

    /// Leaves every routine and starts another, which must never return.
    pub(super) fn jump(&mut self, code: &Bytecode, routine: Routine, argument: i16) {
        self.callers.clear();
        self.frame = Frame::new(code.routines[routine as usize], &[argument]);
    }

    /// Runs to the next host call and returns it with its arguments. It stays the next one until
    /// [`Self::answer`] gives its result. The library bounds every loop, so this ends.
    pub(super) fn run(&mut self, code: &Bytecode, game: &Game) -> (Host, [i16; 3]) {
        loop {
            let mut next = self.frame.at + 1;
            match code.instructions[self.frame.at] {
                Instruction::Set(cell, value) => self.write(cell, self.read(value, game), game),
                Instruction::Compute(cell, left, operation, right) => {
                    self.write(
                        cell,
                        compute(self.read(left, game), operation, self.read(right, game)),
                        game,
                    );
                }
                Instruction::JumpUnless(left, comparison, right, target) => {
                    if !compare(self.read(left, game), comparison, self.read(right, game)) {
                        next = target;
                    }
                }
                Instruction::Jump(target) => next = target,
                Instruction::Call(call, _) => {
                    let read = |index: usize| {
                        call.arguments().get(index).map_or(0, |value| self.read(*value, game))
                    };
                    let arguments = std::array::from_fn(read);
                    next = match call.callee {
                        Callee::Host(host) => return (host, arguments),
                        Callee::Routine(routine) => code.routines[routine as usize],
                        Callee::Table(table) => code.tables[table as usize],
                    };
                    self.callers
                        .push(std::mem::replace(&mut self.frame, Frame::new(next, &arguments)));
                }
                Instruction::Return(value) => {
                    let result = self.read(value, game);
                    let Some(caller) = self.callers.pop() else { return (Host::Exit, [0; 3]) };
                    self.frame = caller;
                    self.answer(code, game, result);
                    continue;
                }
            }
            self.frame.at = next;
        }
    }

    /// Finishes the call at which the machine stands.
    pub(super) fn answer(&mut self, code: &Bytecode, game: &Game, result: i16) {
        if let Instruction::Call(_, cell) = code.instructions[self.frame.at] {
            self.write(cell, result, game);
            self.frame.at += 1;
        }
    }

    fn read(&self, value: Value, game: &Game) -> i16 {
        match value.resolve(&game.interpreter) {
            Resolved::Constant(number) => number,
            Resolved::Fact(fact) => fact.of(game),
            Resolved::Stored(Storage::Local(local)) => self.frame.locals[usize::from(local.0)],
            Resolved::Stored(Storage::Global(global)) => self.globals[global as usize],
            Resolved::Stored(storage) => {
                self.state.get(self.offset(storage)).map_or(0, |&byte| byte.into())
            }
        }
    }

    fn write(&mut self, cell: Cell, value: i16, game: &Game) {
        match cell.storage(&game.interpreter) {
            Storage::Local(local) => self.frame.locals[usize::from(local.0)] = value,
            Storage::Global(global) => self.globals[global as usize] = value,
            storage => {
                let offset = self.offset(storage);
                if let Some(byte) = self.state.get_mut(offset) {
                    *byte = value as u8;
                }
            }
        }
    }

    fn offset(&self, storage: Storage) -> usize {
        match storage {
            Storage::State(slot) => slot.0.into(),
            Storage::Indexed(slot, local) => {
                slot.0.wrapping_add_signed(self.frame.locals[usize::from(local.0)]).into()
            }
            Storage::Local(_) | Storage::Global(_) => StateLayout::BYTES,
        }
    }
}

fn compute(left: i16, operation: Arithmetic, right: i16) -> i16 {
    match operation {
        Arithmetic::Add => left.wrapping_add(right),
        Arithmetic::Subtract => left.wrapping_sub(right),
        Arithmetic::Multiply => left.wrapping_mul(right),
        Arithmetic::Divide => left.checked_div(right).unwrap_or(0),
        Arithmetic::BitAnd => left & right,
    }
}

fn compare(left: i16, comparison: Comparison, right: i16) -> bool {
    match comparison {
        Comparison::Equal => left == right,
        Comparison::NotEqual => left != right,
        Comparison::Less => left < right,
        Comparison::AtMost => left <= right,
        Comparison::Greater => left > right,
        Comparison::AtLeast => left >= right,
    }
}
