//! For each part of a game, the addresses or the stretch of source text that it came from.

use cranelift_entity::{SecondaryMap, entity_impl};
use smallvec::SmallVec;

use super::{Entity, Span};

/// An entity's number among those of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Number(u32);
entity_impl!(Number);

#[derive(Clone, Debug, Default)]
pub(crate) struct Spans {
    /// One map for each kind of entity that a single number identifies.
    rows: [SecondaryMap<Number, Option<Span>>; 16],
    /// Exits, drawing commands and the steps of both tables, by their room, picture or rule.
    parts: [SecondaryMap<Number, SmallVec<[Option<Span>; 8]>>; 4],
}

enum Key {
    Row { kind: usize, number: Number },
    Part { kind: usize, owner: Number, index: usize },
}

// These are inlined so that each caller keeps only the one arm that it needs.
impl Spans {
    #[inline(always)]
    pub(crate) fn get(&self, entity: Entity) -> Option<Span> {
        match key(entity) {
            Key::Row { kind, number } => self.rows[kind][number],
            Key::Part { kind, owner, index } => *self.parts[kind][owner].get(index)?,
        }
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, entity: Entity, span: impl Into<Span>) {
        let span = Some(span.into());
        match key(entity) {
            Key::Row { kind, number } => *slot(&mut self.rows[kind], number) = span,
            Key::Part { kind, owner, index } => match slot(&mut self.parts[kind], owner) {
                list if list.len() == index => list.push(span),
                list => {
                    list.resize(list.len().max(index + 1), None);
                    list[index] = span;
                }
            },
        }
    }
}

/// Left to itself a map grows by one entry at a time, which would slow the reading of a game.
#[inline(always)]
fn slot<T: Clone>(map: &mut SecondaryMap<Number, T>, number: Number) -> &mut T {
    if map.get(number).is_none() {
        map.resize(number.0 as usize + 64);
    }
    &mut map[number]
}

#[inline(always)]
fn key(entity: Entity) -> Key {
    let row = |kind, number: usize| Key::Row { kind, number: Number(number as u32) };
    let part = |kind, owner: usize, index| Key::Part { kind, owner: Number(owner as u32), index };
    match entity {
        Entity::Header => row(0, 0),
        Entity::Table(table) => row(1, table as usize),
        Entity::Room(id) => row(2, id.number()),
        Entity::Exits(id) => row(3, id.number()),
        Entity::Object(id) => row(4, id.number()),
        Entity::StartPlace(id) => row(5, id.number()),
        Entity::ObjectWord(id) => row(6, id.number()),
        Entity::Message(id) => row(7, id.number()),
        Entity::SystemMessage(id) => row(8, id.number()),
        Entity::Word(index) => row(9, index),
        Entity::Flag(id) => row(10, id.number()),
        Entity::Font(index) => row(11, index),
        Entity::Picture(id) => row(12, id.number()),
        Entity::PictureFlags(id) => row(13, id.number()),
        Entity::Rule(table, id) => row(14 + table as usize, id.number()),
        Entity::Exit(room, index) => part(0, room.number(), index),
        Entity::Draw(picture, index) => part(1, picture.number(), index),
        Entity::Step(table, id, index) => part(2 + table as usize, id.number(), index),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::RoomId;

    #[test]
    fn parts_may_be_set_in_any_order() {
        let mut spans = Spans::default();
        let exit = |room, index| Entity::Exit(RoomId(room), index);
        let order = [(2, 0), (0, 1), (2, 1), (0, 0), (2, 3), (0, 2)];
        for (start, (room, index)) in order.into_iter().enumerate() {
            spans.set(exit(room, index), start..start + 1);
        }
        for (start, (room, index)) in order.into_iter().enumerate() {
            assert_eq!(spans.get(exit(room, index)), Some((start..start + 1).into()));
        }
        assert_eq!([exit(1, 0), exit(2, 2), exit(0, 3)].map(|exit| spans.get(exit)), [None; 3]);
    }
}
