//! The CPC's `.sna`, `.dsk` and `.cdt`.

use super::{dsk, holds, long, padded, run_length, survives_harm, tzx};
use crate::machines::database::Machine::{Cpc, Spectrum};
use crate::machines::database::{Database, word};
use crate::machines::{noise, run_on, to_source};
use crate::support::Sandbox;

const START: usize = 0x0800;
const DISK: &str = "CPC .dsk disk";

/// Long enough for two of a disk's extents and several of a tape's blocks. `$1A` is stored as the
/// byte that marks a run in a snapshot.
fn game() -> Database {
    Database::new(Cpc).opening("A very long yard.\x1A".repeat(800))
}

fn sna(version: u8, kilobytes: u8, rest: &[u8]) -> Vec<u8> {
    let mut header = padded("MV - SNA", 0x100, 0);
    (header[0x10], header[0x6B]) = (version, kilobytes);
    [&header, rest].concat()
}

fn chunk(name: &str, data: &[u8]) -> Vec<u8> {
    [name.as_bytes(), &long(data.len()), data].concat()
}

fn packed_sna() -> Vec<u8> {
    let packed = run_length(&game().memory(), 0xE5, |count, byte| match (count, byte) {
        (1, 0xE5) => vec![0xE5, 0],
        _ => vec![0xE5, count, byte],
    });
    sna(3, 0, &[chunk("CPC+", &[1; 9]), chunk("MEM0", &packed)].concat())
}

fn with_header(address: usize, bytes: &[u8]) -> Vec<u8> {
    let mut header = padded([padded("\0GAME    BIN", 21, 0), word(address)].concat(), 64, 0);
    header.extend(&long(bytes.len())[..3]);
    header.extend(word(header.iter().map(|&byte| usize::from(byte)).sum()));
    [&padded(header, 128, 0), bytes].concat()
}

fn tracks(first_sector: u8, bytes: &[u8]) -> Vec<Vec<(u8, Vec<u8>)>> {
    let track =
        |bytes: &[u8]| (first_sector..).zip(bytes.chunks(512).map(<[u8]>::to_vec)).collect();
    padded(bytes, 14 * 9 * 512, 0xE5).chunks(9 * 512).map(track).collect()
}

/// Blocks are given out from the last, and a file's later extents are listed first.
fn volume(reserved_tracks: usize, files: &[Vec<u8>]) -> Vec<u8> {
    let (mut blocks, mut directory, mut free) = (vec![vec![0xE5; 1024]; 54], Vec::new(), 54);
    for (index, file) in files.iter().enumerate() {
        for (number, extent) in file.chunks(0x4000).enumerate().rev() {
            let mut entry = format!("\0GAME{index}   BIN").into_bytes();
            entry.extend([number as u8, 0, 0, extent.len().div_ceil(128) as u8]);
            for block in extent.chunks(1024) {
                free -= 1;
                blocks[free] = padded(block, 1024, 0x1A);
                entry.push(free as u8);
            }
            directory.extend(padded(entry, 32, 0));
        }
    }
    blocks[0] = padded(directory, 1024, 0xE5);
    [vec![0xE5; reserved_tracks * 9 * 512], blocks.concat()].concat()
}

fn disk() -> Vec<u8> {
    dsk(true, &tracks(0xC1, &volume(0, &[with_header(START, &game().from(START))])))
}

fn record(sync: u8, data: &[u8]) -> Vec<u8> {
    let mut bytes = vec![sync];
    for segment in data.chunks(256).map(|segment| padded(segment, 256, 0)) {
        let mut crc = 0xFFFF_u16;
        for bit in segment.iter().flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1)) {
            crc = crc << 1 ^ if crc >> 15 == u16::from(bit) { 0 } else { 0x1021 };
        }
        bytes.extend(segment);
        bytes.extend((!crc).to_be_bytes());
    }
    [bytes, vec![0xFF; 4]].concat()
}

pub fn tape_file(address: usize, bytes: &[u8]) -> Vec<Vec<u8>> {
    let count = bytes.len().div_ceil(2048);
    let records = |(index, block): (usize, &[u8])| {
        let marks = vec![index as u8 + 1, if index + 1 == count { 0xFF } else { 0 }, 2];
        let header =
            [padded("GAME", 16, 0), marks, word(block.len()), word(address + 2048 * index)];
        [record(0x2C, &header.concat()), record(0x16, block)]
    };
    bytes.chunks(2048).enumerate().flat_map(records).collect()
}

#[test]
fn snapshots_of_every_version_are_read() {
    let memory = game().memory();
    for bytes in [
        sna(1, 64, &memory),
        sna(2, 128, &[memory.clone(), noise(0x1_0000)].concat()),
        sna(3, 0, &chunk("MEM0", &memory)),
        packed_sna(),
    ] {
        holds(&bytes, "CPC .sna snapshot", &[&game()]);
    }
}

