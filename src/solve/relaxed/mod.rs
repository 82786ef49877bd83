//! Estimates how far a state is from the goal, by planning in a simpler game where nothing is ever
//! lost: a fact that has once been true stays true. In AI planning this is the delete relaxation,
//! and the length of the plan is the FF heuristic.
//!
//! The simpler game is a graph of AND and OR nodes. It only steers the search, so a mistake in it
//! costs time and never gives a wrong verdict.

mod builder;
mod effects;

use std::collections::HashMap;

use super::Goal;
use crate::analysis::{ByteSet, Sign};
use crate::ir::{RuleKey, Slot};
use crate::play::silent::State;

type NodeId = u32;

/// Node `ENTERED + n` says that room *n* has been entered.
const ENTERED: NodeId = 0;
/// Node `STAYED + n` says that the player has had a prompt in room *n*.
const STAYED: NodeId = 256;
/// Node `LIES_NEAR + n` says that object *n* lies in a room that has been entered.
const LIES_NEAR: NodeId = 512;
/// The node that always holds.
const TRUE: NodeId = 768;
const UNREACHED: NodeId = NodeId::MAX;
/// What each missing step costs, when a count such as a score can no longer be made up.
const SHORTFALL: usize = 20;

#[derive(Default)]
struct Node {
    inputs: Vec<NodeId>,
    needs_all: bool,
    /// Whether it stands for a rule or a wait, and so counts in a plan. Walking is free.
    is_action: bool,
    /// For a fact about one byte.
    slot: Option<Slot>,
    /// For a node that brings a flag to one of some values by counting.
    count: Option<Count>,
}

type Count = (Slot, Sign, ByteSet);

/// The nodes that say that one byte has one of some values.
struct Facts {
    slot: Slot,
    /// For each value, an index into `true_ones`.
    classes: [u8; 256],
    true_ones: Vec<Vec<NodeId>>,
}

/// An action that adds to a flag or takes from it.
struct Counter {
    node: NodeId,
    slot: Slot,
    sign: Sign,
    amount: u8,
}

#[derive(Default)]
pub(super) struct Graph {
    nodes: Vec<Node>,
    /// The nodes that each one feeds are `outputs[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    outputs: Vec<NodeId>,
    /// How many inputs each node waits for.
    needs: Vec<u16>,
    is_action: Vec<bool>,

    facts: Vec<Facts>,
    /// The facts that some rule needs, and that count as progress when they first become true.
    milestones: Vec<NodeId>,
    counters: Vec<Counter>,
    /// The node that says that a rule has fired.
    fired: HashMap<RuleKey, NodeId>,
    /// The byte of the player's room, and then those of the objects.
    places: Vec<Slot>,
}

/// A set of milestones.
pub(super) type Milestones = Box<[u64]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Estimate {
    /// The actions in the relaxed plan, or `None` if even the simpler game cannot be won.
    pub(super) distance: Option<usize>,
    /// How many milestones have been passed, and how many of the others are out of reach.
    pub(super) passed: usize,
    pub(super) lost: usize,
}

/// Working memory for estimates towards one goal.
pub(super) struct Estimator<'a> {
    graph: &'a Graph,
    goals: &'a [NodeId],
    waiting: Vec<u16>,
    /// The input that completed each node. A fact that is true already has itself.
    cause: Vec<NodeId>,
    /// The nodes in the order in which they were reached.
    order: Vec<NodeId>,
    deferred: Vec<NodeId>,
    in_plan: Vec<bool>,
}

impl Graph {
    pub(super) fn goal_nodes(&self, goal: &Goal) -> Vec<NodeId> {
        let rules = goal.rules.iter().filter_map(|rule| self.fired.get(rule).copied());
        rules.chain(goal.rooms.iter().map(|room| ENTERED + NodeId::from(room))).collect()
    }

    pub(super) fn estimator<'a>(&'a self, goals: &'a [NodeId]) -> Estimator<'a> {
        let (order, deferred) = (Vec::with_capacity(self.nodes.len()), Vec::new());
        let (waiting, cause, in_plan) = Default::default();
        Estimator { graph: self, goals, waiting, cause, order, deferred, in_plan }
    }

    pub(super) fn no_milestones(&self) -> Milestones {
        vec![0; self.milestones.len().div_ceil(64)].into()
    }
}

