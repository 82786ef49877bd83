//! A record of what a game did behind its text, for debugging and for measuring coverage.

use super::Session;
use super::bytecode::{Note, RuleKey};
use crate::ir::{Condition, Operand, Step, TextId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Happening {
    /// A rule's words matched, its opening conditions held, and its actions started.
    Fired(RuleKey),
    /// A rule's words matched, but the condition at this step failed. `value` is what it found: the
    /// flag's value, the code of the object's place or the room; for CHANCE, nothing.
    Failed { rule: RuleKey, step: usize, value: Option<u8> },
    /// A room, an object or a message was printed.
    Shown(TextId),
}

impl Session {
    /// Starts to keep a record, and returns what has happened since the last call.
    pub(crate) fn take_trace(&mut self) -> Vec<Happening> {
        self.trace.replace(Vec::new()).unwrap_or_default()
    }

    pub(super) fn record(&mut self, happening: Happening) {
        if let Some(trace) = &mut self.trace {
            trace.push(happening);
        }
    }

    pub(super) fn record_note(&mut self, note: Note) {
        match note {
            Note::Fired(rule) => self.record(Happening::Fired(rule)),
            Note::Failed(rule, step) if self.trace.is_some() => {
                let step = usize::from(step);
                let value = self.tested_value(self.prepared.game.table(rule.0)[rule.1].steps[step]);
                self.record(Happening::Failed { rule, step, value });
            }
            Note::Failed(..) | Note::Chance(..) | Note::Entering(_) => {}
        }
    }

    fn tested_value(&self, step: Step) -> Option<u8> {
        let layout = &self.prepared.game.interpreter.state;
        Some(self.now.machine.byte(match (step, step.operands().next()) {
            (Step::If(Condition::Chance(_)), _) => return None,
            (_, Some(Operand::Flag(flag))) => layout.flag(flag),
            (_, Some(Operand::Object(object))) => layout.object(object),
            _ => layout.room,
        }))
    }
}
