//! Turns the rows of the original screen back into paragraphs, for a screen of any width.
//!
//! Authors padded each row by hand, so a row's end is a real line break only when the next word
//! would have fitted. Rows whose columns matter (centred titles, tables, character art) stay as
//! they are, in fixed pitch. The end of a row always separates words.

use super::glyphs::is_graphic;
use super::grid::{Cell, Grid, Row};
use super::{Flow, Style};

/// A first line indented by more than this is placed, not the start of a paragraph.
const WIDEST_INDENT: usize = 5;
/// A wider gap inside a row makes it a table. Narrower ones come from justifying.
const WIDEST_GAP: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Blank,
    Prose,
    Fixed,
}

/// A row, measured.
#[derive(Clone, Copy)]
struct Line<'a> {
    row: Row<'a>,
    /// The spaces before its first character.
    indent: usize,
    /// From its first character to its last.
    ink: &'a [Cell],
    /// Whether that is ASCII with single spaces, and so can be copied as it is.
    is_plain: bool,
    kind: Kind,
}

impl<'a> Line<'a> {
    fn measure(row: Row<'a>) -> Self {
        let is_ink = |cell: &Cell| cell.character != ' ';
        let Some(indent) = row.cells.iter().position(is_ink) else {
            let is_bar =
                row.runs(row.cells).any(|(_, style)| style.paper != row.style(&row.cells[0]).paper);
            return Self {
                row,
                indent: 0,
                ink: &[],
                is_plain: true,
                kind: if is_bar { Kind::Fixed } else { Kind::Blank },
            };
        };
        let end = row.cells.iter().rposition(is_ink).map_or(indent, |last| last + 1);
        let ink = &row.cells[indent..end];
        let (has_gap, has_marks) = survey(ink);
        let is_fixed = (has_gap && is_table(ink)) || (has_marks && is_art(ink));
        let kind = if is_fixed { Kind::Fixed } else { Kind::Prose };
        Self { row, indent, ink, is_plain: !has_gap && !has_marks, kind }
    }

    fn end(&self) -> usize {
        self.indent + self.ink.len()
    }

    fn starts_in_lower_case(&self) -> bool {
        self.ink.first().is_some_and(|cell| cell.character.is_lowercase())
    }

    fn ends_a_sentence(&self) -> bool {
        self.ink.last().is_some_and(|cell| ".!?:\")".contains(cell.character))
    }

    /// Whether the next row goes on with this one's paragraph.
    fn runs_into(&self, next: &Line<'_>, columns: usize) -> bool {
        if self.kind != Kind::Prose || next.kind != Kind::Prose {
            return false;
        }
        // A space that falls at the edge starts the next row.
        let aligned =
            self.indent <= WIDEST_INDENT && (next.indent <= 1 || next.starts_in_lower_case());
        let word = next.ink.iter().take_while(|cell| cell.character != ' ').count();
        let margin = self.indent.min(next.indent);
        let forced = self.end() + 1 + word > columns - margin;
        let unfinished = !self.ends_a_sentence() && next.starts_in_lower_case();
        aligned && (forced || (unfinished && 3 * self.end() >= 2 * columns))
    }
}

/// Whether a row has a double space, and whether it has anything but words. Most have neither,
/// which one pass with no branches can tell.
fn survey(ink: &[Cell]) -> (bool, bool) {
    static IS_MARK: [bool; 128] = {
        let (mut table, mut code) = ([true; 128], 0_u8);
        while code < 128 {
            table[code as usize] = !code.is_ascii_alphanumeric() && !is_punctuation(code as char);
            code += 1;
        }
        table
    };
    let (mut has_gap, mut has_marks, mut after_space) = (false, false, false);
    for cell in ink {
        has_gap |= after_space & (cell.character == ' ');
        has_marks |= IS_MARK[(cell.character as usize).min(127)];
        after_space = cell.character == ' ';
    }
    (has_gap, has_marks)
}

const fn is_punctuation(character: char) -> bool {
    matches!(character, ' ' | '.' | ',' | '!' | '?' | '"' | '\'')
}

fn is_table(ink: &[Cell]) -> bool {
    ink.windows(WIDEST_GAP + 1).any(|gap| gap.iter().all(|cell| cell.character == ' '))
}

