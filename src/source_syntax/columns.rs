//! Follows a text across the screen, to find where its rows end.

use crate::ir::Element;

pub(crate) fn width(element: Element) -> usize {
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
pub(crate) fn advance(column: usize, element: Element, columns: usize) -> usize {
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
