//! Finds a rule whose work is reversed by a later rule in the same pass through its table.

use super::sets::SlotSet;
use super::state::State;
use super::{ByteSet, Meaning, Possible, count_slot};
use crate::ir::{Action, Condition, RuleId, RuleKey, RuleTable, Slot, Step};

/// How many of the rules that follow are looked at.
const FURTHEST: u32 = 128;

impl Possible<'_> {
    /// The later rule that puts a byte back as it was before this one ran, and that byte.
    ///
    /// Authors also set a flag on purpose for a later rule to act on and clear. So the first rule
    /// must test what it changes or announce the change, and no rule between the two may test it.
    /// Random events, and countdowns that start in the first rule, are left alone too.
    pub(crate) fn undoing(&self, key @ (table, id): RuleKey) -> Option<(RuleKey, Slot)> {
        let (game, shape) = (self.tables.game, self.tables.shape(key));
        let mut changed = shape.changed;
        changed.remove(count_slot(&game.interpreter));
        if self.effects(key)?.last_step.is_some() || changed == SlotSet::default() {
            return None;
        }
        let end = (game.table(table).len() as u32).min(id.0 + 1 + FURTHEST);
        self.tables.spend((end - id.0) as usize);
        let later = (id.0 + 1..end).map(|next| (table, RuleId(next)));
        let later = later.map(|next| (next, self.tables.shape(next)));
        let later = later.filter(|(_, next)| shape.shares_a_command_with(next));
        let (last, _) = later.clone().rfind(|(_, next)| next.changed.meets(&changed))?;

        let mut state = self.state_in_a_real_room();
        self.place_swapped_objects(&mut state, key);
        let before = self.start(state, key).ok()?;
        let after = self.perform(before.clone(), key).state;
        let steps = |key| self.tables.steps(key).iter();
        let announces = steps(key).any(|step| matches!(step, Step::Do(Action::Message(_))));
        let is_random = |key| steps(key).any(|step| matches!(step, Step::If(Condition::Chance(_))));
        if table == RuleTable::Process && is_random(key) {
            return None;
        }
        for (next, next_shape) in later.take_while(|(next, _)| *next <= last) {
            let Some(run) = self.run_after(&after, next) else { continue };
            let is_certain = self.must_run(&after, next);
            let is_toggle = shape.tested.meets(&changed)
                && next_shape.tested.meets(&changed)
                && !is_random(next);
            if (is_toggle || (is_certain && announces)) && !run.effects.ends_game {
                let countdowns = self.counted(next).without(&self.counted(key));
                changed = changed.without(&countdowns);
                let is_put_back = |slot: &Slot| is_restored(*slot, [&before, &after, &run.state]);
                let swapped_back = self.swapped_by_both(key, next);
                let slot = changed.iter().find(is_put_back).or(swapped_back);
                if let Some(slot) = slot.filter(|slot| changed.contains(*slot)) {
                    return Some((next, slot));
                }
            }
            if is_certain && next_shape.ends_table {
                break;
            }
            changed = changed.without(&next_shape.changed).without(&next_shape.tested);
        }
        None
    }

    /// Assumes that an object which a rule swaps in without testing it is still where it started.
    /// Its set includes the other object's places, so the swap would seem to use nothing up.
    pub(super) fn place_swapped_objects(&self, state: &mut State<'_>, key: RuleKey) {
        let (game, shape) = (self.tables.game, self.tables.shape(key));
        for meaning in self.meanings(key) {
            let Meaning::Swap(first, second) = meaning else { continue };
            for id in [first, second] {
                let slot = game.interpreter.state.object(id);
                if let Some(object) = game.objects.get(id)
                    && !(shape.tested.contains(slot) || state.has_learnt(slot))
                {
                    let place = game.interpreter.objects.places.encode(object.start);
                    state.set(slot, ByteSet::of(place));
                }
            }
        }
    }

    /// Any possible state whose room exists. A higher number can be the code for "not created",
    /// where a destroyed object would seem to be present.
    pub(super) fn state_in_a_real_room(&self) -> State<'_> {
        let (game, mut state) = (self.tables.game, self.state());
        let real = ByteSet::below(u8::try_from(game.rooms.len()).unwrap_or(u8::MAX));
        state.set(game.interpreter.state.room, self.rooms() & real);
        state
    }

    /// The flags that a rule counts up or down.
    fn counted(&self, key: RuleKey) -> SlotSet {
        let (game, mut slots) = (self.tables.game, SlotSet::default());
        let counts = self.meanings(key).filter(|it| matches!(it, Meaning::Count(..)));
        counts.for_each(|count| slots |= count.changed(game));
        slots
    }

    /// Sets of values cannot show that a second SWAP restores two places, so the steps are compared.
    fn swapped_by_both(&self, one: RuleKey, other: RuleKey) -> Option<Slot> {
        let pair = |meaning| {
            let Meaning::Swap(first, second) = meaning else { return None };
            Some((first.min(second), first.max(second)))
        };
        let swaps = |key| self.meanings(key).filter_map(pair);
        let (object, _) = swaps(one).find(|swap| swaps(other).any(|again| again == *swap))?;
        Some(self.tables.game.interpreter.state.object(object))
    }
}

fn is_restored(slot: Slot, states: [&State<'_>; 3]) -> bool {
    let [before, between, after] = states.map(|state| state.get(slot));
    !after.meets(between) && after.meets(before)
}
