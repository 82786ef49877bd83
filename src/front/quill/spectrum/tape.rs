//! Rebuilds each game's memory from the blocks of a tape.
//!
//! Every part of a game loads at the same address, so each database starts an image of its own.
//! Headerless blocks have no address and may be out of order: the order that lifts cleanly wins.

use std::ops::Range;

use super::blocks::{Data, Placed, data_blocks, interpreter_blocks};
use super::interpreter::has_interpreter;
use super::memory::from_memory;
use super::pictures;
use crate::dialect::spectrum::{MEMORY_END, RAM};
use crate::front::Item;
use crate::front::quill::lifter::checksum_warning;
use crate::ir::{Dialect, Memory};
use crate::media::TapeBlock;

/// Bounds on the search for an order: blocks of one game, and second attempts on one tape.
const MOST_LOOSE_BLOCKS: usize = 6;
const MOST_ATTEMPTS: usize = 2000;

pub(in crate::front::quill) fn from_tape(
    blocks: &[TapeBlock<'_>],
    dialect: Option<Dialect>,
    most_games: usize,
) -> Vec<Item> {
    let data = data_blocks(blocks);
    let mut search = Search { dialect, attempts_left: MOST_ATTEMPTS };
    let databases = (0..data.len()).filter(|&index| data[index].database.is_some());
    (databases.take(most_games))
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

/// One guess at the memory, as a list of placed blocks. Where two overlap, the surer one wins.
#[derive(Clone)]
struct Image<'a> {
    /// Blocks placed by a header or by their order. Later ones cover earlier ones.
    likely: Vec<Placed<'a>>,
    /// Blocks placed by their content, with the database's last.
    sure: Vec<Placed<'a>>,
    /// Where a loose block would go on from the database's.
    next: usize,
}

impl<'a> Image<'a> {
    fn blocks(&self) -> impl Iterator<Item = Placed<'a>> {
        self.likely.iter().chain(&self.sure).copied()
    }

    /// Loads a loose block after the last, and returns whether there was room for it.
    fn append(&mut self, data: &'a Data<'a>) -> bool {
        let known = self.sure.iter().find(|(_, sure)| std::ptr::eq(*sure, data));
        let start = known.map_or(self.next, |(address, _)| *address);
        let end = start + data.bytes().len();
        if start < self.next || end > MEMORY_END {
            return false;
        }
        if known.is_none() {
            self.likely.push((start, data));
        }
        self.next = end;
        true
    }

    /// Whether no block fills some part of an area. A gap starts with the area or after a block.
    fn has_gap_in(&self, area: Range<usize>) -> bool {
        let filled = || self.blocks().map(|(address, data)| address..address + data.bytes().len());
        let mut starts = filled().map(|block| block.end).chain([area.start]);
        starts.any(|start| area.contains(&start) && !filled().any(|block| block.contains(&start)))
    }

    fn memory(&self) -> Memory {
        let start = self.blocks().map(|(address, _)| address).min().unwrap_or(RAM);
        let ends = self.blocks().map(|(address, data)| address + data.bytes().len());
        let mut bytes = vec![0; ends.max().unwrap_or(start) - start];
        for (address, data) in self.blocks() {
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
type Best = Option<(Rank, Item)>;

impl Search {
    fn game<'a>(
        &mut self,
        main: &'a Data<'a>,
        before: &[&'a Data<'a>],
        after: &'a [Data<'a>],
    ) -> Option<Item> {
        let (offset, layout) = main.database?;
        let usual = layout.definition().header_address.checked_sub(offset);
        let declared = main.declared_address().filter(|address| Some(*address) != usual);
        let others = || before.iter().copied().chain(after);

        let mut best = None;
        self.attempts_left += 1;
        // Each pair is where the database's block goes, and where the other blocks' headers assume
        // it.
        let as_announced = |base| (base, base);
        let placings = [usual.map(as_announced), usual.zip(declared), declared.map(as_announced)];
        for (base, assumed) in placings.into_iter().flatten() {
            if self.is_over(&best) {
                break;
            }
            let by_header =
                |data: &'a Data<'a>| Some((data.address_by_header(base, assumed)?, data));
            let mut likely: Vec<_> = others().filter_map(by_header).collect();
            // A screen may load high in memory, to be shown and then loaded over.
            likely.sort_by_key(|(_, data)| !data.may_be_a_screen());
            let mut sure = interpreter_blocks((base, main), before, after);
            sure.extend(others().filter_map(|data| Some((data.address_by_pictures()?, data))));
            sure.push((base, main));
            let image = Image { likely, sure, next: base + main.bytes().len() };
            let loose = after.iter().chain(before.iter().rev().copied());
            self.try_orders(image, loose.filter(|data| data.is_loose()).collect(), &mut best);
        }
        let (_, mut item) = best?;
        item.provenance.stored_name = main.name.clone();
        Some(item)
    }

    /// The tape's own order goes first, whole, so that fonts after the database are loaded too.
    fn try_orders<'a>(&mut self, image: Image<'a>, loose: Vec<&'a Data<'a>>, best: &mut Best) {
        let no_screens: Vec<_> =
            loose.iter().copied().filter(|data| !data.may_be_a_screen()).collect();
        for order in [&no_screens, &loose] {
            let mut whole = image.clone();
            for data in order {
                whole.append(data);
            }
            self.attempt(&whole, best);
        }
        self.permute(image, &no_screens[..no_screens.len().min(MOST_LOOSE_BLOCKS)], best);
    }

    /// Tries the image with each loose block after it, and then as it is.
    fn permute<'a>(&mut self, image: Image<'a>, loose: &[&'a Data<'a>], best: &mut Best) {
        for (index, data) in loose.iter().enumerate() {
            if self.is_over(best) {
                return;
            }
            let mut longer = image.clone();
            if longer.append(data) {
                self.permute(longer, &[&loose[..index], &loose[index + 1..]].concat(), best);
            }
        }
        self.attempt(&image, best);
    }

    fn attempt(&mut self, image: &Image<'_>, best: &mut Best) {
        if self.is_over(best) {
            return;
        }
        self.attempts_left -= 1;
        let memory = image.memory();
        let Some(mut item) = from_memory(&memory, self.dialect) else { return };
        // Empty memory reads as sound drawing commands, so a gap raises no warning.
        let lacks_pictures = (item.game())
            .is_some_and(|game| game.interpreter.pictures.is_some() && game.pictures.is_empty())
            || pictures::area(&memory).is_some_and(|area| image.has_gap_in(area));
        let rank = (item.error_count(), lacks_pictures, item.diagnostics.len());
        if best.as_ref().is_none_or(|(best, _)| rank < *best) {
            let blocks = image.blocks().map(|(_, data)| data.block);
            let unsound = blocks.filter(|block| block.whole && !block.is_sound());
            item.diagnostics.extend(unsound.map(|block| checksum_warning(block.offset)));
            *best = Some((rank, item));
        }
    }

    fn is_over(&self, best: &Best) -> bool {
        self.attempts_left == 0 || best.as_ref().is_some_and(|(rank, _)| *rank == PERFECT)
    }
}
