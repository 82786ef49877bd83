//! The values that play can give each byte of the state, and what becomes of each rule.

use std::cell::OnceCell;

use cranelift_entity::PrimaryMap;

use super::actions::Run;
use super::state::{State, Values};
use super::{ByteSet, Tables, Test, TooComplex, cycle, held_places};
use crate::ir::{
    Condition, FlagId, ObjectId, Position, RoomId, RuleId, RuleKey, RuleTable, Slot, Step, WordId,
};

/// An over-approximation of the states that a game can reach.
pub(crate) struct Possible<'a> {
    pub(super) tables: &'a Tables<'a>,
    pub(super) values: Values,
    /// Each is worked out when it is first asked for.
    fates: [PrimaryMap<RuleId, OnceCell<Fate>>; 2],
    /// For each room, those that can be walked to from it, also worked out on demand.
    walks: Vec<OnceCell<ByteSet>>,
}

/// Whether a rule can ever run.
pub(crate) enum Fate {
    /// Its words and opening conditions never hold when it is tried.
    Dead(Cause),
    Live(Effects),
}

/// Why a rule is dead.
pub(crate) enum Cause {
    /// No command has this word.
    Word(WordId),
    /// The condition at this step cannot hold after those before it.
    Condition(usize),
    /// Whenever it could run, an exit has been taken or one of these rules has ended the table.
    Hidden { by_exits: bool, by_rules: Vec<RuleId> },
}

/// What a rule may do.
#[derive(Clone, Copy, Default)]
pub(crate) struct Effects {
    /// Where it may start.
    pub(crate) rooms: ByteSet,
    /// Where it may move the player.
    pub(crate) destinations: ByteSet,
    /// The objects that it may pick up and leave in the player's hands, and those that it may put
    /// down in a room.
    pub(crate) taken: ByteSet,
    pub(crate) dropped: ByteSet,
    /// The step that never lets another follow it.
    pub(crate) last_step: Option<usize>,
    pub(crate) describes: bool,
    pub(crate) loads: bool,
    pub(crate) ends_game: bool,
}

impl<'a> Possible<'a> {
    /// What play can reach from a new game, or from a saved position. LOAD is assumed to find only
    /// that position, or one that such play has saved.
    pub(crate) fn in_play(
        tables: &'a Tables<'a>,
        position: Option<&Position>,
    ) -> Result<Self, TooComplex> {
        Self::grown_from(tables, cycle::new_game(tables.game), position)
    }

    /// The same, for the rest of a game that has reached one state.
    pub(crate) fn from_state(
        tables: &'a Tables<'a>,
        bytes: &[u8],
        position: Option<&Position>,
    ) -> Result<Self, TooComplex> {
        let mut values = Values::anything();
        (0..).zip(bytes).for_each(|(slot, byte)| values.set(Slot(slot), ByteSet::of(*byte)));
        Self::grown_from(tables, values, position)
    }

    fn grown_from(
        tables: &'a Tables<'a>,
        mut values: Values,
        position: Option<&Position>,
    ) -> Result<Self, TooComplex> {
        let saved = position.map_or(&[][..], |position| &position.state);
        for (slot, byte) in (0..tables.game.interpreter.state.saved_len).zip(saved) {
            values.add(Slot(slot), ByteSet::of(*byte));
        }
        let mut possible = Self::with_values(tables, values);
        possible.grow()?;
        possible.live_rules().for_each(drop);
        tables.check_budget().map(|()| possible)
    }

    /// Allows every byte every value, so that its results hold whatever position is loaded. They
    /// are valid only if [`Tables::check_budget`] still passes after they have been asked for.
    pub(crate) fn in_any_state(tables: &'a Tables<'a>) -> Self {
        Self::with_values(tables, Values::anything())
    }

    fn with_values(tables: &'a Tables<'a>, values: Values) -> Self {
        let unknown = |table| tables.game.table(table).keys().map(|_| OnceCell::new()).collect();
        let walks = vec![OnceCell::new(); tables.game.rooms.len()];
        Self { tables, values, fates: RuleTable::BOTH.map(unknown), walks }
    }

    pub(crate) fn values(&self, slot: Slot) -> ByteSet {
        self.values.get(slot)
    }

