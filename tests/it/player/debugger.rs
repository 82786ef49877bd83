//! The debugger, in `play` and in scripts, and the assertions and coverage of scripts.

use crate::support::{Run, Sandbox};

/// Its rules are on lines 2 to 9.
const GAME: &str = "/PRO response
UNLOCK DOOR  AT hall  CARRIED key  SET open  MESSAGE click  DONE
UNLOCK _     MESSAGE how  DONE
N _          AT hall  NOTZERO open  GOTO vault  DESC
GET _        AUTOG  OK
TOSS _       CHANCE 30  OK
S _          OK
QUIT _       QUIT  END
/PRO process\n_ _ AT vault  MESSAGE won
/CTL\ndialect c\ncarry-limit 1
/VOC\nN 1\nS 2\nDOOR 20\nKEY 21\nGEM 22\nUNLOCK 100\nGET 101\nTOSS 102\nQUIT 103
/FLG\n/11 open
/LTX\n/hall\nA hall.\n/porch\nA porch.\n/vault\nA vault.\n/CON\n/hall S porch\n/porch N hall
/OTX\n/key\na key\n/gem\na gem\n/OBJ\n/key porch KEY\n/gem hall GEM
/MTX\n/click\nClick.\n/how\nHow?\n/won\nRich!\n";

fn play(typed: &str) -> Run {
    let sandbox = Sandbox::new();
    sandbox
        .write("in/cave.sce", GAME)
        .run_typing(["play", "in/cave.sce", "--scripted", "50"], typed)
        .exits(0)
}

fn run_script(script: &str, format: &str) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write("in/cave.sce", GAME).write("in/cave.commands", script);
    sandbox.run(["convert", "in/cave.sce", "--to", format, "-o", "-"])
}

#[test]
fn why_names_the_condition_that_failed_and_the_value_that_it_found() {
    for (typed, finding) in [
        (
            "#why unlock door",
            "[cave.sce:2: response 0 (UNLOCK DOOR) fails at CARRIED key: object 0 (key) is in room 1 (porch)]\n[cave.sce:3: response 1 (UNLOCK _) fires]",
        ),
        ("s\n#why unlock door", "fails at AT hall: the player is in room 1 (porch)]"),
        (
            "#place key carried\n#why unlock door",
            "(UNLOCK _) is not tried, since response 0 ends the turn first]",
        ),
        (
            "#why n",
            "room 0 (hall) has no exit N]\n[cave.sce:4: response 2 (N _) fails at NOTZERO open: flag 11 (open) is 0]",
        ),
        (
            "#why s",
            "which is taken]\n[cave.sce:7: response 5 (S _) is not tried, since the exit is taken first]",
        ),
        ("#why get door", "fires, and then AUTOG finds no object: no object has the word DOOR]"),
        ("#why toss", "fails at CHANCE 30: the roll is 50]"),
        (
            "#place key carried\n#why get gem",
            "(GET _) fires, and then is refused: \"You cannot hold",
        ),
        ("#why door key", "[no rule has the words DOOR KEY]"),
        ("#why xyzzy", "the word `xyzzy`]\n[no rule is tried"),
        ("quit\n#why n", "waiting for yes or no"),
        ("#why #quit\ns", "A porch."),
    ] {
        play(typed).prints(finding);
    }
}

#[test]
fn why_changes_nothing_and_takes_no_move_to_undo() {
    let run = play("#state\n#why get gem\n#why s\n#why quit\n#state\n#undo\n");
    let states = super::states(&run.prints("no move to undo").omits("A porch."));
    assert_eq!((states.len(), &states[0]), (2, &states[1]));
}

#[test]
fn trace_shows_each_rule_before_what_it_prints() {
    play("#flag open 1\n#trace\nn\n#trace off\nunlock\n")
        .prints("[cave.sce:4: response 2 (N _) fires]\n")
        .prints("[cave.sce:10: process 0 fires]\nRich!")
        .omits("response 1");
}

#[test]
fn the_state_is_set_and_shown_by_name_or_number_and_can_be_undone() {
    play("#GOTO Vault\n#where\n#undo\n#where\n")
        .prints("A vault.")
        .prints("(vault)]\n[The last move is undone.]\n[the player is in room 0 (hall)]");
    play("#flag 11 7\n#place 1 2\n#place key worn\n#place key carried\n#flag\n#where gem\n")
        .prints("[flag 1 is 1]\n[flag 11 (open) is 7]\n")
        .prints("every other flag is 0]\n[object 1 (gem) is in room 2 (vault)]");
    play("#goto valt\n#goto 3\n#flag 99\n#flag open 256\n#place key\n#undo\n")
        .prints("no room `valt`; the nearest name is `vault`")
        .prints("no room `3`")
        .prints("no flag `99`")
        .prints("a value from 0 to 255")
        .prints("expected an object, and then a room")
        .prints("no move to undo");
}

