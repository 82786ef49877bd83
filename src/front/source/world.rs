//! `/CON` and `/OBJ`: where exits lead, and where objects start.

use std::collections::HashMap;

use super::reader::Reader;
use super::sections::{Block, Sections};
use super::symbols::Kind;
use super::token::{Token, Words};
use crate::diag::Diagnostic;
use crate::ir::{Entity, Exit, ObjectId, RoomId, Table, WordId};
use crate::source_syntax::{Heading, Spelled, WEARABLE};

impl<'a> Reader<'a> {
    pub(super) fn read_exits(&mut self, sections: &Sections<'a>) {
        for id in self.game.rooms.keys() {
            self.share_span(Entity::Room(id), Entity::Exits(id));
        }
        let mut seen = HashMap::new();
        for entry in self.all_entries(sections, Heading::Exits, &[Table::Exits]) {
            let mut words = entry.words();
            let count = self.game.rooms.len();
            let room = self.owner(Kind::Room, count, &mut words, &mut seen).map(RoomId);
            if let Some(room) = room {
                self.spans.set(Entity::Exits(room), entry.title);
            }
            for line in [words].into_iter().chain(entry.body.statements().map(Token::words)) {
                self.read_line_of_exits(room, line);
            }
        }
    }

    fn read_line_of_exits(&mut self, room: Option<RoomId>, mut words: Words<'a>) {
        while let Some(written) = words.next() {
            let word = self.word_number(written);
            let to = self.next_reference(Kind::Room, &mut words).map(RoomId);
            if let (Some(id), Some(word), Some(to)) = (room, word, to) {
                let exits = &mut self.game.rooms[id].exits;
                self.spans.set(Entity::Exit(id, exits.len()), written.start..words.end());
                exits.push(Exit { word, to });
            }
        }
    }

    pub(super) fn read_objects(&mut self, sections: &Sections<'a>) {
        for id in self.game.objects.keys() {
            self.share_span(Entity::Object(id), Entity::StartPlace(id));
            self.share_span(Entity::Object(id), Entity::ObjectWord(id));
        }
        let mut seen = HashMap::new();
        let tables = [Table::StartPlaces, Table::ObjectWords];
        for entry in self.all_entries(sections, Heading::Objects, &tables) {
            self.read_object(entry, &mut seen);
            self.expect_empty(entry);
        }
    }

    fn read_object(&mut self, entry: Block<'a>, seen: &mut HashMap<u8, Token<'a>>) -> Option<()> {
        let mut words = entry.words();
        let id = self.owner(Kind::Object, self.game.objects.len(), &mut words, seen).map(ObjectId);
        let place = self.expect(&mut words, "the place where the object starts")?;
        let start = self.place(place);
        let written = words.next();
        let word = written.map_or(Some(WordId::ANY), |word| self.object_word(word));
        if let Some(mark) = words.next_if(|mark| mark.is(WEARABLE)) {
            self.check_wearable(word, mark);
        }
        self.expect_end(words);

        let id = id?;
        self.spans.set(Entity::StartPlace(id), place);
        self.spans.set(Entity::ObjectWord(id), written.unwrap_or(entry.title));
        let object = &mut self.game.objects[id];
        (object.start, object.word) = (start?, word?);
        Some(())
    }

    fn check_wearable(&mut self, word: Option<WordId>, mark: Token<'a>) {
        let first = self.game.interpreter.objects.first_wearable;
        if let Some(word) = word.filter(|word| word.0 < first) {
            let message = format!("a wearable object's word must be numbered from {first} up");
            let hint = format!("its word is number {word}; change that in /VOC, or leave it out");
            self.report(Diagnostic::error("bad-number", message).at(mark, hint));
        }
    }

    fn object_word(&mut self, written: Token<'a>) -> Option<WordId> {
        let word = self.word_number(written)?;
        if word == WordId::ANY || self.definition().layout.has(Table::ObjectWords) {
            return Some(word);
        }
        let message = format!("{} keeps no words for objects", self.game.dialect());
        self.report(Diagnostic::warning("not-in-dialect", message).at(written, "this is left out"));
        Some(WordId::ANY)
    }

    /// The room or the object that an entry is about. It is one of the `count` that have a text.
    fn owner(
        &mut self,
        kind: Kind,
        count: usize,
        words: &mut Words<'a>,
        seen: &mut HashMap<u8, Token<'a>>,
    ) -> Option<u8> {
        let written = self.expect(words, kind.with_article())?;
        let number = self.reference(kind, written)?;
        let what = format!("{} {number}", kind.noun());
        if usize::from(number) >= count {
            let hint = format!("expected one that has a text in /{}", kind.heading().word());
            let error = Diagnostic::error("missing-entry", format!("there is no {what}"));
            return self.fail(error.at(written, hint));
        }
        match seen.insert(number, written) {
            Some(first) => self.defined_twice(&what, written, first),
            None => Some(number),
        }
    }

    /// A part that the source leaves out is found at its owner.
    fn share_span(&mut self, owner: Entity, part: Entity) {
        if let Some(span) = self.spans.get(owner) {
            self.spans.set(part, span);
        }
    }
}
