//! Writes scripts that together fire as many rules as can be reached.
//!
//! Each play of the game heads for one rule that has not fired, then makes a tour, going from each
//! unfired rule to the next that is near, and ends the game. A script holds several such plays, with
//! a yes to "another game?" between them.

use std::collections::{BTreeSet, HashSet};

use super::decide::{Decision, Judge};
use super::limits::Limits;
use super::script::{Scribe, Script};
use super::search::Search;
use super::shorten::shorten;
use super::world::{TurnInput, World};
use super::{Goal, Solver};
use crate::analysis::{Control, Meaning};
use crate::ir::RuleKey;
use crate::play::Roll;
use crate::play::silent::{Cue, Finish, FixedChoices, State};

/// The rounds of search for the victory, whose route leads to most of a game.
const VICTORY_ROUNDS: usize = 4;
/// The states that may be expanded to reach one rule, in each pass over those that are left.
const BUDGETS: [usize; 3] = [8, 64, 400];
/// The same, for the next stop of a tour.
const TOUR_BUDGET: usize = 16;
/// A script takes no further play once it has this many inputs, unless there are too many scripts.
const LONG_SCRIPT: usize = 1000;
const MANY_SCRIPTS: usize = 6;

pub(crate) struct Coverage {
    pub(crate) scripts: Vec<Script>,
    /// Every rule is in one of these three. The dead ones are those that the analysis rules out.
    pub(crate) fired: BTreeSet<RuleKey>,
    pub(crate) missed: BTreeSet<RuleKey>,
    pub(crate) dead: BTreeSet<RuleKey>,
    /// Whether a script reaches the goal.
    pub(crate) is_won: bool,
    pub(crate) is_cut_short: bool,
}

impl Solver<'_> {
    /// With a goal, the first script is a walkthrough if one is found.
    pub(crate) fn cover(&self, victory: Option<&Goal>) -> Coverage {
        let all: BTreeSet<RuleKey> =
            self.game.all_rules().map(|(table, id, _)| (table, id)).collect();
        let world = World::new(self.game, self.position, &Goal::of_rules(all.clone()));
        let live: BTreeSet<RuleKey> = world.outline.rules.iter().map(|live| live.key).collect();
        let mut tours = Tours {
            world: &world,
            limits: self.limits.unreported(),
            left: live.clone(),
            plays: Vec::new(),
            bases: Vec::new(),
            known: HashSet::new(),
        };
        let start = vec![TurnInput { cue: Cue::NewGame, choices: FixedChoices::new(Roll::MIDDLE) }];
        // A tour comes before the long search for the victory, so that Ctrl-C leaves a result.
        tours.play(start);
        let aimed = victory.map(|goal| (World::new(self.game, self.position, goal), goal));
        if let Some((aimed, goal)) = &aimed {
            match Judge::new(aimed, goal).decide(None, VICTORY_ROUNDS, &self.limits.halved()) {
                Decision::Won(route) => {
                    let first_tour = std::mem::take(&mut tours.plays);
                    tours.left = live.clone();
                    tours.play(shorten(aimed, route, &|_, turn| goal.is_met_by(turn)));
                    first_tour.into_iter().for_each(|tour| tours.play(tour));
                }
                Decision::Open(open) => {
                    open.nearest.iter().for_each(|(_, route)| tours.add_bases(route))
                }
                Decision::Lost(_) => {}
            }
        }
        for budget in BUDGETS {
            for rule in &live {
                if tours.left.contains(rule) && !self.limits.have_run_out() {
                    tours.head_for(*rule, budget);
                    let fired = live.len() - tours.left.len();
                    self.limits.report(|| format!("{fired} of {} rules", live.len()));
                }
            }
        }
        let scribe = Scribe::new(&world);
        let scripts: Vec<Script> =
            tours.joined().iter().filter_map(|it| scribe.write(it, None)).collect();
        let fired = scripts.iter().flat_map(|script| &script.fired).copied().collect();
        let (missed, dead) = (&live - &fired, &all - &live);
        let is_won = aimed.is_some_and(|(aimed, goal)| {
            tours.plays.iter().any(|play| {
                let (mut engine, mut state) = (aimed.core.engine(), State::BLANK);
                play.iter().any(|input| goal.is_met_by(input.play(&mut engine, &mut state)))
            })
        });
        Coverage { scripts, fired, missed, dead, is_won, is_cut_short: self.limits.have_run_out() }
    }
}

/// The rules that a turn fired, and how it finished.
type TurnSummary = (Vec<RuleKey>, Finish);

