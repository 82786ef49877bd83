//! Compiled Inform plays as our own stories do, and as the originals do.

use super::{SHED, compile, inform, plays_as_the_story};
use crate::support::{QUILLSMITH, Run, Sandbox, project, shared};

const WALK: &str = "open door\nn\nget lamp\n#undo\n#state\nget lamp\ni\nflip\n\nflip\n\nflip\n\nxyzzy\n\
    #HELP\n#roll 7\n#roll 0\n#roll 101\n#roll 5 5\n#roll\n#\n#nonsense\n  #state now\n#restart\n\
    quit\nn\nquit\nyes\nno\n";

#[test]
#[ignore = "needs dfrotz and inform6"]
fn every_option_and_command_acts_as_in_a_story() {
    for options in [
        &["--scripted", "50"][..],
        &["--seed", "7"],
        &["--seed", "200", "--layout", "original"],
        &["--seed", "0", "--mono", "--no-sound", "--glyph", "97=č"],
    ] {
        plays_as_the_story(SHED, options, WALK).prints("[The last move is undone.]");
    }
}

#[test]
#[ignore = "needs dfrotz and inform6"]
fn positions_pass_between_inform_and_a_story() {
    let sandbox = Sandbox::new();
    inform(sandbox.write("game.sce", SHED), &["--seed", "1"]);
    compile(&sandbox, "game.inf");
    for (story, file) in [("inform.z5", "a.aux"), ("game.z5", "b.aux")] {
        sandbox.dfrotz(story, &format!("open door\nn\n#save\n{file}\n")).prints("[Saved.]");
    }
    assert_eq!(sandbox.read("a.aux"), sandbox.read("b.aux"));
    sandbox.dfrotz("inform.z5", "load\nb.aux\n").prints("tool shed");
    sandbox.dfrotz("inform.z5", "#restore\nnone.aux\n").prints("no saved position was found");
    let mut damaged = sandbox.read("a.aux");
    damaged[20] ^= 1;
    sandbox.write("c.aux", damaged).dfrotz("inform.z5", "load\nc.aux\n").prints("is damaged");

    inform(&sandbox, &["--scripted", "50", "--position", "a.aux"]);
    compile(&sandbox, "game.inf");
    sandbox.dfrotz("inform.z5", "load\n").prints("tool shed");
}

#[test]
#[ignore = "needs dfrotz and inform6"]
fn the_corpus_plays_as_its_stories_do() {
    let entries = walkdir::WalkDir::new(project("corpus")).into_iter().map(Result::unwrap);
    let scripts = entries.filter(|entry| entry.path().extension() == Some("commands".as_ref()));
    let mut games = 0;
    for script in scripts {
        let Ok(source) = std::fs::read_to_string(script.path().with_extension("sce")) else {
            continue;
        };
        let typed = std::fs::read_to_string(script.path()).unwrap();
        plays_as_the_story(&source, &["--scripted", "50"], &typed);
        games += 1;
    }
    assert!(games >= 12, "{games}");
}

#[test]
#[ignore = "needs ../shared, Python, dfrotz and inform6"]
fn every_trace_of_the_originals_holds() {
    let arguments = [&shared("tools/replay"), "--via", "inform", "--binary", QUILLSMITH];
    Run::of(Sandbox::new().command("python3").args(arguments), "").exits(0).prints("30 of 30");
}

#[test]
#[ignore = "needs ../shared, dfrotz and inform6"]
fn every_real_game_compiles_without_a_warning_and_plays_as_its_story() {
    let sandbox = Sandbox::new();
    let folders =
        ["spectrum", "bbc", "oric", "ql"].map(|name| shared(&format!("data/quill/{name}")));
    let arguments = ["convert", "--to", "z5,inform", "--scripted", "50", "-o", "out"];
    sandbox.run(arguments.into_iter().chain(folders.iter().map(String::as_str))).exits(0);
    let typed = "look\nhelp\nn\ns\ne\nw\nu\nd\ninventory\nscore\nget all\n#state\n".repeat(3);
    let files = sandbox.files("out");
    let games: Vec<_> = files.iter().filter_map(|file| file.strip_suffix(".inf")).collect();
    assert!(games.len() > 20, "{games:?}");
    for game in games {
        compile(&sandbox, &format!("out/{game}.inf"));
        let story = sandbox.dfrotz(&format!("out/{game}.z5"), &typed);
        assert_eq!(sandbox.dfrotz("inform.z5", &typed).stdout, story.stdout, "{game}");
    }
}
