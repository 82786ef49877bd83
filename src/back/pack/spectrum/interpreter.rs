//! Patches the host's Z80 interpreter: takes its old game out, and makes it start the new one.
//! Its routines are found by their bytes, since their addresses differ from game to game.

use std::ops::Range;

use super::system::{self, CHANNELS, CHANS, ERR_SP, NEWPPC, UDG};
use crate::back::pack::host::Host;
use crate::back::pack::image::Image;
use crate::dialect::spectrum::{MEMORY_END, PICTURE_DIRECTORY, udg_address};
use crate::ir::{Entity, Memory};

/// The interpreter lies between the system variables and the database.
const CODE_START: usize = 0x5D00;
pub(super) const LD_HL: u8 = 0x21;

/// Bytes of machine code. [`ANY`] stands for an operand.
type Pattern = &'static [u16];
const ANY: u16 = 0x100;

/// What runs first after loading. In some interpreters, typed lines overwrite it.
const COLD_START: Pattern = &[0xFD, 0x36, 0x31, 0x02, 0xFD, 0xCB, 0x08, 0x86];
/// The same in the late revision, where it moves the stack down and so must run only once.
const LATE_COLD_START: Pattern = &[0xFD, 0x36, 0x31, 0x02, 0xFD, 0x36, 0x08, 0x80];
/// `LD HL,handler` and `EX (SP),HL`. The error report is then cleared, and a new game starts.
const SETS_HANDLER: Pattern = &[LD_HL as u16, ANY, ANY, 0xE3, 0xFD, 0x36, 0x00, 0xFF];
/// The same in the Patch, whose error handler is itself the start of a new game.
const SETS_RESTART: Pattern = &[0xED, 0x7B, 0x3D, 0x5C, LD_HL as u16, ANY, ANY, 0xE3, 0xFD, 0xCB];
/// A bit that tells the interpreter that there is no editor to return to.
const STANDS_ALONE: u8 = 0x80;

/// RAM load first tests a byte that says whether anything was saved. Each has its operand's offset.
const TESTS_RAM_SAVE: [(Pattern, usize); 2] = [
    (&[0xFE, 0x32, 0x20, ANY, 0x3A, ANY, ANY, 0xFE, 0xFF], 5),
    (&[0x3A, ANY, ANY, 0xB7, 0xCA, ANY, ANY, 0x2A, ANY, ANY, 0x11, 0x00, 0x5B], 1),
];
/// The Press prints a code, or jumps to expand it. With no dictionary it makes the jump empty.
const PRINTS_CODE: Pattern = &[0xFE, 0xA5, 0x30, ANY, 0xD7, 0x23];
const EXPANDS_CODE: Pattern = &[0xFD, 0xCB, 0x01, 0xC6, 0x11, 0xB0, 0x6B];

/// The address of each match in the host's interpreter.
pub(super) fn find_all(host: &Host, pattern: Pattern) -> impl Iterator<Item = usize> {
    let header = host.game.dialect().definition().header_address;
    let (base, code) = host.memory.clipped(CODE_START..header);
    let matches =
        move |bytes: &[u8]| pattern.iter().zip(bytes).all(|(&p, &b)| p == ANY || p == u16::from(b));
    let windows = (base..).zip(code.windows(pattern.len()));
    windows.filter(move |(_, bytes)| matches(bytes)).map(|(address, _)| address)
}

/// The last match, since the memory below an interpreter may hold a stale copy of it.
fn find(host: &Host, pattern: Pattern) -> Option<usize> {
    find_all(host, pattern).last()
}

fn start_address(host: &Host) -> Option<usize> {
    let udgs = udg_address(host.game.dialect());
    let has_started = has_system_variables(&host.memory) && host.memory.word(UDG) == Some(udgs);
    let restart =
        find(host, SETS_HANDLER).or_else(|| host.memory.word(find(host, SETS_RESTART)? + 5))?;
    let late_start = || find(host, LATE_COLD_START).filter(|_| !has_started);
    // A stale copy of the cold start lies far from the rest.
    let cold_start = find(host, COLD_START).filter(|start| start.abs_diff(restart) < 0x100);
    Some(cold_start.or_else(late_start).unwrap_or(restart))
}

/// Whether the ROM's variables are set up, as they are in a snapshot and seldom on a tape.
fn has_system_variables(memory: &Memory) -> bool {
    let is_in =
        |variable, range: Range<usize>| memory.word(variable).is_some_and(|a| range.contains(&a));
    is_in(CHANS, CHANNELS..CODE_START + 0x100) && is_in(ERR_SP, CODE_START..0x6200)
}

/// Says why a host cannot be used, if it cannot.
pub(in crate::back::pack) fn check_host(host: &Host) -> Result<(), String> {
    match start_address(host) {
        None => Err("it holds a database and no interpreter that quillsmith knows".into()),
        Some(_) if !host.is_at_usual_address() => {
            Err("its interpreter has been moved from the usual address".into())
        }
        Some(_) => Ok(()),
    }
}

/// The host's memory, without its own game. Whatever else it keeps stays, until the new game
/// needs the room.
pub(super) fn emptied(host: &Host) -> Image {
    let mut image = Image::new();
    image.poke(host.memory.addresses().start, host.memory.bytes());
    system::clear_screen(&mut image);
    if !has_system_variables(&host.memory) {
        system::reset(&mut image);
    }
    let definition = host.game.dialect().definition();
    let (header, layout) = (definition.header_address, definition.layout);
    let free = image.word(header + layout.pointer_offset(layout.tables.len()));
    let fonts = (0..host.game.fonts.len()).filter_map(|font| host.spans.get(Entity::Font(font)));
    let mut old: Vec<Range<usize>> = fonts.map(|span| span.range()).collect();
    old.push(header..free);
    if !host.game.pictures.is_empty() {
        old.push(image.word(PICTURE_DIRECTORY + 1)..PICTURE_DIRECTORY);
        image.poke_word(PICTURE_DIRECTORY + 7, 0);
    }
    for range in old.into_iter().filter(|range| range.start >= header) {
        image.fill(range.start..range.end.min(PICTURE_DIRECTORY), 0);
    }
    image
}

/// Sets the interpreter up to start a new game, with the database that is now in the image.
pub(super) fn prepare(image: &mut Image, host: &Host) {
    for (pattern, operand) in TESTS_RAM_SAVE {
        let is_saved = find(host, pattern).and_then(|test| host.memory.word(test + operand));
        if let Some(is_saved) = is_saved {
            image.poke(is_saved, &[0]);
        }
    }
    if let (Some(print), Some(expand)) = (find(host, PRINTS_CODE), find(host, EXPANDS_CODE)) {
        let distance = if image.is_compressed { expand.wrapping_sub(print + 4) as u8 } else { 0 };
        image.poke(print + 3, &[distance]);
    }
    image.poke_word(UDG, udg_address(host.game.dialect()));
    image.poke(NEWPPC, &[STANDS_ALONE]);
    image.start = start_address(host);

    let has_code_above = host.game.dialect().definition().interpreter.pictures.is_some();
    let last = image.blocks.iter().map(|block| block.end).max().filter(|_| !has_code_above);
    let above_stack = image.word(ERR_SP) + system::ABOVE_STACK + 1;
    image.blocks.clear();
    image.blocks.push(above_stack..last.unwrap_or(MEMORY_END));
}
