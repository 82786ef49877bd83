//! Where each part of a game came from. This is kept beside the IR, so that one game read from two
//! different files compares equal.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::{FlagId, MessageId, ObjectId, PictureId, RoomId, RuleId, RuleTable, SystemMessageId};
use super::{Names, Spans, StatedGoal, TextId};

/// Machine addresses in a binary, or byte offsets in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Span {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        // Inputs are limited to 64 MiB, so only a wild pointer can be cut here.
        let narrow = |offset| u32::try_from(offset).unwrap_or(u32::MAX);
        Self { start: narrow(range.start), end: narrow(range.end) }
    }
}

/// A stretch of a machine's memory. Reads outside it give `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Memory {
    base: usize,
    bytes: Arc<[u8]>,
}

impl Memory {
    pub(crate) fn new(base: usize, bytes: impl Into<Arc<[u8]>>) -> Self {
        Self { base, bytes: bytes.into() }
    }

    pub(crate) fn addresses(&self) -> Range<usize> {
        self.base..self.base + self.bytes.len()
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Everything from an address on.
    pub(crate) fn tail(&self, address: usize) -> Option<&[u8]> {
        self.bytes.get(address.checked_sub(self.base)?..)
    }

    pub(crate) fn slice(&self, address: usize, len: usize) -> Option<&[u8]> {
        self.tail(address)?.get(..len)
    }

    /// As much of a range as is loaded, with the address at which that starts.
    pub(crate) fn clipped(&self, range: Range<usize>) -> (usize, &[u8]) {
        let start = range.start.clamp(self.base, self.addresses().end);
        let end = range.end.clamp(start, self.addresses().end);
        (start, &self.bytes[start - self.base..end - self.base])
    }

    pub(crate) fn byte(&self, address: usize) -> Option<u8> {
        self.tail(address)?.first().copied()
    }

    /// A 16-bit little-endian word.
    pub(crate) fn word(&self, address: usize) -> Option<usize> {
        let bytes = self.tail(address)?.first_chunk()?;
        Some(usize::from(u16::from_le_bytes(*bytes)))
    }
}

/// What spans point into.
#[derive(Clone, Debug, Default)]
pub(crate) enum Origin {
    #[default]
    Unknown,
    Memory(Memory),
    /// A text file, decoded to UTF-8.
    Text(Arc<str>),
}

/// The tables of a database.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Table {
    Response,
    Process,
    Objects,
    Rooms,
    Messages,
    SystemMessages,
    Exits,
    Vocabulary,
    StartPlaces,
    ObjectWords,
    Udgs,
    Pictures,
}

impl Table {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Response => "response table",
            Self::Process => "process table",
            Self::Objects => "table of objects",
            Self::Rooms => "table of rooms",
            Self::Messages => "table of messages",
            Self::SystemMessages => "table of system messages",
            Self::Exits => "table of connections",
            Self::Vocabulary => "vocabulary",
            Self::StartPlaces => "table of start positions",
            Self::ObjectWords => "table of object words",
            Self::Udgs => "user-defined graphics",
            Self::Pictures => "table of pictures",
        }
    }
}

impl From<RuleTable> for Table {
    fn from(table: RuleTable) -> Self {
        match table {
            RuleTable::Response => Self::Response,
            RuleTable::Process => Self::Process,
        }
    }
}

/// Any part of a game that a diagnostic or an address can belong to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Entity {
    Header,
    /// In a binary, the place that the header's pointer names.
    Table(Table),
    Room(RoomId),
    /// A room's whole list of exits.
    Exits(RoomId),
    Exit(RoomId, usize),
    Object(ObjectId),
    StartPlace(ObjectId),
    ObjectWord(ObjectId),
    Message(MessageId),
    SystemMessage(SystemMessageId),
    /// By its position in the vocabulary.
    Word(usize),
    Flag(FlagId),
    Rule(RuleTable, RuleId),
    Step(RuleTable, RuleId, usize),
    /// By its position in the game's fonts.
    Font(usize),
    /// A picture's commands, with their END.
    Picture(PictureId),
    /// The byte that holds a picture's colours and marks.
    PictureFlags(PictureId),
    Draw(PictureId, usize),
}

impl From<TextId> for Entity {
    fn from(id: TextId) -> Self {
        match id {
            TextId::Room(id) => Self::Room(id),
            TextId::Object(id) => Self::Object(id),
            TextId::Message(id) => Self::Message(id),
            TextId::System(id) => Self::SystemMessage(id),
        }
    }
}

impl Entity {
    /// As it stands in a sentence: `room 12`, but `the vocabulary`.
    pub(crate) fn with_article(self) -> String {
        match self {
            Self::Header | Self::Table(_) => format!("the {self}"),
            _ => self.to_string(),
        }
    }
}

/// A part is named after its owner: a step as `response 40`, an exit as `room 12`.
impl fmt::Display for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Header => f.write_str("header"),
            Self::Table(table) => f.write_str(table.name()),
            Self::Room(id) | Self::Exits(id) | Self::Exit(id, _) => write!(f, "room {id}"),
            Self::Object(id) | Self::StartPlace(id) | Self::ObjectWord(id) => {
                write!(f, "object {id}")
            }
            Self::Message(id) => write!(f, "message {id}"),
            Self::SystemMessage(id) => write!(f, "system message {id}"),
            Self::Word(index) => write!(f, "word {index}"),
            Self::Flag(id) => write!(f, "flag {id}"),
            Self::Rule(table, id) | Self::Step(table, id, _) => write!(f, "{} {id}", table.name()),
            Self::Font(index) => write!(f, "font {index}"),
            Self::Picture(id) | Self::PictureFlags(id) | Self::Draw(id, _) => {
                write!(f, "picture {id}")
            }
        }
    }
}

/// Everything that is known about where a game, a word list or a collection came from.
#[derive(Clone, Debug, Default)]
pub(crate) struct Provenance {
    pub(crate) origin: Origin,
    pub(crate) spans: Spans,
    /// Whether the texts were compressed, as The Press (an add-on to the Quill) does.
    pub(crate) compressed: bool,
    /// The name of the game's file on its disk or tape, in printable ASCII.
    pub(crate) stored_name: Option<String>,
    /// The lints that comments in a source silence.
    pub(crate) allowances: Vec<Allowance>,
    pub(crate) names: Names,
    pub(crate) goal: Option<StatedGoal>,
}

/// A comment that silences a lint's findings about some lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Allowance {
    pub(crate) rule: String,
    /// The rule's name in the comment.
    pub(crate) comment: Span,
    /// A finding is silenced if its first label starts in here.
    pub(crate) covers: Span,
}
