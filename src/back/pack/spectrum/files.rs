//! A packed game as a `.sna` snapshot or a `.tap` tape.

use std::ops::{Range, RangeInclusive};

use super::system::{ABOVE_STACK, BASIC_PROMPT, BORDCR, CHARS, ERR_SP, NEWPPC, UDG};
use crate::back::pack::image::Image;
use crate::dialect::spectrum::{MEMORY_END, RAM};
use crate::media::{sna, tap};

/// Readers of tapes skip a block of such a length as a loading screen, so ours are made longer.
const SCREEN_LENGTHS: RangeInclusive<usize> = 6912..=6944;

mod basic {
    pub const VAL: u8 = 0xB0;
    pub const CODE: u8 = 0xAF;
    pub const USR: u8 = 0xC0;
    pub const LOAD: u8 = 0xEF;
    pub const POKE: u8 = 0xF4;
    pub const RANDOMIZE: u8 = 0xF9;
    pub const CLEAR: u8 = 0xFD;
}

/// With no interpreter, the machine waits in BASIC.
pub(in crate::back::pack) fn snapshot(image: &Image) -> Vec<u8> {
    let (start, stack) = (image.start.unwrap_or(BASIC_PROMPT) as u16, image.word(ERR_SP) as u16);
    sna::write(image.bytes(RAM..MEMORY_END), start, stack, (image.word(BORDCR) >> 3) as u8)
}

pub(in crate::back::pack) fn tape(image: &Image, name: &str) -> Vec<u8> {
    let mut tape = Vec::new();
    let mut blocks = image.blocks.clone();
    if let Some(start) = image.start {
        blocks.push(CHARS..CHARS + 2);
        tap::write_program(&mut tape, name, &loader(image, blocks.len(), start));
    }
    for block in blocks.into_iter().map(unlike_a_screen) {
        tap::write_code(&mut tape, name, block.start, image.bytes(block));
    }
    tape
}

fn unlike_a_screen(block: Range<usize>) -> Range<usize> {
    match SCREEN_LENGTHS.contains(&block.len()) {
        true => block.start..block.start + SCREEN_LENGTHS.end() + 1,
        false => block,
    }
}

/// One line of BASIC that loads the blocks, and starts the game as the snapshot would.
fn loader(image: &Image, blocks: usize, start: usize) -> Vec<u8> {
    use basic::*;
    const LINE_NUMBER: u16 = 10;
    // A number in a string needs no hidden binary form after it.
    let number = |value: usize| [&[VAL], format!("\"{value}\"").as_bytes()].concat();
    let poke = |address: usize| {
        [vec![POKE], number(address), vec![b','], number(image.word(address) & 0xFF)].concat()
    };
    let mut statements = vec![[vec![CLEAR], number(image.word(ERR_SP) + ABOVE_STACK)].concat()];
    statements.extend(std::iter::repeat_n(vec![LOAD, b'"', b'"', CODE], blocks));
    statements.extend([UDG, UDG + 1, NEWPPC].map(poke));
    statements.push([vec![RANDOMIZE, USR], number(start)].concat());
    let mut line = statements.join(&b':');
    line.push(b'\r');
    [&LINE_NUMBER.to_be_bytes(), &(line.len() as u16).to_le_bytes(), line.as_slice()].concat()
}