#[test]
fn a_snapshots_database_is_found_at_any_address_and_a_stale_copy_is_not() {
    let moved = Database { address: 0x4567, ..Database::new(Cpc) };
    let mut memory = moved.memory();
    let stale = Database::new(Cpc).opening("An old yard.").bytes();
    memory[0x2000..][..stale.len()].copy_from_slice(&stale);
    to_source("game", &sna(1, 64, &memory)).exits(0).prints("A cold yard.");
}

#[test]
fn disks_of_every_format_are_read() {
    let (first, second) = (game(), Database::new(Cpc));
    // The second file has no header.
    let files = [with_header(START, &first.from(START)), second.from(0x1B00)];
    for (extended, first_sector, reserved) in [(false, 0xC1, 0), (true, 0x41, 2), (true, 0x01, 1)] {
        holds(
            &dsk(extended, &tracks(first_sector, &volume(reserved, &files))),
            DISK,
            &[&first, &second],
        );
    }
}

#[test]
fn a_spectrum_game_on_such_a_disk_is_read() {
    let game = Database::new(Spectrum);
    holds(&dsk(true, &tracks(1, &volume(1, &[game.from(0x6000)]))), DISK, &[&game]);
}

#[test]
fn a_disk_with_no_directory_is_searched_and_then_called_protected() {
    holds(&dsk(true, &tracks(0x11, &game().from(0))), DISK, &[&game()]);
    to_source("game.dsk", &dsk(true, &tracks(0x11, &noise(40_000))))
        .exits(1)
        .says("that is protected")
        .says("take a snapshot");
}

#[test]
fn tapes_are_read_with_and_without_headers() {
    let (first, second) = (game(), Database::new(Cpc));
    let blocks = [tape_file(START, &first.from(START)), vec![record(0x16, &second.from(START))]];
    holds(&tzx(0x11, &blocks.concat()), "CPC .cdt tape", &[&first, &second]);
    holds(&tzx(0x11, &blocks[1]), "CPC .cdt tape", &[&second]);
    let spectrum_style = [vec![0xFF], second.from(START), vec![0]].concat();
    holds(&tzx(0x10, &[spectrum_style]), ".tzx tape", &[&second]);
}

#[test]
fn a_tapes_faults_are_named() {
    let blocks = tape_file(START, &game().from(START));
    let twice = [&blocks[..8], &blocks[6..]].concat();
    holds(&tzx(0x11, &twice), "CPC .cdt tape", &[&game()]);

    let mut noisy = blocks.clone();
    noisy[7][9] ^= 1;
    to_source("game", &tzx(0x11, &noisy)).exits(0).says("warning[tape-checksum]");
    let good_second_try = [&noisy[..8], &blocks[6..]].concat();
    holds(&tzx(0x11, &good_second_try), "CPC .cdt tape", &[&game()]);

    let gap = [&blocks[..6], &blocks[8..]].concat();
    to_source("game", &tzx(0x11, &gap)).exits(1).says("block 4 of the file `GAME` is missing");
}

#[test]
fn cut_off_images_are_errors_that_name_the_place() {
    let tape = tzx(0x11, &tape_file(START, &game().from(START)));
    for (name, bytes, place) in [
        ("game.sna", sna(1, 64, &game().memory()), "its 64K of memory"),
        ("game.sna", packed_sna(), "the chunk that starts at byte 273"),
        ("game.dsk", disk(), "track 13"),
        ("game.cdt", tape, "the block of type $11"),
    ] {
        let len = bytes.len() - 200;
        to_source(name, &bytes[..len])
            .exits(1)
            .says(&format!("ends at byte {len}, inside {place}"));
        survives_harm(name, &bytes);
    }
    let cut = &disk()[..disk().len() - 200];
    run_on("convert", "game", cut, &["--salvage", "--to", "source", "-o", "-"])
        .exits(0)
        .prints("A dry shed.");
}

#[test]
fn a_snapshot_in_chunks_takes_another_database() {
    let (sandbox, other) = (Sandbox::new(), game().opening("A barn."));
    let extra = chunk("DSCA", b"game.dsk");
    sandbox.write("host", [packed_sna(), extra.clone()].concat()).write("game", other.bytes());
    sandbox.run(["convert", "game", "--to", "sna", "--into", "host"]).exits(0);
    holds(&sandbox.read("game.sna"), "CPC .sna snapshot", &[&other]);
    assert!(sandbox.read("game.sna").ends_with(&extra));
}

#[test]
fn a_file_that_was_copied_off_a_disk_tells_its_machine() {
    for address in [0x0804, 0x1BD1, 0x8123] {
        let file = with_header(address, &Database { address, ..game() }.bytes());
        run_on("info", "game.bin", &file, &[]).exits(0).prints("CPC file").prints("Amstrad CPC");
    }
}
