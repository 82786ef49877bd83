//! Elements, attributes and text, written by quick-xml with UnQuill's spacing.

use quick_xml::Writer;
use quick_xml::events::{BytesComment, BytesDecl, BytesEnd, BytesStart, BytesText, Event};

use crate::back::listing::common::{Digits, USUAL_OUTPUT};
use crate::ir::Distance;

/// Writes to memory, which cannot fail.
pub(super) struct XmlWriter {
    writer: Writer<Vec<u8>>,
    /// The tag or the text that is being put together. One buffer serves them all.
    scratch: String,
}

/// A tag that is still taking attributes.
#[must_use]
pub(super) struct Tag<'a> {
    xml: &'a mut XmlWriter,
    name_len: usize,
}

impl XmlWriter {
    /// Starts with the declaration.
    pub(super) fn new() -> Self {
        let mut writer = Writer::new(Vec::with_capacity(USUAL_OUTPUT));
        writer.config_mut().add_space_before_slash_in_empty_elements = true;
        let declaration = BytesStart::from_content(r#"xml version="1.0" "#, "xml".len());
        write(&mut writer, Event::Decl(BytesDecl::from_start(declaration)));
        Self { writer, scratch: String::new() }
    }

    pub(super) fn into_bytes(self) -> Vec<u8> {
        self.writer.into_inner()
    }

    pub(super) fn written(&self) -> usize {
        self.writer.get_ref().len()
    }

    /// Starts a line at a depth of nesting.
    #[inline(always)]
    pub(super) fn line(&mut self, depth: usize) -> &mut Self {
        self.verbatim(&"\n        "[..1 + 2 * depth]);
        self
    }

    /// Names are in lower case, whatever case they are given in.
    #[inline]
    pub(super) fn tag(&mut self, name: &str) -> Tag<'_> {
        self.scratch.clear();
        self.scratch.extend(name.bytes().map(|byte| char::from(byte.to_ascii_lowercase() & 0x7F)));
        Tag { xml: self, name_len: name.len() }
    }

    #[inline(always)]
    pub(super) fn end(&mut self, name: &str) {
        write(&mut self.writer, Event::End(BytesEnd::new(name)));
    }

    pub(super) fn comment(&mut self, own_words: &str) {
        if let Ok(comment) = BytesComment::new(own_words) {
            write(&mut self.writer, Event::Comment(comment));
        }
    }

    /// Only for what cannot need escaping, and never for a game's text.
    #[inline(always)]
    pub(super) fn verbatim(&mut self, text: &str) {
        self.writer.get_mut().extend_from_slice(text.as_bytes());
    }

    pub(super) fn text(&mut self, text: &str) {
        if !text.bytes().fold(false, |any, byte| any | is_special(byte)) {
            return self.verbatim(text);
        }
        self.scratch.clear();
        push_escaped(&mut self.scratch, text);
        write(&mut self.writer, Event::Text(BytesText::from_escaped(&self.scratch)));
    }
}

impl Tag<'_> {
    #[inline(always)]
    pub(super) fn number(self, name: &str, number: impl Into<usize>) -> Self {
        self.attribute(name, |out| out.push_decimal(number.into(), 0, ' '))
    }

    /// A distance of zero keeps its sign, as it does in the game.
    #[inline(always)]
    pub(super) fn distance(self, name: &str, distance: Distance) -> Self {
        self.attribute(name, |out| {
            out.extend(distance.negative.then_some('-'));
            out.push_decimal(distance.size.into(), 0, ' ');
        })
    }

    pub(super) fn text(self, name: &str, value: &str) -> Self {
        self.attribute(name, |out| push_escaped(out, value))
    }

    /// An attribute that is 1 or absent.
    #[inline(always)]
    pub(super) fn mark(self, name: &str, is_set: bool) -> Self {
        if is_set { self.number(name, 1u8) } else { self }
    }

    #[inline(always)]
    pub(super) fn start(self) {
        let XmlWriter { writer, scratch } = self.xml;
        write(writer, Event::Start(BytesStart::from_content(scratch.as_str(), self.name_len)));
    }

    #[inline(always)]
    pub(super) fn empty(self) {
        let XmlWriter { writer, scratch } = self.xml;
        write(writer, Event::Empty(BytesStart::from_content(scratch.as_str(), self.name_len)));
    }

    #[inline(always)]
    fn attribute(self, name: &str, push_value: impl FnOnce(&mut String)) -> Self {
        let out = &mut self.xml.scratch;
        out.push(' ');
        out.push_str(name);
        out.push_str("=\"");
        push_value(out);
        out.push('"');
        self
    }
}

#[inline]
fn write(writer: &mut Writer<Vec<u8>>, event: Event<'_>) {
    // A `Vec` takes whatever it is given.
    let _ = writer.write_event(event);
}

#[inline]
fn is_special(byte: u8) -> bool {
    static SPECIAL: [bool; 256] = {
        let (mut table, mut byte) = ([true; 256], b' ');
        while byte < 0x7F {
            table[byte as usize] = matches!(byte, b'<' | b'>' | b'&' | b'"' | b'\'');
            byte += 1;
        }
        table
    };
    SPECIAL[usize::from(byte)]
}

/// Escapes as UnQuill does, which is not quite as quick-xml does. The result is ASCII.
fn push_escaped(out: &mut String, mut text: &str) {
    while let Some(index) = text.bytes().position(is_special) {
        let (plain, rest) = text.split_at(index);
        let mut rest = rest.chars();
        out.push_str(plain);
        match rest.next().unwrap_or_default() {
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '&' => out.push_str("&amp;"),
            '"' => out.push_str("&quot;"),
            '\'' => out.push_str("&#x27;"),
            '↑' => out.push('^'),
            // XML has no way to write these.
            ..' ' | '\u{FFFE}' | '\u{FFFF}' => out.push_str("&#xfffd;"),
            other => {
                out.push_str("&#x");
                out.push_hex(other as usize, 4, '0');
                out.push(';');
            }
        }
        text = rest.as_str();
    }
    out.push_str(text);
}
