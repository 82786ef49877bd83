//! Proves that a goal cannot be reached from a state, by static analysis and with no search.

use super::Goal;
use super::world::World;
use crate::analysis::{ByteSet, Possible, Tables};
use crate::play::silent::State;

/// Each analysis costs about as much as expanding this many states.
const ANALYSIS_COST: usize = 200;
const FREE_ANALYSES: usize = 30;
const MOST_REMEMBERED: usize = 2000;

pub(super) struct Refuter<'a> {
    world: &'a World<'a>,
    goal: &'a Goal,
    /// The results of the analyses that gave a proof, each as a set of values for every packed byte.
    /// Play that is within those sets stays so and never meets the goal, so one serves many states.
    hopeless: Vec<Vec<ByteSet>>,
    questions: usize,
    analyses: usize,
}

fn rules_out(possible: &Possible, goal: &Goal) -> bool {
    goal.rules.iter().all(|rule| possible.effects(*rule).is_none())
        && !possible.rooms().meets(goal.rooms)
}

impl<'a> Refuter<'a> {
    pub(super) fn new(world: &'a World<'a>, goal: &'a Goal) -> Self {
        Self { world, goal, hopeless: Vec::new(), questions: 0, analyses: 0 }
    }

    /// Whether the goal is proved unreachable from a state. `false` means only that there is no proof.
    pub(super) fn refutes(&mut self, packed: &[u8]) -> bool {
        self.remembers(packed) || self.analyse(&self.world.packing.unpack(packed))
    }

    /// The same, but it declines to analyse when that has taken too much of the time.
    pub(super) fn refutes_cheaply(&mut self, packed: &[u8]) -> bool {
        self.questions += 1;
        let can_afford = self.analyses < FREE_ANALYSES + self.questions / ANALYSIS_COST;
        if can_afford { self.refutes(packed) } else { self.remembers(packed) }
    }

    fn remembers(&self, packed: &[u8]) -> bool {
        let holds =
            |sets: &Vec<ByteSet>| sets.iter().zip(packed).all(|(set, byte)| set.contains(*byte));
        self.hopeless.iter().rev().any(holds)
    }

    fn analyse(&mut self, state: &State) -> bool {
        let world = self.world;
        self.analyses += 1;
        let Ok(tables) = Tables::new(world.game) else { return false };
        let possible = Possible::from_state(&tables, &state.bytes, world.position).ok();
        let Some(possible) = possible.filter(|it| rules_out(it, self.goal)) else { return false };
        if self.hopeless.len() < MOST_REMEMBERED {
            let sets = world.packing.slots.iter().map(|slot| possible.values(*slot));
            self.hopeless.push(sets.collect());
        }
        true
    }
}
