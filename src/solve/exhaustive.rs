//! Breadth-first search of every state that play can reach, with every command. If it runs out of
//! states without meeting the goal, that is a proof.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use super::Goal;
use super::commands::every_command;
use super::limits::{Limits, MEMORY_EACH};
use super::refute::Refuter;
use super::world::{TurnInput, World};
use crate::analysis::Meaning;
use crate::ir::{Action, FlagId, Operand, Position, RuleKey, Slot, Step};
use crate::play::Roll;
use crate::play::silent::{Choices, Cue, Engine, Finish, State, Words};

/// A turn that can go more ways than this is not followed, and then nothing is proved.
const MOST_WAYS: usize = 4096;
/// What a state costs in the tables, in bytes, beside its own data.
const STATE_OVERHEAD: usize = 130;
/// Roughly how many turns are played between two checks of the deadline.
const TURNS_IN_A_ROUND: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Luck {
    /// Each CHANCE has its own roll, as in real play. This gives proofs.
    Free,
    /// Each turn has one roll, as in a script. This gives routes.
    Scripted,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    /// With [`Luck::Free`] the route is empty.
    Reached(Vec<TurnInput>),
    Unreachable,
    /// The memory is full, or the game does something that the search cannot follow.
    GaveUp,
}

/// The index of the state that led to another, and the input. A proof keeps none.
type Origin = Option<(u32, TurnInput)>;

pub(super) struct Exhaustive<'a> {
    world: &'a World<'a>,
    goal: &'a Goal,
    goal_nodes: Vec<u32>,
    commands: &'a [Words],
    pub(super) luck: Luck,
    /// In the order in which they were found.
    states: Vec<(Arc<[u8]>, Origin)>,
    known: HashSet<Arc<[u8]>>,
    expanded: usize,
    verdict: Option<Verdict>,
    /// Whether a [`Luck::Scripted`] search has left out play for any reason but luck.
    pub(super) has_other_gaps: bool,
}

/// The result of trying every command in one state.
#[derive(Default)]
struct Expansion {
    states: Vec<(Box<[u8]>, Option<TurnInput>)>,
    verdict: Option<Verdict>,
    has_other_gaps: bool,
}

impl World<'_> {
    /// The commands for an exhaustive search, or `None` if none could prove anything for this game.
    pub(super) fn commands_for_proof(&self) -> Option<Vec<Words>> {
        let (game, layout) = (self.game, self.outline.layout());
        let flags = layout.first_flag.0..layout.flag(FlagId(layout.flag_count)).0;
        let objects = layout.first_object.0..layout.first_object.0 + game.objects.len() as u16;
        // Another byte could carry something over from an earlier game, or past a LOAD.
        let is_ordinary = |slot: &Slot| {
            let is_reset = flags.contains(&slot.0)
                || objects.contains(&slot.0)
                || Some(*slot) == layout.carry_limit;
            let is_it = |operand| match operand {
                Operand::Flag(flag) => layout.flag(flag) == *slot,
                Operand::Object(object) => layout.object(object) == *slot,
                _ => false,
            };
            let is_constant = !self.outline.steps().flat_map(|step| step.operands()).any(is_it);
            (is_reset && slot.0 < layout.saved_len) || is_constant
        };
        let runs_machine_code = self.outline.rules_with(Meaning::MachineCode).next().is_some();
        every_command(&self.outline)
            .filter(|_| !runs_machine_code && self.packing.slots.iter().all(is_ordinary))
    }
}

impl<'a> Exhaustive<'a> {
    /// Starts from a state, or with `None` from a new game.
    pub(super) fn new(
        world: &'a World<'a>,
        goal: &'a Goal,
        commands: &'a [Words],
        luck: Luck,
        start: Option<&State>,
    ) -> Self {
        let mut search = Self {
            world,
            goal,
            goal_nodes: world.graph.goal_nodes(goal),
            commands,
            luck,
            states: Vec::new(),
            known: HashSet::new(),
            expanded: 0,
            verdict: None,
            has_other_gaps: false,
        };
        let mut first = Expansion::default();
        match start {
            Some(state) => first.states.push((search.pack(state), None)),
            None => {
                search.follow(&mut world.core.engine(), &State::BLANK, Cue::NewGame, &mut first)
            }
        }
        search.absorb(u32::MAX, first);
        search
    }