fn is_art(ink: &[Cell]) -> bool {
    let (mut letters, mut marks, mut graphics) = (0, 0, 0);
    for cell in ink {
        match cell.character {
            c if is_punctuation(c) => {}
            c if c.is_alphanumeric() => letters += 1,
            c if is_graphic(c) => graphics += 1,
            _ => marks += 1,
        }
    }
    let framed = match ink {
        [first, inside, .., last] => {
            let is_frame = is_graphic(first.character) || "*#|".contains(first.character);
            is_frame
                && !inside.character.is_alphabetic()
                && !last.character.is_alphanumeric()
                && (last.character == first.character || is_graphic(last.character))
        }
        _ => false,
    };
    framed || graphics > letters || (marks + graphics > letters && marks > 2)
}

/// Writes a whole text, which starts a line and is followed by a newline.
pub(super) fn paragraphs(grid: &Grid<'_>, flow: &mut Flow) {
    let (columns, wraps_words) = (grid.screen().columns.into(), grid.screen().wraps_words);
    let mut lines = grid.rows().map(Line::measure).peekable();
    let (mut previous, mut continued) = (None, false);
    while let Some(mut line) = lines.next() {
        let continues = lines.peek().is_some_and(|next| match wraps_words {
            true => line.row.wrapped && line.kind == Kind::Prose && next.kind == Kind::Prose,
            false => line.runs_into(next, columns),
        });
        if line.kind == Kind::Prose && line.indent > 1 && !continues && !continued {
            line.kind = Kind::Fixed;
        }
        match (previous, line.ink.first()) {
            (Some(Kind::Blank), _) if line.kind == Kind::Blank => continue,
            (Some(_), Some(first)) if continued => flow.space_before(line.row.style(first)),
            (Some(_), _) => flow.newline(),
            (None, _) => {}
        }
        match line.kind {
            Kind::Prose => words(&line, flow),
            Kind::Fixed => fixed(&line.row, line.row.cells, flow),
            Kind::Blank => {}
        }
        (previous, continued) = (Some(line.kind), continues);
    }
}

/// Writes a part of a line, such as the words before a number. One space stays at either end.
pub(super) fn fragment(grid: &Grid<'_>, first_column: usize, flow: &mut Flow) {
    let columns = usize::from(grid.screen().columns);
    let mut spaced = false;
    for (index, row) in grid.rows().enumerate() {
        for cell in row.cells.iter().skip(if index == 0 { first_column } else { 0 }) {
            if cell.character != ' ' {
                if spaced {
                    flow.space_before(row.style(cell));
                }
                flow.push(cell.character, row.style(cell));
            }
            spaced = cell.character == ' ';
        }
        spaced |= row.cells.len() == columns && !grid.screen().wraps_words;
        if !row.wrapped && index + 1 < grid.rows().count() {
            flow.newline();
            spaced = false;
        }
    }
    if spaced {
        flow.space_before(Style::default());
    }
}

/// Writes the rows as they are. A fragment keeps the spaces at its end.
pub(super) fn original(grid: &Grid<'_>, first_column: usize, is_fragment: bool, flow: &mut Flow) {
    let mut rows = grid.rows().enumerate().peekable();
    while let Some((index, row)) = rows.next() {
        let cells = row.cells.get(if index == 0 { first_column } else { 0 }..).unwrap_or_default();
        match rows.peek() {
            None if is_fragment => push_fixed(&row, cells, flow),
            None => fixed(&row, cells, flow),
            Some(_) => {
                fixed(&row, cells, flow);
                flow.newline();
            }
        }
    }
}

fn words(line: &Line<'_>, flow: &mut Flow) {
    let mut spaced = false;
    for (run, style) in line.row.runs(line.ink) {
        let is_kept = |character: &char| {
            let is_space = *character == ' ';
            !(std::mem::replace(&mut spaced, is_space) && is_space)
        };
        let characters = run.iter().map(|cell| cell.character);
        match line.is_plain {
            true => flow.extend_ascii(characters, style),
            false => flow.extend(characters.filter(is_kept), style),
        }
    }
}

fn fixed(row: &Row<'_>, cells: &[Cell], flow: &mut Flow) {
    let shows = |cell: &Cell| cell.character != ' ' || row.style(cell).has_background();
    let end = cells.iter().rposition(shows).map_or(0, |last| last + 1);
    push_fixed(row, &cells[..end], flow);
}

fn push_fixed(row: &Row<'_>, cells: &[Cell], flow: &mut Flow) {
    for (run, style) in row.runs(cells) {
        flow.extend(run.iter().map(|cell| cell.character), Style { fixed: true, ..style });
    }
}
