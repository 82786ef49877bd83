//! A machine's character codes, for decoding and for encoding.

use crate::ir::{Attribute, Element, Text};

/// What one code means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    Is(Element),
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
    pub(crate) meanings: [Meaning; 256],
}

impl Charset {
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
        let mut text = Text::with_capacity(codes.len() + codes.len() / 8);
        let mut rest = codes;
        while let [code, after @ ..] = rest {
            let element;
            (element, rest) = match (self.meanings[usize::from(*code)], after) {
                (Meaning::Is(element), _) => (element, after),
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
        text
    }

    /// Appends an element's unmasked codes, or returns `None` if the machine has no such thing.
    pub(crate) fn encode(&self, element: Element, codes: &mut Vec<u8>) -> Option<()> {
        let code_of = |meaning| self.meanings.iter().position(|m| *m == meaning).map(|i| i as u8);
        let encoded: &[u8] = match element {
            Element::Code(code) => &[code],
            Element::Style(attribute, value) => &[code_of(Meaning::Style(attribute))?, value],
            Element::Tab { column, high } => &[code_of(Meaning::Tab)?, column, high],
            Element::At { row, column } => &[code_of(Meaning::At)?, row, column],
            _ => &[code_of(Meaning::Is(element))?],
        };
        (!encoded.contains(&self.end)).then(|| codes.extend(encoded))
    }
}
