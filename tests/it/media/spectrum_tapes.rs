//! The Spectrum's `.tap` and `.tzx`, and how a game's memory is rebuilt from their blocks.

use super::{holds, padded, survives_harm, tzx};
use crate::machines::database::Machine::Spectrum;
use crate::machines::database::{Database, word};
use crate::machines::{noise, to_source};

const START: usize = 0x6B85;

fn block(flag: u8, payload: &[u8]) -> Vec<u8> {
    let check = payload.iter().fold(flag, |sum, byte| sum ^ byte);
    [&[flag][..], payload, &[check]].concat()
}

pub fn file(kind: u8, address: usize, payload: &[u8]) -> Vec<Vec<u8>> {
    let header =
        [vec![kind], padded("game", 10, b' '), word(payload.len()), word(address), word(0)];
    vec![block(0, &header.concat()), block(0xFF, payload)]
}

fn loader() -> Vec<Vec<u8>> {
    [file(0, 10, b"\0\x0A\x05\0\xEF\"\"\xAF\r"), file(3, 0x4000, &[0x38; 6912])].concat()
}

pub fn saved(game: &Database) -> Vec<Vec<u8>> {
    [loader(), file(3, START, &game.from(START))].concat()
}

pub fn tap(blocks: &[Vec<u8>]) -> Vec<u8> {
    blocks.iter().flat_map(|block| [word(block.len()), block.clone()].concat()).collect()
}

pub fn game(opening: &str) -> Database {
    Database::new(Spectrum).opening(opening)
}

/// A game in three headerless blocks, in some order.
fn in_pieces(game: &Database, order: [usize; 3]) -> Vec<Vec<u8>> {
    let bytes = game.from(START);
    let pieces = [&bytes[..200], &bytes[200..500], &bytes[500..]];
    [loader(), order.map(|index| block(31 + index as u8, pieces[index])).to_vec()].concat()
}

#[test]
fn a_game_is_read_from_every_kind_of_block() {
    let game = game("A yard.");
    holds(&tap(&saved(&game)), ".tap tape", &[&game]);
    for id in [0x10, 0x11, 0x14] {
        holds(&tzx(id, &saved(&game)), ".tzx tape", &[&game]);
    }
}

#[test]
fn games_on_one_tape_are_parts_unless_they_are_the_same() {
    let (first, second) = (game("A yard."), game("Somewhere else altogether."));
    let blocks = [saved(&first), saved(&second), saved(&first)].concat();
    holds(&tap(&blocks), ".tap tape", &[&first, &second]);
    let joined = [tzx(0x10, &saved(&second)), tzx(0x11, &saved(&first))].concat();
    holds(&joined, ".tzx tape", &[&second, &first]);
}

#[test]
fn headerless_blocks_are_put_in_order() {
    let game = game("A yard.");
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [2, 1, 0]] {
        holds(&tap(&in_pieces(&game, order)), ".tap tape", &[&game]);
    }
}

#[test]
fn each_part_keeps_its_own_headerless_blocks() {
    let (first, second) = (game("A yard."), game("A barn."));
    let blocks =
        [in_pieces(&first, [0, 2, 1]), in_pieces(&second, [0, 1, 2]).split_off(4)].concat();
    holds(&tzx(0x11, &blocks), ".tzx tape", &[&first, &second]);
}

#[test]
fn blocks_with_headers_go_to_their_addresses() {
    let game = game("A yard.");
    let bytes = game.from(START);
    let blocks = [loader(), file(3, START + 400, &bytes[400..]), file(3, START, &bytes[..400])];
    holds(&tap(&blocks.concat()), ".tap tape", &[&game]);
}

#[test]
fn a_header_with_the_wrong_address_is_overruled() {
    let game = game("A yard.");
    let bytes = game.from(START);
    holds(&tap(&file(3, 0x9000, &bytes)), ".tap tape", &[&game]);
    let split = [file(3, 0x9000, &bytes[..400]), file(3, 0x9000 + 400, &bytes[400..])];
    holds(&tap(&split.concat()), ".tap tape", &[&game]);
}

