//! Which characters of a source a machine can store, and as what.

use crate::dialect::{Charset, Meaning};
use crate::ir::{Element, plain_letter};
use crate::render::QUADRANTS;

/// The Spectrum's `↑` has the code of `^`, and is on no modern keyboard.
const UP_ARROW: Element = Element::Char('↑');
const CARET: char = '^';

#[derive(Clone, Copy)]
pub(crate) struct Alphabet {
    charset: &'static Charset,
    /// Whether codes are plain ASCII, as in some machines' vocabularies, whatever `charset` says.
    is_ascii: bool,
    is_for_words: bool,
}

impl Alphabet {
    pub(crate) fn of_texts(charset: &'static Charset) -> Self {
        Self { charset, is_ascii: false, is_for_words: false }
    }

    pub(crate) fn of_words(charset: &'static Charset) -> Self {
        Self { charset, is_ascii: charset.ascii_words, is_for_words: true }
    }

    /// Appends an element's unmasked codes, or returns `None` if the machine has no such thing.
    pub(crate) fn encode(self, element: Element, codes: &mut Vec<u8>) -> Option<()> {
        match self.ascii_code(element) {
            Some(code) => codes.push(code),
            None if self.is_ascii => return None,
            None => self.charset.encode(element, codes)?,
        }
        Some(())
    }

    pub(crate) fn has(self, element: Element) -> bool {
        self.ascii_code(element).is_some() || self.encode(element, &mut Vec::new()).is_some()
    }

    /// Most characters have ASCII's code, which saves a search.
    fn ascii_code(self, element: Element) -> Option<u8> {
        let code = match element {
            Element::Char(character) if character.is_ascii() => character as u8,
            Element::Newline if self.is_ascii => b'\n',
            Element::Code(code) if self.is_ascii && code.is_ascii() => code,
            _ => return None,
        };
        (self.is_ascii || self.charset.meanings[usize::from(code)] == Meaning::Is(element))
            .then_some(code)
    }

    /// What a character of a source stands for.
    pub(crate) fn read(self, character: char) -> Option<Element> {
        let itself = Some(Element::Char(character)).filter(|_| !character.is_control());
        itself.filter(|itself| self.has(*itself)).or_else(|| {
            let block = QUADRANTS.iter().position(|quadrants| *quadrants == character);
            let block = block.map(|quadrants| Element::Block(quadrants as u8));
            block.or((character == CARET).then_some(UP_ARROW)).filter(|other| self.has(*other))
        })
    }

    /// Whether a text may hold a character that the machine may lack, since packing replaces it.
    pub(crate) fn can_draw(self, character: char) -> bool {
        !self.is_for_words && (plain_letter(character).is_some() || matches!(character, '¿' | '¡'))
    }

    /// How a source best writes a character.
    pub(crate) fn written(self, character: char) -> char {
        let is_caret = Element::Char(character) == UP_ARROW && self.read(CARET) == Some(UP_ARROW);
        if is_caret { CARET } else { character }
    }

    /// What `{code N}` stands for. A code that takes operands stays a code.
    pub(crate) fn meaning(self, code: u8) -> Element {
        match self.charset.meanings[usize::from(code)] {
            _ if self.is_ascii => Element::Char(code.into()),
            Meaning::Is(element) | Meaning::Also(element) => element,
            _ => Element::Code(code),
        }
    }
}
