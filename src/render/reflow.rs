//! Turns the rows of the original screen back into paragraphs, for a screen of any width.
//!
//! Authors padded each row by hand, so a row's end is a real line break only when the next word
//! would have fitted. Rows whose columns matter (centred titles, tables, character art) stay as
//! they are, in fixed pitch. The end of a row separates two words, unless it follows a hyphen.

use super::glyphs::is_graphic;
use super::grid::Grid;
use super::rows::Row;
use super::styled::Stretch;
use super::{Flow, Style};

/// A first line indented by more than this is placed, not the start of a paragraph.
const WIDEST_INDENT: usize = 5;
/// A gap this wide inside a row makes it a table. Narrower ones come from justifying.
const TABLE_GAP: &str = "     ";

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
    /// The row without the spaces at either end.
    ink: Stretch<'a>,
    /// The column after that.
    end: usize,
    has_double_space: bool,
    kind: Kind,
}

impl<'a> Line<'a> {
    fn measure(row: Row<'a>) -> Self {
        let bytes = row.content.text.as_bytes();
        let Some(indent) = bytes.iter().position(|&byte| byte != b' ') else {
            let papers = || row.content.runs().map(|(_, style)| style.paper);
            let is_bar = papers().zip(papers().skip(1)).any(|(left, right)| left != right);
            let kind = if is_bar { Kind::Fixed } else { Kind::Blank };
            let ink = row.content.slice(0..0);
            return Self { row, indent: 0, ink, end: 0, has_double_space: false, kind };
        };
        let padding = bytes.iter().rev().take_while(|&&byte| byte == b' ').count();
        let ink = row.content.slice(indent..bytes.len() - padding);
        let (has_double_space, has_marks) = survey(ink.text);
        let is_table = has_double_space && ink.text.contains(TABLE_GAP);
        let kind =
            if is_table || (has_marks && is_art(ink.text)) { Kind::Fixed } else { Kind::Prose };
        Self { row, indent, ink, end: row.width - padding, has_double_space, kind }
    }

    fn starts_in_lower_case(&self) -> bool {
        self.ink.text.starts_with(char::is_lowercase)
    }

    fn ends_a_sentence(&self) -> bool {
        self.ink.text.ends_with(['.', '!', '?', ':', '"', ')'])
    }

    /// Whether this row ends in a hyphen that stands between two letters.
    fn breaks_a_word(&self, next: &Line<'_>) -> bool {
        self.ink.text.strip_suffix('-').is_some_and(|word| word.ends_with(char::is_alphabetic))
            && next.ink.text.starts_with(char::is_alphabetic)
            && next.indent <= self.indent
    }

    /// Whether the next row goes on with this one's paragraph.
    fn runs_into(&self, next: &Line<'_>, columns: usize) -> bool {
        if self.kind != Kind::Prose || next.kind != Kind::Prose {
            return false;
        }
        // A space that falls at the edge starts the next row.
        let aligned =
            self.indent <= WIDEST_INDENT && (next.indent <= 1 || next.starts_in_lower_case());
        let room = (columns - self.indent.min(next.indent)).saturating_sub(self.end + 1);
        let forced = next.ink.text.chars().take_while(|&c| c != ' ').nth(room).is_some();
        let unfinished = || !self.ends_a_sentence() && next.starts_in_lower_case();
        aligned && (forced || (unfinished() && 3 * self.end >= 2 * columns))
    }
}

/// Whether a row has a double space, and whether it has anything but ASCII words. Most have
/// neither. They are tested 16 bytes at a time, which the compiler does with vector instructions.
fn survey(ink: &str) -> (bool, bool) {
    let is_mark = |byte: u8| {
        let is_within = |first: u8, last: u8, byte: u8| byte.wrapping_sub(first) <= last - first;
        let is_word = is_within(b'a', b'z', byte | 0x20) | is_within(b'0', b'9', byte);
        // These are the characters of `is_punctuation`.
        let is_stop = (byte | 2 == b'.') | (byte == b'?');
        !(is_word | is_stop | is_within(b' ', b'"', byte) | (byte == b'\''))
    };
    let test = |window: &[u8; 17]| {
        let (mut doubled, mut marks) = (0, 0);
        for index in 0..16 {
            doubled |= u8::from((window[index] == b' ') & (window[index + 1] == b' '));
            marks |= u8::from(is_mark(window[index + 1]));
        }
        (doubled != 0, marks != 0)
    };
    let bytes = ink.as_bytes();
    let (mut doubled, mut marks) = match bytes.last_chunk() {
        Some(last) => test(last),
        None => {
            let mut padded = [b'a'; 17];
            padded[..bytes.len()].copy_from_slice(bytes);
            test(&padded)
        }
    };
    let mut rest = bytes;
    while rest.len() > 17
        && let Some(window) = rest.first_chunk()
    {
        let found = test(window);
        (doubled, marks, rest) = (doubled | found.0, marks | found.1, &rest[16..]);
    }
    (doubled, marks || bytes.first().is_some_and(|&byte| is_mark(byte)))
}

