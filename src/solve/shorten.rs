//! Takes the detours and the needless commands out of a route.

use super::commands::NONSENSE;
use super::world::{TurnInput, World};
use crate::play::silent::{Cue, Engine, Finish, State, Turn};

/// Short cuts take time in the square of the length, and are left until the route is this short.
const LONGEST_FOR_SHORT_CUTS: usize = 500;

/// Gives a route from which no single input can be dropped, and that changes the roll only where it
/// must. A route ends at the first turn that `is_done` accepts.
pub(super) fn shorten(
    world: &World,
    inputs: Vec<TurnInput>,
    is_done: &dyn Fn(TurnInput, &Turn) -> bool,
) -> Vec<TurnInput> {
    let states = world.states_along(&inputs);
    let mut route = Shortener { world, engine: world.core.engine(), is_done, inputs, states };
    loop {
        let before = route.inputs.clone();
        route.drop_inputs();
        if route.inputs == before {
            route.steady_rolls();
            route.prefer_wait();
        }
        if route.inputs == before {
            return before;
        }
    }
}

/// An input to try, with the room that it is tied to, if any.
type Candidate = (TurnInput, Option<u8>);

struct Shortener<'a> {
    world: &'a World<'a>,
    engine: Engine<'a>,
    is_done: &'a dyn Fn(TurnInput, &Turn) -> bool,
    inputs: Vec<TurnInput>,
    /// The state before each input.
    states: Vec<State>,
}

impl Shortener<'_> {
    fn drop_inputs(&mut self) {
        let mut index = 1;
        while index < self.inputs.len() {
            let (room, input) = (self.world.outline.room(&self.states[index]), self.inputs[index]);
            let exits =
                self.world.exits(room).filter(|_| self.inputs.len() < LONGEST_FOR_SHORT_CUTS);
            let exits = exits.map(|(words, _)| TurnInput { cue: Cue::Command(words), ..input });
            let short_cuts: Vec<TurnInput> = exits.filter(|exit| *exit != input).collect();
            let is_shorter = self.try_instead(index, None, true)
                || self.try_instead(index, None, false)
                || short_cuts.into_iter().any(|exit| self.try_instead(index, Some(exit), true));
            index += usize::from(!is_shorter);
        }
    }

    /// Replaces an input, or drops it. `rejoins` also drops each later one that would now be played in
    /// another room than before, which cuts out the whole of a detour.
    fn try_instead(&mut self, index: usize, first: Option<TurnInput>, rejoins: bool) -> bool {
        let room = |state: &State| self.world.outline.room(state);
        let later = (index + 1..self.inputs.len())
            .map(|n| (self.inputs[n], rejoins.then(|| room(&self.states[n]))));
        let candidates: Vec<_> =
            first.map(|input| (input, None)).into_iter().chain(later).collect();
        self.adopt(index, &candidates, self.inputs.len() - 1)
    }

    fn steady_rolls(&mut self) {
        let mut index = 1;
        while index < self.inputs.len() {
            let (last, own) =
                (self.inputs[index - 1].choices.roll, self.inputs[index].choices.roll);
            let run =
                self.inputs[index..].iter().take_while(|input| input.choices.roll == own).count();
            for changed in [run, 1].into_iter().filter(|_| last != own) {
                let mut later: Vec<_> =
                    self.inputs[index..].iter().map(|input| (*input, None)).collect();
                later[..changed].iter_mut().for_each(|(input, _)| input.choices.roll = last);
                if self.adopt(index, &later, self.inputs.len()) {
                    break;
                }
            }
            index += 1;
        }
    }

    /// Lets turns pass with WAIT, wherever that does as well as a word that the game does not know.
    fn prefer_wait(&mut self) {
        for index in 1..self.inputs.len() {
            let is_nonsense =
                self.inputs.get(index).is_some_and(|it| it.cue == Cue::Command(NONSENSE));
            if is_nonsense && self.world.wait != NONSENSE {
                let mut later: Vec<_> =
                    self.inputs[index..].iter().map(|input| (*input, None)).collect();
                later[0].0.cue = Cue::Command(self.world.wait);
                self.adopt(index, &later, self.inputs.len());
            }
        }
    }

    /// Plays inputs in place of those from `index` on, skipping any that is tied to another room. It
    /// keeps them if they get there, in a route of at most `longest` inputs.
    fn adopt(&mut self, index: usize, candidates: &[Candidate], longest: usize) -> bool {
        let (mut state, mut inputs) = (self.states[index].clone(), self.inputs[..index].to_vec());
        for &(input, room) in candidates {
            if room.is_some_and(|room| room != self.world.outline.room(&state)) {
                continue;
            }
            inputs.push(input);
            let turn = input.play(&mut self.engine, &mut state);
            if inputs.len() <= longest && (self.is_done)(input, turn) {
                (self.states, self.inputs) = (self.world.states_along(&inputs), inputs);
                return true;
            } else if turn.finish != Finish::Prompt {
                break;
            }
        }
        false
    }
}
