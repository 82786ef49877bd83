//! Reads files of quotations, which become Cipher puzzles.
//!
//! A file's shape (JSON, Markdown, one quote a line…) is decided once, by the table in `shapes`.
//! That shape's reader hands each quote and its author to a [`Quotes`] collector.

mod attribution;
mod author_first;
mod collector;
mod columns;
mod fold;
mod fortune;
mod json;
mod kindle;
mod labelled;
mod list_marks;
mod markdown;
mod name_order;
mod not_quotes;
mod outline;
mod paragraphs;
mod plain_text;
mod review;
mod shapes;
mod stretches;
mod table;
mod wikiquote;
mod yaml;

use std::sync::Arc;

use super::{Cause, Content, Found, Item, Rejection, Request, text_file};
use crate::diag::Diagnostic;
use crate::ir::{Origin, Provenance, PuzzleSet};
pub(super) use collector::MOST_QUOTES;
use collector::{Quotes, Unclear};
pub(crate) use columns::Columns;
use plain_text::File;
pub(crate) use shapes::Shape;
pub(super) use stretches::lines;

/// How to read quote files.
#[derive(Clone, Debug, Default)]
pub(crate) struct QuoteOptions {
    /// Overrides what the content suggests.
    pub(crate) shape: Option<Shape>,
    pub(crate) columns: Columns,
}

/// Returns `Ok(None)` for a file that is something else.
pub(super) fn load(bytes: &[u8], request: &Request<'_>) -> Result<Option<Found>, Rejection> {
    let options = request.quotes;
    let only_quotes = !request.wanted.games && !request.wanted.words;
    // Naming a file to a command that takes games as well does not say that it holds quotes.
    let vouched = request.named && (only_quotes || options.shape.is_some());
    if !(vouched && options.shape.is_some()) {
        match not_quotes::advice(bytes, request) {
            Some(advice) if vouched => return Err(Rejection::unreadable(advice)),
            None if !not_quotes::is_ruled_out(bytes, request, vouched) => {}
            _ => return Ok(None),
        }
    }
    let Some(text) = text_file::decode(bytes).map(Arc::<str>::from) else {
        return vouched.then(|| not_quotes::stray_nul(bytes)).flatten().map_or(Ok(None), Err);
    };
    let file = File::new(&text, request.extension(), &options.columns);
    let shape = options.shape.unwrap_or_else(|| Shape::of(&file));
    let mut quotes = Quotes::default();
    let read = (shape.read)(&file, &mut quotes).and_then(|()| match options.shape {
        None if shape.is_free_text() => not_quotes::check_for_markup(&text, &quotes.set),
        _ => Ok(()),
    });
    quotes.settle_headings(&options.columns);
    let is_trusted = vouched || options.shape.is_some() || options.columns.quote.is_some();
    // A guess at authors must not make some other file pass for quotes.
    if is_trusted && options.columns.author.is_none() && !shape.has_place_for_authors() {
        quotes.settle_endings();
    }
    quotes.settle_remarks(&text);
    quotes.doubt_shared_ending();

    let doubt = match read {
        Err(Unclear(reason)) => reason,
        Ok(()) if quotes.set.puzzles.is_empty() && quotes.diagnostics.is_empty() => {
            if !vouched || text.trim().is_empty() {
                return Ok(None);
            }
            format!(
                "a text file, with no quotes when read as `{}`; choose another shape with --from, or put one quote on each line",
                shape.name()
            )
        }
        Ok(()) if !is_trusted && !shape.is_convincing(&text, &quotes.set) => {
            "a text file that does not look like quotes; name it, or give --from".into()
        }
        Ok(()) if quotes.overflowed || file.has_too_many_lines() => {
            let reason = format!("it has more than the limit of {MOST_QUOTES} quotes; divide it");
            return Err(Rejection::unreadable(reason).because(Cause::TooLarge));
        }
        Ok(()) => {
            let text = Arc::clone(&text);
            return Ok(Some(found(shape.description, quotes.set, text, quotes.diagnostics)));
        }
    };
    match only_quotes || is_trusted {
        true => Err(Rejection::passed_over(doubt).because(Cause::Text)),
        false => Ok(None),
    }
}

pub(super) fn found(
    container: &'static str,
    set: PuzzleSet,
    text: Arc<str>,
    diagnostics: Vec<Diagnostic>,
) -> Found {
    let provenance = Provenance { origin: Origin::Text(text), ..Provenance::default() };
    let item = Item { content: Content::Puzzles(set), provenance, diagnostics };
    Found { container, items: vec![item] }
}
