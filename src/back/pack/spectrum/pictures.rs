//! Vector pictures as the Illustrator add-on stores them: commands, pointers, flags and a directory.

use crate::back::pack::error::PackError;
use crate::back::pack::image::Image;
use crate::dialect::spectrum::PICTURE_DIRECTORY;
use crate::ir::{Distance, Draw, Entity, Game, Picture, PictureId, PlotMode, Table};

const END: u8 = 7;
const SHOWS_ROOM: u8 = 0x80;
const NOT_SEEN: u8 = 0x40;
/// After the pictures' pointers come one to their end, and this.
const END_OF_POINTERS: usize = 0xFFFF;

pub(super) struct Drawings<'a> {
    /// At least one, since the interpreter counts them with a loop that runs at least once.
    pictures: Vec<&'a Picture>,
    /// The interpreter reads a flag byte for each room, however few pictures there are.
    flag_count: usize,
}

impl<'a> Drawings<'a> {
    pub(super) fn new(game: &'a Game) -> Result<Self, PackError> {
        static BLANK: Picture =
            Picture { ink: 0, paper: 0, shows_room: false, commands: Vec::new() };
        let mut pictures: Vec<&Picture> = game.pictures.values().collect();
        pictures.extend(pictures.is_empty().then_some(&BLANK));
        if pictures.len() > usize::from(u8::MAX) {
            return Err(PackError::TooMany { table: Table::Pictures, count: pictures.len() });
        }
        Ok(Self { flag_count: pictures.len().max(game.rooms.len()), pictures })
    }

    /// The bytes that they take below the directory.
    pub(super) fn len(&self) -> usize {
        let commands = self.pictures.iter().flat_map(|picture| &picture.commands);
        let ends_and_pointers = 3 * self.pictures.len() + 4;
        let commands_len: usize = commands.map(|command| encode(*command).len()).sum();
        commands_len + ends_and_pointers + self.flag_count
    }

    pub(super) fn put(&self, image: &mut Image) {
        let start = PICTURE_DIRECTORY - self.len();
        image.cursor = start;
        let numbered = || (0..=u8::MAX).map(PictureId).zip(&self.pictures);
        let mut addresses = Vec::new();
        for (id, picture) in numbered() {
            let address = image.cursor;
            for (index, command) in picture.commands.iter().enumerate() {
                image.put_entity(Entity::Draw(id, index), &encode(*command));
            }
            let end = image.put(&[END]).end;
            image.spans.set(Entity::Picture(id), address..end);
            addresses.push(address);
        }
        let pointers = image.cursor;
        image.put_words(addresses.into_iter().chain([pointers, END_OF_POINTERS]));

        let flags = image.cursor;
        image.fill(flags..PICTURE_DIRECTORY, 0);
        for (id, picture) in numbered() {
            let kind = if picture.shows_room { SHOWS_ROOM } else { 0 };
            let byte = kind | NOT_SEEN | picture.paper << 3 | picture.ink;
            image.put_entity(Entity::PictureFlags(id), &[byte]);
        }
        image.cursor = PICTURE_DIRECTORY;
        image.put(&[0xFF]);
        image.put_words([start, pointers, flags, PICTURE_DIRECTORY]);
        let end = image.put(&[self.pictures.len() as u8]).end;
        image.spans.set(Entity::Table(Table::Pictures), PICTURE_DIRECTORY..end);
        image.blocks.push(start..end);
    }
}

fn encode(command: Draw) -> Vec<u8> {
    let plotting = |mode: PlotMode| u8::from(mode.inverse) << 4 | u8::from(mode.over) << 3;
    let signs =
        |dx: Distance, dy: Distance| u8::from(dy.negative) << 7 | u8::from(dx.negative) << 6;
    match command {
        Draw::Plot { x, y, mode } => vec![plotting(mode), x, y],
        Draw::Line { dx, dy, mode } => vec![signs(dx, dy) | plotting(mode) | 1, dx.size, dy.size],
        Draw::Fill { dx, dy } => vec![signs(dx, dy) | 2, dx.size, dy.size],
        Draw::Block { height, width, column, row } => vec![0x10 | 2, height, width, column, row],
        Draw::Shade { dx, dy, pattern, erases } => {
            vec![signs(dx, dy) | 0x20 | u8::from(erases) << 4 | 2, dx.size, dy.size, pattern]
        }
        Draw::Gosub { picture, scale } => vec![scale << 3 | 3, picture.0],
        Draw::RelativePlot { direction, mode } => vec![direction << 5 | plotting(mode) | 4],
        Draw::Paper(value) => vec![value << 3 | 5],
        Draw::Bright(value) => vec![0x80 | value << 3 | 5],
        Draw::Ink(value) => vec![value << 3 | 6],
        Draw::Flash(value) => vec![0x80 | value << 3 | 6],
    }
}
