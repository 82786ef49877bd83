//! What the lowered code's own routines, variables and constants are called in Inform.
//!
//! Inform ignores case and has one name space, so some cannot keep the name that they have there.

use super::namer::shouted;
use crate::ir::{Hue, RuleTable};
use crate::lower::{
    Bank, Callee, Drawing, Fact, Global, Host, Notice, Outcome, Question, Request, Routine,
};

/// The variable that holds what an action returns.
pub(super) const OUTCOME: &str = "outcome";

pub(super) fn callee(callee: Callee) -> &'static str {
    match callee {
        Callee::Routine(routine) => match routine {
            Routine::Describe => "DescribeRoom",
            Routine::Prompt => "ShowPrompt",
            Routine::Quit => "ConfirmQuit",
            Routine::End => "EndGame",
            Routine::Roll => "RollDice",
            Routine::Place => "Put",
            Routine::Remove => "TakeOff",
            Routine::Message => "Say",
            Routine::SystemMessage => "SaySystem",
            Routine::Print => "PrintFlag",
            Routine::Turns => "ShowTurns",
            Routine::Score => "ShowScore",
            _ => routine.name(),
        },
        Callee::Host(host) => match host {
            Host::ShowMessage | Host::ShowSystemMessage => "Show",
            Host::ClearScreen => "WipeScreen",
            Host::Wait => "Sleep",
            Host::Ink => "SetInk",
            Host::Paper => "SetPaper",
            Host::Border => "SetBorder",
            Host::Seed => "FirstSeed",
            Host::Jump => "JumpTo",
            _ => host.name(),
        },
        Callee::Table(RuleTable::Response) => "Response",
        Callee::Table(RuleTable::Process) => "Process",
    }
}

pub(super) fn global(global: Global) -> String {
    shouted(global.name()).to_ascii_lowercase()
}

pub(super) fn fact(fact: Fact) -> String {
    match fact {
        Fact::RoomCount => "room_count".into(),
        Fact::ObjectCount => "thing_count".into(),
        _ => shouted(fact.name()),
    }
}

const COLOURS: [&str; 9] =
    ["BLACK", "BLUE", "RED", "MAGENTA", "GREEN", "CYAN", "YELLOW", "WHITE", "CONTRAST"];

pub(super) fn hue(hue: Hue) -> &'static str {
    COLOURS[hue as usize]
}

/// A colour as the host takes it.
pub(super) fn colour(code: i16) -> Option<&'static str> {
    COLOURS.get(usize::try_from(code).ok()?).copied()
}

/// A list of constants that are numbered from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Family {
    Outcome,
    Question,
    Request,
    Bank,
    Drawing,
    Notice,
}

impl Family {
    pub(super) const ALL: [Self; 6] =
        [Self::Outcome, Self::Question, Self::Request, Self::Bank, Self::Drawing, Self::Notice];

    pub(super) fn member(self, number: usize) -> Option<String> {
        let (prefix, name) = match self {
            Self::Outcome if number == Outcome::On as usize => ("GO_", Outcome::On.name()),
            Self::Outcome => ("", Outcome::ALL.get(number)?.name()),
            Self::Question => ("ASK_", Question::ALL.get(number)?.name()),
            Self::Request => ("REQUEST_", Request::ALL.get(number)?.name()),
            Self::Bank => ("BANK_", Bank::ALL.get(number)?.name()),
            Self::Drawing => ("DRAW_", Drawing::ALL.get(number)?.name()),
            Self::Notice => ("NOTICE_", Notice::ALL.get(number)?.name()),
        };
        Some(prefix.to_owned() + &shouted(name))
    }
}

/// What a value stands for. The lowered code has only numbers, but here a thing is an object and
/// a message is a string or a routine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Number,
    Truth,
    Colour,
    Member(Family),
    Thing,
    Message,
    SystemMessage,
}

impl Kind {
    pub(super) fn of_parameter(callee: Callee, position: usize) -> Self {
        use {Host as H, Routine as R};
        match (callee, position) {
            (Callee::Routine(routine), _) => match (routine, position) {
                (R::Present | R::Get | R::Drop | R::Wear | R::Remove | R::Place, 0) => Self::Thing,
                (R::Swap, 0 | 1) => Self::Thing,
                (R::Message, 0) => Self::Message,
                (R::SystemMessage, 0) => Self::SystemMessage,
                (R::Ask, 0) => Self::Member(Family::Question),
                (R::LoadPosition, 0) => Self::Truth,
                _ => Self::Number,
            },
            (Callee::Host(H::ShowMessage), 0) => Self::Message,
            (Callee::Host(H::ShowSystemMessage), 0) => Self::SystemMessage,
            (Callee::Host(H::Ink | H::Paper | H::Border), 0) => Self::Colour,
            (Callee::Host(H::Store | H::Recall | H::Matches), 0) => Self::Member(Family::Bank),
            _ => Self::Number,
        }
    }

    /// Of a routine's parameter or variable.
    pub(super) fn of_local(routine: Routine, position: usize, name: &str) -> Self {
        match name {
            "request" => Self::Member(Family::Request),
            "drawing" => Self::Member(Family::Drawing),
            "any" => Self::Truth,
            _ => Self::of_parameter(Callee::Routine(routine), position),
        }
    }

    pub(super) fn of_global(global: Global) -> Self {
        match global {
            Global::Handled | Global::HasRamSave | Global::PicturesOff | Global::Rolled => {
                Self::Truth
            }
            _ => Self::Number,
        }
    }
}

/// Every name in this file, which the game's own names must avoid.
pub(super) fn all() -> impl Iterator<Item = String> {
    let callees = (Routine::ALL.iter().copied().map(Callee::Routine))
        .chain(RuleTable::BOTH.map(Callee::Table));
    let members = |family: Family| (0..).map_while(move |number| family.member(number));
    (callees.map(|each| callee(each).to_owned()))
        .chain(Global::ALL.iter().copied().map(global))
        .chain(Fact::ALL.iter().copied().map(fact))
        .chain(Family::ALL.into_iter().flat_map(members))
        .chain([OUTCOME.to_owned()])
}
