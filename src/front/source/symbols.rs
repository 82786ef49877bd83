//! The symbol table: each name that a source has defined so far, with its number.

use std::collections::HashMap;

use super::token::Token;
use crate::ir::{self, Entity, FlagId, MessageId, ObjectId, PictureId, RoomId, SystemMessageId};
use crate::source_syntax::Heading;

/// Each kind of thing has its own names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Room,
    Object,
    Message,
    SystemMessage,
    Flag,
    Picture,
    Udg,
    Rule,
}

impl Kind {
    pub(super) const ALL: [Self; 8] = {
        use Kind::*;
        [Room, Object, Message, SystemMessage, Flag, Picture, Udg, Rule]
    };

    pub(super) fn with_article(self) -> &'static str {
        match self {
            Self::Room => "a room",
            Self::Object => "an object",
            Self::Message => "a message",
            Self::SystemMessage => "a system message",
            Self::Flag => "a flag",
            Self::Picture => "a picture",
            Self::Udg => "a graphic",
            Self::Rule => "a rule",
        }
    }

    pub(super) fn noun(self) -> &'static str {
        self.with_article().split_once(' ').map_or("", |(_, noun)| noun)
    }

    pub(super) fn heading(self) -> Heading {
        match self {
            Self::Room => Heading::RoomTexts,
            Self::Object => Heading::ObjectTexts,
            Self::Message => Heading::Messages,
            Self::SystemMessage => Heading::SystemMessages,
            Self::Flag => Heading::Flags,
            Self::Picture => Heading::Pictures,
            Self::Udg => Heading::Udgs,
            Self::Rule => Heading::Rules,
        }
    }

    /// `None` for a graphic, which is no entity, and for a rule, which needs its table too.
    pub(super) fn entity(self, number: u8) -> Option<Entity> {
        Some(match self {
            Self::Room => Entity::Room(RoomId(number)),
            Self::Object => Entity::Object(ObjectId(number)),
            Self::Message => Entity::Message(MessageId(number)),
            Self::SystemMessage => Entity::SystemMessage(SystemMessageId(number)),
            Self::Flag => Entity::Flag(FlagId(number)),
            Self::Picture => Entity::Picture(PictureId(number)),
            Self::Udg | Self::Rule => return None,
        })
    }
}

#[derive(Default)]
pub(super) struct Symbols<'a> {
    /// By the name in lower case.
    index: HashMap<(Kind, String), (Token<'a>, u8)>,
    /// In the order of the source.
    defined: Vec<(Kind, &'a str)>,
    /// What the rest of the program sees of them.
    pub(super) kept: ir::Names,
}

impl<'a> Symbols<'a> {
    pub(super) fn definition(&self, kind: Kind, name: Token<'_>) -> Option<(Token<'a>, u8)> {
        self.index.get(&(kind, name.text.to_lowercase())).copied()
    }

    pub(super) fn insert(&mut self, kind: Kind, name: Token<'a>, number: u8) {
        self.index.insert((kind, name.text.to_lowercase()), (name, number));
        self.defined.push((kind, name.text));
        if let Some(entity) = kind.entity(number) {
            self.kept.insert(name.text, entity);
        }
    }

    pub(super) fn get(&self, kind: Kind, name: Token<'_>) -> Option<u8> {
        self.definition(kind, name).map(|(_, number)| number)
    }

    /// Whether a word is a name that a step can have as its operand.
    pub(super) fn has(&self, name: Token<'_>) -> bool {
        Kind::ALL.into_iter().any(|kind| kind != Kind::Rule && self.get(kind, name).is_some())
    }

    pub(super) fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &'a str> {
        self.defined.iter().filter(move |name| name.0 == kind).map(|name| name.1).take(256)
    }
}
