//! Encodes instructions, and fills in the addresses of labels afterwards.

use super::error::StoryError;
use super::opcodes::{self, Form, Opcode};

/// Routines start at multiples of this, and are called by their address divided by it.
pub(super) const PACKING: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Label(usize);

/// The stack, a local from 1 to 15, or a global from 16 up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Variable(pub(super) u8);

impl Variable {
    pub(super) const STACK: Self = Self(0);
    pub(super) const FIRST_GLOBAL: u8 = 16;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Argument {
    Constant(u16),
    Variable(Variable),
    /// The packed address of a routine that may not be written yet.
    Routine(Label),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Label(Label),
    Return(bool),
}

enum Fixup {
    Branch,
    Jump,
    PackedAddress,
}

/// Its bytes are the story from address 0, so an offset is an address.
pub(super) struct Assembler {
    pub(super) bytes: Vec<u8>,
    labels: Vec<Option<usize>>,
    fixups: Vec<(usize, Fixup, Label)>,
}

impl Assembler {
    pub(super) fn continuing(bytes: Vec<u8>) -> Self {
        Self { bytes, labels: Vec::new(), fixups: Vec::new() }
    }

    pub(super) fn label(&mut self) -> Label {
        self.labels.push(None);
        Label(self.labels.len() - 1)
    }

    pub(super) fn bind(&mut self, label: Label) {
        self.labels[label.0] = Some(self.bytes.len());
    }

    pub(super) fn address_of(&self, label: Label) -> Option<usize> {
        self.labels[label.0]
    }

    /// Starts a routine and returns its packed address. A story too long for that is refused
    /// when it is finished.
    pub(super) fn routine(&mut self, label: Option<Label>, locals: usize) -> u16 {
        self.bytes.resize(self.bytes.len().next_multiple_of(PACKING), 0);
        label.into_iter().for_each(|label| self.bind(label));
        self.bytes.push(locals as u8);
        (self.bytes.len() / PACKING) as u16
    }

    /// Writes an opcode with up to four operands. A store or a branch follows separately.
    // Most callers know the form and the number of operands, which leaves little to decide.
    #[inline(always)]
    pub(super) fn op(&mut self, opcode: Opcode, arguments: &[Argument]) -> &mut Self {
        const LARGE: u8 = 0;
        const VARIABLE: u8 = 2;
        let kind = |argument: &Argument| match argument {
            Argument::Constant(..256) => 1,
            Argument::Variable(_) => VARIABLE,
            _ => LARGE,
        };
        let kinds =
            || (0..4).fold(0, |kinds, index| kinds << 2 | arguments.get(index).map_or(3, kind));
        let number = opcode.number;
        match (opcode.form, arguments) {
            (Form::NoOperand, _) => self.bytes.push(0xB0 | number),
            (Form::OneOperand, _) => self.bytes.push(0x80 | (kinds() >> 6) << 4 | number),
            (Form::TwoOperands, [a, b]) if kind(a) != LARGE && kind(b) != LARGE => {
                self.bytes.push(
                    u8::from(kind(a) == VARIABLE) << 6
                        | u8::from(kind(b) == VARIABLE) << 5
                        | number,
                );
            }
            (Form::TwoOperands, _) => self.bytes.extend([0xC0 | number, kinds()]),
            (Form::Variable, _) => self.bytes.extend([0xE0 | number, kinds()]),
            (Form::Extended, _) => self.bytes.extend([0xBE, number, kinds()]),
        }
        for argument in arguments {
            match *argument {
                Argument::Constant(small @ ..256) => self.bytes.push(small as u8),
                Argument::Constant(large) => self.word(large),
                Argument::Variable(variable) => self.bytes.push(variable.0),
                Argument::Routine(label) => self.placeholder(Fixup::PackedAddress, label, 0),
            }
        }
        self
    }

    pub(super) fn store(&mut self, variable: Variable) -> &mut Self {
        self.bytes.push(variable.0);
        self
    }

    /// Branches if the instruction's result is `on`.
    pub(super) fn branch(&mut self, on: bool, target: Target) {
        let sense = u8::from(on) << 7;
        match target {
            Target::Return(value) => self.bytes.push(sense | 0x40 | u8::from(value)),
            Target::Label(label) => self.placeholder(Fixup::Branch, label, sense),
        }
    }

    pub(super) fn jump(&mut self, label: Label) {
        self.bytes.push(0x80 | opcodes::JUMP.number);
        self.placeholder(Fixup::Jump, label, 0);
    }

    /// Calls by the shortest instruction. The first argument is the routine.
    pub(super) fn call(&mut self, arguments: &[Argument], result: Option<Variable>) {
        let pick = |dropping, storing| if result.is_some() { storing } else { dropping };
        match arguments.len() {
            1 => self.op(pick(opcodes::CALL_1N, opcodes::CALL_1S), arguments),
            2 => self.op(pick(opcodes::CALL_2N, opcodes::CALL_2S), arguments),
            _ => self.op(pick(opcodes::CALL_VN, opcodes::CALL_VS), arguments),
        };
        self.bytes.extend(result.map(|variable| variable.0));
    }

    pub(super) fn word(&mut self, word: u16) {
        self.bytes.extend(word.to_be_bytes());
    }

    pub(super) fn set_word(&mut self, address: usize, word: u16) {
        self.bytes[address..address + 2].copy_from_slice(&word.to_be_bytes());
    }

    fn placeholder(&mut self, fixup: Fixup, label: Label, first_byte: u8) {
        self.fixups.push((self.bytes.len(), fixup, label));
        self.bytes.extend([first_byte, 0]);
    }

    /// Fills in every use of a label so far.
    pub(super) fn resolve(&mut self) -> Result<(), StoryError> {
        for (address, fixup, label) in std::mem::take(&mut self.fixups) {
            let target = self.address_of(label).ok_or(StoryError::UnboundLabel)?;
            let distance = i16::try_from(target as isize - address as isize).ok();
            let word = match fixup {
                Fixup::PackedAddress => Some((target / PACKING) as u16),
                Fixup::Jump => distance.map(|distance| distance as u16),
                Fixup::Branch => (distance.filter(|distance| (-0x2000..0x2000).contains(distance)))
                    .map(|distance| u16::from(self.bytes[address]) << 8 | distance as u16 & 0x3FFF),
            };
            self.set_word(address, word.ok_or(StoryError::RuleTooLong)?);
        }
        Ok(())
    }
}
