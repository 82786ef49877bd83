//! Finds the things that a player can do next: walk to any room, and there do something that makes
//! a difference. Taking the walk as part of one move keeps the search shallow.

mod remedies;

use std::collections::{HashSet, VecDeque};

use super::Goal;
use super::commands::{Attempt, NONSENSE};
use super::outline::LiveRule;
use super::random::Random;
use super::world::{TurnInput, World};
use crate::analysis::{ByteSet, Move, Sign, Test, count_slot};
use crate::ir::{RuleKey, RuleTable, Slot};
use crate::play::silent::{Cue, Engine, Finish, State, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    /// It changes something that a rule tests.
    Deed,
    /// It puts an object down, or takes one off.
    Drop,
    /// It changes nothing but the room or the time.
    Idle,
}

pub(super) struct Successor {
    pub(super) inputs: Vec<TurnInput>,
    pub(super) state: State,
    pub(super) kind: Kind,
}

#[derive(Default)]
pub(super) struct Successors {
    pub(super) found: Vec<Successor>,
    /// The inputs that meet the goal, if any do. The other moves may then be incomplete.
    pub(super) win: Option<Vec<TurnInput>>,
    pub(super) rooms: ByteSet,
}

/// A point on a walk: the way to it, the state there, and the signature of that state.
#[derive(Clone)]
struct Stop {
    inputs: Vec<TurnInput>,
    state: State,
    signature: u64,
}

impl Stop {
    fn into_successor(self, kind: Kind) -> Successor {
        Successor { inputs: self.inputs, state: self.state, kind }
    }
}

/// What is worked out once for all the states of a search.
pub(super) struct Agenda<'a> {
    world: &'a World<'a>,
    goal: &'a Goal,
    /// For each room, the attempts that may do something there, by index.
    attempts: Vec<Vec<usize>>,
    drops: Vec<&'a Attempt>,
    /// The rules that test a clock (a flag that counts turns), and so may be worth waiting for.
    awaited: Vec<&'a LiveRule<'a>>,
    /// The byte that counts the objects carried.
    carried_count: Slot,
    /// The rules that test that count, as a way of limiting what can be carried.
    count_testers: Vec<RuleKey>,
}

impl<'a> Agenda<'a> {
    pub(super) fn new(world: &'a World<'a>, goal: &'a Goal) -> Self {
        let rules = &world.outline.rules;
        let is_useful = |live: &LiveRule| live.makes_a_change() || goal.rules.contains(&live.key);
        let mut attempts = vec![Vec::new(); 256];
        for (index, attempt) in world.attempts.iter().enumerate() {
            let live = &rules[attempt.rule];
            if is_useful(live) {
                live.rooms.iter().for_each(|room| attempts[usize::from(room)].push(index));
            }
        }
        let drops = world.attempts.iter().filter(|it| matches!(it.moves, Some((Move::Drop, _))));
        let tests_clock =
            |test: &Test| matches!(test, Test::Within(slot, _) if world.features.is_clock(*slot));
        let awaited =
            rules.iter().filter(|live| is_useful(live) && live.tests.iter().any(tests_clock));
        let carried_count = count_slot(&world.game.interpreter);
        let count_testers = rules.iter().filter(|live| live.allows(carried_count) != ByteSet::ALL);
        let count_testers = count_testers.map(|live| live.key).collect();
        let (drops, awaited) = (drops.collect(), awaited.collect());
        Self { world, goal, attempts, drops, awaited, carried_count, count_testers }
    }

