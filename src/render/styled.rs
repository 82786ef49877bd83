//! A string with a style for each character. Styles change seldom, so only the changes are kept.

use std::ops::Range;

use super::Style;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Styled {
    text: String,
    /// The offset at which each style starts. Before the first, the style is the default.
    changes: Vec<(usize, Style)>,
}

impl Styled {
    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn last_style(&self) -> Style {
        self.changes.last().map_or(Style::default(), |change| change.1)
    }

    #[inline]
    pub(super) fn push(&mut self, character: char, style: Style) {
        self.change_to(style);
        self.text.push(character);
    }

    #[inline]
    pub(super) fn push_str(&mut self, text: &str, style: Style) {
        if !text.is_empty() {
            self.change_to(style);
            self.text.push_str(text);
        }
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.text.truncate(len);
        self.changes.truncate(self.changes.partition_point(|change| change.0 < len));
    }

    pub(super) fn whole(&self) -> Stretch<'_> {
        Stretch { text: &self.text, start: 0, changes: &self.changes }
    }

    #[inline]
    fn change_to(&mut self, style: Style) {
        if style != self.last_style() {
            self.changes.push((self.text.len(), style));
        }
    }
}

/// A part of a [`Styled`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stretch<'a> {
    pub(crate) text: &'a str,
    start: usize,
    changes: &'a [(usize, Style)],
}

impl<'a> Stretch<'a> {
    /// By byte offsets in its own text.
    #[inline]
    pub(super) fn slice(self, range: Range<usize>) -> Self {
        Self { start: self.start + range.start, text: &self.text[range], ..self }
    }

    /// Without its first characters.
    pub(super) fn skip(self, count: usize) -> Self {
        let len = self.text.len();
        self.slice(self.text.char_indices().nth(count).map_or(len, |(offset, _)| offset)..len)
    }

    /// Its parts of one style, none of them empty.
    #[inline]
    pub(super) fn runs(self) -> impl Iterator<Item = (&'a str, Style)> {
        let passed = self.changes.partition_point(|change| change.0 <= self.start);
        let (earlier, later) = self.changes.split_at(passed);
        let mut style = earlier.last().map_or(Style::default(), |change| change.1);
        let (mut rest, mut start, mut later) = (self.text, self.start, later.iter());
        std::iter::from_fn(move || {
            let (end, next_style) = later.next().copied().unwrap_or((usize::MAX, style));
            let run;
            (run, rest) = rest.split_at(rest.len().min(end - start));
            start += run.len();
            (!run.is_empty()).then(|| (run, std::mem::replace(&mut style, next_style)))
        })
    }

    pub(super) fn cells(self) -> impl Iterator<Item = (char, Style)> {
        self.runs().flat_map(|(run, style)| run.chars().map(move |character| (character, style)))
    }
}
