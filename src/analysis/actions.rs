//! What each action can do to the state. This follows the `lower` module, for sets of values.

use super::sets::SlotSet;
use super::state::{State, Test, counted_places, held_places};
use super::{ByteSet, Effects, Tables};
use crate::ir::{
    Action, FlagId, Game, ObjectId, Obstacle, Operand, PauseFunction, PauseSelector, Phrase, Slot,
    StateLayout, Step, WordId,
};

/// Whether nothing after an action runs, in its rule or in its table.
pub(crate) fn always_ends_table(game: &Game, action: Action) -> bool {
    use Action::*;
    matches!(action, Describe | End | Done | Okay | Save | Load)
        || (action == Inventory && game.interpreter.turn.inventory_ends_table)
}

/// The lowest second word that an AUTO action accepts, or `None` for any other action.
pub(crate) fn lowest_automatic_word(game: &Game, action: Action) -> Option<u8> {
    match action {
        Action::AutoGet | Action::AutoDrop => Some(0),
        Action::AutoWear | Action::AutoRemove => Some(game.interpreter.objects.first_wearable),
        _ => None,
    }
}

/// The object on which an AUTO action works, for a second word.
pub(crate) fn automatic_object(game: &Game, action: Action, noun: WordId) -> Option<ObjectId> {
    let lowest = lowest_automatic_word(game, action)?;
    let named = game.objects.iter().find(|(_, object)| object.word == noun);
    named.filter(|_| noun.0 >= lowest && noun != WordId::ANY).map(|(id, _)| id)
}

/// The bytes that an action can change, other than by loading a position.
pub(super) fn changed_by(game: &Game, action: Action) -> SlotSet {
    use Action::*;
    let (interpreter, mut slots) = (&game.interpreter, SlotSet::default());
    let (state, count) = (&interpreter.state, interpreter.flags.carried_count);
    match action {
        Goto(_) => slots.extend([state.room]),
        Set(flag) | Clear(flag) | Let(flag, _) => slots.extend([state.flag(flag)]),
        Plus(flag, _) | Minus(flag, _) | Add(flag, _) | Subtract(flag, _) => {
            slots.extend([state.flag(flag)].into_iter().chain(high_byte(game, flag)));
        }
        DropAll | AutoGet | AutoDrop | AutoWear | AutoRemove => {
            slots.extend(game.objects.keys().map(|id| state.object(id)).chain([state.flag(count)]));
        }
        Pause(_) => {
            if let PauseSelector::Flag(flag) = interpreter.pause.selector {
                slots.extend([state.flag(flag)]);
            }
            slots.extend(state.font.into_iter().chain(state.carry_limit));
        }
        MachineCode(..) => slots = SlotSet::ALL,
        _ => {
            for operand in Step::Do(action).operands() {
                if let Operand::Object(object) = operand {
                    slots.extend([state.object(object), state.flag(count)]);
                }
            }
        }
    }
    slots
}

