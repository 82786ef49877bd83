//! Runs bytecode, as far as the next call that needs the outside world.

use super::bytecode::{Address, Bytecode, Instruction, Note, Target};
use crate::ir::{Game, ObjectId, RoomId, Slot, StateLayout, WordId};
use crate::lower::{Arithmetic, Bank, Global, Host, Local, Outcome, Routine};

/// The flags, the room and the objects' places, as the original interpreter lays them out.
pub(crate) type Bytes = [u8; StateLayout::BYTES];

/// Why the machine has stopped.
pub(super) enum Stop {
    /// It stays at this call, with these arguments, until [`Machine::answer`] gives the result.
    Call(Host, [i16; 3]),
    Note(Note),
}

/// All that a running game is. Undo is a copy of this.
#[derive(Clone, Debug)]
pub(super) struct Machine {
    cells: [i16; Address::COUNT],
    pub(super) banks: [Bytes; Bank::ALL.len()],
    /// The next instruction.
    at: Target,
    /// Where each call in progress returns to.
    callers: Vec<Target>,
}

impl Machine {
    /// A machine that is about to start a new game.
    pub(super) fn new(code: &Bytecode) -> Self {
        let mut machine = Self {
            cells: [0; Address::COUNT],
            banks: [[0; StateLayout::BYTES]; Bank::ALL.len()],
            at: 0,
            callers: Vec::with_capacity(Routine::ALL.len()),
        };
        machine.cells[Address::CONSTANTS.0.into()..][..code.constants.len()]
            .copy_from_slice(&code.constants);
        machine.jump(code, Routine::Play, Outcome::NewGame as i16);
        machine
    }

    /// Leaves every routine and starts another, which must never return.
    #[inline]
    pub(super) fn jump(&mut self, code: &Bytecode, routine: Routine, argument: i16) {
        self.callers.clear();
        self.write(Address::local(routine, Local(0)), argument);
        self.at = code.routines[routine as usize];
    }

    /// The library bounds every loop, so this ends.
    pub(super) fn run(&mut self, code: &Bytecode, game: &Game) -> Stop {
        let (instructions, mut at) = (&code.instructions[..], self.at);
        loop {
            let instruction = &instructions[at as usize];
            at += 1;
            // Branches are most of what runs, and testing for them first is faster than the match.
            if let Instruction::Branch { left, orderings, right, target } = *instruction {
                if Instruction::jumps(self.read(left), orderings, self.read(right)) {
                    at = target;
                }
                continue;
            }
            match *instruction {
                Instruction::Branch { .. } => {}
                Instruction::Set(to, from) => self.write(to, self.read(from)),
                Instruction::Compute(to, left, operation, right) => {
                    self.write(to, compute(self.read(left), operation, self.read(right)));
                }
                Instruction::Load { to, base, index } => {
                    self.write(to, self.indexed(base, index).map_or(0, |from| self.read(from)));
                }
                Instruction::Store { base, index, from } => {
                    if let Some(to) = self.indexed(base, index) {
                        self.write(to, self.read(from));
                    }
                }
                Instruction::Jump(target) => at = target,
                Instruction::Switch(byte, switch) => {
                    at = code.switches[switch as usize][usize::from(self.read(byte) as u8)];
                }
                Instruction::Call { locals, values, target } => {
                    for (index, value) in values.iter().enumerate() {
                        self.write(locals.plus(index), self.read(*value));
                    }
                    self.callers.push(std::mem::replace(&mut at, target));
                }
                Instruction::CallTable(target) => {
                    self.callers.push(std::mem::replace(&mut at, target));
                }
                Instruction::Return(value) => {
                    self.write(Address::RESULT, self.read(value));
                    at = self.callers.pop().expect("the turn cycle never returns");
                }
                Instruction::Host(host, [first, second, third]) => {
                    let arguments = [self.read(first), self.read(second), self.read(third)];
                    let Some(result) = self.look_up(game, host, arguments) else {
                        self.at = at - 1;
                        return Stop::Call(host, arguments);
                    };
                    self.write(Address::RESULT, result);
                }
                Instruction::Note(note) => {
                    self.at = at;
                    return Stop::Note(note);
                }
            }
        }
    }

