//! Elements, attributes and text, with UnQuill's spacing and escapes. Tags go straight into the
//! writer's buffer: making a quick-xml event of each would double the time of a conversion.

use quick_xml::Writer;
use quick_xml::events::{BytesComment, BytesDecl, BytesStart, Event};

use crate::back::listing::common::{Append, USUAL_OUTPUT};
use crate::ir::Distance;

/// Writes to memory, which cannot fail.
pub(super) struct XmlWriter(pub(super) Writer<Vec<u8>>);

/// A tag that is still taking attributes.
#[must_use]
pub(super) struct Tag<'a>(&'a mut Vec<u8>);

impl XmlWriter {
    /// Starts with the declaration.
    pub(super) fn new() -> Self {
        let mut writer = Writer::new(Vec::with_capacity(USUAL_OUTPUT));
        let declaration = BytesStart::from_content(r#"xml version="1.0" "#, "xml".len());
        let _ = writer.write_event(Event::Decl(BytesDecl::from_start(declaration)));
        Self(writer)
    }

    /// Only for what cannot need escaping, and never for a game's text.
    #[inline(always)]
    pub(super) fn out(&mut self) -> &mut Vec<u8> {
        self.0.get_mut()
    }

    /// Starts a line at a depth of nesting.
    #[inline(always)]
    pub(super) fn line(&mut self, depth: usize) -> &mut Self {
        self.out().push_start(b"\n       ", 1 + 2 * depth);
        self
    }

    /// Names are in lower case, whatever case they are given in.
    #[inline(always)]
    pub(super) fn tag(&mut self, name: &str) -> Tag<'_> {
        self.out().push(b'<');
        self.out().extend(name.as_bytes().iter().map(u8::to_ascii_lowercase));
        Tag(self.out())
    }

    #[inline(always)]
    pub(super) fn end(&mut self, name: &str) {
        self.out().push_str("</");
        self.out().push_str(name);
        self.out().push(b'>');
    }

    pub(super) fn comment(&mut self, own_words: &str) {
        if let Ok(comment) = BytesComment::new(own_words) {
            let _ = self.0.write_event(Event::Comment(comment));
        }
    }

    pub(super) fn text(&mut self, text: &str) {
        push_escaped(self.out(), text);
    }
}

impl Tag<'_> {
    #[inline(always)]
    pub(super) fn number(self, name: &str, number: impl Into<usize>) -> Self {
        self.attribute(name, |out| out.push_number::<10>(number.into(), 0, b' '))
    }

    /// A distance of zero keeps its sign, as it does in the game.
    #[inline(always)]
    pub(super) fn distance(self, name: &str, distance: Distance) -> Self {
        self.attribute(name, |out| {
            out.push_start(b"-", distance.negative.into());
            out.push_number::<10>(distance.size.into(), 0, b' ');
        })
    }

    #[inline(always)]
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
        self.0.push(b'>');
    }

    #[inline(always)]
    pub(super) fn empty(self) {
        self.0.push_str(" />");
    }

    #[inline(always)]
    fn attribute(self, name: &str, push_value: impl FnOnce(&mut Vec<u8>)) -> Self {
        self.0.push(b' ');
        self.0.push_str(name);
        self.0.push_str("=\"");
        push_value(self.0);
        self.0.push(b'"');
        self
    }
}

/// Whether a byte is outside printable ASCII, or is one of `<>&'"`.
#[inline]
fn is_special(byte: u8) -> bool {
    // With `|` and not `||` there is no branch, so many bytes can be tested at once.
    !(b' '..=b'~').contains(&byte) | (byte | 2 == b'>') | (byte | 1 == b'\'') | (byte == b'"')
}

/// Escapes as UnQuill does, which is not quite as quick-xml does. The result is ASCII.
fn push_escaped(out: &mut Vec<u8>, mut text: &str) {
    if !text.bytes().fold(false, |any, byte| any | is_special(byte)) {
        return out.push_str(text);
    }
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
            '↑' => out.push(b'^'),
            // XML has no way to write these.
            ..' ' | '\u{FFFE}' | '\u{FFFF}' => out.push_str("&#xfffd;"),
            other => {
                out.push_str("&#x");
                out.push_number::<16>(other as usize, 4, b'0');
                out.push(b';');
            }
        }
        text = rest.as_str();
    }
    out.push_str(text);
}
