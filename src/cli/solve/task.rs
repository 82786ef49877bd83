//! One game to solve: its goal, and what to find out about it.

use super::report::Report;
use crate::batch::{Fault, Part};
use crate::diag::counted;
use crate::ir::Position;
use crate::solve::{Ending, Goal, Limits, Solver, opening, rule_label};

/// How much of an ending's text is listed.
const TEXT_WIDTH: usize = 150;

#[derive(Clone, Copy)]
pub(super) enum Aim {
    Walkthrough,
    Traps,
    Cover,
}

pub(super) struct Task<'a> {
    pub(super) name: &'a str,
    pub(super) solver: Solver<'a>,
    /// `None` if none is given and the game has no ending.
    pub(super) goal: Option<Goal>,
    /// Empty if a goal is given.
    pub(super) endings: Vec<Ending>,
}

impl<'a> Task<'a> {
    pub(super) fn new(part: &'a Part, position: Option<&'a Position>) -> Result<Self, Fault> {
        let (game, provenance) = (part.admitted_game()?, &part.item.provenance);
        position.map_or(Ok(()), |it| it.check_length(game)).map_err(Fault::Position)?;
        let solver = Solver { game, names: &provenance.names, position, limits: Limits::default() };
        let stated =
            part.settings.goal.as_ref().or(provenance.goal.as_ref().map(|goal| &goal.text));
        let stated = stated.map(|text| Goal::parse(text, game, solver.names)).transpose();
        let stated = stated.map_err(|cause| Fault::Goal(cause.to_string()))?;
        let endings = if stated.is_some() { Vec::new() } else { solver.endings() };
        // Authors often give one victory several rules.
        let likeliest = endings.first().map(|first| {
            let is_alike = |it: &&Ending| {
                it.rule == first.rule || (it.text == first.text && !it.text.is_empty())
            };
            Goal::of_points(endings.iter().filter(is_alike).map(|it| (it.rule, it.point)))
        });
        Ok(Self { name: &part.name, solver, goal: stated.or(likeliest), endings })
    }

    pub(super) fn list_of_endings(&self) -> String {
        let line = |ending: &Ending| {
            let text = opening(&ending.text, TEXT_WIDTH);
            let more = if text.len() < ending.text.len() { "…" } else { "" };
            format!("  {:13} {text}{more}\n", rule_label(ending.rule))
        };
        let lines: String = self.endings.iter().map(line).collect();
        match self.endings.len() {
            0 => lines,
            count => format!(
                "{} has {}. The likeliest victory is first, and --goal picks another:\n{lines}",
                self.name,
                counted(count, "ending")
            ),
        }
    }

    pub(super) fn run(&self, aim: Aim, limits: Limits) -> Report {
        let (solver, report) = (Solver { limits, ..self.solver }, Report::new(self));
        match (aim, &self.goal) {
            (Aim::Cover, goal) => report.of_coverage(self, solver.cover(goal.as_ref())),
            (_, None) => report.without_goal(),
            (Aim::Walkthrough, Some(goal)) => report.of_outcome(solver.solve(goal)),
            (Aim::Traps, Some(goal)) => match solver.traps(goal) {
                Ok(traps) => report.of_traps(self, traps),
                Err(outcome) => report.of_outcome(outcome),
            },
        }
    }
}
