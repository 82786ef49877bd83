//! Where things lie at the start of every story, and how compiled code refers to them.

use super::assembler::{Argument, Variable};
use crate::ir::StateLayout;

/// The state follows the header, so that its address fits in one byte of an instruction.
pub(super) const STATE: u16 = 0x40;
pub(super) const GLOBALS: usize = STATE as usize + StateLayout::BYTES;
/// Stories use no objects, but tools that list a story's objects expect a table with one in it.
pub(super) const OBJECT_TABLE: usize = GLOBALS + 2 * 240;
/// After 63 default properties, an object is 14 bytes that end in the address of its properties.
pub(super) const OBJECT_PROPERTIES: usize = OBJECT_TABLE + 2 * 63 + 14;
/// Nor do they use abbreviations, so all 96 are this empty string.
pub(super) const EMPTY_STRING: usize = OBJECT_PROPERTIES + 2;
pub(super) const ABBREVIATIONS: usize = EMPTY_STRING + 2;

/// What compiled code refers to, each indexed by its enum.
pub(super) struct Links {
    pub(super) routines: Vec<Argument>,
    pub(super) hosts: Vec<Argument>,
    pub(super) globals: Vec<Variable>,
    pub(super) facts: Vec<Variable>,
    pub(super) tables: [Variable; 2],
    pub(super) scratch: Variable,
}

pub(super) fn address_of_global(variable: Variable) -> usize {
    GLOBALS + 2 * usize::from(variable.0 - Variable::FIRST_GLOBAL)
}
