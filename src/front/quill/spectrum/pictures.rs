//! Pictures made with The Illustrator, an add-on: lists of drawing commands at the top of memory.

use std::ops::Range;

use crate::diag::Diagnostic;
use crate::dialect::spectrum::PICTURE_DIRECTORY;
use crate::front::quill::lifter::{Lifter, hex_range};
use crate::ir::{Distance, Draw, Entity, Memory, Picture, PictureId, PlotMode, Table};

struct PictureDirectory {
    commands: Range<usize>,
    pointers: usize,
    flags: usize,
    count: u8,
}

fn directory(memory: &Memory) -> Option<PictureDirectory> {
    let word = |index: usize| memory.word(PICTURE_DIRECTORY + 1 + 2 * index);
    let (commands, pointers, flags) = (word(0)?, word(1)?, word(2)?);
    let count = memory.byte(PICTURE_DIRECTORY + 9)?;
    let rising = commands < pointers && pointers < flags && flags < PICTURE_DIRECTORY;
    (word(3)? == PICTURE_DIRECTORY && rising).then_some(PictureDirectory {
        commands: commands..pointers,
        pointers,
        flags,
        count,
    })
}

pub(super) fn are_present(memory: &Memory) -> bool {
    directory(memory).is_some()
}

/// The memory that the pictures fill, up to their directory.
pub(super) fn area(memory: &Memory) -> Option<Range<usize>> {
    directory(memory).map(|directory| directory.commands.start..PICTURE_DIRECTORY)
}

/// Where a block must be loaded for a picture directory in it to fall in its place.
pub(super) fn load_address(block: &[u8]) -> Option<usize> {
    let [low, high, ..] = PICTURE_DIRECTORY.to_le_bytes();
    let base_for = |self_pointer: usize| (PICTURE_DIRECTORY + 7).checked_sub(self_pointer);
    memchr::memmem::rfind_iter(block, &[low, high])
        .take(4)
        .filter_map(base_for)
        .find(|&base| are_present(&Memory::new(base, block)))
}

impl Lifter<'_> {
    /// A damaged picture is only a warning, since the game can be played without it.
    pub(super) fn read_pictures(&mut self) {
        let Some(directory) = directory(self.memory) else { return };
        self.spans.set(Entity::Table(Table::Pictures), PICTURE_DIRECTORY..PICTURE_DIRECTORY + 10);
        for id in (0..directory.count).map(PictureId) {
            let flags_at = directory.flags + usize::from(id.0);
            let flags = self.memory.byte(flags_at).unwrap_or(0);
            self.spans.set(Entity::PictureFlags(id), flags_at..flags_at + 1);
            let commands = self.read_commands(id, &directory);
            let (ink, paper, shows_room) = (flags & 7, flags >> 3 & 7, flags & 0x80 != 0);
            self.game.pictures.push(Picture { ink, paper, shows_room, commands });
        }
    }

    fn read_commands(&mut self, id: PictureId, directory: &PictureDirectory) -> Vec<Draw> {
        let slot = directory.pointers + 2 * usize::from(id.0);
        let start = self.memory.word(slot).unwrap_or(0);
        let damage = |cause: &str| {
            Diagnostic::warning("bad-picture", format!("picture {id} {cause}"))
                .about(Entity::Picture(id))
        };
        let area =
            directory.commands.end.checked_sub(start).filter(|_| start >= directory.commands.start);
        let Some(bytes) = area.and_then(|len| self.memory.slice(start, len.min(self.budget)))
        else {
            let expected =
                format!("expected an address in {}", hex_range(directory.commands.clone()));
            self.diagnostics.push(damage("has a bad pointer").at(slot..slot + 2, expected));
            return Vec::new();
        };
        let (mut commands, mut offset) = (Vec::new(), 0);
        while let Some((command, len)) = decode(&bytes[offset..]) {
            self.spans.set(Entity::Draw(id, commands.len()), start + offset..start + offset + len);
            commands.push(command);
            offset += len;
        }
        if bytes.get(offset).is_none_or(|byte| byte & 7 != END) {
            self.diagnostics
                .push(damage("has no end").at(start..start + offset, "expected END after this"));
        }
        self.budget -= offset;
        self.spans.set(Entity::Picture(id), start..start + offset + 1);
        commands
    }
}

const END: u8 = 7;

/// A command and its length, or `None` at END or when the bytes run out.
fn decode(bytes: &[u8]) -> Option<(Draw, usize)> {
    let (&code, operands) = bytes.split_first()?;
    let bit = |number: u8| code & 1 << number != 0;
    let mode = PlotMode { over: bit(3), inverse: bit(4) };
    let dx = |size| Distance { size, negative: bit(6) };
    let dy = |size| Distance { size, negative: bit(7) };
    let value = code >> 3 & 15;
    Some(match (code & 7, operands) {
        (0, &[x, y, ..]) => (Draw::Plot { x, y, mode }, 3),
        (1, &[x, y, ..]) => (Draw::Line { dx: dx(x), dy: dy(y), mode }, 3),
        (2, &[x, y, pattern, ..]) if bit(5) => {
            (Draw::Shade { dx: dx(x), dy: dy(y), pattern, erases: bit(4) }, 4)
        }
        (2, &[height, width, column, row, ..]) if !bit(5) && bit(4) => {
            (Draw::Block { height, width, column, row }, 5)
        }
        (2, &[x, y, ..]) if !bit(5) && !bit(4) => (Draw::Fill { dx: dx(x), dy: dy(y) }, 3),
        (3, &[picture, ..]) => (Draw::Gosub { picture: PictureId(picture), scale: value & 7 }, 2),
        (4, _) => (Draw::RelativePlot { direction: code >> 5, mode }, 1),
        (5, _) => (if bit(7) { Draw::Bright(value) } else { Draw::Paper(value) }, 1),
        (6, _) => (if bit(7) { Draw::Flash(value) } else { Draw::Ink(value) }, 1),
        _ => return None,
    })
}
