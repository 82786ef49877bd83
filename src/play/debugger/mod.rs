//! The `#` commands for a game's author, which only the player has.

mod labels;
mod variables;
mod why;

use std::sync::Arc;

pub(crate) use labels::Source;
pub(super) use variables::Variable;
pub(crate) use variables::{Mistake, VariableKind};

use super::Session;
use crate::lower::{Outcome, Routine, listed_enum};

pub(super) const HELP: &str = "[For finding faults, with names from the source or numbers:\n\
    #trace - start or stop showing each rule that fires\n\
    #why COMMAND - say what each rule would make of a command\n\
    #goto ROOM - move the player\n\
    #flag, #flag FLAG, #flag FLAG VALUE - show the flags, or show or set one\n\
    #place OBJECT PLACE - move an object to a room, carried, worn or nowhere\n\
    #where, #where OBJECT - show where the player or an object is]\n";

listed_enum! {
    DebugCommand {
        Trace,
        Why,
        Goto,
        Flag,
        Place,
        Where,
    }
}

impl DebugCommand {
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|command| command.name().eq_ignore_ascii_case(name))
    }
}

impl Session {
    /// Lets the debugger use the names and the lines of the game's source.
    pub(crate) fn with_source(mut self, source: Source) -> Self {
        self.source = Arc::new(source);
        self
    }

    /// Why the last line failed, if it was for the debugger. The player has been told.
    pub(crate) fn take_mistake(&mut self) -> Option<Mistake> {
        self.mistake.take()
    }

    pub(super) fn debug(&mut self, command: DebugCommand, arguments: &str) {
        let lines = self
            .carry_out(command, arguments)
            .unwrap_or_else(|mistake| vec![format!("Not done: {}", self.mistake.insert(mistake))]);
        lines.into_iter().for_each(|line| self.print(format!("[{line}]\n")));
    }

    /// Returns the lines to print.
    fn carry_out(&mut self, command: DebugCommand, rest: &str) -> Result<Vec<String>, Mistake> {
        let variable = match (command, rest.split_whitespace().count()) {
            (DebugCommand::Trace, _) => return self.switch_tracing(rest),
            (DebugCommand::Why, _) => return self.why(rest),
            (DebugCommand::Flag, 0) => return Ok(self.describe_flags()),
            (DebugCommand::Flag, 1) => self.flag_named(rest)?,
            (DebugCommand::Flag, _) => self.set(VariableKind::Flag, rest)?,
            (DebugCommand::Where, 0) => Variable::Room,
            (DebugCommand::Where, _) => self.object_named(rest)?,
            (DebugCommand::Place, _) => self.set(VariableKind::Place, rest)?,
            (DebugCommand::Goto, _) => {
                let room = self.set(VariableKind::Room, rest)?;
                self.now.machine.jump(&self.prepared.code, Routine::Play, Outcome::Resume as i16);
                room
            }
        };
        Ok(vec![self.describe(variable)])
    }

    fn switch_tracing(&mut self, argument: &str) -> Result<Vec<String>, Mistake> {
        self.is_tracing = match argument.to_lowercase().as_str() {
            "" => !self.is_tracing,
            "on" => true,
            "off" => false,
            _ => return Err(Mistake::Expected("on, off or nothing after #trace")),
        };
        Ok(vec![format!("tracing is {}", if self.is_tracing { "on" } else { "off" })])
    }

    fn describe_flags(&self) -> Vec<String> {
        let set = self.flags().map(Variable::Flag).filter(|flag| self.value_of(*flag) != 0);
        set.map(|flag| self.describe(flag)).chain(["every other flag is 0".into()]).collect()
    }

    /// Changes a variable, as a move that `#undo` can take back.
    fn set(&mut self, kind: VariableKind, arguments: &str) -> Result<Variable, Mistake> {
        let (variable, value) = self.parse_setting(kind, arguments)?;
        self.remember();
        if kind == VariableKind::Place {
            self.recount(self.value_of(variable), value);
        }
        self.now.machine.set_byte(self.slot_of(variable), value);
        Ok(variable)
    }

    /// Keeps the count of carried objects in step with one that moves between two places.
    fn recount(&mut self, from: u8, to: u8) {
        let interpreter = &self.prepared.game.interpreter;
        let (rules, count) =
            (&interpreter.objects, Variable::Flag(interpreter.flags.carried_count));
        let is_counted = |place| {
            place == rules.places.carried || (place == rules.places.worn && rules.worn_is_counted)
        };
        let change = i8::from(is_counted(to)) - i8::from(is_counted(from));
        let value = self.value_of(count).saturating_add_signed(change);
        self.now.machine.set_byte(self.slot_of(count), value);
    }
}
