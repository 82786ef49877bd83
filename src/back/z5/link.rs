//! Adds one game to a copy of the runtime: its tables, its dictionary, its texts and its rules.

use cranelift_entity::EntityRef;

use super::assembler::{Argument, Assembler, Target, Variable};
use super::compile::Compiler;
use super::error::StoryError;
use super::memory::address_of_global;
use super::runtime::Runtime;
use super::texts::TextWriter;
use super::{header, opcodes, zscii};
use crate::ir::{Game, MessageId, ObjectId, RoomId, RuleTable, SystemMessageId, TextId};
use crate::lower::{Cell, Entry, Fact, Global, Program, Register, Stage, Value};
use crate::play::PlayOptions;
use crate::render::{Flow, Layout, Typesetter};

/// A verb's number and its routine, a word each.
const DISPATCH_ENTRY_LEN: usize = 4;
/// Tells `scan_table` to compare words.
const SCANS_WORDS: u16 = 0x80;

/// The global that holds a table of texts, their number, and how to name each.
type TextTable = (&'static str, usize, fn(usize) -> TextId);

pub(super) struct Linker<'a> {
    game: &'a Game,
    options: &'a PlayOptions,
    runtime: &'a Runtime,
    assembler: Assembler,
}

impl<'a> Linker<'a> {
    pub(super) fn new(game: &'a Game, options: &'a PlayOptions, runtime: &'a Runtime) -> Self {
        let mut bytes = Vec::with_capacity(1 << 16);
        bytes.extend(&runtime.image);
        Self { game, options, runtime, assembler: Assembler::continuing(bytes) }
    }

    pub(super) fn link(mut self) -> Result<Vec<u8>, StoryError> {
        let game = self.game;
        let program = Program::new(game);
        self.set_options()?;
        let ifid = game.ifid();
        self.assembler.bytes.extend(ifid.marker().bytes());

        // Data must lie in the first 64K, so the tables of addresses are made first and filled later.
        let text_tables: [TextTable; 4] = [
            ("room_texts", game.rooms.len(), |n| TextId::Room(RoomId::new(n))),
            ("object_texts", game.objects.len(), |n| TextId::Object(ObjectId::new(n))),
            ("message_texts", game.messages.len(), |n| TextId::Message(MessageId::new(n))),
            ("system_texts", game.system_messages.len(), |n| {
                TextId::System(SystemMessageId::new(n))
            }),
        ];
        let mut text_slots = Vec::new();
        for (name, count, id) in text_tables {
            let first = self.counted_table(name, count)?;
            text_slots.extend((0..count).map(|index| (id(index), first + 2 * index)));
        }
        let worn_slots = self.counted_table("worn_texts", game.objects.len())?;
        let dispatch_tables: Vec<usize> =
            program.response.iter().map(|stage| self.dispatch_table(stage)).collect();
        self.write_world()?;
        let words = game.typeable_words().map(|(spelling, word)| (spelling, word.0));
        let dictionary = zscii::write_dictionary(&mut self.assembler, words);
        self.assembler.routine(None, 0);
        let high_memory = self.assembler.bytes.len() - 1;
        if high_memory >= usize::from(u16::MAX) {
            return Err(StoryError::TablesTooLarge);
        }
        self.assembler.call(&[self.runtime.symbol("main")?], None);
        self.assembler.op(opcodes::QUIT, &[]);

        self.write_texts(&text_slots, worn_slots)?;
        self.write_rules(&program, &dispatch_tables);
        self.assembler.resolve()?;
        let static_memory = self.runtime.static_start;
        let addresses = header::Addresses { static_memory, dictionary, high_memory };
        header::finish(self.assembler.bytes, &addresses, ifid)
    }

    fn set(&mut self, global: &'static str, value: impl Into<usize>) -> Result<(), StoryError> {
        self.assembler.set_word(self.runtime.address(global)?, value.into() as u16);
        Ok(())
    }

    fn set_options(&mut self) -> Result<(), StoryError> {
        let (options, links) = (self.options, &self.runtime.links);
        for (fact, variable) in Fact::ALL.iter().zip(&links.facts) {
            self.assembler.set_word(address_of_global(*variable), fact.of(self.game) as u16);
        }
        let roll = options.scripted.map_or(0, |roll| roll.get());
        self.assembler
            .set_word(address_of_global(links.globals[Global::FixedRoll as usize]), roll.into());
        self.set("scripted", options.scripted.is_some())?;
        self.set("original_layout", options.presentation.layout == Layout::Original)?;
        self.set("coloured", !options.presentation.mono && options.scripted.is_none())?;
        self.set("silent", options.silent || options.scripted.is_some())?;
        self.set("fixed_seed", options.seed.map_or(u16::MAX, u16::from))?;
        if let Some(position) = &options.position {
            position.check_length(self.game).map_err(StoryError::Position)?;
            let (block, slot) = (position.to_tap(), self.runtime.address("slot")?);
            self.assembler.bytes[slot..slot + block.len()].copy_from_slice(&block);
        }
        Ok(())
    }

    /// Starts a table whose address a global holds.
    fn table(&mut self, global: &'static str) -> Result<(), StoryError> {
        self.set(global, self.assembler.bytes.len())
    }

    /// Reserves a table of words that starts with their number, and returns the first's address.
    fn counted_table(&mut self, global: &'static str, count: usize) -> Result<usize, StoryError> {
        self.table(global)?;
        self.assembler.word(count as u16);
        Ok(self.reserve(2 * count))
    }

