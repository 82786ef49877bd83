//! Turns diagnostics into compiler-style text.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use codespan_reporting::diagnostic::{self as codespan, LabelStyle};
use codespan_reporting::files::{Files, SimpleFile};
use codespan_reporting::term::{self, termcolor::Buffer};

use super::excerpt::HexExcerpt;
use super::{Diagnostic, Severity};
use crate::ir::{Origin, Span};

/// A text line longer than this is named but not quoted.
const LONGEST_QUOTED_LINE: usize = 2000;

/// The diagnostics of one file, with what is needed to quote it.
#[derive(Debug)]
pub(crate) struct Findings {
    pub(crate) name: String,
    pub(crate) origin: Origin,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl Findings {
    pub(crate) fn render(&self, colour: bool) -> String {
        Renderer::new(&self.name, &self.origin, colour).render_all(&self.diagnostics)
    }
}

/// Renders the diagnostics of one input.
pub(crate) struct Renderer<'a> {
    name: Cow<'a, str>,
    origin: &'a Origin,
    colour: bool,
    /// Indexing a long text's lines is worth doing once.
    text_file: OnceCell<SimpleFile<String, String>>,
}

impl<'a> Renderer<'a> {
    pub(crate) fn new(name: &'a str, origin: &'a Origin, colour: bool) -> Self {
        Self { name: printable(name), origin, colour, text_file: OnceCell::new() }
    }

    /// The result ends with a newline.
    pub(crate) fn render(&self, diagnostic: &Diagnostic) -> String {
        let quoted = match self.origin {
            Origin::Memory(memory) => {
                let spans = diagnostic.labels.iter().map(|label| label.span);
                let excerpt = HexExcerpt::new(&self.name, memory, spans);
                self.emit(diagnostic, &excerpt, |span| excerpt.locate(span))
            }
            Origin::Text(text) => {
                let file = self.text_file(text);
                self.emit(diagnostic, file, |span| quotable(file, span))
            }
            Origin::Unknown => None,
        };
        quoted.unwrap_or_else(|| self.without_excerpt(diagnostic))
    }

    pub(crate) fn render_all<'d>(&self, all: impl IntoIterator<Item = &'d Diagnostic>) -> String {
        all.into_iter().map(|diagnostic| self.render(diagnostic)).collect()
    }

    /// The line and column of an offset in a text, counted from 1.
    pub(crate) fn line_and_column(&self, offset: usize) -> Option<(usize, usize)> {
        let Origin::Text(text) = self.origin else { return None };
        let location = self.text_file(text).location((), offset).ok()?;
        Some((location.line_number, location.column_number))
    }

    fn text_file(&self, text: &str) -> &SimpleFile<String, String> {
        // A control character in a quoted line must not act on the terminal, nor move the offsets.
        let harmless = |c: char| c.is_ascii_control() && !matches!(c, '\n' | '\t');
        (self.text_file)
            .get_or_init(|| SimpleFile::new(self.name.to_string(), text.replace(harmless, " ")))
    }

    fn emit<'f>(
        &self,
        diagnostic: &Diagnostic,
        file: &'f impl Files<'f, FileId = ()>,
        locate: impl Fn(Span) -> Option<Range<usize>>,
    ) -> Option<String> {
        locate(diagnostic.labels.first()?.span)?;
        let labels = diagnostic.labels.iter().enumerate().filter_map(|(index, label)| {
            let style = if index == 0 { LabelStyle::Primary } else { LabelStyle::Secondary };
            let located = codespan::Label::new(style, (), locate(label.span)?);
            Some(located.with_message(printable(&label.message)))
        });
        let severity = match diagnostic.severity {
            Severity::Note => codespan::Severity::Note,
            Severity::Warning => codespan::Severity::Warning,
            Severity::Error => codespan::Severity::Error,
        };
        let report = codespan::Diagnostic::new(severity)
            .with_code(diagnostic.code)
            .with_message(printable(&diagnostic.message))
            .with_labels_iter(labels)
            .with_notes_iter(diagnostic.notes.iter().map(|note| printable(note).into_owned()));
        let mut buffer = if self.colour { Buffer::ansi() } else { Buffer::no_color() };
        term::emit_to_write_style(&mut buffer, &term::Config::default(), file, &report).ok()?;
        String::from_utf8(buffer.into_inner()).ok()
    }

    fn without_excerpt(&self, diagnostic: &Diagnostic) -> String {
        let Diagnostic { severity, code, message, labels, notes, .. } = diagnostic;
        let place = labels.first().map(|label| label.span.range().start).map(|start| {
            match self.line_and_column(start) {
                Some((line, column)) => format!(":{line}:{column}"),
                None => format!(" at ${start:04X}"),
            }
        });
        let (name, place, message) = (&self.name, place.unwrap_or_default(), printable(message));
        let mut text = format!("{severity}[{code}]: {name}{place}: {message}\n");
        text.extend(notes.iter().map(|note| format!("  = {}\n", printable(note))));
        text
    }
}

fn quotable(file: &SimpleFile<String, String>, span: Span) -> Option<Range<usize>> {
    file.source().get(span.range())?;
    let short_line_at = |offset| {
        let line = file.line_range((), file.line_index((), offset).ok()?).ok()?;
        (line.len() <= LONGEST_QUOTED_LINE).then_some(())
    };
    short_line_at(span.range().start).and(short_line_at(span.range().end))?;
    Some(span.range())
}

/// Escapes the characters by which a name or a quotation could act on the terminal, break its line,
/// or reverse the text around it.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |c: char| {
        c.is_control()
            || matches!(c, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(is_unsafe) {
        return Cow::Borrowed(text);
    }
    let escaped = |c: char| if is_unsafe(c) { c.escape_default().to_string() } else { c.into() };
    Cow::Owned(text.chars().map(escaped).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::Memory;

    #[test]
    fn bytes_are_underlined_at_their_addresses() {
        let origin = Origin::Memory(Memory::new(0x6000, (0..64).collect::<Vec<u8>>()));
        let diagnostic = Diagnostic::error("bad-pointer", "oops").at(0x6012..0x6014, "here");
        let text = Renderer::new("game.sna", &origin, false).render(&diagnostic);
        let lines: Vec<&str> = text.lines().collect();
        assert_eq!(lines[0], "error[bad-pointer]: oops");
        assert!(lines[3].contains("$6010  10 11 12 13"), "{text}");
        assert_eq!(lines[4].find("^^^^^ here"), lines[3].find("12 13"), "{text}");
    }

    #[test]
    fn a_pointer_is_kept_on_one_line() {
        let origin = Origin::Memory(Memory::new(0x6000, (0..64).collect::<Vec<u8>>()));
        let diagnostic = Diagnostic::error("bad-pointer", "oops").at(0x601F..0x6021, "here");
        let text = Renderer::new("game.sna", &origin, false).render(&diagnostic);
        assert!(text.contains("$6018  18 19") && text.contains(" ^^^^^ here"), "{text}");
    }

    #[test]
    fn a_place_outside_memory_is_still_named() {
        let origin = Origin::Memory(Memory::new(0x6000, vec![0; 4]));
        let diagnostic = Diagnostic::error("bad-pointer", "oops").at(0x10..0x12, "here");
        let text = Renderer::new("a\x1b.sna", &origin, false).render(&diagnostic);
        assert_eq!(text, "error[bad-pointer]: a\\u{1b}.sna at $0010: oops\n");
    }
}
