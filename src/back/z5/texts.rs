//! Each text becomes a routine that prints it.

use super::assembler::{Argument, Assembler};
use super::error::StoryError;
use super::runtime::Runtime;
use super::{opcodes, zscii};
use crate::render::{Flow, Style, ascii_fallback};

pub(super) struct TextWriter {
    set_style: Argument,
    print_glyph: Argument,
    fault: Argument,
}

impl TextWriter {
    pub(super) fn new(runtime: &Runtime) -> Result<Self, StoryError> {
        Ok(Self {
            set_style: runtime.symbol("set_style")?,
            print_glyph: runtime.symbol("print_glyph")?,
            fault: runtime.symbol("Routine.Fault")?,
        })
    }

    /// Returns the routine's packed address.
    pub(super) fn write(&self, flow: &Flow, assembler: &mut Assembler) -> u16 {
        let routine = assembler.routine(None, 0);
        let mut current = Style::default();
        for (text, style) in flow.runs().chain([("", Style::default())]) {
            if style != current {
                assembler.call(&[self.set_style, Argument::Constant(style.packed())], None);
                current = style;
            }
            self.print(text, assembler);
        }
        if flow.faults {
            assembler.call(&[self.fault], None);
        }
        assembler.op(opcodes::RTRUE, &[]);
        routine
    }

    fn print(&self, mut text: &str, assembler: &mut Assembler) {
        if !text.is_empty() && text.is_ascii() {
            return zscii::encode_zscii(
                text.as_bytes(),
                &mut assembler.op(opcodes::PRINT, &[]).bytes,
            );
        }
        while !text.is_empty() {
            let foreign = text.find(|character| zscii::code(character).is_none());
            let (plain, rest) = text.split_at(foreign.unwrap_or(text.len()));
            if !plain.is_empty() {
                zscii::encode(plain, &mut assembler.op(opcodes::PRINT, &[]).bytes);
            }
            let mut rest = rest.chars();
            if let Some(glyph) = rest.next() {
                self.print_glyph(glyph, assembler);
            }
            text = rest.as_str();
        }
    }

    /// Passes the character, and up to four of ASCII for an interpreter that lacks it.
    fn print_glyph(&self, glyph: char, assembler: &mut Assembler) {
        let code = u16::try_from(u32::from(glyph)).unwrap_or(b'?'.into());
        let ascii = ascii_fallback(glyph).as_bytes();
        let byte = |index: usize| ascii.get(index).copied().unwrap_or(0);
        let pair = |index| Argument::Constant(u16::from_le_bytes([byte(index), byte(index + 1)]));
        let arguments = [self.print_glyph, Argument::Constant(code), pair(0), pair(2)];
        assembler.call(&arguments[..2 + ascii.len().div_ceil(2).min(2)], None);
    }
}
