//! Finds the moves after which a game goes on, but can no longer be won.
//!
//! A move is reported only with both halves proved: a route wins from the state before it, and
//! nothing wins from the state after it.

use std::collections::{HashMap, HashSet, VecDeque};

use super::decide::{Decision, Judge, Proof};
use super::limits::Limits;
use super::script::{Scribe, Script};
use super::shorten::shorten;
use super::successors::{Agenda, Successor};
use super::world::{TurnInput, World};
use super::{Goal, Outcome, Solver};
use crate::ir::{RoomId, RuleKey, RuleTable};
use crate::play::silent::{Cue, Finish, State, Turn, Words};

/// How many winnable states are examined, beyond those of the walkthrough.
const MOST_SIDE_STATES: usize = 300;
/// The work allowed for one move, in states expanded, over all the states that it is tried in. The
/// limit is doubled where the estimate says that the move leaves no way to win.
const EFFORT: usize = 100;
/// What each try is charged, on top of the states that it expands.
const EFFORT_OF_A_TRY: usize = 5;

#[derive(Default)]
pub(crate) struct Traps {
    pub(crate) found: Vec<Trap>,
    /// How many different moves were examined, and for how many there was no proof either way.
    pub(crate) examined: usize,
    pub(crate) undecided: usize,
    pub(crate) is_cut_short: bool,
}

pub(crate) struct Trap {
    /// Where the move is made.
    pub(crate) room: RoomId,
    /// Its last command is the move.
    pub(crate) script: Script,
    /// Whether the move may be harmless with another roll.
    pub(crate) needs_bad_luck: bool,
}

/// A command, the rule that answered it, and the room if it led out of one.
type MoveKey = (Words, Option<RuleKey>, Option<u8>);

/// What is known about one move so far.
#[derive(Default)]
struct Record {
    effort: usize,
    is_undecided: bool,
    is_trap: bool,
}

/// A state that is known to be winnable, with the route to it and a winning route from it. Moves are
/// examined only from these.
struct Foothold {
    before: Vec<TurnInput>,
    state: State,
    after: Vec<TurnInput>,
}

impl Solver<'_> {
    /// Gives the outcome of solving instead, if that finds no win to start from.
    pub(crate) fn traps(&self, goal: &Goal) -> Result<Traps, Outcome> {
        let (world, aimless) = (World::new(self.game, self.position, goal), Goal::default());
        let mut judge = Judge::new(&world, goal);
        let route = match judge.decide(None, usize::MAX, &self.limits) {
            Decision::Won(route) => shorten(&world, route, &|_, turn| goal.is_met_by(turn)),
            other => return Err(self.outcome(&world, goal, other)),
        };
        let footholds =
            world.states_along(&route).into_iter().enumerate().take(route.len()).skip(1);
        let footholds = footholds.map(|(n, state)| Foothold {
            before: route[..n].to_vec(),
            state,
            after: route[n..].to_vec(),
        });
        let mut hunt = Hunt {
            world: &world,
            goal,
            agenda: Agenda::new(&world, &aimless),
            judge,
            limits: self.limits.unreported(),
            footholds: footholds.collect(),
            side_states: HashSet::new(),
            records: HashMap::new(),
            found: Vec::new(),
        };
        while !self.limits.have_run_out()
            && let Some(foothold) = hunt.footholds.pop_front()
        {
            hunt.examine_moves(&foothold);
            let (moves, traps) = (hunt.records.len(), hunt.found.len());
            self.limits.report(|| format!("{moves} moves examined, {traps} traps"));
        }
        let (is_cut_short, scribe) = (self.limits.have_run_out(), Scribe::new(&world));
        let found = std::mem::take(&mut hunt.found).into_iter().filter_map(|inputs| {
            let inputs = hunt.shortened(inputs);
            let before = &world.states_along(&inputs)[inputs.len() - 1];
            Some(Trap {
                room: RoomId(world.outline.room(before)),
                script: scribe.write(&inputs, None)?,
                needs_bad_luck: hunt.needs_bad_luck(before, inputs[inputs.len() - 1]),
            })
        });
        let found = found.collect();
        let undecided = hunt.records.values().filter(|it| it.is_undecided && !it.is_trap).count();
        Ok(Traps { found, examined: hunt.records.len(), undecided, is_cut_short })
    }
}

struct Hunt<'a> {
    world: &'a World<'a>,
    goal: &'a Goal,
    agenda: Agenda<'a>,
    judge: Judge<'a>,
    limits: Limits<'a>,
    footholds: VecDeque<Foothold>,
    side_states: HashSet<(u64, u8)>,
    records: HashMap<MoveKey, Record>,
    found: Vec<Vec<TurnInput>>,
}

