//! Games compressed with The Press, an add-on to the Quill. It puts a dictionary of common letter
//! groups, and then fonts, between the header and the bytecode.

use crate::front::quill::dictionary::Dictionary;
use crate::front::quill::directory::Directory;
use crate::ir::{FONT_GLYPHS, Memory, Table};

const FIRST_TOKEN: u8 = 0xA5;
const TOKENS: usize = 90;
/// From the end of the header to the fonts.
const DICTIONARY_AREA: usize = 222;
/// Stands before the entries, as an entry that no token names.
const DUMMY_ENTRY: u8 = 0x80;
const LAST_BYTE: u8 = 0x80;

/// Returns `None` for a game that is not compressed.
pub(super) fn dictionary(memory: &Memory, directory: &Directory) -> Option<Dictionary> {
    let start = directory.header.end;
    let response = directory.get(Table::Response)?;
    let first_code = response.first_item.or_else(|| memory.word(response.address + 2))?;
    let [_, DUMMY_ENTRY, entries @ ..] = memory.slice(start, DICTIONARY_AREA)? else { return None };
    if first_code < start + DICTIONARY_AREA {
        return None;
    }
    let entries = entries.split_inclusive(|byte| byte & LAST_BYTE != 0).take(TOKENS);
    let entries = entries.map(|entry| entry.iter().map(|byte| byte & !LAST_BYTE));
    Some(Dictionary::new(FIRST_TOKEN, entries))
}

/// The address of the first font of a compressed game, and how many there are.
pub(super) fn fonts(memory: &Memory, directory: &Directory) -> (usize, u8) {
    let start = directory.header.end;
    (start + DICTIONARY_AREA, memory.byte(start).unwrap_or(0))
}

/// Where the bytecode starts, if the game is compressed.
pub(super) fn after_fonts(memory: &Memory, directory: &Directory) -> usize {
    let (address, count) = fonts(memory, directory);
    address + usize::from(count) * 8 * FONT_GLYPHS
}
