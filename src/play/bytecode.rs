//! The instructions that a [`Machine`](super::machine::Machine) runs.
//!
//! Every operand is an address in one array of cells, which holds the game's state, the globals,
//! each routine's locals and the constants. No routine is recursive, so locals need no stack.

use crate::ir::{RuleKey, Slot, StateLayout};
use crate::lower::{Arithmetic, Global, Host, Local, Procedure, Routine};

/// A cell of the machine's memory. The state's bytes come first, each at its own offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Address(pub(super) u16);

impl Address {
    /// A power of two, with room for far more constants than the 256 bytes and the library's few.
    pub(super) const COUNT: usize = 2048;
    /// What the last call returned.
    pub(super) const RESULT: Self = Self(StateLayout::BYTES as u16);
    const SCRATCH: Self = Self::RESULT.plus(1);
    const GLOBALS: Self = Self::SCRATCH.plus(Procedure::MOST_LOCALS);
    const LOCALS: Self = Self::GLOBALS.plus(Global::ALL.len());
    pub(super) const CONSTANTS: Self =
        Self::LOCALS.plus(Routine::ALL.len() * Procedure::MOST_LOCALS);

    #[inline]
    pub(super) const fn plus(self, cells: usize) -> Self {
        Self(self.0 + cells as u16)
    }

    /// Holds a statement's operand, by its position, when that has to be fetched first.
    pub(super) fn scratch(position: usize) -> Self {
        Self::SCRATCH.plus(position)
    }

    #[inline]
    pub(super) fn global(global: Global) -> Self {
        Self::GLOBALS.plus(global as usize)
    }

    #[inline]
    pub(super) fn local(routine: Routine, local: Local) -> Self {
        Self::LOCALS.plus(routine as usize * Procedure::MOST_LOCALS + usize::from(local.0))
    }
}

/// An index into the instructions. During compilation it is a label's number instead.
pub(super) type Target = u32;

#[derive(Clone, Copy, Debug)]
pub(super) enum Instruction {
    /// The destination comes first.
    Set(Address, Address),
    Compute(Address, Address, Arithmetic, Address),
    /// Reads the byte of the state at `base` plus the value of `index`.
    Load {
        to: Address,
        base: Slot,
        index: Address,
    },
    Store {
        base: Slot,
        index: Address,
        from: Address,
    },
    /// Bits 0, 1 and 2 of `orderings` say whether to jump when left is less, equal or greater.
    Branch {
        left: Address,
        orderings: u8,
        right: Address,
        target: Target,
    },
    Jump(Target),
    /// Jumps by a byte's value, through one of [`Bytecode::switches`].
    Switch(Address, u32),
    /// Fills a routine's locals, which start at `locals`, and enters it.
    Call {
        locals: Address,
        values: [Address; Procedure::MOST_LOCALS],
        target: Target,
    },
    /// Enters a table, which has no locals.
    CallTable(Target),
    Return(Address),
    Host(Host, [Address; 3]),
    Note(Note),
}

impl Instruction {
    /// Whether a [`Self::Branch`] is taken.
    #[inline(always)]
    pub(super) fn jumps(left: i16, orderings: u8, right: i16) -> bool {
        orderings >> (u8::from(left >= right) + u8::from(left > right)) & 1 != 0
    }
}

/// A point in the program that the machine reports as it passes. It changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Note {
    /// A rule's opening conditions have held, and its actions start.
    Fired(RuleKey),
    /// The condition at this step has failed.
    Failed(RuleKey, u16),
    /// CHANCE is about to roll against this percentage.
    Chance(RuleKey, u8),
    /// A routine that starts or ends a game, describes a room or does a RAM load is about to run.
    Entering(Routine),
}

#[derive(Debug, Default)]
pub(super) struct Bytecode {
    pub(super) instructions: Vec<Instruction>,
    /// The values of the cells from [`Address::CONSTANTS`] on.
    pub(super) constants: Vec<i16>,
    pub(super) switches: Vec<[Target; 256]>,
    /// Where each routine starts, indexed by its enum.
    pub(super) routines: Vec<Target>,
}
