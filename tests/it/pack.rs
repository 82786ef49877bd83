//! Packing games as databases, alone and `--into` a game that has an interpreter.

use serde_json::Value;

use crate::machines::database::Database;
use crate::machines::database::Machine::Spectrum;
use crate::support::{Run, Sandbox, project, shared};

fn as_source(sandbox: &Sandbox, input: &str, options: &[&str]) -> String {
    let arguments = ["convert", input, "--to", "source", "-o", "-"];
    sandbox.run(arguments.iter().chain(options)).exits(0).stdout
}

/// A game of one room, whose text has this many letters.
fn game_of_length(dialect: &str, letters: usize) -> String {
    format!("/CTL\ndialect {dialect}\n/LTX\n/0\n{}\n", "x".repeat(letters))
}

fn machine_source(machine: &str) -> String {
    project(&format!("corpus/machines/{machine}.sce"))
}

#[test]
fn a_database_alone_is_said_to_have_no_interpreter_and_is_read_back() {
    for (source, dialect, formats) in [
        (project("corpus/interpreters/late.sce"), "late", &["sna", "tap"][..]),
        (project("corpus/interpreters/patch.sce"), "patch", &["sna", "tap"]),
        (machine_source("cpc"), "cpc", &["sna"]),
        (machine_source("c64"), "c64", &["vsf"]),
    ] {
        let sandbox = Sandbox::new();
        for format in formats {
            let packed = format!("game.{format}");
            sandbox
                .run(["convert", &source, "--to", format, "-o", &packed])
                .exits(0)
                .says("holds a database and no interpreter");
            assert_eq!(
                as_source(&sandbox, &packed, &["--dialect", dialect]),
                as_source(&sandbox, &source, &[])
            );
        }
    }
}

#[test]
fn a_game_that_does_not_fit_is_told_by_exactly_how_many_bytes() {
    for (dialect, format) in [("a", "sna"), ("c", "tap"), ("cpc", "sna"), ("c64", "vsf")] {
        let sandbox = Sandbox::new();
        let pack = |letters| {
            sandbox.write("big.sce", game_of_length(dialect, letters));
            sandbox.run(["convert", "big.sce", "--to", format])
        };
        let refusal = pack(50_000).exits(1).stderr;
        assert_eq!(sandbox.files("."), ["big.sce"]);
        let (before, _) = refusal.split_once(" bytes too large").expect(&refusal);
        let excess: usize = before.rsplit(' ').next().unwrap().parse().unwrap();
        pack(50_000 - excess + 1).exits(1).says("1 byte too large");
        pack(50_000 - excess - 7).exits(0).says("leaves 7 bytes free");
        pack(50_000 - excess).exits(0).says("leaves 0 bytes free");
        let packed = as_source(&sandbox, &format!("big.{format}"), &[]);
        assert_eq!(packed, as_source(&sandbox, "big.sce", &[]), "{dialect}");
    }
}

#[test]
fn a_press_game_is_compressed_when_it_must_be() {
    let text = "The wind is in the west, and the rain is on the way. ".repeat(900);
    let source = format!("/CTL\ndialect press\n/LTX\n/0\n{text}End.\n/PRO 0\n_ _ DESC\n");
    let sandbox = Sandbox::new();
    sandbox.write("wordy.sce", source).run(["convert", "wordy.sce", "--to", "sna"]).exits(0);
    assert_eq!(
        as_source(&sandbox, "wordy.sna", &["--dialect", "press"]),
        as_source(&sandbox, "wordy.sce", &[])
    );
    sandbox
        .run(["convert", "wordy.sce", "--to", "tap", "--dialect", "c"])
        .exits(1)
        .says("compressed only for the Press");
}

#[test]
fn a_format_of_another_machine_is_refused() {
    for (machine, format) in [("cpc", "vsf"), ("c64", "sna"), ("bbc", "tap"), ("oric", "sna")] {
        Sandbox::new()
            .run(["convert", &machine_source(machine), "--to", format])
            .exits(1)
            .says(&format!("cannot be written as {format}"));
    }
}

#[test]
fn a_host_that_cannot_run_the_game_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("game.sce", game_of_length("c", 9));
    sandbox.write("bare", Database::new(Spectrum).from(0x6B85));
    sandbox.run(["convert", &machine_source("cpc"), "--to", "sna"]).exits(0);
    for (host, cause) in [
        ("game.sce", "it is a source"),
        ("bare", "no interpreter"),
        ("cpc.sna", "--into names a game for the Amstrad CPC"),
    ] {
        sandbox.run(["convert", "game.sce", "--to", "sna", "--into", host]).exits(1).says(cause);
    }
}

