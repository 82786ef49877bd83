//! What can follow a rule before the next prompt.
//!
//! DESC describes the room and then runs the Process table again from its top, so a Process entry
//! that describes can start an infinite loop.

use std::cmp::Ordering;

use super::actions::Run;
use super::sets::SlotSet;
use super::state::State;
use super::{ByteSet, Effects, Meaning, Possible, Test};
use crate::ir::{Action, Condition, RuleId, RuleKey, RuleTable, Step, Tick};

/// A one-byte counter that ends a loop has run out after this many rounds.
pub(super) const MOST_ROUNDS: usize = 257;

impl Possible<'_> {
    /// Whether a Process entry can describe, hold again and describe again, with nothing in it,
    /// in a description or in an earlier entry to stop it.
    pub(crate) fn can_describe_for_ever(&self, id: RuleId) -> bool {
        let key = (RuleTable::Process, id);
        let (game, shape, steps) =
            (self.tables.game, self.tables.shape(key), self.tables.steps(key));
        let last_step = self.effects(key).and_then(|effects| effects.last_step);
        let Some(last) = last_step.filter(|last| steps[*last] == Step::Do(Action::Describe)) else {
            return false;
        };
        let can_break_out = |step: &Step| match *step {
            Step::Do(swap @ Action::Swap(..)) => {
                Meaning::of(swap, game).changed(game).meets(&shape.tested)
            }
            Step::Do(action) => action == Action::Quit,
            Step::If(_) => self.depends_on_luck(step),
        };
        if steps[..last].iter().any(can_break_out) {
            return false;
        }
        let Ok(mut state) = self.run(key).map(|run| run.state) else { return false };
        for _ in 0..MOST_ROUNDS {
            let Ok(again) = self.meet_conditions(self.described(state.clone()), key) else {
                return false;
            };
            let run = self.perform(again, key);
            if run.effects.last_step != last_step {
                return false;
            }
            if run.state.knows_the_same_as(&state) {
                break;
            }
            state = run.state;
        }
        let mut tested = shape.tested;
        for step in &steps[shape.conditions..last] {
            if let Step::If(condition) = *step {
                let test = Test::new(condition, &game.interpreter);
                tested.extend(test.slots(&game.interpreter.state));
            }
        }
        let state = self.described(state);
        let mut earlier = game.process.keys().take_while(|earlier| *earlier < id);
        !earlier.any(|id| !self.tables.spend(2) || self.can_intervene(id, &state, &tested))
    }

    /// Whether a Process entry describes and so sets off a later one, which is sure to lead back
    /// to it, and so on with no end.
    pub(crate) fn starts_endless_round(&self, id: RuleId) -> bool {
        let start = self.run((RuleTable::Process, id)).ok();
        let Some(Run { mut state, .. }) = start.filter(|_| self.is_sure_to_describe(id)) else {
            return false;
        };
        let (mut last_round, mut is_shared) = (state.clone(), false);
        for _ in 0..MOST_ROUNDS {
            let Some((next, run)) = self.next_to_describe(&self.described(state)) else { break };
            state = run.state;
            match next.cmp(&id) {
                Ordering::Less => break,
                Ordering::Greater => is_shared = true,
                Ordering::Equal if state.knows_the_same_as(&last_round) => return is_shared,
                Ordering::Equal => last_round = state.clone(),
            }
        }
        false
    }

    /// Whether a Process entry, once its first conditions hold, can do nothing but describe.
    fn is_sure_to_describe(&self, id: RuleId) -> bool {
        let shape = self.tables.shape((RuleTable::Process, id));
        let (conditions, rest) = self.tables.game.process[id].steps.split_at(shape.conditions);
        let goes_on = |step: &&Step| {
            use Action::*;
            matches!(
                step,
                Step::Do(Goto(_) | Message(_) | Set(_) | Clear(_) | Let(..) | AnyKey | ClearScreen)
            )
        };
        !conditions.iter().any(|step| self.depends_on_luck(step))
            && rest.iter().find(|step| !goes_on(step)) == Some(&Step::Do(Action::Describe))
    }

    fn depends_on_luck(&self, step: &Step) -> bool {
        let turn = &self.tables.game.interpreter.turn;
        matches!(*step, Step::If(Condition::Chance(n)) if turn.highest_passing_roll(n) < 100)
    }

    /// The Process entry that must be the next to describe, with nothing changed before it.
    fn next_to_describe<'s>(&'s self, state: &State<'s>) -> Option<(RuleId, Run<'s>)> {
        let table = RuleTable::Process;
        let matters = |id: &RuleId| {
            let shape = self.tables.shape((table, *id));
            let actions = &self.tables.game.process[*id].steps[shape.conditions..];
            actions.iter().any(|step| !matches!(step, Step::Do(Action::Message(_))))
        };
        let entries = self.tables.game.process.keys().take_while(|_| self.tables.spend(2));
        let mut entries = entries.filter(matters);
        let (id, run) = entries.find_map(|id| Some((id, self.run_after(state, (table, id))?)))?;
        let is_certain = self.must_run(state, (table, id));
        (is_certain && self.is_sure_to_describe(id)).then_some((id, run))
    }

    /// The state after a description. Every timer that might count down does, which gives a loop
    /// its best chance to end.
    fn described<'s>(&self, mut state: State<'s>) -> State<'s> {
        let interpreter = &self.tables.game.interpreter;
        let (layout, flags) = (&interpreter.state, &interpreter.flags);
        for timer in flags.timers.iter().filter(|timer| timer.tick == Tick::Description) {
            let slot = layout.flag(timer.flag);
            if state.has_learnt(slot) {
                state.set(slot, state.get(slot).saturating_sub(1));
            }
        }
        if let Some(flag) = flags.described {
            state.set(layout.flag(flag), ByteSet::of(u8::MAX));
        }
        if let Some(slot) = interpreter.pictures.map(|pictures| layout.flag(pictures.control)) {
            state.set(slot, state.get(slot).iter().map(|value| value & 0x7F).collect());
        }
        state
    }

    /// Whether a Process entry can change what a later one tests, or is set off by the same things
    /// and ends the table first.
    fn can_intervene(&self, id: RuleId, state: &State<'_>, tested: &SlotSet) -> bool {
        let key = (RuleTable::Process, id);
        let shape = self.tables.shape(key);
        let matters =
            shape.changed.meets(tested) || (shape.ends_table && shape.tested.meets(tested));
        (matters && self.run_after(state, key).is_some())
            || (shape.ends_table && self.must_run(state, key))
    }

    /// Whether an entry that looks at what a rule has done can go on to describe or to end the
    /// game, later in the same table or in the Process table.
    pub(crate) fn can_be_followed_by_description(&self, key @ (table, id): RuleKey) -> bool {
        let Ok(Run { state, .. }) = self.run(key) else { return false };
        let shape = self.tables.shape(key);
        let describes_or_ends = |effects: &Effects| effects.describes || effects.ends_game;
        let follows = |next: RuleKey| {
            let next_shape = self.tables.shape(next);
            let is_related = next_shape.tested.meets(&shape.changed);
            let is_candidate = match next.0 {
                RuleTable::Response => is_related || next_shape.verb.is_some(),
                RuleTable::Process => is_related || next_shape.tested.meets(&shape.tested),
            };
            is_candidate
                && self.run_after(&state, next).is_some_and(|run| describes_or_ends(&run.effects))
        };
        let game = self.tables.game;
        let falls_through = table == RuleTable::Response && !shape.ends_table;
        let later = if falls_through { id.number() + 1..game.response.len() } else { 0..0 };
        let responses = later.map(|next| (table, RuleId(next as u32)));
        let processes = game.process.keys().map(|id| (RuleTable::Process, id));
        responses.chain(processes).any(|next| {
            !self.tables.spend(2)
                || (self.effects(next).is_some_and(describes_or_ends) && follows(next))
        })
    }

    /// Runs a rule from a state, if it can run there, whatever entries come before it.
    pub(super) fn run_after<'s>(&'s self, state: &State<'s>, key: RuleKey) -> Option<Run<'s>> {
        self.effects(key).filter(|_| self.tables.spend_on(state))?;
        Some(self.perform(self.meet_conditions(state.clone(), key).ok()?, key))
    }
}
