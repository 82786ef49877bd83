//! Runs a rule's actions on sets of values, as the code from `lower` does on single values.

use super::meaning::{Amount, Control, Meaning, Move, Sign, high_byte};
use super::state::{State, Test, counted_places, held_places};
use super::{ByteSet, Effects, Tables, count_slot, selector_slot};
use crate::ir::{FlagId, ObjectId, Obstacle, PauseFunction, Phrase, Slot, StateLayout, Step};

/// One rule as it runs, and then its result.
pub(super) struct Run<'a> {
    tables: &'a Tables<'a>,
    layout: &'a StateLayout,
    pub(super) state: State<'a>,
    /// Every value that it has written, including those that a later step overwrote.
    pub(super) writes: Vec<(Slot, ByteSet)>,
    pub(super) effects: Effects,
}

impl<'a> Run<'a> {
    /// Runs the steps from `first` on, as far as they can go.
    pub(super) fn of(tables: &'a Tables, state: State<'a>, steps: &[Step], first: usize) -> Self {
        let interpreter = &tables.game.interpreter;
        let effects = Effects { rooms: state.rooms(), ..Effects::default() };
        let mut run =
            Self { tables, layout: &interpreter.state, state, writes: Vec::new(), effects };
        for (index, step) in steps.iter().enumerate().skip(first) {
            let goes_on = match *step {
                _ if !tables.spend_on(&run.state) => false,
                Step::If(condition) => run.state.assume(Test::new(condition, interpreter)),
                Step::Do(action) => run.act(Meaning::of(action, tables.game)),
            };
            if !goes_on {
                run.effects.last_step = Some(index);
                break;
            }
        }
        run
    }

    /// Returns whether the rule can go on to its next step.
    fn act(&mut self, meaning: Meaning) -> bool {
        match meaning {
            Meaning::Move(how, object) => return self.move_one(how, object),
            Meaning::MoveNamed(how) => return self.move_named(how),
            Meaning::Pause(operand) => return self.pause(operand),
            Meaning::DropAll => self.drop_all(),
            Meaning::Place(object, Some(code)) => self.place(object, ByteSet::of(code)),
            Meaning::Place(object, None) => self.place(object, self.state.rooms()),
            Meaning::Swap(first, second) => {
                self.effects.taken = self.effects.taken - [first.0, second.0].into_iter().collect();
                let (first, second) = (self.layout.object(first), self.layout.object(second));
                let first_places = self.state.get(first);
                self.write(first, self.state.get(second));
                self.write(second, first_places);
            }
            Meaning::Store(slot, value) => self.write(slot, ByteSet::of(value)),
            Meaning::Count(flag, sign, amount) => self.count(flag, sign, amount),
            Meaning::MachineCode => {
                self.effects.ends_game = true;
                (0..StateLayout::BYTES as u16).for_each(|n| self.write(Slot(n), ByteSet::ALL));
            }
            Meaning::Control(control) => match control {
                Control::GoOn | Control::Confirm | Control::Done => {}
                Control::Describe | Control::RamLoad => self.effects.describes = true,
                Control::Load => (self.effects.loads, self.effects.describes) = (true, true),
                Control::EndGame | Control::SystemCommand => self.effects.ends_game = true,
            },
        }
        !meaning.always_ends_table()
    }

    fn write(&mut self, slot: Slot, values: ByteSet) {
        self.tables.spend_on(&self.state);
        if slot == self.layout.room {
            self.effects.destinations |= values;
        }
        self.state.set(slot, values);
        match self.writes.iter_mut().find(|write| write.0 == slot) {
            Some(write) => write.1 |= values,
            None => self.writes.push((slot, values)),
        }
    }

    fn maybe_write(&mut self, slot: Slot, values: ByteSet) {
        self.write(slot, self.state.get(slot) | values);
    }

