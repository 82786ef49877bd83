//! A hex dump of the memory around a fault. It poses as a source file, so that `codespan-reporting`
//! can underline bytes as it would text.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::ops::Range;

use codespan_reporting::files::{Error, Files};

use crate::ir::{Memory, Span};

const BYTES_PER_LINE: usize = 16;
const HALF_A_LINE: usize = BYTES_PER_LINE / 2;
/// A longer span is underlined only this far.
const LONGEST_SPAN: usize = 3 * BYTES_PER_LINE;

/// Its line numbers are machine addresses in decimal; each line starts with the same in hex.
pub(super) struct HexExcerpt<'a> {
    name: &'a str,
    memory: &'a Memory,
    text: String,
    lines: Vec<Line>,
}

struct Line {
    address: usize,
    start: usize,
    first_byte: usize,
}

impl<'a> HexExcerpt<'a> {
    pub(super) fn new(
        name: &'a str,
        memory: &'a Memory,
        spans: impl Iterator<Item = Span>,
    ) -> Self {
        let mut ranges = spans.filter_map(|span| shown(memory, span)).peekable();
        // Lines start half a line later if that keeps a short span, such as a pointer, on one line.
        let is_cut = |range: &Range<usize>| {
            range.len() <= HALF_A_LINE
                && range.start % BYTES_PER_LINE + range.len() > BYTES_PER_LINE
        };
        let shift = if ranges.peek().is_some_and(is_cut) { HALF_A_LINE } else { 0 };
        let line_of = |address: usize| address.saturating_sub((address + shift) % BYTES_PER_LINE);
        let addresses: BTreeSet<usize> = ranges.flatten().map(line_of).collect();
        let mut excerpt = Self { name, memory, text: String::new(), lines: Vec::new() };
        addresses.into_iter().for_each(|address| excerpt.push_line(address));
        excerpt
    }

    fn push_line(&mut self, address: usize) {
        let start = self.text.len();
        let _ = write!(self.text, "${address:04X} ");
        self.lines.push(Line { address, start, first_byte: self.text.len() + 1 });
        for address in address..address + BYTES_PER_LINE {
            let _ = match self.memory.byte(address) {
                Some(byte) => write!(self.text, " {byte:02X}"),
                None => write!(self.text, " --"),
            };
        }
        self.text.push('\n');
    }

    /// Where a span stands in the dump, unless it lies outside the memory.
    pub(super) fn locate(&self, span: Span) -> Option<Range<usize>> {
        let offset = |address: usize| {
            let line = self.lines.iter().rfind(|line| line.address <= address)?;
            Some(line.first_byte + 3 * (address - line.address))
        };
        let range = shown(self.memory, span)?;
        Some(offset(range.start)?..offset(range.end - 1)? + 2)
    }
}

fn shown(memory: &Memory, span: Span) -> Option<Range<usize>> {
    let start = span.range().start;
    let (start, bytes) = memory.clipped(start..start + span.range().len().clamp(1, LONGEST_SPAN));
    (!bytes.is_empty()).then_some(start..start + bytes.len())
}

impl<'a> Files<'a> for HexExcerpt<'a> {
    type FileId = ();
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, (): ()) -> Result<&'a str, Error> {
        Ok(self.name)
    }

    fn source(&'a self, (): ()) -> Result<&'a str, Error> {
        Ok(&self.text)
    }

    fn line_index(&'a self, (): (), offset: usize) -> Result<usize, Error> {
        Ok(self.lines.partition_point(|line| line.start <= offset).saturating_sub(1))
    }

    fn line_number(&'a self, (): (), index: usize) -> Result<usize, Error> {
        Ok(self.lines.get(index).map_or(0, |line| line.address).max(1))
    }

    /// The byte's position in its line, so that line plus column is its address.
    fn column_number(&'a self, (): (), index: usize, offset: usize) -> Result<usize, Error> {
        Ok(self.lines.get(index).map_or(0, |line| offset.saturating_sub(line.first_byte) / 3))
    }

    fn line_range(&'a self, (): (), index: usize) -> Result<Range<usize>, Error> {
        let start_of = |index: usize| self.lines.get(index).map_or(self.text.len(), |l| l.start);
        Ok(start_of(index)..start_of(index + 1))
    }
}
