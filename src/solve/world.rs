//! A game, prepared for searching.

use std::collections::HashSet;

use super::Goal;
use super::commands::{Attempt, NONSENSE, attempts, words};
use super::features::Features;
use super::outline::{LiveRule, Outline};
use super::packing::Packing;
use super::relaxed::Graph;
use crate::analysis::{Possible, Tables};
use crate::ir::{Game, Position, RoomId, RuleKey, WordId};
use crate::play::Roll;
use crate::play::silent::{Core, Cue, Engine, FixedChoices, Point, State, Turn, Words};

/// What a script gives for one turn: the cue that starts it (a command, or a new game), the roll and
/// the answers. A route is a list of these, of which the first starts the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TurnInput {
    pub(super) cue: Cue,
    pub(super) choices: FixedChoices,
}

impl TurnInput {
    pub(super) fn play<'e>(mut self, engine: &'e mut Engine, state: &mut State) -> &'e Turn {
        engine.play(state, self.cue, &mut self.choices)
    }
}

pub(super) struct World<'a> {
    pub(super) game: &'a Game,
    pub(super) position: Option<&'a Position>,
    pub(super) core: Core<'a>,
    pub(super) outline: Outline<'a>,
    /// The rules that only print, and so cannot affect the goal.
    decorations: HashSet<RuleKey>,
    pub(super) packing: Packing,
    pub(super) features: Features,
    pub(super) attempts: Vec<Attempt>,
    /// The most natural way to let a turn pass.
    pub(super) wait: Words,
    pub(super) graph: Graph,
}

impl<'a> World<'a> {
    /// Prepares a game to be searched for this goal, or for any subset of the goal's rules and rooms.
    pub(super) fn new(game: &'a Game, position: Option<&'a Position>, goal: &Goal) -> Self {
        let has_message = goal.points.iter().any(|(_, point)| matches!(point, Point::Message(_)));
        let core = Core::with_messages(game, position, has_message);
        let tables = Tables::new(game).ok();
        let possible = tables.as_ref().and_then(|tables| Possible::in_play(tables, position).ok());
        let outline = Outline::new(game, possible);
        let (decorations, rules): (Vec<&LiveRule>, Vec<&LiveRule>) = (outline.rules.iter())
            .partition(|live| !core.has_faulty_text() && outline.is_decoration(live, goal));
        let decorations = decorations.iter().map(|live| live.key).collect();
        let packing = Packing::new(&outline, &rules);
        let features = Features::new(&outline, &rules, &packing);
        let attempts = attempts(&outline);
        let graph = Graph::new(&outline, &features, &attempts, position, goal);
        let wait = game.typeable_words().find(|(spelling, _)| *spelling == "WAIT");
        let wait = wait.filter(|(_, id)| outline.typed.contains(id.0));
        let wait = wait.map_or(NONSENSE, |(_, id)| words(id, WordId::ANY));
        Self {
            game,
            position,
            core,
            outline,
            decorations,
            packing,
            features,
            attempts,
            wait,
            graph,
        }
    }

    pub(super) fn matters(&self, rule: RuleKey) -> bool {
        !self.decorations.contains(&rule)
    }

    /// The command for each exit of a room, and where it leads.
    pub(super) fn exits(&self, room: u8) -> impl Iterator<Item = (Words, u8)> {
        let exits = self.game.rooms.get(RoomId(room)).into_iter().flat_map(|room| &room.exits);
        let exits = exits.filter(|exit| self.outline.typed.contains(exit.word.0));
        exits.map(|exit| (words(exit.word, WordId::ANY), exit.to.0))
    }

    /// Plays a turn in each way that a script can: with each roll that makes a difference, and each
    /// answer to its questions. The usual roll comes first.
    pub(super) fn for_each_outcome(
        &self,
        engine: &mut Engine,
        from: &State,
        cue: Cue,
        mut visit: impl FnMut(TurnInput, &State, &Turn),
    ) {
        let up_to = |roll: u8| (2_u128 << roll.min(100)) - 2;
        let mut waiting = smallvec::SmallVec::<[u8; 8]>::from_slice(&[0]);
        while let Some(answers) = waiting.pop() {
            // A script has no line before the game starts, in which to set the roll.
            let mut untried = if cue == Cue::NewGame { 0 } else { up_to(100) };
            let (mut next, mut questions) = (Ok(Roll::MIDDLE), 0);
            while let Ok(roll) = next {
                let input = TurnInput { cue, choices: FixedChoices { roll, answers } };
                let mut state = from.clone();
                let turn = input.play(engine, &mut state);
                let limits = turn.rolls.iter().filter(|(rule, _)| self.matters(*rule));
                untried &= !limits.fold(up_to(100), |alike, &(_, percent)| {
                    alike & if roll.get() <= percent { up_to(percent) } else { !up_to(percent) }
                });
                questions = turn.questions.max(questions);
                visit(input, &state, turn);
                next = Roll::try_from(untried.trailing_zeros() as u8);
            }
            let later = u8::BITS - answers.leading_zeros()..u8::BITS.min(questions as u32);
            waiting.extend(later.map(|question| answers | 1 << question));
        }
    }

    /// The state before each input of a route, and after the last.
    pub(super) fn states_along(&self, route: &[TurnInput]) -> Vec<State> {
        let (mut engine, mut state) = (self.core.engine(), State::BLANK);
        let later = route.iter().map(|input| {
            input.play(&mut engine, &mut state);
            state.clone()
        });
        [State::BLANK].into_iter().chain(later).collect()
    }
}
