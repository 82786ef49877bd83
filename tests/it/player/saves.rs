//! Saved positions.

use super::{play, states, with_game};

#[test]
fn a_position_is_one_tape_block_that_a_later_run_loads() {
    let sandbox = with_game();
    play(&sandbox, &[], "get coin\nn\nsave\n\n");
    let tape = sandbox.read("game.sav.tap");
    assert_eq!((tape.len(), &tape[..3]), (260, &[2, 1, 255][..]));
    assert_eq!(tape[2..].iter().fold(0, |check, byte| check ^ byte), 0);
    sandbox.write("my game.tap", &tape);
    for (options, typed) in [
        (&[][..], "load\n\n"),
        (&[], "#restore \"my game.tap\"\n"),
        (&["--position", "my game.tap", "--scripted", "1"], "load\n"),
    ] {
        play(&sandbox, options, &format!("{typed}#state\n"))
            .prints("room 1 ")
            .prints("objects 254");
    }
}

#[test]
fn a_bad_position_is_refused_with_its_cause_and_changes_nothing() {
    let sandbox = with_game();
    let other = sandbox.text("game.sce").replace("/OBJ\n", "/pin\na pin\n/OBJ\n/pin near\n");
    sandbox.write("other.sce", other).run_typing(["play", "other.sce"], "#save other\n").exits(0);
    play(&sandbox, &[], "#save good\n");
    let mut tape = sandbox.read("good");
    sandbox.write("short", &tape[..100]).write("empty", "").write("text", "Dear diary\n");
    tape[40] ^= 1;
    sandbox.write("flipped", tape);
    for (file, cause) in [
        ("short", "short: it is cut off"),
        ("flipped", "flipped: it is damaged"),
        ("empty", "empty: it is not a saved position"),
        ("text", "text: it is not a saved position"),
        ("other", "Not loaded: that position is from another game"),
        ("missing", "missing does not exist"),
        (".", ". is not a file"),
    ] {
        let typed = format!("n\n#state\n#restore {file}\n#state\nload\n{file}\n#state\n");
        let run = play(&sandbox, &[], &typed);
        assert_eq!(run.stdout.matches(cause).count(), 2, "{}", run.stdout);
        let states = states(&run);
        assert_eq!(states[0], states[1], "{file}");
        assert!(states[2].starts_with("room 1 "), "{file}");
    }
    play(&sandbox, &["--position", "other"], "load\n\n").prints("may be from another game");
}

#[test]
fn a_save_replaces_nothing_but_a_position() {
    let sandbox = with_game();
    sandbox.write("diary", "Dear diary\n");
    let run = play(&sandbox, &[], "#save diary\n#save game.sce\n#save .\n#save diary/below\nn\n");
    assert_eq!(run.stdout.matches("[Not saved: ").count(), 4, "{}", run.stdout);
    run.prints("diary already holds something other").prints("The far bank.");
    assert_eq!(sandbox.text("diary"), "Dear diary\n");
}

#[test]
fn a_save_makes_no_folder() {
    let sandbox = with_game();
    play(&sandbox, &[], "#save svaes/one\n")
        .prints("[Not saved: the folder svaes does not exist.]");
    assert_eq!(sandbox.files("."), ["game.sce"]);
}

#[cfg(unix)]
#[test]
fn a_save_that_fails_half_way_leaves_the_earlier_file() {
    use crate::support::{QUILLSMITH, Run};

    let sandbox = with_game();
    play(&sandbox, &[], "#save kept\n");
    let earlier = sandbox.read("kept");
    let with_no_room = "trap '' XFSZ; ulimit -f 0; exec \"$0\" play game.sce";
    let run =
        Run::of(sandbox.command("sh").args(["-c", with_no_room, QUILLSMITH]), "n\n#save kept\n");
    run.exits(0).prints("[Not saved: kept cannot be written");
    assert_eq!(sandbox.read("kept"), earlier);
    assert_eq!(sandbox.files("."), ["game.sce", "kept"]);
}

#[test]
#[ignore = "needs dfrotz"]
fn positions_pass_to_and_from_a_story() {
    let sandbox = with_game();
    sandbox.run(["convert", "game.sce"]).exits(0);
    play(&sandbox, &[], "get coin\nn\n#save ours.aux\n");
    let story = sandbox.dfrotz("game.z5", "load\nours.aux\n#state\ns\nsave\ntheirs.aux\n");
    story.prints("room 1 ").prints("objects 254");
    play(&sandbox, &[], "n\nload\ntheirs.aux\n#state\n").prints("room 0 ").prints("objects 254");
}
