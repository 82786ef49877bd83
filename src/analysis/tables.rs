//! What can be told about a game's rules without knowing any state.

use std::cell::Cell;
use std::collections::HashSet;

use cranelift_entity::{EntityRef, PrimaryMap};
use foldhash::fast::RandomState;

use super::sets::SlotSet;
use super::state::State;
use super::{ByteSet, Meaning, Test, always_ends_table};
use crate::ir::{Game, ObjectId, Rule, RuleId, RuleKey, RuleTable, StateLayout, Step, WordId};

/// More rules and steps than fit in the memory of an 8-bit machine.
const MOST_STEPS: usize = 1 << 16;
/// The work that one game may take, in look-ups. A large real game takes a small part of it.
const BUDGET: usize = 200_000_000;
/// How many earlier rules are tried, nearest first, to see whether they hide a rule.
const MOST_RIVALS: usize = 128;
/// How many earlier rules are searched for those.
const FURTHEST_LOOK_BACK: usize = 512;

/// The game is past the limits of the analysis.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TooComplex;

/// A game, with a summary of each rule and the budget of work that its analysis has left.
pub(crate) struct Tables<'a> {
    pub(super) game: &'a Game,
    pub(super) typed_words: ByteSet,
    /// The object that the AUTO actions take for each word.
    pub(super) named_objects: Vec<(WordId, ObjectId)>,
    /// For each word, the rooms that have an exit for it.
    pub(super) rooms_with_exit: Vec<ByteSet>,
    shapes: [PrimaryMap<RuleId, Shape>; 2],
    work_left: Cell<usize>,
}

/// What one rule reads and writes, and how it stands to the rules before it.
#[derive(Default)]
pub(super) struct Shape {
    /// The first and the second word that a command must have, where the interpreter checks one.
    pub(super) verb: Option<WordId>,
    pub(super) noun: Option<WordId>,
    /// The number of conditions before the first action.
    pub(super) conditions: usize,
    /// Whether there are others, after it. Only the BBC Micro allows that.
    pub(super) has_later_conditions: bool,
    /// The words and the first conditions, with one test for each byte.
    pub(super) tests: Vec<Test>,
    pub(super) tested: SlotSet,
    pub(super) changed: SlotSet,
    /// What it can change and still let the table go on.
    pub(super) changed_for_later: SlotSet,
    /// Whether the table always ends once those conditions have held.
    pub(super) ends_table: bool,
    /// Its rivals: the earlier rules that would have ended the table, and whose tested bytes cannot
    /// have changed since. When this rule is tried, each of them is known to have failed.
    pub(super) rivals: Vec<RuleId>,
    /// The bytes that earlier rules can have changed since the table began.
    pub(super) disturbed: SlotSet,
}

/// The numbers that the parser can give for a word.
pub(crate) fn typed_words(game: &Game) -> ByteSet {
    let mut spellings =
        HashSet::with_capacity_and_hasher(game.vocabulary.len(), RandomState::default());
    let found_first = game.typeable_words().filter(|(spelling, _)| spellings.insert(*spelling));
    let skipped = ByteSet::below(u8::from(!game.interpreter.turn.zero_is_a_word));
    found_first.map(|(_, id)| id.0).collect::<ByteSet>() - skipped - ByteSet::of(WordId::ANY.0)
}

impl<'a> Tables<'a> {
    pub(crate) fn new(game: &'a Game) -> Result<Self, TooComplex> {
        let exits: usize = game.rooms.values().map(|room| room.exits.len()).sum();
        let steps: usize = game.all_rules().map(|(.., rule)| 1 + rule.steps.len()).sum();
        if exits + steps > MOST_STEPS {
            return Err(TooComplex);
        }
        let mut rooms_with_exit = vec![ByteSet::NONE; 256];
        for (id, room) in game.rooms.iter() {
            for exit in &room.exits {
                rooms_with_exit[exit.word.index()] |= ByteSet::of(id.0);
            }
        }
        let mut words = HashSet::from([WordId::ANY]);
        let named = game.objects.iter().map(|(id, object)| (object.word, id));
        let mut tables = Self {
            game,
            typed_words: typed_words(game),
            named_objects: named.filter(|(word, _)| words.insert(*word)).collect(),
            rooms_with_exit,
            shapes: Default::default(),
            work_left: Cell::new(BUDGET),
        };
        for table in RuleTable::BOTH {
            let mut so_far =
                Earlier { by_verb: vec![Vec::new(); 256], changed: SlotSet::default() };
            for (id, rule) in game.table(table).iter() {
                let mut shape = Shape::new(game, table, rule);
                tables.look_back(table, id, &so_far, &mut shape);
                tables.check_budget()?;
                so_far.by_verb[shape.verb.unwrap_or(WordId::ANY).index()].push(id);
                so_far.changed |= shape.changed_for_later;
                tables.shapes[table as usize].push(shape);
            }
        }
        Ok(tables)
    }

    #[inline]
    pub(super) fn shape(&self, (table, id): RuleKey) -> &Shape {
        &self.shapes[table as usize][id]
    }

