//! Stories up to version 5, which lie on a disk's tracks with no file system around them.

use std::cmp::Reverse;

use super::dictionary::{Dictionary, Entry};
use super::header::{Header, field};
use super::story::{Gap, Story, is_story};
use crate::diag::{Diagnostic, counted};
use crate::front::Rejection;
use crate::media::apple2::{DOS_SECTORS, Disk, Order, PRODOS_SECTORS, SECTOR_LEN, TRACKS};

/// The tracks on which a story may start, after the interpreter. Version 5's is a track longer.
const FIRST_TRACKS: [usize; 2] = [3, 4];
/// Later versions go on to side B.
const LAST_ONE_SIDED_VERSION: u8 = 3;

/// The sector that holds each page of a track. Infocom's 16-sector disks use the first and its
/// 13-sector disks the last. The others are what a copy made with another program would have.
const INTERLEAVES: [&[u8]; 5] = [
    &[0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15],
    &DOS_SECTORS,
    &PRODOS_SECTORS,
    &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
    &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12],
];

/// What a misplaced entry takes from a layout's score, to which every entry adds one.
const MISPLACED_COST: isize = 4;

const DAMAGED: &str = "the disk is damaged, or its sectors are in an order that is not known";

/// One guess at which sectors hold the story's 256-byte pages.
struct Layout {
    first_track: usize,
    order: Order,
    interleave: &'static [u8],
}

/// Takes the layout that gives the best dictionary. A checksum cannot tell layouts apart, being a
/// plain sum, and the header is in the same place under all of them.
pub(super) fn story(disk: &Disk<'_>) -> Result<Option<Story<'static>>, Rejection> {
    let stories = layouts(disk).map(|layout| layout.assemble(disk));
    let scored = stories.filter(|story| is_story(&story.bytes)).map(|story| (score(&story), story));
    match scored.min_by_key(|(score, _)| Reverse(*score)) {
        Some((Some(_), mut story)) => {
            story.diagnostics.extend(check_order(&story));
            Ok(Some(story))
        }
        Some((None, _)) => Err(Rejection::unreadable(format!(
            "an {} with a story's header, but no dictionary where that puts it: {DAMAGED}",
            disk.kind
        ))),
        None => Ok(None),
    }
}

/// Every layout that the disk could have, the likeliest first.
fn layouts<'a>(disk: &'a Disk<'_>) -> impl Iterator<Item = Layout> + 'a {
    let has_header =
        |&track: &usize| disk.sector(Order::Physical, track, 0).and_then(Header::read).is_some();
    let interleaves =
        INTERLEAVES.into_iter().filter(|sectors| sectors.len() <= disk.sectors_per_track);
    FIRST_TRACKS.into_iter().filter(has_header).flat_map(move |first_track| {
        interleaves.clone().flat_map(move |interleave| {
            disk.orders.iter().map(move |&order| Layout { first_track, order, interleave })
        })
    })
}

impl Layout {
    fn assemble(&self, disk: &Disk<'_>) -> Story<'static> {
        let mut bytes = Vec::with_capacity(TRACKS * self.interleave.len() * SECTOR_LEN);
        let mut gaps = Vec::new();
        for track in self.first_track..TRACKS {
            for &sector in self.interleave {
                let page = disk.sector(self.order, track, sector).unwrap_or_else(|| {
                    let cause = format!("track {track}, sector {sector} cannot be read");
                    gaps.push(Gap { range: bytes.len()..bytes.len() + SECTOR_LEN, cause });
                    &[0; SECTOR_LEN]
                });
                bytes.extend_from_slice(page);
            }
        }
        let is_all_here = bytes.first().is_some_and(|&version| version <= LAST_ONE_SIDED_VERSION);
        Story { bytes: bytes.into(), gaps, is_all_here, diagnostics: Vec::new() }
    }
}

/// How orderly a story's dictionary is, or `None` if the header leads to no dictionary.
fn score(story: &Story<'_>) -> Option<isize> {
    let header = Header::read(&story.bytes)?;
    let address = header.word(field::DICTIONARY);
    if story.gap_in(address..address + 1).is_some() {
        return Some(0);
    }
    let dictionary =
        Dictionary::read(&story.bytes, header).ok()?.filter(Dictionary::has_usual_head)?;
    let entries = story.readable_entries(&dictionary);
    let malformed = entries.iter().filter(|entry| !entry.is_well_formed()).count();
    let misplaced = descents(&dictionary, &entries).count() + malformed;
    (2 * malformed <= entries.len())
        .then_some(entries.len() as isize - MISPLACED_COST * misplaced as isize)
}

/// The entries that are out of order with the one before them.
fn descents<'a>(
    dictionary: &Dictionary<'_>,
    entries: &'a [Entry<'a>],
) -> impl Iterator<Item = &'a Entry<'a>> {
    let pairs = if dictionary.is_sorted { entries } else { &[] }.windows(2);
    pairs.filter(|pair| pair[1].precedes(&pair[0])).map(|pair| &pair[1])
}

/// Reports words out of order. A sector image has no checksums, so nothing else may show damage.
fn check_order(story: &Story<'_>) -> Option<Diagnostic> {
    let dictionary = Dictionary::read(&story.bytes, Header::read(&story.bytes)?).ok()??;
    let entries = story.readable_entries(&dictionary);
    let first = descents(&dictionary, &entries).next()?;
    let count = descents(&dictionary, &entries).count();
    let message = format!("the dictionary is out of order in {}", counted(count, "place"));
    let report = if 10 * count > entries.len() { Diagnostic::error } else { Diagnostic::warning };
    Some(
        report("disordered-dictionary", message).at(first.range(), "first here").with_note(DAMAGED),
    )
}
