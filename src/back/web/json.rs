//! Streams JSON into a page, where it stands inside a `<script>` element.

use serde::Serialize;

/// Each value is followed by a comma, which closing its list or object takes back.
pub(super) struct Json(pub(super) Vec<u8>);

impl Json {
    pub(super) fn open(&mut self, bracket: u8) {
        self.0.push(bracket);
    }

    pub(super) fn close(&mut self, bracket: u8) {
        self.0.pop_if(|last| *last == b',');
        self.0.extend([bracket, b',']);
    }

    /// Starts a field, on a line of its own so that two pages can be compared.
    pub(super) fn key(&mut self, name: &str) -> &mut Self {
        self.0.push(b'\n');
        self.name(name);
        self.0.pop();
        self.0.push(b':');
        self
    }

    /// Writes any value. `<` is escaped, so that no text can end the element or start a comment.
    pub(super) fn value(&mut self, value: impl Serialize) {
        let start = self.0.len();
        serde_json::to_writer(&mut self.0, &value).expect("our values suit JSON");
        if memchr::memchr(b'<', &self.0[start..]).is_some() {
            let written = self.0.split_off(start);
            let pieces: Vec<_> = written.split(|&byte| byte == b'<').collect();
            self.0.extend(pieces.join(&b"\\u003c"[..]));
        }
        self.0.push(b',');
    }

    /// A quicker `value`, for a string of our own that needs no escapes.
    #[inline]
    pub(super) fn name(&mut self, name: &str) {
        self.0.push(b'"');
        self.0.extend_from_slice(name.as_bytes());
        self.0.extend(b"\",");
    }

    pub(super) fn numbered_name(&mut self, prefix: &str, number: u16) {
        self.0.push(b'"');
        self.0.extend_from_slice(prefix.as_bytes());
        self.digits(number);
        self.0.extend(b"\",");
    }

    pub(super) fn number(&mut self, number: i16) {
        self.0.extend((number < 0).then_some(b'-'));
        self.digits(number.unsigned_abs());
        self.0.push(b',');
    }

    fn digits(&mut self, number: u16) {
        if number >= 10 {
            self.digits(number / 10);
        }
        self.0.push(b'0' + (number % 10) as u8);
    }
}
