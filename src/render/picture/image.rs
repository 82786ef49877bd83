//! A rectangle of coloured pixels, ready to be encoded or scaled.

use crate::ir::{Bitmap, Hue};

/// One of the Spectrum's fifteen colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Paint(u8);

impl Paint {
    const BRIGHT: u8 = 8;

    pub(crate) fn new(hue: Hue, bright: bool) -> Self {
        Self(hue as u8 | if bright && hue != Hue::Black { Self::BRIGHT } else { 0 })
    }

    /// Chooses with no branch, so that a row of pixels can be done many at a time.
    #[inline]
    pub(super) fn either(is_first: bool, first: Self, second: Self) -> Self {
        Self(second.0 ^ (first.0 ^ second.0) & u8::from(is_first).wrapping_neg())
    }

    /// Its place in [`Self::palette`].
    pub(crate) fn index(self) -> u8 {
        self.0
    }

    pub(crate) fn palette() -> [[u8; 3]; 16] {
        std::array::from_fn(|index| Self(index as u8).rgb())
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
    /// Glyphs in black on white, with no gaps, `per_row` to a row.
    pub(crate) fn of_glyphs(glyphs: &[Bitmap], per_row: usize) -> Self {
        let (width, height) = (8 * per_row, 8 * glyphs.len().div_ceil(per_row));
        let mut pixels = vec![Paint::new(Hue::White, true); width * height];
        for (index, glyph) in glyphs.iter().enumerate() {
            for (y, row) in (index / per_row * 8..).zip(glyph) {
                for x in (0..8).filter(|x| row << x & 0x80 != 0) {
                    pixels[y * width + index % per_row * 8 + x] = Paint::new(Hue::Black, false);
                }
            }
        }
        Self { width, height, pixels }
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