#[test]
fn any_number_of_headerless_blocks_of_any_length_load_in_their_order() {
    let game = game(&"A long yard. ".repeat(1200));
    for len in [256, 6912] {
        let pieces = game.from(START).chunks(len).map(|piece| block(200, piece)).collect();
        holds(&tap(&[loader(), pieces].concat()), ".tap tape", &[&game]);
    }
}

#[test]
fn a_block_with_a_header_is_not_taken_for_a_screen_by_its_length_or_its_address() {
    let game = game(&"A long yard. ".repeat(700));
    let bytes = game.from(START);
    let (head, rest) = bytes.split_at(bytes.len() - 6912);
    let high_screen = file(3, START + 1000, &[0x38; 6912]);
    let blocks = [file(3, START, head), file(3, START + head.len(), rest)].concat();
    holds(&tap(&[high_screen, blocks].concat()), ".tap tape", &[&game]);
    let (head, rest) = bytes.split_at(bytes.len() - 500);
    holds(&tap(&[file(3, START, head), file(3, 0x4000, rest)].concat()), ".tap tape", &[&game]);
}

#[test]
fn pointers_that_look_like_a_colour_block_start_no_game() {
    let game = game("A yard.");
    let bytes = game.from(START);
    let pointers: Vec<u8> = (0xF910..0xF940).flat_map(word).collect();
    let blocks = [block(1, &bytes[..200]), block(2, &[&bytes[200..], &pointers].concat())];
    holds(&tap(&blocks), ".tap tape", &[&game]);
}

#[test]
fn an_interpreter_in_several_headerless_blocks_is_recognised() {
    let new_game = padded([0x06, 0x25, 0xAF, 0x77, 0x23, 0x10, 0xFC], 900, 0);
    let patch = padded([0x3A, 0x1C, 0x5B, 0xFE, 0x16], 900, 0);
    let blocks = [patch, new_game, game("A yard.").from(START - 900)].map(|b| block(200, &b));
    to_source("game.tap", &tap(&blocks)).exits(0).prints("dialect patch");
}

const FIRST: usize = 0xFA00;

/// One picture and its directory, to load at `FIRST`.
pub fn pictures() -> Vec<u8> {
    let picture = [0, 12, 34, 7];
    let tables = [&picture[..], &word(FIRST), &[0xC7]].concat();
    let directory = [FIRST, FIRST + 4, FIRST + 6, 0xFAB5].map(word).concat();
    [padded(tables, 0xB5, 0), vec![0xFF], directory, vec![1]].concat()
}

#[test]
fn pictures_are_neither_covered_by_a_stray_block_nor_left_with_a_gap() {
    let pictures = pictures();
    let database = padded(game("A yard.").from(START), FIRST - START, 0);
    let (drawing, tables) = pictures.split_at(3);
    for rest in [[&[0x2F; 20][..], &pictures], [tables, drawing]] {
        let blocks = [block(1, &database), block(2, rest[0]), block(3, rest[1])];
        to_source("game.tap", &tap(&blocks)).exits(0).prints("PLOT 12 34");
    }
}

#[test]
fn a_bad_checksum_is_a_warning() {
    let mut bytes = tap(&saved(&game("A yard.")));
    *bytes.last_mut().unwrap() ^= 1;
    to_source("game.tap", &bytes).exits(0).says("warning[tape-checksum]");
}

#[test]
fn a_cut_off_tape_is_an_error_unless_a_whole_game_comes_first() {
    let one = saved(&game("A yard."));
    let two = [one.clone(), loader()].concat();
    for (name, one, two) in
        [("a.tap", tap(&one), tap(&two)), ("a.tzx", tzx(0x11, &one), tzx(0x11, &two))]
    {
        let len = one.len() - 100;
        to_source(name, &one[..len])
            .exits(1)
            .says("a cut-off")
            .says(&format!("ends at byte {len}"));
        to_source(name, &two[..two.len() - 100]).exits(0).says("warning[incomplete-file]");
        survives_harm(name, &one);
    }
}

#[test]
fn an_encrypted_tape_suggests_a_snapshot() {
    let blocks = [loader(), vec![block(0xFF, &noise(20_000))]].concat();
    to_source("game.tap", &tap(&blocks)).exits(1).says("take a snapshot");
}
