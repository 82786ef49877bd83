//! The processor's registers in a Spectrum snapshot.

/// The registers that a program needs to start. The others are as the ROM expects them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Registers {
    pub(crate) program_counter: u16,
    pub(crate) stack_pointer: u16,
}

impl Registers {
    /// Points into the system variables.
    pub(super) const IY: u16 = 0x5C3A;
    /// The ROM's calculator goes on from here when machine code returns.
    pub(super) const OTHER_HL: u16 = 0x2758;
    pub(super) const INTERRUPT_PAGE: u8 = 0x3F;
    pub(super) const INTERRUPT_MODE: u8 = 1;
}