const fn is_punctuation(character: char) -> bool {
    matches!(character, ' ' | '.' | ',' | '!' | '?' | '"' | '\'')
}

fn is_art(ink: &str) -> bool {
    let (mut letters, mut marks, mut graphics) = (0, 0, 0);
    for character in ink.chars() {
        match character {
            c if is_punctuation(c) => {}
            c if c.is_alphanumeric() => letters += 1,
            c if is_graphic(c) => graphics += 1,
            _ => marks += 1,
        }
    }
    let mut characters = ink.chars();
    let framed = match (characters.next(), characters.next(), characters.next_back()) {
        (Some(first), Some(inside), Some(last)) => {
            (is_graphic(first) || matches!(first, '*' | '#' | '|'))
                && !inside.is_alphabetic()
                && !last.is_alphanumeric()
                && (last == first || is_graphic(last))
        }
        _ => false,
    };
    framed || graphics > letters || (marks + graphics > letters && marks > 2)
}

/// Writes a whole text, which starts a line and is followed by a newline.
pub(super) fn paragraphs(grid: &Grid<'_>, joins_hyphens: bool, flow: &mut Flow) {
    let (columns, wraps_words) = (grid.screen().columns.into(), grid.screen().wraps_words);
    let mut lines = grid.rows().map(Line::measure).peekable();
    let (mut previous, mut continued, mut is_in_word) = (None, false, false);
    while let Some(mut line) = lines.next() {
        let continues = lines.peek().is_some_and(|next| match wraps_words {
            true => line.row.wrapped && line.kind == Kind::Prose && next.kind == Kind::Prose,
            false => line.runs_into(next, columns),
        });
        if line.kind == Kind::Prose && line.indent > 1 && !continues && !continued {
            line.kind = Kind::Fixed;
        }
        match previous {
            Some(Kind::Blank) if line.kind == Kind::Blank => continue,
            Some(_) if !continued => flow.newline(),
            _ => {}
        }
        match line.kind {
            Kind::Prose => words(&line, continued && !is_in_word, flow),
            Kind::Fixed => fixed(line.row.content, flow),
            Kind::Blank => {}
        }
        (previous, continued) = (Some(line.kind), continues);
        is_in_word = joins_hyphens
            && !wraps_words
            && lines.peek().is_some_and(|next| line.breaks_a_word(next));
    }
}

/// Writes a part of a line, such as the words before a number. One space stays at either end.
pub(super) fn fragment(grid: &Grid<'_>, first_column: usize, joins_hyphens: bool, flow: &mut Flow) {
    let columns = usize::from(grid.screen().columns);
    let (mut rows, mut spaced) = (grid.rows().enumerate().peekable(), false);
    while let Some((index, row)) = rows.next() {
        let content = row.content.skip(if index == 0 { first_column } else { 0 });
        for (character, style) in content.cells() {
            if character != ' ' {
                if spaced {
                    flow.space_before(style);
                }
                flow.content.push(character, style);
            }
            spaced = character == ' ';
        }
        let next = rows.peek().map(|(_, next)| Line::measure(*next));
        if next.is_some() && !row.wrapped {
            flow.newline();
            spaced = false;
        } else if row.width == columns && !grid.screen().wraps_words {
            spaced =
                !next.is_some_and(|next| joins_hyphens && Line::measure(row).breaks_a_word(&next));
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
        let content = row.content.skip(if index == 0 { first_column } else { 0 });
        match rows.peek() {
            None if is_fragment => push_fixed(content, flow),
            None => fixed(content, flow),
            Some(_) => {
                fixed(content, flow);
                flow.newline();
            }
        }
    }
}

/// Writes a row of prose with single spaces, and one before it if it goes on from the last.
fn words(line: &Line<'_>, mut needs_space: bool, flow: &mut Flow) {
    let mut spaced = false;
    for (run, style) in line.ink.runs() {
        if std::mem::take(&mut needs_space) {
            flow.space_before(style);
        }
        if !line.has_double_space {
            flow.content.push_str(run, style);
            continue;
        }
        for word in run.split_inclusive(' ') {
            if !(spaced && word == " ") {
                flow.content.push_str(word, style);
            }
            spaced = word.ends_with(' ');
        }
    }
}

/// Leaves out the spaces at the end that do not show.
fn fixed(content: Stretch<'_>, flow: &mut Flow) {
    let (mut offset, mut end) = (0, 0);
    for (run, style) in content.runs() {
        let shown = if style.has_background() { run } else { run.trim_end_matches(' ') };
        if !shown.is_empty() {
            end = offset + shown.len();
        }
        offset += run.len();
    }
    push_fixed(content.slice(0..end), flow);
}

fn push_fixed(content: Stretch<'_>, flow: &mut Flow) {
    for (run, style) in content.runs() {
        flow.content.push_str(run, Style { fixed: true, ..style });
    }
}
