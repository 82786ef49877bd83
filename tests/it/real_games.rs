//! Real Spectrum games, against what their own interpreters did.

use crate::support::{QUILLSMITH, Run, Sandbox, shared};

#[test]
#[ignore = "needs ../shared, Python and dfrotz"]
fn stories_replay_every_trace() {
    let mut replay = Sandbox::new().command("python3");
    replay.current_dir(".").args([&shared("tools/replay"), "--via", "z5", "--binary", QUILLSMITH]);
    Run::of(&mut replay, "").exits(0).prints("30 of 30");
}

#[test]
#[ignore = "needs ../shared"]
fn the_archive_gives_twenty_stories_whatever_the_number_of_jobs() {
    let sandbox = Sandbox::new();
    let (spectrum, other) = (shared("data/quill/spectrum"), shared("data/quill/other"));
    for jobs in ["1", "7"] {
        let arguments =
            ["convert", &spectrum, &other, "-o", jobs, "--jobs", jobs, "--report", "report.json"];
        let run = sandbox.run(arguments).exits(0);
        assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    }
    let stories = sandbox.files("1");
    assert_eq!((stories.len(), &stories), (20, &sandbox.files("7")));
    for story in stories {
        assert!(
            sandbox.read(&format!("1/{story}")) == sandbox.read(&format!("7/{story}")),
            "{story}"
        );
    }

    let report: serde_json::Value = serde_json::from_str(&sandbox.text("report.json")).unwrap();
    let inputs = report["inputs"].as_array().unwrap();
    let entry = |name: &str| {
        inputs.iter().find(|input| input["input"].as_str().unwrap().ends_with(name)).unwrap()
    };
    assert!(entry("pawguide.sna")["reason"].as_str().unwrap().contains("PAW"));
    assert_eq!(entry("terrormolinos.tzx")["may_hide_game"], true);
    assert!(
        entry("the-boggit.tzx")["games"][1]["duplicate_of"].as_str().unwrap().contains("side-1")
    );
}

#[test]
#[ignore = "needs ../shared"]
fn each_interpreter_is_told_by_its_code() {
    for (game, dialect) in [
        ("kontrabant", "a"),
        ("neptunes-caverns", "c"),
        ("survival", "illustrator"),
        ("boggit-2", "patch"),
        ("big-sleaze-3", "press"),
        ("colour-of-magic", "late"),
    ] {
        let snapshot = shared(&format!("data/quill/snapshots/{game}.sna"));
        Sandbox::new()
            .run(["info", &snapshot, "--format", "json"])
            .exits(0)
            .prints(&format!("\"dialect\":\"{dialect}\""));
    }
}
