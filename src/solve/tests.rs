//! Compares the solver's verdicts with a search that has no short cuts, on small random games.

use std::collections::HashSet;
use std::fmt::Write;
use std::sync::atomic::{AtomicBool, Ordering};

use super::random::Random;
use super::*;
use crate::analysis::testing::game;
use crate::ir::{RuleId, RuleKey, RuleTable, WordId};
use crate::play::Roll;
use crate::play::silent::{Choices, Core, Cue, Finish, State};

const GAMES: u64 = 120;
/// A game with more states than this is left out.
const MOST_STATES: usize = 150;
const VERBS: [u8; 6] = [1, 2, 100, 101, 102, 255];
const NOUNS: [u8; 3] = [20, 21, 255];

#[rustfmt::skip]
const CONDITIONS: &[&str] = &[
    "AT r", "AT r", "NOTAT r", "PRESENT o", "ABSENT o", "CARRIED o", "NOTCARR o", "WORN o", "ZERO f",
    "NOTZERO f", "EQ f n", "CHANCE 30", "CHANCE 60",
];
#[rustfmt::skip]
const ACTIONS: &[&str] = &[
    "GOTO r", "GET o", "DROP o", "WEAR o", "DESTROY o", "CREATE o", "SWAP o o", "LET f n", "CLEAR f",
    "MINUS f 1", "MESSAGE 0",
];

fn pick<'a>(random: &mut Random, choices: &[&'a str]) -> &'a str {
    choices[random.below(choices.len())]
}

fn steps(random: &mut Random, kinds: &[&str], count: usize) -> String {
    let mut text = String::new();
    for _ in 0..count {
        for word in pick(random, kinds).split(' ') {
            text += match word {
                "r" | "n" => pick(random, &["0", "1", "2"]),
                "o" => pick(random, &["0", "1"]),
                "f" => pick(random, &["5", "11", "11"]),
                word => word,
            };
            text += " ";
        }
    }
    text
}

/// Its goal is the Response rule for RUB KEY that prints message 1.
fn random_source(random: &mut Random) -> String {
    let dialect = pick(random, &["c", "c", "patch", "cpc"]);
    let mut source = format!(
        "/CTL\ndialect {dialect}\ncarry-limit {}\n/VOC\nN 1\nS 2\nLAMP 20\nKEY 21\nGET 100\nDROP 101\n\
         RUB 102\n/MTX\n/0\nHm.\n/1\nWon.\n/OTX\n/0\na lamp\n/1\na key\n/LTX\n/0\nA\n/1\nB\n/2\nC\n/CON\n",
        1 + random.below(2)
    );
    for room in 0..3 {
        writeln!(source, "/{room}\n {} {}", pick(random, &["N", "S"]), random.below(3)).unwrap();
    }
    writeln!(source, "/OBJ\n/0 {} LAMP\n/1 {} KEY\n/PRO 0", random.below(3), random.below(3))
        .unwrap();
    let rule = |random: &mut Random, words: &str, conditions: usize| {
        let (tests, actions) = (steps(random, CONDITIONS, conditions), steps(random, ACTIONS, 1));
        format!(
            "{words} {tests}{actions}{}\n",
            pick(random, &["", "", "DONE", "OK", "DESC", "END"])
        )
    };
    for _ in 0..3 {
        let words = pick(random, &["RUB _", "RUB KEY", "RUB LAMP", "N _", "GET KEY"]);
        source += &rule(random, words, 1);
    }
    writeln!(source, "RUB KEY {}MESSAGE 1 END", steps(random, CONDITIONS, 3)).unwrap();
    source += "GET _ AUTOG OK\nDROP _ AUTOD OK\n/PRO 2\n";
    source + &rule(random, "_ _", 2).replace("DESC", "DONE")
}

/// The rolls of a turn, in order.
struct Rolls<I>(I);

impl<I: Iterator<Item = u8>> Choices for Rolls<I> {
    fn roll(&mut self, _: RuleKey, _: u8) -> Roll {
        Roll::try_from(self.0.next().unwrap()).unwrap()
    }

    fn confirms(&mut self) -> bool {
        false
    }

    fn loads(&mut self) -> bool {
        false
    }
}

