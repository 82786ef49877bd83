//! A workload for measuring the silent core.

use super::Roll;
use super::silent::{Core, Cue, Finish, FixedChoices, State};
use crate::ir::{Game, RoomId, WordId};

/// Plays this many turns, and returns how many rules fired. Commands alternate between one of the
/// room's exits and the words of a Response rule, and a game that ends goes back to its start.
pub fn play_silently(game: &Game, turns: usize) -> usize {
    /// A prime, so that stepping by it visits every rule and every exit in a scattered order.
    const STRIDE: usize = 7919;
    let core = Core::new(game, None);
    let (mut engine, mut choices) = (core.engine(), FixedChoices::new(Roll::MIDDLE));
    let rules = game.response.as_values_slice();
    let mut start = State::BLANK;
    engine.play(&mut start, Cue::NewGame, &mut choices);
    let (mut state, mut fired) = (start.clone(), 0);
    for turn in 0..turns {
        let pick = |count: usize| (turn / 2 * STRIDE + fired) % count.max(1);
        let room = RoomId(state.byte(game.interpreter.state.room));
        let exits = game.rooms.get(room).map_or(&[][..], |room| &room.exits);
        let (verb, noun) = match (exits.get(pick(exits.len())), rules.get(pick(rules.len()))) {
            (Some(exit), _) if turn % 2 == 0 => (exit.word, WordId::ANY),
            (_, Some(rule)) => (rule.verb, rule.noun),
            _ => (WordId::ANY, WordId::ANY),
        };
        let cue = Cue::Command([verb, noun, WordId::ANY, WordId::ANY]);

        let played = engine.play(&mut state, cue, &mut choices);
        fired += played.fired.len();
        if played.finish != Finish::Prompt {
            state.clone_from(&start);
        }
    }
    fired
}
