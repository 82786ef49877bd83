//! What is known about the state at one point in one rule.

use std::cell::RefCell;

use smallvec::SmallVec;

use super::ByteSet;
use super::sets::SlotSet;
use crate::ir::{Condition, Interpreter, ObjectId, Slot, StateLayout};

/// The values that each byte of the state can have.
pub(super) struct Values {
    sets: Box<[ByteSet; StateLayout::BYTES]>,
    /// The bytes that a [`State`] has looked up since the last [`Self::take_read`].
    read: RefCell<SlotSet>,
    /// The bytes that have gained a value since the last [`Self::take_grown`].
    grown: SlotSet,
}

impl Values {
    pub(super) fn anything() -> Self {
        let sets = Box::new([ByteSet::ALL; StateLayout::BYTES]);
        Self { sets, read: RefCell::default(), grown: SlotSet::default() }
    }

    #[inline]
    pub(super) fn get(&self, slot: Slot) -> ByteSet {
        self.sets[usize::from(slot.0)]
    }

    #[inline]
    fn read(&self, slot: Slot) -> ByteSet {
        self.read.borrow_mut().insert(slot);
        self.get(slot)
    }

    pub(super) fn set(&mut self, slot: Slot, values: ByteSet) {
        self.sets[usize::from(slot.0)] = values;
    }

    pub(super) fn lacks(&self, slot: Slot, values: ByteSet) -> bool {
        !(values - self.get(slot)).is_empty()
    }

    /// Adds values to a byte's set, and returns whether any of them is new.
    pub(super) fn add(&mut self, slot: Slot, values: ByteSet) -> bool {
        let is_new = self.lacks(slot, values);
        if is_new {
            self.sets[usize::from(slot.0)] |= values;
            self.grown.insert(slot);
        }
        is_new
    }

    pub(super) fn take_read(&mut self) -> SlotSet {
        self.read.take()
    }

    pub(super) fn take_grown(&mut self) -> SlotSet {
        std::mem::take(&mut self.grown)
    }
}

/// A condition, or the matching of a word, as what it asks of the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    /// A byte has one of these values.
    Within(Slot, ByteSet),
    /// Whether an object is present depends on two bytes: its place and the room.
    Presence(ObjectId, bool),
    /// Passes this many times in a hundred.
    Chance(u8),
}

impl Test {
    pub(crate) fn new(condition: Condition, interpreter: &Interpreter) -> Self {
        let (state, places) = (&interpreter.state, &interpreter.objects.places);
        let room = |values| Self::Within(state.room, values);
        let place = |object, values| Self::Within(state.object(object), values);
        let flag = |flag, values| Self::Within(state.flag(flag), values);
        let of = ByteSet::of;
        match condition {
            Condition::At(id) => room(of(id.0)),
            Condition::NotAt(id) => room(!of(id.0)),
            Condition::AtGreater(id) => room(ByteSet::above(id.0)),
            Condition::AtLess(id) => room(ByteSet::below(id.0)),
            Condition::Present(object) => Self::Presence(object, true),
            Condition::Absent(object) => Self::Presence(object, false),
            Condition::Worn(object) => place(object, of(places.worn)),
            Condition::NotWorn(object) => place(object, !of(places.worn)),
            Condition::Carried(object) => place(object, of(places.carried)),
            Condition::NotCarried(object) => place(object, !of(places.carried)),
            Condition::Created(object) => place(object, !of(places.not_created)),
            Condition::Destroyed(object) => place(object, of(places.not_created)),
            Condition::Chance(percent) => {
                Self::Chance(interpreter.turn.highest_passing_roll(percent))
            }
            Condition::Zero(id) => flag(id, of(0)),
            Condition::NotZero(id) => flag(id, !of(0)),
            Condition::Equal(id, value) => flag(id, of(value)),
            Condition::NotEqual(id, value) => flag(id, !of(value)),
            Condition::Greater(id, value) => flag(id, ByteSet::above(value)),
            Condition::Less(id, value) => flag(id, ByteSet::below(value)),
        }
    }

    #[inline]
    pub(super) fn negated(self) -> Self {
        match self {
            Self::Within(slot, values) => Self::Within(slot, !values),
            Self::Presence(object, present) => Self::Presence(object, !present),
            Self::Chance(percent) => Self::Chance(100_u8.saturating_sub(percent)),
        }
    }

    pub(crate) fn slots(self, state: &StateLayout) -> impl Iterator<Item = Slot> {
        let slots = match self {
            Self::Within(slot, _) => [Some(slot), None],
            Self::Presence(object, _) => [Some(state.object(object)), Some(state.room)],
            Self::Chance(_) => [None, None],
        };
        slots.into_iter().flatten()
    }
}

