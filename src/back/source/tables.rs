//! The tables of texts, exits and objects.

use super::paragraphs::put_paragraphs;
use super::text::put_text;
use super::{INDENT, Writer, end_line};
use crate::ir::{Operand, Place, Text, TextId};
use crate::source_syntax::{Heading, Spelled, default_messages};

pub(super) fn place_name(place: Place) -> String {
    match place {
        Place::Room(room) => room.to_string(),
        _ => place.word().to_owned(),
    }
}

impl<'a> Writer<'a> {
    pub(super) fn texts(&mut self) {
        let game = self.game;
        if !game.system_messages.is_empty() {
            self.table(Heading::SystemMessages, "system messages", game.system_messages.values());
        }
        self.table(Heading::Messages, "messages", game.messages.values());
        self.table(
            Heading::ObjectTexts,
            "objects",
            game.objects.values().map(|object| &object.text),
        );
        self.table(Heading::RoomTexts, "rooms", game.rooms.values().map(|room| &room.text));
    }

    fn table(&mut self, heading: Heading, about: &str, texts: impl Iterator<Item = &'a Text>) {
        self.section(heading, about);
        // `wrap on` leaves the interpreter's own texts alone.
        let first_wrapped = match heading {
            Heading::SystemMessages => usize::MAX,
            Heading::Messages if self.has_default_messages() => {
                default_messages(self.game.dialect().definition()).len()
            }
            _ => 0,
        };
        for (number, text) in texts.enumerate() {
            put!(self.out, "/{number}\n");
            match self.writes_paragraphs && number >= first_wrapped {
                true => put_paragraphs(&mut self.out, self.game, text),
                false => put_text(&mut self.out, self.game, text),
            }
        }
    }

    pub(super) fn exits(&mut self) {
        self.section(Heading::Exits, "exits");
        for (id, room) in &self.game.rooms {
            put!(self.out, "/{id}");
            end_line(&mut self.out, self.comments.text(TextId::Room(id)));
            for exit in &room.exits {
                put!(self.out, "{INDENT}{:5} {}", self.spellings.of(exit.word), exit.to);
                end_line(&mut self.out, self.comments.text(TextId::Room(exit.to)));
            }
        }
    }

    pub(super) fn objects(&mut self) {
        self.section(Heading::Objects, "where each object starts, and its word");
        for (id, object) in &self.game.objects {
            let (start, word) = (place_name(object.start), self.spellings.of(object.word));
            put!(self.out, "/{id:<4} {start:8} {word}");
            let operands = [Operand::Object(id), Operand::Destination(object.start)];
            end_line(&mut self.out, &self.comments.operands(operands.into_iter()));
        }
    }
}
