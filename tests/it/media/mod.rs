//! Snapshots, tapes and disks, which the tests build round a small database.

mod amstrad;
mod archive_writers;
mod archives;
mod bbc;
mod commodore;
mod false_games;
mod oric;
mod pulses;
mod real_wrappers;
pub mod spectrum_snapshots;
mod spectrum_tapes;

use std::io::Write;

use crate::machines::database::Database;
use crate::machines::{info, noise, run_on, to_source};
use crate::support::Sandbox;

/// Checks, with no help from its name, what a file is and that it holds just these games, in order.
#[track_caller]
fn holds(bytes: &[u8], container: &str, games: &[&Database]) {
    let found = info("file", bytes);
    assert_eq!(found["container"], container, "{found}");
    assert_eq!(found["games"].as_array().unwrap().len(), games.len(), "{found}");
    for (part, game) in (1..).zip(games) {
        let options = ["--to", "source", "-o", "-", "--part", &format!("{part}")];
        let run = run_on("convert", "file", bytes, &options).exits(0);
        assert!(!run.stderr.contains("warning"), "{}", run.stderr);
        assert_eq!(
            run.stdout,
            to_source("bare", &game.from(game.address - 13)).stdout,
            "part {part}"
        );
    }
}

/// Checks that the padding which a transfer adds changes nothing in a file's game.
#[track_caller]
fn ignores_padding(name: &str, bytes: &[u8]) {
    let plain = to_source(name, bytes).exits(0);
    for filler in [0, 0x1A] {
        let run = to_source(name, &padded(bytes, bytes.len() + 101, filler)).exits(0);
        assert!(run.stdout == plain.stdout && run.stderr == plain.stderr, "{name}: {}", run.stderr);
    }
}

/// Checks that no shorter copy of a file, nor one with a byte changed, stops a run.
fn survives_harm(name: &str, bytes: &[u8]) {
    const COPIES: usize = 24;
    let sandbox = Sandbox::new();
    for copy in 0..COPIES {
        // Most of the structure is near the start.
        let offset = (bytes.len() - 1) * copy.pow(3) / (COPIES - 1).pow(3);
        let mut changed = bytes.to_vec();
        changed[offset] ^= 0xFF;
        sandbox.write(format!("in/cut-{copy}-{name}"), &bytes[..offset]);
        sandbox.write(format!("in/changed-{copy}-{name}"), changed);
    }
    let run = sandbox.run(["info", "in", "--format", "json"]).exits(0);
    assert_eq!(run.stdout.lines().count(), 2 * COPIES);
}

