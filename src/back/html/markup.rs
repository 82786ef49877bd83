//! Keeps text and HTML apart.

use std::fmt;

use serde::Serialize;

/// Finished HTML.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(super) struct Markup(String);

/// A value that can stand in an element or in a quoted attribute.
pub(super) trait Embed {
    fn embed(&self) -> Markup;
}

/// As `format!`, but each argument is escaped unless it is markup already.
macro_rules! html {
    ($format:literal $(, $argument:expr)* $(,)?) => {{
        let trusted = format!(concat!($format) $(, $crate::back::html::markup::Embed::embed(&$argument))*);
        $crate::back::html::markup::Markup::trusted(trusted)
    }};
}
pub(super) use html;

impl Markup {
    /// Only for [`html`].
    pub(super) fn trusted(html: String) -> Self {
        Self(html)
    }

    pub(super) fn join(parts: impl IntoIterator<Item = Self>, separator: &'static str) -> Self {
        Self(parts.into_iter().map(|part| part.0).collect::<Vec<_>>().join(separator))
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
    fn embed(&self) -> Markup {
        self.clone()
    }
}

impl<T: Embed + ?Sized> Embed for &T {
    fn embed(&self) -> Markup {
        T::embed(self)
    }
}

impl<T: Embed> Embed for Option<T> {
    fn embed(&self) -> Markup {
        self.as_ref().map(T::embed).unwrap_or_default()
    }
}

macro_rules! embed_as_text {
    ($($type:ty),*) => {$(
        impl Embed for $type {
            fn embed(&self) -> Markup {
                Markup(escape(&self.to_string()))
            }
        }
    )*};
}
embed_as_text!(str, String, u8, u32, usize, i32);

pub(super) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            '\n' => escaped += "&#10;",
            _ if character.is_control() => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// A `data:` address that holds a PNG.
pub(super) fn png_address(bytes: &[u8]) -> String {
    const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let mut address = String::from("data:image/png;base64,");
    for chunk in bytes.chunks(3) {
        let bits = (0..3).fold(0, |bits, n| bits << 8 | usize::from(*chunk.get(n).unwrap_or(&0)));
        let digit = |n: usize| char::from(DIGITS[bits >> (18 - 6 * n) & 63]);
        address.extend((0..4).map(|n| if n <= chunk.len() { digit(n) } else { '=' }));
    }
    address
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_escaped_once() {
        let inner = html!("<b>{}</b>", "\"<&\u{1b}");
        assert_eq!(html!("<i>{}</i>", inner).0, "<i><b>&quot;&lt;&amp;\u{fffd}</b></i>");
    }

    #[test]
    fn base64_is_padded_as_rfc_4648_says() {
        for (bytes, digits) in [("f", "Zg=="), ("fo", "Zm8="), ("foobar", "Zm9vYmFy")] {
            assert_eq!(png_address(bytes.as_bytes()), format!("data:image/png;base64,{digits}"));
        }
    }
}
