//! The databases of machines other than the Spectrum: finding them, reading them and playing them.

mod damage;
pub mod database;
mod real_files;

use database::Machine::*;
use database::{Database, OTHER_MACHINES};
use serde_json::Value;

use crate::support::{Run, Sandbox};

/// Runs a command on a file that holds these bytes.
pub fn run_on(command: &str, name: &str, bytes: &[u8], options: &[&str]) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write(name, bytes).run([command, name].iter().chain(options))
}

pub fn to_source(name: &str, bytes: &[u8]) -> Run {
    run_on("convert", name, bytes, &["--to", "source", "-o", "-"])
}

pub fn info(name: &str, bytes: &[u8]) -> Value {
    serde_json::from_str(&run_on("info", name, bytes, &["--format", "json"]).stdout).unwrap()
}

/// Bytes with no pattern, as a cruncher leaves them.
pub fn noise(len: usize) -> Vec<u8> {
    let next = |state: &u64| Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    std::iter::successors(Some(7), next).map(|state| (state >> 40) as u8).take(len).collect()
}

fn play(database: &Database, typed: &str) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write("game", database.bytes());
    sandbox.run_typing(["play", "game", "--scripted", "1"], typed).exits(0)
}

#[test]
fn a_bare_database_tells_its_machine_and_plays() {
    for machine in OTHER_MACHINES {
        let database = Database::new(machine);
        assert_eq!(info("game", &database.bytes())["games"][0]["machine"], machine.name());
        assert_eq!(to_source("game", &database.bytes()).exits(0).stderr.matches('[').count(), 0);
        let carried = if machine == Bbc { "objects 253]" } else { "objects 254]" };
        play(&database, "ring\nnorth\nget lamp\n#state\n")
            .prints("A cold yard.")
            .prints("Ding.")
            .prints("A dry shed.")
            .prints("Dong.")
            .prints("[state room 1 ")
            .prints(carried);
    }
}

#[test]
fn a_database_is_found_among_other_bytes() {
    for machine in OTHER_MACHINES {
        let bytes = Database::new(machine).bytes();
        let padded = [noise(70_001), bytes.clone(), noise(333)].concat();
        // The colours of some machines lie before the header.
        let tables = |run: Run| run.exits(0).stdout.split_once("/VOC").unwrap().1.to_owned();
        assert_eq!(tables(to_source("game", &padded)), tables(to_source("game", &bytes)));
    }
    assert_eq!(info("noise", &noise(1 << 20))["games"], Value::Array(Vec::new()));
}

#[test]
fn a_database_at_a_strange_address_needs_its_machine_named() {
    for machine in [Cpc, C64, Oric] {
        let bytes = Database { address: 0x4321, ..Database::new(machine) }.bytes();
        run_on("info", "game", &bytes, &[]).exits(1).says("--dialect cpc, c64 or oric");
        run_on("info", "game", &bytes, &["--dialect", &machine.name()])
            .exits(0)
            .prints("A cold yard.");
    }
    let moved = Database { address: 0x1900, ..Database::new(Bbc) };
    play(&moved, "ring\n").prints("Ding.");
}

#[test]
fn a_dialect_that_cannot_run_the_database_is_refused_with_a_warning() {
    run_on(
        "convert",
        "game",
        &Database::new(Oric).bytes(),
        &["--dialect", "c64", "--to", "source", "-o", "-"],
    )
    .exits(0)
    .says("warning[wrong-dialect]")
    .prints("dialect oric");
}

#[test]
fn each_machine_has_its_own_characters() {
    let cases: [(_, &[u8], _); 5] = [
        (Cpc, b"\xAFOle! \xA35\x14\x09Big\x09\x0DEnd", "¡Ole! £5\nBig\nEnd"),
        (C64, b"\x1CRed \x5C5\x0D\x12Big\x92\x8DEnd", "Red £5\nBig\nEnd"),
        (Oric, b"A\x81red\x87\x5F5\x0EEnd", "A red £5\nEnd"),
        (Ql, b"Ma\x89ana, \x12caf\x83\x19 \x605\xFEEnd", "Mañana, café £5\nEnd"),
        (Bbc, b"T\x8A\x00\x1E\xF0is@\x605>End", "The stamp is £5\nEnd"),
    ];
    for (machine, codes, shown) in cases {
        let database = Database::new(machine).opening(codes);
        play(&database, "").prints(shown);
        let source = to_source("game", &database.bytes()).exits(0).stdout;
        assert_eq!(to_source("game.sce", source.as_bytes()).exits(0).stdout, source);
    }
}

#[test]
fn each_machine_has_its_own_actions() {
    let cases: [(_, &[u8], _); 5] = [
        (Cpc, &[19, 1, 24, 36, 5, 6], "INK 1 24 SOUND 5 6"),
        (C64, &[16, 9, 32, 24, 15], "BORDER 9 SID 24 15"),
        (Oric, &[16, 9, 32, 33, 5], "VOLUME 9 MUSIC 33 5"),
        (Ql, &[37, 38, 39, 4], "RAMSAVE RAMLOAD SYSMESS 4"),
        (Bbc, &[47, 50, 51, 51, 50, 3, 42, 50, 39, 21], "ADD 50 51 NOTEQ 50 3 PRINT 50 MES 21"),
    ];
    for (machine, actions, expected) in cases {
        let database = Database { actions: actions.to_vec(), ..Database::new(machine) };
        let source = to_source("game", &database.bytes()).exits(0).stdout;
        let code =
            source.lines().flat_map(|line| line.split(';').next().unwrap().split_whitespace());
        let code = code.collect::<Vec<_>>().join(" ");
        assert!(code.contains(expected), "{machine:?}: {code}");
    }
}

#[test]
fn the_first_colours_are_read() {
    let c64 = [&[0, 7, 6, 2][..], &Database::new(C64).bytes()].concat();
    to_source("game", &c64).prints("ink yellow").prints("paper blue").prints("border red");
    let ql = Database::new(Ql).bytes();
    to_source("game", &ql).prints("ink yellow").prints("paper blue").prints("border magenta");
}

#[test]
fn an_oric_letter_with_a_wrong_top_bit_is_read_with_a_warning() {
    to_source("game", &Database::new(Oric).opening(b"A sm\xE1ll y\xE1rd.").bytes())
        .exits(0)
        .prints("A small yard.")
        .says("warning[damaged-character]: bit 7 is wrong in 2 characters");
}
