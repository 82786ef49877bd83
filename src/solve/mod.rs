//! Searches a game for a walkthrough, for a proof that there is none, for the moves that spoil it,
//! and for scripts that fire its rules.
//!
//! Every turn is played by the silent core, so the solver has no rules of its own. A guided `search`
//! finds routes, which are replayed in the player before anyone sees them. Only two things give a
//! proof: the static analysis, and an `exhaustive` search that runs out of states.

mod commands;
mod cover;
mod decide;
mod endings;
mod exhaustive;
mod explain;
mod features;
mod goal;
mod limits;
mod outline;
mod packing;
mod random;
mod refute;
mod relaxed;
mod script;
mod search;
mod shorten;
mod spelling;
mod successors;
#[cfg(test)]
mod tests;
mod traps;
mod world;

pub(crate) use cover::Coverage;
pub(crate) use decide::Doubt;
pub(crate) use endings::Ending;
pub(crate) use explain::opening;
pub(crate) use goal::{Goal, rule_label};
pub(crate) use limits::Limits;
pub(crate) use script::Script;
pub(crate) use traps::{Trap, Traps};

use crate::ir::{Game, Names, Position};
use decide::{Decision, Judge, Open};
use script::Scribe;
use world::World;

/// A game to search, from its start to its first ending.
#[derive(Clone, Copy)]
pub(crate) struct Solver<'a> {
    pub(crate) game: &'a Game,
    pub(crate) names: &'a Names,
    /// What LOAD finds.
    pub(crate) position: Option<&'a Position>,
    pub(crate) limits: Limits<'a>,
}

pub(crate) enum Outcome {
    Solved(Script),
    /// Says what cannot be had.
    Impossible(String),
    Unknown(Unknown),
}

/// How far a search got.
pub(crate) struct Unknown {
    pub(crate) doubt: Doubt,
    pub(crate) states: usize,
    pub(crate) rooms: usize,
    /// The way to the most promising state, and how many more actions it seemed to need.
    pub(crate) nearest: Option<(usize, Box<Script>)>,
}

impl Solver<'_> {
    pub(crate) fn solve(&self, goal: &Goal) -> Outcome {
        let world = World::new(self.game, self.position, goal);
        let decision = Judge::new(&world, goal).decide(None, usize::MAX, &self.limits);
        self.outcome(&world, goal, decision)
    }

    /// Makes a short, repeatable search for a proof, and says what cannot be had if it finds one.
    pub(crate) fn disprove(&self, goal: &Goal) -> Option<String> {
        const ROUNDS: usize = 2;
        let world = World::new(self.game, self.position, goal);
        match Judge::new(&world, goal).decide(None, ROUNDS, &self.limits) {
            Decision::Lost(proof) => Some(self.explain(&world, goal, &proof)),
            Decision::Won(_) | Decision::Open(_) => None,
        }
    }

    fn outcome(&self, world: &World, goal: &Goal, decision: Decision) -> Outcome {
        let scribe = Scribe::new(world);
        match decision {
            Decision::Won(inputs) => {
                self.limits.report(|| "shortening the script".into());
                let inputs = shorten::shorten(world, inputs, &|_, turn| goal.is_met_by(turn));
                let unplayable =
                    Unknown { doubt: Doubt::Unplayable, states: 0, rooms: 0, nearest: None };
                let script = scribe.write(&inputs, Some(goal));
                script.map_or(Outcome::Unknown(unplayable), Outcome::Solved)
            }
            Decision::Lost(proof) => Outcome::Impossible(self.explain(world, goal, &proof)),
            Decision::Open(Open { doubt, states, rooms, nearest }) => {
                let nearest = nearest.filter(|(_, inputs)| inputs.len() > 1);
                let nearest = nearest
                    .and_then(|(left, inputs)| Some((left, scribe.write(&inputs, None)?.into())));
                Outcome::Unknown(Unknown { doubt, states, rooms: rooms.len(), nearest })
            }
        }
    }
}
