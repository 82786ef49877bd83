//! The one place where the bytes of a text file become text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use unicode_normalization::UnicodeNormalization;

/// Decodes to UTF-8 with `\n` line ends, no byte order marks and no final Ctrl-Z.
/// Returns `None` for a binary file.
pub(crate) fn decode(bytes: &[u8]) -> Option<String> {
    let (text, _, _) = is_text(bytes).then(|| encoding_of(bytes, true))?.decode(bytes);
    let text = text.trim_end_matches(['\0', '\x1A']);
    (!text.contains('\0')).then(|| with_plain_line_ends(text.to_owned()))
}

/// Tells text from binary data by its first bytes alone, so it is quick on a file of any size.
pub(crate) fn is_text(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(512)];
    let unpadded = start.iter().rposition(|byte| !matches!(byte, 0 | 0x1A)).map_or(0, |at| at + 1);
    let controls = start.iter().filter(|byte| matches!(byte, 0..=6 | 14..=25 | 28..=31)).count();
    unicode_form(start).is_some()
        || (controls <= start.len() / 16 && !start[..unpadded].contains(&0))
}

/// The encoding of a whole file, or of a stream that starts with these bytes.
pub(crate) fn encoding_of(bytes: &[u8], is_whole: bool) -> &'static Encoding {
    unicode_form(bytes).or(str::from_utf8(bytes).is_ok().then_some(UTF_8)).unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, is_whole);
        // The domain name settles a close call in favour of Windows-1252.
        detector.guess(Some(b"uk"), Utf8Detection::Allow)
    })
}

/// The detector knows neither byte order marks nor UTF-16, in which most other bytes are zero.
fn unicode_form(bytes: &[u8]) -> Option<&'static Encoding> {
    let units = || bytes.chunks_exact(2).take(256);
    let is_high_byte = |at: usize| {
        4 * units().filter(|unit| unit[at] == 0 && unit[1 - at] >= b'\t').count()
            >= 3 * units().count().max(1)
    };
    (Encoding::for_bom(bytes).map(|(encoding, _)| encoding))
        .or_else(|| is_high_byte(1).then_some(UTF_16LE))
        .or_else(|| is_high_byte(0).then_some(UTF_16BE))
}

/// Why [`decode`] refuses a file, to follow its name.
pub(crate) fn why_not_text(bytes: &[u8]) -> String {
    let (text, _, _) = UTF_8.decode(bytes);
    match text.split_once('\0') {
        Some((before, _)) => {
            format!("is not text: line {} has a NUL character", before.split('\n').count())
        }
        None => "is not text".to_owned(),
    }
}

/// Joins each letter to the accent that follows it, as in text from macOS.
pub(crate) fn with_accents_joined(text: String) -> String {
    if text.is_ascii() { text } else { text.nfc().collect() }
}

pub(super) fn with_plain_line_ends(mut text: String) -> String {
    // Joining files leaves marks in the middle, and a second conversion to DOS doubles the CR.
    for (odd, plain) in [("\u{FEFF}", ""), ("\r\r\n", "\n"), ("\r\n", "\n"), ("\r", "\n")] {
        if text.contains(odd) {
            text = text.replace(odd, plain);
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_form_gives_the_same_text() {
        let utf16 = |to_bytes: fn(u16) -> [u8; 2], text: &str| -> Vec<u8> {
            text.encode_utf16().flat_map(to_bytes).collect()
        };
        for form in [
            "café\nau lait\n".into(),
            "\u{FEFF}café\r\nau lait\r\n\x1A".into(),
            b"caf\xE9\rau lait\r".to_vec(),
            utf16(u16::to_le_bytes, "\u{FEFF}café\r\nau lait\r\n"),
            utf16(u16::to_be_bytes, "café\nau lait\n"),
        ] {
            assert_eq!(decode(&form).as_deref(), Some("café\nau lait\n"), "{form:?}");
        }
    }

    #[test]
    fn a_few_western_letters_are_read_as_windows_1252() {
        for text in
            ["£5", "señor", "It’s a café.", "¿Qué año?", "Größe", "voilà", "blåbær", "CITTÀ"]
        {
            assert_eq!(decode(&encoding_rs::WINDOWS_1252.encode(text).0).as_deref(), Some(text));
        }
    }

    #[test]
    fn a_binary_is_not_text() {
        assert_eq!(decode(&[1, 2, 3, 0, 0, 0, 255, 254, 9, 1]), None);
    }
}
