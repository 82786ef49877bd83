//! `/UDG` and `/FNT`: characters drawn as rows of pixels.

use super::reader::{Reader, quoted};
use super::sections::{Block, Sections};
use super::symbols::Kind;
use super::token::Token;
use crate::diag::{Diagnostic, counted};
use crate::ir::{Bitmap, Entity, FONT_GLYPHS, Font, FontRole, Table, UDG_COUNT};
use crate::source_syntax::{Heading, PIXEL_CLEAR, PIXEL_SET, ROM_FONT};

const FIRST_CODE: usize = b' ' as usize;
const SIDE: usize = 8;

/// The glyphs of one set, each with the entry that drew it.
type Drawn<'a> = Vec<Option<(Token<'a>, Bitmap)>>;

/// The index of a user-defined graphic (UDG). The Spectrum calls its 21 by the letters A to U.
pub(super) fn udg_by_letter(word: Token<'_>) -> Option<u8> {
    let &[letter] = word.text.as_bytes() else { return None };
    letter.to_ascii_uppercase().checked_sub(b'A').filter(|index| usize::from(*index) < UDG_COUNT)
}

impl<'a> Reader<'a> {
    pub(super) fn read_glyphs(&mut self, sections: &Sections<'a>) {
        let mut drawn = vec![None; UDG_COUNT];
        for entry in self.all_entries(sections, Heading::Udgs, &[Table::Udgs]) {
            self.read_udgs(entry, &mut drawn);
        }
        let udgs = bitmaps(&drawn);
        if udgs.as_flattened().iter().any(|&row| row != 0) {
            self.game.udgs = udgs;
        }
        self.read_fonts(sections);
    }

    fn read_udgs(&mut self, entry: Block<'a>, drawn: &mut Drawn<'a>) -> Option<()> {
        let mut words = entry.words();
        let letter = self.expect(&mut words, "a letter")?;
        let first = udg_by_letter(letter).or_else(|| {
            let message = format!("{} is not the letter of a graphic", quoted(letter));
            self.fail(Diagnostic::error("bad-glyph", message).at(letter, "expected A to U"))
        })?;
        let count = self.read_pixels(entry, first.into(), drawn);
        for (index, name) in
            (first..UDG_COUNT as u8).take(count.unwrap_or(UDG_COUNT)).zip(words.by_ref())
        {
            self.define(Kind::Udg, name, index);
        }
        self.expect_end(words)
    }

    fn read_fonts(&mut self, sections: &Sections<'a>) {
        let mut fonts: Vec<(Token<'a>, Font)> = Vec::new();
        for section in sections.of(Heading::Font) {
            let Some(font) = self.read_font(section) else { continue };
            match fonts.iter().find(|(_, other)| other.role == font.role) {
                Some((first, _)) => {
                    _ = self.defined_twice::<()>("this font", section.title, *first)
                }
                None => fonts.push((section.title, font)),
            }
        }
        // An interpreter that can change fonts always has a first one.
        let title_of = |role| fonts.iter().find(|(_, font)| font.role == role).map(|pair| pair.0);
        if let (None, Some(title)) = (title_of(FontRole::First), title_of(FontRole::Second)) {
            fonts.push((title, Font { role: FontRole::First, glyphs: None }));
        }
        fonts.sort_by_key(|(_, font)| font.role as u8);
        for (title, font) in fonts {
            self.spans.set(Entity::Font(self.game.fonts.len()), title);
            self.game.fonts.push(font);
        }
    }

    fn read_font(&mut self, section: Block<'a>) -> Option<Font> {
        let mut words = section.arguments();
        let role = match words.peek() {
            None => FontRole::First,
            Some(_) => self.choice(&mut words, "a font's role")?,
        };
        let rom = words.next_if(|word| word.is(ROM_FONT) && role != FontRole::Current);
        self.expect_end(words);
        if let (Some(rom), Some(line)) = (rom, section.body.statements().next()) {
            let error = Diagnostic::error("unexpected-text", "the machine's own font is not drawn");
            return self.fail(error.at(line.trim(), "expected a section").at(rom, "chosen here"));
        }
        let mut drawn = vec![None; FONT_GLYPHS];
        for entry in self.entries(Heading::Font, section) {
            let mut words = entry.words();
            let code = self.expect(&mut words, "a character's code");
            let code =
                code.and_then(|code| self.number_in(code, FIRST_CODE..FIRST_CODE + FONT_GLYPHS));
            self.expect_end(words);
            code.and_then(|code| self.read_pixels(entry, code - FIRST_CODE, &mut drawn));
        }
        Some(Font { role, glyphs: rom.is_none().then(|| bitmaps(&drawn)) })
    }

    /// Reads glyphs that stand side by side, and returns how many there are.
    fn read_pixels(
        &mut self,
        entry: Block<'a>,
        first: usize,
        drawn: &mut Drawn<'a>,
    ) -> Option<usize> {
        let rows = entry.body.statements().count();
        if rows != SIDE {
            let message = format!("this has {} of pixels", counted(rows, "row"));
            return self
                .fail(Diagnostic::error("bad-glyph", message).at(entry.title, "expected 8"));
        }
        let count = entry.body.statements().next()?.words().count();
        let Some(slots) = drawn.get_mut(first..first + count) else {
            let error =
                Diagnostic::error("bad-glyph", "these glyphs go past the last of their set");
            return self.fail(error.at(entry.title, format!("{count} are drawn from here")));
        };
        if let Some((earlier, _)) = slots.iter().flatten().next() {
            return self.defined_twice("a glyph", entry.title, *earlier);
        }
        for (index, line) in entry.body.statements().enumerate() {
            if line.words().count() != count {
                let error = Diagnostic::error("bad-glyph", "this row is not as wide as the first");
                let hint = format!("expected {} of 8 pixels", counted(count, "group"));
                self.report(error.at(line.trim(), hint));
            }
            for (slot, pixels) in slots.iter_mut().zip(line.words()) {
                slot.get_or_insert((entry.title, [0; SIDE])).1[index] =
                    self.pixel_row(pixels).unwrap_or(0);
            }
        }
        Some(count)
    }

    fn pixel_row(&mut self, pixels: Token<'a>) -> Option<u8> {
        let is_pixel = |pixel| pixel == PIXEL_SET || pixel == PIXEL_CLEAR;
        if pixels.text.len() == SIDE && pixels.text.chars().all(is_pixel) {
            return Some(
                pixels.text.chars().fold(0, |row, pixel| row << 1 | u8::from(pixel == PIXEL_SET)),
            );
        }
        let error =
            Diagnostic::error("bad-glyph", format!("{} is not a row of pixels", quoted(pixels)));
        self.fail(error.at(pixels, format!("expected 8 of `{PIXEL_SET}` and `{PIXEL_CLEAR}`")))
    }
}

/// A glyph that is not drawn is blank.
fn bitmaps(drawn: &Drawn<'_>) -> Vec<Bitmap> {
    drawn.iter().map(|glyph| glyph.map(|(_, bitmap)| bitmap).unwrap_or_default()).collect()
}
