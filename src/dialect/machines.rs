//! The computers that the Quill ran on, as one table.

use std::ops::Range;

use crate::ir::{Dialect, Machine};

pub(crate) struct MachineDefinition {
    pub(crate) id: Machine,
    /// As JSON output gives it.
    pub(crate) name: &'static str,
    pub(crate) dialects: &'static [Dialect],
    /// `None` if its databases can be read and not written.
    pub(crate) packing: Option<Packing>,
    /// `None` if UnQuill's `iqrun.z5` cannot run its games.
    pub(crate) iqrun: Option<IqrunWindow>,
}

/// The kind of file that `back::pack` puts a database in. It must end below `limit`.
#[derive(Clone, Copy)]
pub(crate) enum Packing {
    Spectrum,
    CpcSnapshot { limit: usize },
    ViceSnapshot { limit: usize },
}

/// The part of a machine's memory that `iqrun.z5` holds.
pub(crate) struct IqrunWindow {
    /// How the story's option bytes name the machine.
    pub(crate) number: u8,
    /// The address that the first byte of the story's copy stands for.
    pub(crate) base: usize,
    pub(crate) copied: Range<usize>,
}

// The limits of the CPC's and the C64's editors are not known, so `iqrun.z5`'s are used.
#[rustfmt::skip]
static MACHINES: &[MachineDefinition] = {
    use Dialect::*;
    &[
        MachineDefinition {
            id: Machine::Spectrum, name: "spectrum",
            dialects: &[SpectrumC, SpectrumA, Illustrator, Patch, Press, Late],
            packing: Some(Packing::Spectrum),
            iqrun: Some(IqrunWindow { number: 0, base: 0x5B00, copied: 0x5C00..0x1_0000 }),
        },
        MachineDefinition {
            id: Machine::Cpc, name: "cpc", dialects: &[Cpc],
            packing: Some(Packing::CpcSnapshot { limit: 0xC000 }),
            iqrun: Some(IqrunWindow { number: 1, base: 0x1B00, copied: 0x1B00..0xC000 }),
        },
        MachineDefinition {
            id: Machine::C64, name: "c64", dialects: &[C64],
            packing: Some(Packing::ViceSnapshot { limit: 0xAD00 }),
            iqrun: Some(IqrunWindow { number: 2, base: 0x0800, copied: 0x0800..0xAD00 }),
        },
        MachineDefinition { id: Machine::Bbc, name: "bbc", dialects: &[Bbc], packing: None, iqrun: None },
        MachineDefinition { id: Machine::Oric, name: "oric", dialects: &[Oric], packing: None, iqrun: None },
        MachineDefinition { id: Machine::Ql, name: "ql", dialects: &[Ql], packing: None, iqrun: None },
    ]
};

impl Dialect {
    pub(crate) fn machine(self) -> &'static MachineDefinition {
        MACHINES.iter().find(|row| row.dialects.contains(&self)).expect("each dialect has a row")
    }

    /// The dialect to try when only the machine is known: the first in its row.
    pub(crate) fn usual_on(machine: Machine) -> Option<Self> {
        MACHINES.iter().find(|row| row.id == machine).map(|row| row.dialects[0])
    }
}
