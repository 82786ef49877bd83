//! What every part of the source shares: the game's names and texts, and a record of what has been
//! referred to. Inform warns of whatever is declared and not used, so only that is declared.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use cranelift_entity::{EntitySet, SecondaryMap};

use super::names::{self, Flows, Names};
use super::symbols;
use super::texts::{self, TextWriter};
use crate::ir::{FlagId, Game, MessageId, Operand, Provenance, TextId, WordId};
use crate::lower::{Callee, Fact, Global, Kind, Library, Procedure, Routine};
use crate::render::Typesetter;

#[derive(Default)]
pub(super) struct Uses {
    /// Each with the most arguments that it is given.
    pub(super) routines: BTreeMap<Routine, usize>,
    /// The templates' routines, by name.
    pub(super) helpers: Vec<&'static str>,
    pub(super) globals: BTreeSet<Global>,
    pub(super) facts: BTreeSet<Fact>,
    pub(super) members: BTreeSet<(Kind, usize)>,
    pub(super) flags: EntitySet<FlagId>,
    pub(super) words: EntitySet<WordId>,
    pub(super) texts: EntitySet<TextId>,
    /// The messages that have been written where they are said.
    pub(super) inlined: EntitySet<TextId>,
}

pub(super) struct Writer<'a> {
    pub(super) game: &'a Game,
    pub(super) flows: &'a Flows,
    pub(super) names: Names<'a>,
    pub(super) texts: TextWriter,
    pub(super) uses: Uses,
    procedures: Vec<Option<Rc<Procedure>>>,
    /// How many steps name each message.
    mentions: SecondaryMap<MessageId, usize>,
}

pub(super) fn typeset(game: &Game, typesetter: &mut Typesetter<'_>) -> Flows {
    let mut flows = Flows::new();
    game.texts().for_each(|(id, _)| flows[id] = typesetter.flow(id).cloned());
    flows
}

impl<'a> Writer<'a> {
    pub(super) fn new(game: &'a Game, provenance: &'a Provenance, flows: &'a Flows) -> Self {
        let mut mentions = SecondaryMap::new();
        let steps = game.all_rules().flat_map(|(.., rule)| &rule.steps);
        for operand in steps.flat_map(|step| step.operands()) {
            if let Operand::Message(id) = operand {
                mentions[id] += 1;
            }
        }
        let names = Names::new(game, provenance, flows);
        let ((texts, uses), procedures) = (Default::default(), vec![None; Routine::ALL.len()]);
        Self { game, flows, names, texts, uses, procedures, mentions }
    }

    /// The name of a room, an object or a message.
    pub(super) fn refer(&mut self, id: TextId) -> &str {
        self.uses.texts.insert(id);
        self.names.text(id)
    }

    pub(super) fn word(&mut self, id: WordId) -> &str {
        self.uses.words.insert(id);
        self.names.word(id)
    }

    pub(super) fn flag(&mut self, id: FlagId) -> &str {
        self.uses.flags.insert(id);
        self.names.flag(id)
    }

    pub(super) fn member(&mut self, kind: Kind, number: usize) -> &'static str {
        self.uses.members.insert((kind, number));
        symbols::member(kind, number).unwrap_or("nothing")
    }

    pub(super) fn procedure(&mut self, routine: Routine) -> &Rc<Procedure> {
        let build = || Rc::new(Library(&self.game.interpreter).procedure(routine));
        self.procedures[routine as usize].get_or_insert_with(build)
    }

    pub(super) fn parameter_kind(&mut self, callee: Callee, position: usize) -> Kind {
        match callee {
            Callee::Routine(routine) => self.procedure(routine).locals[position].kind,
            Callee::Host(host) if position == 0 => host.first_kind(),
            _ => Kind::Number,
        }
    }

    /// A message's characters, if it can be written in the one place where it is said.
    pub(super) fn inline(&mut self, id: TextId) -> Option<&'a str> {
        let TextId::Message(message) = id else { return None };
        let is_said_once = self.mentions[message] == 1 && names::phrase_of(self.game, id).is_none();
        let flow = self.flows[id].as_ref().filter(|flow| is_said_once && texts::is_plain(flow))?;
        self.uses.inlined.insert(id);
        Some(flow.text())
    }

    /// Writes something that will stand in a comment, and so uses nothing.
    pub(super) fn aside<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let (uses, texts) = (std::mem::take(&mut self.uses), std::mem::take(&mut self.texts));
        let result = write(self);
        (self.uses, self.texts) = (uses, texts);
        result
    }
}
