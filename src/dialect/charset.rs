//! A machine's character codes, for decoding and for encoding.

use std::ops::RangeInclusive;

use crate::ir::{Attribute, Element, Text, TextBuilder, Word};

/// What one code means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    Is(Element),
    /// A second code for an element, which is read but never written.
    Also(Element),
    /// Takes one operand.
    Style(Attribute),
    /// Takes two operands.
    Tab,
    /// Takes two operands.
    At,
}

pub(crate) struct Charset {
    /// Ends a text, even where it stands as an operand.
    pub(crate) end: u8,
    /// Stored bytes are the codes XORed with this.
    pub(crate) mask: u8,
    /// The codes that a text can hold.
    pub(crate) codes: RangeInclusive<u8>,
    /// Whether the vocabulary is ASCII with bit 7 set at will, whatever texts are.
    pub(crate) ascii_words: bool,
    pub(crate) meanings: [Meaning; 256],
    /// Whether each code means the printable character that it is in ASCII.
    pub(super) is_ascii: [bool; 256],
}

/// In a row of characters, marks a graphic that Unicode's basic plane lacks.
const NO_CHARACTER: char = '?';

/// Gives the codes from `first` up the characters of a string.
pub(super) const fn assign(meanings: &mut [Meaning; 256], first: u8, characters: &str) {
    let (mut code, mut rest) = (first as usize, characters.as_bytes());
    while !rest.is_empty() {
        let character;
        (character, rest) = split_character(rest);
        meanings[code] = Meaning::Is(match character {
            NO_CHARACTER => Element::Glyph(code as u8),
            _ => Element::Char(character),
        });
        code += 1;
    }
}

/// Decodes UTF-8, since `str::chars` cannot be used in a constant.
const fn split_character(utf8: &[u8]) -> (char, &[u8]) {
    let ones = utf8[0].leading_ones() as usize;
    let (mut scalar, mut len) = ((utf8[0] & (0x7F >> ones)) as u32, 1);
    while len < ones {
        scalar = scalar << 6 | (utf8[len] & 0x3F) as u32;
        len += 1;
    }
    (char::from_u32(scalar).expect("a `str` is UTF-8"), utf8.split_at(len).1)
}

impl Charset {
    /// The Quill's usual storage, in which every bit of a text is inverted.
    pub(super) const fn inverted(end: u8, meanings: [Meaning; 256]) -> Self {
        let (mut is_ascii, mut code) = ([false; 256], b' ' as usize);
        while code <= b'~' as usize {
            is_ascii[code] =
                matches!(meanings[code], Meaning::Is(Element::Char(c)) if c as usize == code);
            code += 1;
        }
        Self { end, mask: 0xFF, codes: 0..=0xFF, ascii_words: false, meanings, is_ascii }
    }

    /// Every code as ASCII if it is printable there, and as a stray code if not.
    pub(crate) const fn ascii_meanings() -> [Meaning; 256] {
        let mut meanings = [Meaning::Tab; 256];
        let mut index = 0;
        while index < meanings.len() {
            meanings[index] = Meaning::Is(match index as u8 {
                code @ b' '..=b'~' => Element::Char(code as char),
                code => Element::Code(code),
            });
            index += 1;
        }
        meanings
    }

    /// Decodes unmasked codes. A code that lacks its operands stays a stray code.
    pub(crate) fn decode(&self, codes: &[u8]) -> Text {
        let mut text = TextBuilder::with_capacity(codes.len() + codes.len() / 8);
        let mut rest = codes;
        while let [code, after @ ..] = rest {
            let is_ascii = |code: &&u8| self.is_ascii[usize::from(**code)];
            if is_ascii(&code) {
                let run;
                (run, rest) = rest.split_at(1 + after.iter().take_while(is_ascii).count());
                text.push_ascii(run);
                continue;
            }
            let element;
            (element, rest) = match (self.meanings[usize::from(*code)], after) {
                (Meaning::Is(element) | Meaning::Also(element), _) => (element, after),
                (Meaning::Style(attribute), [value, after @ ..]) => {
                    (Element::Style(attribute, *value), after)
                }
                (Meaning::Tab, &[column, high, ref after @ ..]) => {
                    (Element::Tab { column, high }, after)
                }
                (Meaning::At, &[row, column, ref after @ ..]) => {
                    (Element::At { row, column }, after)
                }
                _ => (Element::Code(*code), after),
            };
            text.push(element);
        }
        text.finish()
    }

    /// Decodes a vocabulary entry as it is stored, without the spaces that pad it.
    pub(crate) fn decode_word(&self, stored: [u8; Word::LETTERS]) -> Text {
        let kept_bits = if self.ascii_words { 0x7F } else { 0xFF };
        let codes = stored.map(|byte| (byte ^ self.mask) & kept_bits);
        let padding = codes.iter().rev().take_while(|&&code| code == b' ').count();
        let codes = &codes[..codes.len() - padding];
        match self.ascii_words {
            true => codes.iter().map(|&code| Element::Char(code.into())).collect(),
            false => self.decode(codes),
        }
    }

    /// Appends an element's unmasked codes, or returns `None` if the machine has no such thing.
    pub(crate) fn encode(&self, element: Element, codes: &mut Vec<u8>) -> Option<()> {
        let code_of = |meaning| self.meanings.iter().position(|m| *m == meaning).map(|i| i as u8);
        let encoded: &[u8] = match element {
            Element::Code(code) => &[code],
            _ if let Some(code) = code_of(Meaning::Is(element)) => &[code],
            Element::Style(attribute, value) => &[code_of(Meaning::Style(attribute))?, value],
            Element::Tab { column, high } => &[code_of(Meaning::Tab)?, column, high],
            Element::At { row, column } => &[code_of(Meaning::At)?, row, column],
            _ => return None,
        };
        let can_be_stored = |code: &u8| *code != self.end && self.codes.contains(code);
        encoded.iter().all(can_be_stored).then(|| codes.extend(encoded))
    }
}
