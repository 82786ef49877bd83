//! Laying out and reflowing text, and drawing pictures.
//!
//! A game's text is first printed on a [`Grid`], a model of the original screen. `reflow` turns the
//! grid's rows into paragraphs, which make a [`Flow`]. A [`Typesetter`] does both for each text.

mod flow;
mod glyphs;
mod grid;
pub(crate) mod picture;
mod reflow;
mod rows;
mod style;
mod styled;
mod typesetter;

pub(crate) use flow::Flow;
pub(crate) use glyphs::{
    GlyphMap, GlyphRule, QUADRANTS, ascii_fallback, is_graphic, letter_shape, looks_like_letters,
};
pub(crate) use grid::Grid;
pub use style::Style;
pub(crate) use style::{Tint, resolve_colours};
pub(crate) use typesetter::{Layout, Presentation, Typesetter};
