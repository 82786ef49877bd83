//! The BBC's words, texts, exits and lists of objects.

use std::ops::Range;

use cranelift_entity::EntityRef;

use super::header::{WORD_LEN, record};
use crate::diag::{Diagnostic, Severity};
use crate::dialect::bbc::expand;
use crate::front::quill::directory::{Count, Listed};
use crate::front::quill::lifter::Lifter;
use crate::ir::{
    Entity, Exit, MessageId, Object, ObjectId, Place, Room, RoomId, RuleTable, Table, Text, Word,
    WordId,
};

/// Ids are one byte.
const MOST_RECORDS: usize = 256;
/// The code and the noun for a record that does not end where it should.
type Endless = (&'static str, &'static str);

impl<'a> Lifter<'a> {
    pub(super) fn read_record_tables(&mut self) {
        self.read_plain_vocabulary();
        let messages =
            self.read_record_texts(Table::Messages, |n| Entity::Message(MessageId::new(n)));
        self.game.messages = messages.into_iter().collect();
        for text in self.read_record_texts(Table::Rooms, |n| Entity::Room(RoomId::new(n))) {
            self.game.rooms.push(Room { text, exits: Default::default() });
        }
        for text in self.read_record_texts(Table::Objects, |n| Entity::Object(ObjectId::new(n))) {
            self.game.objects.push(Object { text, start: Place::NotCreated, word: WordId::ANY });
        }
        self.read_words_and_places();
        self.read_record_exits();
        for table in RuleTable::BOTH {
            self.read_mixed_rules(table);
        }
    }

    /// The next table's start, unless that pointer is plainly wrong.
    pub(super) fn table_end(&self, listed: Listed) -> Option<usize> {
        let next = self.directory.tables.iter().find(|next| next.pointer_at > listed.pointer_at);
        Some(next.map_or(self.directory.free, |next| next.address))
            .filter(|&end| end >= listed.address)
    }

    fn read_plain_vocabulary(&mut self) {
        let Some(listed) = self.locate(Table::Vocabulary) else { return };
        let end = self.table_end(listed).unwrap_or(listed.address);
        let (start, bytes) = self.memory.clipped(listed.address..end);
        for (index, &[a, b, c, d, number]) in bytes.as_chunks().0.iter().enumerate() {
            let address = start + index * WORD_LEN;
            self.spans.set(Entity::Word(index), address..address + WORD_LEN);
            let spelling = self.definition.charset.decode_word([a, b, c, d]);
            self.game.vocabulary.push(Word { spelling, id: WordId(number) });
        }
    }

    fn read_record_texts(&mut self, table: Table, entity: fn(usize) -> Entity) -> Vec<Text> {
        let records = self.read_records(table, entity, ("unterminated-text", "text"));
        let mut codes = Vec::new();
        let decode = |(_, stored): (usize, &[u8])| {
            codes.clear();
            expand(stored, &mut codes);
            self.definition.charset.decode(&codes)
        };
        records.into_iter().map(decode).collect()
    }

    fn read_record_exits(&mut self) {
        let entity = |n| Entity::Exits(RoomId::new(n));
        let records =
            self.read_records(Table::Exits, entity, ("unterminated-exits", "list of exits"));
        for ((id, room), (start, bytes)) in self.game.rooms.iter_mut().zip(records) {
            for (index, &[word, to]) in bytes.as_chunks().0.iter().enumerate() {
                self.spans.set(Entity::Exit(id, index), start + 2 * index..start + 2 * index + 2);
                room.exits.push(Exit { word: WordId(word), to: RoomId(to) });
            }
        }
    }

    /// The address and the content of each record. Those that are lost are empty.
    fn read_records(
        &mut self,
        table: Table,
        entity: fn(usize) -> Entity,
        endless: Endless,
    ) -> Vec<(usize, &'a [u8])> {
        let declared = self.directory.count(table);
        let Some(listed) = self.locate(table) else { return vec![(0, &[]); declared] };
        let end = self.table_end(listed);
        let limit = end.unwrap_or(usize::MAX).min(self.memory.addresses().end);
        let most = if end.is_some() { MOST_RECORDS } else { declared };

        let (mut records, mut address) = (Vec::new(), listed.address);
        while records.len() < most
            && let Some(bytes) = record(self.memory, address).filter(|bytes| bytes.end <= limit)
        {
            self.spans.set(entity(records.len()), bytes.clone());
            records.push((address + 1, self.memory.clipped(address + 1..bytes.end).1));
            address = bytes.end;
        }
        match (Some(address) == end, listed.count) {
            (true, Some(count)) if count.value != records.len() => {
                self.report_record_count(listed, count, records.len())
            }
            (true, _) => {}
            (false, _) => {
                if records.len() < declared {
                    self.report_overrun(entity(records.len()), address..limit, endless);
                } else if self.diagnostics.is_empty() {
                    self.report_unpacked();
                }
                records.resize(declared, (address, &[]));
            }
        }
        records
    }

    /// `room` reaches from a length byte to the end of its table.
    pub(super) fn report_overrun(&mut self, entity: Entity, room: Range<usize>, endless: Endless) {
        let (code, noun) = endless;
        let message = match self.memory.byte(room.start) {
            Some(0) => format!("the {noun} of {entity} has a length of zero"),
            _ if room.end >= self.memory.addresses().end => {
                format!("the {noun} of {entity} has no end")
            }
            _ => format!("the {noun} of {entity} runs on into what follows at ${:04X}", room.end),
        };
        let expected = format!("expected a length of $01-${:02X}", room.len().clamp(1, 0xFF));
        self.diagnostics.push(
            Diagnostic::error(code, message).about(entity).at(room.start..room.start + 1, expected),
        );
    }

    /// A wrong length byte swallows records, so having too few may mean that texts are garbled.
    fn report_record_count(&mut self, listed: Listed, declared: Count, count: usize) {
        let Count { value, at } = declared;
        let severity = if count < value { Severity::Error } else { Severity::Warning };
        let message = format!(
            "the header counts {value} entries in the {}, which has {count}",
            listed.table.name()
        );
        self.diagnostics.push(
            Diagnostic::new(severity, "count-mismatch", message)
                .about(Entity::Table(listed.table))
                .at(at..at + 1, format!("expected ${:02X}", count.saturating_sub(1)))
                .with_note("either this number or the length of an entry is wrong"),
        );
    }

    /// The start positions have no pointer: they follow the object words.
    fn read_words_and_places(&mut self) {
        let Some(listed) = self.locate(Table::ObjectWords) else { return };
        let found = self.game.objects.len();
        let fits = self.table_end(listed) == Some(listed.address + 2 * found);
        let count = if fits { found } else { self.directory.count(Table::Objects) };
        let places_at = listed.address + count;
        self.spans.set(Entity::Table(Table::StartPlaces), places_at..places_at + 1);
        let codes = self.game.interpreter.objects.places;
        for (id, object) in self.game.objects.iter_mut().take(count) {
            let (word_at, place_at) = (listed.address + id.index(), places_at + id.index());
            let Some((word, place)) = self.memory.byte(word_at).zip(self.memory.byte(place_at))
            else {
                break;
            };
            (object.word, object.start) = (WordId(word), codes.decode(place));
            self.spans.set(Entity::ObjectWord(id), word_at..word_at + 1);
            self.spans.set(Entity::StartPlace(id), place_at..place_at + 1);
        }
    }
}