    fn reserve(&mut self, len: usize) -> usize {
        let address = self.assembler.bytes.len();
        self.assembler.bytes.resize(address + len, 0);
        address
    }

    fn dispatch_table(&mut self, stage: &Stage) -> usize {
        self.reserve(if let Stage::ByVerb(verbs) = stage {
            DISPATCH_ENTRY_LEN * verbs.len()
        } else {
            0
        })
    }

    fn write_world(&mut self) -> Result<(), StoryError> {
        let (objects, rooms) = (&self.game.objects, &self.game.rooms);
        let places = &self.game.interpreter.objects.places;
        self.table("start_places")?;
        self.assembler.bytes.extend(objects.values().map(|object| places.encode(object.start)));
        self.table("object_words")?;
        self.assembler.bytes.extend(objects.values().map(|object| object.word.0));
        self.table("exit_lists")?;
        let lists = self.reserve(2 * rooms.len());
        for (index, room) in rooms.values().enumerate() {
            self.assembler.set_word(lists + 2 * index, self.assembler.bytes.len() as u16);
            self.assembler.word(room.exits.len() as u16);
            self.assembler
                .bytes
                .extend(room.exits.iter().flat_map(|exit| [exit.word.0, exit.to.0]));
        }
        Ok(())
    }

    fn write_texts(
        &mut self,
        slots: &[(TextId, usize)],
        worn_slots: usize,
    ) -> Result<(), StoryError> {
        let writer = TextWriter::new(self.runtime)?;
        let mut typesetter = Typesetter::new(self.game, &self.options.presentation);
        for &(id, slot) in slots {
            let routine =
                typesetter.flow(id).map_or(0, |flow| writer.write(flow, &mut self.assembler));
            self.assembler.set_word(slot, routine);
            header::check_length(self.assembler.bytes.len())?;
        }
        let mut last: Option<(Flow, u16)> = None;
        for object in self.game.objects.keys() {
            if typesetter.worn_suffix_varies() || last.is_none() {
                let flow = typesetter.worn_suffix(object);
                if last.as_ref().is_none_or(|(last, _)| last != flow) {
                    last = Some((flow.clone(), writer.write(flow, &mut self.assembler)));
                }
            }
            self.assembler
                .set_word(worn_slots + 2 * object.index(), last.as_ref().map_or(0, |last| last.1));
        }
        Ok(())
    }

    fn write_rules(&mut self, program: &Program, dispatch_tables: &[usize]) {
        let mut wildcards = Vec::new();
        for (stage, table) in program.response.iter().zip(dispatch_tables) {
            match stage {
                Stage::Always(entries) => wildcards.push(self.write_entries(entries)),
                Stage::ByVerb(verbs) => {
                    for (index, (verb, entries)) in verbs.iter().enumerate() {
                        let (routine, slot) =
                            (self.write_entries(entries), table + DISPATCH_ENTRY_LEN * index);
                        self.assembler.set_word(slot, verb.0.into());
                        self.assembler.set_word(slot + 2, routine);
                    }
                }
            }
        }
        let routines = [
            self.write_dispatch(program, dispatch_tables, &wildcards),
            self.write_entries(&program.process),
        ];
        for (table, routine) in RuleTable::BOTH.into_iter().zip(routines) {
            self.assembler
                .set_word(address_of_global(self.runtime.links.tables[table as usize]), routine);
        }
    }

    fn compiler(&mut self) -> Compiler<'_> {
        Compiler {
            assembler: &mut self.assembler,
            interpreter: &self.game.interpreter,
            links: &self.runtime.links,
        }
    }

    fn write_entries(&mut self, entries: &[Entry]) -> u16 {
        let routine = self.assembler.routine(None, 0);
        self.compiler().body(entries.iter().flat_map(Entry::code));
        routine
    }

    /// The Response table as a whole: one look-up of the first word for each stage.
    fn write_dispatch(&mut self, program: &Program, tables: &[usize], wildcards: &[u16]) -> u16 {
        const RESULT: Variable = Variable(1);
        let result = Argument::Variable(RESULT);
        let routine = self.assembler.routine(None, 1);
        let mut wildcards = wildcards.iter().copied().map(Argument::Constant);
        for (stage, &table) in program.response.iter().zip(tables) {
            let next_stage = self.assembler.label();
            let callee = match stage {
                Stage::Always(_) => wildcards.next().unwrap_or(result),
                Stage::ByVerb(verbs) => {
                    let verb = self.compiler().value(Value::Read(Cell::Register(Register::Verb)));
                    let form = SCANS_WORDS | DISPATCH_ENTRY_LEN as u16;
                    let [table, len, form] =
                        [table as u16, verbs.len() as u16, form].map(Argument::Constant);
                    let scan = self.assembler.op(opcodes::SCAN_TABLE, &[verb, table, len, form]);
                    scan.store(RESULT).branch(false, Target::Label(next_stage));
                    self.assembler
                        .op(opcodes::LOADW, &[result, Argument::Constant(1)])
                        .store(RESULT);
                    result
                }
            };
            self.assembler.call(&[callee], Some(RESULT));
            self.compiler().return_unless_zero(RESULT);
            self.assembler.bind(next_stage);
        }
        self.assembler.op(opcodes::RFALSE, &[]);
        routine
    }
}
