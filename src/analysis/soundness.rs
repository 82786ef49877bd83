//! Plays random games, and checks that nothing happens which the analysis calls impossible.

#[path = "../../tests/it/engines/generator.rs"]
#[allow(dead_code, reason = "the commands are drawn here, as word numbers")]
mod generator;

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::{Possible, Tables, testing, typed_words};
use crate::ir::{Dialect, Game, RuleKey, Slot, WordId};
use crate::play::Roll;
use crate::play::silent::{Choices, Core, Cue, Finish, FixedChoices, State, Turn};

/// `PROPTEST_CASES` asks for a longer run.
const GAMES_FOR_EACH_DIALECT: usize = 20;
const TURNS: usize = 250;
/// The lowest and highest rolls, and those around the percentages that the generator uses.
const ROLLS: [u8; 6] = [1, 20, 49, 50, 51, 100];

#[test]
fn nothing_that_the_analysis_rules_out_happens_in_play() {
    let wanted = std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok());
    let games = wanted.unwrap_or(GAMES_FOR_EACH_DIALECT);
    let mut rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let (mut played, mut dead, mut fired) = (0, 0, 0);
    for dialect in Dialect::ALL.iter().flat_map(|dialect| vec![dialect; games]) {
        let dice: Vec<u8> = (0..1500).map(|_| rng.random()).collect();
        let source = generator::generate(dialect.name(), &dice).source;
        let game = testing::game(&source);
        let tables = Tables::new(&game).unwrap();
        let analyses = [Possible::in_play(&tables, None).unwrap(), Possible::in_any_state(&tables)];
        play(&game, &mut rng, |turn, state| {
            for possible in &analyses {
                if let Err(event) = check(possible, turn, state) {
                    panic!("{event}, which the analysis rules out, in:\n{source}");
                }
            }
            fired += turn.fired.len();
        });
        played += 1;
        dead += game.all_rules().count() - analyses[0].live_rules().count();
    }
    assert_eq!(played, 11 * games);
    assert!(dead > played && fired > 50 * played, "{dead} rules are dead, and {fired} fired");
}

/// Chooses as a script does, but plays on after a LOAD that fails, as our engines do.
struct Player(FixedChoices);

impl Choices for Player {
    fn roll(&mut self, rule: RuleKey, percent: u8) -> Roll {
        self.0.roll(rule, percent)
    }

    fn confirms(&mut self) -> bool {
        self.0.confirms()
    }

    fn loads(&mut self) -> bool {
        self.0.loads()
    }

    fn outlives_failed_load(&self) -> bool {
        true
    }
}

/// Gives random commands, and starts a new game whenever one ends.
fn play(game: &Game, rng: &mut TestRng, mut after_turn: impl FnMut(&Turn, &State)) {
    let core = Core::new(game, None);
    let (mut engine, mut state, mut cue) = (core.engine(), State::BLANK, Cue::NewGame);
    let words: Vec<WordId> = typed_words(game).iter().map(WordId).chain([WordId::ANY]).collect();
    for _ in 0..TURNS {
        let roll = Roll::try_from(ROLLS[rng.random_range(0..ROLLS.len())]).unwrap();
        let turn =
            engine.play(&mut state, cue, &mut Player(FixedChoices { roll, answers: rng.random() }));
        after_turn(turn, &state);
        cue = match turn.finish {
            Finish::Prompt => {
                Cue::Command(std::array::from_fn(|_| words[rng.random_range(0..words.len())]))
            }
            Finish::End | Finish::Halt | Finish::WentBack => Cue::NewGame,
        };
    }
}

fn check(possible: &Possible<'_>, turn: &Turn, state: &State) -> Result<(), String> {
    let layout = &possible.tables.game.interpreter.state;
    let used = usize::from(layout.first_object.0.max(layout.first_flag.0 + 64)) + 8;
    let slots = (0..used as u16).map(Slot).chain([layout.verb, layout.noun]);
    for slot in slots.chain(layout.font).chain(layout.carry_limit) {
        let value = state.bytes[usize::from(slot.0)];
        if !possible.values(slot).contains(value) {
            return Err(format!("byte {} holds {value}", slot.0));
        }
    }
    if let Some(room) = turn.rooms.iter().find(|room| !possible.rooms().contains(room.0)) {
        return Err(format!("room {room} is described"));
    }
    let mut may_end = false;
    for &(table, id) in &turn.fired {
        let effects = possible.effects((table, id)).ok_or(format!("{} {id} runs", table.name()))?;
        may_end |= effects.ends_game;
    }
    if turn.finish == Finish::End && !may_end { Err("the game ends".into()) } else { Ok(()) }
}
