//! Text that is ready to show: characters, line breaks and styles.

use super::Style;

/// It has no newline after its last line. The reader's program wraps lines that are too long.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Flow {
    /// UTF-8. A `String` could not take a row of ASCII in one step.
    text: Vec<u8>,
    /// The offset at which each style starts. Before the first, the style is the default.
    styles: Vec<(usize, Style)>,
    current: Style,
    /// The text stops at a bad code, where the original starts a new game.
    pub(crate) faults: bool,
}

impl Flow {
    pub(super) fn clear(&mut self) {
        self.text.clear();
        self.styles.clear();
        (self.current, self.faults) = (Style::default(), false);
    }

    pub(super) fn push(&mut self, character: char, style: Style) {
        self.extend([character].into_iter(), style);
    }

    #[inline]
    pub(super) fn extend(&mut self, characters: impl Iterator<Item = char>, style: Style) {
        let start = self.text.len();
        for character in characters {
            match character.is_ascii() {
                true => self.text.push(character as u8),
                false => self.text.extend(character.encode_utf8(&mut [0; 4]).bytes()),
            }
        }
        self.style_from(start, style);
    }

    /// As `extend`, for characters that are known to be ASCII.
    #[inline]
    pub(super) fn extend_ascii(&mut self, characters: impl Iterator<Item = char>, style: Style) {
        let start = self.text.len();
        self.text.extend(characters.map(|character| character as u8));
        self.style_from(start, style);
    }

    #[inline]
    fn style_from(&mut self, start: usize, style: Style) {
        if style != self.current && self.text.len() > start {
            self.styles.push((start, style));
            self.current = style;
        }
    }

    /// A line ends without a background, which would otherwise run to the reader's margin.
    pub(super) fn newline(&mut self) {
        self.push(
            '\n',
            if self.current.has_background() { Style::default() } else { self.current },
        );
    }

    /// A space between two words, which shows a background only if both of them do.
    pub(super) fn space_before(&mut self, next: Style) {
        let shared = !self.current.has_background() || next.has_background();
        self.push(' ', if shared { self.current } else { next });
    }

    /// The characters alone.
    pub(crate) fn text(&self) -> &str {
        str::from_utf8(&self.text).unwrap_or_default()
    }

    /// Stretches of one style, none of them empty.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (&str, Style)> {
        let text = self.text();
        let starts = [(0, Style::default())].into_iter().chain(self.styles.iter().copied());
        let ends = self.styles.iter().map(|(start, _)| *start).chain([self.text.len()]);
        (starts.zip(ends))
            .filter(|((start, _), end)| start < end)
            .map(|((start, style), end)| (&text[start..end], style))
    }
}