struct Tours<'a> {
    world: &'a World<'a>,
    limits: Limits<'a>,
    /// The rules that have not fired.
    left: BTreeSet<RuleKey>,
    plays: Vec<Vec<TurnInput>>,
    /// States on the routes found so far, from which later searches start, with the way to each.
    bases: Vec<(Vec<TurnInput>, State)>,
    /// The signatures of the bases. One base is enough for states that differ only in the room.
    known: HashSet<u64>,
}

impl Tours<'_> {
    fn add_bases(&mut self, route: &[TurnInput]) {
        let (mut engine, mut state) = (self.world.core.engine(), State::BLANK);
        for (index, input) in route.iter().enumerate() {
            let goes_on = input.play(&mut engine, &mut state).finish == Finish::Prompt;
            if goes_on && self.known.insert(self.world.features.signature(&state)) {
                self.bases.push((route[..=index].to_vec(), state.clone()));
            }
        }
    }

    fn head_for(&mut self, rule: RuleKey, budget: usize) {
        let goal = Goal::of_rules([rule]);
        let roots: Vec<State> = self.bases.iter().map(|(_, state)| state.clone()).collect();
        let route = Search::new(self.world, &goal, &roots, budget as u64, self.limits).run(budget);
        if let Some(route) = route {
            let inputs = [&self.bases[route.root].0[..], &route.inputs].concat();
            self.play(shorten(self.world, inputs, &|_, turn| goal.is_met_by(turn)));
        }
    }

    /// Follows a route, tours from there, and keeps the play if it fired anything new.
    fn play(&mut self, mut leg: Vec<TurnInput>) {
        self.add_bases(&leg);
        let (world, left_before) = (self.world, self.left.len());
        let (mut engine, mut state, mut inputs) = (world.core.engine(), State::BLANK, Vec::new());
        let enders = world.outline.rules_with(Meaning::Control(Control::EndGame));
        let enders: BTreeSet<RuleKey> = enders.map(|live| live.key).collect();
        loop {
            for input in &leg {
                let turn = input.play(&mut engine, &mut state);
                turn.fired.iter().for_each(|rule| _ = self.left.remove(rule));
            }
            inputs.append(&mut leg);
            if engine.turn().finish != Finish::Prompt {
                break;
            }
            let aims =
                [(&self.left, Finish::Prompt), (&self.left, Finish::End), (&enders, Finish::End)];
            let next = aims.into_iter().find_map(|(rules, finish)| {
                let goal = Goal { finish: Some(finish), ..Goal::of_rules(rules.clone()) };
                Search::new(world, &goal, std::slice::from_ref(&state), 0, self.limits)
                    .run(TOUR_BUDGET)
            });
            let Some(route) = next else { break };
            leg = route.inputs;
        }
        if self.left.len() < left_before {
            self.plays.push(inputs);
        }
    }

    /// Puts the plays into a few scripts. The first stands alone, since it may be the walkthrough.
    fn joined(&self) -> Vec<Vec<TurnInput>> {
        let total: usize = self.plays.iter().map(Vec::len).sum();
        let longest = LONG_SCRIPT.max(total / MANY_SCRIPTS);
        // Each script has the state in which it asks for another game, if it does.
        let mut scripts: Vec<(Vec<TurnInput>, Option<State>)> = Vec::new();
        let mut plays: Vec<_> =
            self.plays.iter().map(|play| (play, self.replay(play, &State::BLANK))).collect();
        // A play that does not end the game can only come last in its script.
        if let Some(later) = plays.get_mut(1..) {
            later.sort_by_key(|(_, (_, end))| end.is_none());
        }
        for (play, (fired, end)) in plays {
            // A saved position outlives its game, and can make a later one go another way.
            let host = scripts.iter_mut().skip(1).find_map(|(inputs, state)| {
                let from = state.as_ref().filter(|_| inputs.len() < longest || end.is_none())?;
                let (fired_there, end) = self.replay(play, from);
                (fired_there == fired).then_some((inputs, state, end))
            });
            match host {
                Some((inputs, state, end)) => {
                    inputs.extend(play);
                    *state = end;
                }
                None => scripts.push((play.clone(), end)),
            }
        }
        scripts.into_iter().map(|(inputs, _)| inputs).collect()
    }

    /// What each turn of a play does, and its last state if it ends by asking for another game.
    fn replay(&self, play: &[TurnInput], from: &State) -> (Vec<TurnSummary>, Option<State>) {
        let (mut engine, mut state) = (self.world.core.engine(), from.clone());
        let turns = play.iter().map(|input| {
            let turn = input.play(&mut engine, &mut state);
            (turn.fired.clone(), turn.finish)
        });
        (turns.collect(), (engine.turn().finish == Finish::End).then_some(state))
    }
}
