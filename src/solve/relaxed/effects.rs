//! Builds the half of the graph that says which facts each rule makes true.

use std::collections::HashMap;

use super::builder::Builder;
use super::{Counter, ENTERED, LIES_NEAR, Node, NodeId, TRUE};
use crate::analysis::{
    Amount, ByteSet, Control, Meaning, Move, Sign, Test, count_slot, held_places, named_object,
    selector_slot, turn_slots,
};
use crate::ir::{ObjectId, Slot, Step, WordId};
use crate::solve::outline::LiveRule;

/// Counting and swapping make facts about facts. Past this many, the new ones are taken to be true.
const MOST_FACTS: usize = 20_000;

/// What the rules write. It is linked to the facts last, since only then are they all known.
#[derive(Default)]
pub(super) struct Effects {
    /// Each node gives the byte one of some values.
    writes: HashMap<Slot, Vec<(NodeId, ByteSet)>>,
    /// Each node gives the byte the value of another, which is one of some values.
    copies: HashMap<Slot, Vec<(NodeId, Slot, ByteSet)>>,
}

/// How far one rule has got.
struct Progress<'a> {
    live: &'a LiveRule<'a>,
    /// The node that says that the rule gets this far.
    node: NodeId,
    rooms: ByteSet,
    written: HashMap<Slot, ByteSet>,
}

