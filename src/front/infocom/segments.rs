//! Version 6 stories, which are cut into segments and spread over one ProDOS file for each disk.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::dictionary::ADDRESS_LIMIT;
use super::header::word_at;
use super::story::{Gap, Story, is_story};
use crate::front::Rejection;
use crate::media::apple2::prodos::{BLOCK_LEN, File, Volume};

/// The table of segments opens with its length and the number of disks, and then zeros.
const TABLE_HEAD_LEN: usize = 20;
const DISK_HEAD_LEN: usize = 8;
const SEGMENT_LEN: usize = 6;
const LONGEST_TABLE_BLOCKS: usize = 8;

/// Story blocks that follow one another in a disk's file.
struct Segment {
    /// The disk's number, from 1.
    disk: usize,
    blocks: RangeInclusive<usize>,
    place_in_file: usize,
}

/// Gives as much of the story as a dictionary can lie in.
pub(super) fn story(volume: &Volume<'_>) -> Result<Option<Story<'static>>, Rejection> {
    let files = volume.files();
    let parts = || files.iter().filter_map(|file| Some((part_name(file)?, file)));
    let Some(((stem, disk), first)) = parts().min_by_key(|((_, disk), _)| *disk) else {
        return Ok(None);
    };
    if disk > 1 {
        return Err(Rejection::holds_nothing(format!(
            "disk {disk} of an Infocom game, with {} and no dictionary; \
             use disk 1, side A, which has {stem}.D1",
            first.name
        )));
    }
    let of_game = parts().filter(|(name, _)| name.0 == stem);
    let by_disk: HashMap<usize, &File> = of_game.map(|((_, disk), file)| (disk, file)).collect();
    let blocks = (0..LONGEST_TABLE_BLOCKS).map_while(|block| volume.read(first, block));
    let segments = read_table(&blocks.flatten().collect::<Vec<u8>>()).unwrap_or_default();

    let (mut bytes, mut gaps) = (Vec::with_capacity(ADDRESS_LIMIT), Vec::new());
    for block in 0..ADDRESS_LIMIT / BLOCK_LEN {
        let holders = || segments.iter().filter(|segment| segment.blocks.contains(&block));
        let source = holders().find_map(|Segment { disk, blocks, place_in_file }| {
            Some((*by_disk.get(disk)?, place_in_file + block - blocks.start()))
        });
        let read = source.and_then(|(file, place)| volume.read(file, place));
        if read.is_none() {
            let cause = match (source, holders().next()) {
                (Some((file, place)), _) => {
                    format!("block {place} of {} cannot be read", file.name)
                }
                (None, Some(segment)) => format!("block {block} is on disk {}", segment.disk),
                (None, None) => format!("block {block} is on no disk"),
            };
            gaps.push(Gap { range: bytes.len()..bytes.len() + BLOCK_LEN, cause });
        }
        bytes.extend(read.unwrap_or([0; BLOCK_LEN]));
    }
    if !is_story(&bytes) {
        return Err(Rejection::may_hide_game(format!(
            "a ProDOS disk whose {} does not lead to a story's header; it may be damaged",
            first.name
        )));
    }
    Ok(Some(Story { bytes: bytes.into(), gaps, is_all_here: false, diagnostics: Vec::new() }))
}

/// Splits `NAME.D2` into the name and the disk's number.
fn part_name(file: &File) -> Option<(&str, usize)> {
    let (stem, disk) = file.name.rsplit_once(".D")?;
    Some((stem, disk.parse().ok().filter(|disk| (1..=9).contains(disk))?))
}

fn read_table(table: &[u8]) -> Option<Vec<Segment>> {
    let mut segments = Vec::new();
    let mut rest = table.get(TABLE_HEAD_LEN..)?;
    for disk in 1..=word_at(table, 2)? {
        let len = word_at(rest, 4)? * SEGMENT_LEN;
        let rows;
        (rows, rest) = rest.get(DISK_HEAD_LEN..)?.split_at_checked(len)?;
        for row in rows.chunks_exact(SEGMENT_LEN) {
            let blocks = word_at(row, 0)?..=word_at(row, 2)?;
            segments.push(Segment { disk, blocks, place_in_file: word_at(row, 4)? });
        }
    }
    Some(segments)
}
