//! A game's text and words in XML.

use std::borrow::Cow;

use super::writer::XmlWriter;
use crate::back::listing::common::{Append, Mark, Sink, View, flat_spelling};
use crate::ir::{Attribute, Element, FIRST_UDG, Text, WordId};
use crate::render::QUADRANTS;

/// The first user-defined graphic, in Unicode's private use area.
const FIRST_GLYPH: u32 = 0xE000;

impl Sink for XmlWriter {
    #[inline]
    fn put(&mut self, mark: Mark<'_>) {
        match mark {
            Mark::Chars(chars) => self.text(chars),
            Mark::Block(quadrants) => self.text(block(quadrants).encode_utf8(&mut [0; 4])),
            Mark::Glyph(code) => self.text(glyph(code).encode_utf8(&mut [0; 4])),
            Mark::LineFull => self.out().push(b'\n'),
            Mark::Newline => self.out().push_str("<br />\n"),
            Mark::Comma { ends_line: true, .. } => self.tag("br").empty(),
            Mark::Comma { doubled: true, .. } => {}
            Mark::Comma { .. } => self.tag("htab").empty(),
            Mark::Tab { column, .. } => self.tag("tab").number("cols", column).empty(),
            Mark::At { row, column, .. } => {
                self.tag("moveto").number("row", row).number("column", column).empty()
            }
            Mark::Back => self.tag("back").empty(),
            Mark::Style(attribute, value) => {
                let (element, name) = style_names(attribute);
                self.tag(element).number(name, value).empty();
            }
            Mark::ToggleInverse => self.tag("invert").empty(),
            Mark::Code(code) => self.tag("code").number("val", code).empty(),
        }
    }

    fn written(&self) -> usize {
        self.0.get_ref().len()
    }
}

fn style_names(attribute: Attribute) -> (&'static str, &'static str) {
    match attribute {
        Attribute::Ink => ("ink", "col"),
        Attribute::Paper => ("paper", "col"),
        Attribute::Flash => ("flash", "val"),
        Attribute::Bright => ("bright", "val"),
        Attribute::Inverse => ("inverse", "val"),
        Attribute::Over => ("over", "val"),
    }
}

/// The empty block is a no-break space, so that it can be told from a space.
fn block(quadrants: u8) -> char {
    if quadrants == 0 { '\u{A0}' } else { QUADRANTS[usize::from(quadrants & 15)] }
}

fn glyph(code: u8) -> char {
    char::from_u32(FIRST_GLYPH + u32::from(code.wrapping_sub(FIRST_UDG)))
        .unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// A word goes in attributes too, so it can hold no element.
pub(super) fn spelling(spelling: &Text) -> Cow<'_, str> {
    flat_spelling(spelling, |element| match element {
        Element::Block(quadrants) => block(quadrants),
        Element::Glyph(code) => glyph(code),
        _ => char::REPLACEMENT_CHARACTER,
    })
}

/// A number that is missing from the vocabulary is written as `#` and that number.
pub(super) fn word<'a>(view: &View<'a>, id: WordId) -> Cow<'a, str> {
    view.spelling(id).map_or_else(|| format!("#{id}").into(), spelling)
}
