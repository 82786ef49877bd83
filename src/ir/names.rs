//! The names that a `.sce` source gives to rooms, objects, messages, flags and rules.

use std::collections::HashMap;

use super::{Entity, MessageId, RoomId, RuleKey, Span};

/// Looks names up in both directions. A game from a binary file has none.
///
/// Case is ignored. Each kind of thing has its own names, so a room and an object may share one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    /// In the order of their definition, as they were written.
    defined: Vec<(String, Entity)>,
    /// A flag may have several names, and this holds the first.
    by_entity: HashMap<Entity, usize>,
    /// The keys are in lower case.
    by_name: HashMap<String, Vec<Entity>>,
}

/// The `goal` line of a source, which says what `solve` aims for by default.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StatedGoal {
    /// In the form that `--goal` takes: one or more goals, separated by commas.
    pub(crate) text: String,
    pub(crate) span: Span,
}

impl Names {
    pub(crate) fn insert(&mut self, name: &str, entity: Entity) {
        self.by_entity.entry(entity).or_insert(self.defined.len());
        self.by_name.entry(name.to_lowercase()).or_default().push(entity);
        self.defined.push((name.to_owned(), entity));
    }

    /// A part, such as an exit or a step, has the name of the room or rule that it belongs to.
    pub(crate) fn of(&self, entity: Entity) -> Option<&str> {
        let owner = match entity {
            Entity::Exits(id) | Entity::Exit(id, _) => Entity::Room(id),
            Entity::StartPlace(id) | Entity::ObjectWord(id) => Entity::Object(id),
            Entity::Step(table, id, _) => Entity::Rule(table, id),
            Entity::PictureFlags(id) | Entity::Draw(id, _) => Entity::Picture(id),
            whole => whole,
        };
        self.by_entity.get(&owner).map(|&index| self.defined[index].0.as_str())
    }

    /// Everything that has a name: at most one thing of each kind.
    pub(crate) fn find(&self, name: &str) -> impl Iterator<Item = Entity> + use<'_> {
        self.by_name.get(&name.to_lowercase()).into_iter().flatten().copied()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, Entity)> {
        self.defined.iter().map(|(name, entity)| (name.as_str(), *entity))
    }

    pub(crate) fn room(&self, name: &str) -> Option<RoomId> {
        self.find(name).find_map(|e| if let Entity::Room(id) = e { Some(id) } else { None })
    }

    pub(crate) fn message(&self, name: &str) -> Option<MessageId> {
        self.find(name).find_map(|e| if let Entity::Message(id) = e { Some(id) } else { None })
    }

    pub(crate) fn rule(&self, name: &str) -> Option<RuleKey> {
        self.find(name).find_map(|e| if let Entity::Rule(t, id) = e { Some((t, id)) } else { None })
    }
}
