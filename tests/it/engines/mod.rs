//! Random games: they survive every round trip, and every engine plays them alike.
//!
//! The seed is fixed. `PROPTEST_CASES=500` runs more games.

mod generator;

use generator::{RandomGame, generate};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::support::{Run, Sandbox, shared};

const SPECTRUM: &[&str] = &["a", "c", "illustrator", "patch", "press", "late"];
const EVERY_MACHINE: &[&str] =
    &["a", "c", "illustrator", "patch", "press", "late", "cpc", "c64", "bbc", "oric", "ql"];

fn for_random_games(
    dialects: &'static [&'static str],
    cases: u32,
    check: impl Fn(&str, &Sandbox, &RandomGame),
) {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    let config =
        Config { cases, max_shrink_iters: 50, failure_persistence: None, ..Config::default() };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let inputs = (prop::sample::select(dialects), prop::collection::vec(any::<u8>(), 2000));
    let outcome = runner.run(&inputs, |(dialect, dice)| {
        let (sandbox, game) = (Sandbox::new(), generate(dialect, &dice));
        check(dialect, sandbox.write("game.sce", &game.source), &game);
        Ok(())
    });
    if let Err(proptest::test_runner::TestError::Fail(why, (dialect, dice))) = &outcome {
        let game = generate(dialect, dice);
        panic!("{why}\n{}\n{:?}", game.source, game.commands);
    }
    outcome.unwrap();
}

/// Layout and graphics differ between engines; letters and digits must not.
fn letters(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).collect()
}

/// What was printed up to each `#state`, and that state.
fn prompts(output: &str) -> Vec<(String, String)> {
    let pieces = output.split_inclusive(']').filter_map(|piece| piece.split_once("[state"));
    pieces
        .map(|(text, state)| {
            (letters(text), state.split_whitespace().collect::<Vec<_>>().join(" "))
        })
        .collect()
}

fn with_states(commands: &[String]) -> String {
    commands
        .iter()
        .fold("#state\n".to_owned(), |typed, command| format!("{typed}{command}\n#state\n"))
}

#[test]
fn sources_and_databases_come_back_as_they_went() {
    for_random_games(EVERY_MACHINE, 30, |dialect, sandbox, _| {
        let databases: &[&str] = match dialect {
            "cpc" => &["sna"],
            "c64" => &["vsf"],
            "bbc" | "oric" | "ql" => &[],
            _ => &["sna", "tap"],
        };
        let formats = [&["z5", "source"], databases].concat().join(",");
        sandbox.run(["convert", "game.sce", "--to", &formats, "-o", "first"]).exits(0);
        for extension in ["sce"].iter().chain(databases) {
            let input = &format!("first/game.{extension}");
            sandbox
                .run(["convert", input, "--dialect", dialect, "--to", "z5,source", "-o", "second"])
                .exits(0);
            assert_eq!(sandbox.text("first/game.sce"), sandbox.text("second/game.sce"), "{input}");
            assert!(sandbox.read("first/game.z5") == sandbox.read("second/game.z5"), "{input}");
        }
    });
}

#[test]
#[ignore = "needs dfrotz and inform6"]
fn the_player_the_story_and_inform_agree_at_every_prompt() {
    for_random_games(EVERY_MACHINE, 60, |_, sandbox, game| {
        let mut commands = game.commands.clone();
        commands.splice(
            20..20,
            ["#undo", "#roll 20", "#save", "get lamp", "#restore"].map(String::from),
        );
        assert!(prompts_agreed(sandbox, &["game.sce"], &commands) > 0);
    });
}

/// Checks that the player, the story and compiled Inform agree, and counts the prompts.
/// `game` is a file, perhaps with its `--part`.
pub fn prompts_agreed(sandbox: &Sandbox, game: &[&str], commands: &[String]) -> usize {
    let typed = with_states(commands);
    let scripted = |command: &[&str]| {
        sandbox.run_typing([command, game, &["--scripted", "50"]].concat(), &typed).exits(0)
    };
    let played = prompts(&scripted(&["play"]).stdout);
    scripted(&["convert", "--to", "z5", "-o", "game.z5"]);
    scripted(&["convert", "--to", "inform", "-o", "game.inf"]);
    Run::of(sandbox.command("inform6").args(["-v5", "game.inf", "inform.z5"]), "")
        .exits(0)
        .omits("Warning");
    for story in ["game.z5", "inform.z5"] {
        assert_eq!(played, prompts(&sandbox.dfrotz(story, &typed).stdout), "{game:?}: {story}");
    }
    played.len()
}

/// A real game that has each interpreter, to lend it to ours.
fn host_for(dialect: &str) -> String {
    let name = match dialect {
        "a" => "hampstead",
        "c" => "neptunes-caverns",
        "illustrator" => "survival",
        "patch" => "boggit-1",
        "press" => "custerds-quest-press",
        _ => "colour-of-magic",
    };
    shared(&format!("data/quill/snapshots/{name}.sna"))
}

#[test]
#[ignore = "needs ../shared and Python with skoolkit"]
fn the_player_agrees_with_the_original_interpreters() {
    for_random_games(SPECTRUM, 12, |dialect, sandbox, game| {
        sandbox.run(["convert", "game.sce", "--to", "sna", "--into", &host_for(dialect)]).exits(0);
        sandbox.write("commands", game.commands.join("\n"));
        let mut python = sandbox.command("python3");
        let original =
            Run::of(python.args([&shared("tools/original.py"), "game.sna", "commands"]), "");
        let expected: Vec<_> = original.stdout.lines().map_while(prompt_of_record).collect();
        // A game that loops for ever gives no record, since the original never stops.
        assert!(!expected.is_empty() || original.stdout.contains("hung"), "{}", original.stderr);

        let played = sandbox
            .run_typing(["play", "game.sce", "--scripted", "50"], &with_states(&game.commands));
        let played = prompts(&played.exits(0).stdout);
        for (number, expected) in expected.iter().enumerate() {
            assert_eq!(played.get(number), Some(expected), "prompt {number}");
        }
    });
}

fn prompt_of_record(line: &str) -> Option<(String, String)> {
    let record: serde_json::Value = serde_json::from_str(line).unwrap();
    let numbers = |key: &str| {
        record[key].as_array().unwrap().iter().map(|n| format!(" {n}")).collect::<String>()
    };
    let state = format!(
        "room {} flags{} objects{}]",
        record["location"],
        numbers("flags"),
        numbers("objects")
    );
    let waits = ["command", "quit", "end"].contains(&record["status"].as_str()?);
    waits.then(|| (letters(record["text"].as_str().unwrap()), state))
}
