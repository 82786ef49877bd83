//! The tables of texts, words, objects and "connections", which are the exits of rooms.

use super::common::Append;
use super::rules::COMMENT_COLUMN;
use super::text::Margin;
use super::{Listing, Section};
use crate::ir::{Entity, Place, RoomId, Table, Text, TextId};

/// The margins of annotations that take more than one line.
const BESIDE_CONNECTIONS: Margin = Margin::Comment(28);
/// UnQuill indents the further lines of the first location's annotations less.
const BESIDE_FIRST_CONNECTIONS: Margin = Margin::Comment(23);
const BELOW_PLACES: Margin = Margin::Comment(COMMENT_COLUMN);
const BESIDE_OBJECT_WORDS: Margin = Margin::Comment(31);

impl Listing<'_> {
    /// One kind of the author's own texts.
    pub(super) fn own_texts(&mut self, label: &str, is_of_kind: fn(TextId) -> bool) {
        self.texts(label, self.view.game.texts().filter(|(id, _)| is_of_kind(*id)).collect());
        self.out.push(b'\n');
    }

    pub(super) fn system_messages(&mut self) {
        if self.view.shows(Section::Vocabulary) || self.view.shows(Section::Objects) {
            self.out.push(b'\n');
        }
        self.texts("System message", self.view.system_messages());
    }

    fn texts(&mut self, label: &str, texts: Vec<(TextId, &Text)>) {
        self.numbered("There are ", texts.len(), 0, " ");
        self.out.push_str(label);
        self.out.push_str("s.\n\n");
        for (number, (id, text)) in texts.into_iter().enumerate() {
            self.address_of(id.into());
            self.out.push_str(label);
            self.numbered(" ", number, 0, ":\n");
            Margin::Indent.write(&mut self.out);
            self.text(text, Margin::Indent);
            self.out.push(b'\n');
        }
    }

    /// Each heading but the first has the address at which the list before it ends. So does the
    /// spare heading at the end, for a location that does not exist.
    pub(super) fn connections(&mut self) {
        let rooms = &self.view.game.rooms;
        let mut address = self.view.span(Entity::Exits(RoomId(0))).map(|span| span.start);
        let mut margin = BESIDE_FIRST_CONNECTIONS;
        for (id, room) in rooms {
            self.address(address);
            self.numbered("Connections from ", id.0.into(), 3, ":");
            self.annotation(TextId::Room(id), Margin::Comment(1), margin);
            for exit in &room.exits {
                self.out.push_str("\n      ");
                self.word(exit.word);
                self.numbered(" to ", exit.to.0.into(), 3, "");
                self.annotation(TextId::Room(exit.to), Margin::Comment(11), margin);
            }
            self.out.push_str("\n      \n");
            address = self.view.span(Entity::Exits(id)).map(|span| span.end.saturating_sub(1));
            margin = BESIDE_CONNECTIONS;
        }
        self.address(address);
        self.numbered("Connections from ", rooms.len(), 3, ":\n      \n");
    }

    pub(super) fn vocabulary(&mut self) {
        for (index, word) in self.view.game.vocabulary.iter().enumerate() {
            self.address_of(Entity::Word(index));
            self.numbered("Word ", word.id.0.into(), 3, ": ");
            self.spelling(&word.spelling);
            self.out.push(b'\n');
        }
    }

    pub(super) fn start_places(&mut self) {
        if self.view.shows(Section::Vocabulary) {
            self.out.push(b'\n');
        }
        let game = self.view.game;
        // UnQuill starts the first annotation with whatever margin it used last.
        let mut margin =
            if self.view.shows(Section::Connections) { BESIDE_CONNECTIONS } else { Margin::Indent };
        for (id, object) in &game.objects {
            self.address_of(Entity::StartPlace(id));
            self.numbered("Object ", id.0.into(), 3, " is initially ");
            match object.start {
                Place::Room(room) if Some(room.0) == game.interpreter.objects.places.list_end => {
                    self.out.push_str("Invalid location. \n")
                }
                Place::Room(room) => self.numbered("in room ", room.0.into(), 3, ".\n"),
                Place::NotCreated => self.out.push_str("not created.\n"),
                Place::Worn => self.out.push_str("worn.\n"),
                Place::Carried => self.out.push_str("carried.\n"),
            }
            self.annotation_below(TextId::Object(id), margin);
            margin = BELOW_PLACES;
            if let Place::Room(room) = object.start {
                self.annotation_below(TextId::Room(room), margin);
            }
        }
    }

    fn annotation_below(&mut self, id: TextId, first: Margin) {
        let len = self.out.len();
        self.annotation(id, first, BELOW_PLACES);
        if self.out.len() > len {
            self.out.push(b'\n');
        }
    }

    pub(super) fn object_words(&mut self) {
        if !self.view.stores(Table::ObjectWords) {
            return;
        }
        self.out.push(b'\n');
        for (id, object) in &self.view.game.objects {
            self.address_of(Entity::ObjectWord(id));
            self.numbered("Object ", id.0.into(), 3, " named ");
            self.word(object.word);
            self.annotation(TextId::Object(id), Margin::Comment(4), BESIDE_OBJECT_WORDS);
            self.out.push(b'\n');
        }
    }
}
