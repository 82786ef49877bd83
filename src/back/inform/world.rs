//! Writes the game's data: rooms and things as objects, its messages, and its vocabulary.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::literal::{self, break_line, fill};
use super::names;
use super::writer::Writer;
use crate::ir::{Exit, Object, ObjectId, Place, RoomId, TextId, WordId};
use crate::render::{Flow, Typesetter};

/// The column of a property's name.
const PROPERTY: usize = "  with ".len();
/// A property holds at most 32 values.
const MOST_EXITS: usize = 16;

impl Writer<'_> {
    pub(super) fn rooms(&mut self) -> String {
        let mut out = String::new();
        for (id, room) in self.game.rooms.iter() {
            // Only the first exit for a word can be taken.
            let mut seen = [false; 256];
            let is_first = |exit: &Exit| !std::mem::replace(&mut seen[exit.word.number()], true);
            let exits: Vec<Exit> = room.exits.iter().copied().filter(is_first).collect();
            let (first, more) = exits.split_at(exits.len().min(MOST_EXITS));
            self.open_object(&mut out, "Room", TextId::Room(id));
            if !first.is_empty() {
                next_property(&mut out, "exits ");
                self.exits(&mut out, first);
            }
            if !more.is_empty() {
                let table = self.names.namer.numbered("more_exits", id.0.into());
                next_property(&mut out, "more_exits ");
                let _ = write!(out, "{table};\nArray {table} table ");
                self.exits(&mut out, more);
            }
            out += ";\n\n";
        }
        out
    }

    fn exits(&mut self, out: &mut String, exits: &[Exit]) {
        let margin = literal::column(out);
        let pair = |exit: &Exit| {
            String::with_capacity(64)
                + self.word(exit.word)
                + " "
                + self.refer(TextId::Room(exit.to))
        };
        fill(out, exits.iter().map(pair), "  ", margin);
    }

    /// Returns the class's property for worn things, and the things.
    pub(super) fn things(&mut self, typesetter: &mut Typesetter<'_>) -> (String, String) {
        let usual = typesetter.worn_suffix(ObjectId::LIGHT).clone();
        let (mut when_worn, mut out) = (" ".repeat(PROPERTY), String::new());
        self.texts.property(&mut when_worn, "when_worn", &usual, PROPERTY);
        for (id, object) in self.game.objects.iter() {
            self.open_object(&mut out, "Thing", TextId::Object(id));
            self.start_and_word(&mut out, object);
            if typesetter.worn_suffix_varies()
                && let suffix = typesetter.worn_suffix(id)
                && *suffix != usual
            {
                next_property(&mut out, "");
                self.texts.property(&mut out, "when_worn", suffix, PROPERTY);
            }
            out += ";\n\n";
        }
        (when_worn, out)
    }

    fn start_and_word(&mut self, out: &mut String, object: &Object) {
        let (property, place) = match object.start {
            Place::Room(room) => ("starts_in ", self.refer(TextId::Room(room))),
            Place::NotCreated => ("starts ", "NOWHERE"),
            Place::Worn => ("starts ", "WORN"),
            Place::Carried => ("starts ", "CARRIED"),
        };
        next_property(out, property);
        *out += place;
        if object.word != WordId::ANY {
            next_property(out, "called ");
            *out += self.word(object.word);
        }
    }

    fn open_object(&mut self, out: &mut String, class: &str, id: TextId) {
        let _ = write!(out, "{class} {}  ! {}\n  with ", self.names.text(id), names::number(id));
        let empty = Flow::default();
        self.texts.property(
            out,
            "description",
            self.flows[id].as_ref().unwrap_or(&empty),
            PROPERTY,
        );
    }

    /// The entries of an array of rooms, things or messages.
    pub(super) fn list(&mut self, ids: impl Iterator<Item = TextId>) -> String {
        let names: Vec<String> = ids.map(|id| [self.refer(id), ";"].concat()).collect();
        if names.is_empty() {
            return String::new();
        }
        let mut out = String::from("    ");
        fill(&mut out, names, " ", 4);
        out + "\n"
    }

    /// Objects for the rooms and things that have been referred to and do not exist.
    pub(super) fn stand_ins(&mut self) -> String {
        let rooms = (0..=u8::MAX).map(|number| ("Room", TextId::Room(RoomId(number))));
        let things = (0..=u8::MAX).map(|number| ("Thing", TextId::Object(ObjectId(number))));
        let mut out = String::new();
        for (class, id) in rooms.chain(things) {
            if self.game.text(id).is_none() && self.uses.texts.contains(id) {
                let (name, number) = (self.names.text(id), names::number(id));
                let _ = writeln!(out, "{class} {name} with id {number};");
            }
        }
        out
    }

    /// Declares the messages that have been referred to, and keeps the others as comments.
    pub(super) fn messages(&mut self, ids: impl Iterator<Item = TextId>) -> String {
        let (mut out, mut unused) = (String::new(), String::new());
        for id in ids {
            let Some(flow) = &self.flows[id] else { continue };
            let declare = |writer: &mut Self, out: &mut String| {
                writer.texts.declaration(out, writer.names.text(id), flow);
            };
            if self.uses.texts.contains(id) {
                declare(self, &mut out);
            } else if !self.uses.inlined.contains(id) && !flow.text().trim().is_empty() {
                self.aside(|writer| declare(writer, &mut unused));
            }
        }
        if !unused.is_empty() {
            out += "\n! No routine here prints these:\n";
            literal::comment_out(&mut out, &unused, 0);
        }
        out
    }

    /// The entries of the array of spellings, with a line for each word.
    pub(super) fn vocabulary(&mut self) -> String {
        let (mut seen, mut synonyms) = (BTreeSet::new(), BTreeMap::<WordId, Vec<&str>>::new());
        for (spelling, word) in self.game.typeable_words() {
            if seen.insert(spelling) {
                synonyms.entry(word).or_default().push(spelling);
            }
        }
        let mut out = String::new();
        for (word, spellings) in synonyms {
            let name = self.word(word);
            let entry = |spelling| literal::dictionary_word(spelling) + " " + name + ";";
            out += "    ";
            fill(&mut out, spellings.into_iter().map(entry), " ", 8);
            out.push('\n');
        }
        out
    }
}

fn next_property(out: &mut String, name: &str) {
    out.push(',');
    break_line(out, PROPERTY);
    *out += name;
}
