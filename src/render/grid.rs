//! Lays a text out as the original screen does.

use std::ops::Range;

use super::{GlyphMap, Style, Tint};
use crate::ir::{Attribute, Colour, Control, Element, Game, Keyword, Piece, Screen, Text};

/// The Spectrum's ROM refuses to print at a row from this one down.
const ROWS: u8 = 22;
/// The value of FLASH or BRIGHT that keeps what is on the screen.
const KEEP: u8 = 8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub(crate) character: char,
    look: Look,
}

/// A style's position in the grid's list, which is quicker to copy and compare than the style.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Look(u32);

impl Look {
    /// The style in which every text starts.
    const FIRST: Self = Self(0);
}

/// One line of the screen, as far as it was printed on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row<'a> {
    pub(crate) cells: &'a [Cell],
    /// Whether it ended because it was full, and not at a newline.
    pub(crate) wrapped: bool,
    styles: &'a [Style],
}

impl Row<'_> {
    pub(super) fn style(&self, cell: &Cell) -> Style {
        self.styles[cell.look.0 as usize]
    }

    /// Some of its cells, in stretches of one style.
    pub(super) fn runs<'c>(&self, cells: &'c [Cell]) -> impl Iterator<Item = (&'c [Cell], Style)> {
        let mut rest = cells;
        std::iter::from_fn(move || {
            let first = rest.first()?;
            // Most rows have one style, which a pass with no branches tells soonest.
            let len = match rest.iter().fold(true, |all, cell| all & (cell.look == first.look)) {
                true => rest.len(),
                false => rest.iter().take_while(|cell| cell.look == first.look).count(),
            };
            Some((rest.split_off(..len)?, self.style(first)))
        })
    }
}

/// The rows of one text. It is meant to be used again for the next.
pub(crate) struct Grid<'a> {
    game: &'a Game,
    glyphs: &'a GlyphMap,
    columns: usize,
    cells: Vec<Cell>,
    /// Every row but the last, which is still open.
    closed: Vec<(Range<usize>, bool)>,
    row_start: usize,
    /// Equals `columns` on a full row: the next character wraps, but a newline adds no blank row.
    column: usize,
    /// Every style that the text has had. The last is the one in use.
    styles: Vec<Style>,
    faults: bool,
}

impl<'a> Grid<'a> {
    pub(crate) fn new(game: &'a Game, glyphs: &'a GlyphMap) -> Self {
        Self {
            game,
            glyphs,
            columns: game.interpreter.screen.columns.into(),
            cells: Vec::new(),
            closed: Vec::new(),
            row_start: 0,
            column: 0,
            styles: Vec::new(),
            faults: false,
        }
    }

    /// Replaces the rows with those of a text that starts at a column. The cells before that
    /// column are spaces.
    pub(crate) fn lay(&mut self, text: &Text, column: usize) {
        self.cells.clear();
        self.closed.clear();
        self.styles.clear();
        self.styles.push(self.first_style());
        (self.row_start, self.faults) = (0, false);
        self.move_to(column.min(self.columns));
        for piece in text.pieces() {
            match piece {
                Piece::Chars(chars) if self.glyphs.is_empty() && chars.is_ascii() => {
                    self.put_ascii(chars.as_bytes())
                }
                Piece::Chars(chars) => {
                    chars.chars().for_each(|c| self.put(self.glyphs.character(c)))
                }
                Piece::Other(element) => self.obey(element),
            }
            if self.faults {
                break;
            }
        }
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let open = (self.row_start..self.cells.len(), false);
        (self.closed.iter().cloned().chain([open])).map(|(cells, wrapped)| Row {
            cells: &self.cells[cells],
            wrapped,
            styles: &self.styles,
        })
    }

    /// Where the next character would go.
    pub(crate) fn column(&self) -> usize {
        self.column
    }

