//! What can be told about a game before any search: which rules can fire, where, and to what effect.

use super::Goal;
use crate::analysis::{
    ByteSet, Control, Meaning, Possible, Test, held_places, selector_slot, typed_words,
};
use crate::ir::{
    Action, Game, PauseFunction, Rule, RuleKey, RuleTable, Slot, StateLayout, Step, WordId,
};
use crate::play::silent::State;

pub(super) struct Outline<'a> {
    pub(super) game: &'a Game,
    /// The rules that the static analysis cannot rule out, in order, Response first.
    pub(super) rules: Vec<LiveRule<'a>>,
    /// For each byte of the state, the values that the analysis cannot rule out.
    values: Vec<ByteSet>,
    /// The words that can be typed.
    pub(super) typed: ByteSet,
}

/// A rule that may fire in play, as far as the static analysis can tell.
pub(super) struct LiveRule<'a> {
    pub(super) key: RuleKey,
    pub(super) rule: &'a Rule,
    /// Its opening conditions.
    pub(super) tests: Vec<Test>,
    /// The rooms in which it may fire.
    pub(super) rooms: ByteSet,
    /// All that its actions may do.
    pub(super) meanings: Vec<Meaning>,
    /// What is sure to follow once it has fired, unless an object cannot be moved.
    pub(super) ends_table: bool,
    pub(super) ends_game: bool,
    pub(super) destination: Option<u8>,
}

impl<'a> Outline<'a> {
    /// Without an analysis, as for a game that is too large for one, anything counts as possible.
    pub(super) fn new(game: &'a Game, possible: Option<Possible>) -> Self {
        let sound = game.all_rules().filter(|(.., rule)| !rule.damaged);
        let rules = sound.filter_map(|(table, id, rule)| {
            let rooms = match &possible {
                Some(possible) => possible.effects((table, id))?.rooms,
                None => ByteSet::ALL,
            };
            Some(LiveRule::new(game, (table, id), rule, rooms))
        });
        let values = |slot| possible.as_ref().map_or(ByteSet::ALL, |it| it.values(Slot(slot)));
        let values = (0..StateLayout::BYTES as u16).map(values).collect();
        Self { game, rules: rules.collect(), typed: typed_words(game), values }
    }

    pub(super) fn layout(&self) -> &'a StateLayout {
        &self.game.interpreter.state
    }

    pub(super) fn find(&self, key: RuleKey) -> Option<&LiveRule<'a>> {
        self.rules.binary_search_by_key(&key, |live| live.key).ok().map(|index| &self.rules[index])
    }

    /// The steps of all the rules.
    pub(super) fn steps(&self) -> impl Iterator<Item = &'a Step> {
        self.rules.iter().flat_map(|live| &live.rule.steps)
    }

    /// The rules that may do this.
    pub(super) fn rules_with(&self, meaning: Meaning) -> impl Iterator<Item = &LiveRule<'a>> {
        self.rules.iter().filter(move |live| live.meanings.contains(&meaning))
    }

    pub(super) fn values(&self, slot: Slot) -> ByteSet {
        self.values[usize::from(slot.0)]
    }

    pub(super) fn room(&self, state: &State) -> u8 {
        state.byte(self.layout().room)
    }

    /// The bytes that hold the words of the last command, in order.
    pub(super) fn word_slots(&self) -> impl Iterator<Item = Slot> + use<'a> {
        let (layout, extra) = (self.layout(), self.game.interpreter.flags.extra_words);
        let extra = extra.into_iter().flatten().map(|flag| layout.flag(flag));
        [layout.verb, layout.noun].into_iter().chain(extra)
    }

    /// Whether a test can pass in a state. Luck is taken to be good.
    pub(super) fn passes(&self, test: Test, state: &State) -> bool {
        match test {
            Test::Within(slot, values) => values.contains(state.byte(slot)),
            Test::Presence(object, wanted) => {
                let place = state.byte(self.layout().object(object));
                let is_held = || held_places(&self.game.interpreter).contains(place);
                wanted == (place == self.room(state) || is_held())
            }
            Test::Chance(percent) => percent > 0,
        }
    }

    /// Whether a rule is a decoration: one that only prints, so that its firing cannot affect the goal.
    pub(super) fn is_decoration(&self, live: &LiveRule, goal: &Goal) -> bool {
        let only_shows = |step: &Step| match step {
            Step::If(_) => true,
            Step::Do(Action::Pause(_)) => self.game.interpreter.pause.functions.is_empty(),
            // A bad colour restarts the game.
            Step::Do(Action::RamSave | Action::Ink(_) | Action::Paper(_)) => false,
            Step::Do(action) => Meaning::of(*action, self.game) == Meaning::Control(Control::GoOn),
        };
        // No Response rule is one. Even if it only prints, the command then counts as answered, so
        // an interpreter that tries the rules before the exits does not take the exit.
        live.key.0 == RuleTable::Process
            && !goal.rules.contains(&live.key)
            && live.rule.steps.iter().all(only_shows)
    }
}

impl<'a> LiveRule<'a> {
    fn new(game: &Game, key: RuleKey, rule: &'a Rule, rooms: ByteSet) -> Self {
        let interpreter = &game.interpreter;
        let mut live = Self {
            key,
            rule,
            tests: Vec::new(),
            rooms,
            meanings: Vec::new(),
            ends_table: false,
            ends_game: false,
            destination: None,
        };
        let (mut is_sure, mut selector, selector_slot) = (true, 0, selector_slot(interpreter));
        for step in &rule.steps {
            let meaning = match *step {
                Step::If(condition) if live.meanings.is_empty() => {
                    live.tests.push(Test::new(condition, interpreter));
                    continue;
                }
                Step::If(_) => {
                    is_sure = false;
                    continue;
                }
                Step::Do(action) => Meaning::of(action, game),
            };
            live.meanings.push(meaning);
            match meaning {
                _ if !is_sure || live.ends_table => {}
                Meaning::Control(Control::Confirm) => is_sure = false,
                Meaning::Control(Control::Done | Control::Describe | Control::Load) => {
                    live.ends_table = true;
                }
                Meaning::Control(Control::EndGame) => live.ends_game = true,
                Meaning::Store(slot, room) if slot == interpreter.state.room => {
                    live.destination = Some(room);
                }
                Meaning::Store(slot, value) if Some(slot) == selector_slot => selector = value,
                Meaning::Pause(operand) => {
                    let selected = selector_slot.map_or(operand, |_| std::mem::take(&mut selector));
                    live.ends_game = [PauseFunction::NewGame, PauseFunction::Exit]
                        .iter()
                        .any(|ending| interpreter.pause.functions.contains(&(selected, *ending)));
                }
                _ => {}
            }
            live.ends_table |= live.ends_game;
        }
        live
    }

    pub(super) fn is_response(&self) -> bool {
        self.key.0 == RuleTable::Response
    }

    pub(super) fn takes_any_command(&self) -> bool {
        !self.is_response() || self.rule.verb == WordId::ANY
    }

    /// Whether it can change the state and let the game go on.
    pub(super) fn makes_a_change(&self) -> bool {
        let changes = |meaning: &Meaning| match meaning {
            Meaning::Control(control) => *control == Control::Load,
            Meaning::Pause(_) => false,
            _ => true,
        };
        !self.ends_game && self.meanings.iter().any(changes)
    }

    /// The values of a byte that its opening conditions allow.
    pub(super) fn allows(&self, slot: Slot) -> ByteSet {
        self.tests.iter().fold(ByteSet::ALL, |allowed, test| match test {
            Test::Within(tested, values) if *tested == slot => allowed & *values,
            _ => allowed,
        })
    }
}
