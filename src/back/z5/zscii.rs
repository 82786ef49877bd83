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

/// Up to four codes in the low bits, first code highest.
#[derive(Clone, Copy)]
struct Codes {
    bits: u32,
    count: u32,
}

const fn escaped(zscii: u32) -> Codes {
    Codes { bits: (SHIFT_OTHER as u32) << 15 | (ESCAPE as u32) << 10 | zscii, count: 4 }
}

static ASCII: [Codes; 128] = {
    const fn shifted(shift: u8, code: u8) -> Codes {
        Codes { bits: (shift as u32) << 5 | code as u32, count: 2 }
    }
    let mut table = [escaped(0); 128];
    let mut index = 0;
    while index < table.len() {
        table[index] = match index as u8 {
            b' ' => Codes { bits: 0, count: 1 },
            letter @ b'a'..=b'z' => Codes { bits: (letter - b'a' + 6) as u32, count: 1 },
            letter @ b'A'..=b'Z' => shifted(SHIFT_UPPER, letter - b'A' + 6),
            _ => escaped(index as u32),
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

#[inline]
fn codes(character: char) -> Option<Codes> {
    match ASCII.get(character as usize) {
        Some(codes) => Some(*codes),
        None if character > 'œ' => None,
        None => {
            let mut accented = ACCENTED.chars().zip(ACCENTED_CODES);
            accented.find(|(c, _)| *c == character).map(|(_, code)| escaped(code.into()))
        }
    }
}

#[inline]
fn codes_or_question_mark(character: char) -> Codes {
    codes(character).unwrap_or(ASCII[usize::from(b'?')])
}

pub(super) fn can_encode(character: char) -> bool {
    codes(character).is_some()
}

/// Appends a whole string. A character that [`can_encode`] refuses becomes a question mark.
pub(super) fn encode(text: &str, bytes: &mut Vec<u8>) {
    bytes.reserve(text.len());
    let (mut pending, mut count) = (0_u64, 0);
    for character in text.chars() {
        let next = codes_or_question_mark(character);
        pending = pending << (5 * next.count) | u64::from(next.bits);
        count += next.count;
        // Three words at a time make for fewer branches that cannot be foreseen.
        if count >= 9 {
            count -= 9;
            let [a, b, c] = [6, 3, 0].map(|later| word_before(pending, count + later));
            bytes.extend([a[0], a[1], b[0], b[1], c[0], c[1]]);
        }
    }
    while count >= 3 {
        count -= 3;
        bytes.extend(word_before(pending, count));
    }
    if count > 0 || text.is_empty() {
        let padded = (count..3).fold(pending, |bits, _| bits << 5 | u64::from(PADDING));
        bytes.extend(word_before(padded, 0));
    }
    let last_word = bytes.len() - 2;
    bytes[last_word] |= LAST_WORD;
}

/// The three codes that have a number of later ones after them.
fn word_before(codes: u64, later: u32) -> [u8; 2] {
    ((codes >> (5 * later)) as u16 & 0x7FFF).to_be_bytes()
}

/// A dictionary holds nine codes of each word.
fn dictionary_key(word: &str) -> [u8; 6] {
    let letters = word.chars().map(|letter| codes_or_question_mark(letter.to_ascii_lowercase()));
    let mut padded = letters.chain(std::iter::repeat(Codes { bits: PADDING.into(), count: 1 }));
    let (mut pending, mut count) = (0_u64, 0);
    while let Some(next) = padded.next().filter(|_| count < 9) {
        (pending, count) = (pending << (5 * next.count) | u64::from(next.bits), count + next.count);
    }
    let [a, b, c] = [3, 6, 9].map(|end| word_before(pending, count - end));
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
