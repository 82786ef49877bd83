//! Finds the databases of the CPC, the C64 and the Oric, which have 16-bit ("narrow") pointers
//! and no signature.
//!
//! A header is known by the arithmetic of its pointers. Where it loads is then worked out from
//! what they lead to, and that address tells the machine when nothing else does.

use std::cmp::Reverse;

use super::directory::{Directory, WORST_MISFIT};
use super::haystack::{Finder, Haystack, Offsets};
use super::lifter::Lifter;
use super::placement;
use crate::diag::{Diagnostic, counted};
use crate::dialect::{Layout, Meaning, Storage};
use crate::front::Item;
use crate::front::scan::{pointers_differ_by, windows_where};
use crate::ir::{Dialect, Entity, Machine, Memory, Table};

/// The length of the longer of their two kinds of header.
const HEADER_LEN: usize = 29;
/// How many likely headers are tried at every address, only to explain why no game was found.
const MOST_UNPLACED: usize = 64;

/// One guess at a header's machine and address.
struct Reading {
    dialect: Dialect,
    memory: Memory,
    directory: Directory,
    /// How many of five signs agree with it.
    signs: usize,
    /// One of the five, which a Spectrum's database lacks: texts end with the machine's code.
    texts_end: bool,
    /// Whether its file loads somewhere else, and so must move or unpack it.
    is_displaced: bool,
}

pub(super) const FINDER: Finder = Finder {
    headers: header_offsets,
    lift: |haystack, offset| best_reading(haystack, offset).map(|reading| lift(&reading)),
};

/// Whether there is a database that loads where no machine's does, and so could be any one's.
pub(in crate::front) fn has_unplaced_database(bytes: &[u8]) -> bool {
    header_offsets(bytes).take(MOST_UNPLACED).any(|offset| {
        let as_machine =
            |dialect| Haystack { bytes, address: None, machine: Some(dialect), asked: None };
        dialects().any(|dialect| best_reading(as_machine(dialect), offset).is_some())
    })
}

/// Every dialect with 16-bit pointers but the Spectrum's. The CPC's comes first, since each of its
/// headers would pass as the C64's too.
fn dialects() -> impl Iterator<Item = Dialect> {
    Dialect::ALL.iter().copied().filter(|dialect| {
        dialect.definition().layout.storage == Storage::Narrow
            && dialect.machine().id != Machine::Spectrum
    })
}

fn header_offsets(bytes: &[u8]) -> Offsets<'_> {
    // The same two sizes as in `is_likely`, by their low bytes.
    let quick_test = |header: &[u8; HEADER_LEN]| {
        pointers_differ_by(header, 17, header[2].wrapping_mul(2))
            | pointers_differ_by(header, 21, header[1].wrapping_add(1))
    };
    let likely = windows_where(bytes, quick_test).filter(|(_, header)| is_likely(header));
    Box::new(likely.map(|(offset, _)| offset))
}

/// Whether the pointers rise, and the table of exits or of start positions has the size that the
/// counts give it. Either will do, so that one damaged byte cannot hide a header.
fn is_likely(header: &[u8; HEADER_LEN]) -> bool {
    // The two layouts have the same first ten pointers, which start at offset 5.
    let pointer = |index: usize| u16::from_le_bytes([header[5 + 2 * index], header[6 + 2 * index]]);
    let (objects, rooms) = (u16::from(header[1]), u16::from(header[2]));
    let exits_fit = rooms != 0 && pointer(7).wrapping_sub(pointer(6)) == 2 * rooms;
    let places_fit = pointer(9).wrapping_sub(pointer(8)) == objects + 1;
    let falls = || (0..9).filter(|&index| pointer(index) >= pointer(index + 1)).count();
    (exits_fit | places_fit) && falls() <= 1
}

fn best_reading(haystack: Haystack<'_>, offset: usize) -> Option<Reading> {
    let declared = haystack.address.map(|address| address + offset);
    // A machine that the disk or tape implies outranks a usual address. One from `--dialect` does
    // not.
    let medium = haystack.address.and(haystack.machine);
    let mut best: Option<Reading> = None;
    // The named machine goes first, and wins a tie.
    let named = dialects().filter(|dialect| haystack.machine == Some(*dialect));
    for dialect in named.chain(dialects().filter(|other| haystack.machine != Some(*other))) {
        let (usual, layout) = (dialect.definition().header_address, dialect.definition().layout);
        // Each reading copies up to 64K, so a header that fits no address is turned away first.
        let header = haystack.bytes[offset..].get(..layout.header_len()).unwrap_or_default();
        let alone = Directory::read(&Memory::new(usual, header), usual, layout);
        if alone.is_none_or(|directory| directory.misfit() > WORST_MISFIT) {
            continue;
        }
        let mut addresses = vec![usual];
        if haystack.machine == Some(dialect) {
            addresses.extend(declared);
            addresses.extend(implied_addresses(&haystack.bytes[offset..], layout));
        }
        for address in addresses {
            let Some(reading) = Reading::new(dialect, haystack.memory(offset, address), address)
            else {
                continue;
            };
            let is_sure = address == usual && declared == Some(usual);
            if reading.is_credible(is_sure)
                && best.as_ref().is_none_or(|best| reading.rank(medium) > best.rank(medium))
            {
                let is_displaced = declared.is_some_and(|declared| declared != address);
                best = Some(Reading { is_displaced, ..reading });
            }
        }
    }
    best
}