/// The places that count as being with the player.
pub(crate) fn held_places(interpreter: &Interpreter) -> ByteSet {
    let places = &interpreter.objects.places;
    let list_end = places.list_end.map_or(ByteSet::NONE, ByteSet::of);
    ByteSet::of(places.worn) | ByteSet::of(places.carried) | list_end
}

/// The places that the count of carried objects includes.
pub(super) fn counted_places(interpreter: &Interpreter) -> ByteSet {
    match interpreter.objects.worn_is_counted {
        true => held_places(interpreter),
        false => ByteSet::of(interpreter.objects.places.carried),
    }
}

/// The values of the darkness flag that mean dark.
pub(crate) fn dark_values(interpreter: &Interpreter) -> ByteSet {
    if interpreter.flags.dark_when_zero { ByteSet::of(0) } else { !ByteSet::of(0) }
}

/// The states that are possible at one step of a rule: those that are possible anywhere, narrowed
/// by the conditions that have held and updated by the actions that have run.
#[derive(Clone)]
pub(super) struct State<'a> {
    interpreter: &'a Interpreter,
    anywhere: &'a Values,
    /// The bytes whose sets replace those of `anywhere`.
    known: Vec<(Slot, ByteSet)>,
    /// The objects that are known to be present, or to be absent.
    presence: SmallVec<[(ObjectId, bool); 8]>,
}

impl<'a> State<'a> {
    pub(super) fn new(interpreter: &'a Interpreter, anywhere: &'a Values) -> Self {
        Self { interpreter, anywhere, known: Vec::with_capacity(8), presence: SmallVec::new() }
    }

    /// How many facts it holds, which is what a look-up costs.
    pub(super) fn size(&self) -> usize {
        self.known.len() + self.presence.len()
    }

    pub(super) fn facts_of_presence(&self) -> usize {
        self.presence.len()
    }

    pub(super) fn knows_the_same_as(&self, other: &Self) -> bool {
        self.known == other.known
    }

    pub(super) fn has_learnt(&self, slot: Slot) -> bool {
        self.known.iter().any(|known| known.0 == slot)
    }

    #[inline]
    pub(super) fn get(&self, slot: Slot) -> ByteSet {
        let known = self.known.iter().find(|known| known.0 == slot);
        known.map_or_else(|| self.anywhere.read(slot), |known| known.1)
    }

    #[inline]
    pub(super) fn rooms(&self) -> ByteSet {
        self.get(self.interpreter.state.room)
    }

    /// Changes a byte, and forgets what depended on it.
    pub(super) fn set(&mut self, slot: Slot, values: ByteSet) {
        let layout = &self.interpreter.state;
        self.presence.retain(|(object, _)| slot != layout.room && slot != layout.object(*object));
        self.learn(slot, values);
    }

    #[inline]
    pub(super) fn can_pass(&self, test: Test) -> bool {
        match test {
            Test::Within(slot, values) => self.get(slot).meets(values),
            Test::Presence(object, present) => {
                !self.presence.contains(&(object, !present))
                    && !self.places_if(object, present).is_empty()
            }
            Test::Chance(percent) => percent > 0,
        }
    }

    /// Keeps only the states that pass a test, and returns whether there are any.
    pub(super) fn assume(&mut self, test: Test) -> bool {
        if !self.can_pass(test) {
            return false;
        }
        match test {
            Test::Within(slot, values) => self.learn(slot, self.get(slot) & values),
            Test::Presence(object, present) if self.presence.contains(&(object, present)) => {}
            Test::Presence(object, present) => self.presence.push((object, present)),
            Test::Chance(_) => {}
        }
        (0..self.presence.len()).all(|index| self.reconcile(self.presence[index]))
    }

    /// Narrows an object's place and the player's room to agree with its presence or absence.
    fn reconcile(&mut self, (object, present): (ObjectId, bool)) -> bool {
        let places = self.places_if(object, present);
        let rooms = match present {
            true if !places.meets(held_places(self.interpreter)) => self.rooms() & places,
            false if places.only().is_some() => self.rooms() - places,
            _ => self.rooms(),
        };
        self.learn(self.interpreter.state.object(object), places);
        self.learn(self.interpreter.state.room, rooms);
        !places.is_empty() && !rooms.is_empty()
    }

    fn places_if(&self, object: ObjectId, present: bool) -> ByteSet {
        let places = self.get(self.interpreter.state.object(object));
        let (held, rooms) = (held_places(self.interpreter), self.rooms());
        match present {
            true => places & (held | rooms),
            false if rooms.only().is_some() => places - held - rooms,
            false => places - held,
        }
    }

    fn learn(&mut self, slot: Slot, values: ByteSet) {
        match self.known.iter_mut().find(|known| known.0 == slot) {
            Some(known) => known.1 = values,
            None => self.known.push((slot, values)),
        }
    }
}
