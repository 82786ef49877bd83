//! Files that release 0.1.0 wrote still open whole. They must never be written again.

use crate::support::{QUILLSMITH, Run, Sandbox, project};

fn stored(name: &str) -> String {
    project(&format!("tests/it/library/release-0.1.0/{name}"))
}

fn bytes_of(name: &str) -> Vec<u8> {
    std::fs::read(stored(name)).unwrap()
}

#[test]
fn a_source_is_written_back_with_the_same_bytes() {
    let run = Sandbox::new().run(["convert", &stored("game.sce"), "--to=source", "-o=-"]).exits(0);
    assert_eq!((run.bytes, &*run.stderr), (bytes_of("game.sce"), ""));
}

#[test]
fn a_position_is_loaded_and_saved_with_the_same_bytes() {
    let sandbox = Sandbox::new();
    sandbox.write("old.tap", bytes_of("game.sav.tap"));
    let typed = "#restore old.tap\n#state\n#save new.tap\n";
    let run = sandbox.run_typing(["play", &stored("game.sce"), "--seed=1"], typed).exits(0);
    run.prints("[state room 0 flags 0 2 0 ").prints(" 4 0 objects 254 254]");
    assert_eq!(sandbox.read("new.tap"), bytes_of("game.sav.tap"));
}

#[test]
fn puzzles_and_progress_are_as_they_were_left() {
    const PROGRESS: &str = "data/quillsmith/cipher-progress.json";
    let sandbox = Sandbox::new();
    sandbox.write(PROGRESS, bytes_of("cipher-progress.json"));
    sandbox.write("PROVERBS.CPZ", bytes_of("PROVERBS.CPZ"));
    let cipher = |arguments: &str, typed| {
        let mut command = sandbox.command(QUILLSMITH);
        command.env("XDG_DATA_HOME", sandbox.path("data")).env("APPDATA", sandbox.path("data"));
        Run::of(command.arg("cipher").args(arguments.split(' ')), typed).exits(0)
    };
    cipher("play PROVERBS.CPZ --player Ann", "top\n")
        .prints("Puzzle 2 of 3, score 990")
        .prints("______ ___P.")
        .prints("1560  Ann, PROVERBS.CPZ #1");
    cipher("list PROVERBS.CPZ --player Ann --answers", "")
        .prints("solved     1560  A BIRD IN THE HAND IS WORTH TWO IN THE BUSH.")
        .prints("WITH A SINGLE STEP. -- LAO TZU")
        .prints("3 puzzles, 1 solved by Ann");
    cipher("build PROVERBS.CPZ -o COPY.CPZ", "");
    assert_eq!(sandbox.read("COPY.CPZ"), bytes_of("PROVERBS.CPZ"));
}
