//! Builds the half of the graph that says what each rule and each exit needs.

use std::collections::HashMap;

use super::effects::Effects;
use super::{ENTERED, Facts, Graph, LIES_NEAR, Node, NodeId, STAYED, TRUE};
use crate::analysis::{ByteSet, Control, Meaning, Test, count_slot, held_places};
use crate::ir::{ObjectId, Position, RoomId, Slot, WordId};
use crate::solve::Goal;
use crate::solve::commands::Attempt;
use crate::solve::features::{Features, partition};
use crate::solve::outline::{LiveRule, Outline};

/// How many rivals are checked, nearest first. A rival is an earlier rule that would end the table.
const MOST_RIVALS: usize = 128;

pub(super) struct Builder<'a> {
    pub(super) outline: &'a Outline<'a>,
    pub(super) position: Option<&'a Position>,
    pub(super) graph: Graph,
    /// In the order in which they were made.
    pub(super) facts: Vec<(Slot, ByteSet, NodeId)>,
    facts_by_slot: HashMap<Slot, Vec<(ByteSet, NodeId)>>,
    choices: HashMap<Vec<NodeId>, NodeId>,
    pub(super) effects: Effects,
}

impl Graph {
    pub(in crate::solve) fn new(
        outline: &Outline,
        features: &Features,
        attempts: &[Attempt],
        position: Option<&Position>,
        goal: &Goal,
    ) -> Self {
        let (facts, facts_by_slot, choices, effects) = Default::default();
        let graph = Self::default();
        let mut builder =
            Builder { outline, position, graph, facts, facts_by_slot, choices, effects };
        builder.graph.nodes.resize_with(TRUE as usize + 1, Node::default);
        let layout = outline.layout();
        for object in outline.game.objects.keys() {
            builder.graph.nodes[LIES_NEAR as usize + object.number()].slot =
                Some(layout.object(object));
        }
        let responses = attempts.iter().map(|it| (it.rule, it.words[1]));
        let responses = responses.filter(|(rule, _)| outline.rules[*rule].is_response());
        let processes = (0..outline.rules.len()).filter(|rule| !outline.rules[*rule].is_response());
        for (index, noun) in responses.chain(processes.map(|rule| (rule, WordId::ANY))) {
            let live = &outline.rules[index];
            let may_shield = !live.is_response() && live.ends_table && !live.ends_game;
            if live.makes_a_change() || may_shield || goal.rules.contains(&live.key) {
                builder.rule(index, noun);
            }
        }
        outline.values(layout.room).iter().for_each(|room| builder.room(room));
        builder.link_effects();
        builder.finish(features)
    }
}

