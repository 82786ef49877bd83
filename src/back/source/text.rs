//! A text as lines of characters and escapes, which no editor's tidying can change.

use super::put_attribute;
use crate::ir::{Attribute, Element, FIRST_UDG, Game, Text};
use crate::source_syntax::{
    Alphabet, CONFLICT_MARKS, Escape, Spelled, advance, comment_lookalike, width,
};

/// The escape that stands for nothing. It keeps spaces, `/` and `;` from a line's ends.
pub(super) const GUARD: &str = "{}";

/// Writes one line of source for each row of the screen, where the rows are the author's.
pub(super) fn put_text(out: &mut String, game: &Game, text: &Text) {
    let alphabet = Alphabet::of_texts(game.dialect().definition().charset);
    let screen = &game.interpreter.screen;
    let columns = usize::from(screen.columns);
    let (mut line, mut column) = (String::new(), 0);
    let elements: Vec<Element> = text.elements().collect();
    let mut row_is_open = true;
    for (index, &element) in elements.iter().enumerate() {
        if column == columns && row_is_open && !screen.wraps_words && starts_row(&elements[index..])
        {
            row_is_open = false;
            put_line(out, &mut line, true);
        }
        match element {
            Element::Newline => put_line(out, &mut line, false),
            _ => put_element(&mut line, game, alphabet, element),
        }
        row_is_open |= !matches!(element, Element::Style(..));
        column = advance(column, element, columns);
    }
    if !text.is_empty() {
        if line.is_empty() {
            line += GUARD;
        }
        put_line(out, &mut line, false);
    }
}

/// Whether something is printed next. Its colours go on the same line as it does.
fn starts_row(rest: &[Element]) -> bool {
    let mut next =
        rest.iter().take(Attribute::ALL.len() + 1).filter(|e| !matches!(e, Element::Style(..)));
    next.next().is_some_and(|next| width(*next) > 0 || *next == Element::Comma)
}

/// Guards a line against being read as anything but text. `goes_on` joins the next to it.
pub(super) fn put_line(out: &mut String, line: &mut String, goes_on: bool) {
    if line.trim_start().starts_with(['/', ';']) || line.starts_with(CONFLICT_MARKS[0]) {
        *out += GUARD;
    }
    while let Some(offset) = comment_lookalike(line) {
        line.insert_str(offset, GUARD);
    }
    *out += line;
    let may_pass_for_allowance = line.ends_with(')') && line.contains(';');
    if goes_on {
        out.push('\\');
    } else if may_pass_for_allowance || line.ends_with(|c: char| c == '\\' || c.is_whitespace()) {
        *out += GUARD;
    }
    out.push('\n');
    line.clear();
}

pub(super) fn put_element(out: &mut String, game: &Game, alphabet: Alphabet, element: Element) {
    let has_udg =
        |code: u8| code.checked_sub(FIRST_UDG).is_some_and(|n| usize::from(n) < game.udgs.len());
    let (escape, operands): (_, &[u8]) = match element {
        Element::Char('{') => return *out += "{{",
        Element::Char(control @ '\x7F') => (Escape::Code, &[control as u8]),
        Element::Char(character) => return out.push(alphabet.written(character)),
        Element::Style(attribute, value) => {
            out.push('{');
            put_attribute(out, &game.interpreter.screen, attribute, value);
            return out.push('}');
        }
        Element::Glyph(code) if has_udg(code) => {
            return put!(out, "{{{} {}}}", Escape::Udg.word(), char::from(code - FIRST_UDG + b'A'));
        }
        Element::Keyword(keyword) => {
            return put!(out, "{{{} {}}}", Escape::Keyword.word(), keyword.spelling());
        }
        Element::Glyph(code) => (Escape::Glyph, &[code]),
        Element::Block(quadrants) => (Escape::Block, &[quadrants]),
        Element::Newline => (Escape::Newline, &[]),
        Element::Comma => (Escape::Comma, &[]),
        Element::Back => (Escape::Back, &[]),
        Element::Tab { column, high: 0 } => (Escape::Tab, &[column]),
        Element::Tab { column, high } => (Escape::Tab, &[column, high]),
        Element::At { row, column } => (Escape::At, &[row, column]),
        Element::Code(code) => (Escape::Code, &[code]),
    };
    put!(out, "{{{}", escape.word());
    operands.iter().for_each(|operand| put!(out, " {operand}"));
    out.push('}');
}
