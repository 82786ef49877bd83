//! What is said about files that hold no game, and about those that hold too many.

use super::spectrum_tapes::{file, game, tap};
use super::{holds, padded};
use crate::machines::database::Machine::*;
use crate::machines::database::{Database, word};
use crate::machines::{info, noise, run_on, to_source};
use crate::support::Sandbox;

#[test]
fn a_header_whose_tables_are_not_there_is_no_game() {
    for machine in [Cpc, C64, Oric] {
        // The pointers, the words and the lists are right, and every text and rule is noise.
        let mut bytes = Database::new(machine).bytes();
        let table = |index: usize| {
            let at = machine.table_pointers().0[index];
            usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]])) - machine.header_address()
        };
        let (response, exits) = (table(0), table(6));
        bytes.splice(29..response, noise(response - 29));
        bytes.splice(response + 4..exits, noise(exits - response - 4));
        let found = info("a.exe", &[padded("MZ", 900, 0), bytes].concat());
        assert_eq!(found["games"].as_array().unwrap().len(), 0, "{machine:?}");
        assert_eq!(found["may_hide_game"], false, "{machine:?}");
    }
}

#[test]
fn a_few_records_that_end_in_the_right_places_are_no_game() {
    // One message, room, object and list of exits, and no words.
    let starts = [0, 0, 2, 4, 6, 8, 10, 20, 30].map(|offset| word(0x3516 + offset));
    let bytes = [padded("MZ", 900, 0), starts.concat(), vec![0; 4], vec![2; 900]].concat();
    assert_eq!(info("a.exe", &bytes)["cause"], "program");
}

#[test]
fn each_type_of_file_is_named() {
    let binary = |start: &[u8]| [start, &[0; 40], &noise(900)].concat();
    for (name, bytes, expected) in [
        ("a.png", binary(b"\x89PNG\r\n\x1A\n"), "a PNG picture"),
        ("a", binary(b"\xFF\xD8\xFF\xE0"), "a JPEG picture"),
        ("a.pdf", binary(b"%PDF-1.4"), "a PDF document"),
        ("a.avi", binary(b"RIFF\0\0\0\0AVI "), "an AVI video"),
        ("a.exe", binary(b"MZ"), "a program"),
        ("a.a", binary(b"!<arch>\n/ "), "a static library"),
        ("a.rar", binary(b"Rar!\x1A\x07\0"), "a RAR archive, which is not read; unpack it first"),
        // It has the size of a C64's disk.
        ("a.mo", noise(174_848), "a file with no Quill database"),
        ("a.adf", binary(b"DOS"), "an Amiga"),
        ("a", binary(b"SINCLAIR"), "a Spectrum TR-DOS disk, which is not read"),
        ("a.txt", b"MZ is a make of motorcycle.".to_vec(), "a text file"),
    ] {
        to_source(name, &bytes).exits(1).says(&format!("{name}: {expected}"));
    }
}

#[test]
fn a_snapshot_that_starts_like_a_picture_is_read() {
    let snapshot = [padded("BM", 27, 0), game("A yard.").memory().split_off(0x4000)].concat();
    holds(&snapshot, "48K .sna snapshot", &[&game("A yard.")]);
}

#[test]
fn a_tape_may_hide_a_game_only_for_a_reason() {
    let words: Vec<u8> =
        (b'A'..=b'Z').flat_map(|letter| [!letter, !b'O', !b'T', !b' ', letter - b'@']).collect();
    let unnumbered: Vec<u8> =
        (b'A'..=b'Z').flat_map(|letter| [letter, b'O', b'T', b' ', 0]).collect();
    let notice =
        b"LIMITED TO LOSS OF\nDATA OR DATA BEING RENDERED INACCURATE OR LOSSES SUSTAINED BY YOU OR";
    for (code, may_hide_game) in [
        (b"Plain code and text. ".repeat(1500), false),
        (noise(3000), false),
        (noise(30_000), true),
        (padded(notice, 3000, 0), false),
        (padded(unnumbered, 3000, 0), false),
        (padded(words, 3000, 0), true),
    ] {
        assert_eq!(info("a.tap", &tap(&file(3, 0x8000, &code)))["may_hide_game"], may_hide_game);
    }
}

#[test]
fn the_limit_on_games_in_a_file_is_reported() {
    for machine in [Spectrum, C64] {
        let games = |count: usize| -> Vec<u8> {
            let game = |number| Database::new(machine).opening(format!("Yard {number}."));
            (0..count).flat_map(|number| game(number).from(machine.header_address() - 13)).collect()
        };
        for (count, is_reached) in [(256, false), (257, true)] {
            let options = ["--part", "256", "--to", "source", "-o", "-"];
            let run =
                run_on("convert", "many", &games(count), &options).exits(0).prints("Yard 255.");
            assert_eq!(run.stderr.contains("limit of 256 games"), is_reached, "{}", run.stderr);
        }
    }
}

#[test]
fn a_game_keeps_its_name_on_the_tape() {
    let tape = tap(&file(3, 0x6B85, &game("A yard.").from(0x6B85)));
    assert_eq!(info("a.tap", &tape)["games"][0]["stored_name"], "game");
}

#[test]
fn the_limits_on_headers_and_blocks_are_reported() {
    let colours = [0x10, 7, 0x11, 0, 0x12, 0, 0x13, 0, 0x14, 0, 0x15, 0, 0].repeat(5000);
    let blocks = [tap(&file(3, 0, b"code")), [word(1), vec![0]].concat().repeat(1 << 16)].concat();
    let sandbox = Sandbox::new();
    sandbox.write("colours", colours).write("a.tap", blocks);
    sandbox.run(["convert", "colours"]).exits(1).says("limit of 4096 likely database headers");
    sandbox.run(["convert", "a.tap"]).exits(1).says("limit of 65536 blocks");
}
