//! `cipher play`, on a pipe and in a terminal.

use super::{cipher, typing};
use crate::support::Sandbox;
use crate::tmux::Terminal;

const QUOTES: &str =
    "Look before you leap, and then leap. - Aesop\nSlow and steady wins the race. - Aesop\n";
const PROGRESS: &str = "data/quillsmith/cipher-progress.json";

fn built(options: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("q.txt", QUOTES);
    cipher(&sandbox, &format!("build q.txt -o q.cpz{options}")).exits(0);
    sandbox
}

/// The first puzzle's ciphertext and answer, each with its author.
fn first_puzzle(sandbox: &Sandbox) -> [String; 2] {
    let listed = cipher(sandbox, "list q --answers --format json").stdout;
    let row: serde_json::Value = serde_json::from_str(listed.lines().next().unwrap()).unwrap();
    ["ciphertext", "answer"]
        .map(|text| ["quote", "author"].map(|part| row[text][part].as_str().unwrap()).concat())
}

#[test]
fn a_puzzle_is_solved_on_a_pipe_and_a_rebuild_keeps_the_progress() {
    let sandbox = built("");
    let ([hidden, plain], before) = (first_puzzle(&sandbox), sandbox.read("q.cpz"));
    typing(&sandbox, "play q --player Ann", &format!("dance\r\n{} = look\r\n", &hidden[..4]))
        .exits(0)
        .prints("LOOK ___O__")
        .says("`dance` is not a command");
    typing(&sandbox, "play q --player ann", &format!("{hidden}={plain}\nnext\n"))
        .exits(0)
        .prints("Resumed")
        .prints("+100 for no hints, +100 for no wrong guess")
        .prints("ann, q.cpz #1")
        .prints("Puzzle 2 of 2");
    assert_eq!(sandbox.read("q.cpz"), before);

    sandbox.write("r.txt", format!("A new first quote has been put in. - Me\n{QUOTES}"));
    cipher(&sandbox, "build r.txt -o q.cpz").exits(0);
    let run = cipher(&sandbox, "list q --player Ann").prints("1 solved by Ann");
    assert!(run.stdout.lines().nth(2).unwrap().contains("solved"));
    cipher(&sandbox, "list q --player Bob").prints("0 solved");
    typing(&sandbox, "play q", "clear top\ntop\n").prints("The top ten is empty.");
}

#[test]
fn each_command_answers() {
    let sandbox = built("");
    let letter = first_puzzle(&sandbox)[0].chars().next().unwrap();
    let commands = format!(
        "help\nhint {letter}\n{letter}=x\nwrong\n{letter}=\nfrequencies\nclear\nprevious\ngo 9\n2\n\
         solution\nnext\nyes\nquit\nsolved\n"
    );
    let run = typing(&sandbox, "play q", &commands).exits(0).omits("Only a user puzzle");
    let mut rest = run.stdout.as_str();
    for text in [
        "clear all guesses",
        "stands for L.",
        "Cleared 1 wrong guess.",
        "ETOANIRSH",
        "score 1000",
        "the first puzzle",
        "from 1 to 2",
        "SLOW AND STEADY",
        "1 unsolved puzzle again?",
        "Puzzle 1 of 2",
    ] {
        rest = rest.split_once(text).unwrap_or_else(|| panic!("no {text} in {}", run.stdout)).1;
    }
}

#[test]
fn user_puzzles_say_that_they_cannot_be_checked() {
    let sandbox = built(" --encipher");
    typing(&sandbox, "play q", "hint a\nsolved\n").exits(0).prints("has no solution in its file");
    cipher(&sandbox, "list q").prints("2 user puzzles, 1 solved");
}

#[test]
fn an_unreadable_progress_file_is_set_aside() {
    let sandbox = built("");
    for (number, text) in [(1, "{\"version\": 1, \"play"), (2, "{\"version\": 2}")] {
        sandbox.write(PROGRESS, text);
        cipher(&sandbox, "list q").exits(0).says("cannot be read");
        assert_eq!(sandbox.text(PROGRESS), text);
        typing(&sandbox, "play q", "solution\n").exits(0).says(&format!("unreadable-{number}"));
        assert_eq!(sandbox.text(&format!("{PROGRESS}.unreadable-{number}")), text);
        cipher(&sandbox, "list q").prints("shown");
    }
}

fn playing(sandbox: &Sandbox) -> Terminal<'_> {
    let terminal = Terminal::running(sandbox, "cipher play q");
    terminal.shows("Puzzle 1 of 2");
    terminal
}

#[test]
#[ignore = "needs tmux"]
fn a_puzzle_is_solved_in_a_terminal() {
    let sandbox = built("");
    let [hidden, plain] = first_puzzle(&sandbox);
    let pairs = plain.chars().zip(hidden.chars()).filter(|(plain, _)| plain.is_ascii_uppercase());
    let keys: String = pairs.flat_map(|(plain, hidden)| [plain, hidden]).collect();
    let terminal = playing(&sandbox);
    terminal.keys(&[&keys.to_lowercase()]);
    terminal.shows("L O O K   B E F O R E");
    terminal.shows(", +100 for solving");
    terminal.keys(&["C-c"]);
    terminal.is_restored_with_status(0);
    cipher(&sandbox, "list q").prints("1 solved");
}

#[test]
#[ignore = "needs tmux"]
fn a_signal_gives_the_terminal_back() {
    for (signal, status) in [("HUP", 129), ("TERM", 143)] {
        let sandbox = built("");
        let terminal = playing(&sandbox);
        terminal.signal(signal);
        terminal.is_restored_with_status(status);
    }
}

#[test]
fn the_clock_can_be_hidden_until_the_puzzle_is_finished() {
    let sandbox = built("");
    let [hidden, plain] =
        first_puzzle(&sandbox).map(|text| text.replace(|c: char| !c.is_alphabetic(), ""));
    typing(&sandbox, "play q --hide-clock", "").exits(0).prints("clock hidden").omits("score");
    let solved = typing(&sandbox, "play q --hide-clock", &format!("{hidden}={plain}\n"));
    solved.exits(0).prints("solved, score");
}
