//! Looks for every machine's databases in the files of a medium, or in a file of no known kind.

use super::lifter::{checksum_warning, wrong_dialect};
use super::{bbc, narrow, ql, spectrum};
use crate::diag::{Diagnostic, Severity};
use crate::front::Item;
use crate::ir::{Dialect, Memory, Origin};
use crate::media::{File, Form, Store, TapeBlock};

/// A medium with more databases than this is read only so far.
pub(super) const MOST_DATABASES: usize = 64;
/// How many likely headers in one file are looked at closely.
pub(super) const MOST_HEADERS: usize = 256;
const MEMORY_END: usize = 0x1_0000;

/// Some bytes, with what is known about them.
#[derive(Clone, Copy)]
pub(super) struct Haystack<'a> {
    pub(super) bytes: &'a [u8],
    /// Where the first byte loads. A program may move itself, so this is only the first guess.
    pub(super) address: Option<usize>,
    /// The machine that the medium or the user names.
    pub(super) machine: Option<Dialect>,
}

impl Haystack<'_> {
    /// The memory of a machine in which the byte at an offset has an address.
    pub(super) fn memory(&self, offset: usize, address: usize) -> Memory {
        let skipped = offset.saturating_sub(address);
        let base = address - (offset - skipped);
        let end = self.bytes.len().min(skipped + MEMORY_END.saturating_sub(base));
        Memory::new(base, &self.bytes[skipped..end])
    }

    fn games(self, asked: Option<Dialect>) -> Vec<Item> {
        let mut items = [narrow::find, bbc::find, ql::find]
            .into_iter()
            .flat_map(|find| find(self))
            .collect::<Vec<_>>();
        for item in &mut items {
            let found = item.game().map(|game| game.dialect());
            if let Some((asked, found)) = asked.zip(found).filter(|(asked, found)| asked != found) {
                item.diagnostics.push(wrong_dialect(asked, found));
            }
        }
        // A Spectrum +3's disk looks like a CPC's.
        items.extend(spectrum::from_raw(self.bytes, asked));
        items
    }
}

pub(super) fn from_raw(bytes: &[u8], asked: Option<Dialect>) -> Vec<Item> {
    Haystack { bytes, address: None, machine: asked }.games(asked)
}

/// Some CPC tapes have a loader that reads the Spectrum's kind of block.
pub(super) fn from_foreign_blocks(blocks: &[TapeBlock<'_>], asked: Option<Dialect>) -> Vec<Item> {
    blocks.iter().flat_map(|block| from_raw(block.payload(), asked)).take(MOST_DATABASES).collect()
}

pub(super) fn from_store(store: &Store<'_>, asked: Option<Dialect>) -> Vec<Item> {
    let machine = Dialect::usual_on(store.machine);
    let in_file = |file: &File<'_>| {
        let mut items =
            Haystack { bytes: &file.bytes, address: file.address, machine }.games(asked);
        items.retain(|item| file.listed || item.error_count() == 0);
        items.iter_mut().for_each(|item| item.diagnostics.extend(remarks(file)));
        items
    };
    let mut items: Vec<Item> = store.files.iter().flat_map(in_file).take(MOST_DATABASES).collect();
    match &store.form {
        // Other databases in a machine's memory are what a loader left behind.
        Form::Snapshot => {
            items.sort_by_key(|item| !is_in_place(item));
            items.truncate(1);
        }
        // Bytes outside any file may be in the wrong order, so only a sound database counts.
        Form::Disk { surface, .. } if items.is_empty() => {
            items = Haystack { bytes: surface, address: None, machine }.games(asked);
            items.retain(|item| item.error_count() == 0);
        }
        // What a player would run comes before its author's working copy.
        _ => items.sort_by_key(bbc::is_bare),
    }
    items
}

/// Whether a database lies in a snapshot where its pointers say, so that no byte was moved.
fn is_in_place(item: &Item) -> bool {
    matches!(&item.provenance.origin, Origin::Memory(memory) if memory.addresses() == (0..MEMORY_END))
}

fn remarks(file: &File<'_>) -> impl Iterator<Item = Diagnostic> {
    let unlisted = (!file.listed).then(|| {
        let message = format!(
            "this game is in a file at {} that the disk's directory does not list",
            file.name
        );
        Diagnostic::new(Severity::Note, "unlisted-file", message)
    });
    unlisted.into_iter().chain(file.bad_block.map(checksum_warning))
}