/// The addresses at which a header could lie. The first rule's bytecode follows the header, so the
/// first entry of the response table, some way further on, holds the address of the header's end.
fn implied_addresses(from_header: &[u8], layout: &Layout) -> Vec<usize> {
    const MOST: usize = 8;
    let word = |offset: usize| {
        Some(usize::from(u16::from_le_bytes(*from_header.get(offset..)?.first_chunk()?)))
    };
    let len = layout.header_len();
    let response = word(layout.pointer_offset(0)).unwrap_or(0);
    let agrees =
        |distance: &usize| *distance == 0 || word(len + distance + 2) == Some(response - distance);
    let distances = (0..response.min(from_header.len())).filter(agrees).take(MOST);
    distances.filter_map(|distance| (response - distance).checked_sub(len)).collect()
}

impl Reading {
    fn new(dialect: Dialect, memory: Memory, address: usize) -> Option<Self> {
        let definition = dialect.definition();
        let directory = Directory::read(&memory, address, definition.layout)?;
        let terminator = definition.charset.end ^ definition.charset.mask;
        let follows_text = |table: &&Table| {
            directory.address(**table).checked_sub(1).and_then(|last| memory.byte(last))
                == Some(terminator)
        };
        let texts_end = definition.layout.counted_tables().iter().filter(follows_text).count() >= 3;
        let signs = directory.witnesses(&memory)
            + usize::from(texts_end)
            + usize::from(starts_with_bytecode(&memory, &directory));
        Some(Self { dialect, memory, directory, signs, texts_end, is_displaced: false })
    }

    fn is_at_usual_address(&self) -> bool {
        self.directory.header.start == self.dialect.definition().header_address
    }

    fn rank(&self, medium: Option<Dialect>) -> impl Ord {
        let suits_medium = medium == Some(self.dialect);
        (self.signs, Reverse(self.directory.misfit()), suits_medium, self.is_at_usual_address())
    }

    /// `is_sure` says that the medium itself puts the header at the machine's usual address.
    fn is_credible(&self, is_sure: bool) -> bool {
        let fits = match (self.directory.misfit(), self.is_at_usual_address()) {
            // No more than this is left of a database that is cut off early.
            (0, true) if is_sure => return true,
            (0, true) => self.signs >= 3 || starts_with_bytecode(&self.memory, &self.directory),
            (..=WORST_MISFIT, true) => self.signs >= 3,
            (..=WORST_MISFIT, false) => self.signs >= 4 && self.texts_end,
            _ => false,
        };
        fits && placement::has_packed_items(
            &self.directory,
            &self.memory,
            self.dialect.definition(),
        )
    }
}

fn starts_with_bytecode(memory: &Memory, directory: &Directory) -> bool {
    let (response, end) = (directory.address(Table::Response), directory.header.end);
    response == end || memory.word(response + 2) == Some(end)
}

fn lift(reading: &Reading) -> Item {
    let Reading { memory, directory, dialect, .. } = reading;
    let directory =
        placement::settled(directory, memory, dialect.definition(), &[directory.header.end]);
    let mut lifter = Lifter::new(memory, &directory, dialect.interpreter());
    lifter.read_colours();
    lifter.read_tables();
    lifter.explain_early_end();
    if reading.dialect == Dialect::Oric {
        lifter.report_lost_bits();
    }
    if reading.is_displaced
        && let Some(error) = lifter.diagnostics.iter_mut().find(|fault| fault.is_error())
    {
        error.notes.push(
            "the database is not where its program loads it, so the program may be crunched; \
             load it in an emulator and take a snapshot"
                .to_owned(),
        );
    }
    lifter.finish()
}

impl Lifter<'_> {
    /// Warns of Oric letters with a wrong top bit, which are mended here but skipped by the
    /// original.
    fn report_lost_bits(&mut self) {
        let charset = self.definition.charset;
        let is_mended = |address: &usize| {
            let code = self.memory.byte(*address).map(|byte| usize::from(byte ^ charset.mask));
            code.is_some_and(|code| matches!(charset.meanings[code], Meaning::Also(_)))
        };
        let spans = self.game.texts().filter_map(|(id, _)| Some((id, self.spans.get(id.into())?)));
        let mut mended =
            spans.flat_map(|(id, span)| span.range().filter(is_mended).map(move |at| (id, at)));
        let Some((id, address)) = mended.next() else { return };
        let message =
            format!("bit 7 is wrong in {} of text", counted(1 + mended.count(), "character"));
        self.diagnostics.push(
            Diagnostic::warning("damaged-character", message)
                .about(Entity::from(id))
                .at(address..address + 1, format!("the first is in {}", Entity::from(id)))
                .with_note(
                    "the original interpreter skips such a character; here the bit is put right",
                ),
        );
    }
}
