//! Decoded game text: characters, glyphs, layout and style.

use std::fmt;

use super::Keyword;

/// A way in which text can be styled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Attribute {
    Ink,
    Paper,
    Flash,
    Bright,
    Inverse,
    Over,
}

impl Attribute {
    pub(crate) const ALL: [Self; 6] =
        [Self::Ink, Self::Paper, Self::Flash, Self::Bright, Self::Inverse, Self::Over];
}

/// One unit of a text. Each maps back to the machine's bytes, so a text can be packed again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Element {
    /// A printable character.
    Char(char),
    /// Quadrant graphics: bit 0 is top right, 1 top left, 2 bottom right, 3 bottom left.
    Block(u8),
    /// A user-defined graphic or other character without a Unicode form, by its machine code.
    Glyph(u8),
    Keyword(Keyword),
    Newline,
    /// Spaces up to the next half of the line.
    Comma,
    /// One column back.
    Back,
    /// Spaces up to a column, on the next line if it is already past. The ROM ignores `high`.
    Tab {
        column: u8,
        high: u8,
    },
    At {
        row: u8,
        column: u8,
    },
    /// Lasts to the end of this text. The value is the machine's own number.
    Style(Attribute, u8),
    /// Any other code. The interpreter's `Screen::controls` say what it does.
    Code(u8),
}

/// A run of characters, or one element that is not a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Piece<'a> {
    Chars(&'a str),
    Other(Element),
}

/// A description or a message.
// Characters are stored as they are, so that runs can be copied whole. Every other element is a
// control character, its tag, followed by its operands as characters below U+0100.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Text(String);

mod tag {
    pub const BLOCK: u8 = 0;
    pub const GLYPH: u8 = 1;
    pub const KEYWORD: u8 = 2;
    pub const NEWLINE: u8 = 3;
    pub const COMMA: u8 = 4;
    pub const BACK: u8 = 5;
    pub const TAB: u8 = 6;
    pub const AT: u8 = 7;
    pub const STYLE: u8 = 8;
    pub const CODE: u8 = 9;
}

#[inline]
fn spell(element: Element, mut push: impl FnMut(char)) {
    let bytes: &[u8] = match element {
        Element::Char(character) if character >= ' ' => return push(character),
        Element::Char('\n') | Element::Newline => &[tag::NEWLINE],
        Element::Char(control) => &[tag::CODE, control as u8],
        Element::Block(quadrants) => &[tag::BLOCK, quadrants],
        Element::Glyph(code) => &[tag::GLYPH, code],
        Element::Keyword(keyword) => &[tag::KEYWORD, keyword.0],
        Element::Comma => &[tag::COMMA],
        Element::Back => &[tag::BACK],
        Element::Tab { column, high } => &[tag::TAB, column, high],
        Element::At { row, column } => &[tag::AT, row, column],
        Element::Style(attribute, value) => &[tag::STYLE, attribute as u8, value],
        Element::Code(code) => &[tag::CODE, code],
    };
    bytes.iter().for_each(|&byte| push(byte.into()));
}

/// Makes a text that is mostly runs of ASCII, and checks once, at the end, that it is UTF-8.
pub(crate) struct TextBuilder(Vec<u8>);

impl TextBuilder {
    pub(crate) fn with_capacity(bytes: usize) -> Self {
        Self(Vec::with_capacity(bytes))
    }

    /// Only for printable characters.
    pub(crate) fn push_ascii(&mut self, ascii: &[u8]) {
        debug_assert!(ascii.iter().all(|byte| (b' '..=b'~').contains(byte)));
        self.0.extend_from_slice(ascii);
    }

    #[inline]
    pub(crate) fn push(&mut self, element: Element) {
        spell(element, |character| match character.is_ascii() {
            true => self.0.push(character as u8),
            false => self.0.extend(character.encode_utf8(&mut [0; 4]).bytes()),
        });
    }

    pub(crate) fn finish(self) -> Text {
        Text(String::from_utf8(self.0).unwrap_or_default())
    }
}

impl Text {
    pub(crate) fn push(&mut self, element: Element) {
        spell(element, |character| self.0.push(character));
    }

