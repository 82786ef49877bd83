//! A rectangle of coloured pixels, ready to be encoded or scaled.

use crate::ir::{Bitmap, Hue};

/// One of the Spectrum's fifteen colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Paint(u8);

impl Paint {
    /// Every [`Self::index`] is below this.
    pub(crate) const COUNT: usize = 16;
    const BRIGHT: u8 = 8;

    pub(crate) fn new(hue: Hue, bright: bool) -> Self {
        Self(hue as u8 | if bright && hue != Hue::Black { Self::BRIGHT } else { 0 })
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    pub(crate) fn rgb(self) -> [u8; 3] {
        let level = if self.0 & Self::BRIGHT == 0 { 0xD7 } else { 0xFF };
        [Hue::Red, Hue::Green, Hue::Blue].map(|gun| if self.0 & gun as u8 == 0 { 0 } else { level })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Image {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// Row by row, from the top left.
    pub(crate) pixels: Vec<Paint>,
}

impl Image {
    pub(super) fn from_fn(
        width: usize,
        height: usize,
        paint_at: impl Fn(usize, usize) -> Paint,
    ) -> Self {
        let mut pixels = Vec::with_capacity(width * height);
        for row in 0..height {
            pixels.extend((0..width).map(|column| paint_at(column, row)));
        }
        Self { width, height, pixels }
    }

    /// Glyphs in black on white, with no gaps, `per_row` to a row.
    pub(crate) fn of_glyphs(glyphs: &[Bitmap], per_row: usize) -> Self {
        Self::from_fn(8 * per_row, 8 * glyphs.len().div_ceil(per_row), |x, y| {
            let glyph = glyphs.get(y / 8 * per_row + x / 8);
            let is_set = glyph.is_some_and(|glyph| glyph[y % 8] & 0x80 >> (x % 8) != 0);
            Paint::new(if is_set { Hue::Black } else { Hue::White }, true)
        })
    }

    /// Keeps at most this many rows, from the top.
    pub(crate) fn top(mut self, height: usize) -> Self {
        self.height = self.height.min(height);
        self.pixels.truncate(self.width * self.height);
        self
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[Paint]> {
        self.pixels.chunks_exact(self.width)
    }
}
