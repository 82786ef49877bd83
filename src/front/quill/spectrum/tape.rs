//! Rebuilds each game's memory from the blocks of a tape.
//!
//! Every part of a game loads at the same address, so each database starts an image of its own.
//! Headerless blocks have no address and may be out of order: the order that lifts cleanly wins.

use std::ops::RangeInclusive;

use super::interpreter::has_interpreter;
use super::{MOST_GAMES, from_memory, headers_in, pictures};
use crate::dialect::spectrum::{MEMORY_END, RAM};
use crate::front::Item;
use crate::front::quill::lifter::checksum_warning;
use crate::ir::{Dialect, Memory};
use crate::media::TapeBlock;
use crate::media::tap::Announcement;

const SCREEN_LENGTHS: RangeInclusive<usize> = 6912..=6944;
/// The printer buffer, which is the first byte after the screen.
const AFTER_SCREEN: usize = 0x5B00;
/// Bounds on the search for an order: blocks of one game, and second attempts on one tape.
const MOST_LOOSE_BLOCKS: usize = 6;
const MOST_ATTEMPTS: usize = 2000;

/// A data block, with what its header said.
struct Data<'a> {
    block: &'a TapeBlock<'a>,
    announced: Option<Announcement>,
    /// The offset and the layout of a database header in it.
    database: Option<(usize, Dialect)>,
}

impl Data<'_> {
    fn bytes(&self) -> &[u8] {
        self.block.payload()
    }

    fn starts_a_game(&self) -> bool {
        self.database.is_some() || self.announced == Some(Announcement::Program)
    }
}

pub(in crate::front::quill) fn from_tape(
    blocks: &[TapeBlock<'_>],
    dialect: Option<Dialect>,
) -> Vec<Item> {
    let mut announced = None;
    let mut data = Vec::new();
    for block in blocks {
        match block.header() {
            header @ Some(_) => announced = header,
            None => {
                let database = headers_in(block.payload()).next();
                data.push(Data { block, announced: announced.take(), database });
            }
        }
    }

    let mut search = Search { dialect, attempts_left: MOST_ATTEMPTS };
    let databases = (0..data.len()).filter(|&index| data[index].database.is_some());
    (databases.take(MOST_GAMES))
        .filter_map(|index| {
            let first = data[..index].iter().rposition(Data::starts_a_game).map_or(0, |i| i + 1);
            let after = &data[index + 1..];
            let len = after.iter().position(Data::starts_a_game).unwrap_or(after.len());
            // Blocks between two databases with no loader between them belong to the earlier one.
            let follows_database = first.checked_sub(1).is_some_and(|i| data[i].database.is_some());
            let before = data[first..index].iter();
            let before = before.filter(|data| !follows_database || has_interpreter(data.bytes()));
            search.game(&data[index], &before.collect::<Vec<_>>(), &after[..len])
        })
        .collect()
}

/// Memory as it fills.
#[derive(Clone)]
struct Image<'a> {
    /// In the order of loading, each with its address. Later ones cover earlier ones.
    loaded: Vec<(usize, &'a Data<'a>)>,
    /// Where a headerless block would go on from the database's.
    next: usize,
}

impl Image<'_> {
    fn memory(&self) -> Memory {
        let start = self.loaded.iter().map(|(address, _)| *address).min().unwrap_or(RAM);
        let ends = self.loaded.iter().map(|(address, data)| address + data.bytes().len());
        let mut bytes = vec![0; ends.max().unwrap_or(start) - start];
        for (address, data) in &self.loaded {
            bytes[address - start..][..data.bytes().len()].copy_from_slice(data.bytes());
        }
        bytes.truncate(MEMORY_END.saturating_sub(start));
        Memory::new(start, bytes)
    }
}

struct Search {
    dialect: Option<Dialect>,
    attempts_left: usize,
}

/// Lower is better: errors, then missing pictures, then warnings.
type Rank = (usize, bool, usize);
const PERFECT: Rank = (0, false, 0);

impl Search {
    fn game<'a>(
        &mut self,
        main: &'a Data<'a>,
        before: &[&'a Data<'a>],
        after: &'a [Data<'a>],
    ) -> Option<Item> {
        let (offset, layout) = main.database?;
        let usual = layout.definition().header_address.checked_sub(offset);
        let declared = match main.announced {
            Some(Announcement::Code { address }) if Some(address) != usual => Some(address),
            _ => None,
        };
        let others = || after.iter().chain(before.iter().rev().copied());
        let loose: Vec<&Data<'_>> = others()
            .filter(|data| {
                data.announced.is_none() && !SCREEN_LENGTHS.contains(&data.bytes().len())
            })
            .take(MOST_LOOSE_BLOCKS)
            .collect();

        let mut best = None;
        self.attempts_left += 1;
        // Each is an address for the database's block, and the one that other headers assume for it.
        let as_announced = |base| (base, base);
        let placings = [usual.map(as_announced), usual.zip(declared), declared.map(as_announced)];
        for (base, assumed) in placings.into_iter().flatten() {
            let placed = before.iter().copied().chain(after);
            let mut loaded: Vec<_> =
                placed.filter_map(|data| Some((own_address(data, base, assumed)?, data))).collect();
            loaded.push((base, main));
            self.extend(Image { loaded, next: base + main.bytes().len() }, &loose, &mut best);
        }
        best.map(|(_, item)| item)
    }

    /// Tries the image as it is, and then with each loose block after it.
    fn extend<'a>(
        &mut self,
        image: Image<'a>,
        loose: &[&'a Data<'a>],
        best: &mut Option<(Rank, Item)>,
    ) {
        // The tape's own order goes first, whole, so that fonts after the database are loaded too.
        for (index, data) in loose.iter().enumerate() {
            if image.next + data.bytes().len() <= MEMORY_END && !self.is_over(best) {
                let mut longer = image.clone();
                longer.loaded.push((image.next, data));
                longer.next += data.bytes().len();
                self.extend(longer, &[&loose[..index], &loose[index + 1..]].concat(), best);
            }
        }
        if self.is_over(best) {
            return;
        }
        self.attempts_left -= 1;
        let Some(mut item) = from_memory(&image.memory(), self.dialect) else { return };
        let lacks_pictures = (item.game())
            .is_some_and(|game| game.interpreter.pictures.is_some() && game.pictures.is_empty());
        let rank = (item.error_count(), lacks_pictures, item.diagnostics.len());
        if best.as_ref().is_none_or(|(best, _)| rank < *best) {
            let blocks = image.loaded.iter().map(|(_, data)| data.block);
            let unsound = blocks.filter(|block| block.whole && !block.is_sound());
            item.diagnostics.extend(unsound.map(|block| checksum_warning(block.offset)));
            *best = Some((rank, item));
        }
    }

    fn is_over(&self, best: &Option<(Rank, Item)>) -> bool {
        self.attempts_left == 0 || best.as_ref().is_some_and(|(rank, _)| *rank == PERFECT)
    }
}

/// Where a block belongs, if its header or its content says so.
fn own_address(data: &Data<'_>, database_block: usize, assumed: usize) -> Option<usize> {
    let address = match data.announced {
        Some(Announcement::Code { address }) => (address + database_block).checked_sub(assumed)?,
        Some(_) => return None,
        None if has_interpreter(data.bytes()) => database_block.checked_sub(data.bytes().len())?,
        None => pictures::load_address(data.bytes())?,
    };
    ((AFTER_SCREEN..MEMORY_END).contains(&address) && !SCREEN_LENGTHS.contains(&data.bytes().len()))
        .then_some(address)
}
