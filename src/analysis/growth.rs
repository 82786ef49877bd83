//! Grows the sets of possible values to their fixed point, with a worklist of rules.
//!
//! A rule is run again only when a byte that its last run looked at has gained a value. Rules that
//! have run before wait until no other can, since they mostly copy sets that are still growing.

use super::meaning::{Amount, Meaning, Move, Sign, high_byte};
use super::sets::SlotSet;
use super::{ByteSet, Possible, Test, TooComplex, count_slot, cycle};
use crate::ir::{RuleKey, Slot, StateLayout, Step};

/// Rules are numbered through both tables.
struct Worklist {
    /// Those that have never run, and then those that have.
    pending: [Vec<usize>; 2],
    has_run: Vec<bool>,
    is_pending: Vec<bool>,
    /// For each byte, the rules to run again when it grows.
    watchers: Vec<Vec<usize>>,
    /// For each rule, the bytes in whose list of watchers it stands.
    watched: Vec<SlotSet>,
}

impl Worklist {
    fn new(rules: usize) -> Self {
        Self {
            pending: [(0..rules).collect(), Vec::new()],
            has_run: vec![false; rules],
            is_pending: vec![true; rules],
            watchers: vec![Vec::new(); StateLayout::BYTES],
            watched: vec![SlotSet::default(); rules],
        }
    }

    fn watch(&mut self, rule: usize, slots: SlotSet) {
        let new = slots.without(&self.watched[rule]);
        new.iter().for_each(|slot| self.watchers[usize::from(slot.0)].push(rule));
        self.watched[rule] |= new;
    }

    fn wake(&mut self, grown: SlotSet) {
        for slot in grown.iter() {
            for rule in self.watchers[usize::from(slot.0)].drain(..) {
                self.watched[rule].remove(slot);
                if !std::mem::replace(&mut self.is_pending[rule], true) {
                    self.pending[usize::from(self.has_run[rule])].push(rule);
                }
            }
        }
    }
}

impl Possible<'_> {
    pub(super) fn grow(&mut self) -> Result<(), TooComplex> {
        let rules: Vec<_> =
            self.tables.game.all_rules().map(|(table, id, _)| (table, id)).collect();
        let (mut worklist, mut exits) = (Worklist::new(rules.len()), cycle::Exits::default());
        loop {
            while cycle::add_turns(self.tables, &mut self.values, &mut exits) {}
            worklist.wake(self.values.take_grown());
            let next = worklist.pending.iter_mut().find(|rules| !rules.is_empty());
            let Some(mut round) = next.map(std::mem::take) else { return Ok(()) };
            round.sort_unstable();
            for rule in round {
                let looked_at = self.add_writes(rules[rule], &mut worklist.has_run[rule]);
                worklist.wake(self.values.take_grown());
                worklist.is_pending[rule] = false;
                worklist.watch(rule, looked_at);
                self.tables.check_budget()?;
            }
        }
    }

    /// Runs a rule until it adds no more, and returns the bytes on which that result depends.
    fn add_writes(&mut self, key: RuleKey, has_run: &mut bool) -> SlotSet {
        let (tests, mut blocking) = (&self.tables.shape(key).tests, SlotSet::default());
        self.tables.spend(8 + tests.len());
        // Most visits end here, without the cost of a state.
        for test in tests {
            if let Test::Within(slot, values) = *test
                && !self.values(slot).meets(values)
            {
                blocking.insert(slot);
                return blocking;
            }
        }
        while !self.is_spent(key) {
            self.values.take_read();
            let Some(writes) = self.new_writes(key, has_run) else {
                return self.values.take_read();
            };
            for (slot, values) in writes {
                if self.values.add(slot, values) {
                    self.count_to_the_end(key, slot);
                }
            }
        }
        SlotSet::default()
    }

    /// What a rule writes, if any of that is new.
    fn new_writes(&self, key: RuleKey, has_run: &mut bool) -> Option<Vec<(Slot, ByteSet)>> {
        let writes = self.run(key).ok()?.writes;
        *has_run = true;
        writes.iter().any(|(slot, values)| self.values.lacks(*slot, *values)).then_some(writes)
    }

    pub(super) fn meanings(&self, key: RuleKey) -> impl Iterator<Item = Meaning> {
        let (game, steps) = (self.tables.game, self.tables.steps(key));
        self.tables.spend(steps.len());
        steps.iter().filter_map(move |step| match *step {
            Step::Do(action) => Some(Meaning::of(action, game)),
            Step::If(_) => None,
        })
    }

    /// Whether everything that a rule could write in any state is in the sets already.
    fn is_spent(&self, key: RuleKey) -> bool {
        let game = self.tables.game;
        let (layout, places) = (&game.interpreter.state, &game.interpreter.objects.places);
        let is_full = |slot| self.values(slot) == ByteSet::ALL;
        let has_moved = |object, code| {
            self.places(object).contains(code) && is_full(count_slot(&game.interpreter))
        };
        self.meanings(key).all(|meaning| match meaning {
            Meaning::Control(_) => true,
            Meaning::Store(slot, value) => self.values(slot).contains(value),
            Meaning::Count(flag, ..) => {
                is_full(layout.flag(flag)) && high_byte(game, flag).is_none_or(is_full)
            }
            Meaning::Move(Move::Get | Move::Remove, object) => has_moved(object, places.carried),
            Meaning::Move(Move::Wear, object) => has_moved(object, places.worn),
            Meaning::Place(object, Some(code)) => has_moved(object, code),
            Meaning::Pause(_) => game.interpreter.pause.functions.is_empty(),
            Meaning::Move(Move::Drop, _)
            | Meaning::Place(_, None)
            | Meaning::MoveNamed(_)
            | Meaning::Swap(..)
            | Meaning::DropAll
            | Meaning::MachineCode => false,
        })
    }

    /// A shortcut for a rule that adds a constant to a flag, or takes one from it, whatever the
    /// flag holds: the values that up to 255 further runs would add are added without them.
    fn count_to_the_end(&mut self, key: RuleKey, slot: Slot) {
        let (game, shape) = (self.tables.game, self.tables.shape(key));
        let is_its_change = |meaning: &Meaning| meaning.changed(game).contains(slot);
        let mut changes = self.meanings(key).filter(is_its_change);
        let changes_made = (changes.next(), changes.next());
        drop(changes);
        let (Some(Meaning::Count(flag, sign, Amount::Constant(mut amount))), None) = changes_made
        else {
            return;
        };
        let rivals = shape.rivals.iter().map(|id| self.tables.shape((key.0, *id)));
        if high_byte(game, flag).is_some()
            || shape.has_later_conditions
            || rivals.chain([shape]).any(|shape| shape.tested.contains(slot))
        {
            return;
        }
        // Each doubling of the amount doubles the number of runs that are covered.
        for _ in 0..=u8::BITS {
            let counted = match sign {
                Sign::Plus => self.values(slot).saturating_add(amount),
                Sign::Minus => self.values(slot).saturating_sub(amount),
            };
            self.values.add(slot, counted);
            amount = amount.saturating_mul(2);
        }
    }
}
