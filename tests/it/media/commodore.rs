//! The C64's `.vsf`, `.prg`, `.p00`, `.t64` and `.d64`.

use super::{holds, long, padded, run_length, survives_harm};
use crate::machines::database::Machine::C64;
use crate::machines::database::{Database, word};
use crate::machines::{info, noise, run_on, to_source};

/// `10 SYS 2061`, with its load address.
const STARTER: &[u8] = b"\x01\x08\x0B\x08\x0A\x00\x9E2061\0\0\0";
const DISK: &str = "C64 .d64 disk";
const DIRECTORY: usize = 358 * 256;

fn game() -> Database {
    Database::new(C64)
}

fn other_game() -> Database {
    game().opening("Somewhere else.")
}

fn prg(game: &Database) -> Vec<u8> {
    [word(0x0800), game.from(0x0800)].concat()
}

fn vsf(has_version: bool) -> Vec<u8> {
    let module =
        |name: &str, data: &[u8]| [&padded(name, 18, 0), &long(22 + data.len()), data].concat();
    let version = if has_version { padded("VICE Version\x1A\x03", 21, 0) } else { Vec::new() };
    let memory = module("C64MEM", &[vec![0x37; 4], game().memory(), vec![0; 3]].concat());
    let header = padded("VICE Snapshot File\x1A\x01\x01C64", 37, 0);
    [header, version, module("MAINCPU", &[1; 59]), memory].concat()
}

fn t64(games: &[&Database], has_true_ends: bool) -> Vec<u8> {
    let mut bytes =
        [padded("C64S tape image file", 32, 0), word(0x100), word(4), word(games.len())].concat();
    bytes.resize(64, b' ');
    let mut data = Vec::new();
    for game in games {
        let end = if has_true_ends { 0x0800 + game.from(0x0800).len() } else { 0xC3C6 };
        let offset = long(64 + 4 * 32 + data.len());
        bytes.extend(
            [
                vec![1, 0x82],
                word(0x0800),
                word(end),
                word(0),
                offset,
                long(0),
                padded("GAME", 16, b' '),
            ]
            .concat(),
        );
        data.extend(game.from(0x0800));
    }
    [padded(bytes, 64 + 4 * 32, 0), data].concat()
}

/// The nth file has a track to itself, on which its sectors run backwards from sector 20.
fn sector_offset(file: usize, index: usize) -> usize {
    (21 * file + 20 - index) * 256
}

fn d64(files: &[Vec<u8>]) -> Vec<u8> {
    let mut bytes = vec![0; 683 * 256];
    bytes[DIRECTORY - 256..][..3].copy_from_slice(&[18, 1, b'A']);
    for (number, file) in files.iter().enumerate() {
        let (track, count) = (number as u8 + 1, file.len().div_ceil(254));
        let entry = [vec![0x82, track, 20], padded(format!("GAME{number}"), 16, 0xA0)].concat();
        bytes[DIRECTORY + 32 * number + 2..][..19].copy_from_slice(&entry);
        for (index, data) in file.chunks(254).enumerate() {
            let link = if index + 1 == count {
                [0, data.len() as u8 + 1]
            } else {
                [track, 19 - index as u8]
            };
            bytes[sector_offset(number, index)..][..data.len() + 2]
                .copy_from_slice(&[&link, data].concat());
        }
    }
    bytes
}

#[test]
fn the_memory_module_of_a_snapshot_is_searched_for() {
    holds(&vsf(false), "C64 .vsf snapshot", &[&game()]);
    holds(&vsf(true), "C64 .vsf snapshot", &[&game()]);
}

#[test]
fn programs_are_read() {
    assert_eq!(info("game.prg", &prg(&game()))["container"], "C64 .prg program");
    holds(&prg(&game()), "bare database", &[&game()]);
    let p00 = [padded("C64File\0GAME", 26, 0), prg(&game())].concat();
    holds(&p00, "C64 .p00 program", &[&game()]);
    // This one moves its database down when it starts.
    let relocating = [STARTER, &noise(300), &game().from(0x0800)].concat();
    holds(&relocating, "C64 .prg program", &[&game()]);
}