impl Estimator<'_> {
    pub(super) fn distance(&mut self, state: &State) -> Option<usize> {
        self.propagate(state);
        self.in_plan.clear();
        self.in_plan.resize(self.graph.nodes.len(), false);
        let is_reached = |node: &&NodeId| self.cause[**node as usize] != UNREACHED;
        let first = match self.goals {
            [only] => Some(only).filter(is_reached),
            goals => {
                goals.iter().for_each(|goal| self.in_plan[*goal as usize] = true);
                let first = self.order.iter().find(|node| self.in_plan[**node as usize]);
                self.in_plan.fill(false);
                first
            }
        };
        Some(self.plan(*first?, state))
    }

    /// Also adds the milestones that hold in this state to those passed before it.
    pub(super) fn estimate(&mut self, state: &State, passed: &mut Milestones) -> Estimate {
        let (distance, mut lost) = (self.distance(state), 0);
        for (index, &node) in self.graph.milestones.iter().enumerate() {
            let (word, bit) = (&mut passed[index / 64], 1 << (index % 64));
            match self.cause[node as usize] {
                UNREACHED => lost += usize::from(*word & bit == 0),
                cause if cause == node => *word |= bit,
                _ => {}
            }
        }
        let passed = passed.iter().map(|word| word.count_ones() as usize).sum();
        Estimate { distance, passed, lost }
    }

    /// The bytes that the last plan relies on.
    pub(super) fn slots_in_plan(&self) -> Vec<Slot> {
        let planned = self.graph.nodes.iter().zip(&self.in_plan).filter(|(_, is_in)| **is_in);
        planned.filter_map(|(node, _)| node.slot).collect()
    }

    /// Reaches every node that can be reached, in order of the actions needed.
    fn propagate(&mut self, state: &State) {
        let graph = self.graph;
        self.waiting.clone_from(&graph.needs);
        self.cause.clear();
        self.cause.resize(graph.nodes.len(), UNREACHED);
        self.order.clear();
        let room = NodeId::from(state.byte(graph.places[0]));
        [TRUE, ENTERED + room, STAYED + room].into_iter().for_each(|node| self.reach(node, node));
        for Facts { slot, classes, true_ones } in &graph.facts {
            for node in &true_ones[usize::from(classes[usize::from(state.byte(*slot))])] {
                self.reach(*node, *node);
            }
        }
        // A linked list of the objects in each room. Numbers count from 1, so that 0 ends a list.
        let (mut first_in, mut next_after) = ([0_u16; 256], [0_u16; 257]);
        for (number, slot) in graph.places.iter().enumerate().skip(1) {
            let first = &mut first_in[usize::from(state.byte(*slot))];
            next_after[number] = std::mem::replace(first, number as u16);
        }

        let mut done = 0;
        while done < self.order.len() {
            let node = self.order[done];
            let mut object = first_in.get((node - ENTERED) as usize).copied().unwrap_or(0);
            while object != 0 {
                self.reach(LIES_NEAR + NodeId::from(object) - 1, node);
                object = next_after[usize::from(object)];
            }
            let (start, end) = (graph.starts[node as usize], graph.starts[node as usize + 1]);
            for &output in &graph.outputs[start as usize..end as usize] {
                let waiting = &mut self.waiting[output as usize];
                *waiting = waiting.wrapping_sub(1);
                if *waiting == 0 {
                    self.reach(output, node);
                }
            }
            done += 1;
            if done == self.order.len() {
                self.order.append(&mut self.deferred);
            }
        }
    }

    #[inline(always)]
    fn reach(&mut self, node: NodeId, cause: NodeId) {
        if self.cause[node as usize] == UNREACHED {
            self.cause[node as usize] = cause;
            let is_action = self.graph.is_action[node as usize];
            (if is_action { &mut self.deferred } else { &mut self.order }).push(node);
        }
    }

    /// Marks all that a node depends on, and counts the actions among it.
    fn plan(&mut self, goal: NodeId, state: &State) -> usize {
        let (mut cost, mut stack) = (0, vec![goal]);
        while let Some(id) = stack.pop() {
            let (node, cause) = (&self.graph.nodes[id as usize], self.cause[id as usize]);
            if std::mem::replace(&mut self.in_plan[id as usize], true) || cause == id {
                continue;
            }
            cost += usize::from(node.is_action);
            if node.needs_all {
                stack.extend(&node.inputs);
            } else {
                stack.push(cause);
            }
            cost += node.count.map_or(0, |count| self.plan_count(count, state, &mut stack));
        }
        cost
    }

    /// Plans enough different actions to make up a count, and gives the cost of any that is left.
    fn plan_count(&self, count: Count, state: &State, stack: &mut Vec<NodeId>) -> usize {
        let (slot, sign, values) = count;
        let now = state.byte(slot);
        let nearest = match sign {
            Sign::Plus => (values & ByteSet::above(now)).lowest(),
            Sign::Minus => (values & ByteSet::below(now)).highest(),
        };
        let (mut gap, mut ways, mut largest) =
            (nearest.map_or(0, |value| value.abs_diff(now)), 0, 1);
        for counter in self.graph.counters.iter().filter(|it| it.slot == slot && it.sign == sign) {
            // The passing of time is the one counter that needs nothing, and a wait is one action.
            if self.graph.nodes[counter.node as usize].inputs == [TRUE] {
                return 0;
            }
            ways += 1;
            if gap > 0 && self.cause[counter.node as usize] != UNREACHED {
                stack.push(counter.node);
                (gap, largest) = (gap.saturating_sub(counter.amount), largest.max(counter.amount));
            }
        }
        // One or two rules that count are usually repeated. Many are usually a score.
        usize::from(gap.div_ceil(largest)) * if ways > 2 { SHORTFALL } else { 1 }
    }
}
