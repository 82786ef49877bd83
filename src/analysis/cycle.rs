//! What the interpreter does to the state by itself: new games, words, timers and exits.

use super::state::{Values, counted_places, dark_values};
use super::{ByteSet, Tables, count_slot, turn_slots};
use crate::ir::{FlagId, Game, Lighting, RoomId, Slot, WordId};

/// A byte that a new game does not set holds whatever was in memory.
pub(super) fn new_game(game: &Game) -> Values {
    let interpreter = &game.interpreter;
    let (layout, flags) = (&interpreter.state, &interpreter.flags);
    let places = &interpreter.objects.places;
    let mut values = Values::anything();
    let mut set = |slot: Slot, value: u8| values.set(slot, ByteSet::of(value));
    (0..layout.flag_count).for_each(|flag| set(layout.flag(FlagId(flag)), 0));
    [layout.room, layout.verb, layout.noun].into_iter().for_each(|slot| set(slot, 0));
    if flags.dark_when_zero {
        set(layout.flag(flags.darkness), u8::MAX);
    }
    let mut count = 0_u8;
    for (id, object) in game.objects.iter() {
        let place = places.encode(object.start);
        set(layout.object(id), place);
        count = count.wrapping_add(counted_places(interpreter).contains(place).into());
    }
    set(count_slot(interpreter), count);
    let after_objects = Slot(layout.first_object.0 + game.objects.len() as u16);
    places.list_end.into_iter().for_each(|end| set(after_objects, end));
    layout.carry_limit.into_iter().for_each(|slot| set(slot, game.carry_limit));
    layout.font.into_iter().for_each(|slot| set(slot, 0));
    values
}

/// Adds what the turn cycle can make of some values, and returns whether that is anything new.
pub(super) fn add_turns(tables: &Tables<'_>, values: &mut Values, exits: &mut Exits) -> bool {
    let interpreter = &tables.game.interpreter;
    let (layout, flags) = (&interpreter.state, &interpreter.flags);
    let mut grew = false;

    let extra_words = flags.extra_words.into_iter().flatten().map(|flag| layout.flag(flag));
    for slot in [layout.verb, layout.noun].into_iter().chain(extra_words) {
        grew |= values.add(slot, tables.typed_words | ByteSet::of(WordId::ANY.0));
    }
    for slot in turn_slots(interpreter) {
        grew |= values.add(slot, ByteSet::ALL);
    }
    if let Some(flag) = flags.described {
        grew |= values.add(layout.flag(flag), ByteSet::of(u8::MAX));
    }
    if let Some(slot) = interpreter.pictures.map(|pictures| layout.flag(pictures.control)) {
        grew |= values.add(slot, values.get(slot).iter().map(|value| value & 0x7F).collect());
    }
    let can_be_dark = values.get(layout.flag(flags.darkness)).meets(dark_values(interpreter));
    for timer in flags.timers.iter().filter(|timer| timer.when == Lighting::Any || can_be_dark) {
        let slot = layout.flag(timer.flag);
        grew |= values.add(slot, ByteSet::below(values.get(slot).highest().unwrap_or(0)));
    }
    tables.spend(64);
    grew | values.add(layout.room, exits.follow(tables, values))
}

/// The rooms whose exits have been followed, and the first words with which that was done.
#[derive(Default)]
pub(super) struct Exits {
    followed: ByteSet,
    verbs: ByteSet,
}

impl Exits {
    /// Every room that exits lead to from the rooms that are possible so far.
    fn follow(&mut self, tables: &Tables<'_>, values: &Values) -> ByteSet {
        let layout = &tables.game.interpreter.state;
        if self.verbs != values.get(layout.verb) {
            *self = Self { followed: ByteSet::NONE, verbs: values.get(layout.verb) };
        }
        let mut reached = values.get(layout.room);
        while let Some(room) = (reached - self.followed).lowest() {
            reached |= destinations(tables, values, RoomId(room));
            self.followed |= ByteSet::of(room);
        }
        reached
    }
}

/// Where a room's exits lead. Only the first exit for each word counts.
pub(super) fn destinations(tables: &Tables<'_>, values: &Values, room: RoomId) -> ByteSet {
    let interpreter = &tables.game.interpreter;
    let mut words = match interpreter.turn.exits_first {
        true => tables.typed_words,
        false => values.get(interpreter.state.verb),
    };
    let exits = tables.game.rooms.get(room).map_or(&[][..], |room| &room.exits);
    tables.spend(1 + exits.len());
    let mut destinations = ByteSet::NONE;
    for exit in exits {
        if words.contains(exit.word.0) {
            destinations |= ByteSet::of(exit.to.0);
            words = words - ByteSet::of(exit.word.0);
        }
    }
    destinations
}
