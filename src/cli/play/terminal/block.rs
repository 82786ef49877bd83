//! The lines and pictures of a page, and the rows that they take on a screen.

use super::half_blocks;
use super::palette::Palette;
use super::wrap::{Letter, wrap};
use crate::cli::terminal_guard::screen_size;
use crate::ir::Hue;
use crate::render::Layout;
use crate::render::picture::Image;

/// The height of the original's screen, in pixels. A picture takes the same share of ours.
const ORIGINAL_HEIGHT: usize = 192;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Size {
    pub(super) columns: usize,
    /// Without the last row, which is for the prompt.
    pub(super) rows: usize,
}

impl Size {
    pub(super) fn of_terminal() -> Self {
        let (columns, rows) = screen_size();
        Self { columns: columns.max(4), rows: rows.max(2) - 1 }
    }
}

pub(super) enum Block {
    Line(Vec<Letter>),
    Picture(Image),
}

impl Block {
    pub(super) fn is_blank(&self) -> bool {
        let is_blank = |letter: &Letter| letter.character == ' ' && !letter.style.has_background();
        matches!(self, Self::Line(line) if line.iter().all(is_blank))
    }

    /// Each row has the escape sequences that colour it.
    pub(super) fn rows(
        &self,
        size: Size,
        palette: Palette,
        layout: Layout,
        paper: Hue,
    ) -> Vec<String> {
        match self {
            Self::Line(line) => wrap(line, size.columns)
                .into_iter()
                .map(|row| styled(row, palette, paper))
                .collect(),
            Self::Picture(image) => picture_rows(image, size, palette, layout),
        }
    }
}

fn styled(row: &[Letter], palette: Palette, paper: Hue) -> String {
    let mut text = String::new();
    for run in row.chunk_by(|one, next| one.style == next.style) {
        text += &palette.text(run[0].style, paper);
        text.extend(run.iter().map(|letter| letter.character));
    }
    text
}

fn picture_rows(image: &Image, size: Size, palette: Palette, layout: Layout) -> Vec<String> {
    let Size { columns, rows } = size;
    let width = (2 * (rows + 1) * image.width / ORIGINAL_HEIGHT).min(columns).min(image.width);
    let height = ((width * image.height + image.width) / (2 * image.width)).clamp(1, rows);
    let margin = if layout == Layout::Reflow { (columns - width) / 2 } else { 0 };
    let indented = |row: String| " ".repeat(margin) + &row;
    half_blocks::rows(image, width, height, palette).into_iter().map(indented).collect()
}
