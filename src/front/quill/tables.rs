//! The tables of texts, exits, words and objects.

use cranelift_entity::EntityRef;
use memchr::memchr;

use super::dictionary::Dictionary;
use super::directory::{Listed, looks_like_vocabulary};
use super::items::{Entry, Fault, ItemReader, Pointers, Read};
use super::lifter::Lifter;
use crate::diag::Diagnostic;
use crate::dialect::Charset;
use crate::ir::{
    Entity, Exit, Exits, MessageId, Object, ObjectId, Place, Room, RoomId, SystemMessageId, Table,
    Text, Word, WordId,
};

const LIST_END: u8 = 0xFF;
const VOCABULARY_ENTRY_LEN: usize = Word::LETTERS + 1;

pub(super) struct TextReader<'a> {
    charset: &'static Charset,
    dictionary: Option<&'a Dictionary>,
    codes: Vec<u8>,
}

impl<'a> TextReader<'a> {
    pub(super) fn new(charset: &'static Charset, dictionary: Option<&'a Dictionary>) -> Self {
        Self { charset, dictionary, codes: Vec::new() }
    }
}

impl ItemReader for TextReader<'_> {
    type Value = Text;
    const ENDLESS: (&'static str, &'static str) = ("unterminated-text", "text");

    fn terminator(&self) -> u8 {
        self.charset.end ^ self.charset.mask
    }

    fn read(&mut self, bytes: &[u8]) -> Read<Text> {
        let end = memchr(self.terminator(), bytes);
        let codes = bytes[..end.unwrap_or(bytes.len())].iter().map(|byte| byte ^ self.charset.mask);
        let codes = match self.dictionary {
            // An entry can hold a control code whose operand follows it, so expansion comes first.
            Some(dictionary) => dictionary.expand(codes, &mut self.codes),
            None => {
                self.codes.clear();
                self.codes.extend(codes);
                &self.codes
            }
        };
        let fault = end.is_none().then_some(Fault::RanOut);
        Read {
            value: self.charset.decode(codes),
            len: end.map_or(bytes.len(), |end| end + 1),
            fault,
        }
    }
}

struct ExitReader;

impl ItemReader for ExitReader {
    type Value = Exits;
    const ENDLESS: (&'static str, &'static str) = ("unterminated-exits", "list of exits");

    fn terminator(&self) -> u8 {
        LIST_END
    }

    fn read(&mut self, bytes: &[u8]) -> Read<Exits> {
        let pairs = bytes.chunks_exact(2).take_while(|pair| pair[0] != LIST_END);
        let exits: Exits =
            pairs.map(|pair| Exit { word: WordId(pair[0]), to: RoomId(pair[1]) }).collect();
        let ended = bytes.get(2 * exits.len()) == Some(&LIST_END);
        let len = 2 * exits.len() + usize::from(ended);
        Read { value: exits, len, fault: (!ended).then_some(Fault::RanOut) }
    }
}