/// Tries every pair of words in every state. With `free`, each CHANCE has its own roll.
fn can_be_won(game: &Game, goal: RuleKey, free: bool) -> Option<bool> {
    let core = Core::new(game, None);
    let (mut engine, mut seen) = (core.engine(), HashSet::new());
    let mut turns = vec![(State::BLANK, Cue::NewGame)];
    while let Some((from, cue)) = turns.pop() {
        let (mut way, mut ways) = (0, 1);
        while way < ways {
            let roll = |nth: usize| match (free, cue) {
                (true, _) => [100, 1][way >> nth & 1],
                (false, Cue::NewGame) => 50,
                (false, _) => [50, 1, 100][way],
            };
            let mut state = from.clone();
            let turn = engine.play(&mut state, cue, &mut Rolls((0..).map(roll)));
            if turn.fired.contains(&goal) {
                return Some(true);
            } else if !turn.rolls.is_empty() {
                // The opening conditions of one rule may hold the same CHANCE up to three times.
                ways = if free { ways.max(4 << turn.rolls.len()) } else { 3 };
            }
            // No rule here reads the count of turns or the last command's words.
            state.bytes[31..35].fill(0);
            if turn.finish == Finish::Prompt && seen.insert(state.clone()) {
                for (verb, noun) in VERBS.iter().flat_map(|verb| NOUNS.map(|noun| (*verb, noun))) {
                    turns.push((
                        state.clone(),
                        Cue::Command(commands::words(WordId(verb), WordId(noun))),
                    ));
                }
            }
            way += 1;
        }
        if seen.len() > MOST_STATES {
            return None;
        }
    }
    Some(false)
}

#[test]
fn verdicts_agree_with_a_plain_search_of_every_state() {
    let games = std::env::var("PROPTEST_CASES").map_or(GAMES, |cases| cases.parse().unwrap());
    let (mut solved, mut impossible, mut searched) = (0, 0, 0);
    for seed in 0..games {
        let source = random_source(&mut Random(seed));
        let (game, names) = (game(&source), Names::default());
        let wins = |rule: &crate::ir::Rule| {
            rule.steps
                .contains(&crate::ir::Step::Do(crate::ir::Action::Message(crate::ir::MessageId(1))))
        };
        let goal =
            (RuleTable::Response, RuleId(game.response.values().position(wins).unwrap() as u32));
        let Some(truth) = can_be_won(&game, goal, false).zip(can_be_won(&game, goal, true)) else {
            continue;
        };
        let solver =
            Solver { game: &game, names: &names, position: None, limits: Limits::default() };
        match (solver.solve(&Goal::of_rules([goal])), truth) {
            (Outcome::Solved(script), (true, true)) if script.fired.contains(&goal) => solved += 1,
            (Outcome::Impossible(why), (false, false)) => {
                impossible += 1;
                searched += u64::from(why.contains("searched"));
            }
            (Outcome::Unknown(Unknown { doubt: Doubt::NeedsLuck, .. }), (false, true)) => {}
            _ => panic!("seed {seed}: by script and by luck, the truth is {truth:?}\n{source}"),
        }
    }
    let counts = format!("{solved} solved, {impossible} impossible, {searched} of those by search");
    assert!(solved >= games / 10 && impossible >= games / 10 && searched >= games / 40, "{counts}");
}

#[test]
fn cover_has_a_result_if_it_is_interrupted_in_the_search_for_the_victory() {
    let game = game(
        "/VOC\nPUSH 20\nWIN 21\n/LTX\n/0\nA hall.\n/PRO 0\n\
        PUSH _ PLUS 11 1 DONE\nWIN _ EQ 11 200 END\n",
    );
    // That search is the first to report its progress.
    let interrupted = AtomicBool::new(false);
    let interrupt = |_| interrupted.store(true, Ordering::Relaxed);
    let limits =
        Limits { interrupted: Some(&interrupted), progress: Some(&interrupt), ..Limits::default() };
    let solver = Solver { game: &game, names: &Names::default(), position: None, limits };
    let [push, win] = [0, 1].map(|number| (RuleTable::Response, RuleId(number)));
    let coverage = solver.cover(Some(&Goal::of_rules([win])));
    assert!(coverage.is_cut_short);
    assert_eq!(Vec::from_iter(coverage.fired), [push]);
}