#[test]
fn tapes_are_read_whatever_their_end_addresses_say() {
    for has_true_ends in [true, false] {
        let games = [&game(), &other_game()];
        holds(&t64(&games, has_true_ends), "C64 .t64 tape", &games);
    }
}

#[test]
fn disks_of_every_size_are_read() {
    let disk = d64(&[prg(&game()), STARTER.to_vec(), prg(&other_game())]);
    for len in [174_848, 175_531, 196_608, 197_376] {
        holds(&padded(&disk, len, 1), DISK, &[&game(), &other_game()]);
    }
}

#[test]
fn a_chain_that_loops_is_an_error_that_names_the_place() {
    let mut disk = d64(&[prg(&game())]);
    disk[sector_offset(0, 2) + 1] = 19;
    to_source("game.d64", &disk).exits(1).says("the file `GAME0` loops back to track 1, sector 19");

    let mut disk = d64(&[prg(&game())]);
    disk[DIRECTORY..][..2].copy_from_slice(&[18, 1]);
    to_source("game.d64", &disk).exits(1).says("the directory loops back to track 18, sector 1");
    run_on("convert", "game.d64", &disk, &["--salvage"]).exits(0).says("warning[incomplete-file]");
}

#[test]
fn a_chain_that_leaves_the_disk_spoils_only_its_own_file() {
    let place = "leads to track 77, sector 19, which is not on the disk";
    for (broken_file, status) in [(0, 1), (1, 0)] {
        let mut disk = d64(&[prg(&game()), noise(600)]);
        disk[sector_offset(broken_file, 0)] = 77;
        to_source("game.d64", &disk).exits(status).says(place);
    }
}

#[test]
fn crunched_programs_and_protected_disks_suggest_a_snapshot() {
    let crunched = [STARTER, &noise(3000)].concat();
    let lightly = |bytes: &[u8]| run_length(bytes, 0xBF, |count, byte| vec![0xBF, count, byte]);
    let padded_game = game().opening(format!("A{}yard.", " ".repeat(30)));
    let lightly_crunched = [STARTER, &lightly(&padded_game.from(0x0800))].concat();
    let mut protected = padded(d64(&[STARTER.to_vec()]), 175_531, 1);
    protected[174_900] = 5;
    for (bytes, cause) in [
        (d64(std::slice::from_ref(&crunched)), "is crunched"),
        (crunched, "is crunched"),
        (lightly_crunched, "crunched"),
        (protected, "is protected"),
        (padded("C64-TAPE-RAW\x01\0\0\0", 9000, 0x30), "pulses"),
    ] {
        to_source("game", &bytes).exits(1).says(cause).says("in an emulator and take a snapshot");
    }
    assert_eq!(info("small", STARTER)["may_hide_game"], false);
}

#[test]
fn cut_off_images_are_errors_that_name_the_place() {
    for (name, bytes, place) in [
        ("game.vsf", vsf(true), "the module that starts at byte 139"),
        ("game.t64", t64(&[&game()], true), "the file `GAME`"),
        ("game.d64", d64(&[prg(&game())]), "track 35, sector 16"),
    ] {
        let len = bytes.len() - 200;
        to_source(name, &bytes[..len])
            .exits(1)
            .says(&format!("ends at byte {len}, inside {place}"));
        survives_harm(name, &bytes);
    }
}

#[test]
fn a_program_at_another_machines_address_is_still_a_commodores() {
    for address in [0x1704, 0x1BD1] {
        let program = [word(address), Database { address, ..game() }.bytes()].concat();
        to_source("game.prg", &program).exits(0).prints("dialect c64");
    }
}

#[test]
fn an_end_address_that_counts_the_load_address_is_no_cut() {
    let mut tape = t64(&[&game()], true);
    let end = usize::from(u16::from_le_bytes([tape[0x44], tape[0x45]]));
    tape.splice(0x44..0x46, word(end + 2));
    assert!(!to_source("game.t64", &tape).exits(0).stderr.contains("cut-off"));
}