impl Hunt<'_> {
    fn examine_moves(&mut self, foothold: &Foothold) {
        let (world, nodes) = (self.world, self.world.graph.goal_nodes(self.goal));
        let mut moves = self.agenda.expand(&foothold.state, &[], usize::MAX, 0).found;
        moves.sort_by_key(|next| next.inputs.len());
        let moves = self.limits.map(
            moves,
            || world.graph.estimator(&nodes),
            |estimator, next| (estimator.distance(&next.state).is_none(), next),
        );
        for (looks_dead, next) in moves {
            if !self.limits.have_run_out() {
                self.examine(foothold, next, looks_dead);
            }
        }
    }

    fn examine(&mut self, foothold: &Foothold, next: Successor, looks_dead: bool) {
        let world = self.world;
        let (mut engine, mut state) = (world.core.engine(), foothold.state.clone());
        let mut before = state.clone();
        for input in &next.inputs {
            before.clone_from(&state);
            if self.goal.is_met_by(input.play(&mut engine, &mut state)) {
                return;
            }
        }
        let Some(last @ TurnInput { cue: Cue::Command(words), .. }) = next.inputs.last() else {
            return;
        };
        let (from, to) = (world.outline.room(&before), world.outline.room(&state));
        // Of the commands that only waste a turn, one is enough.
        let mut waited = before.clone();
        TurnInput { cue: Cue::Command(world.wait), ..*last }
            .play(&mut world.core.engine(), &mut waited);
        if *words != world.wait && world.packing.pack(&waited) == world.packing.pack(&state) {
            return;
        }
        let key = (*words, answer(engine.turn()), (from != to).then_some(from));
        let record = self.records.entry(key).or_default();
        if record.is_trap || record.effort >= EFFORT * (1 + usize::from(looks_dead)) {
            return;
        }

        let (spent, inputs) = (self.judge.spent, [&foothold.before[..], &next.inputs].concat());
        let (mut is_trap, mut is_undecided) = (false, false);
        match self.decide(&state, looks_dead, foothold) {
            Decision::Won(after) => {
                let is_wanted = self.side_states.len() < MOST_SIDE_STATES;
                if is_wanted && self.side_states.insert((world.features.signature(&state), to)) {
                    self.footholds.push_back(Foothold { before: inputs, state, after });
                }
            }
            Decision::Open(_) => is_undecided = true,
            // The walk that led here may have done the harm already.
            Decision::Lost(_) if next.inputs.len() > 1 => {
                match self.decide(&before, looks_dead, foothold) {
                    Decision::Won(_) => is_trap = true,
                    Decision::Open(_) => is_undecided = true,
                    Decision::Lost(_) => {}
                }
            }
            Decision::Lost(_) => is_trap = true,
        }
        if is_trap {
            self.found.push([&foothold.before[..], &next.inputs].concat());
        }
        let record = self.records.entry(key).or_default();
        record.effort += EFFORT_OF_A_TRY + self.judge.spent - spent;
        (record.is_trap, record.is_undecided) = (is_trap, record.is_undecided | is_undecided);
    }

    fn decide(&mut self, state: &State, looks_dead: bool, near: &Foothold) -> Decision {
        if let Some(route) = self.rejoin(state, near) {
            Decision::Won(route)
        } else if looks_dead && self.judge.refuter.refutes(&self.world.packing.pack(state)) {
            Decision::Lost(Proof::Analysis)
        } else {
            self.judge.decide(Some(state), 1, &self.limits)
        }
    }

    /// Looks for a win by going back to the foothold's route, which works after most moves.
    fn rejoin(&self, state: &State, near: &Foothold) -> Option<Vec<TurnInput>> {
        let (world, mut engine) = (self.world, self.world.core.engine());
        let mut carry_on = |first: &[TurnInput], state: &State| {
            if world.outline.room(state) != world.outline.room(&near.state) {
                return None;
            }
            let mut state = state.clone();
            for (index, input) in near.after.iter().enumerate() {
                let turn = input.play(&mut engine, &mut state);
                if self.goal.is_met_by(turn) {
                    return Some([first, &near.after[..=index]].concat());
                } else if turn.finish != Finish::Prompt {
                    break;
                }
            }
            None
        };
        carry_on(&[], state).or_else(|| {
            let ways = self.agenda.expand(state, &[], usize::MAX, 0).found;
            ways.iter().rev().find_map(|way| carry_on(&way.inputs, &way.state))
        })
    }

    fn needs_bad_luck(&mut self, before: &State, trap: TurnInput) -> bool {
        let (world, mut after, mut may_escape) = (self.world, before.clone(), false);
        let mut engine = world.core.engine();
        trap.play(&mut engine, &mut after);
        world.for_each_outcome(&mut engine, before, trap.cue, |input, state, turn| {
            may_escape |= input.choices.answers == trap.choices.answers
                && (self.goal.is_met_by(turn)
                    || turn.finish == Finish::Prompt
                        && world.packing.pack(state) != world.packing.pack(&after)
                        && !self.is_lost(state));
        });
        may_escape
    }

    fn is_lost(&mut self, state: &State) -> bool {
        self.judge.refuter.refutes(&self.world.packing.pack(state))
            || matches!(self.judge.decide(Some(state), 1, &self.limits), Decision::Lost(_))
    }

    /// A shorter way to the same move, if it can be proved to be a trap there too.
    fn shortened(&mut self, inputs: Vec<TurnInput>) -> Vec<TurnInput> {
        if self.limits.have_run_out() {
            return inputs;
        }
        let (world, last, mut engine) =
            (self.world, inputs[inputs.len() - 1], self.world.core.engine());
        let original = last.play(&mut engine, &mut world.states_along(&inputs)[inputs.len() - 1]);
        let is_the_move = |input: TurnInput, turn: &Turn| {
            input.cue == last.cue
                && (turn.finish, &turn.fired, &turn.rooms)
                    == (Finish::Prompt, &original.fired, &original.rooms)
        };
        let short = shorten(world, inputs.clone(), &is_the_move);
        let states = world.states_along(&short);
        let (before, after) = (&states[short.len() - 1], &states[short.len()]);
        let is_proved = short.len() < inputs.len()
            && self.is_lost(after)
            && matches!(self.judge.decide(Some(before), 2, &self.limits), Decision::Won(_));
        if is_proved { short } else { inputs }
    }
}

fn answer(turn: &Turn) -> Option<RuleKey> {
    turn.fired.first().copied().filter(|(table, _)| *table == RuleTable::Response)
}
