//! `--paragraphs`: a text as prose for `wrap on`, without the spaces that padded each row.
//!
//! A row's end becomes a space where wrapping will break the line there again, and `{newline}`
//! elsewhere. So the machine's screen shows the same rows as before, from different bytes.

use super::text::{GUARD, put_element, put_line, put_text};
use crate::ir::{Attribute, Element, Game, Screen, Text};
use crate::source_syntax::{Alphabet, Escape, Spelled, advance, width, wrap};

const SPACE: Element = Element::Char(' ');
const LONGEST_LINE: usize = 76;

type Row = Vec<Element>;

pub(super) fn put_paragraphs(out: &mut String, game: &Game, text: &Text) {
    let elements: Vec<Element> = text.elements().collect();
    match unwrapped(&elements, &game.interpreter.screen) {
        Some(prose) => put_prose(out, game, &prose),
        None => {
            put!(out, "{{{}}}\n", Escape::NoWrap.word());
            put_text(out, game, text);
        }
    }
}

/// `None` for a text whose layout matters, or that wrapping would not give back.
fn unwrapped(elements: &[Element], screen: &Screen) -> Option<Vec<Element>> {
    if screen.wraps_words {
        return Some(elements.to_vec());
    }
    let is_prose = |element: &Element| match element {
        Element::Char(_) | Element::Glyph(_) | Element::Newline => true,
        Element::Comma | Element::Tab { .. } => true,
        Element::Style(..) => !screen.style_ends_with_row,
        Element::Block(_) | Element::Keyword(_) => false,
        Element::Back | Element::At { .. } | Element::Code(_) => false,
    };
    if !elements.iter().all(is_prose) {
        return None;
    }
    let rows = rows(elements, screen);
    let mut prose = rows[0].clone();
    for [row, next] in rows.array_windows() {
        let word = next.split(|element| *element == SPACE).next().unwrap_or_default();
        let (used, needed) = (width_of(row), width_of(word));
        let is_wrapped = used > 0 && needed > 0 && used + 1 + needed > usize::from(screen.columns);
        prose.push(if is_wrapped { SPACE } else { Element::Newline });
        prose.extend(next);
    }
    let visible = |rows: Vec<Row>| -> Vec<Row> {
        rows.into_iter().map(|row| row.into_iter().filter(|e| width(*e) > 0).collect()).collect()
    };
    (visible(self::rows(&wrap(&prose, screen), screen)) == visible(rows)).then_some(prose)
}

fn width_of(elements: &[Element]) -> usize {
    elements.iter().copied().map(width).sum()
}

/// The rows of the screen that a text fills, with tabs as spaces. All but the last lose the
/// spaces at their end, unless those are coloured and so can be seen.
fn rows(elements: &[Element], screen: &Screen) -> Vec<Row> {
    let columns = usize::from(screen.columns);
    let (mut rows, mut row) = (Vec::new(), Row::new());
    // The row's length up to the last element that can be seen.
    let (mut column, mut seen) = (0, 0);
    let mut end_row = |row: &mut Row, seen: &mut usize| {
        let rest = row.split_off(std::mem::take(seen));
        row.extend(rest.into_iter().filter(|element| *element != SPACE));
        rows.push(std::mem::take(row));
    };
    let (mut has_paper, mut is_inverse) = (false, false);
    for &element in elements {
        let (cell, count) = match element {
            Element::Comma | Element::Tab { .. } => {
                let to = advance(column, element, columns);
                (SPACE, (to + columns - column % columns) % columns)
            }
            Element::Newline => {
                if column == columns && screen.leaves_full_row {
                    end_row(&mut row, &mut seen);
                }
                end_row(&mut row, &mut seen);
                column = 0;
                continue;
            }
            Element::Style(attribute, value) => {
                has_paper |= attribute == Attribute::Paper;
                is_inverse = if attribute == Attribute::Inverse { value != 0 } else { is_inverse };
                row.push(element);
                continue;
            }
            _ => (element, 1),
        };
        for _ in 0..count {
            if column == columns {
                end_row(&mut row, &mut seen);
                column = 0;
            }
            row.push(cell);
            column += 1;
            if cell != SPACE || has_paper || is_inverse {
                seen = row.len();
            }
        }
    }
    rows.push(row);
    rows
}

/// Fills lines of source. The reader trims each, and joins them with a space.
fn put_prose(out: &mut String, game: &Game, prose: &[Element]) {
    let alphabet = Alphabet::of_texts(game.dialect().definition().charset);
    let is_word = |element: &Element| !matches!(*element, SPACE | Element::Newline);
    let runs: Vec<&[Element]> = prose.chunk_by(|a, b| a == b || is_word(a) && is_word(b)).collect();
    let written = |run: &[Element]| {
        let mut written = String::new();
        run.iter().for_each(|element| put_element(&mut written, game, alphabet, *element));
        written
    };
    let mut line = String::new();
    for (index, &run) in runs.iter().enumerate() {
        let next = runs.get(index + 1).copied();
        let is_full = |word| line.chars().count() + written(word).chars().count() >= LONGEST_LINE;
        match run {
            [Element::Newline, blank @ ..] if !blank.is_empty() && index > 0 && next.is_some() => {
                put_line(out, &mut line, false);
                out.extend(blank.iter().map(|_| '\n'));
            }
            [Element::Newline, ..] => {
                line += &written(run);
                put_line(out, &mut line, false);
            }
            [SPACE, ..] if line.is_empty() => line = GUARD.to_owned() + &written(run),
            [SPACE] if next.is_some_and(|word| is_word(&word[0]) && is_full(word)) => {
                put_line(out, &mut line, false);
            }
            _ => line += &written(run),
        }
    }
    if !line.is_empty() {
        put_line(out, &mut line, false);
    }
}
