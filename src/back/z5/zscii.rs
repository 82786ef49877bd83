//! The Z-machine's text. Its character set is ZSCII, and a string packs three codes of five bits
//! into each 16-bit word. A small letter is one code, and other characters start with a shift.

use std::ops::RangeInclusive;

use super::assembler::Assembler;
use crate::ir::Keyboard;

const SHIFT_UPPER: u8 = 4;
const SHIFT_OTHER: u8 = 5;
/// After the second shift, this code takes a ZSCII number in the next two.
const ESCAPE: u8 = 6;
const PADDING: u8 = 5;
const LAST_WORD: u8 = 0x80;
const ENTRY_LEN: u8 = 7;
/// A dictionary lists the characters that separate words, besides the space. We want none, but
/// Frotz misreads an empty list, so it holds this one, which never reaches the tokeniser.
const IDLE_SEPARATOR: u8 = 163;

/// The third alphabet, from code 7.
const OTHERS: &[u8] = b"\n0123456789.,!?_#'\"/\\-:()";
/// The characters beyond ASCII that every interpreter knows, and their codes.
const ACCENTED: &str = "äöüÄÖÜß»«ëïÿËÏáéíóúýÁÉÍÓÚÝàèìòùÀÈÌÒÙâêîôûÂÊÎÔÛåÅøØãñõÃÑÕæÆçÇþðÞÐ£œŒ¡¿";
pub(in crate::back) const ACCENTED_CODES: RangeInclusive<u8> = 155..=223;

/// What a keyboard makes of a ZSCII code: an ASCII character in lower case, or 0 for nothing.
pub(in crate::back) fn typed_key(keyboard: Keyboard, code: u8) -> u8 {
    let key = match code.checked_sub(*ACCENTED_CODES.start()) {
        Some(index) => ACCENTED.chars().nth(index.into()),
        None => code.is_ascii().then_some(code.into()),
    };
    key.and_then(|key| keyboard.accept(key)).map_or(0, |key| key.to_ascii_lowercase() as u8)
}

/// The codes of one character.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Codes {
    codes: [u8; 4],
    count: u8,
}

const fn escaped(zscii: u8) -> Codes {
    Codes { codes: [SHIFT_OTHER, ESCAPE, zscii >> 5, zscii & 31], count: 4 }
}

/// Indexed by ZSCII code, which below 128 is ASCII's.
static CODES: [Codes; 256] = {
    const fn shifted(shift: u8, code: u8) -> Codes {
        Codes { codes: [shift, code, 0, 0], count: 2 }
    }
    let mut table = [escaped(0); 256];
    let mut index = 0;
    while index < table.len() {
        table[index] = match index as u8 {
            b' ' => Codes { codes: [0; 4], count: 1 },
            letter @ b'a'..=b'z' => Codes { codes: [letter - b'a' + 6, 0, 0, 0], count: 1 },
            letter @ b'A'..=b'Z' => shifted(SHIFT_UPPER, letter - b'A' + 6),
            other => escaped(other),
        };
        index += 1;
    }
    index = 0;
    while index < OTHERS.len() {
        table[OTHERS[index] as usize] = shifted(SHIFT_OTHER, index as u8 + 7);
        index += 1;
    }
    table
};

/// A character's ZSCII code, if every interpreter knows it.
pub(super) fn code(character: char) -> Option<u8> {
    match character {
        ..='\x7F' => Some(character as u8),
        ..='œ' => {
            ACCENTED.chars().zip(ACCENTED_CODES).find(|pair| pair.0 == character).map(|pair| pair.1)
        }
        _ => None,
    }
}

/// Appends a whole string. A character that has no [`code`] becomes a question mark.
pub(super) fn encode(text: &str, bytes: &mut Vec<u8>) {
    match text.is_ascii() {
        true => encode_zscii(text.as_bytes(), bytes),
        false => {
            encode_zscii(&Vec::from_iter(text.chars().map(|c| code(c).unwrap_or(b'?'))), bytes)
        }
    }
}