    /// Whether the text has no elements at all.
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The stored form, which holds each character's UTF-8. IFIDs are hashes of it, so it must
    /// stay the same from release to release.
    pub(crate) fn as_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }

    pub(crate) fn pieces(&self) -> Pieces<'_> {
        Pieces(&self.0)
    }

    pub(crate) fn elements(&self) -> impl Iterator<Item = Element> + '_ {
        self.pieces().flat_map(|piece| {
            let (chars, other) = match piece {
                Piece::Chars(chars) => (chars, None),
                Piece::Other(element) => ("", Some(element)),
            };
            chars.chars().map(Element::Char).chain(other)
        })
    }

    pub(crate) fn has_glyphs(&self) -> bool {
        // An operand can look like the tag, so this only rules texts out.
        self.0.contains(char::from(tag::GLYPH))
            && self.pieces().any(|piece| matches!(piece, Piece::Other(Element::Glyph(_))))
    }

    /// The text as a string, if it holds nothing but characters.
    pub(crate) fn as_chars(&self) -> Option<&str> {
        self.0.bytes().all(|byte| byte >= b' ').then_some(&self.0)
    }
}

impl From<&str> for Text {
    fn from(chars: &str) -> Self {
        chars.chars().map(Element::Char).collect()
    }
}

impl FromIterator<Element> for Text {
    fn from_iter<I: IntoIterator<Item = Element>>(elements: I) -> Self {
        let mut text = Self::default();
        elements.into_iter().for_each(|element| text.push(element));
        text
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.pieces()).finish()
    }
}

/// Looks at eight bytes at a time. Only a byte below a space borrows when spaces are taken away.
#[inline]
fn len_before_tag(bytes: &[u8]) -> usize {
    const SPACES: u64 = u64::from_le_bytes([b' '; 8]);
    const TOP_BITS: u64 = u64::from_le_bytes([0x80; 8]);
    let (blocks, rest) = bytes.as_chunks();
    for (index, block) in blocks.iter().map(|block| u64::from_le_bytes(*block)).enumerate() {
        let tags = block.wrapping_sub(SPACES) & !block & TOP_BITS;
        if tags != 0 {
            return 8 * index + tags.trailing_zeros() as usize / 8;
        }
    }
    8 * blocks.len() + rest.iter().take_while(|&&byte| byte >= b' ').count()
}

pub(crate) struct Pieces<'a>(&'a str);

impl Pieces<'_> {
    fn byte(&mut self) -> u8 {
        let mut chars = self.0.chars();
        let byte = chars.next().map_or(0, |c| c as u8);
        self.0 = chars.as_str();
        byte
    }
}

impl<'a> Iterator for Pieces<'a> {
    type Item = Piece<'a>;

    #[inline]
    fn next(&mut self) -> Option<Piece<'a>> {
        if *self.0.as_bytes().first()? >= b' ' {
            let end = len_before_tag(self.0.as_bytes());
            let (chars, rest) = self.0.split_at(end);
            self.0 = rest;
            return Some(Piece::Chars(chars));
        }
        Some(Piece::Other(match self.byte() {
            tag::BLOCK => Element::Block(self.byte()),
            tag::GLYPH => Element::Glyph(self.byte()),
            tag::KEYWORD => Element::Keyword(Keyword(self.byte())),
            tag::NEWLINE => Element::Newline,
            tag::COMMA => Element::Comma,
            tag::BACK => Element::Back,
            tag::TAB => Element::Tab { column: self.byte(), high: self.byte() },
            tag::AT => Element::At { row: self.byte(), column: self.byte() },
            tag::STYLE => Element::Style(Attribute::ALL[usize::from(self.byte())], self.byte()),
            _ => Element::Code(self.byte()),
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_element_comes_back_as_it_went_in() {
        let elements = [
            Element::Char('£'),
            Element::Block(0),
            Element::Glyph(0x90),
            Element::Keyword(Keyword(0xCC)),
            Element::Newline,
            Element::Comma,
            Element::Back,
            Element::Tab { column: 3, high: 255 },
            Element::Char('a'),
            Element::At { row: 0, column: 65 },
            Element::Style(Attribute::Over, 1),
            Element::Code(7),
        ];
        let text: Text = elements.into_iter().collect();
        assert_eq!(text.elements().collect::<Vec<_>>(), elements);
    }
}
