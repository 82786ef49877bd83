//! A Quill adventure.

use std::hash::{Hash, Hasher};

use cranelift_entity::PrimaryMap;
use smallvec::SmallVec;

use super::{
    Bitmap, Colour, Dialect, Element, Font, Hue, Interpreter, MessageId, ObjectId, Phrase, Picture,
    PictureId, Place, RoomId, RuleId, Step, SystemMessageId, Text, TextId, WordId,
};

/// A whole adventure. Two games compare equal whatever they were read from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    pub(crate) interpreter: Interpreter,
    pub(crate) colours: Colours,
    pub(crate) carry_limit: u8,
    pub(crate) rooms: PrimaryMap<RoomId, Room>,
    pub(crate) objects: PrimaryMap<ObjectId, Object>,
    pub(crate) messages: PrimaryMap<MessageId, Text>,
    pub(crate) system_messages: PrimaryMap<SystemMessageId, Text>,
    /// In stored order: the first entry that matches a typed word gives its number.
    pub(crate) vocabulary: Vec<Word>,
    pub(crate) response: PrimaryMap<RuleId, Rule>,
    pub(crate) process: PrimaryMap<RuleId, Rule>,
    /// Empty when the game came without them.
    pub(crate) udgs: Vec<Bitmap>,
    pub(crate) fonts: Vec<Font>,
    pub(crate) pictures: PrimaryMap<PictureId, Picture>,
}

/// The colours of a new game, in the machine's own numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Colours {
    pub(crate) ink: u8,
    pub(crate) paper: u8,
    pub(crate) flash: u8,
    pub(crate) bright: u8,
    pub(crate) inverse: u8,
    pub(crate) over: u8,
    pub(crate) border: u8,
}

/// A place where the player can be.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Room {
    pub(crate) text: Text,
    pub(crate) exits: Exits,
}

/// Most lists of exits and of steps are short, and then need no memory of their own.
pub(crate) type Exits = SmallVec<[Exit; 8]>;
pub(crate) type Steps = SmallVec<[Step; 10]>;

/// A way out of a room, which Gilsoft calls a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Exit {
    pub(crate) word: WordId,
    pub(crate) to: RoomId,
}

/// A thing that can be seen, carried or worn.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Object {
    pub(crate) text: Text,
    pub(crate) start: Place,
    /// The word by which the AUTO actions know it, or [`WordId::ANY`] for none.
    pub(crate) word: WordId,
}

/// One entry of the vocabulary.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Word {
    /// At most [`Word::LETTERS`] elements, without the spaces that pad it.
    pub(crate) spelling: Text,
    pub(crate) id: WordId,
}

impl Word {
    /// A typed word is cut to this length.
    pub(crate) const LETTERS: usize = 4;
}

/// One entry of the Response or the Process table.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// [`WordId::ANY`] matches every command, and the noun is then not checked.
    pub(crate) verb: WordId,
    pub(crate) noun: WordId,
    pub(crate) steps: Steps,
    /// The steps are only as much as could be read. Listings show them; engines skip the rule.
    pub(crate) damaged: bool,
}

/// A rule of either table.
pub(crate) type RuleKey = (RuleTable, RuleId);

/// One of the two tables of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RuleTable {
    /// Run after a command. Gilsoft calls it the Event table.
    Response,
    /// Run before each prompt. Gilsoft calls it the Status table.
    Process,
}

impl RuleTable {
    pub(crate) const BOTH: [Self; 2] = [Self::Response, Self::Process];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Response => "response",
            Self::Process => "process",
        }
    }
}

impl Game {
    /// A game with nothing in it, for a front end to fill.
    pub(crate) fn new(interpreter: Interpreter) -> Self {
        let palette = interpreter.screen.palette;
        let white = palette.iter().position(|colour| *colour == Colour::Hue(Hue::White));
        Self {
            interpreter,
            colours: Colours { ink: white.unwrap_or(0) as u8, ..Colours::default() },
            carry_limit: 0,
            rooms: PrimaryMap::new(),
            objects: PrimaryMap::new(),
            messages: PrimaryMap::new(),
            system_messages: PrimaryMap::new(),
            vocabulary: Vec::new(),
            response: PrimaryMap::new(),
            process: PrimaryMap::new(),
            udgs: Vec::new(),
            fonts: Vec::new(),
            pictures: PrimaryMap::new(),
        }
    }

