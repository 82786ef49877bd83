//! A game as text with no styles and no wrapping, for a pipe or a transcript.

use std::io::{self, BufWriter, Write};

use crate::diag::printable;
use crate::play::Event;

/// Stands before each line that the player types.
pub(super) const PROMPT: &str = "> ";

pub(super) struct PlainText<W: Write> {
    writer: BufWriter<W>,
    /// How many newlines end the text so far. Two make a blank line.
    newlines: usize,
}

impl<W: Write> PlainText<W> {
    pub(super) fn new(writer: W) -> Self {
        Self { writer: BufWriter::new(writer), newlines: 2 }
    }

    pub(super) fn show(&mut self, event: &Event) -> io::Result<()> {
        match event {
            Event::Text { text, .. } => self.print(text),
            Event::Clear => self.end_with_newlines(2),
            _ => Ok(()),
        }
    }

    pub(super) fn print(&mut self, text: &str) -> io::Result<()> {
        let words = text.trim_end_matches('\n');
        let earlier = if words.is_empty() { self.newlines } else { 0 };
        self.newlines = earlier + text.len() - words.len();
        self.writer.write_all(text.as_bytes())
    }

    pub(super) fn prompt(&mut self) -> io::Result<()> {
        self.end_with_newlines(1)?;
        self.print(PROMPT)
    }

    /// Finishes the prompt's line.
    pub(super) fn echo(&mut self, line: &str) -> io::Result<()> {
        self.print(&format!("{}\n", printable(&line.replace(char::is_whitespace, " "))))
    }

    /// Takes note that a terminal has finished the prompt's line by itself.
    pub(super) fn echoed(&mut self) {
        self.newlines = 1;
    }

    pub(super) fn command(&mut self, line: &str) -> io::Result<()> {
        self.prompt()?;
        self.echo(line)
    }

    pub(super) fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }

    fn end_with_newlines(&mut self, count: usize) -> io::Result<()> {
        (self.newlines..count).try_for_each(|_| self.print("\n"))
    }
}