    fn count(&mut self, flag: FlagId, sign: Sign, amount: Amount) {
        let amounts = match amount {
            Amount::Constant(value) => ByteSet::of(value),
            Amount::Flag(other) => self.state.get(self.layout.flag(other)),
        };
        let adds = sign == Sign::Plus;
        let (slot, high) = (self.layout.flag(flag), high_byte(self.tables.game, flag));
        let (before, mut after) = (self.state.get(slot), ByteSet::NONE);
        self.tables.spend(amounts.len());
        for amount in amounts.iter() {
            after |= match (high, adds) {
                (None, true) => before.saturating_add(amount),
                (None, false) => before.saturating_sub(amount),
                (Some(_), true) => before.wrapping_add(amount),
                (Some(_), false) => before.wrapping_add(amount.wrapping_neg()),
            };
        }
        self.write(slot, after);
        let most = amounts.highest().unwrap_or(0);
        let overflowing = if adds { ByteSet::above(u8::MAX - most) } else { ByteSet::below(most) };
        if let Some(high) = high.filter(|_| before.meets(overflowing)) {
            self.write(high, ByteSet::ALL);
        }
    }

    fn count_slot(&self) -> Slot {
        count_slot(&self.tables.game.interpreter)
    }

    /// Lets the count of carried objects have any value. The interpreter never checks it against
    /// the objects, and it can wrap round, so tracking it would rule out nothing.
    fn lose_count(&mut self) {
        self.write(self.count_slot(), ByteSet::ALL);
    }

    fn place(&mut self, object: ObjectId, destinations: ByteSet) {
        let (slot, interpreter) = (self.layout.object(object), &self.tables.game.interpreter);
        let (from, held) = (self.state.get(slot), held_places(interpreter));
        if from.meets(counted_places(interpreter)) {
            self.lose_count();
        }
        let rooms = destinations - held - ByteSet::of(interpreter.objects.places.not_created);
        if (from - held).is_empty() && !rooms.is_empty() {
            self.note_move(Move::Drop, object);
        }
        self.effects.taken = self.effects.taken - ByteSet::of(object.0);
        self.write(slot, destinations);
    }

    /// DROPALL stops at an object whose place is the end-of-list marker, so any may stay held.
    fn drop_all(&mut self) {
        let game = self.tables.game;
        self.write(self.count_slot(), ByteSet::of(0));
        for object in game.objects.keys() {
            let slot = self.layout.object(object);
            self.tables.spend_on(&self.state);
            if self.state.get(slot).meets(held_places(&game.interpreter)) {
                self.note_move(Move::Drop, object);
                self.maybe_write(slot, self.state.rooms());
            }
        }
    }

    fn move_one(&mut self, how: Move, object: ObjectId) -> bool {
        let from = self.places_to_move_from(how, object);
        let slot = self.layout.object(object);
        let must_be_here = self.checks(how).iter().any(|check| check.0 == Obstacle::NotHere);
        let succeeds = self.state.assume(Test::Within(slot, from))
            && (!must_be_here || self.state.assume(Test::Presence(object, true)));
        if succeeds {
            self.note_move(how, object);
            self.write(slot, self.destinations(how));
            self.lose_count();
        }
        succeeds
    }

    fn move_named(&mut self, how: Move) -> bool {
        let lowest = how.lowest_word(self.tables.game);
        let nouns = self.state.get(self.layout.noun) - ByteSet::below(lowest);
        self.tables.spend(self.tables.named_objects.len() * (1 + self.state.size()));
        let movable: Vec<ObjectId> = (self.tables.named_objects.iter())
            .filter(|(word, _)| nouns.contains(word.0))
            .map(|(_, object)| *object)
            .filter(|object| !self.places_to_move_from(how, *object).is_empty())
            .collect();
        if let [only] = movable[..] {
            return self.move_one(how, only);
        }
        for object in &movable {
            self.note_move(how, *object);
            self.maybe_write(self.layout.object(*object), self.destinations(how));
            self.lose_count();
        }
        !movable.is_empty()
    }

