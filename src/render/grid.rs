//! Lays a text out as the original screen does.

use super::rows::{Row, Rows};
use super::{GlyphMap, Style, Tint};
use crate::ir::{Attribute, Colour, Control, Element, Game, Keyword, Piece, Screen, Text};

/// The Spectrum's ROM refuses to print at a row from this one down.
const ROWS: u8 = 22;
/// The value of FLASH or BRIGHT that keeps what is on the screen.
const KEEP: u8 = 8;

/// The rows of one text on the original screen. Reuse it for the next text, to keep its memory.
pub(crate) struct Grid<'a> {
    game: &'a Game,
    glyphs: GlyphMap,
    changed_bytes: Option<[bool; 256]>,
    columns: usize,
    rows: Rows,
    style: Style,
    faults: bool,
}

impl<'a> Grid<'a> {
    pub(crate) fn new(game: &'a Game, glyphs: &GlyphMap) -> Self {
        let Screen { columns, wraps_words, .. } = game.interpreter.screen;
        let rows = Rows::new(columns.into(), wraps_words);
        Self {
            game,
            glyphs: glyphs.clone(),
            changed_bytes: glyphs.changed_bytes(),
            columns: columns.into(),
            rows,
            style: Style::default(),
            faults: false,
        }
    }

    /// Replaces the rows with those of a text that starts at a column. The cells before that
    /// column are spaces.
    pub(crate) fn lay(&mut self, text: &Text, column: usize) {
        (self.faults, self.style) = (false, self.first_style());
        self.rows.clear();
        self.rows.move_to(column.min(self.columns), self.style);
        for piece in text.pieces() {
            match piece {
                Piece::Chars(chars) => self.print(chars),
                Piece::Other(element) => self.obey(element),
            }
            if self.faults {
                break;
            }
        }
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.rows.iter()
    }

    /// Where the next character would go.
    pub(crate) fn column(&self) -> usize {
        self.rows.column()
    }

    /// Whether the text stopped at a colour or position that is out of range. The Spectrum's ROM
    /// reports an error there, and the Quill then starts a new game.
    pub(crate) fn faults(&self) -> bool {
        self.faults
    }

    pub(crate) fn screen(&self) -> &'a Screen {
        &self.game.interpreter.screen
    }

    fn first_style(&self) -> Style {
        Style { inverse: self.game.colours.inverse == 1, ..Style::default() }
    }

    fn obey(&mut self, element: Element) {
        match element {
            Element::Char(character) => self.put(character),
            Element::Block(quadrants) => self.put(self.glyphs.block(quadrants)),
            Element::Glyph(code) => self.put(self.glyphs.glyph(code, &self.game.udgs)),
            Element::Keyword(keyword) => self.spell(keyword),
            Element::Newline => self.rows.new_line(),
            Element::Comma => {
                let half = self.columns / 2;
                self.pad_to(if (half..self.columns).contains(&self.column()) { 0 } else { half });
            }
            Element::Tab { column, .. } => self.pad_to(usize::from(column) % self.columns),
            Element::Back => self.rows.back(self.first_style()),
            Element::At { row, column } if row >= ROWS || usize::from(column) >= self.columns => {
                self.faults = self.screen().bad_colour_restarts;
            }
            // Text scrolls here, so only the column can be kept.
            Element::At { column, .. } => {
                if !self.rows.is_row_empty() {
                    self.rows.new_line();
                }
                self.rows.move_to(column.into(), self.first_style());
            }
            Element::Style(attribute, value) => self.set(attribute, value),
            Element::Code(code) => self.control(code),
        }
    }

    fn put(&mut self, character: char) {
        self.rows.put(character, self.style);
    }

    fn print(&mut self, chars: &str) {
        let is_changed = |changed: &[bool; 256]| {
            chars.bytes().fold(false, |any, byte| any | changed[usize::from(byte)])
        };
        match self.changed_bytes.as_ref().is_some_and(is_changed) {
            false => self.rows.put_str(chars, self.style),
            true => chars.chars().for_each(|c| self.put(self.glyphs.character(c))),
        }
    }

    fn pad_to(&mut self, column: usize) {
        const SPACES: &str = match str::from_utf8(&[b' '; u8::MAX as usize]) {
            Ok(spaces) => spaces,
            Err(_) => "",
        };
        let count = (column + self.columns - self.column() % self.columns) % self.columns;
        self.rows.put_str(&SPACES[..count], self.style);
    }

    fn spell(&mut self, keyword: Keyword) {
        if keyword.space_before() && !self.rows.ends_in_space() {
            self.put(' ');
        }
        self.print(keyword.spelling());
        if keyword.space_after() {
            self.put(' ');
        }
    }

    fn set(&mut self, attribute: Attribute, value: u8) {
        let tint = self.screen().palette.get(usize::from(value)).map(|colour| match colour {
            Colour::Hue(hue) => Tint::Hue(*hue),
            Colour::Keep => Tint::Lasting,
            Colour::Contrast => Tint::Contrast,
        });
        let (colours, style) = (&self.game.colours, &mut self.style);
        match (attribute, value, tint) {
            (Attribute::Ink, _, Some(tint)) => style.ink = tint,
            (Attribute::Paper, _, Some(tint)) => style.paper = tint,
            (Attribute::Flash, 0 | 1 | KEEP, _) => style.flash = value == 1,
            (Attribute::Bright, 0 | 1 | KEEP, _) => {
                style.bright = value == 1 && colours.bright != 1
            }
            (Attribute::Inverse, 0 | 1, _) => style.inverse = value == 1,
            (Attribute::Over, 0 | 1, _) => {}
            _ => self.faults = self.screen().bad_colour_restarts,
        }
    }

    fn control(&mut self, code: u8) {
        let mut effects =
            self.screen().controls.iter().filter(|listed| listed.0 == code).peekable();
        if let (None, Some(character)) = (effects.peek(), self.screen().stray_code) {
            self.put(character);
        }
        for (_, effect) in effects {
            match *effect {
                Control::Nothing => {}
                Control::Newline => self.rows.new_line(),
                Control::Space => self.put(' '),
                Control::Style(attribute, value) => self.set(attribute, value),
                Control::ToggleInverse => self.style.inverse = !self.style.inverse,
                Control::ResetStyle => self.style = self.first_style(),
            }
        }
    }
}
