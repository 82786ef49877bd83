//! Builds HTML in such a way that text is always escaped.

use std::fmt::{self, Write};

/// Finished HTML. It is made only from literals in our code, escaped text and other markup.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Markup(String);

/// A value that can stand in an element or in a quoted attribute.
pub(super) trait Embed {
    fn embed(&self, out: &mut Markup);
}

/// As `write!`, but each argument is escaped unless it is markup already. Only `{}` is known.
macro_rules! put {
    ($out:expr, $format:literal $(, $argument:expr)* $(,)?) => {{
        use $crate::back::html::markup::{Markup, literals};
        let out: &mut Markup = &mut $out;
        let mut literals = const { literals::<{ [""$(, stringify!($argument))*].len() }>($format) }.into_iter();
        out.push_literal(literals.next());
        $(
            $crate::back::html::markup::Embed::embed(&$argument, out);
            out.push_literal(literals.next());
        )*
    }};
}

/// As [`put`], but gives new markup.
macro_rules! html {
    ($($arguments:tt)*) => {{
        let mut markup = $crate::back::html::markup::Markup::with_room();
        $crate::back::html::markup::put!(markup, $($arguments)*);
        markup
    }};
}
pub(super) use {html, put};

/// The parts of a format around its `{}` marks. The wrong number of marks fails to compile.
pub(super) const fn literals<const N: usize>(mut format: &'static str) -> [&'static str; N] {
    let (mut parts, mut count, mut at) = ([""; N], 0, 0);
    while at < format.len() {
        at += 1;
        if format.as_bytes()[at - 1] == b'{' {
            parts[count] = format.split_at(at - 1).0;
            (format, count, at) = (format.split_at(at + 1).1, count + 1, 0);
        }
    }
    assert!(count + 1 == N, "each argument needs a mark");
    parts[count] = format;
    parts
}

impl Markup {
    /// Empty, with the capacity for a usual link or sentence.
    pub(super) fn with_room() -> Self {
        Self(String::with_capacity(120))
    }

    #[inline]
    pub(super) fn push_literal(&mut self, literal: Option<&'static str>) {
        self.0.extend(literal);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn join(parts: impl IntoIterator<Item: Embed>, separator: &'static str) -> Self {
        let mut joined = Self::default();
        for (index, part) in parts.into_iter().enumerate() {
            joined.push_literal((index > 0).then_some(separator));
            part.embed(&mut joined);
        }
        joined
    }
}

impl FromIterator<Self> for Markup {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        Self(parts.into_iter().map(|part| part.0).collect())
    }
}

impl fmt::Display for Markup {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl Embed for Markup {
    fn embed(&self, out: &mut Markup) {
        out.0 += &self.0;
    }
}

impl<T: Embed + ?Sized> Embed for &T {
    fn embed(&self, out: &mut Markup) {
        T::embed(self, out);
    }
}

impl<T: Embed> Embed for Option<T> {
    fn embed(&self, out: &mut Markup) {
        self.iter().for_each(|value| value.embed(out));
    }
}

impl Embed for String {
    fn embed(&self, out: &mut Markup) {
        self.as_str().embed(out);
    }
}

impl Embed for str {
    fn embed(&self, out: &mut Markup) {
        // Most text needs no escape, which a pass with no early exit finds many bytes at a time.
        // In UTF-8, the control characters above ASCII start with 0xC2.
        let is_special = |byte| matches!(byte, ..b' ' | b'&' | b'<' | b'>' | b'"' | 0x7F | 0xC2);
        if !self.bytes().fold(false, |found, byte| found | is_special(byte)) {
            return out.0.push_str(self);
        }
        for character in self.chars() {
            match character {
                '&' => out.0 += "&amp;",
                '<' => out.0 += "&lt;",
                '>' => out.0 += "&gt;",
                '"' => out.0 += "&quot;",
                _ if character.is_control() && character != '\n' => out.0.push('\u{FFFD}'),
                _ => out.0.push(character),
            }
        }
    }
}

macro_rules! embed_numbers {
    ($($type:ty),*) => {$(
        impl Embed for $type {
            fn embed(&self, out: &mut Markup) {
                // Writing to a string cannot fail.
                let _ = write!(out.0, "{self}");
            }
        }
    )*};
}
embed_numbers!(u8, u32, usize, i32);

#[test]
fn text_is_escaped_once() {
    let inner = html!("<b>{}</b>", "\"<&\u{1b}\u{85}£");
    assert_eq!(html!("<i>{}</i>", inner).0, "<i><b>&quot;&lt;&amp;\u{fffd}\u{fffd}£</b></i>");
}
