//! A dialect is one version of the Quill on one machine. Here are each dialect's opcodes, character
//! set and behaviour in play, as tables that reading and writing share.

pub(crate) mod bbc;
mod c64;
mod charset;
mod cpc;
mod layout;
mod machines;
mod opcodes;
mod oric;
mod ql;
pub(crate) mod spectrum;
mod wording;

use std::fmt;
use std::str::FromStr;

pub(crate) use charset::{Charset, Meaning};
pub(crate) use layout::{Layout, Storage};
pub(crate) use machines::{IqrunWindow, Packing};
pub(crate) use opcodes::Opcodes;
pub(crate) use wording::DEFAULT_SYSTEM_MESSAGES;

use crate::ir::{Dialect, Interpreter};

/// How a dialect's databases are stored, and how its interpreter behaves.
pub(crate) struct Definition {
    /// For `--dialect`, sources and JSON.
    pub(crate) name: &'static str,
    /// For people.
    pub(crate) title: &'static str,
    pub(crate) layout: &'static Layout,
    /// Where the editor puts the header.
    pub(crate) header_address: usize,
    /// `None` on the Spectrum, which has a block of its own, and where they are not known.
    pub(crate) colour_bytes: Option<ColourBytes>,
    pub(crate) opcodes: Opcodes,
    pub(crate) charset: &'static Charset,
    pub(crate) interpreter: Interpreter,
}

/// Where the colours of a new game are stored, as offsets from the header.
#[derive(Clone, Copy)]
pub(crate) struct ColourBytes {
    pub(crate) ink: isize,
    pub(crate) paper: isize,
    pub(crate) border: Option<isize>,
}

impl Dialect {
    /// Every dialect.
    pub const ALL: &[Self] = &[
        Self::SpectrumA,
        Self::SpectrumC,
        Self::Illustrator,
        Self::Patch,
        Self::Press,
        Self::Late,
        Self::Cpc,
        Self::C64,
        Self::Bbc,
        Self::Oric,
        Self::Ql,
    ];

    pub(crate) fn definition(self) -> &'static Definition {
        match self {
            Self::SpectrumA => &spectrum::A,
            Self::SpectrumC => &spectrum::C,
            Self::Illustrator => &spectrum::ILLUSTRATOR,
            Self::Patch => &spectrum::PATCH,
            Self::Press => &spectrum::PRESS,
            Self::Late => &spectrum::LATE,
            Self::Cpc => &cpc::DEFINITION,
            Self::C64 => &c64::DEFINITION,
            Self::Bbc => &bbc::DEFINITION,
            Self::Oric => &oric::DEFINITION,
            Self::Ql => &ql::DEFINITION,
        }
    }

    /// The name that `--dialect` takes, such as `patch`.
    pub fn name(self) -> &'static str {
        self.definition().name
    }

    pub(crate) fn interpreter(self) -> Interpreter {
        self.definition().interpreter.clone()
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.definition().title)
    }
}

/// A name that is not a dialect's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a dialect; the dialects are {names}", names = all_names())]
pub struct UnknownDialect(String);

fn all_names() -> String {
    Dialect::ALL.iter().map(|dialect| dialect.name()).collect::<Vec<_>>().join(", ")
}

impl FromStr for Dialect {
    type Err = UnknownDialect;

    fn from_str(name: &str) -> Result<Self, UnknownDialect> {
        let found = Self::ALL.iter().find(|dialect| dialect.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| UnknownDialect(name.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::{Element, FlagId, ObjectId, StateLayout};

    #[test]
    fn every_decoded_element_is_encoded_to_codes_that_mean_the_same() {
        for dialect in Dialect::ALL {
            let charset = dialect.definition().charset;
            for code in charset.codes.clone().filter(|code| *code != charset.end) {
                let text = charset.decode(&[code, b'1', b'2']);
                let mut codes = Vec::new();
                for element in text.elements() {
                    assert_eq!(charset.encode(element, &mut codes), Some(()), "{dialect} {code}");
                }
                assert_eq!(charset.decode(&codes), text, "{dialect} {code}");
                let is_alias = matches!(charset.meanings[usize::from(code)], Meaning::Also(_));
                assert_eq!(codes[0] != code, is_alias, "{dialect} {code}");
            }
        }
    }

    #[test]
    fn characters_have_their_machines_codes() {
        let code = |dialect: Dialect, character| {
            let mut codes = Vec::new();
            dialect.definition().charset.encode(Element::Char(character), &mut codes)?;
            Some(codes[0])
        };
        let machines = [Dialect::Cpc, Dialect::C64, Dialect::Bbc, Dialect::Oric, Dialect::Ql];
        assert_eq!(machines.map(|m| code(m, '£')), [0xA3, 0x5C, 0x60, 0x5F, 0x60].map(Some));
        assert_eq!(machines.map(|m| code(m, 'A')), [0x41, 0xC1, 0x41, 0x41, 0x41].map(Some));
        assert_eq!(machines.map(|m| code(m, 'ñ')), [None, None, None, None, Some(0x89)]);
        assert_eq!(['@', '>', '~'].map(|c| code(Dialect::Bbc, c)), [None; 3]);
    }

    #[test]
    fn every_slot_lies_in_the_state() {
        for dialect in Dialect::ALL {
            let state = dialect.interpreter().state;
            let (flag, object) = (state.flag(FlagId(255)), state.object(ObjectId(255)));
            for slot in [flag, object, state.room, state.verb, state.noun] {
                assert!(usize::from(slot.0) < StateLayout::BYTES, "{dialect}");
            }
            assert!(state.saved_len >= 256 && state.saved_len % 2 == 0, "{dialect}");
            assert!(state.room.0 < state.saved_len, "{dialect}");
        }
    }

    #[test]
    fn every_listed_op_has_a_number_and_every_number_is_listed() {
        for dialect in Dialect::ALL {
            let opcodes = dialect.definition().opcodes;
            let listed = || opcodes.conditions.iter().chain(opcodes.actions);
            assert!(opcodes.conditions.iter().all(|op| op.is_condition()), "{dialect}");
            assert!(!opcodes.actions.iter().any(|op| op.is_condition()), "{dialect}");
            assert!(listed().all(|op| opcodes.number_of(*op).is_some()), "{dialect}");
            assert!(opcodes.mixed.is_none_or(|all| all.len() == listed().count()), "{dialect}");
        }
    }
}
