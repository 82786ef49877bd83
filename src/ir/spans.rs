//! The place of each entity in its origin.

use std::ops::Range;

use super::{Entity, Span};

#[derive(Clone, Debug, Default)]
pub(crate) struct Spans {
    /// The many kinds of entity that are told apart by one number.
    rows: [Vec<Option<Span>>; 16],
    /// Those that have an owner too: exits, drawing commands, and the steps of each table.
    parts: [Parts; 4],
}

/// All the lists share one vector, since a game has hundreds of short ones.
#[derive(Clone, Debug, Default)]
struct Parts {
    spans: Vec<Option<Span>>,
    owners: Vec<Range<usize>>,
}

enum Key {
    Row { kind: usize, index: usize },
    Part { kind: usize, owner: usize, index: usize },
}

// These are inlined so that each caller keeps only the one arm that it needs.
impl Spans {
    #[inline(always)]
    pub(crate) fn get(&self, entity: Entity) -> Option<Span> {
        match key(entity) {
            Key::Row { kind, index } => *self.rows[kind].get(index)?,
            Key::Part { kind, owner, index } => {
                let Parts { spans, owners } = &self.parts[kind];
                *spans[owners.get(owner)?.clone()].get(index)?
            }
        }
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, entity: Entity, span: impl Into<Span>) {
        match key(entity) {
            Key::Row { kind, index } => place(&mut self.rows[kind], index, span.into()),
            Key::Part { kind, owner, index } => self.parts[kind].set(owner, index, span.into()),
        }
    }
}

impl Parts {
    #[inline(always)]
    fn set(&mut self, owner: usize, index: usize, span: Span) {
        let end = self.spans.len();
        match self.owners.get_mut(owner) {
            Some(list) if list.end == end && list.start + index == end => {
                list.end += 1;
                self.spans.push(Some(span));
            }
            _ => self.set_out_of_turn(owner, index, span),
        }
    }

    fn set_out_of_turn(&mut self, owner: usize, index: usize, span: Span) {
        if self.owners.len() <= owner {
            self.owners.resize(owner + 1, 0..0);
        }
        let (list, end) = (&mut self.owners[owner], self.spans.len());
        // Only the last list can grow.
        if index >= list.len() && list.end != end {
            self.spans.extend_from_within(list.clone());
            *list = end..self.spans.len();
        }
        list.end = list.end.max(list.start + index + 1);
        place(&mut self.spans, list.start + index, span);
    }
}

#[inline]
fn place(spans: &mut Vec<Option<Span>>, index: usize, span: Span) {
    if spans.len() == index {
        return spans.push(Some(span));
    }
    spans.resize(spans.len().max(index + 1), None);
    spans[index] = Some(span);
}

#[inline(always)]
fn key(entity: Entity) -> Key {
    let row = |kind, index| Key::Row { kind, index };
    let part = |kind, owner, index| Key::Part { kind, owner, index };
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
