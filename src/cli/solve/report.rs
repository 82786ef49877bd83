//! What came of solving one game, for people and as JSON.

use std::collections::BTreeSet;

use serde::Serialize;

use super::task::Task;
use crate::batch::Fault;
use crate::diag::counted;
use crate::ir::{Entity, Position, RuleKey, RuleTable};
use crate::solve::{
    Coverage, Doubt, Ending, Goal, Outcome, Script, Trap, Traps, Unknown, rule_label,
};

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Verdict {
    Solved,
    Impossible,
    #[default]
    Unknown,
}

#[derive(Default, Serialize)]
pub(super) struct Report {
    pub(super) game: String,
    goal: Option<String>,
    #[serde(rename = "outcome")]
    pub(super) verdict: Verdict,
    /// The script's lines. It is empty unless the game is solved.
    commands: Vec<String>,
    pub(super) summary: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    endings: Vec<EndingEntry>,
    #[serde(flatten)]
    details: Option<Details>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) outputs: Vec<String>,

    #[serde(skip)]
    pub(super) succeeded: bool,
    /// For standard output.
    #[serde(skip)]
    pub(super) text: String,
    /// For an output folder, each with the ending of its name.
    #[serde(skip)]
    pub(super) files: Vec<(String, Vec<u8>)>,
    #[serde(skip)]
    pub(super) saved: Option<Position>,
}

#[derive(Serialize)]
struct EndingEntry {
    goal: String,
    text: String,
}

#[derive(Serialize)]
struct TrapEntry {
    command: String,
    room: usize,
    needs_bad_luck: bool,
    commands: Vec<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Details {
    Unknown { states: usize, rooms: usize, nearest: Vec<String> },
    Traps { traps: Vec<TrapEntry>, examined: usize, undecided: usize },
    Coverage { fired: Vec<String>, missed: Vec<String>, dead: Vec<String> },
}

const CUT_SHORT: &str = "; the search was stopped before it had finished";

impl Report {
    pub(super) fn new(task: &Task) -> Self {
        let entry = |it: &Ending| EndingEntry { goal: rule_label(it.rule), text: it.text.clone() };
        let endings = task.endings.iter().map(entry).collect();
        let goal = task.goal.as_ref().map(Goal::label);
        Self { game: task.name.into(), goal, endings, ..Self::default() }
    }

    /// For a game that could not be searched, or whose files could not be written.
    pub(super) fn of_fault(game: &str, fault: &Fault) -> Self {
        let (summary, error) = (format!("failed: {fault}"), Some(fault.to_string()));
        Self { game: game.into(), summary, error, ..Self::default() }
    }

    pub(super) fn without_goal(self) -> Self {
        let summary = "unknown: no rule looks like an ending; name a goal with --goal".into();
        Self { summary, ..self }
    }

    pub(super) fn of_outcome(self, outcome: Outcome) -> Self {
        let goal = self.goal.clone().unwrap_or_default();
        let length = |script: &Script| counted(script.commands().count(), "command");
        match outcome {
            Outcome::Solved(script) => Self {
                verdict: Verdict::Solved,
                succeeded: true,
                summary: format!("solved: {goal} in {}", length(&script)),
                text: script.text(),
                files: vec![(".solution.commands".into(), script.text().into_bytes())],
                commands: script.lines,
                saved: script.saved,
                ..self
            },
            Outcome::Impossible(why) => {
                Self { verdict: Verdict::Impossible, summary: format!("impossible: {why}"), ..self }
            }
            Outcome::Unknown(Unknown { doubt, states, rooms, nearest }) => {
                let cause = match doubt {
                    Doubt::OutOfTime => "time ran out",
                    Doubt::Interrupted => "the search was interrupted",
                    Doubt::NeedsLuck => {
                        "real play may get there, but only with luck that #roll cannot give"
                    }
                    Doubt::NeedsOtherPlay => {
                        "the solver does not go back to a saved position, play on after a LOAD that \
                        fails, or say yes after 8 questions in a turn, and real play may need one of these"
                    }
                    Doubt::NeedsPosition => {
                        "the game starts with a LOAD, which needs the last part's --position"
                    }
                    Doubt::NoProof => "nothing is left to try, but a proof is out of reach",
                    Doubt::Unplayable => "a route was found, but it cannot be typed in the player",
                };
                let (seen, visited) = (counted(states, "state"), counted(rooms, "room"));
                let mut summary = format!(
                    "unknown: {goal} was not reached, as {cause}; saw {seen} and {visited}"
                );
                let (mut text, mut lines) = (String::new(), Vec::new());
                if let Some((distance, script)) = nearest {
                    let (commands, left) = (length(&script), counted(distance, "action"));
                    summary += &format!("; the best try has {commands}, and seems {left} short");
                    text = format!(
                        "# Not solved. This is the nearest that the search came to {goal}.\n{}",
                        script.text()
                    );
                    lines = script.lines;
                }
                let details = Some(Details::Unknown { states, rooms, nearest: lines });
                Self { summary, text, details, ..self }
            }
        }
    }

