//! `quillsmith solve`. Each source beside this file is named for the verdict on its `MESSAGE won`.

mod real_games;

use serde_json::Value;

use crate::support::{Run, Sandbox, project};

fn case(name: &str) -> String {
    project(&format!("tests/it/solve/{name}.sce"))
}

fn source(name: &str) -> String {
    std::fs::read_to_string(case(name)).unwrap()
}

fn json(run: &Run) -> Value {
    serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{}{}", run.stdout, run.stderr))
}

/// Whether a script's `#expect` lines hold.
fn passes(source: &str, script: &str) -> bool {
    let sandbox = Sandbox::new();
    sandbox.write("game.sce", source).write("game.commands", script);
    sandbox.run(["convert", "game.sce", "--to", "transcript"]).status == Some(0)
}

/// Solves a game of two rooms, with a lamp in the second and a gem that does not exist.
fn solve(dialect: &str, rules: &str, flags: &[&str]) -> Run {
    Sandbox::new()
        .write("g.sce", small_game(dialect, rules))
        .run([&["solve", "g.sce"], flags].concat())
}

fn small_game(dialect: &str, rules: &str) -> String {
    format!(
        "/CTL\ndialect {dialect}\n/VOC\nNORTH 1\nPUSH 20\nWIN 21\nLOAD 22\nWAIT 23\n\
        /MTX\n/won\nYou win.\n/LTX\n/hall\nA hall.\n/shed\nA shed.\n/CON\n/hall NORTH shed\n\
        /OTX\n/lamp\na lamp\n/gem\na gem\n/OBJ\n/lamp shed\n/PRO 0\n{rules}\n"
    )
}

#[test]
fn an_ending_must_end_the_game_and_a_message_must_be_shown() {
    let gem = "WIN _ DROP gem MESSAGE won END";
    solve("c", gem, &[])
        .exits(1)
        .says("impossible: response-0 (win) can fire, but always stops before it ends the game");
    solve("c", gem, &["--goal=won"]).exits(1).says("always stops before it shows the message");
    assert_eq!(json(&solve("c", gem, &["--cover", "--format=json"]))["outcome"], "unknown");
    // Another rule's END in the same turn is no victory.
    solve("c", &format!("{gem}\n/PRO 2\n_ _ NOTZERO 31 END"), &[]).exits(1).says("impossible");
    for (dialect, rules, script) in [
        ("c", "WIN _ GET lamp MESSAGE won END", "north\nwin\n"),
        ("c", "WIN _ ZERO 11 GET lamp MESSAGE won SCORE DONE", "north\nwin\n"),
        ("c", "WIN _ ZERO 11 QUIT MESSAGE won SAVE", "win\nyes\n"),
        ("bbc", "PUSH _ SET 11 DONE\nWIN _ SET 12 NOTZERO 11 MESSAGE won END", "push\nwin\n"),
    ] {
        for goal in [&["--goal=won"][..], &[]] {
            let run = solve(dialect, rules, goal).exits(0);
            assert_eq!(run.stdout, format!("{script}#expect You win.\n"), "{rules} {goal:?}");
        }
    }
    let hand_over = "WIN _ AT hall MESSAGE won QUIT GOTO shed DESC";
    assert_eq!(solve("c", hand_over, &[]).stdout, "win\nyes\n#expect A shed.\n");
}

#[test]
fn a_rule_is_reached_when_its_actions_start() {
    for goal in ["--goal=response-0", "--goal=try", "--goal=won,try"] {
        let run = solve("c", "/try\nWIN _ DROP gem MESSAGE won END", &[goal]).exits(0);
        assert!(run.stdout.starts_with("win\n#expect "), "{}", run.stdout);
    }
}

#[test]
fn luck_is_blamed_only_when_nothing_else_can_be_the_cause() {
    Sandbox::new().run(["solve", &case("dice-unknown")]).exits(1).says("only with luck");
    for (dialect, rules) in [
        ("ql", "PUSH _ SET 11 RAMSAVE CLEAR 11 DONE\nLOAD _ RAMLOAD".into()),
        ("c", format!("PUSH _ {}SET 11", "QUIT ".repeat(9))),
        ("c", "LOAD _ SET 11 LOAD".into()),
    ] {
        let run = solve(dialect, &format!("{rules}\nWIN _ NOTZERO 11 MESSAGE won END"), &[]);
        let run = run.exits(1).says("unknown").says("real play may need one of these");
        assert!(run.stdout.is_empty() && !run.stderr.contains("luck"), "{}", run.stderr);
    }
}

#[test]
fn no_script_plays_on_after_a_load_that_fails() {
    let rules = "LOAD _ SET 11 LOAD\nPUSH _ AT shed SET 11 DONE\nWIN _ NOTZERO 11 MESSAGE won END";
    assert_eq!(solve("c", rules, &[]).stdout, "north\npush\nwin\n#expect You win.\n");
    let later_part = "WIN _ MESSAGE won END\n/PRO 2\n_ _ ZERO 11 SET 11 LOAD";
    solve("c", later_part, &[]).exits(1).says("unknown").says("needs the last part's --position");
}

