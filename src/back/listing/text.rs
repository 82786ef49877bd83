//! A text in a listing: plain and broken as on the screen, or tagged and on one line.

use super::common::{Append, Mark, Sink, lay_out};
use crate::dialect::Meaning;
use crate::ir::{Attribute, Element, Game, Text};

/// ZXML names these by their Spectrum codes, whatever the machine.
const FIRST_BLOCK: u8 = 0x80;
const BACK: u8 = 0x08;
const AT: u8 = 0x16;
/// Where the Spectrum has `↑`, `£` and `©`, in place of ASCII's characters.
const SIGN_CODES: [u8; 3] = [0x5E, 0x60, 0x7F];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notation {
    Plain,
    /// ZXML. With `breaks`, it marks where each screen line fills, in place of the commas.
    Tagged {
        breaks: bool,
    },
}

/// What stands before a line of a text.
#[derive(Clone, Copy, Debug)]
pub(super) enum Margin {
    Indent,
    /// This many spaces, and a semicolon.
    Comment(usize),
}

impl Margin {
    #[inline(always)]
    pub(super) fn write(self, out: &mut Vec<u8>) {
        match self {
            Self::Indent => out.push_str("      "),
            Self::Comment(spaces) => {
                out.push_spaces(spaces);
                out.push(b';');
            }
        }
    }
}

impl Notation {
    pub(super) fn write(self, out: &mut Vec<u8>, text: &Text, game: &Game, margin: Margin) {
        let screen = &game.interpreter.screen;
        match self {
            Self::Plain => lay_out(text, screen, &mut Plain { out, game, margin }),
            Self::Tagged { breaks } => {
                lay_out(text, screen, &mut Tagged { out, breaks, inverse: false })
            }
        }
    }
}

/// Writes characters, but the Spectrum's `↑`, `£` and `©` as their raw codes, as UnQuill does.
pub(super) fn push_plain(out: &mut Vec<u8>, chars: &str, game: &Game) {
    if chars.is_ascii() {
        return out.push_str(chars);
    }
    let meanings = &game.dialect().definition().charset.meanings;
    let coded = chars.chars().map(|character| {
        let means_it =
            |code: &u8| meanings[usize::from(*code)] == Meaning::Is(Element::Char(character));
        SIGN_CODES.into_iter().find(means_it).map_or(character, char::from)
    });
    out.push_str(&coded.collect::<String>());
}

struct Plain<'a> {
    out: &'a mut Vec<u8>,
    game: &'a Game,
    margin: Margin,
}

impl Plain<'_> {
    fn new_line(&mut self) {
        self.out.push(b'\n');
        self.margin.write(self.out);
    }
}

impl Sink for Plain<'_> {
    const SHOWS_CODES: bool = false;

    #[inline]
    fn put(&mut self, mark: Mark<'_>) {
        match mark {
            Mark::Chars(chars) => push_plain(self.out, chars, self.game),
            Mark::Block(_) | Mark::Glyph(_) => self.out.push(b'?'),
            Mark::LineFull | Mark::Newline => self.new_line(),
            Mark::Comma { spaces, .. } => self.out.push_spaces(spaces),
            Mark::Tab { motion, .. } | Mark::At { motion, .. } => {
                if motion.new_line {
                    self.new_line();
                }
                self.out.push_spaces(motion.spaces);
            }
            Mark::Back => self.out.push(BACK),
            Mark::Code(_) | Mark::Style(..) | Mark::ToggleInverse => {}
        }
    }

    fn written(&self) -> usize {
        self.out.len()
    }
}

struct Tagged<'a> {
    out: &'a mut Vec<u8>,
    breaks: bool,
    inverse: bool,
}

impl Tagged<'_> {
    fn chars(&mut self, chars: &str) {
        let mut copied = 0;
        for (index, character) in chars.char_indices() {
            let escape = match character {
                '<' => "&lt;",
                '>' => "&gt;",
                '&' => "&amp;",
                '%' => "%25;",
                '£' => "&pound;",
                '©' => "&copy;",
                '↑' => "^",
                _ => continue,
            };
            self.out.push_str(&chars[copied..index]);
            self.out.push_str(escape);
            copied = index + character.len_utf8();
        }
        self.out.push_str(&chars[copied..]);
    }

    fn code(&mut self, code: u8) {
        self.out.push(b'%');
        self.out.push_number::<16>(code.into(), 0, b'0');
        self.out.push(b';');
    }

    fn numbered_tag(&mut self, start: &str, number: u8) {
        self.out.push_str(start);
        self.out.push_number::<10>(number.into(), 0, b' ');
        self.out.push(b'>');
    }

    fn style(&mut self, attribute: Attribute, value: u8) {
        let name = match attribute {
            Attribute::Ink => return self.numbered_tag("<INK=", value),
            Attribute::Paper => return self.numbered_tag("<PAPER=", value),
            Attribute::Flash => "BLINK>",
            Attribute::Bright => "BRIGHT>",
            Attribute::Inverse => "INVERSE>",
            Attribute::Over => "OVER>",
        };
        self.out.push_str(if value == 0 { "</" } else { "<" });
        self.out.push_str(name);
    }
}

impl Sink for Tagged<'_> {
    #[inline]
    fn put(&mut self, mark: Mark<'_>) {
        match mark {
            Mark::Chars(chars) => self.chars(chars),
            Mark::Block(quadrants) => self.code(FIRST_BLOCK + quadrants),
            Mark::Glyph(code) | Mark::Code(code) => self.code(code),
            Mark::LineFull if !self.breaks => {}
            Mark::LineFull | Mark::Newline => self.out.push_str("<BR>"),
            Mark::Comma { .. } if self.breaks => {}
            Mark::Comma { .. } => self.out.push_str("<,>"),
            Mark::Tab { column, .. } => self.numbered_tag("<TAB", column),
            Mark::At { row, column, .. } => {
                [AT, row, column].into_iter().for_each(|c| self.code(c))
            }
            Mark::Back => self.code(BACK),
            Mark::Style(attribute, value) => self.style(attribute, value),
            Mark::ToggleInverse => {
                self.inverse = !self.inverse;
                self.style(Attribute::Inverse, self.inverse.into());
            }
        }
    }

    fn written(&self) -> usize {
        self.out.len()
    }
}
