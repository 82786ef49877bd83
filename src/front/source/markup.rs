//! The characters and the `{escapes}` of one line of text.

use super::glyphs::udg_by_letter;
use super::names::Kind;
use super::reader::{Reader, quoted};
use super::token::{Token, Words};
use crate::diag::Diagnostic;
use crate::dialect::Meaning;
use crate::ir::{Attribute, Element, FIRST_UDG, Keyword, Text};
use crate::source_syntax::{Escape, QUADRANT_CHARACTERS, Spelled, UP_ARROW};

impl<'a> Reader<'a> {
    /// In a paragraph that is to be wrapped, any white space is a space.
    pub(super) fn read_markup(&mut self, line: Token<'a>, wraps: bool, out: &mut Vec<Element>) {
        let mut rest = line;
        while let Some(character) = rest.text.chars().next() {
            let (len, element) = match character {
                '{' if rest.text.starts_with("{{") => (2, self.character('{', rest.before(2))),
                '{' => match rest.text.find('}') {
                    Some(end) => (end + 1, self.escape(rest.before(end + 1))),
                    None => {
                        let error =
                            Diagnostic::error("bad-escape", "this `{` has no `}` on its line");
                        let error = error.at(rest.before(1), "write `{{` for a brace itself");
                        (rest.text.len(), self.fail(error))
                    }
                },
                _ if wraps && character.is_whitespace() => {
                    (character.len_utf8(), Some(Element::Char(' ')))
                }
                _ => (
                    character.len_utf8(),
                    self.character(character, rest.before(character.len_utf8())),
                ),
            };
            out.extend(element);
            rest = rest.after(len);
        }
    }

    fn can_store(&self, element: Element) -> bool {
        self.definition().charset.encode(element, &mut Vec::new()).is_some()
    }

    pub(super) fn character(&mut self, character: char, place: Token<'a>) -> Option<Element> {
        if self.showable.get(character as usize) == Some(&true) {
            return Some(Element::Char(character));
        }
        if !character.is_control() && self.can_store(Element::Char(character)) {
            if let Some(showable) = self.showable.get_mut(character as usize) {
                *showable = true;
            }
            return Some(Element::Char(character));
        }
        let block = QUADRANT_CHARACTERS.iter().position(|quadrants| *quadrants == character);
        let other = match character == UP_ARROW.0 {
            true => Some(Element::Char(UP_ARROW.1)),
            false => block.map(|quadrants| Element::Block(quadrants as u8)),
        };
        other.filter(|other| self.can_store(*other)).or_else(|| self.unshowable(character, place))
    }

    fn unshowable(&mut self, character: char, place: Token<'a>) -> Option<Element> {
        let code = format!("U+{:04X}", u32::from(character));
        let name = match character {
            '\t' => "a tab".to_owned(),
            '\u{A0}' => format!("a no-break space ({code})"),
            _ if character.is_control() || character.is_whitespace() => {
                format!("the character {code}")
            }
            _ => format!("`{character}` ({code})"),
        };
        let plain = deunicode::deunicode_char(character).map(str::trim).unwrap_or_default();
        let is_showable = |c: char| !c.is_control() && self.can_store(Element::Char(c));
        let hint = match character {
            _ if character.is_whitespace() => "write spaces".to_owned(),
            _ if !plain.is_empty() && plain.chars().all(is_showable) => {
                format!("did you mean `{plain}`?")
            }
            _ => "it is not in the character set".to_owned(),
        };
        let message = format!("{} cannot show {name}", self.game.dialect());
        let mut error = Diagnostic::error("bad-character", message).at(place, hint);
        if character.is_alphabetic() && self.can_store(Element::Glyph(FIRST_UDG)) {
            error = error.with_note("a letter can be drawn in /UDG, and written as `{udg A}`");
        }
        self.fail(error)
    }

