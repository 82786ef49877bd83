//! Pieces of a source that know their place in it: lines, words and comments.

use std::ops::Range;

use crate::ir::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    pub(super) start: usize,
}

impl From<Token<'_>> for Span {
    fn from(token: Token<'_>) -> Self {
        (token.start..token.end()).into()
    }
}

impl<'a> Token<'a> {
    pub(super) fn end(self) -> usize {
        self.start + self.text.len()
    }

    pub(super) fn is_empty(self) -> bool {
        self.text.is_empty()
    }

    pub(super) fn is(self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    /// From the start of this to the end of another.
    pub(super) fn through(self, last: Self) -> Range<usize> {
        self.start..last.end()
    }

    pub(super) fn before(self, offset: usize) -> Self {
        Self { text: &self.text[..offset], ..self }
    }

    pub(super) fn after(self, offset: usize) -> Self {
        Self { text: &self.text[offset..], start: self.start + offset }
    }

    /// The part of this that lies at some offsets of the whole source.
    pub(super) fn part(self, range: Range<usize>) -> Self {
        self.before(range.end - self.start).after(range.start - self.start)
    }

    pub(super) fn strip_prefix(self, prefix: char) -> Option<Self> {
        self.text.starts_with(prefix).then(|| self.after(prefix.len_utf8()))
    }

    pub(super) fn trim_end(self) -> Self {
        self.before(self.text.trim_end().len())
    }

    pub(super) fn trim(self) -> Self {
        self.after(self.text.len() - self.text.trim_start().len()).trim_end()
    }

    pub(super) fn split(self, separator: u8) -> impl Iterator<Item = Self> {
        self.text.split(char::from(separator)).scan(self.start, |next, text| {
            let start = std::mem::replace(next, *next + text.len() + 1);
            Some(Self { text, start })
        })
    }

    pub(super) fn lines(self) -> impl Iterator<Item = Self> {
        self.split(b'\n')
    }

    /// The lines that hold more than a comment.
    pub(super) fn statements(self) -> impl Iterator<Item = Self> {
        self.lines().filter(|line| line.words().next().is_some() && !line.is_foreign_comment())
    }

    /// A comment as other languages write it, which is reported once and then passed over.
    pub(super) fn is_foreign_comment(self) -> bool {
        self.text.trim_start().starts_with("//")
    }

    /// The words of a line, up to its comment.
    pub(super) fn words(self) -> Words<'a> {
        Words { rest: self, end: self.start }
    }

    /// A line's comment, with its `;`, or an empty token at its end.
    pub(super) fn comment(self) -> Self {
        let mut words = self.words();
        words.by_ref().for_each(drop);
        words.rest
    }

    /// What stands between double quotes.
    pub(super) fn unquoted(self) -> Option<Self> {
        let inner = self.strip_prefix('"')?;
        Some(inner.before(inner.text.strip_suffix('"')?.len()))
    }

    /// A number in decimal, in hexadecimal after `$` or `0x`, or in binary after `%`.
    /// One that is too large gives the largest there is.
    pub(super) fn number(self) -> Option<usize> {
        let bases = [("$", 16), ("0x", 16), ("0X", 16), ("%", 2), ("", 10)];
        let (digits, radix) = bases
            .into_iter()
            .find_map(|(mark, radix)| Some((self.text.strip_prefix(mark)?, radix)))?;
        (!digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix)))
            .then(|| usize::from_str_radix(digits, radix).unwrap_or(usize::MAX))
    }
}

/// Words are separated by white space or commas. Double quotes hold a word together.
#[derive(Clone)]
pub(super) struct Words<'a> {
    rest: Token<'a>,
    end: usize,
}

impl<'a> Words<'a> {
    pub(super) fn peek(&self) -> Option<Token<'a>> {
        self.clone().next()
    }

    /// The end of the last word that was taken.
    pub(super) fn end(&self) -> usize {
        self.end
    }

    pub(super) fn next_if(&mut self, wanted: impl Fn(Token<'a>) -> bool) -> Option<Token<'a>> {
        self.peek().filter(|word| wanted(*word)).and_then(|_| self.next())
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let separates = |c: char| c.is_whitespace() || c == ',';
        let skipped = self.rest.text.find(|c| !separates(c)).unwrap_or(self.rest.text.len());
        self.rest = self.rest.after(skipped);
        let text = self.rest.text;
        let quoted = text.strip_prefix('"').and_then(|inner| inner.find('"')).map(|len| len + 2);
        let len = quoted.or_else(|| text.find(|c| separates(c) || c == ';')).unwrap_or(text.len());
        let word = Some(self.rest.before(len)).filter(|word| !word.is_empty())?;
        (self.rest, self.end) = (self.rest.after(len), word.end());
        Some(word)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_hide_separators_and_comments() {
        let line = Token { text: "\tEQ 5,1 \"a; b\";note", start: 10 };
        let words: Vec<_> = line.words().map(|word| (word.text, word.start)).collect();
        assert_eq!(words, [("EQ", 11), ("5", 14), ("1", 16), ("\"a; b\"", 18)]);
        assert_eq!(line.comment(), Token { text: ";note", start: 24 });
    }
}
