//! Declares the constants and variables that have been used, and the templates' tables.

use std::fmt::Write;

use super::literal::{self, fill};
use super::symbols;
use super::writer::Writer;
use crate::analysis::FlagRole;
use crate::back::z5;
use crate::ir::{Hue, Keyboard, Position, WordId};
use crate::lower::{Fact, Global, Kind, Notice};

impl Writer<'_> {
    pub(super) fn word_constants(&mut self) -> String {
        let words = self.uses.words.iter().filter(|word| *word != WordId::ANY);
        words.map(|word| format!("Constant {} = {word};\n", self.names.word(word))).collect()
    }

    pub(super) fn flag_constants(&mut self) -> String {
        let mut out = String::new();
        for flag in self.uses.flags.iter() {
            let declaration = format!("Constant {} = {flag};", self.names.flag(flag));
            let _ = match FlagRole::of(flag, self.game) {
                Some(role) => writeln!(out, "{declaration}  ! {role}"),
                None => writeln!(out, "{declaration}"),
            };
        }
        out
    }

    pub(super) fn facts(&self) -> String {
        let mut out = String::new();
        for &fact in &self.uses.facts {
            let number = fact.of(self.game);
            let value = match fact {
                // The templates count these, so that rooms and things can be added.
                Fact::RoomCount | Fact::ObjectCount => continue,
                Fact::FirstInk | Fact::FirstPaper | Fact::FirstBorder => {
                    symbols::colour(number).map(str::to_owned)
                }
                Fact::YesLetter | Fact::NoLetter => u8::try_from(number).ok().and_then(character),
                Fact::KeyPromptHasWords => Some((number != 0).to_string()),
                _ => None,
            };
            let value = value.unwrap_or_else(|| number.to_string());
            let _ = writeln!(out, "Constant {} = {value};", symbols::fact(fact));
        }
        out
    }

    pub(super) fn globals(&self) -> String {
        // That one is among the settings.
        let globals = self.uses.globals.iter().filter(|global| **global != Global::FixedRoll);
        globals.map(|global| format!("Global {};\n", symbols::global(*global))).collect()
    }

    /// A paragraph of constants for each of the lowered code's enums.
    pub(super) fn members(&self) -> String {
        let mut out = String::new();
        for kind in symbols::ENUMS {
            let used = self.uses.members.range((kind, 0)..=(kind, usize::MAX));
            let declare = |&(_, number): &(Kind, usize)| {
                Some(format!("Constant {} = {number};", symbols::member(kind, number)?))
            };
            let start = out.len();
            fill(&mut out, used.filter_map(declare), "  ", 0);
            if out.len() > start {
                out.push('\n');
            }
        }
        out
    }

    /// The cases of the `switch` in `Notify`.
    pub(super) fn notices(&mut self) -> String {
        let mut out = String::new();
        for &notice in Notice::ALL {
            let _ = write!(out, "        {}: ", self.member(Kind::Notice, notice as usize));
            if notice.is_advice() {
                out += "if (scripted) return; ";
            }
            out += "print ";
            literal::string(&mut out, notice.text(), 12);
            out += if notice.is_open_ended() { "; return;\n" } else { ";\n" };
        }
        out
    }
}

/// A character constant, where one would be plainer than the number.
fn character(code: u8) -> Option<String> {
    (code.is_ascii_alphanumeric() || code == b' ').then(|| format!("'{}'", char::from(code)))
}

/// The keys that the line editor accepts, in lower case, as the ranges of a `switch`.
pub(super) fn keys(keyboard: Keyboard) -> String {
    let is_accepted =
        |code: &u8| !code.is_ascii_uppercase() && keyboard.accept(char::from(*code)).is_some();
    let codes: Vec<u8> = (b' '..=b'~').filter(is_accepted).collect();
    let name = |code: &u8| character(*code).unwrap_or_else(|| code.to_string());
    let range = |run: &[u8]| match run {
        [first, .., last] => format!("{} to {}", name(first), name(last)),
        _ => run.iter().map(name).collect(),
    };
    codes.chunk_by(|a, b| a + 1 == *b).map(range).collect::<Vec<_>>().join(", ")
}

/// The entries of the array that says what each accented key types.
pub(super) fn plain_letters(keyboard: Keyboard) -> String {
    let entry = |code| character(z5::typed_key(keyboard, code)).unwrap_or_else(|| "0".into());
    let mut out = String::from("    ");
    fill(&mut out, z5::ACCENTED_CODES.map(entry), " ", 4);
    out
}

pub(super) fn contrasts() -> String {
    Hue::ALL.map(|hue| symbols::hue(hue.contrast())).join(" ")
}

pub(super) fn legible_inks() -> String {
    let row = |paper| Hue::ALL.map(|ink| symbols::hue(ink.legible_on(paper))).join(" ");
    Hue::ALL.map(|paper| format!("    {}", row(paper))).join("\n")
}

pub(super) fn position(position: &Position) -> String {
    let mut out = String::from("    ");
    fill(&mut out, position.to_tap().iter().map(u8::to_string), " ", 4);
    out
}