/// Damages copies of a file that holds one game, in the same random ways on every run. No copy may
/// stop the run, or give a different game without a word.
fn survives_seeded_damage(name: &str, bytes: &[u8]) {
    const COPIES: usize = 16;
    let (sandbox, dice) = (Sandbox::new(), noise(4 * COPIES));
    for (copy, &[high, low, len, filler]) in dice.as_chunks().0.iter().enumerate() {
        // Half of the damage falls near an end, where most of the structure is.
        let roll = usize::from(u16::from_be_bytes([high, low]));
        let offset = match copy / 4 {
            0 => roll % 64,
            1 => bytes.len() - 1 - roll % 96,
            _ => (roll * bytes.len()) >> 16,
        };
        let (mut damaged, end) =
            (bytes.to_vec(), bytes.len().min(offset + usize::from(len % 8) + 1));
        match copy % 4 {
            0 => damaged[offset] ^= 1 << (filler % 8),
            1 => damaged[offset..end].fill(if filler < 0x80 { 0 } else { 0xFF }),
            2 => drop(damaged.drain(offset..end)),
            _ => damaged.truncate(offset),
        }
        sandbox.write(format!("in/copy{copy:02}-{name}"), damaged);
    }
    sandbox.write(format!("in/sound-{name}"), bytes);
    let run = sandbox.run(["convert", "in", "--to", "source", "-o", "out", "--verbose"]);
    assert!(matches!(run.status, Some(0 | 1)) && !run.stderr.contains("panic"), "{}", run.stderr);
    let games: Vec<String> =
        sandbox.files("out").into_iter().filter(|f| f.ends_with(".sce")).collect();
    let sound = games.last().filter(|game| game.starts_with("sound")).expect("the sound copy");
    // A file whose signature is lost is searched as bare bytes, and has no glyphs in their place.
    let tables = |game: &str| {
        let source = sandbox.text(&format!("out/{game}"));
        source.split("/VOC").nth(1).unwrap().split("/UDG").next().unwrap().trim().to_owned()
    };
    for game in games.iter().filter(|game| tables(game) != tables(sound)) {
        let is_about_it = |line: &str| line.contains(&game[..6]) && !line.contains(".sce");
        assert!(run.stderr.lines().any(is_about_it), "{game}: {}", run.stderr);
    }
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn padded(bytes: impl AsRef<[u8]>, len: usize, filler: u8) -> Vec<u8> {
    let mut bytes = bytes.as_ref().to_vec();
    assert!(bytes.len() <= len);
    bytes.resize(len, filler);
    bytes
}

fn long(number: usize) -> Vec<u8> {
    (number as u32).to_le_bytes().to_vec()
}

/// Each run of five or more equal bytes, and any run of `escape`, as `run` writes it.
fn run_length(bytes: &[u8], escape: u8, run: impl Fn(u8, u8) -> Vec<u8>) -> Vec<u8> {
    let runs = bytes.chunk_by(|a, b| a == b).flat_map(|equal| equal.chunks(255));
    runs.flat_map(|equal| match equal.len() >= 5 || equal[0] == escape {
        true => run(equal.len() as u8, equal[0]),
        false => equal.to_vec(),
    })
    .collect()
}

/// A `.tzx` or `.cdt` with a title, and each block as the given type: standard, turbo or pure data.
pub fn tzx(id: u8, blocks: &[Vec<u8>]) -> Vec<u8> {
    let mut bytes = b"ZXTape!\x1A\x01\x14\x30\x04Game".to_vec();
    for block in blocks {
        let (timings, width) = match id {
            0x10 => (2, 2),
            0x11 => (15, 3),
            _ => (7, 3),
        };
        bytes.extend([&[id][..], &vec![8; timings], &long(block.len())[..width], block].concat());
        bytes.extend([0x20, 0xE8, 0x03]);
    }
    bytes
}

/// A `.dsk` of one side. Each track is its numbered sectors, and is stored in reverse order.
fn dsk(extended: bool, tracks: &[Vec<(u8, Vec<u8>)>]) -> Vec<u8> {
    let track_len =
        |track: &Vec<(u8, Vec<u8>)>| 256 + track.iter().map(|(_, data)| data.len()).sum::<usize>();
    let signature = if extended { "EXTENDED CPC DSK File" } else { "MV - CPCEMU Disk-File" };
    let mut bytes = padded(signature, 0x30, 0);
    bytes.extend([tracks.len() as u8, 1]);
    bytes.extend(&long(if extended { 0 } else { track_len(&tracks[0]) })[..2]);
    bytes.extend(
        tracks.iter().map(|track| if extended { (track_len(track) >> 8) as u8 } else { 0 }),
    );
    bytes.resize(256, 0);
    for (number, track) in tracks.iter().enumerate() {
        let size = (track[0].1.len() / 128).ilog2() as u8;
        let mut header = padded("Track-Info\r\n", 0x10, 0);
        header.extend([number as u8, 0, 0, 0, size, track.len() as u8, 0x4E, 0xE5]);
        for (id, data) in track.iter().rev() {
            header.extend([number as u8, 0, *id, size, 0, 0]);
            header.extend(&long(if extended { data.len() } else { 0 })[..2]);
        }
        bytes.extend(padded(header, 256, 0));
        bytes.extend(track.iter().rev().flat_map(|(_, data)| data));
    }
    bytes
}