    /// The machine and the interpreter that the game was written for.
    pub fn dialect(&self) -> Dialect {
        self.interpreter.dialect
    }

    pub(crate) fn table(&self, table: RuleTable) -> &PrimaryMap<RuleId, Rule> {
        match table {
            RuleTable::Response => &self.response,
            RuleTable::Process => &self.process,
        }
    }

    pub(crate) fn table_mut(&mut self, table: RuleTable) -> &mut PrimaryMap<RuleId, Rule> {
        match table {
            RuleTable::Response => &mut self.response,
            RuleTable::Process => &mut self.process,
        }
    }

    /// Hashes the tables alone, without the glyphs, the pictures or the interpreter.
    pub(crate) fn hash_database(&self, hasher: &mut impl Hasher) {
        (&self.rooms, &self.objects, &self.messages, &self.vocabulary).hash(hasher);
        (&self.response, &self.process).hash(hasher);
    }

    /// Every rule of both tables.
    pub(crate) fn all_rules(&self) -> impl Iterator<Item = (RuleTable, RuleId, &Rule)> {
        RuleTable::BOTH
            .into_iter()
            .flat_map(|table| self.table(table).iter().map(move |(id, rule)| (table, id, rule)))
    }

    pub(crate) fn text(&self, id: TextId) -> Option<&Text> {
        match id {
            TextId::Room(id) => self.rooms.get(id).map(|room| &room.text),
            TextId::Object(id) => self.objects.get(id).map(|object| &object.text),
            TextId::Message(id) => self.messages.get(id),
            TextId::System(id) => self.system_messages.get(id),
        }
    }

    /// Every text: rooms, objects, messages, then system messages.
    pub(crate) fn texts(&self) -> impl Iterator<Item = (TextId, &Text)> {
        (self.rooms.iter().map(|(id, room)| (TextId::Room(id), &room.text)))
            .chain(self.objects.iter().map(|(id, object)| (TextId::Object(id), &object.text)))
            .chain(self.messages.iter().map(|(id, text)| (TextId::Message(id), text)))
            .chain(self.system_messages.iter().map(|(id, text)| (TextId::System(id), text)))
    }

    pub(crate) fn phrase(&self, phrase: Phrase) -> Option<&Text> {
        self.text(self.interpreter.phrases.find(phrase)?)
    }

    /// The ASCII code that a line must start with to mean [`Phrase::Yes`] or [`Phrase::No`].
    pub(crate) fn answer_letter(&self, answer: Phrase) -> Option<u8> {
        let index = self.interpreter.phrases.letter_index(answer);
        match self.phrase(answer)?.elements().nth(index)? {
            Element::Char(letter) if letter.is_ascii() => Some(letter as u8),
            _ => None,
        }
    }

    /// The first entry with this number, which is the form that listings show.
    pub(crate) fn word(&self, id: WordId) -> Option<&Word> {
        self.vocabulary.iter().find(|word| word.id == id)
    }

    /// As [`Self::word`] for every number, for code that looks up many.
    pub(crate) fn words_by_number(&self) -> [Option<&Word>; 256] {
        let mut words = [None; 256];
        self.vocabulary.iter().rev().for_each(|word| words[usize::from(word.id.0)] = Some(word));
        words
    }

    /// The spellings that a player can type, in stored order. A spelling may occur twice.
    pub(crate) fn typeable_words(&self) -> impl Iterator<Item = (&str, WordId)> {
        let keyboard = self.interpreter.turn.keyboard;
        self.vocabulary.iter().filter_map(move |word| {
            let spelling = word.spelling.as_chars()?;
            let typeable = |c: char| c != ' ' && keyboard.accept(c) == Some(c);
            (!spelling.is_empty() && spelling.chars().all(typeable)).then_some((spelling, word.id))
        })
    }
}
