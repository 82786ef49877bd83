//! What the interpreter itself says, by meaning. Dialects keep these texts in different places.

use super::{MessageId, ObjectId, RoomId, SystemMessageId};

/// In the order of the system messages of Spectrum version C.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phrase {
    Dark,
    ObjectsHere,
    FirstPrompt,
    SecondPrompt,
    ThirdPrompt,
    FourthPrompt,
    NotUnderstood,
    NoExit,
    Cannot,
    InventoryHeading,
    WornSuffix,
    InventoryEmpty,
    ConfirmQuit,
    PlayAgain,
    Farewell,
    Okay,
    PressKey,
    BeforeTurns,
    AfterTurns,
    Plural,
    EndOfTurns,
    BeforeScore,
    AfterScore,
    NotWearing,
    HandsFull,
    AlreadyHeld,
    NotHere,
    CannotCarryMore,
    NotHeld,
    AlreadyWorn,
    Yes,
    No,
}

/// Where an interpreter finds its phrases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PhraseBook {
    /// In the table of system messages, in the order of [`Phrase`].
    SystemMessages,
    /// Among the author's messages. One message holds both answer letters, yes first.
    Messages(&'static [(Phrase, MessageId)]),
}

/// Names one text of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TextId {
    Room(RoomId),
    Object(ObjectId),
    Message(MessageId),
    System(SystemMessageId),
}

impl PhraseBook {
    /// Returns `None` for a phrase that this interpreter never says.
    pub(crate) fn find(self, phrase: Phrase) -> Option<TextId> {
        match self {
            Self::SystemMessages => Some(TextId::System(SystemMessageId(phrase as u8))),
            Self::Messages(pairs) => {
                pairs.iter().find(|pair| pair.0 == phrase).map(|pair| TextId::Message(pair.1))
            }
        }
    }

    /// Which character of its text is the letter for [`Phrase::Yes`] or [`Phrase::No`].
    pub(crate) fn letter_index(self, answer: Phrase) -> usize {
        usize::from(answer == Phrase::No && self.find(Phrase::Yes) == self.find(Phrase::No))
    }
}
