//! A record of what a game did behind its text, for debugging and for measuring coverage.

use super::Session;
use super::bytecode::Note;
use super::debugger::Variable;
use crate::ir::{Entity, FlagId, ObjectId, Operand, Place, RoomId, RuleKey, TextId};
use crate::lower::Routine;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Happening {
    /// A rule's words matched, its opening conditions held, and its actions started.
    Fired(RuleKey),
    /// A rule's words matched, but the condition at this step failed. `found` is what it tested
    /// and the value that it had, or `None` for CHANCE.
    Failed { rule: RuleKey, step: usize, found: Option<(Variable, u8)> },
    /// The turn cycle came to describe a room, even if it was dark.
    Described(RoomId),
    /// A room, an object or a message was printed.
    Shown(TextId),
}

impl Session {
    /// Starts to keep a record, and returns what has happened since the last call.
    pub(crate) fn take_trace(&mut self) -> Vec<Happening> {
        self.trace.replace(Vec::new()).unwrap_or_default()
    }

    /// The room that the player is in.
    pub fn room(&self) -> RoomId {
        RoomId(self.value_of(Variable::Room))
    }

    /// The value of one of the game's [`flags`](Self::flags).
    pub fn flag(&self, flag: FlagId) -> u8 {
        self.value_of(Variable::Flag(flag))
    }

    /// Where an object is now, if the game has that object.
    pub fn place_of(&self, object: ObjectId) -> Option<Place> {
        let game = &self.prepared.game;
        let code = game.objects.get(object).map(|_| self.value_of(Variable::PlaceOf(object)))?;
        Some(game.interpreter.objects.places.decode(code))
    }

    pub(super) fn record(&mut self, happening: Happening) {
        if let Some(trace) = &mut self.trace {
            trace.push(happening);
        }
    }

    pub(super) fn record_note(&mut self, note: Note) {
        match note {
            Note::Fired(rule @ (table, id)) => {
                self.record(Happening::Fired(rule));
                if self.is_tracing {
                    self.print(format!("[{} fires]\n", self.located(Entity::Rule(table, id))));
                }
            }
            Note::Failed(rule @ (table, id), step) if self.trace.is_some() => {
                let step = usize::from(step);
                let condition = self.prepared.game.table(table)[id].steps[step];
                let tested = match condition.operands().next() {
                    Some(Operand::Flag(flag)) => Some(Variable::Flag(flag)),
                    Some(Operand::Object(object)) => Some(Variable::PlaceOf(object)),
                    Some(Operand::Room(_)) => Some(Variable::Room),
                    _ => None,
                };
                let found = tested.map(|variable| (variable, self.value_of(variable)));
                self.record(Happening::Failed { rule, step, found });
            }
            Note::Entering(Routine::Describe) => self.record(Happening::Described(self.room())),
            Note::Failed(..) | Note::Chance(..) | Note::Entering(_) => {}
        }
    }
}