    pub(crate) fn rooms(&self) -> ByteSet {
        self.values(self.tables.game.interpreter.state.room)
    }

    pub(crate) fn flag(&self, flag: FlagId) -> ByteSet {
        self.values(self.tables.game.interpreter.state.flag(flag))
    }

    /// Where an object can be, as the interpreter's codes for places.
    pub(crate) fn places(&self, object: ObjectId) -> ByteSet {
        self.values(self.tables.game.interpreter.state.object(object))
    }

    pub(crate) fn can_be_present(&self, object: ObjectId) -> bool {
        self.places(object).meets(self.rooms() | held_places(&self.tables.game.interpreter))
    }

    /// Where the exits that can be taken from a room lead.
    pub(crate) fn exits_from(&self, room: RoomId) -> ByteSet {
        cycle::destinations(self.tables, &self.values, room)
    }

    /// Some rooms, and all those that exits lead on to.
    pub(super) fn within_walk(&self, rooms: ByteSet) -> ByteSet {
        let walk_from = |start: u8| {
            let (mut reached, mut followed) = (ByteSet::of(start), ByteSet::NONE);
            while let Some(room) = (reached - followed).lowest() {
                match self.walks.get(usize::from(room)).and_then(OnceCell::get) {
                    Some(&known) => (reached, followed) = (reached | known, followed | known),
                    None => {
                        reached |= self.exits_from(RoomId(room));
                        followed |= ByteSet::of(room);
                    }
                }
            }
            reached
        };
        let mut reached = ByteSet::NONE;
        while let Some(room) = (rooms - reached).lowest() {
            let walk = self.walks.get(usize::from(room));
            reached |= walk.map_or(ByteSet::of(room), |walk| *walk.get_or_init(|| walk_from(room)));
        }
        reached
    }

    pub(crate) fn can_all_hold(&self, conditions: &[Condition]) -> bool {
        let (interpreter, mut state) = (&self.tables.game.interpreter, self.state());
        conditions.iter().all(|condition| state.assume(Test::new(*condition, interpreter)))
    }

    /// The rooms in which a rule's opening conditions can hold, whatever comes before it.
    pub(crate) fn rooms_for(&self, key: RuleKey) -> ByteSet {
        self.meet_conditions(self.state(), key).map_or(ByteSet::NONE, |state| state.rooms())
    }

    pub(crate) fn fate(&self, key @ (table, id): RuleKey) -> &Fate {
        let work_out = || self.run(key).map_or_else(Fate::Dead, |run| Fate::Live(run.effects));
        self.fates[table as usize][id].get_or_init(work_out)
    }

    /// Returns `None` for a dead rule.
    pub(crate) fn effects(&self, key: RuleKey) -> Option<&Effects> {
        match self.fate(key) {
            Fate::Live(effects) => Some(effects),
            Fate::Dead(_) => None,
        }
    }

    /// Whether a step of a rule can be reached.
    pub(crate) fn reaches(&self, key: RuleKey, step: usize) -> bool {
        self.effects(key).is_some_and(|effects| effects.last_step.is_none_or(|n| step <= n))
    }

    pub(crate) fn live_rules(&self) -> impl Iterator<Item = (RuleKey, &Effects)> {
        let keys = self.tables.game.all_rules().map(|(table, id, _)| (table, id));
        keys.filter_map(|key| Some((key, self.effects(key)?)))
    }

