//! Tells the Spectrum's interpreters apart by snippets of their Z80 code, each described below.
//! The database does not say which one runs it.

use memchr::memmem;

use super::{pictures, press};
use crate::dialect::spectrum::{EXTRA_WORDS, PICTURE_DIRECTORY};
use crate::front::quill::directory::Directory;
use crate::ir::{Dialect, Interpreter, Memory, PictureRules, PictureScreen};

/// The interpreter lies between the system variables and the database.
pub(super) const CODE_START: usize = 0x5D00;

/// Every interpreter clears the flags with this loop.
const NEW_GAME: &[u8] = &[0x06, 0x25, 0xAF, 0x77, 0x23, 0x10, 0xFC];
/// Flag 28 is compared with one more than the number of PAUSE functions.
const PATCH: &[u8] = &[0x3A, 0x1C, 0x5B, 0xFE, 0x16];
const PRESS: &[u8] = &[0x3A, 0x1C, 0x5B, 0xFE, 0x17];
/// Code 7 is printed as a newline.
const LATE: &[u8] = &[0xFE, 0x07, 0x20, 0x02, 0x3E, 0x0D, 0xFE, 0x0D];
const CLEARS_EXTRA_WORDS: &[u8] = &[0x3E, 0xFF, 0x32, 0x22, 0x5B, 0x32, 0x19, 0x5B];
/// A picture's pointer is fetched.
const DRAWS_PICTURES: &[u8] = &[0xEB, 0x29, 0x19, 0x5E, 0x23, 0x56, 0xD5, 0xDD, 0xE1];
/// Flag 27 is range-checked. The next byte is the height of the text when it is out of range.
const SPLITS_SCREEN: &[u8] =
    &[0x3A, 0x1B, 0x5B, 0xFE, 0x04, 0x38, 0x04, 0xFE, 0x19, 0x38, 0x02, 0x3E];
const SCREEN_ROWS: u8 = 24;

/// The interpreter in memory, or the one that the user `asked` for, which must suit the `layout`.
pub(super) fn recognise(
    memory: &Memory,
    directory: &Directory,
    layout: Dialect,
    asked: Option<Dialect>,
) -> Interpreter {
    let code = memory.clipped(CODE_START..directory.header.start).1;
    let drawing_code = memory.tail(PICTURE_DIRECTORY).unwrap_or_default();
    let has = |signature| memmem::find(code, signature).is_some();
    let draws = memmem::find(drawing_code, DRAWS_PICTURES).is_some();
    let found = match layout {
        Dialect::SpectrumA => layout,
        _ if has(PRESS) => Dialect::Press,
        _ if has(PATCH) => Dialect::Patch,
        _ if has(LATE) => Dialect::Late,
        _ if draws => Dialect::Illustrator,
        // With no interpreter to ask, a dictionary or pictures say which one the game needs.
        _ if !has_interpreter(code) && press::dictionary(memory, directory).is_some() => {
            Dialect::Press
        }
        _ if !has_interpreter(code) && pictures::are_present(memory) => Dialect::Illustrator,
        _ => layout,
    };
    if let Some(asked) = asked.filter(|asked| *asked != found) {
        return asked.interpreter();
    }

    let mut interpreter = found.interpreter();
    if has(CLEARS_EXTRA_WORDS) {
        interpreter.flags.extra_words = Some(EXTRA_WORDS);
    }
    if has_interpreter(code) && !draws {
        interpreter.pictures = None;
    }
    let text_height = memmem::find(drawing_code, SPLITS_SCREEN)
        .and_then(|offset| drawing_code.get(offset + SPLITS_SCREEN.len()));
    if let Some(height) = text_height
        && let Some(PictureRules { screen: PictureScreen::Split { default_row, .. }, .. }) =
            &mut interpreter.pictures
    {
        *default_row = SCREEN_ROWS.saturating_sub(*height);
    }
    interpreter
}

pub(in crate::front) fn has_interpreter(code: &[u8]) -> bool {
    memmem::find(code, NEW_GAME).is_some()
}
