//! A workload for measuring the silent core.

use super::Roll;
use super::silent::{Core, Cue, Finish, FixedChoices, State};
use crate::ir::{Game, RoomId, WordId};

/// Plays this many turns, and returns how many rules fired. Commands alternate between one of the
/// room's exits and the words of a Response rule, and a game that ends starts again.
pub fn play_silently(game: &Game, turns: usize) -> usize {
    /// A prime, so that stepping by it visits every rule and every exit in a scattered order.
    const STRIDE: usize = 7919;
    let core = Core::new(game, None);
    let (mut engine, mut choices) = (core.engine(), FixedChoices::new(Roll::MIDDLE));
    let rules = game.response.as_values_slice();
    let (mut state, mut is_over, mut fired) = (State::BLANK, true, 0);
    for turn in 0..turns {
        let pick = |count: usize| (turn / 2 * STRIDE + fired) % count.max(1);
        let room = RoomId(state.bytes[usize::from(game.interpreter.state.room.0)]);
        let exits = game.rooms.get(room).map_or(&[][..], |room| &room.exits);
        let (verb, noun) = match (exits.get(pick(exits.len())), rules.get(pick(rules.len()))) {
            (Some(exit), _) if turn % 2 == 0 => (exit.word, WordId::ANY),
            (_, Some(rule)) => (rule.verb, rule.noun),
            _ => (WordId::ANY, WordId::ANY),
        };
        let mut cue = Cue::Command([verb, noun, WordId::ANY, WordId::ANY]);
        if is_over {
            (state, cue) = (State::BLANK, Cue::NewGame);
        }
        let played = engine.play(&mut state, cue, &mut choices);
        fired += played.fired.len();
        is_over = played.finish != Finish::Prompt;
    }
    fired
}