#[test]
fn turns_pass_with_wait_if_the_game_knows_it() {
    let run = solve("c", "WIN _ EQ 31 30 MESSAGE won END", &[]).exits(0);
    assert_eq!(run.stdout, "wait\n".repeat(29) + "win\n#expect You win.\n");
}

#[test]
fn a_trap_says_whether_it_needs_bad_luck() {
    let rules = "PUSH _ CHANCE 50 SET 11 DONE\nLOAD _ SET 11 DONE\nWIN _ ZERO 11 MESSAGE won END";
    solve("c", rules, &["--traps"])
        .prints("\"push\" in hall, with bad luck\n")
        .prints("\"load\" in hall\n");
}

#[test]
fn a_dash_is_standard_output_and_each_output_needs_its_own_file() {
    let sandbox = Sandbox::new();
    sandbox.write("g.sce", small_game("c", "WIN _ ZERO 11 MESSAGE won SAVE"));
    let solve = |flags: &[&str]| sandbox.run([&["solve", "g.sce"], flags].concat());
    assert_eq!(solve(&["-o", "-"]).exits(0).stdout, "win\n#expect You win.\n");
    solve(&["-o", "-", "--cover"]).exits(2).says("need a folder");
    solve(&["-o", "same", "--save-position", "./same"]).exits(2).says("a file of its own");
    solve(&["--save-position", "g.sce"]).exits(1).says("choose another --save-position");
    assert_eq!(sandbox.files(""), ["g.sce"]);
}

#[test]
fn a_game_that_fails_in_a_folder_gets_a_json_object() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.sce", source("load-solved"));
    let report = json(&sandbox.run(["solve", "in", "--goal=nope", "--format=json"]).exits(1));
    assert_eq!(report["outcome"], "unknown");
    assert!(report["error"].as_str().unwrap().contains("`nope` is no goal"), "{report}");
}

#[test]
fn each_case_gets_the_verdict_in_its_name() {
    let mut count = 0;
    for entry in std::fs::read_dir(project("tests/it/solve")).unwrap() {
        let file = entry.unwrap().file_name().into_string().unwrap();
        let Some(name) = file.strip_suffix(".sce") else { continue };
        let verdict = name.rsplit('-').next().unwrap();
        for goal in [&["--goal", "won"][..], &[]] {
            let run =
                Sandbox::new().run([&["solve", &case(name), "--format", "json"], goal].concat());
            assert_eq!(json(&run)["outcome"], verdict, "{name} {goal:?}");
            run.exits(i32::from(verdict != "solved"));
        }
        count += 1;
    }
    assert_eq!(count, 8);
}

#[test]
fn a_script_is_in_whole_words_and_needs_every_command() {
    let script = Sandbox::new().run(["solve", &case("toll-solved")]).exits(0).stdout;
    assert!(
        script.contains("get coin\n") && script.ends_with("pay\n#expect You are home.\n"),
        "{script}"
    );
    let (source, lines) = (source("toll-solved"), Vec::from_iter(script.lines()));
    assert!(passes(&source, &script));
    assert_eq!(lines.len(), 7);
    for dropped in 0..6 {
        assert!(!passes(&source, &[&lines[..dropped], &lines[dropped + 1..]].concat().join("\n")));
    }
}

#[test]
fn a_proof_says_what_cannot_be_had() {
    let solve = |name| Sandbox::new().run(["solve", &case(name), "--goal", "won"]).exits(1);
    solve("toll-impossible")
        .says("needs AT gate and CARRIED coin, which hold together in no state");
    // The proof never enters the vault without the coin, but a player can.
    let game = "/VOC\nN 1\nS 2\nPAY 20\nWIN 21\n/LTX\n/gate\nA gate.\n/hall\nA hall.\n/vault\nA vault.\n\
        /CON\n/hall N vault\n/OTX\n/coin\na coin\n/OBJ\n/coin CARRIED\n\
        /PRO 0\nPAY _ AT gate DESTROY coin GOTO hall DESC\n/win\nWIN _ AT vault CARRIED coin END\n";
    let run = Sandbox::new().write("v.sce", game).run(["solve", "v.sce", "--goal=win"]).exits(1);
    run.says("response-1 (win) needs AT vault and CARRIED coin, which hold together in no state");
    solve("load-impossible").says("CARRIED saw and CARRIED nail and CARRIED plank");
}

#[test]
fn luck_and_answers_are_written_into_the_script() {
    let game = "/VOC\nTHROW 20\n/MTX\n/won\nA six.\n/LTX\n/0\nA table.\n/PRO 0\n\
        THROW _ CHANCE 10 QUIT SET 11 OK\n/PRO 2\n_ _ NOTZERO 11 MESSAGE won END\n";
    let run = Sandbox::new().write("dice.sce", game).run(["solve", "dice.sce"]).exits(0);
    assert_eq!(run.stdout, "#roll 1\nthrow\nyes\n#expect A six.\n");
    assert!(passes(game, &run.stdout));
}

