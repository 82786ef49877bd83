//! Sorts each byte's values into classes that no rule tells apart. A feature is a byte with the class
//! of its value, and a state's signature is a hash of its features. The guided search uses them to
//! see whether a turn has changed anything that matters. No proof depends on them.

use super::outline::{LiveRule, Outline};
use super::packing::Packing;
use super::random::mix;
use crate::analysis::{ByteSet, Meaning, Sign, Test, turn_slots};
use crate::ir::{ObjectId, Slot, StateLayout};
use crate::play::silent::State;

/// A rule that can fire in no more rooms than this is taken to be about those rooms.
const FEW_ROOMS: usize = 4;

pub(super) struct Features {
    /// For each byte that matters, the class of each value.
    classes: Vec<(Slot, [u8; 256])>,
    room: Slot,
    /// The clocks, which are the flags that count up or down as turns pass, each with its direction.
    pub(super) clocks: Vec<(Slot, Sign)>,
    /// For each object, the rooms in which some rule cares whether it is put down.
    drop_rooms: Vec<ByteSet>,
}

impl Features {
    pub(super) fn new(outline: &Outline, rules: &[&LiveRule], packing: &Packing) -> Self {
        let (game, layout) = (outline.game, outline.layout());
        let (flags, places) = (&game.interpreter.flags, game.interpreter.objects.places);
        let timers = flags.timers.iter().map(|timer| (layout.flag(timer.flag), Sign::Minus));
        let turns = turn_slots(&game.interpreter).map(|slot| (slot, Sign::Plus));
        let mut clocks: Vec<_> = timers.chain(turns).collect();
        let mut sets: Vec<Vec<ByteSet>> = vec![Vec::new(); StateLayout::BYTES];
        let mut split = |slot: Slot, values| sets[usize::from(slot.0)].push(values);
        let (mut counters, mut drop_rooms) = (vec![layout.room], vec![ByteSet::NONE; 256]);

        for (id, object) in game.objects.iter() {
            let start = places.encode(object.start);
            for place in [places.carried, places.worn, places.not_created, start] {
                split(layout.object(id), ByteSet::of(place));
            }
        }
        for live in rules {
            let rooms = if live.rooms.len() <= FEW_ROOMS { live.rooms } else { ByteSet::NONE };
            for test in &live.tests {
                match *test {
                    Test::Within(slot, values) => {
                        split(slot, values);
                        let object = usize::from(slot.0.wrapping_sub(layout.first_object.0));
                        if object < game.objects.len() && !values.contains(places.carried) {
                            drop_rooms[object] |= rooms;
                        }
                    }
                    Test::Presence(object, _) => {
                        drop_rooms[object.number()] |= rooms;
                        split(layout.object(object), rooms);
                    }
                    Test::Chance(_) => {}
                }
            }
            for meaning in &live.meanings {
                match *meaning {
                    Meaning::Store(slot, value) => split(slot, ByteSet::of(value)),
                    Meaning::Place(id, place) => {
                        split(layout.object(id), place.map_or(rooms, ByteSet::of))
                    }
                    Meaning::Count(flag, sign, _) if live.takes_any_command() => {
                        clocks.push((layout.flag(flag), sign));
                    }
                    Meaning::Count(flag, ..) => counters.push(layout.flag(flag)),
                    _ => {}
                }
            }
        }
        clocks.retain(|(slot, _)| packing.slots.contains(slot));
        counters.retain(|slot| clocks.iter().all(|(clock, _)| clock != slot));
        counters.extend(layout.carry_limit);

        let kept = packing.slots.iter().filter(|slot| outline.word_slots().all(|it| it != **slot));
        let classes = kept.map(|slot| match counters.contains(slot) {
            true => (*slot, std::array::from_fn(|value| value as u8)),
            false => (*slot, partition(&sets[usize::from(slot.0)])),
        });
        Self { classes: classes.collect(), room: layout.room, clocks, drop_rooms }
    }

    /// A state's features, each as a number that no other byte or class shares.
    pub(super) fn of<'a>(&'a self, state: &'a State) -> impl Iterator<Item = u32> + 'a {
        self.classes.iter().map(|(slot, classes)| {
            u32::from(slot.0) << 8 | u32::from(classes[usize::from(state.byte(*slot))])
        })
    }

    /// A hash of every feature but the player's room.
    pub(super) fn signature(&self, state: &State) -> u64 {
        let others = self.of(state).filter(|feature| feature >> 8 != u32::from(self.room.0));
        others.map(|feature| mix(feature.into())).fold(0, u64::wrapping_add)
    }

    pub(super) fn is_clock(&self, slot: Slot) -> bool {
        self.clocks.iter().any(|(clock, _)| *clock == slot)
    }

    /// Whether some rule cares that the object is put down in this room.
    pub(super) fn drop_matters(&self, object: ObjectId, room: u8) -> bool {
        self.drop_rooms[object.number()].contains(room)
    }
}

/// Numbers the values from 0, so that two have the same number if they are in just the same sets.
pub(super) fn partition(sets: &[ByteSet]) -> [u8; 256] {
    let (mut classes, mut left) = ([0; 256], ByteSet::ALL);
    for number in 0..=u8::MAX {
        let Some(lowest) = left.lowest() else { break };
        let side = |set: &ByteSet| if set.contains(lowest) { *set } else { !*set };
        let class = sets.iter().fold(left, |class, set| class & side(set));
        for run in class.ranges() {
            classes[usize::from(*run.start())..=usize::from(*run.end())].fill(number);
        }
        left = left - class;
    }
    classes
}