impl Builder<'_> {
    fn rule(&mut self, index: usize, noun: WordId) {
        let outline = self.outline;
        let live = &outline.rules[index];
        let mut inputs = vec![TRUE];
        // Being in one of most rooms is no obstacle.
        if live.rooms.len() <= 1.max(outline.values(outline.layout().room).len() / 2) {
            let first = if live.is_response() { STAYED } else { ENTERED };
            let rooms = live.rooms.iter().map(|room| first + NodeId::from(room));
            inputs.push(self.any(rooms.collect()));
        }
        inputs.extend(live.tests.iter().map(|test| self.test(*test, live.rooms)));
        let earlier = outline.rules[..index].iter().rev().filter(|rival| {
            rival.key.0 == live.key.0
                && rival.ends_table
                && matches_words(rival, live.rule.verb, noun)
        });
        for rival in earlier.take(MOST_RIVALS) {
            let ways = self.ways_to_fail(rival, live.rooms, Some(live));
            // The static analysis found the rule live, so a rival cannot hide it altogether.
            if !ways.is_empty() {
                inputs.push(self.any(ways));
            }
        }
        let node = self.action(inputs);
        let fired = match self.graph.fired.get(&live.key) {
            Some(fired) => *fired,
            None => self.add(Node::default()),
        };
        self.graph.fired.insert(live.key, fired);
        self.feed(fired, node);
        if !live.ends_game {
            self.actions(live, noun, node);
        }
    }

    /// Adds a room and its exits. The player stays unless a Process rule ends the game or moves them.
    fn room(&mut self, room: u8) {
        let (outline, here) = (self.outline, ByteSet::of(room));
        let (mut inputs, mut shields) = (vec![ENTERED + NodeId::from(room)], Vec::new());
        for live in outline.rules.iter().filter(|it| !it.is_response() && it.rooms.contains(room)) {
            if live.ends_game || live.destination.is_some_and(|to| to != room) {
                let ways = [self.ways_to_fail(live, here, None), shields.clone()].concat();
                inputs.push(self.any(ways));
            } else if live.meanings.contains(&Meaning::Control(Control::Done)) {
                shields.extend(self.graph.fired.get(&live.key));
            }
        }
        let (stays, stayed) = (self.all(inputs), STAYED + NodeId::from(room));
        self.feed(stayed, stays);

        let mut words = outline.typed;
        for exit in outline.game.rooms.get(RoomId(room)).into_iter().flat_map(|room| &room.exits) {
            if !words.contains(exit.word.0) {
                continue;
            }
            words = words - ByteSet::of(exit.word.0);
            let mut inputs = vec![stayed];
            if !outline.game.interpreter.turn.exits_first {
                let answers = |live: &&LiveRule| {
                    live.is_response() && matches_words(live, exit.word, WordId::ANY)
                };
                for rival in outline.rules.iter().filter(answers).take(MOST_RIVALS) {
                    let ways = self.ways_to_fail(rival, here, None);
                    inputs.extend((!ways.is_empty()).then(|| self.any(ways)));
                }
            }
            let leaves = self.all(inputs);
            self.feed(ENTERED + NodeId::from(exit.to.0), leaves);
        }
    }

    /// The nodes of which any one stops a rival from firing in some rooms, while `own` can fire.
    fn ways_to_fail(
        &mut self,
        rival: &LiveRule,
        rooms: ByteSet,
        own: Option<&LiveRule>,
    ) -> Vec<NodeId> {
        let layout = self.outline.layout();
        if !(rooms - rival.allows(layout.room)).is_empty() {
            return vec![TRUE];
        }
        let mut ways = Vec::new();
        let is_unshared = |test: &&Test| own.is_none_or(|own| !own.tests.contains(test));
        for test in rival.tests.iter().filter(is_unshared) {
            let failure = match *test {
                Test::Within(slot, _) if slot == layout.room => continue,
                Test::Within(slot, values) => {
                    let left = own.map_or(ByteSet::ALL, |own| own.allows(slot)) - values;
                    if !left.meets(self.outline.values(slot)) {
                        continue;
                    }
                    Test::Within(slot, left)
                }
                Test::Presence(object, present) => Test::Presence(object, !present),
                Test::Chance(percent) if percent < 100 => return vec![TRUE],
                Test::Chance(_) => continue,
            };
            ways.push(self.test(failure, rooms));
        }
        ways
    }

    pub(super) fn test(&mut self, test: Test, rooms: ByteSet) -> NodeId {
        let (layout, held) = (self.outline.layout(), held_places(&self.outline.game.interpreter));
        match test {
            Test::Within(slot, _) if slot == layout.room => TRUE,
            Test::Within(slot, values) => self.fact(slot, values),
            Test::Presence(object, true) => {
                let ways =
                    vec![self.fact(layout.object(object), held), self.lies_in(object, rooms)];
                self.any(ways)
            }
            Test::Presence(object, false) => {
                let here = if rooms.len() == 1 { rooms } else { ByteSet::NONE };
                self.fact(layout.object(object), !(held | here))
            }
            Test::Chance(_) => TRUE,
        }
    }

    pub(super) fn lies_in(&mut self, object: ObjectId, rooms: ByteSet) -> NodeId {
        match rooms.len() {
            1 => self.fact(self.outline.layout().object(object), rooms),
            _ => LIES_NEAR + NodeId::from(object.0),
        }
    }

    pub(super) fn fact(&mut self, slot: Slot, values: ByteSet) -> NodeId {
        let possible = self.outline.values(slot);
        let values = values & possible;
        if values == possible || self.outline.word_slots().any(|word| word == slot) {
            return TRUE;
        }
        let known = self.facts_by_slot.entry(slot).or_default();
        if let Some((_, node)) = known.iter().find(|(known, _)| *known == values) {
            return *node;
        }
        let node = self.graph.nodes.len() as NodeId;
        known.push((values, node));
        self.facts.push((slot, values, node));
        self.add(Node { slot: Some(slot), ..Node::default() })
    }

    pub(super) fn any(&mut self, mut inputs: Vec<NodeId>) -> NodeId {
        inputs.sort_unstable();
        inputs.dedup();
        match (&inputs[..], self.choices.get(&inputs)) {
            _ if inputs.contains(&TRUE) => TRUE,
            ([only], _) | (_, Some(only)) => *only,
            _ => {
                let node = self.add(Node { inputs: inputs.clone(), ..Node::default() });
                *self.choices.entry(inputs).or_insert(node)
            }
        }
    }

    pub(super) fn all(&mut self, inputs: Vec<NodeId>) -> NodeId {
        match distinct(inputs) {
            inputs if inputs.len() == 1 => inputs[0],
            inputs => self.add(Node { inputs, needs_all: true, ..Node::default() }),
        }
    }

    pub(super) fn action(&mut self, inputs: Vec<NodeId>) -> NodeId {
        let inputs = distinct(inputs);
        self.add(Node { inputs, needs_all: true, is_action: true, ..Node::default() })
    }

    pub(super) fn add(&mut self, node: Node) -> NodeId {
        self.graph.nodes.push(node);
        self.graph.nodes.len() as NodeId - 1
    }

    /// Gives an OR node another input.
    pub(super) fn feed(&mut self, node: NodeId, input: NodeId) {
        self.graph.nodes[node as usize].inputs.push(input);
    }

    fn finish(self, features: &Features) -> Graph {
        let Self { outline, mut graph, facts, facts_by_slot, .. } = self;
        let (layout, objects) = (outline.layout(), outline.game.objects.keys());
        graph.places =
            [layout.room].into_iter().chain(objects.map(|id| layout.object(id))).collect();
        let (rooms, count) = (outline.values(layout.room), count_slot(&outline.game.interpreter));
        let not_created = outline.game.interpreter.objects.places.not_created;
        let is_milestone = |(slot, values, _): &&(Slot, ByteSet, NodeId)| {
            let says_it_exists = outline.values(*slot) - *values == ByteSet::of(not_created);
            let is_about_rooms =
                graph.places.contains(slot) && values.meets(rooms) && !says_it_exists;
            !is_about_rooms && !features.is_clock(*slot) && *slot != count
        };
        graph.milestones = facts.iter().filter(is_milestone).map(|(.., node)| *node).collect();
        for (slot, facts) in facts_by_slot {
            let classes = partition(&facts.iter().map(|(values, _)| *values).collect::<Vec<_>>());
            let lowest = |class| classes.iter().position(|it| *it == class);
            let true_at = |value: usize| {
                facts.iter().filter(|it| it.0.contains(value as u8)).map(|it| it.1).collect()
            };
            let true_ones = (0..=u8::MAX).map_while(lowest).map(true_at).collect();
            graph.facts.push(Facts { slot, classes, true_ones });
        }
        graph.facts.sort_by_key(|facts| facts.slot);

        let mut outputs = vec![Vec::new(); graph.nodes.len()];
        for (id, node) in graph.nodes.iter().enumerate() {
            node.inputs.iter().for_each(|input| outputs[*input as usize].push(id as NodeId));
            graph.needs.push(if node.needs_all { node.inputs.len() as u16 } else { 1 });
            graph.is_action.push(node.is_action);
        }
        graph.starts.push(0);
        for fed in outputs {
            graph.outputs.extend(fed);
            graph.starts.push(graph.outputs.len() as u32);
        }
        graph
    }
}

/// The inputs of an AND node, without those that add nothing. At least one is left.
fn distinct(mut inputs: Vec<NodeId>) -> Vec<NodeId> {
    inputs.retain(|input| *input != TRUE);
    inputs.sort_unstable();
    inputs.dedup();
    if inputs.is_empty() { vec![TRUE] } else { inputs }
}

/// Whether a rule is sure to be tried for a command.
fn matches_words(live: &LiveRule, verb: WordId, noun: WordId) -> bool {
    let rule = live.rule;
    live.takes_any_command() || (rule.verb == verb && [WordId::ANY, noun].contains(&rule.noun))
}
