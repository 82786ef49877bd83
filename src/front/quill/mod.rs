//! Finds Quill databases in a medium and lifts them.

mod bbc;
mod counts;
mod dictionary;
mod directory;
mod items;
mod lifter;
mod narrow;
mod placement;
mod ql;
mod rules;
mod spectrum;
mod store;
mod tables;

pub(super) use narrow::has_unplaced_database;

use super::{Found, Item, Rejection, Request};
use crate::diag::Diagnostic;
use crate::media::{Contents, Form, MediaError, Medium, Store, sna};

/// Returns `Ok(None)` if the medium holds no database.
pub(super) fn load(medium: &Medium<'_>, request: &Request<'_>) -> Result<Option<Found>, Rejection> {
    let (container, mut items) = match &medium.contents {
        Contents::SpectrumMemory(memory) => {
            (medium.kind, Vec::from_iter(spectrum::from_memory(memory, request.dialect)))
        }
        Contents::Tape(blocks) => {
            let items = spectrum::from_tape(blocks, request.dialect);
            (
                medium.kind,
                if items.is_empty() {
                    store::from_foreign_blocks(blocks, request.dialect)
                } else {
                    items
                },
            )
        }
        Contents::Store(files) => (medium.kind, store::from_store(files, request.dialect)),
        Contents::Raw(bytes) if spectrum::is_cut_off_snapshot(bytes) => {
            return load(&sna::cut_off(bytes), request);
        }
        Contents::Raw(bytes) => ("bare database", store::from_raw(bytes, request.dialect)),
    };
    if let Some(fault) = medium.fault.as_ref().filter(|_| !items.is_empty()) {
        account_for(fault, medium, &mut items, request.salvage)?;
    }
    Ok((!items.is_empty()).then_some(Found { container, items }))
}

/// A tape may hold whole games before the cut, and a disk beside a broken file. Otherwise only
/// `--salvage` reads a faulty medium.
fn account_for(
    fault: &MediaError,
    medium: &Medium<'_>,
    items: &mut [Item],
    salvage: bool,
) -> Result<(), Rejection> {
    let may_spare_games = match &medium.contents {
        Contents::SpectrumMemory(_) | Contents::Store(Store { form: Form::Snapshot, .. }) => false,
        Contents::Store(Store { form: Form::Disk { .. }, .. }) => {
            matches!(fault, MediaError::NoSector { .. })
        }
        _ => true,
    };
    let whole_game = may_spare_games && items.iter().any(|item| item.error_count() == 0);
    if !whole_game && !salvage {
        return Err(Rejection::may_hide_game(format!(
            "{fault}; it holds a Quill game, and --salvage reads what there is of it"
        )));
    }
    if let Some(last) = items.last_mut() {
        last.diagnostics
            .insert(0, Diagnostic::warning("incomplete-file", format!("this is {fault}")));
    }
    Ok(())
}