    #[inline]
    pub(super) fn steps(&self, (table, id): RuleKey) -> &'a [Step] {
        &self.game.table(table)[id].steps
    }

    /// Takes from the budget, and returns whether any is left. Once none is, results are invalid.
    pub(super) fn spend(&self, work: usize) -> bool {
        self.work_left.set(self.work_left.get().saturating_sub(work));
        self.work_left.get() > 0
    }

    /// Pays for one step, which may have to compare each known fact with the others.
    pub(super) fn spend_on(&self, state: &State<'_>) -> bool {
        self.spend(4 + state.size() * (1 + state.facts_of_presence()))
    }

    pub(crate) fn check_budget(&self) -> Result<(), TooComplex> {
        if self.spend(0) { Ok(()) } else { Err(TooComplex) }
    }

    /// Finds the rivals of the rule that is to be added next, and what can change before it.
    fn look_back(&self, table: RuleTable, id: RuleId, so_far: &Earlier, shape: &mut Shape) {
        let layout = &self.game.interpreter.state;
        let candidates = match shape.verb.filter(|_| !so_far.changed.contains(layout.verb)) {
            Some(verb) => so_far.matching(verb),
            None => (id.0.saturating_sub(FURTHEST_LOOK_BACK as u32)..id.0).map(RuleId).collect(),
        };
        self.spend(candidates.len());
        for &id in candidates.iter().rev().take(FURTHEST_LOOK_BACK) {
            let earlier = self.shape((table, id));
            let stays =
                |slot| !shape.disturbed.contains(slot) && !earlier.changed_for_later.contains(slot);
            if (differ(shape.verb, earlier.verb) && stays(layout.verb))
                || (differ(shape.noun, earlier.noun) && stays(layout.noun))
            {
                continue;
            }
            if earlier.ends_table
                && shape.rivals.len() < MOST_RIVALS
                && !earlier.tested.meets(&shape.disturbed)
            {
                shape.rivals.push(id);
            }
            shape.disturbed |= earlier.changed_for_later;
        }
        if candidates.len() >= FURTHEST_LOOK_BACK {
            shape.disturbed |= so_far.changed;
        }
        shape.rivals.reverse();
    }
}

fn differ(one: Option<WordId>, other: Option<WordId>) -> bool {
    one.zip(other).is_some_and(|(one, other)| one != other)
}

/// The rules of a table that come before the one that is being added.
struct Earlier {
    /// Those that match every command are under the wildcard.
    by_verb: Vec<Vec<RuleId>>,
    /// What any of them can change and still let the table go on.
    changed: SlotSet,
}

impl Earlier {
    /// The nearest of those that a command with this first word can match, in order.
    fn matching(&self, verb: WordId) -> Vec<RuleId> {
        let nearest = |word: WordId| {
            let ids = &self.by_verb[word.index()];
            &ids[ids.len().saturating_sub(FURTHEST_LOOK_BACK)..]
        };
        let mut ids = [nearest(verb), nearest(WordId::ANY)].concat();
        ids.sort();
        ids
    }
}

impl Shape {
    fn new(game: &Game, table: RuleTable, rule: &Rule) -> Self {
        let layout = &game.interpreter.state;
        let verb = Some(rule.verb).filter(|id| table == RuleTable::Response && *id != WordId::ANY);
        let noun = verb.and(Some(rule.noun)).filter(|id| *id != WordId::ANY);
        let mut shape = Self { verb, noun, ..Self::default() };
        shape.words(layout).for_each(|(test, _)| shape.add_test(test, layout));
        let mut has_acted = false;
        for step in &rule.steps {
            match *step {
                Step::If(condition) if !has_acted => {
                    shape.conditions += 1;
                    shape.add_test(Test::new(condition, &game.interpreter), layout);
                }
                Step::If(_) => {
                    (shape.changed_for_later, shape.has_later_conditions) = (shape.changed, true)
                }
                Step::Do(action) if always_ends_table(game, action) => {
                    shape.ends_table = !rule.damaged && !shape.has_later_conditions;
                    return shape;
                }
                Step::Do(action) => {
                    shape.changed |= Meaning::of(action, game).changed(game);
                    has_acted = true;
                }
            }
        }
        shape.changed_for_later = shape.changed;
        shape
    }

    /// The tests that match a command against it, each with its word.
    pub(super) fn words(
        &self,
        layout: &StateLayout,
    ) -> impl Iterator<Item = (Test, WordId)> + use<> {
        let words = [(layout.verb, self.verb), (layout.noun, self.noun)].into_iter();
        words.filter_map(|(slot, word)| Some((Test::Within(slot, ByteSet::of(word?.0)), word?)))
    }

    /// Whether some command matches both rules.
    pub(super) fn shares_a_command_with(&self, other: &Self) -> bool {
        !differ(self.verb, other.verb) && !differ(self.noun, other.noun)
    }

    fn add_test(&mut self, new: Test, layout: &StateLayout) {
        self.tested.extend(new.slots(layout));
        for test in &mut self.tests {
            if let (Test::Within(slot, values), Test::Within(same, more)) = (test, new)
                && *slot == same
            {
                return *values = *values & more;
            }
        }
        if !self.tests.contains(&new) {
            self.tests.push(new);
        }
    }
}
