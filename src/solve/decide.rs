//! Decides whether a goal can be reached, by running the guided and the exhaustive search in turn.

use super::Goal;
use super::exhaustive::{Exhaustive, Luck, Verdict};
use super::limits::Limits;
use super::refute::Refuter;
use super::search::{Route, Search};
use super::world::{TurnInput, World};
use crate::analysis::ByteSet;
use crate::play::silent::{Cue, Finish, State, Words};

/// The states that the guided search may expand in the first round and in the second. Each later
/// round has half as many again, and a new seed, since some seeds are far luckier than others.
const FIRST_BUDGETS: [usize; 2] = [128, 1024];
/// The exhaustive search plays this many turns for each of those states.
const TURNS_FOR_EACH: usize = 250;
/// When the guided search has run out of states this often, another seed is unlikely to help.
const MOST_DEAD_ENDS: usize = 8;

pub(super) enum Decision {
    Won(Vec<TurnInput>),
    Lost(Proof),
    Open(Open),
}

pub(super) enum Proof {
    Analysis,
    Exhaustion { states: usize },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Doubt {
    #[default]
    OutOfTime,
    Interrupted,
    /// Real play can reach the goal, but not with one roll for each turn.
    NeedsLuck,
    /// Real play may reach it by loading, or by more answers than a turn of a script holds.
    NeedsOtherPlay,
    /// The game starts with a LOAD, which fails.
    NeedsPosition,
    /// The guided search has nothing left to try, and a proof is out of reach.
    NoProof,
    /// A route was found, but the player did not reach the goal with it.
    Unplayable,
}

#[derive(Default)]
pub(super) struct Open {
    pub(super) doubt: Doubt,
    pub(super) states: usize,
    pub(super) rooms: ByteSet,
    pub(super) nearest: Option<(usize, Vec<TurnInput>)>,
}

/// Runs the searches for one goal, and keeps what the static analysis has proved between runs.
pub(super) struct Judge<'a> {
    world: &'a World<'a>,
    goal: &'a Goal,
    commands: Option<Vec<Words>>,
    pub(super) refuter: Refuter<'a>,
    /// The states that the guided searches have expanded, as a measure of work.
    pub(super) spent: usize,
}

impl<'a> Judge<'a> {
    pub(super) fn new(world: &'a World<'a>, goal: &'a Goal) -> Self {
        let (commands, refuter) = (world.commands_for_proof(), Refuter::new(world, goal));
        Self { world, goal, commands, refuter, spent: 0 }
    }

    /// Starts from a state, or with `None` from a new game.
    pub(super) fn decide(
        &mut self,
        start: Option<&State>,
        rounds: usize,
        limits: &Limits,
    ) -> Decision {
        let (world, goal) = (self.world, self.goal);
        if goal.rules.iter().all(|rule| world.outline.find(*rule).is_none())
            && !world.outline.values(world.outline.layout().room).meets(goal.rooms)
        {
            return Decision::Lost(Proof::Analysis);
        }
        let (mut roots, mut openings, mut win) = (Vec::from_iter(start.cloned()), Vec::new(), None);
        let mut engine = world.core.engine();
        if start.is_none() {
            let blank = &State::BLANK;
            world.for_each_outcome(&mut engine, blank, Cue::NewGame, |input, state, turn| {
                if goal.is_met_by(turn) {
                    win.get_or_insert(input);
                } else if turn.finish == Finish::Prompt {
                    roots.push(state.clone());
                    openings.push(input);
                }
            });
        }
        if let Some(input) = win {
            return Decision::Won(vec![input]);
        } else if roots.is_empty() && engine.turn().finish == Finish::WentBack {
            return Decision::Open(Open { doubt: Doubt::NeedsPosition, ..Open::default() });
        }
        let whole = |route: Route| {
            openings.get(route.root).into_iter().copied().chain(route.inputs).collect()
        };
        let begin = |luck| Some(Exhaustive::new(world, goal, self.commands.as_ref()?, luck, start));
        let (mut exhaustive, mut open, mut dead_ends) = (begin(Luck::Free), Open::default(), 0);

        let [first, second] = FIRST_BUDGETS;
        let later = std::iter::successors(Some(second), |it| Some(it.saturating_add(it / 2)));
        for (round, budget) in [first].into_iter().chain(later).enumerate().take(rounds) {
            let mut search = Search::new(world, goal, &roots, round as u64, *limits);
            search.earlier_states = open.states;
            let route = search.run(budget);
            self.spent += search.expanded;
            if let Some(route) = route {
                return Decision::Won(whole(route));
            }
            (open.states, open.rooms) = (open.states + search.states(), open.rooms | search.rooms);
            let nearest = search.nearest().map(|(distance, route)| (distance, whole(route)));
            open.nearest =
                open.nearest.into_iter().chain(nearest).min_by_key(|(distance, _)| *distance);
            dead_ends += usize::from(search.expanded == search.states());
            drop(search);

            if let Some(search) = &mut exhaustive {
                let (before, turns) = (search.states(), budget.saturating_mul(TURNS_FOR_EACH));
                let verdict = search.run(turns, Some(&mut self.refuter), limits);
                open.states += search.states() - before;
                match (search.luck, verdict) {
                    (_, None) => {}
                    (_, Some(Verdict::GaveUp)) => exhaustive = None,
                    (Luck::Free, Some(Verdict::Unreachable)) => {
                        return Decision::Lost(Proof::Exhaustion { states: search.states() });
                    }
                    (Luck::Free, Some(Verdict::Reached(_))) => exhaustive = begin(Luck::Scripted),
                    (Luck::Scripted, Some(Verdict::Reached(inputs))) => {
                        return Decision::Won(inputs);
                    }
                    (Luck::Scripted, Some(Verdict::Unreachable)) => {
                        let doubt = match search.has_other_gaps {
                            true => Doubt::NeedsOtherPlay,
                            false => Doubt::NeedsLuck,
                        };
                        return Decision::Open(Open { doubt, nearest: None, ..open });
                    }
                }
            }
            if limits.have_run_out() {
                let doubt =
                    if limits.is_interrupted() { Doubt::Interrupted } else { Doubt::OutOfTime };
                return Decision::Open(Open { doubt, ..open });
            } else if exhaustive.is_none() && dead_ends >= MOST_DEAD_ENDS {
                break;
            }
        }
        Decision::Open(Open { doubt: Doubt::NoProof, ..open })
    }
}