    pub(super) fn states(&self) -> usize {
        self.states.len()
    }

    /// Plays about this many more turns, or fewer if the verdict comes sooner. It skips the states
    /// that the refuter proves hopeless.
    pub(super) fn run(
        &mut self,
        turns: usize,
        mut refuter: Option<&mut Refuter>,
        limits: &Limits,
    ) -> Option<Verdict> {
        let (world, commands) = (self.world, self.commands.len());
        let last = self.expanded.saturating_add(turns.div_ceil(commands));
        while self.verdict.is_none() && self.expanded < last && !limits.have_run_out() {
            let end =
                last.min(self.states()).min(self.expanded + TURNS_IN_A_ROUND.div_ceil(commands));
            let state = |index: usize| world.packing.unpack(&self.states[index].0);
            // The estimate is quick but proves nothing, so it only says when to ask for a proof.
            let batch = limits.map(
                (self.expanded..end).collect(),
                || world.graph.estimator(&self.goal_nodes),
                |estimator, index| (index, estimator.distance(&state(index)).is_none()),
            );
            let batch = batch.into_iter().filter(|&(index, looks_dead)| {
                !(looks_dead
                    && refuter.as_mut().is_some_and(|it| it.refutes_cheaply(&self.states[index].0)))
            });
            let expand = |engine: &mut Engine, (index, _)| {
                let (state, mut expansion) = (state(index), Expansion::default());
                for words in self.commands {
                    self.follow(engine, &state, Cue::Command(*words), &mut expansion);
                }
                (index, expansion)
            };
            let expansions = limits.map(batch.collect(), || world.core.engine(), expand);
            self.expanded = end;
            for (index, expansion) in expansions {
                self.absorb(index as u32, expansion);
            }
            let size = STATE_OVERHEAD + world.packing.slots.len();
            if self.expanded == self.states.len() {
                self.verdict.get_or_insert(Verdict::Unreachable);
            } else if self.states.len() * size > MEMORY_EACH {
                self.verdict.get_or_insert(Verdict::GaveUp);
            }
        }
        self.verdict.clone()
    }

    /// The key by which states are compared. A proof leaves out whether the game has saved: LOAD
    /// would only bring back a state that is searched anyway, and `follow` tries RAMLOAD at the save.
    fn pack(&self, state: &State) -> Box<[u8]> {
        match self.luck {
            Luck::Scripted => self.world.packing.pack(state),
            Luck::Free => {
                let unsaved = State { has_saved: false, has_ram_save: false, ..state.clone() };
                self.world.packing.pack(&unsaved)
            }
        }
    }

    /// Plays one turn in every way that its luck and its questions allow, and collects the results.
    fn follow(&self, engine: &mut Engine, from: &State, cue: Cue, expansion: &mut Expansion) {
        let keep = |state: &State, input: Option<TurnInput>, expansion: &mut Expansion| {
            let packed = self.pack(state);
            if !self.known.contains(&*packed) {
                expansion.states.push((packed, input));
            }
        };
        if self.luck == Luck::Scripted {
            return self.world.for_each_outcome(engine, from, cue, |input, state, turn| {
                expansion.has_other_gaps |= turn.finish == Finish::WentBack
                    || turn.questions > u8::BITS as usize
                    || state.has_ram_save;
                if self.goal.is_met_by(turn) {
                    expansion.verdict.get_or_insert(Verdict::Reached(vec![input]));
                } else if turn.finish == Finish::Prompt {
                    keep(state, Some(input), expansion);
                }
            });
        }
        let mut turns = vec![(from.clone(), cue)];
        let (mut ways, mut next) = (0, 0);
        while let Some((from, cue)) = turns.get(next).cloned() {
            next += 1;
            let mut choices = EveryChoice { world: self.world, made: Vec::new(), next: 0 };
            loop {
                let mut state = from.clone();
                let turn = engine.play(&mut state, cue, &mut choices);
                let (is_met, finish) = (self.goal.is_met_by(turn), turn.finish);
                ways += 1;
                // A RAM load keeps the tape flag, which could then let another position in.
                let has_odd_position =
                    self.world.position.is_some_and(|it| it.tape_flag != Position::USUAL_TAPE_FLAG);
                if is_met {
                    expansion.verdict = Some(Verdict::Reached(Vec::new()));
                } else if ways > MOST_WAYS
                    || finish == Finish::WentBack
                    || (state.has_ram_save && has_odd_position)
                {
                    expansion.verdict.get_or_insert(Verdict::GaveUp);
                }
                if expansion.verdict.is_some() {
                    return;
                }
                if finish == Finish::Prompt {
                    keep(&state, None, expansion);
                }
                // RAMLOAD describes the saved state, which RAMSAVE itself does not. So whatever a
                // later RAMLOAD could lead to is taken to follow at once.
                if state.has_ram_save && self.has_ram_load() {
                    let bytes = *engine.ram_save();
                    let loaded = State { bytes, has_ram_save: false, has_saved: false, ..state };
                    let pack = |state| self.world.packing.pack(state);
                    let mut loads = turns.iter().filter(|(_, cue)| *cue == Cue::Loaded);
                    if !loads.any(|(it, _)| pack(it) == pack(&loaded)) {
                        turns.push((loaded, Cue::Loaded));
                    }
                }
                if !choices.advance() {
                    break;
                }
            }
        }
    }