#[test]
fn only_the_database_of_a_cpc_or_c64_host_is_replaced() {
    for (machine, format) in [("cpc", "sna"), ("c64", "vsf")] {
        let sandbox = Sandbox::new();
        sandbox.write("old.sce", game_of_length(machine, 9000));
        sandbox.run(["convert", "old.sce", "--to", format]).exits(0);
        // Stands for the top of memory, and for what an emulator saves after it.
        let mut host = sandbox.read(&format!("old.{format}"));
        host.truncate(host.len() - 3);
        host.extend(b"topand more");
        let source = machine_source(machine);
        sandbox
            .write("host", host)
            .run(["convert", &source, "--to", format, "--into", "host"])
            .exits(0)
            .says("note[not-restarted]");
        let packed = format!("{machine}.{format}");
        assert!(sandbox.read(&packed).ends_with(b"topand more"));
        let is_old_text = |bytes: &[u8]| bytes[0] != 0 && bytes == [bytes[0]; 99];
        assert!(!sandbox.read(&packed).windows(99).any(is_old_text));
        assert_eq!(as_source(&sandbox, &packed, &[]), as_source(&sandbox, &source, &[]));
    }
}

/// From the colours to the first free byte, without the limit that the game's editor allowed.
fn database(snapshot: &[u8], is_version_a: bool) -> Vec<u8> {
    let offset = |address: usize| address - 0x4000 + 27;
    let (header, free_at) = if is_version_a { (offset(0x6D11), 20) } else { (offset(0x6B92), 25) };
    let top_at = header + free_at + 2;
    let free = u16::from_le_bytes([snapshot[top_at - 2], snapshot[top_at - 1]]);
    [&snapshot[header - 13..top_at], &snapshot[top_at + 2..offset(free.into())]].concat()
}

#[test]
#[ignore = "needs ../shared"]
fn real_games_give_the_same_stories_and_tables_by_way_of_their_sources() {
    let (sandbox, snapshots) = (Sandbox::new(), shared("data/quill/snapshots"));
    sandbox.run(["convert", &snapshots, "--to", "z5,source", "-o", "first"]).exits(0);
    sandbox.run(["convert", "first", "--to", "z5,sna", "-o", "second"]).exits(0);
    let files = sandbox.files("first");
    let names: Vec<&str> = files.iter().filter_map(|file| file.strip_suffix(".sce")).collect();
    assert_eq!(names.len(), 15);
    for name in names {
        let story = |folder| sandbox.read(&format!("{folder}/{name}.z5"));
        assert!(story("first") == story("second"), "{name}");
        let source = sandbox.text(&format!("first/{name}.sce"));
        if !source.contains("dialect press ") {
            let is_version_a = source.contains("dialect a ");
            let original = std::fs::read(format!("{snapshots}/{name}.sna")).unwrap();
            let packed = sandbox.read(&format!("second/{name}.sna"));
            assert!(database(&original, is_version_a) == database(&packed, is_version_a), "{name}");
        }
    }
}

#[test]
#[ignore = "needs ../shared and Python with skoolkit"]
fn skerry_light_is_won_on_the_original_interpreters() {
    let script = std::fs::read_to_string(project("corpus/skerry-light.commands")).unwrap();
    let commands = script.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let sandbox = Sandbox::new();
    sandbox.write("commands", commands.collect::<Vec<_>>().join("\n"));
    for host in ["neptunes-caverns", "survival", "boggit-1", "big-sleaze-1", "colour-of-magic"] {
        let source = project("corpus/skerry-light.sce");
        let path = shared(&format!("data/quill/snapshots/{host}.sna"));
        sandbox.run(["convert", &source, "--to", "sna", "--into", &path]).exits(0);
        let mut python = sandbox.command("python3");
        python.args([&shared("tools/original.py"), "skerry-light.sna", "commands"]);
        let records = Run::of(&mut python, "").exits(0).stdout;
        let ending = records.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let ending = ending.filter(|record| record["status"] == "end").collect::<Vec<_>>();
        assert_eq!(ending.len(), 1, "{host}");
        assert!(ending[0]["text"].as_str().unwrap().contains("Your score is 100%"), "{host}");
    }
}
