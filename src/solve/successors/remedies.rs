//! Moves of several commands, for when one alone cannot work: hands are full, the load is too heavy,
//! a door must be prepared for, or the time has not come.

use super::{Kind, Stop, Walk};
use crate::analysis::{ByteSet, Sign, Test, count_slot};
use crate::ir::Slot;
use crate::play::silent::{State, Turn, Words};
use crate::solve::commands::Attempt;

const LONGEST_WAIT: usize = 260;
/// How many objects are tried as the one to put down, when hands are too full for a wanted one.
const SWAPS_TRIED: usize = 3;

impl<'a> Walk<'a> {
    /// Tries each command just before an exit that bars the way or takes an object. Some things must
    /// be left, or put on, at that very door, since they are needed on the way to it.
    pub(super) fn prepare_for_exit(&mut self, stop: &Stop, exit: Words, to: u8) {
        let (world, outline) = (self.agenda.world, &self.agenda.world.outline);
        let carried = world.game.interpreter.objects.places.carried;
        let places = || world.game.objects.keys().map(|object| outline.layout().object(object));
        let goes_well = |from: &Stop, arrival: &Stop| {
            let keeps = |slot: Slot| {
                from.state.byte(slot) != carried || arrival.state.byte(slot) == carried
            };
            outline.room(&arrival.state) == to && places().all(keeps)
        };
        if self.reached_quietly.contains(to)
            || self.pass_turn(stop, exit).is_some_and(|it| goes_well(stop, &it))
        {
            return;
        }
        let room = outline.room(&stop.state);
        if !self.agenda.count_testers.is_empty() {
            self.shed_load(stop, exit, |turn| turn.rooms.last().is_some_and(|room| room.0 == to));
        }
        for &index in &self.agenda.attempts[usize::from(room)] {
            let attempt = &world.attempts[index];
            if attempt.tests.iter().all(|test| outline.passes(*test, &stop.state))
                && let Some(ready) = self.pass_turn(stop, attempt.words)
                && ready.signature != stop.signature
                && outline.room(&ready.state) == room
                && let Some(arrival) = self.pass_turn(&ready, exit)
                && goes_well(&ready, &arrival)
            {
                self.result.found.push(arrival.clone().into_successor(Kind::Deed));
                self.eventful.push_back(arrival);
            }
        }
    }

    pub(super) fn hands_are_full(&self, state: &State) -> bool {
        let (game, layout) = (self.agenda.world.game, self.agenda.world.outline.layout());
        let limit = layout.carry_limit.map_or(game.carry_limit, |slot| state.byte(slot));
        state.byte(count_slot(&game.interpreter)) >= limit
    }

    /// Puts something down, and tries a command again. Objects that the plan has no use for go first.
    pub(super) fn make_room(&mut self, stop: &Stop, words: Words, is_wanted: bool) -> bool {
        let ((mut spare, mut useful), mut worked) = (self.drops(stop), false);
        self.random.sample(&mut spare, if is_wanted { SWAPS_TRIED } else { 1 });
        let more = if is_wanted { 2 * SWAPS_TRIED - 2 * spare.len() } else { 1 - spare.len() };
        self.random.sample(&mut useful, more);
        for drop in spare.into_iter().chain(useful) {
            let Some(lighter) = self.pass_turn(stop, drop.words) else { continue };
            if !self.hands_are_full(&lighter.state) {
                worked |= self.command(&lighter, words, Kind::Deed);
            }
        }
        worked
    }

    /// Waits, if only a clock keeps a rule from firing here.
    pub(super) fn wait_for(&mut self, stop: &Stop, index: usize) {
        let (world, live) = (self.agenda.world, self.agenda.awaited[index]);
        let passes = |test: &Test, state: &State| world.outline.passes(*test, state);
        let may_come = |test: &Test, state: &State| match *test {
            _ if passes(test, state) => true,
            Test::Within(slot, values) => world.features.clocks.iter().any(|&(clock, sign)| {
                let ahead = if sign == Sign::Plus { ByteSet::above } else { ByteSet::below };
                clock == slot && values.meets(ahead(state.byte(slot)))
            }),
            _ => false,
        };
        let is_pending = |state: &State| {
            live.tests.iter().all(|test| may_come(test, state))
                && !live.tests.iter().all(|test| passes(test, state))
        };
        let room = world.outline.room(&stop.state);
        if self.waited[index] || !live.rooms.contains(room) || !is_pending(&stop.state) {
            return;
        }
        self.waited[index] = true;
        let mut now = stop.clone();
        for _ in 0..LONGEST_WAIT {
            let Some(next) = self.pass_turn(&now, world.wait) else { return };
            let has_moved = |test: &Test| matches!(*test, Test::Within(slot, _) if next.state.byte(slot) != now.state.byte(slot));
            if !live.tests.iter().any(has_moved) {
                return;
            }
            now = next;
            if !is_pending(&now.state) {
                self.command(&now, world.wait, Kind::Deed);
                return self.result.found.push(now.into_successor(Kind::Deed));
            }
        }
    }

    /// The commands that put down something carried: those that the plan has no use for, and the rest.
    fn drops(&self, stop: &Stop) -> (Vec<&'a Attempt>, Vec<&'a Attempt>) {
        let (world, outline) = (self.agenda.world, &self.agenda.world.outline);
        let carried = world.game.interpreter.objects.places.carried;
        let slot = |drop: &Attempt| drop.moves.map(|(_, object)| outline.layout().object(object));
        let possible = self.agenda.drops.iter().copied().filter(|drop| {
            slot(drop).is_some_and(|slot| stop.state.byte(slot) == carried)
                && outline.rules[drop.rule].rooms.contains(outline.room(&stop.state))
                && drop.tests.iter().all(|test| outline.passes(*test, &stop.state))
        });
        possible.partition(|drop| slot(drop).is_none_or(|slot| !self.needed.contains(&slot)))
    }

    /// Puts down one object after another until a command works, as at a gap that is too narrow.
    pub(super) fn shed_load(&mut self, stop: &Stop, words: Words, works: impl Fn(&Turn) -> bool) {
        let (spare, mut useful) = self.drops(stop);
        self.random.sample(&mut useful, usize::MAX);
        let mut lighter = stop.clone();
        for drop in spare.into_iter().chain(useful) {
            let Some(next) = self.pass_turn(&lighter, drop.words) else { continue };
            lighter = next;
            let Some(done) = self.pass_turn(&lighter, words) else { continue };
            if works(self.engine.turn()) {
                self.result.found.push(done.clone().into_successor(Kind::Deed));
                return self.eventful.push_back(done);
            }
        }
    }
}
