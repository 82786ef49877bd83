//! Cuts a state down to the bytes that can make a difference, so that more states compare equal and
//! more fit in memory. Proofs rely on this, so a byte is left out only if nothing can depend on it.

use std::collections::BTreeSet;

use super::outline::{LiveRule, Outline};
use crate::analysis::{Amount, Meaning, Test, count_slot, high_byte, selector_slot};
use crate::ir::{ObjectId, Slot, Step};
use crate::play::silent::State;

pub(super) struct Packing {
    pub(super) slots: Vec<Slot>,
    /// Holds the bytes that never change.
    template: State,
}

impl Packing {
    /// `rules` are all those whose firing can matter.
    pub(super) fn new(outline: &Outline, rules: &[&LiveRule]) -> Self {
        let (game, layout) = (outline.game, outline.layout());
        let flags = &game.interpreter.flags;
        // The interpreter itself reads each object's place, the byte that ends that list, the carry
        // limit, the room, and the flags for darkness, the number carried and PAUSE's function.
        let objects = (0..=game.objects.len() as u16).map(|n| Slot(layout.first_object.0 + n));
        let marks =
            game.objects.len() + usize::from(game.interpreter.objects.places.list_end.is_some());
        let mut read: BTreeSet<Slot> = objects.take(marks).chain(layout.carry_limit).collect();
        read.extend([layout.room, layout.flag(flags.darkness), count_slot(&game.interpreter)]);
        read.insert(layout.object(ObjectId::LIGHT));
        read.extend(selector_slot(&game.interpreter));
        for live in rules {
            // A command that is understood sets all its words before any Response rule sees them.
            let is_fresh =
                |slot: &Slot| live.is_response() && outline.word_slots().any(|s| s == *slot);
            read.extend(read_by(outline, live).into_iter().filter(|slot| !is_fresh(slot)));
        }
        // A low byte carries into a high one.
        let meanings = rules.iter().flat_map(|live| &live.meanings);
        let counted = meanings.filter_map(|meaning| match meaning {
            Meaning::Count(flag, ..) => Some((layout.flag(*flag), high_byte(game, *flag)?)),
            _ => None,
        });
        let turns = flags.turns.map(|low| (layout.flag(low), layout.flag(low.next())));
        for (low, high) in counted.chain(turns).collect::<BTreeSet<_>>().into_iter().rev() {
            if read.contains(&high) {
                read.insert(low);
            }
        }
        read.remove(&layout.verb);

        let mut template = State::BLANK;
        read.retain(|slot| {
            let only = outline.values(*slot).only();
            template.bytes[usize::from(slot.0)] = only.unwrap_or(0);
            only.is_none()
        });
        Self { slots: read.into_iter().collect(), template }
    }

    pub(super) fn pack(&self, state: &State) -> Box<[u8]> {
        let saves = u8::from(state.has_ram_save) | u8::from(state.has_saved) << 1;
        let bytes = self.slots.iter().map(|slot| state.byte(*slot));
        bytes.chain([state.tape_flag, state.heading, saves]).collect()
    }

    /// Gives a state that plays as the original would, though it may print another score.
    pub(super) fn unpack(&self, packed: &[u8]) -> State {
        let mut state = self.template.clone();
        for (slot, byte) in self.slots.iter().zip(packed) {
            state.bytes[usize::from(slot.0)] = *byte;
        }
        if let [.., tape_flag, heading, saves] = *packed {
            (state.tape_flag, state.heading) = (tape_flag, heading);
            (state.has_ram_save, state.has_saved) = (saves & 1 != 0, saves & 2 != 0);
        }
        state
    }
}

/// The bytes whose values decide what a rule does, besides those that the interpreter itself reads.
fn read_by(outline: &Outline, live: &LiveRule) -> Vec<Slot> {
    let (game, layout) = (outline.game, outline.layout());
    let mut slots = Vec::new();
    for step in &live.rule.steps {
        match *step {
            Step::If(it) => slots.extend(Test::new(it, &game.interpreter).slots(layout)),
            Step::Do(action) => match Meaning::of(action, game) {
                Meaning::Count(_, _, Amount::Flag(flag)) => slots.push(layout.flag(flag)),
                Meaning::Move(_, id) | Meaning::Place(id, _) => slots.push(layout.object(id)),
                Meaning::Swap(one, other) => slots.extend([one, other].map(|id| layout.object(id))),
                Meaning::MoveNamed(_) => slots.push(layout.noun),
                Meaning::Count(_, _, Amount::Constant(_))
                | Meaning::Control(_)
                | Meaning::Store(..)
                | Meaning::DropAll
                | Meaning::Pause(_)
                | Meaning::MachineCode => {}
            },
        }
    }
    slots
}