    /// Lists the moves from a state, of which at most `idlers` are [`Kind::Idle`]. `needed` are the
    /// bytes that the relaxed plan relies on.
    pub(super) fn expand(
        &self,
        state: &State,
        needed: &[Slot],
        idlers: usize,
        seed: u64,
    ) -> Successors {
        let (world, signature) = (self.world, self.world.features.signature(state));
        let root = Stop { inputs: Vec::new(), state: state.clone(), signature };
        let mut walk = Walk {
            agenda: self,
            needed,
            engine: world.core.engine(),
            random: Random(seed),
            quiet: VecDeque::from([root]),
            eventful: VecDeque::new(),
            barred: VecDeque::new(),
            reached_quietly: ByteSet::of(world.outline.room(state)),
            tried: vec![false; world.attempts.len()],
            waited: vec![false; self.awaited.len()],
            changes: HashSet::new(),
            idlers: Vec::new(),
            result: Successors::default(),
        };
        walk.run(world.outline.room(state));
        walk.random.sample(&mut walk.idlers, idlers);
        walk.result.found.append(&mut walk.idlers);
        walk.result
    }
}

/// A breadth-first walk over the rooms. A way on which nothing happens is preferred to a shorter one
/// on which something does.
struct Walk<'a> {
    agenda: &'a Agenda<'a>,
    needed: &'a [Slot],
    engine: Engine<'a>,
    random: Random,
    /// The stops still to visit that were reached with no change but the room.
    quiet: VecDeque<Stop>,
    /// Those that were reached with some other change.
    eventful: VecDeque<Stop>,
    /// The exits that killed the player, turned them back or changed something, and where to.
    barred: VecDeque<(Stop, Words, u8)>,
    reached_quietly: ByteSet,
    /// The attempts that have worked already, in a nearer room.
    tried: Vec<bool>,
    waited: Vec<bool>,
    /// What the successors so far have changed, so that each change is made only where it is nearest.
    changes: HashSet<(u64, Option<u8>, bool)>,
    idlers: Vec<Successor>,
    result: Successors,
}