    /// Whether the text stopped at a code that is a ROM error.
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
            Element::Newline => self.close_row(false),
            Element::Comma => {
                let half = self.columns / 2;
                self.pad_to(if (half..self.columns).contains(&self.column) { 0 } else { half });
            }
            Element::Tab { column, .. } => self.pad_to(usize::from(column) % self.columns),
            Element::Back => self.back(),
            Element::At { row, column } if row >= ROWS || usize::from(column) >= self.columns => {
                self.faults = self.screen().bad_colour_restarts;
            }
            // Text scrolls here, so only the column can be kept.
            Element::At { column, .. } => {
                if self.cells.len() > self.row_start {
                    self.close_row(false);
                }
                self.move_to(column.into());
            }
            Element::Style(attribute, value) => self.set(attribute, value),
            Element::Code(code) => self.control(code),
        }
    }

    fn style(&self) -> Style {
        self.styles.last().copied().unwrap_or_default()
    }

    fn look(&self) -> Look {
        Look(self.styles.len() as u32 - 1)
    }

    /// As `put` for each, but a row at a time.
    fn put_ascii(&mut self, mut ascii: &[u8]) {
        let look = self.look();
        while let [first, rest @ ..] = ascii {
            if self.column == self.columns {
                self.wrap((*first).into());
            }
            if self.row_start + self.column < self.cells.len() {
                self.put((*first).into());
                ascii = rest;
                continue;
            }
            let fitting;
            (fitting, ascii) = ascii.split_at(ascii.len().min(self.columns - self.column));
            self.cells.extend(fitting.iter().map(|&byte| Cell { character: byte.into(), look }));
            self.column += fitting.len();
        }
    }

    #[inline]
    fn put(&mut self, character: char) {
        if self.column == self.columns {
            self.wrap(character);
        }
        let cell = Cell { character, look: self.look() };
        match self.cells.get_mut(self.row_start + self.column) {
            Some(overprinted) => *overprinted = cell,
            None => self.cells.push(cell),
        }
        self.column += 1;
    }

    fn wrap(&mut self, next: char) {
        let row = &self.cells[self.row_start..];
        let last_space = || row.iter().rposition(|cell| cell.character == ' ');
        let cuts_a_word = self.screen().wraps_words && next != ' ';
        let kept = cuts_a_word.then(last_space).flatten().map_or(row.len(), |space| space + 1);
        self.closed.push((self.row_start..self.row_start + kept, true));
        self.column = row.len() - kept;
        self.row_start += kept;
    }

    fn close_row(&mut self, wrapped: bool) {
        self.closed.push((self.row_start..self.cells.len(), wrapped));
        (self.row_start, self.column) = (self.cells.len(), 0);
    }

    fn move_to(&mut self, column: usize) {
        let blank = Cell { character: ' ', look: Look::FIRST };
        self.cells.resize(self.cells.len().max(self.row_start + column), blank);
        self.column = column;
    }

    fn pad_to(&mut self, column: usize) {
        let count = (column + self.columns - self.column % self.columns) % self.columns;
        self.put_ascii(&[b' '; u8::MAX as usize][..count]);
    }

    fn back(&mut self) {
        match (self.column, self.closed.last()) {
            (0, Some((previous, _))) if self.cells.len() == self.row_start => {
                self.row_start = previous.start;
                self.closed.pop();
                self.move_to(self.columns - 1);
            }
            _ => self.column = self.column.saturating_sub(1),
        }
    }

    fn spell(&mut self, keyword: Keyword) {
        let after_space = self.cells.last().is_some_and(|cell| cell.character == ' ');
        if keyword.space_before() && !after_space {
            self.put(' ');
        }
        keyword.spelling().chars().for_each(|c| self.put(self.glyphs.character(c)));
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
        let (colours, mut style) = (&self.game.colours, self.style());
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
        self.styles.push(style);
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
                Control::Newline => self.close_row(false),
                Control::Space => self.put(' '),
                Control::Style(attribute, value) => self.set(attribute, value),
                Control::ToggleInverse => {
                    self.set(Attribute::Inverse, (!self.style().inverse).into())
                }
                Control::ResetStyle => self.styles.push(self.first_style()),
            }
        }
    }
}
