//! Finds a rule that adds to the score and can run any number of times.
//!
//! The rule is run over and over on sets of values, alone or in turn with one other rule that
//! restores what it used up, until the sets stop changing or it can no longer run.

use std::cell::OnceCell;

use super::meaning::{Meaning, Sign};
use super::sequel::MOST_ROUNDS;
use super::state::State;
use super::{ByteSet, Possible, count_slot, turn_slots};
use crate::ir::{RuleId, RuleKey, RuleTable, Slot};

/// What it takes for a rule to run again.
pub(crate) enum Repetition {
    /// At most a walk back to its room.
    Unaided,
    After(RuleKey),
}

/// Whether a trial also runs the rules that follow in the same turn. That costs far more, so it
/// is done only to confirm a repetition.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Followers {
    Ignored,
    Run,
}

struct Trial<'a> {
    possible: &'a Possible<'a>,
    rule: RuleKey,
    /// The step that adds to the score.
    step: usize,
    score: Slot,
    /// The state after the rule's first run, for each value of [`Followers`].
    after_first_run: [OnceCell<Option<State<'a>>>; 2],
}

impl Possible<'_> {
    /// How the step of a rule that adds to the score can be repeated without limit, while nothing
    /// takes from the score, if such a way is found.
    pub(crate) fn repetition(&self, rule: RuleKey, step: usize, score: Slot) -> Option<Repetition> {
        let trial =
            Trial { possible: self, rule, step, score, after_first_run: Default::default() };
        let repeats = |helper| {
            [Followers::Ignored, Followers::Run].iter().all(|f| trial.repeats(helper, *f).is_some())
        };
        if repeats(None) {
            return Some(Repetition::Unaided);
        }
        let (interpreter, mut used_up) =
            (&self.tables.game.interpreter, self.tables.shape(rule).changed);
        used_up.remove(score);
        used_up.remove(count_slot(interpreter));
        // A GOTO matters only if the rule's own moves the player out of walking distance.
        if trial.can_walk_back() {
            used_up.remove(interpreter.state.room);
        }
        let rules = self.tables.game.all_rules().take_while(|_| self.tables.spend(1));
        let mut others = rules.map(|(table, id, _)| (table, id)).filter(|other| *other != rule);
        let restores = |other| self.tables.shape(other).changed.meets(&used_up);
        others.find(|other| restores(*other) && repeats(Some(*other))).map(Repetition::After)
    }
}

impl<'a> Trial<'a> {
    fn repeats(&self, helper: Option<RuleKey>, followers: Followers) -> Option<()> {
        let first_run =
            || self.take_turn(self.possible.state_in_a_real_room(), self.rule, followers);
        let mut state = self.after_first_run[followers as usize].get_or_init(first_run).clone()?;
        for _ in 0..MOST_ROUNDS {
            let mut next = state.clone();
            for rule in helper.into_iter().chain([self.rule]) {
                next = self.take_turn(next, rule, followers)?;
            }
            if next.knows_the_same_as(&state) {
                break;
            }
            state = next;
        }
        Some(())
    }

    fn can_walk_back(&self) -> bool {
        self.possible.effects(self.rule).is_none_or(|e| {
            e.destinations.is_empty() || self.possible.within_walk(e.destinations).meets(e.rooms)
        })
    }

    /// Runs a rule, and lets time pass. Returns `None` if the rule cannot run, or if the turn
    /// ends the game or costs points.
    fn take_turn(
        &self,
        mut state: State<'a>,
        rule: RuleKey,
        followers: Followers,
    ) -> Option<State<'a>> {
        let (possible, (table, id)) = (self.possible, rule);
        possible.effects(rule).filter(|_| possible.tables.spend_on(&state))?;
        possible.place_swapped_objects(&mut state, rule);
        let run = possible.perform(possible.start(state, rule).ok()?, rule);
        let stops_early = rule == self.rule && run.effects.last_step.is_some_and(|n| n < self.step);
        if stops_early || run.effects.ends_game || run.effects.loads || self.costs_points(rule) {
            return None;
        }
        let mut state = run.state;
        self.run_timers(&mut state, |now| now | ByteSet::below(now.highest().unwrap_or(0)));
        if followers == Followers::Run {
            if table == RuleTable::Response && run.effects.last_step.is_none() {
                state = self.follow(state, rule, (table, RuleId(id.0 + 1)))?;
            }
            state = self.follow(state, rule, (RuleTable::Process, RuleId(0)))?;
        }
        Some(self.wait_and_walk(state))
    }

    /// Runs the entries, from `first` on, that are sure to run after a rule or that test its changes.
    fn follow(&self, mut state: State<'a>, rule: RuleKey, first: RuleKey) -> Option<State<'a>> {
        let (possible, tables, (table, first)) = (self.possible, self.possible.tables, first);
        let mut changed = tables.shape(rule).changed;
        changed.remove(tables.game.interpreter.state.room);
        for key in (first.0..tables.game.table(table).len() as u32).map(|id| (table, RuleId(id))) {
            let (is_certain, shape) = (possible.must_run(&state, key), tables.shape(key));
            if key == rule || !(is_certain || shape.tested.meets(&changed)) {
                continue;
            }
            possible.place_swapped_objects(&mut state, key);
            let Some(run) = possible.run_after(&state, key) else { continue };
            if run.effects.ends_game || self.costs_points(key) {
                return None;
            }
            state = run.state;
            changed |= shape.changed;
            if is_certain && shape.ends_table && !run.effects.describes {
                break;
            }
        }
        Some(state)
    }

    fn costs_points(&self, key: RuleKey) -> bool {
        let layout = &self.possible.tables.game.interpreter.state;
        self.possible.meanings(key).any(|meaning| {
            matches!(meaning, Meaning::Store(slot, _) if slot == self.score)
                || matches!(meaning, Meaning::Count(flag, Sign::Minus, _) if layout.flag(flag) == self.score)
        })
    }

    fn run_timers(&self, state: &mut State<'_>, run: impl Fn(ByteSet) -> ByteSet) {
        let interpreter = &self.possible.tables.game.interpreter;
        for timer in interpreter.flags.timers {
            let slot = interpreter.state.flag(timer.flag);
            if state.has_learnt(slot) {
                state.set(slot, run(state.get(slot)));
            }
        }
    }

    /// The state some turns later. The timers have run out, and no turn's number comes again.
    fn wait_and_walk(&self, mut state: State<'a>) -> State<'a> {
        let tables = self.possible.tables;
        let layout = &tables.game.interpreter.state;
        self.run_timers(&mut state, |_| ByteSet::of(0));
        for slot in turn_slots(&tables.game.interpreter) {
            if state.has_learnt(slot) {
                state.set(slot, ByteSet::NONE);
            }
        }
        let untested = (!tables.shape(self.rule).tested.contains(self.score)).then_some(self.score);
        for slot in [layout.verb, layout.noun].into_iter().chain(untested) {
            state.set(slot, self.possible.values(slot));
        }
        state.set(layout.room, self.possible.within_walk(state.rooms()));
        state
    }
}