impl Walk<'_> {
    fn run(&mut self, first_room: u8) {
        let (agenda, world) = (self.agenda, self.agenda.world);
        while let Some(stop) = self.next_stop() {
            let room = world.outline.room(&stop.state);
            if self.result.rooms.contains(room) {
                continue;
            }
            self.result.rooms |= ByteSet::of(room);
            for &index in &agenda.attempts[usize::from(room)] {
                self.attempt(&stop, index);
            }
            for (words, to) in world.exits(room) {
                if stop.inputs.is_empty() || to == first_room || !self.reached_quietly.contains(to)
                {
                    self.command(&stop, words, Kind::Deed);
                    if !self.reached_quietly.contains(to) {
                        self.barred.push_back((stop.clone(), words, to));
                    }
                }
            }
            if stop.inputs.is_empty() {
                self.command(&stop, world.wait, Kind::Deed);
                if world.wait != NONSENSE {
                    self.command(&stop, NONSENSE, Kind::Deed);
                }
            }
            (0..agenda.awaited.len()).for_each(|index| self.wait_for(&stop, index));
            if self.result.win.is_some() {
                return;
            }
            if stop.inputs.len() > 1 {
                self.idlers.push(stop.into_successor(Kind::Idle));
            }
        }
    }

    fn next_stop(&mut self) -> Option<Stop> {
        loop {
            if let Some(stop) = self.quiet.pop_front().or_else(|| self.eventful.pop_front()) {
                return Some(stop);
            }
            let (stop, words, to) = self.barred.pop_front()?;
            self.prepare_for_exit(&stop, words, to);
        }
    }

    fn attempt(&mut self, stop: &Stop, index: usize) {
        let world = self.agenda.world;
        let (attempt, outline) = (&world.attempts[index], &world.outline);
        let live = &outline.rules[attempt.rule];
        let dropped = attempt.moves.filter(|(how, _)| matches!(how, Move::Drop | Move::Remove));
        let drop_matters =
            |(_, object)| world.features.drop_matters(object, outline.room(&stop.state));
        // A goal may be met even if the rule's GET or DROP then fails.
        let is_goal = live.is_response() && self.agenda.goal.rules.contains(&live.key);
        let tests = if is_goal { &attempt.tests[..attempt.conditions] } else { &attempt.tests };
        let tests_count = |test: &Test| matches!(test, Test::Within(slot, _) if *slot == self.agenda.carried_count);
        if (self.tried[index] && !dropped.is_some_and(drop_matters))
            || !tests.iter().all(|test| tests_count(test) || outline.passes(*test, &stop.state))
        {
            return;
        }
        let kind = if dropped.is_some() { Kind::Drop } else { Kind::Deed };
        let made_a_change = self.command(stop, attempt.words, kind);
        self.tried[index] |= made_a_change && !is_goal;
        let (fired, count_testers) = (&self.engine.turn().fired, &self.agenda.count_testers);
        if !fired.contains(&live.key)
            && count_testers.iter().any(|rule| *rule == live.key || fired.contains(rule))
        {
            return self.shed_load(stop, attempt.words, |turn| turn.fired.contains(&live.key));
        }
        if let Some((Move::Get | Move::Remove, object)) = attempt.moves
            && !made_a_change
            && self.hands_are_full(&stop.state)
        {
            let is_wanted = self.needed.contains(&outline.layout().object(object));
            self.tried[index] |= self.make_room(stop, attempt.words, is_wanted);
        }
    }

    /// Plays a command with the first roll that the player survives.
    fn pass_turn(&mut self, stop: &Stop, words: Words) -> Option<Stop> {
        let (world, cue, mut next) = (self.agenda.world, Cue::Command(words), None);
        world.for_each_outcome(&mut self.engine, &stop.state, cue, |input, state, turn| {
            let inputs = || [&stop.inputs[..], &[input]].concat();
            if self.agenda.goal.is_met_by(turn) {
                self.result.win.get_or_insert_with(inputs);
            } else if turn.finish == Finish::Prompt && next.is_none() {
                let signature = world.features.signature(state);
                next = Some(Stop { inputs: inputs(), state: state.clone(), signature });
            }
        });
        next
    }

    /// Plays a command in every way, and returns whether any of them made a change.
    fn command(&mut self, stop: &Stop, words: Words, kind: Kind) -> bool {
        let (world, mut made_a_change) = (self.agenda.world, false);
        let (from, cue) = (world.outline.room(&stop.state), Cue::Command(words));
        world.for_each_outcome(&mut self.engine, &stop.state, cue, |input, state, turn| {
            let inputs = || [&stop.inputs[..], &[input]].concat();
            if self.agenda.goal.is_met_by(turn) {
                self.result.win.get_or_insert_with(inputs);
            }
            if turn.finish != Finish::Prompt {
                return;
            }
            let (room, signature) = (world.outline.room(state), world.features.signature(state));
            let was_answered =
                turn.fired.first().is_some_and(|(table, _)| *table == RuleTable::Response);
            let rewinds = |&(slot, sign): &(Slot, Sign)| match sign {
                Sign::Plus => state.byte(slot) < stop.state.byte(slot),
                Sign::Minus => state.byte(slot) > stop.state.byte(slot),
            };
            let gains_time =
                was_answered && room == from && world.features.clocks.iter().any(rewinds);
            let is_change = signature != stop.signature || gains_time;
            made_a_change |= is_change && room == from;
            let destination = (was_answered && room != from).then_some(room);
            let arrival = || Stop { inputs: inputs(), state: state.clone(), signature };
            if is_change && self.changes.insert((signature, destination, gains_time)) {
                self.result.found.push(arrival().into_successor(kind));
            } else if stop.inputs.is_empty() {
                self.idlers.push(arrival().into_successor(Kind::Idle));
            }
            if room != from && !self.reached_quietly.contains(room) {
                if is_change {
                    self.eventful.push_back(arrival());
                } else {
                    self.reached_quietly |= ByteSet::of(room);
                    self.quiet.push_back(arrival());
                }
            }
        });
        made_a_change
    }
}
