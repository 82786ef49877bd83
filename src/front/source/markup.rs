//! The characters and the `{escapes}` of one line of text.

use super::glyphs::udg_by_letter;
use super::reader::{Reader, quoted};
use super::symbols::Kind;
use super::token::{Token, Words};
use crate::diag::Diagnostic;
use crate::dialect::Meaning;
use crate::ir::{Attribute, Colour, Element, FIRST_UDG, Keyword, Text};
use crate::source_syntax::{Alphabet, Escape, Spelled};

const BRACE_HINT: &str = "write `{{` for a brace itself";

impl<'a> Reader<'a> {
    /// In a paragraph that is to be wrapped, any white space is a space.
    pub(super) fn read_markup(
        &mut self,
        line: Token<'a>,
        alphabet: Alphabet,
        wraps: bool,
        out: &mut Vec<Element>,
    ) {
        let mut rest = line;
        while let Some(character) = rest.text.chars().next() {
            let mut written = rest.before(character.len_utf8());
            out.extend(match character {
                '{' if rest.text.starts_with("{{") => {
                    written = rest.before(2);
                    self.character('{', alphabet, written)
                }
                '{' if let Some(end) = rest.text.find('}') => {
                    written = rest.before(end + 1);
                    self.escape(written, alphabet)
                }
                '{' => {
                    let error = Diagnostic::error("bad-escape", "this `{` has no `}` on its line");
                    return self.report(error.at(written, BRACE_HINT));
                }
                _ if wraps && character.is_whitespace() => Some(Element::Char(' ')),
                _ if alphabet.can_draw(character) => Some(Element::Char(character)),
                _ => self.character(character, alphabet, written),
            });
            rest = rest.after(written.text.len());
        }
    }

    pub(super) fn character(
        &mut self,
        character: char,
        alphabet: Alphabet,
        place: Token<'a>,
    ) -> Option<Element> {
        if let Some(element) = alphabet.read(character) {
            return Some(element);
        }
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
        let is_showable = |c: char| alphabet.read(c).is_some();
        let hint = match character {
            _ if character.is_whitespace() => "write spaces".to_owned(),
            _ if !plain.is_empty() && plain.chars().all(is_showable) => {
                format!("did you mean `{plain}`?")
            }
            _ => "it is not in the character set".to_owned(),
        };
        let message = format!("{} cannot show {name}", self.game.dialect());
        let mut error = Diagnostic::error("bad-character", message).at(place, hint);
        if character.is_alphabetic() && alphabet.has(Element::Glyph(FIRST_UDG)) {
            error = error.with_note("a letter can be drawn in /UDG, and written as `{udg A}`");
        }
        self.fail(error)
    }

    /// Gives `None` for `{}` too, which stands for nothing.
    fn escape(&mut self, braced: Token<'a>, alphabet: Alphabet) -> Option<Element> {
        let mut words = braced.before(braced.text.len() - 1).after(1).words();
        if braced.text == "{}" {
            return None;
        }
        let not_escape = |word, hint: &str| {
            Diagnostic::error("bad-escape", format!("{} is not an escape", quoted(word)))
                .at(word, hint)
        };
        let name = words.next().or_else(|| self.fail(not_escape(braced, BRACE_HINT)))?;
        let element = match (Attribute::from_word(name.text), Escape::from_word(name.text)) {
            (Some(attribute), _) => {
                Element::Style(attribute, self.attribute_value(attribute, &mut words)?)
            }
            (_, Some(escape)) => self.escaped(escape, name, &mut words, alphabet)?,
            _ => {
                let known = Attribute::words().chain(Escape::words());
                let hint = match Colour::from_word(name.text) {
                    Some(colour) => format!("did you mean `{{ink {}}}`?", colour.word()),
                    None => self.suggestion(name.text, known, BRACE_HINT),
                };
                return self.fail(not_escape(name, &hint));
            }
        };
        self.expect_end(words)?;
        if !alphabet.has(element) {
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
        alphabet: Alphabet,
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
                Element::Block(self.number_in(quadrants, 0..16)? as u8)
            }
            Escape::Udg => {
                let udg = self.expect(words, "a graphic's letter or name")?;
                let index = udg_by_letter(udg).or_else(|| self.names.get(Kind::Udg, udg));
                Element::Glyph(
                    FIRST_UDG + index.or_else(|| self.unknown_name(Kind::Udg, udg, &[]))?,
                )
            }
            Escape::Glyph => Element::Glyph(self.next_byte(words, "a code")?),
            Escape::Keyword => Element::Keyword(self.keyword(words)?),
            Escape::Code => alphabet.meaning(self.next_byte(words, "a code")?),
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