    /// Gives `None` for `{}` too, which stands for nothing.
    fn escape(&mut self, braced: Token<'a>) -> Option<Element> {
        let mut words = braced.before(braced.text.len() - 1).after(1).words();
        let Some(name) = words.next() else {
            let error =
                Diagnostic::error("bad-escape", format!("{} is not an escape", quoted(braced)));
            let is_empty = braced.text == "{}";
            return if is_empty {
                None
            } else {
                self.fail(error.at(braced, "write `{{` for a brace itself"))
            };
        };
        let element = match (Attribute::from_word(name.text), Escape::from_word(name.text)) {
            (Some(attribute), _) => {
                Element::Style(attribute, self.attribute_value(attribute, &mut words)?)
            }
            (_, Some(escape)) => self.escaped(escape, name, &mut words)?,
            _ => {
                let known = Attribute::words().chain(Escape::words());
                let hint = self.suggestion(name.text, known, "write `{{` for a brace itself");
                let message = format!("{} is not an escape", quoted(name));
                return self.fail(Diagnostic::error("bad-escape", message).at(name, hint));
            }
        };
        self.expect_end(words)?;
        if !self.can_store(element) {
            let message = format!("{} cannot store {}", self.game.dialect(), quoted(braced));
            let end = self.definition().charset.end;
            let hint = format!("it has no such code, or this holds {end}, which ends a text");
            return self.fail(Diagnostic::error("bad-character", message).at(braced, hint));
        }
        Some(element)
    }

    fn escaped(
        &mut self,
        escape: Escape,
        name: Token<'a>,
        words: &mut Words<'a>,
    ) -> Option<Element> {
        Some(match escape {
            Escape::Newline => Element::Newline,
            Escape::Comma => Element::Comma,
            Escape::Back => Element::Back,
            Escape::Tab => Element::Tab {
                column: self.next_byte(words, "a column")?,
                high: words.next().map_or(Some(0), |high| self.byte(high))?,
            },
            Escape::At => Element::At {
                row: self.next_byte(words, "a row")?,
                column: self.next_byte(words, "a column")?,
            },
            Escape::Block => {
                let quadrants = self.expect(words, "a number")?;
                Element::Block(self.number_in(quadrants, 0..QUADRANT_CHARACTERS.len())? as u8)
            }
            Escape::Udg => {
                let udg = self.expect(words, "a graphic's letter or name")?;
                let index = udg_by_letter(udg).or_else(|| self.names.get(Kind::Udg, udg));
                Element::Glyph(FIRST_UDG + index.or_else(|| self.unknown_name(Kind::Udg, udg))?)
            }
            Escape::Glyph => Element::Glyph(self.next_byte(words, "a code")?),
            Escape::Keyword => Element::Keyword(self.keyword(words)?),
            Escape::Code => {
                let code = self.next_byte(words, "a code")?;
                match self.definition().charset.meanings[usize::from(code)] {
                    Meaning::Is(element) => element,
                    _ => Element::Code(code),
                }
            }
            Escape::Wrap | Escape::NoWrap => {
                let message = format!("{} holds for a whole text", quoted(name));
                let error = Diagnostic::error("bad-escape", message);
                return self.fail(error.at(name, "put it at the very start"));
            }
        })
    }

    fn keyword(&mut self, words: &mut Words<'a>) -> Option<Keyword> {
        let first = self.expect(words, "a BASIC keyword")?;
        let spelling: String =
            [first].into_iter().chain(words.by_ref()).map(|word| word.text).collect();
        let all = || (0..=u8::MAX).filter_map(Keyword::from_code);
        let is_spelled =
            |keyword: &Keyword| keyword.spelling().replace(' ', "").eq_ignore_ascii_case(&spelling);
        all().find(is_spelled).or_else(|| {
            let hint =
                self.suggestion(&spelling, all().map(Keyword::spelling), "expected one such as TO");
            let message = format!("{} is not a BASIC keyword", quoted(first));
            self.fail(Diagnostic::error("bad-escape", message).at(first, hint))
        })
    }

    /// The text as it reads back from the machine, where `{code 16}` takes the next as its operand.
    pub(super) fn as_stored(&self, elements: Vec<Element>) -> Text {
        let charset = self.definition().charset;
        let takes_operands = |element: &Element| match element {
            Element::Code(code) => !matches!(charset.meanings[usize::from(*code)], Meaning::Is(_)),
            _ => false,
        };
        if !elements.iter().any(takes_operands) {
            return elements.into_iter().collect();
        }
        let mut codes = Vec::new();
        for element in elements {
            charset.encode(element, &mut codes);
        }
        charset.decode(&codes)
    }
}
