//! Each machine's opcodes, character set and interpreter traits, as tables that reading and
//! writing share.

mod charset;
mod layout;
mod opcodes;
pub(crate) mod spectrum;
mod wording;

use std::fmt;
use std::str::FromStr;

pub(crate) use charset::{Charset, Meaning};
pub(crate) use layout::Layout;
pub(crate) use opcodes::Opcodes;
pub(crate) use wording::DEFAULT_SYSTEM_MESSAGES;

use crate::ir::{Dialect, Interpreter};

/// How a dialect's databases are stored, and how its interpreter behaves.
pub(crate) struct Definition {
    /// For `--dialect`, sources and JSON.
    pub(crate) name: &'static str,
    pub(crate) machine: &'static str,
    /// For people.
    pub(crate) title: &'static str,
    pub(crate) layout: &'static Layout,
    /// Where the editor puts the header.
    pub(crate) header_address: usize,
    pub(crate) opcodes: Opcodes,
    pub(crate) charset: &'static Charset,
    pub(crate) interpreter: Interpreter,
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
    ];

    pub(crate) fn definition(self) -> &'static Definition {
        match self {
            Self::SpectrumA => &spectrum::A,
            Self::SpectrumC => &spectrum::C,
            Self::Illustrator => &spectrum::ILLUSTRATOR,
            Self::Patch => &spectrum::PATCH,
            Self::Press => &spectrum::PRESS,
            Self::Late => &spectrum::LATE,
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
