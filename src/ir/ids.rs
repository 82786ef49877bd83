//! One id type for each kind of thing, so that swapped operands fail to compile.

use std::fmt;

use cranelift_entity::EntityRef;

use super::TextId;

macro_rules! id {
    ($(#[$doc:meta])* $name:ident($width:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) $width);

        impl $name {
            /// The number that the Quill's editor and our listings show.
            pub fn number(self) -> usize {
                self.index()
            }
        }

        impl EntityRef for $name {
            fn new(index: usize) -> Self {
                // A full table asks for the id after its last, and never uses it.
                Self(<$width>::try_from(index).unwrap_or(<$width>::MAX))
            }

            fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(formatter)
            }
        }
    };
}

id! {
    /// A room, which Gilsoft calls a location. Play starts in room 0.
    RoomId(u8)
}
id! {
    /// An object. Object 0 gives light.
    ObjectId(u8)
}
id! {
    /// One of the author's messages.
    MessageId(u8)
}
id! {
    /// One of the interpreter's own messages, numbered as in Spectrum version C.
    SystemMessageId(u8)
}
id! {
    /// The number that a word and its synonyms share.
    WordId(u8)
}
id! {
    /// A one-byte variable.
    FlagId(u8)
}
id! {
    /// A picture. It belongs to the room with the same number.
    PictureId(u8)
}
id! {
    /// A rule's position in its table.
    RuleId(u32)
}

impl WordId {
    /// The wildcard `_` in a rule, and "no word" everywhere else.
    pub(crate) const ANY: Self = Self(255);
}

impl ObjectId {
    /// The object whose presence lights a dark room.
    pub(crate) const LIGHT: Self = Self(0);
}

impl FlagId {
    /// The flag that holds the high byte, when this one holds the low.
    pub(crate) fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }
}

/// Numbers all of a game's texts, so that a table of them can be an array.
impl EntityRef for TextId {
    fn new(index: usize) -> Self {
        let number = index as u8;
        match index >> 8 {
            0 => Self::Room(RoomId(number)),
            1 => Self::Object(ObjectId(number)),
            2 => Self::Message(MessageId(number)),
            _ => Self::System(SystemMessageId(number)),
        }
    }

    fn index(self) -> usize {
        match self {
            Self::Room(id) => id.index(),
            Self::Object(id) => 0x100 + id.index(),
            Self::Message(id) => 0x200 + id.index(),
            Self::System(id) => 0x300 + id.index(),
        }
    }
}
