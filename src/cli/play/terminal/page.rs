//! A pager: the game's output so far, how much of it has been read, and the bytes that paint it.

use super::block::{Block, Size};
use super::palette::Palette;
use super::wrap::{Letter, wrap};
use crate::ir::Hue;
use crate::render::picture::Image;
use crate::render::{Layout, Style, Tint};

const HOME: &str = "\x1b[H";
const UP: &str = "\x1b[A";

struct Row {
    /// The index of the block that it is a part of.
    block: usize,
    text: String,
}

pub(super) struct Page {
    size: Size,
    palette: Palette,
    layout: Layout,
    paper: Hue,
    blocks: Vec<Block>,
    /// Whether the last block is a line that has not ended.
    is_open: bool,
    /// The rows of the blocks, or of as many as have been laid out.
    rows: Vec<Row>,
    /// The first row that the player has had no chance to read. It must not scroll away.
    unread: usize,
    /// The row after the last that was painted.
    shown: usize,
    /// Whether the screen no longer ends with those rows, and must be painted from the top.
    needs_repaint: bool,
    /// How many rows the player has gone back by, to read again.
    turned_back: usize,
}

impl Page {
    pub(super) fn new(size: Size, palette: Palette, layout: Layout) -> Self {
        Self {
            size,
            palette,
            layout,
            paper: Hue::Black,
            blocks: Vec::new(),
            is_open: false,
            rows: Vec::new(),
            unread: 0,
            shown: 0,
            needs_repaint: true,
            turned_back: 0,
        }
    }

    pub(super) fn print(&mut self, text: &str, style: Style) {
        for piece in text.split_inclusive('\n') {
            let words = piece.trim_end_matches('\n');
            let letters = words.chars().map(|character| Letter { character, style });
            match self.blocks.last_mut() {
                Some(Block::Line(line)) if self.is_open => {
                    line.extend(letters);
                    self.forget_rows_from(self.blocks.len() - 1);
                }
                _ => self.blocks.push(Block::Line(letters.collect())),
            }
            self.is_open = words.len() == piece.len();
        }
    }

    /// Adds a line that the player typed, which needs no reading.
    pub(super) fn echo(&mut self, line: &str, style: Style) {
        let was_read = !self.has_unread();
        self.print(&format!("{line}\n"), style);
        self.lay_out();
        if was_read {
            self.unread = self.rows.len();
        }
    }

    pub(super) fn add_picture(&mut self, image: Image) {
        self.end_line();
        self.blocks.push(Block::Picture(image));
    }

    pub(super) fn end_line(&mut self) {
        self.is_open = false;
    }

    /// Ends the page with one blank line.
    pub(super) fn set_apart(&mut self) {
        self.end_line();
        if self.blocks.last().is_some_and(|block| !block.is_blank()) {
            self.blocks.push(Block::Line(Vec::new()));
        }
    }

    /// Takes back a blank line that ends the page.
    pub(super) fn close_up(&mut self) {
        if self.blocks.pop_if(|block| block.is_blank()).is_some() {
            self.forget_rows_from(self.blocks.len());
        }
    }

    pub(super) fn erase(&mut self) {
        *self = Self { paper: self.paper, ..Self::new(self.size, self.palette, self.layout) };
    }

    pub(super) fn paper(&self) -> Hue {
        self.paper
    }

    /// Sets the background colour. Earlier text takes it too, so nothing need be erased.
    pub(super) fn set_paper(&mut self, paper: Hue) {
        if std::mem::replace(&mut self.paper, paper) != paper {
            self.lay_out_again();
        }
    }

    pub(super) fn resize(&mut self, size: Size) {
        if std::mem::replace(&mut self.size, size) != size {
            self.lay_out_again();
        }
    }

    pub(super) fn invalidate(&mut self) {
        self.needs_repaint = true;
    }

    pub(super) fn columns(&self) -> usize {
        self.size.columns
    }

    pub(super) fn is_turned_back(&self) -> bool {
        self.turned_back > 0
    }

    pub(super) fn turn_back(&mut self) {
        let hidden = self.shown.saturating_sub(self.size.rows);
        self.turn_to((self.turned_back + self.size.rows.div_ceil(2)).min(hidden));
    }

    pub(super) fn turn_forward(&mut self) {
        self.turn_to(self.turned_back.saturating_sub(self.size.rows.div_ceil(2)));
    }

    fn turn_to(&mut self, rows_back: usize) {
        self.needs_repaint |= std::mem::replace(&mut self.turned_back, rows_back) != rows_back;
    }

