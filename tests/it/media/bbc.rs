//! The BBC's `.ssd` and `.dsd` disks, and its `.uef` tapes.

use super::archive_writers::gzip;
use super::{holds, long, padded, survives_harm, survives_seeded_damage};
use crate::machines::database::Machine::Bbc;
use crate::machines::database::{Database, word};
use crate::machines::{info, to_source};

const TRACK_LEN: usize = 2560;

fn game(opening: &str) -> Database {
    Database::new(Bbc).opening(opening)
}

fn bare(game: &Database) -> (usize, Vec<u8>) {
    (game.address, game.bytes())
}

fn runnable(game: &Database) -> (usize, Vec<u8>) {
    (0x2900, game.from(0x2900))
}

/// One side of 800 sectors, without its unused end. The catalogue lists the last file first.
fn side(files: &[(usize, Vec<u8>)]) -> Vec<u8> {
    let (mut names, mut details, mut data) = (Vec::new(), Vec::new(), Vec::new());
    for (index, (address, bytes)) in files.iter().enumerate() {
        let sector = 2 + data.len() / 256;
        names.insert(0, format!("GAME{index}  $").into_bytes());
        details.insert(
            0,
            [word(*address), word(*address), word(bytes.len()), vec![0, sector as u8]].concat(),
        );
        data.extend(padded(bytes, bytes.len().next_multiple_of(256), 0));
    }
    let names = [b"A DISK\0\0".to_vec(), names.concat()].concat();
    let details =
        [vec![0, 0, 0, 0, 1, 8 * files.len() as u8, 0x33, 0x20], details.concat()].concat();
    [padded(names, 256, 0), padded(details, 256, 0), data].concat()
}

fn dsd(sides: [Vec<u8>; 2]) -> Vec<u8> {
    let [first, second] = sides.map(|side| padded(side, 80 * TRACK_LEN, 0xE5));
    first
        .chunks(TRACK_LEN)
        .zip(second.chunks(TRACK_LEN))
        .flat_map(|(a, b)| [a, b].concat())
        .collect()
}

#[test]
fn a_database_that_is_on_a_disk_twice_is_one_game() {
    let game = game("A yard.");
    let disk = side(&[bare(&game), runnable(&game)]);
    holds(&disk, "BBC .ssd disk", &[&game]);
    holds(&padded(disk, 80 * TRACK_LEN, 0xE5), "BBC .ssd disk", &[&game]);
}

#[test]
fn the_runnable_game_comes_before_a_bare_database_that_differs() {
    let (draft, game) = (game("A draft."), game("A yard."));
    holds(&side(&[bare(&draft), runnable(&game)]), "BBC .ssd disk", &[&game, &draft]);
    holds(&side(&[runnable(&game), bare(&draft)]), "BBC .ssd disk", &[&game, &draft]);
}

#[test]
fn both_sides_of_a_disk_are_read() {
    let (first, second) = (game("A yard."), game("A barn."));
    // The filler makes each database cross from one track to the next.
    let sides = [&first, &second].map(|game| side(&[(0x1900, vec![1; 1200]), runnable(game)]));
    holds(&dsd(sides.clone()), "BBC .dsd disk", &[&first, &second]);
    holds(&dsd([sides[0].clone(), Vec::new()]), "BBC .dsd disk", &[&first]);
    let one_after_the_other = sides.map(|side| padded(side, 80 * TRACK_LEN, 0xE5)).concat();
    holds(&one_after_the_other, "BBC .dsd disk", &[&first, &second]);
}

#[test]
fn a_cut_off_disk_is_an_error_that_names_the_file() {
    let disk = side(&[runnable(&game("A yard."))]);
    to_source("game", &disk[..3800]).exits(1).says("ends at byte 3800, inside the file `GAME0`");
    to_source("game.ssd", &disk[..300]).exits(1).says("inside its catalogue");
    survives_harm("game.ssd", &disk);
}

#[test]
fn a_disk_with_a_spoiled_catalogue_is_searched() {
    let mut disk = side(&[runnable(&game("A yard."))]);
    disk[0x105] = 3;
    to_source("game.ssd", &disk).exits(0).prints("A yard.");
    to_source("game.ssd", &disk[..3000]).exits(1).says("is protected").says("take a snapshot");
}

fn with_crc(bytes: &[u8]) -> Vec<u8> {
    let shift = |crc: u16, _| crc << 1 ^ if crc >= 0x8000 { 0x1021 } else { 0 };
    let crc = bytes.iter().fold(0, |crc, &byte| (0..8).fold(crc ^ u16::from(byte) << 8, shift));
    [bytes, &crc.to_be_bytes()].concat()
}

fn tape_blocks((address, bytes): (usize, Vec<u8>)) -> Vec<Vec<u8>> {
    let block = |(number, data): (usize, &[u8])| {
        let flags = if 256 * (number + 1) >= bytes.len() { 0x80 } else { 0 };
        let fields = [long(address), long(address), word(number), word(data.len()), vec![flags]];
        let header = [b"YARD\0".to_vec(), fields.concat(), long(0)].concat();
        [b"\xAA*".to_vec(), with_crc(&header), with_crc(data)].concat()
    };
    bytes.chunks(256).enumerate().map(block).collect()
}

/// The chunks take turns at the three ways to store bytes, and ignore the ends of the blocks.
fn uef(blocks: &[Vec<u8>]) -> Vec<u8> {
    let chunk = |id, body: Vec<u8>| [word(id), long(body.len()), body].concat();
    let mut tape = [b"UEF File!\0\x0A\0".to_vec(), chunk(0x0110, word(1500))].concat();
    for (index, bytes) in blocks.concat().chunks(200).enumerate() {
        let framed = |four: &[u8]| {
            let frames = four.iter().rev().map(|byte| 0x200 | u64::from(*byte) << 1);
            frames.fold(u64::MAX, |bits, frame| bits << 10 | frame).to_le_bytes()
        };
        tape.extend(match index % 3 {
            0 => chunk(0x0100, bytes.to_vec()),
            1 => chunk(0x0104, [b"\x08N\x01", bytes].concat()),
            _ => chunk(0x0102, [8].into_iter().chain(bytes.chunks(4).flat_map(framed)).collect()),
        });
    }
    tape
}

#[test]
fn a_uef_tape_is_read_plain_or_gzipped() {
    let (first, second) = (game("A yard."), game("A barn."));
    let tape = uef(&[tape_blocks(bare(&first)), tape_blocks(bare(&second))].concat());
    holds(&tape, "BBC .uef tape", &[&first, &second]);
    assert_eq!(info("a", &tape)["games"][0]["stored_name"], "YARD");
    holds(&gzip(&tape), "BBC .uef tape", &[&first, &second]);
    survives_seeded_damage("game.uef", &uef(&tape_blocks(bare(&first))));
}

#[test]
fn a_uef_tapes_faults_are_named() {
    let mut blocks = tape_blocks(bare(&game("A yard.")));
    *blocks[1].last_mut().unwrap() ^= 1;
    to_source("game", &uef(&blocks)).exits(0).says("warning[tape-checksum]");
    blocks.remove(1);
    to_source("game", &uef(&blocks)).exits(1).says("block 1 of the file `YARD` is missing");
}

#[test]
fn padding_after_a_uef_tape_is_ignored() {
    super::ignores_padding("game", &uef(&tape_blocks(bare(&game("A yard.")))));
}