    fn note_move(&mut self, how: Move, object: ObjectId) {
        match how {
            Move::Get => self.effects.taken |= ByteSet::of(object.0),
            Move::Drop => self.effects.dropped |= ByteSet::of(object.0),
            Move::Wear => self.effects.taken = self.effects.taken - ByteSet::of(object.0),
            Move::Remove => {}
        }
    }

    fn checks(&self, how: Move) -> &'static [(Obstacle, Phrase)] {
        let rules = &self.tables.game.interpreter.objects;
        match how {
            Move::Get => rules.get,
            Move::Drop => rules.drop,
            Move::Wear => rules.wear,
            Move::Remove => rules.remove,
        }
    }

    fn destinations(&self, how: Move) -> ByteSet {
        let places = &self.tables.game.interpreter.objects.places;
        match how {
            Move::Get | Move::Remove => ByteSet::of(places.carried),
            Move::Wear => ByteSet::of(places.worn),
            Move::Drop => self.state.rooms(),
        }
    }

    /// The object's places from which no check is sure to refuse the move.
    fn places_to_move_from(&self, how: Move, object: ObjectId) -> ByteSet {
        let game = self.tables.game;
        let (places, held) = (&game.interpreter.objects.places, held_places(&game.interpreter));
        let worn = ByteSet::of(places.worn);
        let counts = self.state.get(self.count_slot());
        let limits = (self.layout.carry_limit)
            .map_or(ByteSet::of(game.carry_limit), |slot| self.state.get(slot));
        let is_full = counts.lowest() >= limits.highest();
        let refused = |obstacle| match obstacle {
            Obstacle::Held => held,
            Obstacle::NotHeld => !held,
            Obstacle::NotHere => !self.state.rooms(),
            Obstacle::Worn => worn,
            Obstacle::NotWorn => !worn,
            Obstacle::NeitherCarriedNorWorn => !(worn | ByteSet::of(places.carried)),
            Obstacle::Full if is_full => ByteSet::ALL,
            Obstacle::ExactlyFull if is_full && counts == limits => ByteSet::ALL,
            Obstacle::WornAndFull if is_full => worn,
            Obstacle::Full | Obstacle::ExactlyFull | Obstacle::WornAndFull => ByteSet::NONE,
        };
        let start = self.state.get(self.layout.object(object));
        self.checks(how).iter().fold(start, |places, check| places - refused(check.0))
    }

    fn pause(&mut self, operand: u8) -> bool {
        let interpreter = &self.tables.game.interpreter;
        let (rules, selector) = (&interpreter.pause, selector_slot(interpreter));
        let selected = selector.map_or(ByteSet::of(operand), |slot| self.state.get(slot));
        let (mut waiting, mut returns) = (selected, false);
        for (value, function) in rules.functions.iter().filter(|(n, _)| selected.contains(*n)) {
            waiting = waiting - ByteSet::of(*value);
            returns |= self.pause_function(*function, operand);
        }
        if let Some(slot) = selector.filter(|_| waiting != selected) {
            self.write(slot, waiting | ByteSet::of(0));
        }
        returns || !waiting.is_empty()
    }

    /// Returns whether the rule can go on afterwards.
    fn pause_function(&mut self, function: PauseFunction, operand: u8) -> bool {
        use PauseFunction::*;
        let changed = match function {
            FirstFont | SecondFont => self.layout.font,
            SetCarryLimit | RaiseCarryLimit | LowerCarryLimit => self.layout.carry_limit,
            NewGame | Exit => {
                self.effects.ends_game = true;
                return false;
            }
            RamSave | RamLoad | RamSaveOrLoad { .. } => {
                self.effects.describes = true;
                return function == RamLoad || function == RamSaveOrLoad { load: operand };
            }
            Nothing | Sound | ClearScreen | ObjectsHeading { .. } | SwitchPictures | TapeFlag => {
                None
            }
        };
        changed.into_iter().for_each(|slot| self.write(slot, ByteSet::ALL));
        true
    }
}
