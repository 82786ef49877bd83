//! Golden files: `--check`, `--prune` and transcripts.

use crate::support::Sandbox;

const GAME: &str = "/VOC\nN 1\nFLIP 100\n/LTX\n/0\nA hall.\n/1\nA porch.\n/CON\n/0 N 1\n\
    /MTX\n/0\nHeads.\n/1\nTails.\n/PRO 0\nFLIP _ CHANCE 30 MESSAGE 0 DONE\nFLIP _ MESSAGE 1\n";

fn convert(sandbox: &Sandbox, more: &[&str]) -> crate::support::Run {
    sandbox.run(["convert", "in", "--to", "z5,transcript", "-o", "golden"].iter().chain(more))
}

fn accepted() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("in/hall.sce", GAME).write("in/hall.commands", "n\n");
    convert(&sandbox, &[]).exits(0);
    convert(&sandbox, &["--check"]).exits(0);
    sandbox
}

#[test]
fn a_change_is_shown_and_nothing_is_written() {
    let sandbox = accepted();
    let story = sandbox.read("golden/hall.z5");
    sandbox.write("in/hall.sce", GAME.replace("A porch.", "A patio."));
    convert(&sandbox, &["--check"])
        .exits(1)
        .prints("-A porch.\n+A patio.\n")
        .prints("differs: golden/hall.z5: first at offset");
    assert_eq!(sandbox.read("golden/hall.z5"), story);
    convert(&sandbox, &[]).exits(0);
    convert(&sandbox, &["--check"]).exits(0);
}

#[test]
fn a_difference_is_short_and_names_the_command_that_led_to_it() {
    let sandbox = accepted();
    sandbox.write("in/hall.commands", format!("n\n{}", "flip\nn\nn\n".repeat(50)));
    convert(&sandbox, &[]).exits(0);
    sandbox.write("in/hall.sce", GAME.replace("Tails.", "Ships."));
    let run = convert(&sandbox, &["--check"]).exits(1);
    assert!(run.stdout.lines().count() < 30, "{}", run.stdout);
    run.prints("@@ after command 2: > flip\n").prints("… and 47 more differences\n");
}

#[test]
fn missing_and_stale_files_are_reported_and_only_stale_ones_pruned() {
    let sandbox = accepted();
    std::fs::rename(sandbox.path("golden/hall.z5"), sandbox.path("golden/gone.z5")).unwrap();
    sandbox.write("golden/other.xml", "Not a format that was asked for.");
    convert(&sandbox, &["--check"])
        .exits(1)
        .prints("missing: golden/hall.z5")
        .prints("stale: golden/gone.z5")
        .omits("other.xml");
    convert(&sandbox, &["--prune"]).exits(0).says("removed stale golden/gone.z5");
    assert_eq!(sandbox.files("golden"), ["hall.transcript", "hall.z5", "other.xml"]);
}

#[test]
fn the_outputs_of_excluded_and_failed_inputs_are_not_stale() {
    let sandbox = accepted();
    sandbox.write("in/second.sce", GAME);
    convert(&sandbox, &["--prune", "--exclude", "hall.*"]).exits(0);
    sandbox.write("in/hall.sce", GAME.replace("MESSAGE 1", "MASSAGE 1"));
    convert(&sandbox, &["--prune"]).exits(1);
    assert_eq!(sandbox.files("golden"), ["hall.transcript", "hall.z5", "second.z5"]);
    sandbox.run(["convert", "in/second.sce", "-o", "golden", "--check"]).exits(0);
}

#[test]
fn each_script_gives_a_transcript() {
    let sandbox = Sandbox::new();
    let script = "\u{FEFF}# A comment.\r\n; Another.\r\nflip ; and one more\r\n#expect Tails.\r\n#roll 30\r\n\r\nflip\r\n#expect Heads.";
    sandbox.write("in/hall.sce", GAME).write("in/hall.luck.commands", script);
    sandbox
        .write("in/hall.two.sce", GAME)
        .write("in/hall.two.commands", "n")
        .write("in/hallway.commands", "n");
    sandbox
        .run(["convert", "in", "--to", "transcript", "-o", "out"])
        .exits(0)
        .says("wrote 2 outputs");
    assert_eq!(sandbox.files("out"), ["hall.luck.transcript", "hall.two.transcript"]);
    assert_eq!(
        sandbox.text("out/hall.luck.transcript"),
        "A hall.\nWhat now?\n\n> flip\nTails.\nWhat now?\n\n> flip\nHeads.\nWhat now?\n"
    );
}

#[test]
fn a_script_fails_at_the_line_that_is_wrong() {
    for (script, place, cause) in [
        ("n\n#expect A hall.\n", "hall.commands:2:1", "the reply was: A porch."),
        ("n\n  #expcet A porch.\n", "hall.commands:2:3", "did you mean #expect?"),
        ("#roll 0\n", "hall.commands:1:1", "from 1 to 100"),
        ("#quit\nn\n", "hall.commands:2:1", "ended before the script did"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("in/hall.sce", GAME).write("in/hall.commands", script);
        convert(&sandbox, &[]).exits(1).says(place).says(cause);
    }
}

#[test]
fn a_hash_command_takes_a_comment_and_the_state_keeps_the_last_reply() {
    let script =
        "#roll 30 ; lucky\nflip\n#state # for the record\n#expect Heads.\n#expect room 0\n";
    let sandbox = Sandbox::new();
    sandbox.write("in/hall.sce", GAME).write("in/hall.commands", script);
    convert(&sandbox, &[]).exits(0);
    assert!(sandbox.text("golden/hall.transcript").contains("> #state\n"));
}

#[test]
fn a_script_that_no_game_finds_is_a_warning() {
    let sandbox = accepted();
    sandbox.write("in/hlal.win.commands", "n\n").write("in/hall.win.commands", "n\n");
    let run = convert(&sandbox, &[]).exits(0).says("hlal.win.commands: not played");
    assert_eq!(run.stderr.matches("warning").count(), 1, "{}", run.stderr);
    sandbox.write("in/hall.a.COMMANDS", "n\n").write("in/hall.b.commands.txt", "n\n");
    convert(&sandbox, &[]).exits(0).says("a.COMMANDS: not played").says("txt: not played");
}
