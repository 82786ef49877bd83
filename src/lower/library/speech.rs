//! Messages, phrases and numbers.

use super::{Library, NO_LOCALS, Procedure, Routine, procedure};
use crate::ir::{Operand, PauseFunction, Phrase, TextId};
use crate::lower::build::*;
use crate::lower::{Cell, Global, Host, Kind, Notice, Statement};

impl Library<'_> {
    pub(super) fn message(self) -> Procedure {
        let purpose = "MESSAGE: prints a message on a line of its own.";
        procedure(purpose, [("text", Kind::Message)], |[text]| {
            code![run(Host::ShowMessage.with(text)), run(Host::NewLine)]
        })
    }

    pub(super) fn system_message(self) -> Procedure {
        let purpose = "Prints a system message on a line of its own.";
        procedure(purpose, [("text", Kind::SystemMessage)], |[text]| {
            code![run(Host::ShowSystemMessage.with(text)), run(Host::NewLine)]
        })
    }

    pub(super) fn missing(self) -> Procedure {
        let purpose =
            "Stands in for a text that does not exist, where the original prints rubbish.";
        procedure(purpose, ["what", "number"], |[what, number]| {
            code![
                run(Host::Notify.with(what)),
                run(Host::ShowNumber.with(number)),
                notify(Notice::CloseBracket)
            ]
        })
    }

    pub(super) fn print(self) -> Procedure {
        let purpose = "PRINT: prints a flag's value.";
        procedure(purpose, ["number", "value", "high"], |[number, value, high]| {
            code![
                set(value, Cell::FlagAt(number)),
                self.0.flags.first_wide.map(|first| {
                    when(
                        [at_least(number, first.0)],
                        [
                            increment(number),
                            multiply(high, Cell::FlagAt(number), 256),
                            add(value, value, high),
                        ],
                    )
                }),
                run(Host::ShowNumber.with(value)),
            ]
        })
    }

    pub(super) fn turns(self) -> Procedure {
        procedure("TURNS: prints the number of turns.", ["turns"], |[turns]| {
            code![self.0.flags.turns.map(|low| code![
                multiply(turns, low.next(), 256),
                add(turns, turns, low),
                self.begin(Phrase::BeforeTurns),
                run(Host::ShowNumber.with(turns)),
                self.begin(Phrase::AfterTurns),
                when([not_equal(turns, 1)], self.begin(Phrase::Plural)),
                self.say(Phrase::EndOfTurns),
            ])]
        })
    }

    pub(super) fn score(self) -> Procedure {
        procedure("SCORE: prints the score.", NO_LOCALS, |[]| {
            code![self.0.flags.score.map(|score| code![
                self.begin(Phrase::BeforeScore),
                run(Host::ShowNumber.with(score)),
                self.say(Phrase::AfterScore),
            ])]
        })
    }

    /// Prints a phrase and a newline, if the interpreter has the phrase.
    pub(in crate::lower) fn say(self, phrase: Phrase) -> Option<Statement> {
        Some(run(match self.0.phrases.find(phrase)? {
            TextId::System(id) => Routine::SystemMessage.with(Operand::SystemMessage(id)),
            TextId::Message(id) => Routine::Message.with(Operand::Message(id)),
            TextId::Room(_) | TextId::Object(_) => return None,
        }))
    }

    /// Prints a phrase with no newline.
    fn begin(self, phrase: Phrase) -> Option<Statement> {
        Some(run(match self.0.phrases.find(phrase)? {
            TextId::System(id) => Host::ShowSystemMessage.with(Operand::SystemMessage(id)),
            TextId::Message(id) => Host::ShowMessage.with(Operand::Message(id)),
            TextId::Room(_) | TextId::Object(_) => return None,
        }))
    }

    pub(super) fn objects_heading(self) -> Option<Statement> {
        let changes_it = |(_, function): &(u8, PauseFunction)| {
            matches!(function, PauseFunction::ObjectsHeading { .. })
        };
        match self.0.pause.functions.iter().any(changes_it) {
            true => Some(run(Routine::SystemMessage.with(Global::Heading))),
            false => self.say(Phrase::ObjectsHere),
        }
    }
}