impl Builder<'_> {
    pub(super) fn actions(&mut self, live: &LiveRule, noun: WordId, node: NodeId) {
        let (game, layout) = (self.outline.game, self.outline.layout());
        let mut run = Progress { live, node, rooms: live.rooms, written: HashMap::new() };
        for step in &live.rule.steps[live.tests.len()..] {
            let meaning = match *step {
                Step::If(condition) => {
                    self.require(&mut run, Test::new(condition, &game.interpreter));
                    continue;
                }
                Step::Do(action) => Meaning::of(action, game),
            };
            match meaning {
                Meaning::Store(slot, value) => self.write(&mut run, slot, ByteSet::of(value)),
                Meaning::Place(id, Some(place)) => {
                    self.write(&mut run, layout.object(id), ByteSet::of(place))
                }
                Meaning::Place(id, None) => self.put_down(&mut run, id),
                Meaning::Move(how, id) => self.checked_move(&mut run, how, id),
                Meaning::MoveNamed(how) => match named_object(game, noun) {
                    Some(id) => self.checked_move(&mut run, how, id),
                    None => return,
                },
                Meaning::Swap(one, other) => self.swap(&mut run, one, other),
                Meaning::Count(flag, sign, amount) => {
                    self.count(&mut run, layout.flag(flag), sign, amount)
                }
                Meaning::DropAll => {
                    for id in game.objects.keys() {
                        let mut each = Progress { written: HashMap::new(), ..run };
                        self.checked_move(&mut each, Move::Drop, id);
                    }
                }
                Meaning::Control(Control::Load) => {
                    let saved = self.position.into_iter().flat_map(|it| &it.state);
                    for (slot, byte) in (0..).zip(saved) {
                        self.write(&mut run, Slot(slot), ByteSet::of(*byte));
                    }
                    return;
                }
                Meaning::Control(Control::Done | Control::Describe | Control::EndGame) => return,
                Meaning::Control(_) | Meaning::Pause(_) | Meaning::MachineCode => {}
            }
        }
    }

    fn require(&mut self, run: &mut Progress, test: Test) {
        if !matches!(test, Test::Within(slot, _) if run.written.contains_key(&slot)) {
            let inputs = vec![run.node, self.test(test, run.rooms)];
            run.node = self.all(inputs);
        }
    }

    fn checked_move(&mut self, run: &mut Progress, how: Move, object: ObjectId) {
        let interpreter = &self.outline.game.interpreter;
        let (slot, places) = (interpreter.state.object(object), interpreter.objects.places);
        let (carried, worn) = (ByteSet::of(places.carried), ByteSet::of(places.worn));
        match how {
            Move::Get if run.written.contains_key(&slot) => {}
            Move::Get => {
                let inputs = vec![run.node, self.lies_in(object, run.rooms)];
                run.node = self.all(inputs);
            }
            Move::Drop => self.require(run, Test::Within(slot, held_places(interpreter))),
            Move::Wear => self.require(run, Test::Within(slot, carried)),
            Move::Remove => self.require(run, Test::Within(slot, worn)),
        }
        match how {
            Move::Get | Move::Remove => self.write(run, slot, carried),
            Move::Wear => self.write(run, slot, worn),
            Move::Drop => self.put_down(run, object),
        }
    }

    fn put_down(&mut self, run: &mut Progress, object: ObjectId) {
        self.feed(LIES_NEAR + NodeId::from(object.0), run.node);
        self.write(run, self.outline.layout().object(object), run.rooms);
    }

    fn write(&mut self, run: &mut Progress, slot: Slot, values: ByteSet) {
        let layout = self.outline.layout();
        run.written.insert(slot, values);
        self.effects.writes.entry(slot).or_default().push((run.node, values));
        let Some(value) = values.only() else { return };
        let (entered, object) =
            (ENTERED + NodeId::from(value), slot.0.wrapping_sub(layout.first_object.0));
        if slot == layout.room {
            run.rooms = values;
            self.feed(entered, run.node);
        } else if usize::from(object) < self.outline.game.objects.len()
            && self.outline.values(layout.room).contains(value)
        {
            let is_near = self.all(vec![run.node, entered]);
            self.feed(LIES_NEAR + NodeId::from(object), is_near);
        }
    }

    fn swap(&mut self, run: &mut Progress, one: ObjectId, other: ObjectId) {
        let (layout, held) = (self.outline.layout(), held_places(&self.outline.game.interpreter));
        let known = [other, one].map(|from| run.written.remove(&layout.object(from)));
        for ((to, from), known) in [(one, other), (other, one)].into_iter().zip(known) {
            let (to_slot, from_slot) = (layout.object(to), layout.object(from));
            let mut values = known.unwrap_or(run.live.allows(from_slot));
            if known.is_none() && run.live.tests.contains(&Test::Presence(from, true)) {
                values = values & (held | run.live.rooms);
            }
            if values.meets(self.outline.values(layout.room)) {
                let is_near = self.all(vec![run.node, LIES_NEAR + NodeId::from(from.0)]);
                self.feed(LIES_NEAR + NodeId::from(to.0), is_near);
            }
            if known.is_some() {
                self.write(run, to_slot, values);
            } else {
                self.effects.copies.entry(to_slot).or_default().push((run.node, from_slot, values));
                // The rest of the rule is taken to find the object where it wants it.
                run.written.insert(to_slot, values);
            }
        }
    }

    fn count(&mut self, run: &mut Progress, slot: Slot, sign: Sign, amount: Amount) {
        let Amount::Constant(amount) = amount else { return self.write(run, slot, ByteSet::ALL) };
        let before = run.written.get(&slot).copied().unwrap_or(run.live.allows(slot));
        let after = match (before.only(), sign) {
            (Some(value), Sign::Plus) => value.saturating_add(amount),
            (Some(value), Sign::Minus) => value.saturating_sub(amount),
            (None, _) => {
                return self.graph.counters.push(Counter { node: run.node, slot, sign, amount });
            }
        };
        self.write(run, slot, ByteSet::of(after));
    }

    /// Adds what the interpreter does by itself, and joins every effect to the facts that it gives.
    pub(super) fn link_effects(&mut self) {
        let (interpreter, layout) = (&self.outline.game.interpreter, self.outline.layout());
        let (flags, wait) = (&interpreter.flags, self.action(vec![TRUE]));
        for timer in flags.timers {
            let (slot, sign) = (layout.flag(timer.flag), Sign::Minus);
            self.graph.counters.insert(0, Counter { node: wait, slot, sign, amount: 1 });
        }
        let of_descriptions =
            flags.described.into_iter().chain(interpreter.pictures.map(|it| it.control));
        let mut unmodelled: Vec<Slot> = of_descriptions.map(|flag| layout.flag(flag)).collect();
        unmodelled.extend(turn_slots(interpreter).chain(selector_slot(interpreter)));
        for slot in unmodelled.into_iter().chain([count_slot(interpreter)]) {
            self.effects.writes.entry(slot).or_default().push((wait, ByteSet::ALL));
        }

        let (effects, mut next) = (std::mem::take(&mut self.effects), 0);
        while let Some(&(slot, values, fact)) = self.facts.get(next) {
            next += 1;
            if next > MOST_FACTS {
                self.feed(fact, TRUE);
                continue;
            }
            let writes = effects.writes.get(&slot).into_iter().flatten();
            for (node, _) in writes.filter(|it| it.1.meets(values)) {
                self.feed(fact, *node);
            }
            for &(node, from, allowed) in effects.copies.get(&slot).into_iter().flatten() {
                if (values & allowed).meets(self.outline.values(from)) {
                    let inputs = vec![node, self.fact(from, values & allowed)];
                    let copied = self.all(inputs);
                    self.feed(fact, copied);
                }
            }
            for sign in [Sign::Plus, Sign::Minus] {
                self.link_counting(slot, sign, values, fact);
            }
        }
    }

    /// A flag can count up to a value from anywhere below it, or down from anywhere above.
    fn link_counting(&mut self, slot: Slot, sign: Sign, values: ByteSet, fact: NodeId) {
        let counters = self.graph.counters.iter().filter(|it| it.slot == slot && it.sign == sign);
        let counters: Vec<NodeId> = counters.map(|counter| counter.node).collect();
        let possible = self.outline.values(slot);
        let starts = match sign {
            Sign::Plus => values.highest().map(ByteSet::below),
            Sign::Minus => values.lowest().map(ByteSet::above),
        };
        // Where every such start is one of the values, counting adds nothing.
        let starts =
            starts.filter(|starts| !counters.is_empty() && (*starts - values).meets(possible));
        if let Some(starts) = starts {
            let inputs = vec![self.any(counters), self.fact(slot, starts)];
            let count = Some((slot, sign, values));
            let counted = self.add(Node { inputs, needs_all: true, count, ..Node::default() });
            self.feed(fact, counted);
        }
    }
}
