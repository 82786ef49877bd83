//! Real games, against their own interpreters.

use super::states;
use crate::support::{QUILLSMITH, Run, Sandbox, project, shared};

#[test]
#[ignore = "needs ../shared and Python"]
fn the_player_replays_every_trace() {
    let mut replay = std::process::Command::new("python3");
    replay.args([&shared("tools/replay"), "--via", "player", "--binary", QUILLSMITH]);
    Run::of(&mut replay, "").exits(0).prints("30 of 30");
}

#[test]
#[ignore = "needs ../shared, Chromium and Python with playwright"]
fn the_web_page_replays_every_trace() {
    for (data, result) in [("data/quill", "30 of 30"), ("data/c64", "4 of 4")] {
        let mut replay = std::process::Command::new("python3");
        replay.args([
            &project("tests/web/replay.py"),
            &shared("tools/replay"),
            "--binary",
            QUILLSMITH,
        ]);
        Run::of(replay.args(["--data", &shared(data)]), "").exits(0).prints(result);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn web_pages_are_under_500_kb_and_have_readable_letters() {
    let sandbox = Sandbox::new();
    sandbox.run(["convert", &shared("data/quill/snapshots"), "--to", "web", "-o", "site"]).exits(0);
    let pages = sandbox.files("site").into_iter().filter(|name| name.ends_with(".play.html"));
    let sizes: Vec<_> = pages.map(|name| sandbox.read(&format!("site/{name}")).len()).collect();
    assert_eq!(sizes.len(), 15);
    assert!(sizes.iter().all(|size| *size < 500_000), "{sizes:?}");
    let page = sandbox.text("site/kontrabant.play.html");
    assert!(["DOBRODOŠLI", "Računalnik", "Življenje"].iter().all(|word| page.contains(word)));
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