    pub(super) fn of_traps(self, task: &Task, traps: Traps) -> Self {
        let (Traps { found, examined, undecided, is_cut_short }, mut text) = (traps, String::new());
        let mut entries = Vec::new();
        for (Trap { room, script, needs_bad_luck }, number) in found.into_iter().zip(1..) {
            let name = task.solver.names.of(Entity::Room(room));
            let name = name.map_or_else(|| format!("room {room}"), str::to_owned);
            let gap = if number > 1 { "\n" } else { "" };
            let luck = if needs_bad_luck { ", with bad luck" } else { "" };
            let (lines, command) = (script.text(), script.last_command);
            text += &format!("{gap}# Trap {number}: \"{command}\" in {name}{luck}\n{lines}");
            let (room, commands) = (room.number(), script.lines);
            entries.push(TrapEntry { command, room, needs_bad_luck, commands });
        }
        let summary = format!(
            "{} can be reached; of {} examined, {} proved to spoil it, and {undecided} undecided{}",
            self.goal.as_deref().unwrap_or_default(),
            counted(examined, "move"),
            entries.len(),
            if is_cut_short { CUT_SHORT } else { "" }
        );
        let files = vec![(".traps.txt".into(), text.clone().into_bytes())];
        let details = Some(Details::Traps { traps: entries, examined, undecided });
        Self { verdict: Verdict::Solved, succeeded: true, summary, text, files, details, ..self }
    }

    pub(super) fn of_coverage(self, task: &Task, coverage: Coverage) -> Self {
        let Coverage { scripts, fired, missed, dead, is_won, is_cut_short } = coverage;
        let shares = RuleTable::BOTH.map(|table| {
            let count =
                |rules: &BTreeSet<RuleKey>| rules.iter().filter(|rule| rule.0 == table).count();
            let (fired, missed) = (count(&fired), count(&missed));
            format!("{fired} of {} {} rules", fired + missed, table.name())
        });
        let summary = format!(
            "fired {} in {}, not counting {}{}",
            shares.join(" and "),
            counted(scripts.len(), "script"),
            counted(dead.len(), "dead rule"),
            if is_cut_short { CUT_SHORT } else { "" }
        );
        let line = |rule| format!("{}: not reached: {}\n", self.game, task.solver.heading(rule));
        let text = missed.iter().copied().map(line).collect();
        let file = |(n, it): (_, &Script)| (format!(".cover{n}.commands"), it.text().into_bytes());
        let files = (1..).zip(&scripts).map(file).collect();
        let [fired, missed, dead] =
            [fired, missed, dead].map(|rules| rules.into_iter().map(rule_label).collect());
        let details = Some(Details::Coverage { fired, missed, dead });
        let verdict = if is_won { Verdict::Solved } else { Verdict::Unknown };
        Self { verdict, succeeded: true, summary, text, files, details, ..self }
    }
}
