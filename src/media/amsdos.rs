//! The CPC's file system, which is CP/M's. The Spectrum +3 uses it too.

use super::floppy::{Drive, Floppy, SectorId, chain_of};
use super::reader::number;
use super::store::{MEMORY_LEN, name_with_extension};
use super::{File, Form, Machine, MediaError, Medium, Opened, Store};

pub(super) const KIND: &str = "CPC .dsk disk";
const SECTOR_LEN: usize = 512;
const SECTORS_PER_BLOCK: usize = 2;
const DIRECTORY_SECTORS: usize = 4;
const ENTRY_LEN: usize = 32;
const RECORD_LEN: usize = 128;
const FILE_HEADER_LEN: usize = 128;

/// One side of a disk, in one of the three formats.
#[derive(Clone, Copy)]
struct Volume {
    side: u8,
    first_sector: u8,
    sectors_per_track: usize,
    reserved_tracks: usize,
}

impl Volume {
    /// Recognises a side's format by the number of its first sector.
    fn on(floppy: &Floppy<'_>, side: u8) -> Option<Self> {
        let first = *floppy.sectors.keys().find(|id| id.side == side)?;
        let has_ninth = floppy.sectors.contains_key(&SectorId { sector: 9, ..first });
        let (reserved_tracks, sectors_per_track) = match first.sector {
            0xC1 => (0, 9),
            0x41 => (2, 9),
            0x01 => (1, if has_ninth { 9 } else { 8 }),
            _ => return None,
        };
        Some(Self { side, first_sector: first.sector, sectors_per_track, reserved_tracks })
    }

    fn sector_id(self, index: usize) -> SectorId {
        let track = (self.reserved_tracks + index / self.sectors_per_track) as u8;
        let sector = self.first_sector + (index % self.sectors_per_track) as u8;
        SectorId { side: self.side, track, sector }
    }
}

pub(super) fn open(floppy: &Floppy<'_>, fault: Option<MediaError>) -> Medium<'static> {
    let mut drive = Drive { kind: KIND, floppy, fault };
    let volumes = [0, 1].into_iter().filter_map(|side| Volume::on(floppy, side));
    let files: Vec<_> = volumes.flat_map(|volume| read_files(&mut drive, volume)).collect();
    let is_odd = floppy.sectors.values().any(|sector| sector.len() != SECTOR_LEN);
    let is_blank =
        floppy.sectors.values().all(|sector| sector.windows(2).all(|two| two[0] == two[1]));
    let protected = is_odd || (files.is_empty() && !is_blank);
    let form = Form::Disk { surface: floppy.surface().into(), protected };
    Store { machine: Machine::Cpc, form, files }.into_medium(KIND, drive.fault)
}

fn read_files(drive: &mut Drive<'_, '_>, volume: Volume) -> Vec<File<'static>> {
    let directory = (0..DIRECTORY_SECTORS)
        .filter_map(|index| drive.floppy.sector::<SECTOR_LEN>(volume.sector_id(index)));
    // Each file has an entry, or extent, for every 16K of it.
    let mut files: Vec<(u8, String, Vec<&[u8]>)> = Vec::new();
    for entry in
        directory.flat_map(|sector| sector.chunks(ENTRY_LEN)).filter(|entry| is_in_use(entry))
    {
        let (user, name) = (entry[0], name_with_extension(&entry[1..12]));
        match files.iter_mut().find(|file| (file.0, &file.1) == (user, &name)) {
            Some((.., extents)) => extents.push(entry),
            None => files.push((user, name, vec![entry])),
        }
    }
    let read = |(_, name, mut extents): (u8, String, Vec<&[u8]>)| {
        extents.sort_by_key(|entry| entry[12]);
        let bytes = read_extents(drive, volume, &extents, &chain_of(&name));
        without_header(name, bytes)
    };
    files.into_iter().map(read).collect()
}

/// Whether a directory entry names a file. A self-booting disk may have anything in its place.
fn is_in_use(entry: &[u8]) -> bool {
    let is_named = entry[1..12].iter().all(|byte| byte & 0x7F >= b' ');
    entry[0] < 16 && is_named && entry[12] < 32 && entry[15] <= 0x80
}

fn read_extents(
    drive: &mut Drive<'_, '_>,
    volume: Volume,
    extents: &[&[u8]],
    chain: &str,
) -> Vec<u8> {
    let mut bytes = Vec::new();
    for entry in extents {
        let end = bytes.len() + usize::from(entry[15]) * RECORD_LEN;
        for &block in entry[16..].iter().take_while(|&&block| block != 0) {
            for half in 0..SECTORS_PER_BLOCK {
                let id = volume.sector_id(usize::from(block) * SECTORS_PER_BLOCK + half);
                let Some(sector) = drive.read::<SECTOR_LEN>(id, chain) else { return bytes };
                bytes.extend(sector);
            }
        }
        bytes.truncate(end);
    }
    bytes
}

/// A file that was copied off a disk with its header, and perhaps the rest of its last block.
pub(super) fn open_file<'a>(bytes: &'a [u8], _: &str) -> Option<Opened<'a>> {
    let (_, len) = address_and_len(bytes)?;
    let padding = bytes.len().checked_sub(FILE_HEADER_LEN + len)?;
    (len <= MEMORY_LEN && padding < SECTORS_PER_BLOCK * SECTOR_LEN).then(|| {
        let files = vec![without_header(name_with_extension(&bytes[1..12]), bytes.to_vec())];
        Ok(Store { machine: Machine::Cpc, form: Form::Files, files }.into_medium("CPC file", None))
    })
}

/// What a file's header says. It has one if the checksum agrees.
fn address_and_len(bytes: &[u8]) -> Option<(usize, usize)> {
    let header = bytes.first_chunk::<FILE_HEADER_LEN>()?;
    let sum: usize = header[..67].iter().map(|&byte| usize::from(byte)).sum();
    let is_header = sum != 0 && sum == number(&header[67..69]);
    is_header.then(|| (number(&header[21..23]), number(&header[64..67])))
}

fn without_header(name: String, mut bytes: Vec<u8>) -> File<'static> {
    let declared = address_and_len(&bytes);
    if let Some((_, len)) = declared {
        bytes.drain(..FILE_HEADER_LEN);
        bytes.truncate(if len == 0 { bytes.len() } else { len });
    }
    File::new(name, declared.map(|(address, _)| address), bytes)
}