#[test]
fn the_goal_comes_from_the_flag_the_options_the_source_or_the_endings() {
    let sandbox = Sandbox::new();
    let goal = |flags: &[&str]| {
        json(&sandbox.run([&["solve", "fuse.sce", "--format", "json"], flags].concat()))["goal"]
            .clone()
    };
    sandbox.write("fuse.sce", source("fuse-solved"));
    sandbox.run(["solve", "fuse.sce"]).exits(0).says("has 2 endings").says("The roof falls.");
    assert_eq!(goal(&[]), "response-0");
    sandbox.write("fuse.sce", source("fuse-solved").replace("/CTL", "/CTL\ngoal boom"));
    assert_eq!(goal(&[]), "process-0");
    sandbox.write("fuse.toml", "goal = \"t2\"\n");
    assert_eq!(goal(&[]), "room-2");
    assert_eq!(goal(&["--goal", "room-1, response-1"]), "response-1,room-1");
    sandbox.run(["solve", "fuse.sce", "--goal", "room-9"]).exits(2).says("has no room-9");
    sandbox.run(["solve", "fuse.sce", "--goal", "bom"]).exits(2).says("did you mean `boom`?");
}

#[test]
fn traps_are_the_moves_that_spoil_a_game() {
    let traps = |name| {
        let report =
            json(&Sandbox::new().run(["solve", &case(name), "--traps", "--format", "json"]));
        assert_eq!(report["undecided"], 0);
        let commands =
            report["traps"].as_array().unwrap().iter().map(|trap| trap["command"].to_string());
        commands.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(traps("bait-solved"), "\"eat cheese\"");
    assert_eq!(traps("toll-solved"), "\"pay\"");
    assert_eq!(traps("load-solved"), "");
}

#[test]
fn cover_writes_scripts_that_pass_and_lists_what_they_miss() {
    let sandbox = Sandbox::new();
    sandbox.write("fuse.sce", source("fuse-solved")).write("toll.sce", source("toll-impossible"));
    let run = sandbox.run(["solve", "fuse.sce", "toll.sce", "--cover"]).exits(0);
    assert_eq!(run.stdout, "toll.sce: not reached: response-0 (pay)\n");
    run.says("fuse.sce: fired 4 of 4 response rules and 1 of 1 process rules");
    sandbox.run(["convert", ".", "--to", "transcript", "-o", "golden"]).exits(0);
    assert!(sandbox.text("golden/fuse.cover1.transcript").contains("You are out in time."));
}

#[test]
fn a_folder_gets_a_script_for_each_game_that_is_solved() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.sce", source("load-solved")).write("in/b.sce", source("load-impossible"));
    let run = sandbox.run(["solve", "in", "-o", "out"]).exits(1);
    run.says("of 2 games, 1 solved, 1 impossible, 0 unknown");
    assert!(passes(&source("load-solved"), &sandbox.text("out/a.solution.commands")));
}

#[test]
fn the_position_that_one_part_saves_wins_the_next() {
    let game = |rules: &str| {
        format!("/VOC\nGO 20\nLOAD 21\n/MTX\n/won\nOnward.\n/LTX\n/0\nA road.\n/PRO 0\n{rules}\n")
    };
    let sandbox = Sandbox::new();
    sandbox.write("one.sce", game("GO _ SET 11 MESSAGE won SAVE"));
    sandbox.write("two.sce", game("LOAD _ LOAD\nGO _ NOTZERO 11 MESSAGE won END"));
    sandbox.run(["solve", "two.sce"]).exits(1).says("impossible").says("--position");
    sandbox.run(["solve", "one.sce", "--goal", "won", "--save-position", "one.tap"]).exits(0);
    sandbox.run(["solve", "two.sce", "--position", "one.tap"]).exits(0).prints("load\ngo\n");
}

#[test]
fn the_script_is_the_same_at_any_number_of_jobs() {
    let game = project("corpus/skerry-light.sce");
    let solve = |jobs| Sandbox::new().run(["solve", &game, "--jobs", jobs]).exits(0).stdout;
    let script = solve("1");
    assert_eq!(script, solve("3"));
    assert!(passes(&std::fs::read_to_string(&game).unwrap(), &script));
}

#[test]
fn running_out_of_time_is_unknown_and_writes_no_file() {
    let (sandbox, game) = (Sandbox::new(), project("corpus/skerry-light.sce"));
    let run = sandbox.run(["solve", &game, "--seconds", "0.000001", "-o", "won.commands"]);
    run.exits(1).says("unknown").says("time ran out");
    assert!(sandbox.files("").is_empty());
}

#[test]
fn lint_reports_a_goal_that_is_proved_impossible() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.sce", source("toll-impossible")).write("good.sce", source("toll-solved"));
    sandbox.run(["lint", "bad.sce"]).omits("impossible-goal");
    sandbox.write("bad.toml", "goal = \"won\"").write("good.toml", "goal = \"won\"");
    sandbox.run(["lint", "bad.sce"]).prints("impossible-goal").prints("AT gate and CARRIED coin");
    sandbox.run(["lint", "good.sce"]).omits("impossible-goal");
}
