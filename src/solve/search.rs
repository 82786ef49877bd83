//! The guided search, which finds routes and proves nothing.
//!
//! It is a best-first search that takes states from four queues in turn. Three give each state a
//! rank, a number of which the lowest is best: by its estimated distance to the goal, by the
//! milestones on the way to it, or by both. A milestone is a fact that some rule needs, such as a
//! flag being set. The fourth queue is random.
//!
//! Novelty comes before rank (width-based search, in AI planning). A state is novel if it has a
//! feature, or a pair of features, that no earlier state of the same rank had; see `features`.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hasher};

use super::Goal;
use super::limits::{Limits, MEMORY_EACH};
use super::random::{Random, mix};
use super::relaxed::{Estimate, Estimator, Milestones};
use super::successors::{Agenda, Kind, Successor};
use super::world::{TurnInput, World};
use crate::analysis::ByteSet;
use crate::play::silent::State;

const RANKED_QUEUES: usize = 3;
/// How many idle moves are kept from each state, so that any state can be reached in the end.
const IDLERS: usize = 2;
/// The size of the table of features seen, in bits. A collision only misjudges a state's novelty.
const NOVELTY_BITS: usize = 1 << 24;
/// What a node costs in the queues and the tables, in bytes, beside its own data.
const NODE_OVERHEAD: usize = 400;

/// A route from one of the roots, the states that the search starts in. `root` is its index.
#[derive(Clone, Debug, Default)]
pub(super) struct Route {
    pub(super) root: usize,
    pub(super) inputs: Vec<TurnInput>,
}

struct Node {
    parent: Option<usize>,
    inputs: Vec<TurnInput>,
    packed: Box<[u8]>,
    passed: Milestones,
    estimate: Estimate,
    turns: usize,
    is_expanded: bool,
}

/// Novelty, rank, tie-break, turns and the node. The least comes first.
type Priority = Reverse<(u8, i32, i32, u32, u32)>;

