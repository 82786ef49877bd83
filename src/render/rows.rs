//! The rows of a screen that is printed on from the top, with a cursor.

use std::ops::Range;

use super::Style;
use super::styled::{Stretch, Styled};

/// One line of the screen, as far as it was printed on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row<'a> {
    pub(crate) content: Stretch<'a>,
    /// In characters.
    pub(super) width: usize,
    /// Whether it ended because it was full, and not at a newline.
    pub(crate) wrapped: bool,
}

#[derive(Clone)]
struct ClosedRow {
    bytes: Range<usize>,
    width: usize,
    wrapped: bool,
}

#[derive(Default)]
pub(super) struct Rows {
    columns: usize,
    wraps_words: bool,
    /// Every row, end to end.
    content: Styled,
    /// Every row but the last, which is still open.
    closed: Vec<ClosedRow>,
    open_start: usize,
    open_width: usize,
    /// Equals `columns` on a full row: the next character wraps, but a newline adds no blank row.
    column: usize,
}

impl Rows {
    pub(super) fn new(columns: usize, wraps_words: bool) -> Self {
        Self { columns, wraps_words, ..Self::default() }
    }

    pub(super) fn clear(&mut self) {
        self.content.truncate(0);
        self.closed.clear();
        (self.open_start, self.open_width, self.column) = (0, 0, 0);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Row<'_>> {
        (0..self.closed.len() + 1).map(|index| match self.closed.get(index).cloned() {
            Some(ClosedRow { bytes, width, wrapped }) => {
                Row { content: self.content.whole().slice(bytes), width, wrapped }
            }
            None => Row { content: self.open(), width: self.open_width, wrapped: false },
        })
    }

    pub(super) fn column(&self) -> usize {
        self.column
    }

    pub(super) fn is_row_empty(&self) -> bool {
        self.open_width == 0
    }

    pub(super) fn ends_in_space(&self) -> bool {
        self.content.text().ends_with(' ')
    }

    pub(super) fn put(&mut self, character: char, style: Style) {
        if self.column == self.columns {
            self.wrap(character);
        }
        if self.column < self.open_width {
            self.overprint(character, style);
        } else {
            self.content.push(character, style);
            self.open_width += 1;
        }
        self.column += 1;
    }

    /// As `put` for each character, but a row at a time where that can be done.
    pub(super) fn put_str(&mut self, text: &str, style: Style) {
        if !text.is_ascii() || self.column < self.open_width || self.wraps_words {
            return text.chars().for_each(|character| self.put(character, style));
        }
        self.content.push_str(text, style);
        let mut width = self.column + text.len();
        while width > self.columns {
            width -= self.columns;
            self.close(self.content.text().len() - width, self.columns, true);
        }
        (self.open_width, self.column) = (width, width);
    }

    pub(super) fn new_line(&mut self) {
        self.close(self.content.text().len(), self.open_width, false);
    }

    /// Any gap before the column is filled with spaces.
    pub(super) fn move_to(&mut self, column: usize, gap: Style) {
        (self.open_width..column).for_each(|_| self.content.push(' ', gap));
        (self.open_width, self.column) = (self.open_width.max(column), column);
    }

    /// From the start of an empty row, this goes to the last column of the one above.
    pub(super) fn back(&mut self, gap: Style) {
        match self.closed.pop_if(|_| self.open_width == 0) {
            Some(above) => {
                (self.open_start, self.open_width) = (above.bytes.start, above.width);
                self.move_to(self.columns - 1, gap);
            }
            None => self.column = self.column.saturating_sub(1),
        }
    }

    fn open(&self) -> Stretch<'_> {
        self.content.whole().slice(self.open_start..self.content.text().len())
    }

    fn close(&mut self, end: usize, width: usize, wrapped: bool) {
        self.closed.push(ClosedRow { bytes: self.open_start..end, width, wrapped });
        (self.open_start, self.open_width, self.column) = (end, 0, 0);
    }

    fn wrap(&mut self, next: char) {
        let word = self.open().text.rsplit_once(' ').filter(|_| self.wraps_words && next != ' ');
        let carried = word.map_or("", |(_, word)| word);
        let (end, width) = (self.content.text().len() - carried.len(), carried.chars().count());
        self.close(end, self.open_width - width, true);
        (self.open_width, self.column) = (width, width);
    }

    fn overprint(&mut self, character: char, style: Style) {
        let replaced = self.open().skip(self.column);
        let after: Vec<(char, Style)> = replaced.cells().skip(1).collect();
        self.content.truncate(self.content.text().len() - replaced.text.len());
        for (character, style) in [(character, style)].into_iter().chain(after) {
            self.content.push(character, style);
        }
    }
}
