//! Reads commands from a pipe one line at a time, since the next may depend on the game's answer.

use std::io::{self, BufRead};

use encoding_rs::{Decoder, UTF_8};

use crate::front::text_file;

/// In bytes. It is enough for any file's name, and the rest of a line is dropped.
const LONGEST_LINE: usize = 8192;

pub(super) struct Script<R> {
    reader: R,
    /// Chosen by the first bytes that are not plain ASCII.
    decoder: Option<Decoder>,
    /// Decoded, and not yet returned.
    ahead: String,
    /// The last line ended with a carriage return, so more of its end may follow.
    is_after_return: bool,
}

impl<R: BufRead> Script<R> {
    pub(super) fn new(reader: R) -> Self {
        Self { reader, decoder: None, ahead: String::new(), is_after_return: false }
    }

    /// Returns `None` at the end of the input.
    pub(super) fn next_line(&mut self) -> io::Result<Option<String>> {
        loop {
            if !self.ahead.is_empty() && std::mem::take(&mut self.is_after_return) {
                // A second conversion to DOS doubles the carriage return.
                let rest = ["\r\n", "\n"].into_iter().find(|rest| self.ahead.starts_with(rest));
                self.ahead.drain(..rest.map_or(0, str::len));
            }
            let end = self.ahead.find(['\r', '\n']);
            let kept = self.ahead.floor_char_boundary(end.unwrap_or(usize::MAX).min(LONGEST_LINE));
            if let Some(end) = end {
                let mut line: String = self.ahead.drain(..=end).collect();
                self.is_after_return = line.ends_with('\r');
                line.truncate(kept);
                return Ok(Some(line));
            }
            self.ahead.truncate(kept);
            if !self.read_more()? {
                return Ok(Some(std::mem::take(&mut self.ahead)).filter(|line| !line.is_empty()));
            }
        }
    }

    /// Drops byte order marks, and the padding and the Ctrl-Z that may end a file.
    fn read_more(&mut self) -> io::Result<bool> {
        let bytes = self.reader.fill_buf()?;
        if self.decoder.is_none() && (!bytes.is_ascii() || bytes.contains(&0)) {
            self.decoder = Some(text_file::encoding_of(bytes, false).new_decoder());
        }
        let (mut ascii, mut text) =
            (UTF_8.new_decoder(), String::with_capacity(3 * bytes.len() + 16));
        let decoder = self.decoder.as_mut().unwrap_or(&mut ascii);
        let (_, count, _) = decoder.decode_to_string(bytes, &mut text, false);
        self.ahead += &text.replace(['\u{FEFF}', '\0', '\x1A'], "");
        self.reader.consume(count);
        Ok(count > 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8]) -> Vec<String> {
        let mut script = Script::new(bytes);
        std::iter::from_fn(|| script.next_line().unwrap()).collect()
    }

    #[test]
    fn every_usual_form_gives_the_same_lines() {
        let utf16 = |to_bytes: fn(u16) -> [u8; 2], text: &str| -> Vec<u8> {
            text.encode_utf16().flat_map(to_bytes).collect()
        };
        for form in [
            "#save\n\ncafé".into(),
            "\u{FEFF}#save\r\n\r\ncafé\r\n\x1A".into(),
            "#save\r\r\n\r\r\ncafé\r\r\n".into(),
            b"#save\r\rcaf\xE9\r".to_vec(),
            utf16(u16::to_le_bytes, "\u{FEFF}#save\r\n\r\ncafé\r\n"),
            utf16(u16::to_le_bytes, "#save\n\ncafé"),
            utf16(u16::to_be_bytes, "#save\n\ncafé\n"),
        ] {
            assert_eq!(lines(&form), ["#save", "", "café"], "{form:?}");
        }
    }

    #[test]
    fn a_huge_line_is_cut_and_is_still_one_line() {
        let found = lines(format!("{}\nlook\n", "x".repeat(100_000)).as_bytes());
        assert_eq!(found, ["x".repeat(LONGEST_LINE), "look".into()]);
    }
}
