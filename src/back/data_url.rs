//! `data:` URLs, by which a page holds its own pictures and fonts.

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

pub(super) fn data_url(media_type: &str, bytes: &[u8]) -> String {
    ["data:", media_type, ";base64,", &base64(bytes)].concat()
}

pub(super) fn base64(bytes: &[u8]) -> String {
    let digits = |[first, second, third]: [u8; 3]| {
        let bits = u32::from_be_bytes([0, first, second, third]) as usize;
        [18, 12, 6, 0].map(|shift| DIGITS[bits >> shift & 63])
    };
    let (triples, rest) = bytes.as_chunks();
    let mut groups: Vec<_> = triples.iter().copied().map(digits).collect();
    if let Some(&first) = rest.first() {
        let mut last = digits([first, rest.get(1).copied().unwrap_or(0), 0]);
        last[rest.len() + 1..].fill(b'=');
        groups.push(last);
    }
    String::from_utf8(groups.into_flattened()).unwrap_or_default()
}

#[test]
fn base64_is_padded_as_rfc_4648_says() {
    for (bytes, digits) in [("f", "Zg=="), ("fo", "Zm8="), ("foobar", "Zm9vYmFy")] {
        assert_eq!(data_url("a/b", bytes.as_bytes()), format!("data:a/b;base64,{digits}"));
    }
}
