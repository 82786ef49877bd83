//! Breaks paragraphs into lines, for a machine that does not.

use crate::ir::Element;

const SPACE: Element = Element::Char(' ');

/// Puts a newline in place of the spaces before each word that would cross the screen's edge.
pub(super) fn wrap(elements: &[Element], columns: usize) -> Vec<Element> {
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
            column = advance(column, *element, columns);
            wrapped.push(*element);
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

fn width(element: Element) -> usize {
    match element {
        Element::Char(_) | Element::Block(_) | Element::Glyph(_) => 1,
        Element::Keyword(keyword) => {
            keyword.spelling().len()
                + usize::from(keyword.space_before())
                + usize::from(keyword.space_after())
        }
        _ => 0,
    }
}

/// The column after an element. It equals `columns` on a full line.
fn advance(column: usize, element: Element, columns: usize) -> usize {
    match element {
        Element::Newline => 0,
        Element::Comma if (columns / 2..columns).contains(&column) => columns,
        Element::Comma => columns / 2,
        Element::Tab { column, .. } | Element::At { column, .. } => usize::from(column) % columns,
        Element::Back => column.saturating_sub(1),
        _ => match column + width(element) {
            0 => 0,
            end => (end - 1) % columns + 1,
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::{Attribute, Text};

    fn wrapped(text: &str) -> Text {
        wrap(&Text::from(text).elements().collect::<Vec<_>>(), 10).into_iter().collect()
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
        assert_eq!(wrap(&elements, 3), elements);
    }
}
