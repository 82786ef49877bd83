//! Breaks paragraphs into lines, for a machine that does not.

use super::columns::{advance, width};
use crate::ir::{Element, Screen};

const SPACE: Element = Element::Char(' ');

/// Puts a newline in place of the spaces before each word that would cross the screen's edge.
pub(crate) fn wrap(elements: &[Element], screen: &Screen) -> Vec<Element> {
    let columns = usize::from(screen.columns);
    let mut wrapped = Vec::with_capacity(elements.len());
    let (mut column, mut rest) = (0, elements);
    while !rest.is_empty() {
        let (spaces, after) = rest.split_at(rest.iter().take_while(|e| **e == SPACE).count());
        let len = after.iter().take_while(|element| !ends_word(**element)).count();
        let width: usize = after[..len].iter().map(|element| width(*element)).sum();
        let is_too_long = width > 0 && column > 0 && column + spaces.len() + width > columns;
        let lead = if is_too_long { &[Element::Newline] } else { spaces };
        let word;
        (word, rest) = after.split_at(len.max(1).min(after.len()));
        for element in lead.iter().chain(word) {
            // The cursor has moved down already, so the newline would leave a blank row.
            let is_needless =
                *element == Element::Newline && column == columns && screen.leaves_full_row;
            column = advance(column, *element, columns);
            wrapped.extend((!is_needless).then_some(*element));
        }
    }
    wrapped
}

fn ends_word(element: Element) -> bool {
    element == SPACE
        || matches!(
            element,
            Element::Newline | Element::Comma | Element::Tab { .. } | Element::At { .. }
        )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::{Attribute, Dialect, Text};

    fn screen(columns: u8, leaves_full_row: bool) -> Screen {
        Screen { columns, leaves_full_row, ..Dialect::SpectrumC.interpreter().screen }
    }

    #[test]
    fn a_cursor_that_leaves_a_full_row_needs_no_newline() {
        let elements: Vec<_> = Text::from("abc de fg").elements().collect();
        assert_eq!(Text::from_iter(wrap(&elements, &screen(3, true))), Text::from("abcde\nfg"));
    }

    fn wrapped(text: &str) -> Text {
        wrap(&Text::from(text).elements().collect::<Vec<_>>(), &screen(10, false))
            .into_iter()
            .collect()
    }

    #[test]
    fn a_word_may_end_in_the_last_column() {
        assert_eq!(wrapped("abcd efghi jk lmnopqrs"), Text::from("abcd efghi\njk\nlmnopqrs"));
    }

    #[test]
    fn a_word_wider_than_the_screen_runs_on() {
        assert_eq!(wrapped("a bcdefghijklm nopqrst u"), Text::from("a\nbcdefghijklm nopqrst\nu"));
    }

    #[test]
    fn colours_take_no_room() {
        let ink = Element::Style(Attribute::Ink, 2);
        let elements = [Element::Char('a'), SPACE, ink, Element::Char('b'), ink];
        assert_eq!(wrap(&elements, &screen(3, false)), elements);
    }
}
