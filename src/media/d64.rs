//! Commodore `.d64` disks, which have no signature.

use super::floppy::{Drive, Floppy, SectorId, chain_of};
use super::reader::number;
use super::store::{MOST_FILES, file_name};
use super::{File, Form, Machine, MediaError, Opened, Store};

const KIND: &str = "C64 .d64 disk";
const SECTOR_LEN: usize = 256;
/// For 35, 40 and 42 tracks. An image may end with an error byte for each sector.
const SECTOR_COUNTS: [usize; 3] = [683, 768, 802];
const DIRECTORY: SectorId = SectorId { side: 0, track: 18, sector: 1 };
/// The sector before the directory, which starts with a link to it and the letter of the format.
const MAP_OFFSET: usize = 357 * SECTOR_LEN;
const MAP_START: &[u8] = &[18, 1, b'A'];
const ENTRY_LEN: usize = 32;
const PROGRAM: u8 = 2;

pub(super) fn open<'a>(bytes: &'a [u8], extension: &str) -> Option<Opened<'a>> {
    let fits =
        |count: &usize| [SECTOR_LEN, SECTOR_LEN + 1].map(|len| count * len).contains(&bytes.len());
    let whole = SECTOR_COUNTS.into_iter().find(fits);
    let map = bytes.get(MAP_OFFSET..).unwrap_or_default();
    // Any file can have a disk's size, so its map must at least lead to the directory's track.
    let has_map = map.starts_with(MAP_START) || whole.is_some() && map[0] == DIRECTORY.track;
    let shortest = SECTOR_COUNTS[0] * SECTOR_LEN;
    let is_short = bytes.len() < shortest;
    if !(has_map || extension == "d64" && (is_short || whole.is_some())) {
        return None;
    }
    let len = whole.unwrap_or(SECTOR_COUNTS[0]) * SECTOR_LEN;
    let (surface, errors) = bytes.split_at(len.min(bytes.len()));
    let floppy = Floppy { sectors: sector_ids().zip(surface.chunks_exact(SECTOR_LEN)).collect() };
    let fault = sector_ids()
        .nth(floppy.sectors.len())
        .filter(|_| is_short)
        .map(|id| MediaError::CutOff { kind: KIND, len: bytes.len(), part: id.to_string() });

    let mut drive = Drive { kind: KIND, floppy: &floppy, fault };
    let files = read_programs(&mut drive);
    let has_errors = whole.is_some() && errors.iter().any(|&code| code > 1);
    let is_blank = surface.iter().filter(|&&byte| byte > 1).count() < 2 * SECTOR_LEN;
    let form = Form::Disk {
        surface: surface.into(),
        protected: has_errors || (files.is_empty() && !is_blank),
    };
    Some(Ok(Store { machine: Machine::C64, form, files }.into_medium(KIND, drive.fault)))
}

/// Every sector, in the order of the image. The outer tracks have more sectors.
fn sector_ids() -> impl Iterator<Item = SectorId> {
    (1..=42).flat_map(|track| {
        let count = match track {
            ..=17 => 21,
            18..=24 => 19,
            25..=30 => 18,
            _ => 17,
        };
        (0..count).map(move |sector| SectorId { side: 0, track, sector })
    })
}

/// The sector that a link names, or `None` for track 0, which ends a chain.
fn linked(track: u8, sector: u8) -> Option<SectorId> {
    (track != 0).then_some(SectorId { side: 0, track, sector })
}

fn link(sector: &[u8; SECTOR_LEN]) -> Option<SectorId> {
    linked(sector[0], sector[1])
}

fn read_programs(drive: &mut Drive<'_, '_>) -> Vec<File<'static>> {
    let directory = drive.follow(DIRECTORY, "the directory", link);
    let entries = directory.iter().flat_map(|sector| sector.chunks(ENTRY_LEN));
    let programs = entries.filter(|entry| entry[2] & 7 == PROGRAM).take(MOST_FILES + 1);
    let read = |entry: &[u8]| {
        let name = file_name(&entry[5..21]);
        let mut bytes = Vec::new();
        for sector in drive.follow(linked(entry[3], entry[4])?, &chain_of(&name), link) {
            // In the last sector, the link's second byte is the index of the last byte used.
            let last = if sector[0] == 0 { sector[1] } else { u8::MAX };
            bytes.extend(sector.get(2..=usize::from(last)).unwrap_or_default());
        }
        let address = number(bytes.get(..2)?);
        bytes.drain(..2);
        Some(File::new(name, Some(address), bytes))
    };
    programs.filter_map(read).collect()
}
