//! Real BBC, Oric and QL games, and real files that hold no Quill game.

use serde_json::Value;

use super::{info, noise, to_source};
use crate::engines::prompts_agreed;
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

#[test]
#[ignore = "needs ../shared"]
fn every_real_game_converts_and_lints() {
    let sandbox = Sandbox::new();
    let folders = ["bbc", "oric", "ql"].map(|machine| shared(&format!("data/quill/{machine}")));
    let folders = folders.each_ref().map(String::as_str);
    let formats = "z5,inform,xml,listing,zxml,zxml-br,kiwi,source,html";
    sandbox.run([&["convert", "--to", formats, "-o", "out"][..], &folders].concat()).exits(0);
    for extension in [".z5", ".inf", ".xml", ".txt", ".br.zxml", ".words", ".sce"] {
        let files = sandbox.files("out");
        assert_eq!(files.iter().filter(|file| file.ends_with(extension)).count(), 14);
    }
    sandbox.run([&["lint"][..], &folders].concat()).exits(0);
}

/// Every other command is an exit's word, and the rest are the words of a response.
fn commands_for(source: &str, count: usize) -> Vec<String> {
    let commands = |section: &str, next: &str, words: usize| -> Vec<String> {
        let lines = source.split_once(section).unwrap().1.split_once(next).unwrap().0.lines();
        // Exits are indented, and rules are not.
        (lines.skip(1).filter(|line| line.starts_with(' ') == (words == 1)))
            .map(|line| line.split_whitespace().take(words).collect::<Vec<_>>().join(" "))
            .filter(|command| command.starts_with(char::is_alphanumeric))
            .collect()
    };
    let choices = [commands("\n/CON", "\n/OBJ", 1), commands("\n/PRO 0", "\n/PRO 2", 2)];
    let dice = noise(2 * count);
    let rolls = dice.as_chunks().0.iter().map(|pair| usize::from(u16::from_le_bytes(*pair)));
    // Behind an unknown word, a command cannot be taken for the no that stops a game for good.
    (rolls.zip(choices.iter().cycle()))
        .map(|(roll, choices)| format!("9Z {}", choices[roll % choices.len()]))
        .collect()
}

#[test]
#[ignore = "needs ../shared, dfrotz and inform6"]
fn every_engine_plays_each_real_game_alike() {
    const COMMANDS: usize = 300;
    let files = ["bbc", "oric", "ql"].map(|name| walk(&format!("quill/{name}"))).concat();
    assert_eq!(files.iter().flat_map(games).count(), 14);
    for file in files {
        // A zip's one member is named after a `!`.
        let path = file["file"].as_str().unwrap().split('!').next().unwrap();
        for part in games(&file) {
            let (sandbox, number) = (Sandbox::new(), part["part"].to_string());
            let game = [path, "--part", &number];
            let arguments = [&["convert", "--to", "source", "-o", "-"][..], &game].concat();
            let commands = commands_for(&sandbox.run(arguments).exits(0).stdout, COMMANDS);
            assert_eq!(prompts_agreed(&sandbox, &game, &commands), COMMANDS + 1, "{game:?}");
        }
    }
}
