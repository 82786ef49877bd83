//! A story's three alphabets, which map its five-bit codes to ZSCII, the Z-machine's character set.

use std::ops::Range;

use super::header::{Header, field, word_at};
use crate::diag::Diagnostic;
use crate::ir::ListedWord;

const LETTERS: usize = 26;
/// The code of each alphabet's first character.
pub(super) const FIRST_CODE: u8 = 6;
/// A word must take one line, so a new line in it is shown as this.
pub(super) const NEW_LINE: char = '␤';

const LOWER_CASE: &[u8; LETTERS] = b"abcdefghijklmnopqrstuvwxyz";
const UPPER_CASE: &[u8; LETTERS] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// The first code of this alphabet is no symbol: it starts a ten-bit ZSCII character.
const SYMBOLS: &[u8; LETTERS] = b"\0\r0123456789.,!?_#'\"/\\-:()";
const VERSION_1_SYMBOLS: &[u8; LETTERS] = b"\x000123456789.,!?_#'\"/\\<-:()";

const EXTRA_CODES: Range<usize> = 155..252;
const USUAL_EXTRAS: &str = "äöüÄÖÜß»«ëïÿËÏáéíóúýÁÉÍÓÚÝàèìòùÀÈÌÒÙâêîôûÂÊÎÔÛåÅøØãñõÃÑÕæÆçÇþðÞÐ£œŒ¡¿";
/// The word of the header's extension that gives the address of the Unicode table.
const UNICODE_WORD: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Alphabet {
    Lower,
    Upper,
    Symbols,
}

impl Alphabet {
    pub(super) fn following(self) -> Self {
        match self {
            Self::Lower => Self::Upper,
            Self::Upper => Self::Symbols,
            Self::Symbols => Self::Lower,
        }
    }

    pub(super) fn preceding(self) -> Self {
        self.following().following()
    }
}

pub(super) struct Alphabets {
    /// Each alphabet's characters, in ZSCII.
    rows: [[u8; LETTERS]; 3],
    /// The Unicode character for each ZSCII code.
    characters: [char; 256],
}

impl Alphabets {
    /// `readable` gives a range of the story. The usual tables stand in for any that it cannot.
    pub(super) fn read<'a>(
        header: Header<'_>,
        readable: impl Fn(Range<usize>) -> Option<&'a [u8]>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let symbols = if header.version() == 1 { VERSION_1_SYMBOLS } else { SYMBOLS };
        let mut rows = [*LOWER_CASE, *UPPER_CASE, *symbols];
        if let Some(address) = header.later_table(field::ALPHABETS) {
            match readable(address..address + 3 * LETTERS) {
                Some(table) => rows.as_flattened_mut().copy_from_slice(table),
                None => diagnostics.push(lost_table("alphabet", field::ALPHABETS)),
            }
            rows[Alphabet::Symbols as usize][..2].copy_from_slice(&SYMBOLS[..2]);
        }
        let extras = extra_characters(header, readable).unwrap_or_else(|| {
            diagnostics.push(lost_table("Unicode", field::EXTENSION));
            USUAL_EXTRAS.chars().collect()
        });
        let mut characters = std::array::from_fn(|code| match code as u8 {
            b'\r' => NEW_LINE,
            ascii @ b' '..=b'~' => ascii.into(),
            _ => ListedWord::MARK,
        });
        characters[EXTRA_CODES].iter_mut().zip(extras).for_each(|(slot, extra)| *slot = extra);
        Self { rows, characters }
    }

    pub(super) fn character(&self, zscii: usize) -> char {
        self.characters.get(zscii).copied().unwrap_or(ListedWord::MARK)
    }

    /// The ZSCII characters of the codes from [`FIRST_CODE`] up.
    pub(super) fn row(&self, alphabet: Alphabet) -> &[u8; LETTERS] {
        &self.rows[alphabet as usize]
    }

    pub(super) fn needs_escape(&self, zscii: u8) -> bool {
        !self.rows.as_flattened().contains(&zscii)
    }
}

/// Returns `None` if the story has a table of its own that cannot be read.
fn extra_characters<'a>(
    header: Header<'_>,
    readable: impl Fn(Range<usize>) -> Option<&'a [u8]>,
) -> Option<Vec<char>> {
    let word = |address: usize| word_at(readable(address..address + 2)?, 0);
    let table = match header.later_table(field::EXTENSION) {
        Some(extension) if word(extension)? >= UNICODE_WORD => word(extension + 2 * UNICODE_WORD)?,
        _ => 0,
    };
    if table == 0 {
        return Some(USUAL_EXTRAS.chars().collect());
    }
    let count = usize::from(*readable(table..table + 1)?.first()?);
    let character = |point: usize| {
        let breaks_line = |c: &char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
        char::from_u32(point as u32).filter(|c| !breaks_line(c)).unwrap_or(ListedWord::MARK)
    };
    (0..count).map(|index| word(table + 1 + 2 * index).map(character)).collect()
}

fn lost_table(name: &str, field: usize) -> Diagnostic {
    Diagnostic::error("bad-pointer", format!("the story's {name} table cannot be read"))
        .at(field..field + 2, "this leads outside what the file holds")
        .with_note("the usual characters stand in for it, so words may be misspelt")
}
