//! What can be told about a game's rules without knowing any state.

use std::cell::Cell;
use std::collections::HashSet;

use cranelift_entity::{EntityRef, PrimaryMap};

use super::sets::SlotSet;
use super::state::State;
use super::{ByteSet, Meaning, Test, always_ends_table};
use crate::ir::{Game, ObjectId, Rule, RuleId, RuleTable, Step, WordId};

/// More rules and steps than fit in the memory of an 8-bit machine.
const MOST_STEPS: usize = 1 << 16;
/// The work that one game may take, in look-ups. A large real game takes a hundredth of it.
const BUDGET: usize = 200_000_000;
/// How many earlier entries are tried, nearest first, to see whether they hide an entry.
const MOST_RIVALS: usize = 128;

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
    /// What a command must match.
    pub(super) words: Vec<Test>,
    /// The number of conditions before the first action.
    pub(super) conditions: usize,
    /// Those words and conditions, with one test for each byte.
    pub(super) tests: Vec<Test>,
    pub(super) tested: SlotSet,
    pub(super) changed: SlotSet,
    /// What it can change and still let the table go on.
    pub(super) changed_for_later: SlotSet,
    /// Whether the table always ends once those conditions have held.
    pub(super) ends_table: bool,
    /// The earlier entries that would have ended the table, and whose tested bytes cannot have
    /// changed since. When this rule is tried, each of them is known to have failed.
    pub(super) rivals: Vec<RuleId>,
    /// The bytes that earlier entries can have changed since the table began.
    pub(super) disturbed: SlotSet,
}

/// The numbers that the parser can give for a word.
pub(crate) fn typed_words(game: &Game) -> ByteSet {
    let mut spellings = HashSet::new();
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
            for rule in game.table(table).values() {
                let mut shape = Shape::new(game, table, rule);
                tables.look_back(table, rule, &mut shape);
                tables.check_budget()?;
                tables.shapes[table as usize].push(shape);
            }
        }
        Ok(tables)
    }

    pub(super) fn shape(&self, table: RuleTable, id: RuleId) -> &Shape {
        &self.shapes[table as usize][id]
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
    fn look_back(&self, table: RuleTable, rule: &Rule, shape: &mut Shape) {
        let layout = &self.game.interpreter.state;
        let (verb, noun) = matched_words(table, rule);
        let differ = |a: Option<WordId>, b: Option<WordId>| a.zip(b).is_some_and(|(a, b)| a != b);
        self.spend(self.shapes[table as usize].len());
        for (id, earlier) in self.shapes[table as usize].iter().rev() {
            let (earlier_verb, earlier_noun) = matched_words(table, &self.game.table(table)[id]);
            let stays =
                |slot| !shape.disturbed.contains(slot) && !earlier.changed_for_later.contains(slot);
            if (differ(verb, earlier_verb) && stays(layout.verb))
                || (differ(noun, earlier_noun) && stays(layout.noun))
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
        shape.rivals.reverse();
    }
}

/// The first and second word that the interpreter compares, if it does.
fn matched_words(table: RuleTable, rule: &Rule) -> (Option<WordId>, Option<WordId>) {
    let verb = Some(rule.verb).filter(|verb| table == RuleTable::Response && *verb != WordId::ANY);
    (verb, verb.and(Some(rule.noun)).filter(|noun| *noun != WordId::ANY))
}

impl Shape {
    fn new(game: &Game, table: RuleTable, rule: &Rule) -> Self {
        let (layout, mut shape) = (&game.interpreter.state, Self::default());
        let (verb, noun) = matched_words(table, rule);
        for (slot, word) in [(layout.verb, verb), (layout.noun, noun)] {
            shape.words.extend(word.map(|word| Test::Within(slot, ByteSet::of(word.0))));
        }
        shape.tests = shape.words.clone();
        let (mut has_acted, mut can_be_dropped) = (false, rule.damaged);
        for step in &rule.steps {
            match *step {
                Step::If(condition) if !has_acted => {
                    shape.conditions += 1;
                    shape.add_test(Test::new(condition, &game.interpreter));
                }
                Step::If(_) => (shape.changed_for_later, can_be_dropped) = (shape.changed, true),
                Step::Do(action) if always_ends_table(game, action) => {
                    shape.ends_table = !can_be_dropped;
                    return shape.with_tested(game);
                }
                Step::Do(action) => {
                    shape.changed |= Meaning::of(action, game).changed(game);
                    has_acted = true;
                }
            }
        }
        shape.changed_for_later = shape.changed;
        shape.with_tested(game)
    }

    fn add_test(&mut self, new: Test) {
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

    fn with_tested(mut self, game: &Game) -> Self {
        self.tested.extend(self.tests.iter().flat_map(|test| test.slots(&game.interpreter.state)));
        self
    }
}
