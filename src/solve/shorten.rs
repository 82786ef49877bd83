//! Takes the detours and the needless commands out of a route.

use super::commands::NONSENSE;
use super::world::{Step, World};
use crate::play::silent::{Cue, Engine, Finish, State, Turn};

/// Short cuts take time in the square of the length, and are left until the route is this short.
const LONGEST_FOR_SHORT_CUTS: usize = 500;

/// Gives a route from which no single step can be dropped, and that changes the roll only where it
/// must. A route ends at the first turn that `is_done` accepts.
pub(super) fn shorten(
    world: &World,
    steps: Vec<Step>,
    is_done: &dyn Fn(Step, &Turn) -> bool,
) -> Vec<Step> {
    let states = world.states_along(&steps);
    let mut route = Shortener { world, engine: world.core.engine(), is_done, steps, states };
    loop {
        let before = route.steps.clone();
        route.drop_steps();
        if route.steps == before {
            route.steady_rolls();
            route.prefer_wait();
        }
        if route.steps == before {
            return before;
        }
    }
}

struct Shortener<'a> {
    world: &'a World<'a>,
    engine: Engine<'a>,
    is_done: &'a dyn Fn(Step, &Turn) -> bool,
    steps: Vec<Step>,
    /// The state before each step.
    states: Vec<State>,
}

impl Shortener<'_> {
    fn drop_steps(&mut self) {
        let mut index = 1;
        while index < self.steps.len() {
            let (room, step) = (self.world.outline.room(&self.states[index]), self.steps[index]);
            let exits =
                self.world.exits(room).map(|(words, _)| Step { cue: Cue::Command(words), ..step });
            let short_cuts =
                exits.filter(|exit| *exit != step && self.steps.len() < LONGEST_FOR_SHORT_CUTS);
            let short_cuts: Vec<Step> = short_cuts.collect();
            let is_shorter = self.try_instead(index, None, true)
                || self.try_instead(index, None, false)
                || short_cuts.into_iter().any(|exit| self.try_instead(index, Some(exit), true));
            index += usize::from(!is_shorter);
        }
    }

    /// Replaces a step, or drops it. `rejoins` also drops each later step that would now be taken in
    /// another room than before, which cuts out the whole of a detour.
    fn try_instead(&mut self, index: usize, first: Option<Step>, rejoins: bool) -> bool {
        let room = |state: &State| self.world.outline.room(state);
        let later = (index + 1..self.steps.len())
            .map(|n| (self.steps[n], rejoins.then(|| room(&self.states[n]))));
        let candidates: Vec<_> = first.map(|step| (step, None)).into_iter().chain(later).collect();
        self.adopt(index, &candidates, self.steps.len() - 1)
    }

    fn steady_rolls(&mut self) {
        let mut index = 1;
        while index < self.steps.len() {
            let (last, own) = (self.steps[index - 1].choices.roll, self.steps[index].choices.roll);
            let run =
                self.steps[index..].iter().take_while(|step| step.choices.roll == own).count();
            for changed in [run, 1].into_iter().filter(|_| last != own) {
                let mut later: Vec<_> =
                    self.steps[index..].iter().map(|step| (*step, None)).collect();
                later[..changed].iter_mut().for_each(|(step, _)| step.choices.roll = last);
                if self.adopt(index, &later, self.steps.len()) {
                    break;
                }
            }
            index += 1;
        }
    }

    /// Lets turns pass with WAIT, wherever that does as well as a word that the game does not know.
    fn prefer_wait(&mut self) {
        for index in 1..self.steps.len() {
            let is_nonsense =
                self.steps.get(index).is_some_and(|it| it.cue == Cue::Command(NONSENSE));
            if is_nonsense && self.world.wait != NONSENSE {
                let mut later: Vec<_> =
                    self.steps[index..].iter().map(|step| (*step, None)).collect();
                later[0].0.cue = Cue::Command(self.world.wait);
                self.adopt(index, &later, self.steps.len());
            }
        }
    }

    /// Plays steps in place of those from `index` on, skipping any that is tied to another room. It
    /// keeps them if they get there, in a route of at most `longest` steps.
    fn adopt(&mut self, index: usize, candidates: &[(Step, Option<u8>)], longest: usize) -> bool {
        let (mut state, mut steps) = (self.states[index].clone(), self.steps[..index].to_vec());
        for &(step, room) in candidates {
            if room.is_some_and(|room| room != self.world.outline.room(&state)) {
                continue;
            }
            steps.push(step);
            let turn = step.play(&mut self.engine, &mut state);
            if steps.len() <= longest && (self.is_done)(step, turn) {
                (self.states, self.steps) = (self.world.states_along(&steps), steps);
                return true;
            } else if turn.finish != Finish::Prompt {
                break;
            }
        }
        false
    }
}