pub(super) struct Search<'a> {
    world: &'a World<'a>,
    limits: Limits<'a>,
    agenda: Agenda<'a>,
    goal_nodes: Vec<u32>,
    random: Random,
    nodes: Vec<Node>,
    known: HashSet<u64>,
    queues: [BinaryHeap<Priority>; RANKED_QUEUES],
    /// The random queue picks a kind of state first, so that the commonest kind cannot crowd it.
    pools: Vec<Vec<usize>>,
    pool_of: HashMap<(Option<usize>, usize, bool), usize>,
    shown: Vec<u64>,
    memory: usize,
    pub(super) expanded: usize,
    pub(super) rooms: ByteSet,
    /// What earlier searches saw, to add to the count that is shown.
    pub(super) earlier_states: usize,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        world: &'a World<'a>,
        goal: &'a Goal,
        roots: &[State],
        seed: u64,
        limits: Limits<'a>,
    ) -> Self {
        let mut search = Self {
            world,
            limits,
            agenda: Agenda::new(world, goal),
            goal_nodes: world.graph.goal_nodes(goal),
            random: Random(seed),
            nodes: Vec::new(),
            known: HashSet::new(),
            queues: Default::default(),
            pools: Vec::new(),
            pool_of: HashMap::new(),
            shown: Vec::new(),
            memory: 0,
            expanded: 0,
            rooms: ByteSet::NONE,
            earlier_states: 0,
        };
        let root = |state: &State| {
            (None, Successor { inputs: Vec::new(), state: state.clone(), kind: Kind::Deed })
        };
        search.add(roots.iter().map(root).collect());
        search
    }

    pub(super) fn states(&self) -> usize {
        self.nodes.len()
    }

    /// Goes on until the goal is met, `budget` states have been expanded in all, or no state, memory
    /// or time is left.
    pub(super) fn run(&mut self, budget: usize) -> Option<Route> {
        let limits = self.limits;
        while self.expanded < budget && self.memory < MEMORY_EACH && !limits.have_run_out() {
            // Narrow rounds go deep soonest, and wide ones keep more threads busy.
            let width = (RANKED_QUEUES + 1) * (1 + self.expanded / 2000).min(8);
            let draw = |queue| Some((self.pop(queue)?, self.random.next()));
            let batch: Vec<_> = (0..width).filter_map(draw).collect();
            if batch.is_empty() {
                break;
            }
            self.expanded += batch.len();
            let expand = |estimator: &mut Estimator, (index, seed): (usize, u64)| {
                let state = self.world.packing.unpack(&self.nodes[index].packed);
                estimator.distance(&state);
                let next = self.agenda.expand(&state, &estimator.slots_in_plan(), IDLERS, seed);
                let hashes: Vec<u64> = next.found.iter().map(|it| self.hash(&it.state)).collect();
                (index, next, hashes)
            };
            let mut fresh = Vec::new();
            for (index, next, hashes) in limits.map(batch, || self.estimator(), expand) {
                self.rooms |= next.rooms;
                if let Some(inputs) = next.win {
                    let mut route = self.route_to(index);
                    route.inputs.extend(inputs);
                    return Some(route);
                }
                let new =
                    next.found.into_iter().zip(hashes).filter(|(_, hash)| self.known.insert(*hash));
                fresh.extend(new.map(|(successor, _)| (Some(index), successor)));
            }
            self.add(fresh);
            let states = self.earlier_states + self.states();
            limits.report(|| format!("{states} states, {} rooms", self.rooms.len()));
        }
        None
    }

    /// The way to the state that seems nearest to the goal, and its estimated distance.
    pub(super) fn nearest(&self) -> Option<(usize, Route)> {
        let rank = |(index, node): (usize, &Node)| {
            Some((node.estimate.distance?, Reverse(node.estimate.passed), node.turns, index))
        };
        let (distance, .., index) = self.nodes.iter().enumerate().filter_map(rank).min()?;
        Some((distance, self.route_to(index)))
    }

    fn estimator(&self) -> Estimator<'_> {
        self.world.graph.estimator(&self.goal_nodes)
    }

    fn hash(&self, state: &State) -> u64 {
        let mut hasher = DefaultHasher::new();
        hasher.write(&self.world.packing.pack(state));
        hasher.finish()
    }

    fn route_to(&self, index: usize) -> Route {
        let line: Vec<usize> =
            std::iter::successors(Some(index), |it| self.nodes[*it].parent).collect();
        let inputs = line.iter().rev().flat_map(|index| &self.nodes[*index].inputs);
        Route { root: line[line.len() - 1], inputs: inputs.copied().collect() }
    }

    fn pop(&mut self, turn: usize) -> Option<usize> {
        loop {
            let ranked = self.queues.get_mut(turn % (RANKED_QUEUES + 1)).and_then(BinaryHeap::pop);
            let ranked = ranked.map(|Reverse((.., index))| index as usize);
            let index = ranked.or_else(|| self.pop_at_random())?;
            if !std::mem::replace(&mut self.nodes[index].is_expanded, true) {
                return Some(index);
            }
        }
    }

    fn pop_at_random(&mut self) -> Option<usize> {
        let filled: Vec<usize> =
            (0..self.pools.len()).filter(|it| !self.pools[*it].is_empty()).collect();
        let pool = &mut self.pools[*filled.get(self.random.below(filled.len().max(1)))?];
        Some(pool.swap_remove(self.random.below(pool.len())))
    }

    fn add(&mut self, successors: Vec<(Option<usize>, Successor)>) {
        let world = self.world;
        let judge = |estimator: &mut Estimator, (parent, next): (Option<usize>, Successor)| {
            let Successor { inputs, state, kind } = next;
            let before = parent.map(|parent| &self.nodes[parent]);
            let mut passed =
                before.map_or_else(|| world.graph.no_milestones(), |it| it.passed.clone());
            let estimate = estimator.estimate(&state, &mut passed);
            let is_ranked = match (kind, before) {
                _ if estimate.distance.is_none() => false,
                (Kind::Idle, _) => false,
                (Kind::Drop, Some(Node { estimate: was, .. })) => {
                    estimate.distance < was.distance
                        || estimate.passed > was.passed
                        || was.distance.is_none()
                }
                _ => true,
            };
            let features: Vec<u32> = world.features.of(&state).collect();
            let earlier = before.map(|before| world.packing.unpack(&before.packed));
            let pairs = earlier.iter().flat_map(|state| world.features.of(state)).zip(&features);
            let changed: Vec<u32> =
                pairs.filter(|(was, is)| was != *is).map(|(_, is)| *is).collect();
            let turns = before.map_or(0, |before| before.turns) + inputs.len();
            let packed = world.packing.pack(&state);
            let node = Node { parent, inputs, packed, passed, estimate, turns, is_expanded: false };
            (node, is_ranked, features, changed)
        };
        let judged = self.limits.map(successors, || self.estimator(), judge);
        for (node, is_ranked, features, changed) in judged {
            let (index, Estimate { distance, passed, lost }) = (self.nodes.len(), node.estimate);
            if let Some(distance) = distance.filter(|_| is_ranked) {
                let (distance, passed, lost) = (distance as i32, passed as i32, lost as i32);
                let ranks = [
                    (distance, lost - passed),
                    (2 * lost - passed, distance),
                    (2 * distance + lost - passed, distance),
                ];
                for (queue, (rank, tie_break)) in ranks.into_iter().enumerate() {
                    let novelty =
                        self.novelty(mix((rank as u64) << 2 | queue as u64), &features, &changed);
                    // A little noise makes each seed go another way.
                    let turns = (node.turns + self.random.below(8)) as u32;
                    let priority = (novelty, rank, tie_break, turns, index as u32);
                    self.queues[queue].push(Reverse(priority));
                }
            }
            // Supposed dead ends share one pool, so that a wrong estimate costs time and not the win.
            let kind = distance.map_or((None, 0, false), |_| (distance, passed, is_ranked));
            let pool = *self.pool_of.entry(kind).or_insert(self.pools.len());
            self.pools.resize_with(self.pools.len().max(pool + 1), Vec::new);
            self.pools[pool].push(index);
            let data = node.packed.len() + size_of_val(&*node.inputs) + size_of_val(&*node.passed);
            self.memory += NODE_OVERHEAD + data;
            self.nodes.push(node);
        }
    }

    /// 0 if a state has a feature that is new in its rank, 1 if a new pair, and otherwise 2.
    fn novelty(&mut self, rank: u64, features: &[u32], changed: &[u32]) -> u8 {
        // Most searches end in their first round, and never need the table.
        if self.expanded == 0 {
            return 0;
        }
        self.shown.resize(NOVELTY_BITS / 64, 0);
        // The pairs that share a feature lie together, which saves cache misses.
        let mut show = |with: u64| {
            let start = mix(rank ^ with) as usize;
            features.iter().fold(false, |is_new, feature| {
                let bit = start.wrapping_add((feature.wrapping_mul(0x9E37_79B1) >> 20) as usize)
                    % NOVELTY_BITS;
                let (word, mask) = (&mut self.shown[bit / 64], 1 << (bit % 64));
                let was_new = *word & mask == 0;
                *word |= mask;
                is_new | was_new
            })
        };
        let has_new_pair =
            changed.iter().take(8).fold(false, |is_new, it| show(u64::from(*it) + 1) | is_new);
        if show(0) { 0 } else { 2 - u8::from(has_new_pair) }
    }
}
