//! Breaks a line into rows.

use crate::render::Style;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Letter {
    pub(super) character: char,
    pub(super) style: Style,
}

impl Letter {
    /// In fixed text a space is a part of the layout.
    fn separates_words(&self) -> bool {
        self.character == ' ' && !self.style.fixed
    }
}

/// Breaks between words where it can, and otherwise at the edge. There is at least one row.
pub(super) fn wrap(mut line: &[Letter], columns: usize) -> Vec<&[Letter]> {
    let mut rows = Vec::new();
    while line.len() > columns {
        let gap = line[..=columns].iter().rposition(Letter::separates_words);
        let (row, rest) = line.split_at(gap.filter(|gap| *gap > 0).unwrap_or(columns));
        rows.push(row);
        line = &rest[rest.iter().take_while(|letter| letter.separates_words()).count()..];
    }
    if rows.is_empty() || !line.is_empty() {
        rows.push(line);
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Capitals are bright, so the style can change inside a word.
    fn rows(text: &str, fixed: bool, columns: usize) -> Vec<String> {
        let letter = |character: char| {
            let style = Style { fixed, bright: character.is_uppercase(), ..Style::default() };
            Letter { character, style }
        };
        let line: Vec<_> = text.chars().map(letter).collect();
        let text_of = |row: &[Letter]| row.iter().map(|letter| letter.character).collect();
        wrap(&line, columns).into_iter().map(text_of).collect()
    }

    #[test]
    fn rows_break_between_words() {
        assert_eq!(rows("one two thREE four ", false, 7), ["one two", "thREE", "four "]);
        assert_eq!(rows("exactly  ", false, 7), ["exactly"]);
        assert_eq!(rows("", false, 7), [""]);
    }

    #[test]
    fn a_long_word_and_a_fixed_line_break_only_at_the_edge() {
        assert_eq!(rows("a impossibly", false, 7), ["a", "impossi", "bly"]);
        assert_eq!(rows("  a b  c d", true, 7), ["  a b  ", "c d"]);
    }
}