    /// Finishes the call at which the machine stands.
    #[inline]
    pub(super) fn answer(&mut self, result: i16) {
        self.write(Address::RESULT, result);
        self.at += 1;
    }

    /// Carries out a call that needs only the game's data and the machine's own.
    fn look_up(
        &mut self,
        game: &Game,
        host: Host,
        [first, second, third]: [i16; 3],
    ) -> Option<i16> {
        let (byte, layout) = (first as u8, &game.interpreter.state);
        let saved = ..usize::from(layout.saved_len);
        Some(match host {
            Host::StartPlace => {
                let start = game.objects.get(ObjectId(byte)).map(|object| object.start);
                start.map_or(0, |place| game.interpreter.objects.places.encode(place).into())
            }
            Host::ObjectNamed => {
                let named = game.objects.iter().find(|(_, object)| object.word == WordId(byte));
                named.map_or(-1, |(id, _)| id.0.into())
            }
            Host::ExitTo => {
                let exits = game.rooms.get(RoomId(byte)).map_or(&[][..], |room| &room.exits);
                let exit = exits.iter().find(|exit| exit.word == WordId(second as u8));
                exit.map_or(-1, |exit| exit.to.0.into())
            }
            Host::FindPlace => {
                let places = &self.cells[layout.first_object.0.into()..];
                let places = places.get(second as usize..third as usize).unwrap_or_default();
                let found = places.iter().position(|place| *place == i16::from(byte));
                found.map_or(third, |index| second + index as i16)
            }
            Host::Store => {
                self.banks[usize::from(byte)] = self.bytes();
                0
            }
            Host::Recall => {
                self.set_bytes(&{ self.banks[usize::from(byte)] }[saved]);
                0
            }
            Host::Matches => (self.bytes()[saved] == self.banks[usize::from(byte)][saved]).into(),
            _ => return None,
        })
    }

    pub(super) fn bytes(&self) -> Bytes {
        let mut bytes = [0; StateLayout::BYTES];
        self.copy_bytes(&mut bytes);
        bytes
    }

    pub(super) fn copy_bytes(&self, bytes: &mut Bytes) {
        let mut index = 0;
        while index < StateLayout::BYTES {
            bytes[index] = self.cells[index] as u8;
            index += 1;
        }
    }

    /// Replaces the start of the state.
    pub(super) fn set_bytes(&mut self, bytes: &[u8]) {
        let mut index = 0;
        while index < bytes.len().min(StateLayout::BYTES) {
            self.cells[index] = bytes[index].into();
            index += 1;
        }
    }

    #[inline]
    pub(super) fn byte(&self, slot: Slot) -> u8 {
        self.read(Address(slot.0)) as u8
    }

    pub(super) fn set_byte(&mut self, slot: Slot, value: u8) {
        self.write(Address(slot.0), value.into());
    }

    #[inline]
    pub(super) fn global(&self, global: Global) -> i16 {
        self.read(Address::global(global))
    }

    #[inline]
    pub(super) fn set_global(&mut self, global: Global, value: i16) {
        self.write(Address::global(global), value);
    }

    #[inline(always)]
    fn read(&self, from: Address) -> i16 {
        self.cells[usize::from(from.0) % Address::COUNT]
    }

    /// A cell of the state keeps only the low byte.
    #[inline(always)]
    fn write(&mut self, to: Address, value: i16) {
        let to = usize::from(to.0) % Address::COUNT;
        self.cells[to] = if to < StateLayout::BYTES { value & 0xFF } else { value };
    }

    #[inline(always)]
    fn indexed(&self, base: Slot, index: Address) -> Option<Address> {
        let offset = base.0.wrapping_add_signed(self.read(index));
        (usize::from(offset) < StateLayout::BYTES).then_some(Address(offset))
    }
}

#[inline(always)]
fn compute(left: i16, operation: Arithmetic, right: i16) -> i16 {
    match operation {
        Arithmetic::Add => left.wrapping_add(right),
        Arithmetic::Subtract => left.wrapping_sub(right),
        Arithmetic::Multiply => left.wrapping_mul(right),
        Arithmetic::Divide => left.checked_div(right).unwrap_or(0),
        Arithmetic::BitAnd => left & right,
    }
}