#[test]
fn a_binary_game_is_debugged_by_number_and_address() {
    let sandbox = Sandbox::new();
    sandbox.write("cave.sce", GAME).run(["convert", "cave.sce", "--to", "sna"]).exits(0);
    let run = sandbox.run_typing(["play", "cave.sna"], "#help\n#why unlock door\n").exits(0);
    run.prints("#why COMMAND").prints("[$").prints(
        ": response 0 (UNLO DOOR) fails at CARRIED 0: object 0 (\"a key\") is in room 1 (\"A porch.\")]",
    );
}

#[test]
fn true_assertions_pass() {
    let script = "s\nget key\n#expect-not can't\n#expect-place key carried ; held\n#goto hall\n\
        unlock door\n#where\n#expect Click.\n#expect-flag open 255\nn\n#expect-room 2\n####\n#--\n";
    let run = run_script(script, "transcript").exits(0).prints("> #where\n[the player is");
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
}

#[test]
fn false_and_misspelt_assertions_fail_at_their_line() {
    for (line, cause) in [
        ("#expect-not porch", "has a text that it should not"),
        ("#expect-not", "needs the text"),
        ("#expect-room hall", "the player is in room 1 (porch)"),
        ("#expect-flag open 1", "flag 11 (open) is 0"),
        ("#expect-flag open", "a value from 0 to 255"),
        ("#expect-place gem nowhere", "object 1 (gem) is in room 0 (hall)"),
        ("#expect-place jewel hall", "no object `jewel`"),
        ("#expect_room porch", "did you mean #expect-room?"),
        ("#expect-inventory key", "the assertions are"),
        ("#assert porch", "the assertions are"),
        ("#goto attic", "no room `attic`"),
    ] {
        run_script(&format!("s\n{line}\n"), "transcript")
            .exits(1)
            .says("cave.commands:2:1")
            .says(cause);
    }
}

#[test]
fn another_unknown_directive_is_a_warning() {
    run_script("#TODO more\n#stat\n# expect nothing\n", "transcript")
        .exits(0)
        .says("warning[unknown-directive]")
        .says("a comment has a space")
        .says("did you mean #state?");
    run_script("s\nexpect a porch\n", "transcript").exits(0).says("an assertion starts with #");
}

#[test]
fn curled_quotes_in_an_assertion_match_straight_ones() {
    let sandbox = Sandbox::new();
    sandbox.write("cave.sce", GAME.replace("How?", "It's \"locked\"..."));
    let run = |script| {
        sandbox.write("cave.commands", script).run(["convert", "cave.sce", "--to=transcript"])
    };
    run("unlock\n#expect It’s “locked”…").exits(0);
    run("unlock\n#expect-not It’s").exits(1);
}

#[test]
fn scripted_play_reads_a_script_with_its_comments_and_assertions() {
    play("# Go south.\n; s\n#expect-room hall\ns\n#where\n#expect A porch.\n").omits("#");
    let sandbox = Sandbox::new();
    let typed = "s\n\n#expect A hall.\n#expect_room porch\nn\n";
    let run = sandbox.write("c.sce", GAME).run_typing(["play", "c.sce", "--scripted=50"], typed);
    run.exits(1).says("standard input:3:1").says("did you mean #expect-room?");
    let run = sandbox.run_typing(["play", "c.sce", "--scripted=50"], "\x1B[32m#expect A porch.\n");
    run.exits(1).says("the control code U+001B");
    let run = sandbox.run_typing(["play", "c.sce", "--scripted=50"], &"#expect No.\n".repeat(30));
    assert_eq!(run.exits(1).says("30 assertions failed").stderr.matches("error[").count(), 20);
}

#[test]
fn coverage_lists_what_no_script_reached() {
    let sandbox = Sandbox::new();
    sandbox.write("cave.sce", GAME).write("cave.commands", "s\nget key\n#why unlock\n");
    sandbox.write("cave.more.commands", "unlock\n#roll 1\ntoss\nquit\n");
    let run = sandbox.run(["convert", "cave.sce", "--to", "coverage", "-o", "-"]).exits(0);
    run.prints("rules: 4 of 8 reached\nrooms: 2 of 3 reached\nmessages: 1 of 3 reached\n")
        .prints("cave.sce:2: response 0 (UNLOCK DOOR) never fired\n")
        .prints(": room 2 (vault) was never entered\n")
        .prints(": message 2 (won) was never printed\n")
        .omits("(how)");
    run_script("#expect-room vault\n", "coverage").exits(1).says("expectation-failed");
}
