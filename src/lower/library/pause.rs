//! Waiting. Add-ons to the Quill had no spare opcodes, so they made the PAUSE action also run
//! numbered functions, such as changing the font. Those are here too.

use super::{Library, NO_LOCALS, Procedure, Routine, procedure};
use crate::ir::{PauseFunction, PauseSelector, Phrase};
use crate::lower::build::*;
use crate::lower::{Cell, Fact, Global, Host, Local, Notice, Outcome, Statement, Test, Value};

/// After this many rounds of a suspected endless loop, pauses and key waits are skipped, so that
/// the loop is reported quickly.
const PATIENCE: i32 = 4;

fn has_patience() -> Test {
    less(Global::Repeats, PATIENCE)
}

impl Library<'_> {
    pub(super) fn any_key(self) -> Procedure {
        procedure("ANYKEY: asks for a key and waits for it.", NO_LOCALS, |[]| {
            code![
                self.say(Phrase::PressKey),
                when([equal(Fact::KeyPromptHasWords, false)], [notify(Notice::KeyToClear)]),
                when([has_patience()], [run(Host::WaitForKey)]),
            ]
        })
    }

    pub(super) fn clear_screen(self) -> Procedure {
        procedure("CLS: clears the screen.", NO_LOCALS, |[]| {
            code![when([has_patience()], [run(Host::ClearScreen)])]
        })
    }

    pub(super) fn wait(self) -> Procedure {
        procedure("Waits for fiftieths of a second.", ["ticks"], |[ticks]| {
            code![
                self.0.pause.zero_is_longest.then(|| zero_means_256(ticks)),
                when([has_patience()], [run(Host::Wait.with(ticks))]),
            ]
        })
    }

    pub(super) fn pause(self) -> Procedure {
        let rules = &self.0.pause;
        let purpose = "PAUSE: runs a function if one is selected, or else waits.";
        procedure(purpose, ["n", "selected"], |[n, selected]| {
            let (selector, deselect) = match rules.selector {
                PauseSelector::Operand => (Value::from(n), None),
                PauseSelector::Flag(flag) => (flag.into(), Some(set(flag, 0))),
            };
            let case = |&(value, function): &(u8, PauseFunction)| {
                let mut then = code![deselect.clone(), self.function(function, n)];
                if !matches!(then.last(), Some(Statement::Return(_))) {
                    then.push(give(Outcome::On));
                }
                when([equal(selected, value)], then)
            };
            code![
                set(selected, selector),
                when([not_equal(selected, 0)], rules.functions.iter().map(case)),
                run(Routine::Wait.with(n)),
            ]
        })
    }

    fn function(self, function: PauseFunction, n: Local) -> Vec<Statement> {
        let (font, limit) = (self.0.state.font, self.0.state.carry_limit.map(Cell::from));
        let ram_save = || code![run(Routine::RamSave), give(Outcome::Describe)];
        match function {
            PauseFunction::Nothing => Vec::new(),
            PauseFunction::Sound => code![run(Host::Beep)],
            PauseFunction::FirstFont => code![font.map(|font| set(font, 0))],
            PauseFunction::SecondFont => code![font.map(|font| set(font, 255))],
            PauseFunction::ClearScreen => code![run(Routine::ClearScreen)],
            PauseFunction::ObjectsHeading { limit } => {
                code![when([less(n, limit)], [set(Global::Heading, n)])]
            }
            PauseFunction::SetCarryLimit => code![limit.map(|limit| set(limit, n))],
            PauseFunction::RaiseCarryLimit => code![limit.map(|limit| code![
                zero_means_256(n),
                add(n, limit, n),
                when([greater(n, 255)], [set(n, 255)]),
                set(limit, n),
            ])],
            PauseFunction::LowerCarryLimit => code![limit.map(|limit| code![
                zero_means_256(n),
                subtract(n, limit, n),
                when([less(n, 0)], [set(n, 0)]),
                set(limit, n),
            ])],
            PauseFunction::NewGame => code![give(Outcome::NewGame)],
            PauseFunction::Exit => code![run(Host::Exit.with(true))],
            PauseFunction::SwitchPictures => code![
                set(Global::PicturesOff, true),
                when(
                    [not_equal(n, 255)],
                    [set(Global::PicturesOff, false), run(Host::ForgetPictures)]
                ),
            ],
            PauseFunction::RamSave => ram_save(),
            PauseFunction::RamLoad => code![attempt(Routine::RamLoad)],
            PauseFunction::RamSaveOrLoad { load } => {
                code![when([not_equal(n, load)], ram_save()), attempt(Routine::RamLoad)]
            }
            PauseFunction::TapeFlag => code![set(Global::TapeFlag, n)],
        }
    }
}

fn zero_means_256(n: Local) -> Statement {
    when([equal(n, 0)], [set(n, 256)])
}