    fn has_ram_load(&self) -> bool {
        self.world.outline.steps().any(|step| *step == Step::Do(Action::RamLoad))
    }

    /// Adds the new states to the queue. If the goal was reached, it traces the route back.
    fn absorb(&mut self, parent: u32, expansion: Expansion) {
        self.has_other_gaps |= expansion.has_other_gaps;
        if self.verdict.is_none() {
            self.verdict = expansion.verdict;
            if let Some(Verdict::Reached(inputs)) = &mut self.verdict {
                let origin =
                    |index: u32| self.states.get(index as usize).and_then(|(_, origin)| *origin);
                let line = std::iter::successors(origin(parent), |(index, _)| origin(*index));
                inputs.extend(line.map(|(_, input)| input));
                inputs.reverse();
            }
        }
        for (packed, input) in expansion.states {
            let packed: Arc<[u8]> = packed.into();
            if self.known.insert(Arc::clone(&packed)) {
                self.states.push((packed, input.map(|input| (parent, input))));
            }
        }
    }

    /// The sets of a rule's opening conditions that hold together in some state, as bits.
    pub(super) fn held_together(&self, rule: RuleKey) -> BTreeSet<u64> {
        let outline = &self.world.outline;
        let held = |state: State| {
            let tests = outline.find(rule).into_iter().flat_map(|live| live.tests.iter().take(64));
            let passed = tests.map(|test| u64::from(outline.passes(*test, &state)));
            passed.enumerate().map(|(bit, passed)| passed << bit).sum()
        };
        self.states.iter().map(|(packed, _)| held(self.world.packing.unpack(packed))).collect()
    }
}

/// Goes through every way in which a turn's choices can fall, like an odometer.
struct EveryChoice<'a> {
    world: &'a World<'a>,
    made: Vec<bool>,
    next: usize,
}

impl EveryChoice<'_> {
    fn choose(&mut self) -> bool {
        self.next += 1;
        self.made.resize(self.made.len().max(self.next), false);
        self.made[self.next - 1]
    }

    /// Sets up the next way, and returns whether there is one.
    fn advance(&mut self) -> bool {
        self.next = 0;
        let Some(last) = self.made.iter().rposition(|choice| !choice) else { return false };
        self.made.truncate(last);
        self.made.push(true);
        true
    }
}

impl Choices for EveryChoice<'_> {
    fn roll(&mut self, rule: RuleKey, percent: u8) -> Roll {
        let is_open = (1..100).contains(&percent) && self.world.matters(rule);
        if is_open && self.choose() { Roll::LOWEST } else { Roll::HIGHEST }
    }

    fn confirms(&mut self) -> bool {
        self.choose()
    }

    fn loads(&mut self) -> bool {
        self.choose()
    }

    fn outlives_failed_load(&self) -> bool {
        true
    }
}
