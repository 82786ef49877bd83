//! Looks for every machine's databases in a medium, within the limits on one file.

use super::haystack::{Finder, Haystack, MEMORY_END};
use super::lifter::{checksum_warning, wrong_dialect};
use super::{bbc, narrow, ql, spectrum};
use crate::diag::{Diagnostic, Severity};
use crate::front::Item;
use crate::ir::{Dialect, Machine, Origin};
use crate::media::{Contents, File, Form, MediaError, Store};

const MOST_GAMES: usize = 256;
/// How many places that pass a quick test for a header are looked at closely.
const MOST_HEADERS: usize = 4096;
/// Each is tried on every medium. A Spectrum +3's disk, for one, looks like a CPC's.
const FINDERS: [Finder; 4] = [narrow::FINDER, bbc::FINDER, ql::FINDER, spectrum::FINDER];

/// The games in a medium, and the limit that ended the search early, if one did.
pub(super) fn search(
    kind: &'static str,
    contents: &Contents<'_>,
    asked: Option<Dialect>,
) -> (Vec<Item>, Option<MediaError>) {
    let mut search = Search { asked, headers: 0, games: 0 };
    let mut items = search.in_contents(contents);
    let limit = match items.len().max(search.games) > MOST_GAMES {
        true => Some((MOST_GAMES, "games")),
        false => {
            (search.headers > MOST_HEADERS).then_some((MOST_HEADERS, "likely database headers"))
        }
    };
    items.truncate(MOST_GAMES);
    (items, limit.map(|(most, things)| MediaError::Limit { kind, most, things }))
}

/// Counts what has been looked at and found so far.
struct Search {
    asked: Option<Dialect>,
    headers: usize,
    games: usize,
}

impl Search {
    fn in_contents(&mut self, contents: &Contents<'_>) -> Vec<Item> {
        let asked = self.asked;
        let in_snapshot = |snapshot| spectrum::from_snapshot(snapshot, asked);
        match contents {
            Contents::Snapshot(snapshot) => Vec::from_iter(in_snapshot(snapshot)),
            Contents::Snapshots(snapshots) => snapshots.iter().filter_map(in_snapshot).collect(),
            Contents::Tape(blocks) => match spectrum::from_tape(blocks, asked, MOST_GAMES + 1) {
                // Some CPC tapes have a loader that reads the Spectrum's kind of block.
                items if items.is_empty() => blocks
                    .iter()
                    .flat_map(|block| self.in_bytes(block.payload(), None, asked))
                    .collect(),
                items => items,
            },
            Contents::Store(store) => self.in_store(store),
            Contents::Raw(bytes) => self.in_bytes(bytes, None, asked),
        }
    }

    fn in_bytes(
        &mut self,
        bytes: &[u8],
        address: Option<usize>,
        machine: Option<Dialect>,
    ) -> Vec<Item> {
        let (haystack, mut items) =
            (Haystack { bytes, address, machine, asked: self.asked }, Vec::new());
        for finder in FINDERS {
            for offset in (finder.headers)(bytes) {
                self.headers += 1;
                if self.headers > MOST_HEADERS || self.games > MOST_GAMES {
                    return items;
                }
                let Some(mut item) = (finder.lift)(haystack, offset) else { continue };
                // A Spectrum's database can run on several interpreters, and its finder has chosen.
                if let Some((asked, game)) = self.asked.zip(item.game())
                    && game.dialect() != asked
                    && game.dialect().machine().id != Machine::Spectrum
                {
                    item.diagnostics.push(wrong_dialect(asked, game.dialect()));
                }
                self.games += 1;
                items.push(item);
            }
        }
        items
    }

    fn in_store(&mut self, store: &Store<'_>) -> Vec<Item> {
        let machine = Dialect::usual_on(store.machine);
        let in_file = |file: &File<'_>| {
            let mut items = self.in_bytes(&file.bytes, file.address, machine);
            items.retain(|item| file.listed || item.error_count() == 0);
            for item in &mut items {
                item.diagnostics.extend(remarks(file));
                item.provenance.stored_name =
                    Some(file.name.clone()).filter(|name| file.listed && !name.is_empty());
            }
            items
        };
        let mut items: Vec<Item> = store.files.iter().flat_map(in_file).collect();
        match &store.form {
            // Other databases in a machine's memory are what a loader left behind.
            Form::Snapshot => {
                items.sort_by_key(|item| !is_in_place(item));
                items.truncate(1);
            }
            // Bytes outside any file may be in the wrong order, so only a sound database counts.
            Form::Disk { surface, .. } if items.is_empty() => {
                items = self.in_bytes(surface, None, machine);
                items.retain(|item| item.error_count() == 0);
            }
            // What a player would run comes before its author's working copy.
            _ => items.sort_by_key(bbc::is_bare),
        }
        items
    }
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