    pub(super) fn state(&self) -> State<'_> {
        State::new(&self.tables.game.interpreter, &self.values)
    }

    pub(super) fn run(&self, key: RuleKey) -> Result<Run<'_>, Cause> {
        Ok(self.perform(self.start(self.state(), key)?, key))
    }

    /// Narrows a state to where the table gets as far as a rule, and the rule's actions start.
    pub(super) fn start<'s>(&self, mut state: State<'s>, key: RuleKey) -> Result<State<'s>, Cause> {
        let (layout, shape) = (&self.tables.game.interpreter.state, self.tables.shape(key));
        if key.0 == RuleTable::Response {
            let (typed, none) = (self.tables.typed_words, ByteSet::of(WordId::ANY.0));
            for (slot, words) in [(layout.verb, typed), (layout.noun, typed | none)] {
                if !shape.disturbed.contains(slot) {
                    state.set(slot, words);
                }
            }
        }
        let mut state = self.meet_conditions(state, key)?;
        let by_exits = key.0 == RuleTable::Response && self.pass_exits(&mut state, key)?;
        self.pass_rivals(&mut state, key)
            .map_err(|by_rules| Cause::Hidden { by_exits, by_rules })?;
        Ok(state)
    }

    /// Narrows a state to where a rule's words match and its opening conditions hold.
    pub(super) fn meet_conditions<'s>(
        &self,
        mut state: State<'s>,
        key: RuleKey,
    ) -> Result<State<'s>, Cause> {
        let interpreter = &self.tables.game.interpreter;
        for (test, word) in self.tables.shape(key).words(&interpreter.state) {
            if !state.assume(test) {
                return Err(Cause::Word(word));
            }
        }
        for (index, step) in self.tables.steps(key).iter().enumerate() {
            let Step::If(condition) = step else { break };
            if !(self.tables.spend_on(&state) && state.assume(Test::new(*condition, interpreter))) {
                return Err(Cause::Condition(index));
            }
        }
        Ok(state)
    }

    pub(super) fn perform<'s>(&'s self, state: State<'s>, key: RuleKey) -> Run<'s> {
        Run::of(self.tables, state, self.tables.steps(key), self.tables.shape(key).conditions)
    }

    /// Leaves out the rooms in which an exit takes the command, and returns whether there are any.
    fn pass_exits(&self, state: &mut State<'_>, key: RuleKey) -> Result<bool, Cause> {
        let interpreter = &self.tables.game.interpreter;
        let (layout, shape) = (&interpreter.state, self.tables.shape(key));
        let is_as_typed = [layout.verb, layout.room].iter().all(|s| !shape.disturbed.contains(*s));
        let verb = state.get(layout.verb).only();
        let Some(verb) = verb.filter(|_| interpreter.turn.exits_first && is_as_typed) else {
            return Ok(false);
        };
        let taken = self.tables.rooms_with_exit[usize::from(verb)] & state.rooms();
        match state.assume(Test::Within(layout.room, !taken)) {
            true => Ok(!taken.is_empty()),
            false => Err(Cause::Hidden { by_exits: true, by_rules: Vec::new() }),
        }
    }

    /// Narrows a state by the fact that each of a rule's rivals has failed. Where only one of a
    /// rival's tests can fail, that one did. The error lists the rivals that cannot all have failed.
    fn pass_rivals(&self, state: &mut State<'_>, key: RuleKey) -> Result<(), Vec<RuleId>> {
        // `before` is a copy of the original state, made just before the first rival narrows it.
        let (mut before, mut narrowing) = (None, Vec::new());
        loop {
            let known = narrowing.len();
            for rival in &self.tables.shape(key).rivals {
                let must_run = |state: &State<'_>| self.must_run(state, (key.0, *rival));
                match self.ways_to_fail(state, (key.0, *rival)) {
                    (None, _) if before.as_ref().is_none_or(must_run) => return Err(vec![*rival]),
                    (Some(Test::Chance(_)), _) | (_, Some(_)) => {}
                    (Some(failure), _) if !state.can_pass(failure.negated()) => {}
                    (failure, _) => {
                        before.get_or_insert_with(|| state.clone());
                        narrowing.push(*rival);
                        if !failure.is_some_and(|failure| state.assume(failure)) {
                            return Err(narrowing);
                        }
                    }
                }
            }
            if narrowing.len() == known || !self.tables.spend(1) {
                return Ok(());
            }
        }
    }

    /// Whether a rule's words and opening conditions are sure to pass in a state.
    pub(super) fn must_run(&self, state: &State<'_>, key: RuleKey) -> bool {
        self.ways_to_fail(state, key).0.is_none()
    }

    /// The negations of up to two of a rule's tests that can fail in a state.
    fn ways_to_fail(&self, state: &State<'_>, key: RuleKey) -> (Option<Test>, Option<Test>) {
        let tests = &self.tables.shape(key).tests;
        self.tables.spend(4 + tests.len() * (1 + state.size()));
        // The words come first, and are the least likely to fail.
        let ways = tests.iter().rev().map(|test| test.negated());
        let mut ways = ways.filter(|way| state.can_pass(*way));
        (ways.next(), ways.next())
    }
}
