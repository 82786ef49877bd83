//! The system variables of a 48K Spectrum: the ROM's own state, under the names in its manual.

use crate::back::pack::image::Image;

/// The address of the font, less the 32 codes that have no glyph.
pub(super) const CHARS: usize = 0x5C36;
/// The address of the bottom of the stack, which holds the address of the error handler.
pub(super) const ERR_SP: usize = 0x5C3D;
/// The interpreters keep their own bits in the low byte of this line number.
pub(super) const NEWPPC: usize = 0x5C42;
pub(super) const BORDCR: usize = 0x5C48;
pub(super) const CHANS: usize = 0x5C4F;
pub(super) const UDG: usize = 0x5C7B;
pub(super) const FIRST_VARIABLE: usize = 0x5C00;
pub(super) const CHANNELS: usize = 0x5CB6;

/// The ROM's loop that waits for a line of BASIC.
pub(super) const BASIC_PROMPT: usize = 0x12A2;
/// BASIC's stack starts this far below the address that CLEAR is given.
pub(super) const ABOVE_STACK: usize = 3;
/// Below the code and the RAM save of every interpreter.
const STACK: usize = 0x5F53;

const PIXELS: usize = 0x4000;
const ATTRIBUTES: usize = 0x5800;
const SCREEN_END: usize = 0x5B00;
const BLACK_ON_WHITE: u8 = 0x38;

const PROGRAM: usize = 0x5CCB;
const EDIT_LINE: usize = PROGRAM + 1;
const WORKSPACE: usize = EDIT_LINE + 2;

/// The variables that are not zero in a machine that waits for its first line of BASIC.
#[rustfmt::skip]
const WORDS: &[(usize, usize)] = &[
    (CHARS, 0x3C00), (ERR_SP, STACK), (CHANS, CHANNELS), (UDG, 0xFF58),
    (0x5C4B, PROGRAM),             // VARS
    (0x5C51, CHANNELS),            // CURCHL
    (0x5C53, PROGRAM),             // PROG
    (0x5C57, PROGRAM - 1),         // DATADD
    (0x5C59, EDIT_LINE),           // E_LINE
    (0x5C5B, EDIT_LINE),           // K_CUR
    (0x5C61, WORKSPACE),           // WORKSP
    (0x5C63, WORKSPACE),           // STKBOT
    (0x5C65, WORKSPACE),           // STKEND
    (0x5C68, 0x5C92),              // MEM
    (0x5C84, PIXELS),              // DF_CC
    (0x5C86, 0x50E0),              // DF_CCL
    (0x5CB2, STACK + ABOVE_STACK), // RAMTOP
    (0x5CB4, 0xFFFF),              // P_RAMT
    (STACK, 0x1303),               // The ROM's error handler,
    (STACK + 2, 0x3E00),           // and the end of the GO SUB stack.
];

#[rustfmt::skip]
const BYTES: &[(usize, &[u8])] = &[
    (FIRST_VARIABLE, &[0xFF, 0, 0, 0, 0xFF]),                    // KSTATE: no key is down.
    (0x5C09, &[35, 5]),                                          // REPDEL, REPPER
    (0x5C10, &[1, 0, 6, 0, 11, 0, 1, 0, 1, 0, 6, 0, 16, 0]),     // STRMS
    (0x5C38, &[64, 0, 0xFF, 0x8C]),                              // RASP, PIP, ERR_NR, FLAGS
    (BORDCR, &[BLACK_ON_WHITE]),
    (0x5C6B, &[2]),                                              // DF_SZ
    (0x5C7F, &[33, 0x00, 0x5B, 33, 23]),                         // P_POSN, PR_CC, ECHO_E
    (0x5C88, &[33, 24, 33, 23, 1, BLACK_ON_WHITE, 0, BLACK_ON_WHITE]), // S_POSN to ATTR_T
    (CHANNELS, &[0xF4, 0x09, 0xA8, 0x10, b'K']),
    (CHANNELS + 5, &[0xF4, 0x09, 0xC4, 0x15, b'S']),
    (CHANNELS + 10, &[0x81, 0x0F, 0xC4, 0x15, b'R']),
    (CHANNELS + 15, &[0xF4, 0x09, 0xC4, 0x15, b'P', 0x80]),
    (PROGRAM, &[0x80, 0x0D, 0x80]),                              // No variables, and an empty line.
];

pub(super) fn empty_machine() -> Image {
    let mut image = Image::new();
    clear_screen(&mut image);
    reset(&mut image);
    image
}

pub(super) fn reset(image: &mut Image) {
    image.fill(FIRST_VARIABLE..WORKSPACE, 0);
    for &(address, word) in WORDS {
        image.poke_word(address, word);
    }
    for &(address, bytes) in BYTES {
        image.poke(address, bytes);
    }
}

pub(super) fn clear_screen(image: &mut Image) {
    image.fill(PIXELS..ATTRIBUTES, 0);
    image.fill(ATTRIBUTES..SCREEN_END, BLACK_ON_WHITE);
}