/// Spells a piece of the text into a buffer of codes and then packs those, so that neither loop
/// branches on what the text holds.
pub(super) fn encode_zscii(text: &[u8], bytes: &mut Vec<u8>) {
    /// So many characters have too few codes to overflow a count of one byte.
    const PIECE: usize = 62;
    let (mut codes, mut count) = ([PADDING; 260], 0_u8);
    for piece in text.chunks(PIECE) {
        for &character in piece {
            let next = CODES[usize::from(character)];
            codes[usize::from(count)..][..4].copy_from_slice(&next.codes);
            count += next.count;
        }
        let (whole, left) = codes[..count.into()].as_chunks();
        bytes.extend(whole.iter().flat_map(packed));
        let (packed_len, left) = (3 * whole.len(), left.len() as u8);
        (codes[0], codes[1], count) = (codes[packed_len], codes[packed_len + 1], left);
    }
    if count > 0 || text.is_empty() {
        bytes.extend(packed(&[codes[0], if count == 2 { codes[1] } else { PADDING }, PADDING]));
    }
    let last_word = bytes.len() - 2;
    bytes[last_word] |= LAST_WORD;
}

fn packed(&[first, second, third]: &[u8; 3]) -> [u8; 2] {
    (u16::from(first) << 10 | u16::from(second) << 5 | u16::from(third)).to_be_bytes()
}

/// A dictionary holds nine codes of each word, which must be ASCII.
fn dictionary_key(word: &str) -> [u8; 6] {
    let (mut codes, mut count) = ([PADDING; 16], 0);
    for letter in word.bytes() {
        let next = CODES[usize::from(letter.to_ascii_lowercase())];
        codes[count..count + 4].copy_from_slice(&next.codes);
        count = 9.min(count + usize::from(next.count));
        codes[count..count + 4].fill(PADDING);
    }
    let [a, b, c] = [0, 3, 6].map(|at| packed(&[codes[at], codes[at + 1], codes[at + 2]]));
    [a[0], a[1], b[0], b[1], c[0] | LAST_WORD, c[1]]
}

/// Appends a dictionary with one byte of data for each word, and returns its
/// address. The first of two equal words wins.
pub(super) fn write_dictionary<'a>(
    assembler: &mut Assembler,
    words: impl Iterator<Item = (&'a str, u8)>,
) -> usize {
    let mut entries: Vec<([u8; 6], u8)> =
        words.map(|(word, data)| (dictionary_key(word), data)).collect();
    entries.sort_by_key(|&([a, b, c, d, e, f], _)| u64::from_be_bytes([0, 0, a, b, c, d, e, f]));
    entries.dedup_by_key(|entry| entry.0);
    let address = assembler.bytes.len();
    assembler.bytes.extend([1, IDLE_SEPARATOR, ENTRY_LEN]);
    assembler.word(entries.len() as u16);
    for (key, data) in entries {
        assembler.bytes.extend(key);
        assembler.bytes.push(data);
    }
    address
}

#[cfg(test)]
mod tests {
    use super::*;

    fn encoded(text: &str) -> Vec<u8> {
        let mut bytes = Vec::new();
        encode(text, &mut bytes);
        bytes
    }

    #[test]
    fn strings_are_shifted_escaped_and_padded() {
        assert_eq!(encoded(""), [0x94, 0xA5]);
        assert_eq!(encoded("Hi."), [0x11, 0xAE, 0x96, 0x45]);
        assert_eq!(encoded("£"), [0x14, 0xC6, 0xEC, 0xA5]);
    }

    #[test]
    fn a_dictionary_word_is_cut_or_padded_to_nine_codes() {
        assert_eq!(dictionary_key("I"), [0x38, 0xA5, 0x14, 0xA5, 0x94, 0xA5]);
        assert_eq!(dictionary_key("abcdefghijk"), dictionary_key("abcdefghi"));
    }
}
