//! Reading lines: commands, and the answers to QUIT and END.

use super::{Library, Procedure, Routine, procedure};
use crate::ir::{Phrase, WordId};
use crate::lower::build::*;
use crate::lower::{
    Fact, Global, Host, Kind, Local, Notice, Outcome, Question, Request, Statement,
};

impl Library<'_> {
    pub(super) fn ask(self) -> Procedure {
        let purpose = "Reads a line for the game, carrying out any # commands before it.";
        let locals = [("question", Kind::Question), ("request", Kind::Request)];
        procedure(purpose, locals, |[question, request]| {
            let is = |wanted: Request| equal(request, wanted as u8);
            code![
                set(Global::Passes, 0),
                set(Global::Repeats, 0),
                repeat_while(
                    [],
                    [
                        fetch(request, Host::ReadLine.with(question)),
                        when([is(Request::Line)], [give(0)]),
                        when(
                            [is(Request::Save), holds(Host::WritePosition.with(Global::TapeFlag))],
                            [notify(Notice::Saved)]
                        ),
                        // The player knows what they saved, whatever tape flag the game wants just now.
                        when(
                            [is(Request::Restore), holds(Routine::LoadPosition.with(false))],
                            [run(Host::Jump.with(Outcome::Resume)),]
                        ),
                        when([is(Request::Restart)], [run(Host::Jump.with(Outcome::NewGame))]),
                    ]
                ),
            ]
        })
    }

    pub(super) fn known_word(self) -> Procedure {
        let lowest = u8::from(!self.0.turn.zero_is_a_word);
        procedure("The number of the line's next known word, or 255.", ["word"], |[word]| {
            code![repeat_while(
                [],
                [
                    fetch(word, Host::NextWord),
                    when([less(word, 0)], [give(WordId::ANY)]),
                    when([at_least(word, lowest), not_equal(word, WordId::ANY)], [give(word)]),
                ]
            )]
        })
    }

    pub(super) fn quit(self) -> Procedure {
        procedure("QUIT: goes on only if the answer is yes.", ["letter"], |[letter]| {
            code![
                self.question(Phrase::ConfirmQuit, letter),
                when([equal(letter, Fact::YesLetter)], [give(Outcome::On)]),
                give(Outcome::Done),
            ]
        })
    }

    pub(super) fn end(self) -> Procedure {
        let purpose = "END: exits if the answer is no. Anything else wants a new game.";
        procedure(purpose, ["letter"], |[letter]| {
            let farewell: Vec<_> =
                self.0.turn.farewell.iter().map(|phrase| self.say(*phrase)).collect();
            code![
                self.question(Phrase::PlayAgain, letter),
                when([equal(letter, Fact::NoLetter)], code![farewell, run(Host::Exit)]),
            ]
        })
    }

    fn question(self, phrase: Phrase, letter: Local) -> Vec<Statement> {
        code![
            self.say(phrase),
            run(Routine::Ask.with(Question::YesOrNo as u8)),
            fetch(letter, Host::FirstLetter),
        ]
    }
}
