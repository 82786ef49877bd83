//! Where the Commodore 64's interpreter differs from the Spectrum's.

use crate::support::{QUILLSMITH, Run, Sandbox, shared};

const GAME: &str = "/VOC\nFLIP 100\n/MTX\n/0\nHeads.\n/LTX\n/0\nA table.\n\
    /PRO 0\nFLIP _ CHANCE 50 MESSAGE 0 DONE\n";

fn comes_up_heads(dialect: &str, roll: &str, typed: &str) -> bool {
    let sandbox = Sandbox::new();
    sandbox.write("game.sce", format!("/CTL\ndialect {dialect}\n{GAME}"));
    let run = sandbox.run_typing(["play", "game.sce", "--scripted", roll], typed).exits(0);
    run.stdout.contains("Heads.")
}

#[test]
fn chance_on_the_c64_needs_a_roll_below_its_operand() {
    assert!(comes_up_heads("c", "50", "flip\n"));
    assert!(!comes_up_heads("c64", "50", "flip\n"));
    assert!(comes_up_heads("c64", "49", "flip\n"));
}

#[test]
fn a_command_on_the_c64_has_36_characters() {
    assert!(comes_up_heads("c64", "1", &format!("x{:>35}\n", "flip")));
    assert!(!comes_up_heads("c64", "1", &format!("x{:>36}\n", "flip")));
}

#[test]
#[ignore = "needs ../shared, Python, dfrotz and inform6"]
fn real_c64_traces_replay_on_every_engine() {
    for engine in ["z5", "player", "inform"] {
        let mut replay = Sandbox::new().command("python3");
        replay.current_dir(".").args([&shared("tools/replay"), "--data", &shared("data/c64")]);
        replay.args(["--via", engine, "--binary", QUILLSMITH]);
        Run::of(&mut replay, "").exits(0).prints("4 of 4");
    }
}
