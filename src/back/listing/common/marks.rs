//! Turns a text into a stream of events, by following the cursor of the original screen. Listings
//! break their lines where that screen did.

use super::LARGEST_OUTPUT;
use crate::ir::{Attribute, Control, Element, Keyword, Piece, Screen, Text};

/// One event. BASIC keywords are already spelled out, and control codes replaced by their effects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::back) enum Mark<'a> {
    /// Characters that fit on the current line.
    Chars(&'a str),
    Block(u8),
    Glyph(u8),
    /// The line is full. This comes at once, even at the end of the text or before a `Newline`.
    LineFull,
    Newline,
    /// A tab to the next half line. If it `ends_line`, `LineFull` follows. It is `doubled` if
    /// another is next.
    Comma {
        spaces: usize,
        ends_line: bool,
        doubled: bool,
    },
    Tab {
        column: u8,
        motion: Motion,
    },
    At {
        row: u8,
        column: u8,
        motion: Motion,
    },
    Back,
    Style(Attribute, u8),
    ToggleInverse,
    /// A code with no other form.
    Code(u8),
}

/// How plain text reaches a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::back) struct Motion {
    pub(in crate::back) new_line: bool,
    pub(in crate::back) spaces: usize,
}

/// Writes marks in one notation.
pub(in crate::back) trait Sink {
    /// Whether an unknown control code, which the screen shows as a character, counts as a column.
    const SHOWS_CODES: bool = true;

    fn put(&mut self, mark: Mark<'_>);
    /// The size of the whole output so far.
    fn written(&self) -> usize;
}

/// Gives a text to a sink. It stops early once the output is past the size limit.
pub(in crate::back) fn lay_out(text: &Text, screen: &Screen, sink: &mut impl Sink) {
    let columns = usize::from(screen.columns).max(2);
    let mut cursor = Cursor { screen, sink, columns, column: 0, after_space: false };
    let mut pieces = text.pieces().peekable();
    while let Some(piece) = pieces.next().filter(|_| cursor.sink.written() <= LARGEST_OUTPUT) {
        match piece {
            Piece::Chars(chars) => cursor.chars(chars),
            Piece::Other(Element::Comma) => cursor.comma(pieces.peek() == Some(&piece)),
            Piece::Other(element) => cursor.obey(element),
        }
    }
}

struct Cursor<'a, S> {
    screen: &'a Screen,
    sink: &'a mut S,
    columns: usize,
    /// Always less than `columns`.
    column: usize,
    after_space: bool,
}

impl<S: Sink> Cursor<'_, S> {
    fn obey(&mut self, element: Element) {
        match element {
            Element::Char(character) => self.chars(character.encode_utf8(&mut [0; 4])),
            Element::Block(quadrants) => self.print(Mark::Block(quadrants & 15), 1, false),
            Element::Glyph(code) => self.print(Mark::Glyph(code), 1, false),
            Element::Keyword(keyword) => self.spell(keyword),
            Element::Newline => self.end_line(Mark::Newline),
            Element::Comma => self.comma(false),
            Element::Back => {
                self.sink.put(Mark::Back);
                self.column = self.column.saturating_sub(1);
            }
            Element::Tab { column, .. } => {
                let column = usize::from(column) % self.columns;
                let motion = self.move_to(column, column < self.column);
                self.sink.put(Mark::Tab { column: column as u8, motion });
            }
            Element::At { row, column } => {
                let motion = self.move_to(usize::from(column) % self.columns, self.column > 0);
                self.sink.put(Mark::At { row, column, motion });
            }
            Element::Style(attribute, value) => self.sink.put(Mark::Style(attribute, value)),
            Element::Code(code) => self.control(code),
        }
    }

    fn chars(&mut self, mut chars: &str) {
        let is_ascii = chars.is_ascii();
        while !chars.is_empty() {
            let room = self.columns - self.column;
            let (len, width) = match is_ascii {
                true => (room.min(chars.len()), room.min(chars.len())),
                false => (chars.chars().take(room))
                    .fold((0, 0), |(len, width), c| (len + c.len_utf8(), width + 1)),
            };
            let word_start = self.start_of_cut_word(chars, len);
            let (line, rest) = chars.split_at(word_start.unwrap_or(len));
            let width = if word_start.is_some() { room } else { width };
            self.print(Mark::Chars(line), width, line.ends_with(' '));
            chars = rest;
        }
    }

    /// On a screen that wraps words, where the word begins that a break at `len` would cut.
    fn start_of_cut_word(&self, chars: &str, len: usize) -> Option<usize> {
        let (line, rest) = chars.split_at(len);
        if !self.screen.wraps_words || rest.is_empty() || rest.starts_with(' ') {
            return None;
        }
        let starts_here = self.after_space && self.column > 0;
        line.rfind(' ').map(|space| space + 1).or(starts_here.then_some(0))
    }

    fn print(&mut self, mark: Mark<'_>, width: usize, ends_in_space: bool) {
        self.sink.put(mark);
        (self.column, self.after_space) = (self.column + width, ends_in_space);
        if self.column == self.columns {
            self.end_line(Mark::LineFull);
        }
    }

    fn end_line(&mut self, mark: Mark<'_>) {
        self.sink.put(mark);
        self.column = 0;
    }

    fn comma(&mut self, doubled: bool) {
        let ends_line = self.column >= self.columns / 2;
        let spaces = if ends_line { self.columns } else { self.columns / 2 } - self.column;
        self.print(Mark::Comma { spaces, ends_line, doubled }, spaces, true);
    }

    fn move_to(&mut self, column: usize, new_line: bool) -> Motion {
        let spaces = if new_line { column } else { column - self.column };
        self.column = column;
        self.after_space |= spaces > 0;
        Motion { new_line, spaces }
    }

    fn spell(&mut self, keyword: Keyword) {
        if keyword.space_before() && !self.after_space {
            self.chars(" ");
        }
        self.chars(keyword.spelling());
        if keyword.space_after() {
            self.chars(" ");
        }
    }

    fn control(&mut self, code: u8) {
        let mut effects = self.screen.controls.iter().filter(|listed| listed.0 == code).peekable();
        if effects.peek().is_none() {
            let is_shown = S::SHOWS_CODES && self.screen.stray_code.is_some();
            self.print(Mark::Code(code), is_shown.into(), false);
        }
        for (_, effect) in effects {
            match *effect {
                Control::Newline => self.end_line(Mark::Newline),
                Control::Space => self.chars(" "),
                Control::Style(attribute, value) => self.sink.put(Mark::Style(attribute, value)),
                Control::ToggleInverse => self.sink.put(Mark::ToggleInverse),
                Control::Nothing | Control::ResetStyle => self.sink.put(Mark::Code(code)),
            }
        }
    }
}
