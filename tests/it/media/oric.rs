//! Oric disks with Sedoric, in the CPC's container and in the emulators' own.

use super::{dsk, holds, long, padded, survives_harm};
use crate::machines::database::Machine::Oric;
use crate::machines::database::{Database, word};
use crate::machines::{run_on, to_source};

const DISK: &str = "Oric .dsk disk";
const START: usize = 0x0440;
const SECTORS: usize = 17;
const MAP: usize = 20 * SECTORS + 1;
const DIRECTORY: usize = 20 * SECTORS + 3;

/// Every sector of a disk of 21 tracks, with the index of each file's first descriptor.
struct Disk {
    sectors: Vec<Vec<u8>>,
    descriptors: Vec<usize>,
}

fn link(index: usize) -> Vec<u8> {
    vec![(index / SECTORS) as u8, (index % SECTORS) as u8 + 1]
}

impl Disk {
    /// Sectors are given out backwards, so that no file is contiguous.
    fn new(games: &[&Database]) -> Self {
        let mut disk = Self { sectors: vec![vec![0; 256]; 21 * SECTORS], descriptors: Vec::new() };
        disk.sectors[0] = padded([&[1; 24][..], b"SEDORIC"].concat(), 256, b' ');
        disk.sectors[MAP] = padded([0xFF, 0, 0, 0, 0, 0, 21, SECTORS as u8], 256, 0);
        let (mut free, mut directory) = (20 * SECTORS, vec![0; 16]);
        let mut store = |bytes: &[u8]| {
            free -= 1;
            disk.sectors[free] = padded(bytes, 256, 0);
            free
        };
        for (number, game) in games.iter().enumerate() {
            let bytes = game.from(START);
            let list: Vec<u8> = bytes.chunks(256).flat_map(|sector| link(store(sector))).collect();
            let (first, rest) = list.split_at(list.len().min(244));
            let next =
                if rest.is_empty() { word(0) } else { link(store(&[&[0, 0], rest].concat())) };
            let addresses =
                [START, START + bytes.len() - 1, START, list.len() / 2].map(word).concat();
            let descriptor = store(&[&next[..], &[0xFF, 0x41], &addresses, first].concat());
            directory.extend(
                [format!("GAME{number}    COM").into_bytes(), link(descriptor), vec![0, 0x40]]
                    .concat(),
            );
            disk.descriptors.push(descriptor);
        }
        disk.sectors[DIRECTORY] = padded(directory, 256, 0);
        disk
    }

    fn tracks(&self) -> Vec<Vec<(u8, Vec<u8>)>> {
        self.sectors.chunks(SECTORS).map(|track| (1..).zip(track.to_vec()).collect()).collect()
    }

    fn dsk(&self) -> Vec<u8> {
        dsk(true, &self.tracks())
    }

    fn mfm(&self) -> Vec<u8> {
        let mut bytes = padded([b"MFM_DISK".to_vec(), long(1), long(21), long(1)].concat(), 256, 0);
        for (number, track) in (0..).zip(self.tracks()) {
            let field = |mark: u8, data: &[u8]| {
                [&[0, 0, 0xA1, 0xA1, 0xA1, mark], data, &[0xF7; 2], &[0x4E; 22]].concat()
            };
            let sectors = track
                .iter()
                .map(|(id, data)| [field(0xFE, &[number, 0, *id, 1]), field(0xFB, data)].concat());
            bytes.extend(padded(sectors.collect::<Vec<_>>().concat(), 6400, 0x4E));
        }
        bytes
    }
}

/// It needs a second descriptor.
fn long_game() -> Database {
    Database::new(Oric).opening("A very long yard. ".repeat(1500))
}

#[test]
fn the_files_of_a_disk_are_followed() {
    let games = [&long_game(), &Database::new(Oric)];
    holds(&Disk::new(&games).dsk(), DISK, &games);
    holds(&Disk::new(&games).mfm(), DISK, &games);
}

#[test]
fn a_file_that_the_directory_lost_comes_last_unless_it_was_deleted() {
    let (lost, listed) = (long_game(), Database::new(Oric));
    let mut disk = Disk::new(&[&lost, &listed]);
    disk.sectors[DIRECTORY][16..32].fill(0);
    holds(&disk.dsk(), DISK, &[&listed, &lost]);
    run_on("convert", "game", &disk.dsk(), &["--part", "2"]).exits(0).says("note[unlisted-file]");

    let descriptor = disk.descriptors[0];
    disk.sectors[MAP][16 + descriptor / 8] |= 1 << (descriptor % 8);
    holds(&disk.dsk(), DISK, &[&listed]);
}

#[test]
fn a_chain_that_loops_is_an_error_that_names_the_place() {
    let mut disk = Disk::new(&[&Database::new(Oric)]);
    let descriptor = disk.descriptors[0];
    let place = link(descriptor);
    disk.sectors[descriptor][..2].copy_from_slice(&place);
    to_source("game", &disk.dsk()).exits(1).says(&format!(
        "the file `GAME0.COM` loops back to track {}, sector {}",
        place[0], place[1]
    ));

    let mut disk = Disk::new(&[&Database::new(Oric)]);
    disk.sectors[DIRECTORY][..2].copy_from_slice(&link(DIRECTORY));
    to_source("game", &disk.dsk()).exits(1).says("the directory loops back to track 20, sector 4");
}

#[test]
fn a_cut_off_disk_is_an_error_and_can_be_salvaged() {
    let disk = Disk::new(&[&Database::new(Oric)]);
    for bytes in [disk.dsk(), disk.mfm()] {
        let cut = &bytes[..bytes.len() - 4000];
        to_source("game", cut).exits(1).says("a cut-off Oric .dsk disk").says("inside track 20");
        run_on("convert", "game", cut, &["--salvage", "--to", "source", "-o", "-"])
            .exits(0)
            .prints("A cold yard.");
        survives_harm("game.dsk", &bytes);
    }
}