    pub(super) fn has_unread(&self) -> bool {
        !self.blocks[self.first_unread_block()..].iter().all(Block::is_blank)
    }

    /// Whether some rows did not fit when the page was last painted.
    pub(super) fn has_more(&self) -> bool {
        self.shown < self.rows.len()
    }

    /// Marks what was painted as read, and drops what is more than four screens old.
    pub(super) fn mark_read(&mut self) {
        self.turn_to(0);
        self.unread = self.shown;
        let dropped = self.first_unread_block().saturating_sub(4 * self.size.rows);
        let dropped_rows = self.rows.partition_point(|row| row.block < dropped);
        self.blocks.drain(..dropped);
        self.rows.drain(..dropped_rows);
        self.rows.iter_mut().for_each(|row| row.block -= dropped);
        self.unread -= dropped_rows;
        self.shown -= dropped_rows;
    }

    /// The unread lines, with no styles.
    pub(super) fn unread_text(&self) -> String {
        let mut text = String::new();
        for block in &self.blocks[self.first_unread_block()..] {
            let Block::Line(line) = block else { continue };
            for row in wrap(line, self.size.columns) {
                text.extend(row.iter().map(|letter| letter.character).chain(['\n']));
            }
        }
        text
    }

    /// Shows as much as fits with no unread row lost, and leaves the cursor on the row after it.
    pub(super) fn paint(&mut self) -> String {
        self.lay_out();
        // A blank row is not worth keeping in sight.
        let is_blank = |row: &&Row| self.blocks[row.block].is_blank();
        self.unread += self.rows[self.unread..].iter().take_while(is_blank).count();
        let end = self.end_of_screenful();
        if end != self.shown {
            self.turn_to(0);
        }
        let last = end - self.turned_back;
        let is_whole = self.needs_repaint || end < self.shown;
        let (mut output, first) = match is_whole {
            true => (HOME.to_owned(), last.saturating_sub(self.size.rows)),
            false => (String::new(), self.shown.min(last)),
        };
        let plain = self.palette.text(Style::default(), self.paper);
        for row in &self.rows[first..last] {
            output.extend([&plain, &self.blank_row(), &row.text, &plain, "\r\n"]);
        }
        output.extend([plain, self.blank_row()]);
        if is_whole {
            let spare = self.size.rows - (last - first);
            output += &format!("\n{}", self.blank_row()).repeat(spare);
            output += &UP.repeat(spare);
        }
        (self.shown, self.needs_repaint) = (end, false);
        output
    }

    /// Replaces the cursor's row with as much of a text as fits, and leaves its colours selected.
    pub(super) fn prompt_row(&self, text: &str, ink: Tint) -> String {
        let style = self.palette.text(Style { ink, ..Style::default() }, self.paper);
        let text: String = text.chars().take(self.size.columns - 1).collect();
        format!("{style}{}{text}", self.blank_row())
    }

    /// Spaces, since not every terminal erases to the colour of the paper.
    fn blank_row(&self) -> String {
        format!("\r{:1$}\r", "", self.size.columns)
    }

    /// A picture that does not fit waits for the next screenful, so that it is seen whole.
    fn end_of_screenful(&self) -> usize {
        let end = self.unread + self.size.rows;
        let Some(cut) = self.rows.get(end) else { return self.rows.len() };
        let start = self.first_row_of(cut.block);
        match self.blocks[cut.block] {
            Block::Picture(_) if start > self.unread => start,
            _ => end,
        }
    }

    fn laid_out_blocks(&self) -> usize {
        self.rows.last().map_or(0, |row| row.block + 1)
    }

    fn first_unread_block(&self) -> usize {
        self.rows.get(self.unread).map_or(self.laid_out_blocks(), |row| row.block)
    }

    fn first_row_of(&self, block: usize) -> usize {
        self.rows.partition_point(|row| row.block < block)
    }

    fn forget_rows_from(&mut self, block: usize) {
        self.rows.truncate(self.first_row_of(block));
        self.needs_repaint |= self.rows.len() < self.shown;
        self.unread = self.unread.min(self.rows.len());
        self.shown = self.shown.min(self.rows.len());
    }

    fn lay_out_again(&mut self) {
        let unread = self.first_unread_block();
        self.turn_to(0);
        self.forget_rows_from(0);
        self.invalidate();
        self.lay_out();
        self.unread = self.first_row_of(unread);
    }

    fn lay_out(&mut self) {
        for block in self.laid_out_blocks()..self.blocks.len() {
            let texts = self.blocks[block].rows(self.size, self.palette, self.layout, self.paper);
            self.rows.extend(texts.into_iter().map(|text| Row { block, text }));
        }
    }
}
