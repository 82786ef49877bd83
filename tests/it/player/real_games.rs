//! Real games, against their own interpreters.

use super::states;
use crate::support::{QUILLSMITH, Run, Sandbox, shared};

#[test]
#[ignore = "needs ../shared and Python"]
fn the_player_replays_every_trace() {
    let mut replay = std::process::Command::new("python3");
    replay.args([&shared("tools/replay"), "--via", "player", "--binary", QUILLSMITH]);
    Run::of(&mut replay, "").exits(0).prints("30 of 30");
}

#[test]
#[ignore = "needs ../shared"]
fn one_part_hands_over_to_the_next_but_not_to_another_game() {
    let sandbox = Sandbox::new();
    let play = |game: &str, typed: &str| {
        let snapshot = shared(&format!("data/quill/snapshots/{game}.sna"));
        sandbox.run_typing(["play", &snapshot], typed).exits(0)
    };
    let objects = |run: &Run| states(run)[0].split_once("objects").unwrap().1.to_owned();
    let first = play("boggit-1", "#state\n#save one\n");
    assert_eq!(objects(&play("boggit-2", "#restore one\n#state\n")), objects(&first));
    play("hampstead", "#restore one\n").prints("[Not loaded: that position is from another game");
}
