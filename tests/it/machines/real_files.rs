//! Real BBC, Oric and QL games, and real files that hold no Quill game.

use serde_json::Value;

use super::{info, to_source};
use crate::support::{Sandbox, shared};

fn read(name: &str) -> Vec<u8> {
    std::fs::read(shared(&format!("data/quill/{name}"))).unwrap()
}

fn walk(folder: &str) -> Vec<Value> {
    let run = Sandbox::new().run(["info", &shared(&format!("data/{folder}")), "--format", "json"]);
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn games(file: &Value) -> Vec<&Value> {
    file["games"].as_array().unwrap().iter().filter(|part| part["kind"] == "game").collect()
}

#[test]
#[ignore = "needs ../shared"]
fn every_real_game_is_read_without_an_error() {
    for (machine, count) in [("bbc", 9), ("oric", 3), ("ql", 2)] {
        let files = walk(&format!("quill/{machine}"));
        let all: Vec<&Value> = files.iter().flat_map(games).collect();
        assert_eq!(all.len(), count, "{machine}");
        assert!(
            all.iter().all(|game| game["machine"] == machine && game["errors"] == 0),
            "{all:?}"
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn nothing_else_is_taken_for_a_game() {
    for folder in ["quill/other", "quill/screens", "infocom", "cipher"] {
        let files = walk(folder);
        assert!(!files.is_empty());
        assert!(files.iter().all(|file| games(file).is_empty()), "{folder}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn real_containers_open_far_enough_to_name_their_games_system() {
    for (name, kind) in [
        ("chichen-cpc-1.cdt", "CPC .cdt tape of a PAW or DAAD game"),
        ("jabato-cpc-1.sna", "CPC .sna snapshot of a PAW or DAAD game"),
        ("cozumel-c64.d64", "C64 .d64 disk of a PAW or DAAD game"),
        ("6128sp-1.dsk", "CPC .dsk disk with no Quill database"),
        ("vice2-4-apollo18.vsf", "C64 .vsf snapshot with no Quill database"),
    ] {
        let reason = info("file", &read(&format!("other/{name}")))["reason"].to_string();
        assert!(reason.contains(kind), "{name}: {reason}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_qls_database_is_its_source_with_the_wildcard_added() {
    let lines = |name: &str| -> Vec<String> {
        let source = to_source(name, &read(&format!("ql/{name}"))).exits(0).stdout;
        source.lines().filter(|line| !line.starts_with("* ")).map(str::to_owned).collect()
    };
    assert_eq!(lines("demo-spanish-db.qldb"), lines("demo.sce"));
}

#[test]
#[ignore = "needs ../shared"]
fn a_cut_off_real_disk_is_an_error() {
    for name in ["oric/elprisionero.dsk", "bbc/galaxiasb27.ssd"] {
        let bytes = read(name);
        to_source("disk", &bytes[..bytes.len() * 3 / 4])
            .exits(1)
            .says("a cut-off")
            .says("--salvage");
    }
}
