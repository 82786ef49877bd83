//! The Spectrum's `.sna`, `.z80` and `.szx`, and its bare databases.

use super::{holds, long, padded, run_length, survives_harm, survives_seeded_damage, zlib};
use crate::machines::database::Machine::Spectrum;
use crate::machines::database::{Database, word};
use crate::machines::{run_on, to_source};

const BANK: usize = 0x4000;
/// The bank that the 128K snapshots have at the top of memory.
const PAGED: usize = 3;

/// It reaches into the top bank, so that all three must be in their places.
fn game() -> Database {
    Database::new(Spectrum).opening("A very long yard. ".repeat(1300))
}

fn ram() -> Vec<u8> {
    game().memory().split_off(BANK)
}

fn banks(ram: &[u8], top: usize) -> Vec<Vec<u8>> {
    let mut banks = vec![vec![0x55; BANK]; 8];
    for (bank, bytes) in [5, 2, top].into_iter().zip(ram.chunks(BANK)) {
        banks[bank] = bytes.to_vec();
    }
    banks
}

fn sna() -> Vec<u8> {
    [vec![0x3F; 27], ram()].concat()
}

pub fn sna_128k(sna_48k: &[u8], other_banks: usize) -> Vec<u8> {
    [sna_48k, &[0, 0x80, PAGED as u8, 0], &vec![0x55; other_banks * BANK]].concat()
}

fn pack(bytes: &[u8]) -> Vec<u8> {
    run_length(bytes, 0xED, |count, byte| vec![0xED, 0xED, count, byte])
}

fn z80_version_1(packed: bool) -> Vec<u8> {
    let mut header = vec![0; 30];
    (header[7], header[12]) = (0x80, if packed { 0x20 } else { 0 });
    match packed {
        true => [header, pack(&ram()), vec![0, 0xED, 0xED, 0]].concat(),
        false => [header, ram()].concat(),
    }
}

pub fn z80_paged(ram: &[u8], second_header_len: usize, is_128k: bool, packed: bool) -> Vec<u8> {
    let machine = if is_128k { 4 } else { 0 };
    let second_header = padded([0, 0x80, machine, PAGED as u8], second_header_len, 0);
    let mut bytes = [vec![0; 30], word(second_header_len), second_header].concat();
    let pages: Vec<(u8, Vec<u8>)> = match is_128k {
        true => (3..).zip(banks(ram, PAGED)).collect(),
        false => [8, 4, 5].into_iter().zip(ram.chunks(BANK).map(<[u8]>::to_vec)).collect(),
    };
    for (number, page) in pages {
        let data = if packed { pack(&page) } else { page };
        bytes.extend([word(if packed { data.len() } else { 0xFFFF }), vec![number], data].concat());
    }
    bytes
}

pub fn szx(ram: &[u8], is_128k: bool, compressed: bool) -> Vec<u8> {
    let chunk = |name: &[u8], data: Vec<u8>| [name.to_vec(), long(data.len()), data].concat();
    let mut bytes = [&b"ZXST\x01\x04"[..], &[1 + u8::from(is_128k), 0]].concat();
    bytes.extend(chunk(b"SPCR", padded([0, PAGED as u8], 8, 0)));
    for (number, mut bank) in (0..).zip(banks(ram, if is_128k { PAGED } else { 0 })) {
        if compressed {
            bank = zlib(&bank);
        }
        if is_128k || [5, 2, 0].contains(&number) {
            bytes.extend(chunk(b"RAMP", [vec![compressed.into(), 0, number], bank].concat()));
        }
    }
    bytes
}

#[test]
fn sna_snapshots_of_both_sizes_are_read() {
    holds(&sna(), "48K .sna snapshot", &[&game()]);
    for other_banks in [5, 6] {
        holds(&sna_128k(&sna(), other_banks), "128K .sna snapshot", &[&game()]);
    }
}

#[test]
fn z80_snapshots_of_every_version_are_read() {
    for packed in [false, true] {
        holds(&z80_version_1(packed), "48K .z80 snapshot", &[&game()]);
        for second_header_len in [23, 54, 55] {
            holds(
                &z80_paged(&ram(), second_header_len, false, packed),
                "48K .z80 snapshot",
                &[&game()],
            );
            holds(
                &z80_paged(&ram(), second_header_len, true, packed),
                "128K .z80 snapshot",
                &[&game()],
            );
        }
    }
}

#[test]
fn level_data_after_the_pages_of_a_z80_is_passed_over() {
    let bytes = [z80_paged(&ram(), 54, false, true), b"\0\0\0SLT\x01\0\x01\0".to_vec()];
    holds(&bytes.concat(), "48K .z80 snapshot", &[&game()]);
}

