//! Writes a typeset text as a string, or as a routine where a string cannot say it all.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::literal::{self, WIDTH};
use super::symbols;
use crate::render::{Flow, Style, Tint, ascii_fallback};

/// Stories in Z5 have room for no more of a glyph's stand-in.
const LONGEST_FALLBACK: usize = 4;
/// A string that would start this close to the right edge goes on the next line.
const NARROWEST_STRING: usize = 24;

#[derive(Default)]
pub(super) struct TextWriter {
    /// The characters that have been printed through `Glyph`.
    glyphs: BTreeSet<char>,
    /// Whether any text calls `Fault`.
    pub(super) has_faults: bool,
}

/// Whether a string alone will do.
pub(super) fn is_plain(flow: &Flow) -> bool {
    !flow.faults
        && flow.runs().all(|(_, style)| style == Style::default())
        && literal::string_len(flow.text()) == flow.text().len()
}

impl TextWriter {
    /// Writes a property, whose name starts at `margin`, without the mark that ends it.
    pub(super) fn property(&mut self, out: &mut String, name: &str, flow: &Flow, margin: usize) {
        out.extend([name, " "]);
        if is_plain(flow) {
            return literal::string(out, flow.text(), margin + 4);
        }
        *out += "[;";
        self.statements(out, flow, margin + 4);
        literal::break_line(out, margin);
        out.push(']');
    }

    /// Declares a name for a text.
    pub(super) fn declaration(&mut self, out: &mut String, name: &str, flow: &Flow) {
        if is_plain(flow) {
            out.extend(["Constant ", name, " = "]);
            literal::string(out, flow.text(), 4);
        } else {
            out.extend(["[ ", name, ";"]);
            self.statements(out, flow, 4);
            *out += "\n]";
        }
        *out += ";\n";
    }

    /// Writes each statement on a new line.
    fn statements(&mut self, out: &mut String, flow: &Flow, margin: usize) {
        if !flow.text().is_empty() {
            literal::break_line(out, margin);
            *out += "print";
            let mut list = PrintList { out, margin: margin + "print ".len(), is_empty: true };
            let mut current = Style::default();
            for (text, style) in flow.runs() {
                list.change_style(std::mem::replace(&mut current, style), style);
                self.characters(&mut list, text);
            }
            out.push(';');
        }
        if flow.faults {
            self.has_faults = true;
            literal::break_line(out, margin);
            *out += "EndStyles(); Fault();  ! The original stops here, at a bad code.";
        }
    }

    fn characters(&mut self, list: &mut PrintList<'_>, mut text: &str) {
        while !text.is_empty() {
            let end = literal::string_len(text);
            let (plain, mut rest) = (&text[..end], text[end..].chars());
            if !plain.is_empty() {
                list.string(plain);
            }
            match rest.next() {
                Some(glyph @ ..='\u{FFFF}') => {
                    self.glyphs.insert(glyph);
                    list.rule("Glyph", &format!("${:04X}", u32::from(glyph)));
                }
                Some(_) => list.string("?"),
                None => {}
            }
            text = rest.as_str();
        }
    }

    /// The cases of the `switch` in `Glyph`.
    pub(super) fn glyph_fallbacks(&self) -> String {
        let mut out = String::new();
        for &glyph in &self.glyphs {
            let _ = write!(out, "        ${:04X}: print ", u32::from(glyph));
            let fallback: String = ascii_fallback(glyph).chars().take(LONGEST_FALLBACK).collect();
            literal::string(&mut out, &fallback, 12);
            out += ";\n";
        }
        out
    }
}

/// The items of one `print` statement.
struct PrintList<'a> {
    out: &'a mut String,
    margin: usize,
    is_empty: bool,
}

impl PrintList<'_> {
    fn start_item(&mut self, width: usize) {
        if std::mem::take(&mut self.is_empty) {
            return self.out.push(' ');
        }
        let follows_newline = self.out.ends_with("^\"");
        self.out.push(',');
        match follows_newline || literal::column(self.out) + width + 2 > WIDTH {
            true => literal::break_line(self.out, self.margin),
            false => self.out.push(' '),
        }
    }

    fn string(&mut self, text: &str) {
        self.start_item(text.len().min(NARROWEST_STRING) + 2);
        literal::string(self.out, text, self.margin + 1);
    }

    fn rule(&mut self, routine: &str, argument: &str) {
        self.start_item(routine.len() + argument.len() + 3);
        self.out.extend(["(", routine, ") ", argument]);
    }

    fn change_style(&mut self, from: Style, to: Style) {
        let tint = |tint| match tint {
            Tint::Lasting => "USUAL",
            Tint::Hue(hue) => symbols::hue(hue),
            Tint::Contrast => "CONTRAST",
        };
        if from.ink != to.ink {
            self.rule("InInk", tint(to.ink));
        }
        if from.paper != to.paper {
            self.rule("OnPaper", tint(to.paper));
        }
        let (before, after) = (emphases(from), emphases(to));
        if before != after {
            let names: Vec<&str> = after.into_iter().flatten().collect();
            let sum = if names.is_empty() { "PLAIN".into() } else { names.join(" + ") };
            self.rule("InStyle", &sum);
        }
    }
}

fn emphases(style: Style) -> [Option<&'static str>; 4] {
    [
        style.inverse.then_some("INVERSE"),
        style.bright.then_some("BRIGHT"),
        style.flash.then_some("FLASH"),
        style.fixed.then_some("MONOSPACE"),
    ]
}
