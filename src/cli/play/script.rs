//! Lines of commands as people save them, read one at a time, since the next may be an answer.

use std::io::{self, BufRead};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// In bytes. It is enough for any file's name, and the rest of a line is dropped.
const LONGEST_LINE: usize = 8192;

pub(super) struct Script<R> {
    reader: R,
    /// Known once the first bytes have come.
    encoding: Option<&'static Encoding>,
    /// The last line ended with a carriage return, so more of its end may follow.
    is_after_return: bool,
}

impl<R: BufRead> Script<R> {
    pub(super) fn new(reader: R) -> Self {
        Self { reader, encoding: None, is_after_return: false }
    }

    /// Returns `None` at the end of the input.
    pub(super) fn next_line(&mut self) -> io::Result<Option<String>> {
        let encoding = match self.encoding {
            Some(encoding) => encoding,
            None => *self.encoding.insert(encoding_of(self.reader.fill_buf()?)),
        };
        let (cr, lf) = (unit(b'\r', encoding), unit(b'\n', encoding));
        if std::mem::take(&mut self.is_after_return) {
            // A second conversion to DOS doubles the carriage return.
            let ahead = self.reader.fill_buf()?;
            let ends = [[&cr[..], &lf].concat(), lf.clone()];
            let len = ends.iter().find(|end| ahead.starts_with(end)).map_or(0, Vec::len);
            self.reader.consume(len);
        }

        let (mut bytes, mut next) = (Vec::new(), lf.clone());
        loop {
            match self.reader.read_exact(&mut next) {
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                    return Ok(Some(decode(&bytes, encoding)).filter(|line| !line.is_empty()));
                }
                read => read?,
            }
            if next == cr || next == lf {
                self.is_after_return = next == cr;
                return Ok(Some(decode(&bytes, encoding)));
            }
            if bytes.len() < LONGEST_LINE {
                bytes.extend_from_slice(&next);
            }
        }
    }
}

fn encoding_of(start: &[u8]) -> &'static Encoding {
    match (Encoding::for_bom(start), start) {
        (Some((encoding, _)), _) => encoding,
        (None, [1..=255, 0, ..]) => UTF_16LE,
        (None, [0, 1..=255, ..]) => UTF_16BE,
        _ => UTF_8,
    }
}

/// The bytes of an ASCII character.
fn unit(character: u8, encoding: &'static Encoding) -> Vec<u8> {
    match encoding {
        _ if encoding == UTF_16LE => vec![character, 0],
        _ if encoding == UTF_16BE => vec![0, character],
        _ => vec![character],
    }
}

/// Drops byte order marks, and the padding and the Ctrl-Z that may end a file.
fn decode(bytes: &[u8], encoding: &'static Encoding) -> String {
    let is_legacy = encoding == UTF_8 && str::from_utf8(bytes).is_err();
    let (line, _) =
        if is_legacy { WINDOWS_1252 } else { encoding }.decode_without_bom_handling(bytes);
    line.replace(['\u{FEFF}', '\0', '\x1A'], "")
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
