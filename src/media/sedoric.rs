//! Sedoric, the Oric's file system.
//!
//! A directory entry leads to a chain of descriptors, which list the file's sectors.

use std::collections::BTreeSet;

use memchr::memmem;

use super::floppy::{Drive, Floppy, SectorId, chain_of};
use super::reader::number;
use super::store::{MOST_FILES, name_with_extension};
use super::{File, Form, Machine, MediaError, Medium, Store};

pub(super) const KIND: &str = "Oric .dsk disk";
const SECTOR_LEN: usize = 256;
type Sector = [u8; SECTOR_LEN];

const BOOT: SectorId = SectorId { side: 0, track: 0, sector: 1 };
/// The disk's shape, and from byte 16 a bit for each sector, which is set while it is free.
const MAP: SectorId = SectorId { side: 0, track: 20, sector: 2 };
const DIRECTORY: SectorId = SectorId { side: 0, track: 20, sector: 4 };
const ENTRY_LEN: usize = 16;
/// The first byte of the map, and the third of a file's first descriptor.
const MARK: u8 = 0xFF;
/// The first descriptor has a link, the mark, a type, three addresses and a count before its list.
const DESCRIPTION_LEN: usize = 12;

pub(super) fn is_on(floppy: &Floppy<'_>) -> bool {
    let sector = |id| floppy.sectors.get(&id).filter(|sector| sector.len() == SECTOR_LEN);
    sector(BOOT).is_some_and(|boot| memmem::find(boot, b"SEDORIC").is_some())
        || sector(MAP).is_some_and(|map| map.starts_with(&[MARK, 0]))
}

pub(super) fn open(floppy: &Floppy<'_>, fault: Option<MediaError>) -> Medium<'static> {
    let mut drive = Drive { kind: KIND, floppy, fault };
    let directory = match is_on(floppy) {
        true => drive.follow(DIRECTORY, "the directory", link),
        false => Vec::new(),
    };
    let entries = directory.iter().flat_map(|sector| sector.chunks(ENTRY_LEN).skip(1));
    let (mut files, mut listed) = (Vec::new(), BTreeSet::new());
    for entry in entries.filter(|entry| entry[0] != 0).take(MOST_FILES + 1) {
        let Some(first) = linked(&entry[12..]) else { continue };
        listed.insert(first);
        files.extend(read_file(&mut drive, first, name_with_extension(&entry[..12])));
    }
    let protected = files.is_empty();

    let unlisted = floppy.sectors.keys().filter(|id| !listed.contains(id));
    files.extend(unlisted.filter_map(|&id| read_unlisted(floppy, id)).take(MOST_FILES + 1));
    let form = Form::Disk { surface: floppy.surface().into(), protected };
    Store { machine: Machine::Oric, form, files }.into_medium(KIND, drive.fault)
}

/// Bit 7 of the track is the side. Sectors count from 1, so sector 0 ends a chain or a list.
fn linked(bytes: &[u8]) -> Option<SectorId> {
    match *bytes {
        [track, sector @ 1..=u8::MAX, ..] => {
            Some(SectorId { side: track >> 7, track: track & 0x7F, sector })
        }
        _ => None,
    }
}

fn link(sector: &Sector) -> Option<SectorId> {
    linked(sector)
}

/// The first and the last address of a file, from its first descriptor.
fn addresses(descriptor: &Sector) -> (usize, usize) {
    (number(&descriptor[4..6]), number(&descriptor[6..8]))
}

fn read_file(drive: &mut Drive<'_, '_>, first: SectorId, name: String) -> Option<File<'static>> {
    let chain = chain_of(&name);
    let descriptors = drive.follow(first, &chain, link);
    let (description, others) = descriptors.split_first()?;
    let (start, last) = addresses(description);
    let len = (last + 1).checked_sub(start)?;
    let lists =
        [&description[DESCRIPTION_LEN..]].into_iter().chain(others.iter().map(|next| &next[2..]));
    let ids = lists.flat_map(|list| list.chunks(2)).map_while(linked);
    let mut bytes = Vec::with_capacity(len);
    for id in ids.take(len.div_ceil(SECTOR_LEN)) {
        let Some(sector) = drive.read::<SECTOR_LEN>(id, &chain) else { break };
        bytes.extend(sector);
    }
    bytes.truncate(len);
    Some(File::new(name, Some(start), bytes))
}

/// A file that has lost its directory entry, but was never deleted: its sectors are still taken.
fn read_unlisted(floppy: &Floppy<'_>, id: SectorId) -> Option<File<'static>> {
    let descriptor: &Sector = floppy.sector(id)?;
    let (start, last) = addresses(descriptor);
    let sectors = (last.checked_sub(start)? + 1).div_ceil(SECTOR_LEN);
    if descriptor[2] != MARK || number(&descriptor[10..12]) != sectors || is_free(floppy, id) {
        return None;
    }
    // What only looks like a descriptor is no fault of the disk.
    let mut drive = Drive { kind: KIND, floppy, fault: None };
    let file = read_file(&mut drive, id, id.to_string())?;
    drive.fault.is_none().then_some(File { listed: false, ..file })
}

fn is_free(floppy: &Floppy<'_>, id: SectorId) -> bool {
    let Some(map) = floppy.sector::<SECTOR_LEN>(MAP) else { return false };
    let track = usize::from(id.side) * usize::from(map[6]) + usize::from(id.track);
    let index = track * usize::from(map[7]) + usize::from(id.sector.saturating_sub(1));
    map.get(16 + index / 8).is_some_and(|bits| bits >> (index % 8) & 1 != 0)
}
