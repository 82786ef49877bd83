//! Text files as people save them: any usual encoding, any line end.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes to UTF-8 with `\n` line ends, no byte order marks and no final Ctrl-Z.
/// Returns `None` for a binary file.
pub(crate) fn decode(bytes: &[u8]) -> Option<String> {
    let encoding = encoding_of(bytes)?;
    let (text, _) = encoding.decode_with_bom_removal(bytes);
    let mut text = text.into_owned();
    text.truncate(text.trim_end_matches(['\0', '\x1A']).len());
    (!text.contains('\0')).then(|| with_plain_line_ends(text))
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

/// Joins each letter to an accent that follows it, as in text from macOS. No machine has a letter
/// that is not in this table.
pub(crate) fn with_accents_joined(text: String) -> String {
    const ACCENTS: [(char, &str, &str); 7] = [
        ('\u{300}', "aeiouAEIOU", "àèìòùÀÈÌÒÙ"),
        ('\u{301}', "aeiouAEIOU", "áéíóúÁÉÍÓÚ"),
        ('\u{302}', "aeiouAEIOU", "âêîôûÂÊÎÔÛ"),
        ('\u{303}', "anoANO", "ãñõÃÑÕ"),
        ('\u{308}', "aeiouAEIOU", "äëïöüÄËÏÖÜ"),
        ('\u{30A}', "aA", "åÅ"),
        ('\u{327}', "cC", "çÇ"),
    ];
    let used: Vec<_> = ACCENTS.into_iter().filter(|row| text.contains(row.0)).collect();
    let pairs = used.into_iter().flat_map(|(accent, letters, joined)| {
        letters.chars().map(move |letter| String::from_iter([letter, accent])).zip(joined.chars())
    });
    pairs.fold(text, |text, (apart, joined)| text.replace(&apart, &joined.to_string()))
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

fn encoding_of(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return Some(encoding);
    }
    // Judging by the start lets a binary be turned away without reading it all.
    let start = &bytes[..bytes.len().min(512)];
    let units = start.len() / 2;
    let mostly_ascii = |high: usize| {
        let is_ascii = |unit: &&[u8]| unit[high] == 0 && unit[1 - high] >= b'\t';
        units > 0 && 4 * start.chunks_exact(2).filter(is_ascii).count() >= 3 * units
    };
    let is_binary = |byte: &&u8| matches!(byte, 0..=6 | 14..=25 | 28..=31);
    if mostly_ascii(1) {
        Some(UTF_16LE)
    } else if mostly_ascii(0) {
        Some(UTF_16BE)
    } else if start.iter().filter(is_binary).count() > start.len() / 16 || has_inner_nul(bytes) {
        None
    } else if str::from_utf8(bytes).is_ok() {
        Some(UTF_8)
    } else {
        Some(WINDOWS_1252)
    }
}

/// Padding at the end is allowed.
fn has_inner_nul(bytes: &[u8]) -> bool {
    memchr::memchr(0, bytes).is_some_and(|nul| bytes[nul..].iter().any(|b| !matches!(b, 0 | 0x1A)))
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
    fn a_binary_is_not_text() {
        assert_eq!(decode(&[1, 2, 3, 0, 0, 0, 255, 254, 9, 1]), None);
    }
}
