//! The `lint` command. Each rule's own cases are in `src/lint/tests.rs`.

mod formats;
mod real_games;

use serde_json::Value;

use crate::support::{Run, Sandbox, project};

/// It has an unreachable room, a dead entry for that room on line 15, and no LOOK.
const GAME: &str = "\
/VOC
QUIT 20
SAVE 21
LOAD 22
/LTX
/hall
A hall.
/attic
An attic.
/PRO 2
_ _ CHANCE 1 END
/PRO 0
QUIT _ QUIT END
LOAD _ LOAD
SAVE _ AT attic SAVE
";

fn lint(source: &str, options: &[&str]) -> Run {
    Sandbox::new().write("game.sce", source).run(["lint", "game.sce"].iter().chain(options))
}

pub fn records(run: &Run) -> Vec<Value> {
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_corpus_adventure_is_clean_as_source_and_as_a_snapshot() {
    let (sandbox, source) = (Sandbox::new(), project("corpus/skerry-light.sce"));
    sandbox.run(["convert", &source, "--to", "sna", "-o", "game.sna"]).exits(0);
    let run = sandbox.run(["lint", &source, "game.sna", "--deny", "warnings"]);
    run.exits(0).says("checked 2 games: 0 errors, 0 warnings");
}

#[test]
fn findings_are_warnings_that_quote_the_source() {
    lint(GAME, &[])
        .exits(0)
        .prints("warning[unreachable-room]: room `attic` cannot be reached")
        .prints("game.sce:8:1")
        .prints("and 1 consequence of that:\n    line 15: warning[dead-entry]: response 2 (SAVE _)")
        .omits("SAVE _ AT attic SAVE")
        .says("checked 1 game: 0 errors, 2 warnings, 1 note");
    lint(GAME, &["--quiet"]).exits(0).omits("warning");
}

#[test]
fn a_consequence_is_shown_in_full_if_its_cause_is_milder_or_is_not_shown() {
    for options in [&["--allow", "unreachable-room"][..], &["--deny", "dead-entry", "--quiet"]] {
        lint(GAME, options).prints("game.sce:15:1").prints("SAVE _ AT attic SAVE");
    }
}

#[test]
fn notes_fail_a_run_only_when_they_are_denied_by_name() {
    let game = GAME.replace("/attic\nAn attic.\n", "").replace("AT attic", "");
    lint(&game, &["--deny", "warnings"])
        .exits(0)
        .prints("note[missing-command]: the game has no LOOK");
    lint(&game, &["--warn", "missing-command"]).exits(0).says("0 errors, 1 warning");
    lint(&game, &["--deny", "missing-command"]).exits(1).prints("error[missing-command]");
    lint(&game, &["--allow", "warnings"]).exits(0).omits("missing-command");
}

#[test]
fn a_run_of_like_notes_is_cut_to_a_line_each() {
    let run = lint(&format!("{GAME}/VOC\nONE 31\nTWO 32\nSIX 33\nTEN 34\n"), &[]);
    run.prints("and 2 more like it:\n    line 19: note[unused-word]: nothing uses the word `SIX`");
}

#[test]
fn a_binary_has_the_same_findings_with_its_entries_spelled_out() {
    let sandbox = Sandbox::new();
    sandbox.write("game.sce", GAME).run(["convert", "game.sce", "--to", "sna"]).exits(0);
    let messages = |name| {
        let records = records(&sandbox.run(["lint", name, "--format", "json"]));
        let mut messages: Vec<_> =
            records.iter().map(|r| format!("{} {}", r["rule"], r["entity"])).collect();
        messages.sort();
        messages
    };
    assert_eq!(messages("game.sna"), messages("game.sce"));
    sandbox.run(["lint", "game.sna"]).prints("room 1 (\"An attic.\") cannot be reached");
    sandbox
        .run(["lint", "game.sna", "--deny", "dead-entry"])
        .prints("= response 2 is `SAVE _  AT 1  SAVE`");
}

#[test]
fn levels_follow_the_command_line() {
    for (options, status, summary) in [
        ("--deny warnings", 1, "2 errors, 0 warnings"),
        ("--deny dead-entry", 1, "1 error, 1 warning"),
        ("--allow dead-entry,unreachable-room", 0, "0 errors, 0 warnings"),
        ("--warn dead-entry --deny warnings", 1, "1 error, 1 warning"),
        ("--deny dead-entry --allow dead-entry", 0, "0 errors, 1 warning"),
        ("--allow warnings --warn dead-entry", 0, "0 errors, 1 warning"),
    ] {
        lint(GAME, &options.split(' ').collect::<Vec<_>>()).exits(status).says(summary);
    }
    lint(GAME, &["--allow", "dead-entyr"]).exits(2).says("did you mean `dead-entry`?");
}

#[test]
fn levels_beside_a_game_give_way_to_the_command_line() {
    let sandbox = Sandbox::new();
    sandbox.write("in/game.sce", GAME).write("in/game.toml", "allow = [\"dead-entry\"]");
    sandbox.run(["lint", "in"]).exits(0).omits("dead-entry");
    sandbox.run(["lint", "in", "--deny", "dead-entry"]).exits(1).prints("error[dead-entry]");
}

#[test]
fn a_comment_silences_one_finding() {
    let game = format!("{GAME}SAVE _ AT attic OK ; allow(dead-entry)\n");
    lint(&game, &[]).prints("response 2 (SAVE _) never").omits("response 3");
}

#[test]
fn a_mistake_in_a_source_is_an_error_and_stops_the_lints() {
    let run = lint(&GAME.replace("AT attic", "AT atic"), &["--allow", "warnings"]);
    run.exits(1).prints("error[unknown-name]").says("1 error, 0 warnings");
}

#[test]
fn a_position_adds_to_what_a_new_game_reaches() {
    let mut state = [0; 256];
    (state[35], state[37]) = (1, 255);
    let tape = |state: &[u8]| {
        let check = state.iter().fold(255, |sum, byte| sum ^ byte);
        [&(state.len() as u16 + 2).to_le_bytes()[..], &[255], state, &[check]].concat()
    };
    let sandbox = Sandbox::new();
    sandbox.write("game.sce", GAME).write("attic.tap", tape(&state)).write("bad.tap", "no tape");
    sandbox.run(["lint", "game.sce", "--position", "attic.tap"]).exits(0).says("0 warnings");
    sandbox.run(["lint", "game.sce", "--position", "bad.tap"]).exits(1).says("bad.tap");
}

#[test]
fn a_folder_gives_the_same_output_whatever_the_number_of_jobs() {
    let sandbox = Sandbox::new();
    for number in 0..20 {
        sandbox.write(format!("in/{number}.sce"), GAME);
    }
    sandbox.write("in/notes.txt", "No game.");
    let run = |jobs| sandbox.run(["lint", "in", "--jobs", jobs]).exits(0).says("checked 20 games");
    assert_eq!(run("1").stdout, run("5").stdout);
    sandbox.run(["lint", "in/notes.txt"]).exits(1).says("a text file");
}

#[test]
fn every_listed_rule_is_explained() {
    let sandbox = Sandbox::new();
    let list = sandbox.run(["lint", "--explain"]).exits(0).prints("bad-pointer");
    assert_eq!(list.stdout.lines().count(), 54);
    for rule in list.stdout.lines().filter_map(|line| line.split(' ').next()) {
        let run = sandbox.run(["lint", "--explain", rule]).exits(0);
        run.prints("What: ").prints("Why: ").prints("Example:").prints("Remedy: ");
    }
    sandbox.run(["lint", "--explain", "unreachable"]).exits(2).says("`unreachable-room`?");
}
