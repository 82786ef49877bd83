//! What the lowered code's own routines, variables and constants are called in Inform.
//!
//! Inform ignores case and has one name space, so some cannot keep the name that they have there.

use std::sync::LazyLock;

use crate::ir::{Hue, RuleTable};
use crate::lower::{
    Bank, Callee, Drawing, Fact, Global, Host, Kind, Notice, Outcome, Question, Request, Routine,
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

/// `KeyToClear` becomes `KEY_TO_CLEAR`.
fn shouted(camel_case: &str) -> String {
    let mut name = String::new();
    for letter in camel_case.chars() {
        if letter.is_ascii_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.push(letter.to_ascii_uppercase());
    }
    name
}

pub(super) fn global(global: Global) -> &'static str {
    static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
        Global::ALL.iter().map(|global| shouted(global.name()).to_ascii_lowercase()).collect()
    });
    &NAMES[global as usize]
}

pub(super) fn fact(fact: Fact) -> &'static str {
    static NAMES: LazyLock<Vec<String>> =
        LazyLock::new(|| Fact::ALL.iter().map(|fact| shouted(fact.name())).collect());
    match fact {
        Fact::RoomCount => "room_count",
        Fact::ObjectCount => "thing_count",
        _ => &NAMES[fact as usize],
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

/// The types whose values are named constants, numbered from zero.
pub(super) const ENUMS: [Kind; 6] =
    [Kind::Outcome, Kind::Question, Kind::Request, Kind::Bank, Kind::Drawing, Kind::Notice];

/// The name of a value of one of [`ENUMS`].
pub(super) fn member(kind: Kind, number: usize) -> Option<&'static str> {
    static NAMES: LazyLock<[Vec<String>; ENUMS.len()]> =
        LazyLock::new(|| ENUMS.map(|kind| (0..).map_while(|number| spell(kind, number)).collect()));
    NAMES[ENUMS.iter().position(|listed| *listed == kind)?].get(number).map(String::as_str)
}

fn spell(kind: Kind, number: usize) -> Option<String> {
    let (prefix, name) = match kind {
        Kind::Outcome if number == Outcome::On as usize => ("GO_", Outcome::On.name()),
        Kind::Outcome => ("", Outcome::ALL.get(number)?.name()),
        Kind::Question => ("ASK_", Question::ALL.get(number)?.name()),
        Kind::Request => ("REQUEST_", Request::ALL.get(number)?.name()),
        Kind::Bank => ("BANK_", Bank::ALL.get(number)?.name()),
        Kind::Drawing => ("DRAW_", Drawing::ALL.get(number)?.name()),
        Kind::Notice => ("NOTICE_", Notice::ALL.get(number)?.name()),
        _ => return None,
    };
    Some(prefix.to_owned() + &shouted(name))
}

/// Every name in this file, which the game's own names must avoid.
pub(super) fn all() -> impl Iterator<Item = &'static str> {
    let callees = (Routine::ALL.iter().copied().map(Callee::Routine))
        .chain(RuleTable::BOTH.map(Callee::Table));
    let members = |kind: Kind| (0..).map_while(move |number| member(kind, number));
    (callees.map(callee))
        .chain(Global::ALL.iter().copied().map(global))
        .chain(Fact::ALL.iter().copied().map(fact))
        .chain(ENUMS.into_iter().flat_map(members))
        .chain([OUTCOME])
}
