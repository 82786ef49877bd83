//! Finds Quill databases in a snapshot, tape or disk, and lifts them: reads them into the IR. A
//! database is a game's data, which is a header of pointers and then tables of texts, words and
//! rules.

mod bbc;
mod counts;
mod dictionary;
mod directory;
mod haystack;
mod items;
mod lifter;
mod narrow;
mod placement;
mod ql;
mod rules;
mod search;
mod spectrum;
mod tables;

pub(super) use narrow::has_unplaced_database;
pub(super) use spectrum::has_interpreter;

use super::{Found, Item, Rejection, Request};
use crate::diag::Diagnostic;
use crate::media::{Contents, Form, MediaError, Medium, Store, sna};

/// Lifts every game in a medium. Returns `Ok(None)` if it holds no database.
pub(super) fn load(medium: &Medium<'_>, request: &Request<'_>) -> Result<Option<Found>, Rejection> {
    let container = match medium.contents {
        Contents::Raw(bytes) if spectrum::is_cut_off_snapshot(bytes) => {
            return load(&sna::cut_off(bytes), request);
        }
        Contents::Raw(_) => "bare database",
        _ => medium.kind,
    };
    let (mut items, limit) = search::search(medium.kind, &medium.contents, request.dialect);
    if items.is_empty() {
        return limit.map_or(Ok(None), |limit| Err(limit.into()));
    }
    keep_distinct(&mut items);
    for fault in medium.fault.iter().chain(&limit) {
        account_for(fault, medium, &mut items, request.salvage)?;
    }
    Ok(Some(Found { container, items }))
}

/// Identical databases in one file are one game.
fn keep_distinct(items: &mut Vec<Item>) {
    for item in std::mem::take(items) {
        match items.iter_mut().find(|kept| kept.content == item.content) {
            Some(kept) if item.diagnostics.len() < kept.diagnostics.len() => *kept = item,
            Some(_) => {}
            None => items.push(item),
        }
    }
}

/// Turns a medium's fault into a warning if a whole game lies before the cut in a tape, or beside
/// a broken file on a disk. Otherwise only `--salvage` accepts the medium.
fn account_for(
    fault: &MediaError,
    medium: &Medium<'_>,
    items: &mut [Item],
    salvage: bool,
) -> Result<(), Rejection> {
    let may_spare_games = match &medium.contents {
        Contents::Snapshot(_) | Contents::Store(Store { form: Form::Snapshot, .. }) => false,
        Contents::Store(Store { form: Form::Disk { .. }, .. }) => {
            matches!(fault, MediaError::NoSector { .. })
        }
        _ => true,
    };
    let whole_game = may_spare_games && items.iter().any(|item| item.error_count() == 0);
    if !whole_game && !salvage && !matches!(fault, MediaError::Limit { .. }) {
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
