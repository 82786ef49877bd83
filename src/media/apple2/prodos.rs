//! Reads files in ProDOS, the Apple II's later file system.

use std::collections::{HashSet, VecDeque};

use super::{Disk, Order, PRODOS_SECTORS, SECTOR_LEN};

pub(crate) const BLOCK_LEN: usize = 2 * SECTOR_LEN;
const BLOCKS_PER_TRACK: usize = 8;
const ROOT_BLOCK: u16 = 2;
/// A directory's block starts with the numbers of the blocks before and after it.
const LINKS_LEN: usize = 4;
const ENTRY_LEN: usize = 39;
const ENTRIES_PER_BLOCK: u8 = 13;
/// An index block holds this many low bytes of block numbers, and then their high bytes.
const INDEX_ENTRIES: usize = 256;
/// Enough for some 50,000 files.
const MOST_DIRECTORY_BLOCKS: usize = 4096;

/// The top half of an entry's first byte.
mod storage {
    pub const SEEDLING: u8 = 1;
    pub const TREE: u8 = 3;
    pub const FOLDER: u8 = 0xD;
    pub const VOLUME: u8 = 0xF;
}

type Block = [u8; BLOCK_LEN];

pub(crate) struct Volume<'a> {
    disk: &'a Disk<'a>,
    order: Order,
}

pub(crate) struct File {
    /// The file's name, without its folder.
    pub(crate) name: String,
    key_block: u16,
    /// How many levels of index blocks lie above its data.
    depth: u8,
}

impl<'a> Volume<'a> {
    /// Finds a volume on a disk, trying each order that its sectors may be in.
    pub(crate) fn find(disk: &'a Disk<'a>) -> Option<Self> {
        disk.orders.iter().map(|&order| Self { disk, order }).find(|volume| {
            volume.block(ROOT_BLOCK).is_some_and(|block| {
                block[..2] == [0, 0]
                    && block[LINKS_LEN] >> 4 == storage::VOLUME
                    && block[0x23..0x25] == [ENTRY_LEN as u8, ENTRIES_PER_BLOCK]
            })
        })
    }

    fn block(&self, number: u16) -> Option<Block> {
        let track = usize::from(number) / BLOCKS_PER_TRACK;
        let sectors = &PRODOS_SECTORS[usize::from(number) % BLOCKS_PER_TRACK * 2..];
        let mut block = [0; BLOCK_LEN];
        for (half, &sector) in block.chunks_mut(SECTOR_LEN).zip(sectors) {
            half.copy_from_slice(self.disk.sector(self.order, track, sector)?);
        }
        Some(block)
    }

    /// The files of every folder, as far as the directories can be read.
    pub(crate) fn files(&self) -> Vec<File> {
        let (mut files, mut seen) = (Vec::new(), HashSet::new());
        let mut waiting = VecDeque::from([ROOT_BLOCK]);
        while let Some(number) = waiting.pop_front() {
            let is_new = number != 0 && seen.len() < MOST_DIRECTORY_BLOCKS && seen.insert(number);
            let Some(block) = is_new.then(|| self.block(number)).flatten() else { continue };
            waiting.push_front(u16::from_le_bytes([block[2], block[3]]));
            for entry in block[LINKS_LEN..].chunks_exact(ENTRY_LEN) {
                let key_block = u16::from_le_bytes([entry[0x11], entry[0x12]]);
                match entry[0] >> 4 {
                    storage::FOLDER => waiting.push_back(key_block),
                    kind @ storage::SEEDLING..=storage::TREE => files.push(File {
                        name: entry[1..=usize::from(entry[0] & 15)].escape_ascii().to_string(),
                        key_block,
                        depth: kind - storage::SEEDLING,
                    }),
                    _ => {}
                }
            }
        }
        files
    }

    /// One of a file's blocks, counted from 0.
    pub(crate) fn read(&self, file: &File, position: usize) -> Option<Block> {
        let span = |depth: u8| INDEX_ENTRIES.pow(depth.into());
        let mut block = self.block(file.key_block).filter(|_| position < span(file.depth))?;
        for depth in (0..file.depth).rev() {
            let entry = position / span(depth) % INDEX_ENTRIES;
            match u16::from_le_bytes([block[entry], block[INDEX_ENTRIES + entry]]) {
                // Blocks of zeros are not stored.
                0 => return Some([0; BLOCK_LEN]),
                number => block = self.block(number)?,
            }
        }
        Some(block)
    }
}
