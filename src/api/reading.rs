//! Read-only methods on a [`Game`] and its parts. The fields are private, and so free to change.

use crate::ir::{
    self, Exit, Game, MessageId, Object, ObjectId, Operand, Place, Room, RoomId, Rule, RuleId,
    RuleTable, SystemMessageId, TextId, Word, WordId,
};
use crate::render::{Presentation, Typesetter};

impl Game {
    /// The rooms, from room 0.
    pub fn rooms(&self) -> impl Iterator<Item = (RoomId, &Room)> {
        self.rooms.iter()
    }

    /// The objects, from object 0.
    pub fn objects(&self) -> impl Iterator<Item = (ObjectId, &Object)> {
        self.objects.iter()
    }

    /// The author's messages, from message 0.
    pub fn messages(&self) -> impl Iterator<Item = MessageId> {
        self.messages.keys()
    }

    /// The words, in stored order. Synonyms share an id.
    pub fn vocabulary(&self) -> impl Iterator<Item = &Word> {
        self.vocabulary.iter()
    }

    /// A table's rules, in the order in which they are tried.
    pub fn rules(&self, table: RuleTable) -> impl Iterator<Item = (RuleId, &Rule)> {
        self.table(table).iter()
    }

    /// A room's description as plain paragraphs. A rule may name a room that the game lacks.
    pub fn room_text(&self, room: RoomId) -> Option<String> {
        self.paragraphs(TextId::Room(room))
    }

    /// An object's description as plain paragraphs, if the game has that object.
    pub fn object_text(&self, object: ObjectId) -> Option<String> {
        self.paragraphs(TextId::Object(object))
    }

    /// A message as plain paragraphs, if the game has that message.
    pub fn message_text(&self, message: MessageId) -> Option<String> {
        self.paragraphs(TextId::Message(message))
    }

    /// One of the interpreter's messages as plain paragraphs, if the game has that one.
    pub fn system_message_text(&self, message: SystemMessageId) -> Option<String> {
        self.paragraphs(TextId::System(message))
    }

    fn paragraphs(&self, id: TextId) -> Option<String> {
        Some(Typesetter::new(self, &Presentation::default()).flow(id)?.text().to_owned())
    }
}

impl Room {
    /// The ways out that it lists. Rules can move the player too.
    pub fn exits(&self) -> impl Iterator<Item = &Exit> {
        self.exits.iter()
    }
}

impl Exit {
    /// What the player types.
    pub fn word(&self) -> WordId {
        self.word
    }

    /// Where that leads.
    pub fn destination(&self) -> RoomId {
        self.to
    }
}

impl Object {
    /// Where it is in a new game.
    pub fn start(&self) -> Place {
        self.start
    }

    /// The noun that names it for the AUTO actions, which take, drop or wear whatever the player names.
    pub fn word(&self) -> Option<WordId> {
        particular(self.word)
    }
}

impl Word {
    /// The letters that are stored, or `None` if they include a glyph or a control code.
    pub fn spelling(&self) -> Option<&str> {
        self.spelling.as_chars()
    }

    /// The number by which rules refer to it. Its synonyms have the same.
    pub fn id(&self) -> WordId {
        self.id
    }
}

impl Rule {
    /// The first word that it answers, or `None` for the wildcard.
    pub fn verb(&self) -> Option<WordId> {
        particular(self.verb)
    }

    /// The second word that it answers, or `None` for the wildcard.
    pub fn noun(&self) -> Option<WordId> {
        particular(self.noun)
    }

    /// Its conditions and actions. Some machines' games mix the two.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.steps.iter().copied().map(Step)
    }
}

/// A condition or an action, with its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step(ir::Step);

impl Step {
    /// The name that the Quill's editor uses, such as `PRESENT` or `GOTO`.
    pub fn mnemonic(self) -> &'static str {
        self.0.op().mnemonic()
    }

    /// Whether it is a test, which drops the rest of its rule when it fails.
    pub fn is_condition(self) -> bool {
        self.0.op().is_condition()
    }

    /// At most two, in the order in which they are written.
    pub fn operands(self) -> impl Iterator<Item = Operand> {
        self.0.operands()
    }
}

fn particular(word: WordId) -> Option<WordId> {
    (word != WordId::ANY).then_some(word)
}