#[test]
fn szx_snapshots_are_read() {
    for (is_128k, compressed) in [(false, false), (false, true), (true, false), (true, true)] {
        holds(&szx(&ram(), is_128k, compressed), ".szx snapshot", &[&game()]);
    }
}

#[test]
fn a_bare_database_is_read_wherever_its_file_starts() {
    let game = Database::new(Spectrum);
    holds(&game.from(0x6B85), "bare database", &[&game]);
    holds(&game.from(0x0100), "bare database", &[&game]);
}

#[test]
fn a_cut_off_snapshot_is_an_error_that_says_where_it_ends() {
    for (name, bytes) in [
        ("game.sna", sna()),
        ("game.z80", z80_version_1(true)),
        ("game.z80", z80_paged(&ram(), 54, false, true)),
        ("game.szx", szx(&ram(), false, false)),
    ] {
        let len = bytes.len() - 300;
        to_source(name, &bytes[..len])
            .exits(1)
            .says("a cut-off")
            .says(&format!("ends at byte {len}"));
        survives_harm(name, &bytes);
    }
    run_on("convert", "game", &sna()[..49_000], &["--salvage", "--to", "source", "-o", "-"])
        .exits(0)
        .says("warning[incomplete-file]")
        .prints("A dry shed.");
}

/// A game with pictures in bank 0, caught with another bank paged in: as `.sna`, `.z80` and `.szx`.
fn with_bank_paged(paged: usize) -> [Vec<u8>; 3] {
    let mut memory = Database::new(Spectrum).memory();
    let pictures = super::spectrum_tapes::pictures();
    memory[0xFA00..][..pictures.len()].copy_from_slice(&pictures);
    let (ram, banks) = (&memory[BANK..], banks(&memory[BANK..], 0));
    let others = (0..8).filter(|bank| ![5, 2, paged].contains(bank));
    let mut sna =
        [&[0x3F; 27], &ram[..2 * BANK], &banks[paged], &[0, 0x80, paged as u8, 0]].concat();
    sna.extend(others.flat_map(|bank| banks[bank].clone()));
    let mut z80 = z80_paged(ram, 54, true, false);
    let mut szx = szx(ram, true, false);
    (z80[35], szx[17]) = (paged as u8, paged as u8);
    // Those two were written with the top of memory in another bank, which changes places with 0.
    let (z80_page, szx_bank) = (|bank| 88 + bank * (BANK + 3), |bank| 34 + bank * (BANK + 11));
    z80.swap(z80_page(0), z80_page(PAGED));
    szx.swap(szx_bank(0), szx_bank(PAGED));
    [sna, z80, szx]
}

#[test]
fn pictures_are_found_whichever_bank_is_paged_in() {
    for bytes in [0, 2, 5, 7].into_iter().flat_map(with_bank_paged) {
        to_source("game", &bytes).exits(0).prints("PLOT 12 34");
    }
}

fn rzx(snapshots: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let block = |id, body: Vec<u8>| [vec![id], long(body.len() + 5), body].concat();
    let mut bytes = [b"RZX!\0\x0C\0\0\0\0".to_vec(), block(0x10, vec![b' '; 24])].concat();
    for (index, (extension, file)) in snapshots.iter().enumerate() {
        let (flags, data) = if index % 2 == 0 { (2, zlib(file)) } else { (0, file.clone()) };
        let body = [long(flags), padded(extension, 4, 0), long(file.len()), data].concat();
        bytes.extend([block(0x30, body), block(0x80, vec![0; 13])].concat());
    }
    bytes
}

#[test]
fn the_snapshots_in_a_recording_are_read() {
    let other = Database::new(Spectrum);
    let other_szx = szx(&other.memory()[BANK..], false, true);
    let snapshots = [("Z80", z80_version_1(true)), ("sna", sna()), ("szx", other_szx)];
    holds(&rzx(&snapshots), ".rzx recording", &[&game(), &other]);
    survives_seeded_damage("game.rzx", &rzx(&snapshots[2..]));
    to_source("game.rzx", &rzx(&[])).exits(1).says("with no snapshot in it");
}

#[test]
fn bytes_after_a_complete_snapshot_are_ignored() {
    super::ignores_padding("game", &z80_version_1(true));
    super::ignores_padding("game", &rzx(&[("sna", sna())]));
    for (name, bytes) in ["game.sna", "game.z80", "game.szx"].into_iter().zip(with_bank_paged(7)) {
        super::ignores_padding(name, &bytes);
        to_source(name, &[&bytes[..], b"left in a buffer"].concat()).exits(0).prints("PLOT 12 34");
    }
    let short_page = [z80_paged(&ram(), 54, false, true), vec![1, 0, 4, 9]].concat();
    holds(&short_page, "48K .z80 snapshot", &[&game()]);
}