/// Where arithmetic on a flag carries to.
fn high_byte(game: &Game, flag: FlagId) -> Option<Slot> {
    let first = game.interpreter.flags.first_wide?;
    (flag >= first).then(|| Slot(game.interpreter.state.flag(flag).0 + 1))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Move {
    Get,
    Drop,
    Wear,
    Remove,
}

/// Runs the steps of one rule.
pub(super) struct Run<'a> {
    tables: &'a Tables<'a>,
    layout: &'a StateLayout,
    pub(super) state: State<'a>,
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
                Step::Do(action) => run.act(action) && !always_ends_table(tables.game, action),
            };
            if !goes_on {
                run.effects.last_step = Some(index);
                break;
            }
        }
        run
    }

    /// Returns false if the action must fail, or must stop the rule for another reason.
    fn act(&mut self, action: Action) -> bool {
        let (layout, places) = (self.layout, self.tables.game.interpreter.objects.places);
        let of = ByteSet::of;
        match action {
            Action::Get(object) => return self.move_one(Move::Get, object),
            Action::Drop(object) => return self.move_one(Move::Drop, object),
            Action::Wear(object) => return self.move_one(Move::Wear, object),
            Action::Remove(object) => return self.move_one(Move::Remove, object),
            Action::AutoGet => return self.move_named(Move::Get, action),
            Action::AutoDrop => return self.move_named(Move::Drop, action),
            Action::AutoWear => return self.move_named(Move::Wear, action),
            Action::AutoRemove => return self.move_named(Move::Remove, action),
            Action::Pause(operand) => return self.pause(operand),
            Action::DropAll => self.drop_all(),
            Action::Destroy(object) => self.place(object, of(places.not_created)),
            Action::Create(object) => self.place(object, self.state.rooms()),
            Action::Place(object, place) => self.place(object, of(places.encode(place))),
            Action::Swap(first, second) => {
                let (first, second) = (layout.object(first), layout.object(second));
                let first_places = self.state.get(first);
                self.write(first, self.state.get(second));
                self.write(second, first_places);
            }
            Action::Goto(room) => self.write(layout.room, of(room.0)),
            Action::Set(flag) => self.write(layout.flag(flag), of(u8::MAX)),
            Action::Clear(flag) => self.write(layout.flag(flag), of(0)),
            Action::Let(flag, value) => self.write(layout.flag(flag), of(value)),
            Action::Plus(flag, amount) => self.count(flag, of(amount), true),
            Action::Minus(flag, amount) => self.count(flag, of(amount), false),
            Action::Add(flag, other) => self.count(flag, self.state.get(layout.flag(other)), true),
            Action::Subtract(flag, other) => {
                self.count(flag, self.state.get(layout.flag(other)), false);
            }
            Action::Describe | Action::Save | Action::RamLoad => self.effects.describes = true,
            Action::Load => (self.effects.loads, self.effects.describes) = (true, true),
            // The operating system may be told to run another program.
            Action::End | Action::SystemCommand(_) => self.effects.ends_game = true,
            // No engine runs machine code, but the original does, and it can do anything.
            Action::MachineCode(..) => {
                self.effects.ends_game = true;
                (0..StateLayout::BYTES as u16).for_each(|n| self.write(Slot(n), ByteSet::ALL));
            }
            Action::Inventory
            | Action::Quit
            | Action::Done
            | Action::Okay
            | Action::AnyKey
            | Action::RamSave
            | Action::Turns
            | Action::Score
            | Action::ClearScreen
            | Action::Paper(_)
            | Action::Ink(_)
            | Action::Palette(..)
            | Action::Border(_)
            | Action::Message(_)
            | Action::Fragment(_)
            | Action::SystemMessage(_)
            | Action::Print(_)
            | Action::Beep(..)
            | Action::Sound(..)
            | Action::Music(..)
            | Action::Sid(..)
            | Action::Volume(_) => {}
        }
        true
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

    fn count(&mut self, flag: FlagId, amounts: ByteSet, adds: bool) {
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
        self.layout.flag(self.tables.game.interpreter.flags.carried_count)
    }

    /// The count is never checked against the objects and can wrap, so it is not followed.
    fn lose_count(&mut self) {
        self.write(self.count_slot(), ByteSet::ALL);
    }

    fn place(&mut self, object: ObjectId, destinations: ByteSet) {
        let slot = self.layout.object(object);
        if self.state.get(slot).meets(counted_places(&self.tables.game.interpreter)) {
            self.lose_count();
        }
        self.write(slot, destinations);
    }

    /// An object at the code that ends the list stops it, so any object may stay where it is.
    fn drop_all(&mut self) {
        let game = self.tables.game;
        self.write(self.count_slot(), ByteSet::of(0));
        for slot in game.objects.keys().map(|object| self.layout.object(object)) {
            self.tables.spend_on(&self.state);
            if self.state.get(slot).meets(held_places(&game.interpreter)) {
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
            self.write(slot, self.destinations(how));
            self.lose_count();
        }
        succeeds
    }

    fn move_named(&mut self, how: Move, action: Action) -> bool {
        let lowest = lowest_automatic_word(self.tables.game, action).unwrap_or(0);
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
            self.maybe_write(self.layout.object(*object), self.destinations(how));
            self.lose_count();
        }
        !movable.is_empty()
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
        let rules = &self.tables.game.interpreter.pause;
        let selector = match rules.selector {
            PauseSelector::Flag(flag) => Some(self.layout.flag(flag)),
            PauseSelector::Operand => None,
        };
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