impl Lifter<'_> {
    pub(super) fn read_texts(&mut self) {
        for text in self.read_text_table(Table::Objects, |n| Entity::Object(ObjectId::new(n))) {
            self.game.objects.push(Object { text, start: Place::NotCreated, word: WordId::ANY });
        }
        for text in self.read_text_table(Table::Rooms, |n| Entity::Room(RoomId::new(n))) {
            self.game.rooms.push(Room { text, exits: Default::default() });
        }
        let messages =
            self.read_text_table(Table::Messages, |n| Entity::Message(MessageId::new(n)));
        self.game.messages = messages.into_iter().collect();
        let entity = |n| Entity::SystemMessage(SystemMessageId::new(n));
        self.game.system_messages =
            self.read_text_table(Table::SystemMessages, entity).into_iter().collect();
    }

    fn read_text_table(&mut self, table: Table, entity: fn(usize) -> Entity) -> Vec<Text> {
        let Some(listed) = self.locate(table) else {
            return vec![Text::default(); self.directory.count(table)];
        };
        let dictionary = std::mem::take(&mut self.dictionary);
        let mut reader = TextReader::new(self.definition.charset, dictionary.as_ref());
        let count = self.true_count(listed, reader.terminator());
        let entries = self.read_array(listed, count, entity, &mut reader);
        self.dictionary = dictionary;
        entries.into_iter().map(|entry| entry.value).collect()
    }

    fn read_array<R: ItemReader>(
        &mut self,
        listed: Listed,
        count: usize,
        entity: fn(usize) -> Entity,
        reader: &mut R,
    ) -> Vec<Entry<R::Value>> {
        let slot = |index: usize| listed.address + self.pointer_len() * index;
        let slots: Vec<usize> = (0..count).map(slot).collect();
        let items_end = match (self.directory.is_wide(), listed.table) {
            (false, _) => listed.address,
            (true, Table::Exits) => self.directory.address(Table::Vocabulary),
            // The next table's pointers follow these, as its items follow these.
            (true, _) => self.pointer(slot(count)).unwrap_or(0),
        };
        let pointers = Pointers { listed, slots: &slots, items_end, entity: &entity };
        let entries = self.read_items(&pointers, reader);
        for (index, entry) in entries.iter().enumerate() {
            self.spans.set(entity(index), entry.bytes.clone());
        }
        entries
    }

    pub(super) fn read_exits(&mut self) {
        let Some(listed) = self.locate(Table::Exits) else { return };
        let entity = |n| Entity::Exits(RoomId::new(n));
        let entries = self.read_array(listed, self.game.rooms.len(), entity, &mut ExitReader);
        for ((id, room), entry) in self.game.rooms.iter_mut().zip(entries) {
            for (index, start) in entry.bytes.step_by(2).take(entry.value.len()).enumerate() {
                self.spans.set(Entity::Exit(id, index), start..start + 2);
            }
            room.exits = entry.value;
        }
    }

    pub(super) fn read_vocabulary(&mut self) {
        let Some((mut address, next_table)) = self.locate_vocabulary() else { return };
        let bytes = self.memory.tail(address).unwrap_or_default();
        for entry in bytes.chunks(VOCABULARY_ENTRY_LEN) {
            let end = address + VOCABULARY_ENTRY_LEN;
            match entry {
                [0, ..] => return self.check_vocabulary_end(address, next_table),
                &[a, b, c, d, number] if end != next_table => {
                    self.spans.set(Entity::Word(self.game.vocabulary.len()), address..end);
                    let spelling = self.definition.charset.decode_word([a, b, c, d]);
                    self.game.vocabulary.push(Word { spelling, id: WordId(number) });
                }
                _ => break,
            }
            address = end;
        }
        self.report_unterminated(Table::Vocabulary, address, 0);
    }

    /// Where the vocabulary starts, and where the entry that ends it should end.
    fn locate_vocabulary(&mut self) -> Option<(usize, usize)> {
        let listed = self.directory.get(Table::Vocabulary)?;
        let (packed_at, next_table) = self.vocabulary_bounds(listed);
        if listed.address == packed_at || self.is_moved_vocabulary(listed.address, packed_at) {
            return Some((self.locate(Table::Vocabulary)?.address, next_table));
        }
        if looks_like_vocabulary(self.memory, packed_at) {
            self.report_misplaced(listed, packed_at);
            return Some((packed_at, next_table));
        }
        self.locate(Table::Vocabulary)?;
        let expected = format!("expected ${packed_at:04X}, after the connections");
        self.report_table_pointer(listed, "where it does not start", expected);
        None
    }

    /// Where the vocabulary should start, and where the entry that ends it should end.
    fn vocabulary_bounds(&self, listed: Listed) -> (usize, usize) {
        if !self.directory.is_wide() {
            let exits_end = self.directory.address(Table::Exits) + 2 * self.game.rooms.len();
            return (exits_end, self.directory.address(Table::StartPlaces));
        }
        let last_exits =
            self.game.rooms.keys().next_back().and_then(|id| self.spans.get(Entity::Exits(id)));
        let first_code = self.code_of(self.directory.address(Table::Response));
        // The QL's last entry has no number, and the bytecode follows at once.
        (
            last_exits.map_or(listed.address, |span| span.range().end),
            first_code.map_or(0, |code| code + 1),
        )
    }

    fn is_moved_vocabulary(&self, address: usize, packed_at: usize) -> bool {
        let overlapping = packed_at.saturating_sub(VOCABULARY_ENTRY_LEN)
            ..self.directory.address(Table::StartPlaces);
        let overlaps_another =
            looks_like_vocabulary(self.memory, packed_at) && overlapping.contains(&address);
        looks_like_vocabulary(self.memory, address) && !overlaps_another
    }

    fn check_vocabulary_end(&mut self, terminator: usize, next_table: usize) {
        let after = terminator + VOCABULARY_ENTRY_LEN;
        if after < next_table && looks_like_vocabulary(self.memory, after) {
            let message =
                format!("the vocabulary ends early, at word {}", self.game.vocabulary.len());
            self.diagnostics.push(
                Diagnostic::warning("table-ends-early", message)
                    .about(Entity::Table(Table::Vocabulary))
                    .at(terminator..terminator + 1, "expected a letter, as more words follow"),
            );
        }
    }

    pub(super) fn read_object_lists(&mut self) {
        let places = self.game.interpreter.objects.places;
        if let Some((address, bytes)) = self.object_list(Table::StartPlaces) {
            for (id, (object, &code)) in self.game.objects.values_mut().zip(&bytes).enumerate() {
                object.start = places.decode(code);
                self.spans
                    .set(Entity::StartPlace(ObjectId::new(id)), address + id..address + id + 1);
            }
            if self.memory.byte(address + bytes.len()) != Some(LIST_END) {
                self.report_unterminated(Table::StartPlaces, address + bytes.len(), LIST_END);
            }
        }
        if let Some((address, bytes)) = self.object_list(Table::ObjectWords) {
            for (id, (object, &word)) in self.game.objects.values_mut().zip(&bytes).enumerate() {
                object.word = WordId(word);
                self.spans
                    .set(Entity::ObjectWord(ObjectId::new(id)), address + id..address + id + 1);
            }
        }
    }

    /// The address and the bytes of a table that has one byte for each object.
    fn object_list(&mut self, table: Table) -> Option<(usize, Vec<u8>)> {
        let (mut listed, len) = (self.directory.get(table)?, self.game.objects.len());
        match self.packed_address(table, len + 1).filter(|&address| address != listed.address) {
            Some(packed_at) => {
                self.report_misplaced(listed, packed_at);
                listed.address = packed_at;
            }
            None => listed = self.locate(table)?,
        }
        let (_, bytes) = self.memory.clipped(listed.address..listed.address + len);
        if bytes.len() < len && table == Table::ObjectWords {
            self.report_unterminated(table, listed.address + bytes.len(), 0);
        }
        Some((listed.address, bytes.to_vec()))
    }

    /// Where a list of objects must lie, if the tables on both sides of it agree.
    fn packed_address(&self, table: Table, size: usize) -> Option<usize> {
        let after_previous = match table {
            Table::StartPlaces if self.directory.is_wide() => {
                self.directory.free.checked_sub(2 * size)?
            }
            Table::StartPlaces => {
                let words = self.game.vocabulary.len() + 1;
                self.directory.address(Table::Vocabulary) + words * VOCABULARY_ENTRY_LEN
            }
            _ => self.directory.address(Table::StartPlaces) + size,
        };
        (after_previous + size == self.directory.address_after(table)).then_some(after_previous)
    }
}
