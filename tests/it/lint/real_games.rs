//! The lints on real games, against what their own interpreters did.

use std::collections::HashSet;
use std::path::Path;

use serde_json::Value;

use super::records;
use crate::support::{Sandbox, shared};

/// What a game's traces prove, each as the rule and the entity of a finding that would deny it.
fn proven(game: &str) -> HashSet<(String, String)> {
    let mut proven = HashSet::new();
    for script in ["a", "b"] {
        let trace = shared(&format!("data/quill/traces/{game}.{script}.jsonl"));
        for line in std::fs::read_to_string(trace).unwrap().lines() {
            let turn: Value = serde_json::from_str(line).unwrap();
            proven.insert(("unreachable-room".into(), format!("room {}", turn["location"])));
            for fired in turn["fired"].as_array().unwrap() {
                let entry = fired.as_str().unwrap();
                let entry = entry.replace('R', "response ").replace('P', "process ");
                proven.insert(("dead-entry".into(), entry));
            }
            for (object, place) in turn["objects"].as_array().unwrap().iter().enumerate() {
                if *place == turn["location"] || place.as_u64() > Some(252) {
                    proven.insert(("unseen-object".into(), format!("object {object}")));
                }
            }
        }
    }
    proven
}

#[test]
#[ignore = "needs ../shared"]
fn nothing_that_a_trace_shows_is_said_to_be_impossible() {
    let games = std::fs::read_to_string(shared("data/quill/GAMES.tsv")).unwrap();
    assert_eq!(games.lines().skip(1).count(), 15);
    let mut claims = 0;
    for game in games.lines().skip(1).filter_map(|line| line.split('\t').next()) {
        let (snapshot, proven) =
            (shared(&format!("data/quill/snapshots/{game}.sna")), proven(game));
        let position = format!("{}/{game}.position.tap", shared("data/quill/traces"));
        // A later part must not be misjudged for want of its position either.
        let with_position = Path::new(&position).exists().then(|| vec!["--position", &position]);
        for options in with_position.into_iter().chain([Vec::new()]) {
            let arguments = ["lint", &snapshot, "--format", "json"].into_iter().chain(options);
            for record in records(&Sandbox::new().run(arguments).exits(0)) {
                let field = |name: &str| record[name].as_str().unwrap().to_owned();
                assert!(!proven.contains(&(field("rule"), field("entity"))), "{record}");
                claims += usize::from(field("rule") == "dead-entry");
            }
        }
    }
    assert!(claims > 100, "only {claims} entries are called dead");
}

#[test]
#[ignore = "needs ../shared"]
fn every_game_of_the_other_machines_is_analysed() {
    for (machine, count) in [("bbc", 8), ("oric", 1), ("ql", 2)] {
        let files = std::fs::read_dir(shared(&format!("data/quill/{machine}"))).unwrap();
        let files: Vec<_> = files.map(|entry| entry.unwrap().path()).collect();
        assert_eq!(files.len(), count, "{machine}");
        let run = Sandbox::new().run(["lint".into()].into_iter().chain(files));
        run.exits(0).says(" 0 errors").omits("too-complex");
    }
}
