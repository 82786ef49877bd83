//! Quote files, in the shapes that people keep them in.

mod attribution;
mod columns;
mod detect;
mod fold;
mod json;
mod kindle;
mod paste;
mod prose;
mod table;

use std::ops::Range;
use std::sync::Arc;

use super::{Content, Found, Item, Rejection, Request, text_file};
use crate::diag::Diagnostic;
use crate::ir::{Origin, Provenance, Puzzle, PuzzleSet};
use attribution::Leniency;

/// In one file. It bounds the memory that a file of very short lines takes.
pub(super) const MOST_QUOTES: usize = 500_000;

/// How to read quote files.
#[derive(Clone, Debug, Default)]
pub(crate) struct QuoteOptions {
    /// Overrides what the content suggests.
    pub(crate) shape: Option<Shape>,
    /// A name, or a number from 1.
    pub(crate) quote_column: Option<String>,
    pub(crate) author_column: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Cipher,
    Fortune,
    Lines,
    Csv,
    Json,
    Kindle,
    Cpz,
}

impl Shape {
    pub(crate) const ALL: [Self; 7] =
        [Self::Cipher, Self::Fortune, Self::Lines, Self::Csv, Self::Json, Self::Kindle, Self::Cpz];

    fn name_and_container(self) -> (&'static str, &'static str) {
        match self {
            Self::Cipher => ("cipher", "list of quotes in Cipher's form"),
            Self::Fortune => ("fortune", "fortune file"),
            Self::Lines => ("lines", "list of quotes, one a line"),
            Self::Csv => ("csv", "table of quotes"),
            Self::Json => ("json", "JSON file of quotes"),
            Self::Kindle => ("kindle", "Kindle clippings file"),
            Self::Cpz => ("cpz", "Cipher puzzle file"),
        }
    }

    /// The name that `--from` takes.
    pub(crate) fn name(self) -> &'static str {
        self.name_and_container().0
    }
}

/// Returns `Ok(None)` for a file that is something else.
pub(super) fn load(bytes: &[u8], request: &Request<'_>) -> Result<Option<Found>, Rejection> {
    let options = request.quotes;
    let only_quotes = !request.wanted.games && !request.wanted.words;
    // Naming a file to a command that takes games as well does not say that it holds quotes.
    let vouched = request.named && (only_quotes || options.shape.is_some());
    if !(vouched && options.shape.is_some()) && detect::is_ruled_out(bytes, request, vouched) {
        return Ok(None);
    }
    let Some(text) = text_file::decode(bytes).map(Arc::<str>::from) else {
        return vouched.then(|| detect::stray_nul(bytes)).flatten().map_or(Ok(None), Err);
    };
    let shape = options.shape.unwrap_or_else(|| detect::shape(&text, request));
    let mut quotes = Quotes::default();
    let read = match shape {
        Shape::Csv => table::read(&text, options, &mut quotes),
        Shape::Json => json::read(&text, options, &mut quotes),
        Shape::Cpz => return Ok(None),
        _ => {
            read_text(shape, &text, &mut quotes);
            Ok(())
        }
    };
    let is_trusted = vouched || options.shape.is_some() || options.quote_column.is_some();
    let doubt = match read {
        Err(UnknownColumn(reason)) => reason,
        Ok(()) if quotes.set.puzzles.is_empty() && quotes.diagnostics.is_empty() => {
            return Ok(None);
        }
        Ok(()) if is_trusted || detect::is_convincing(shape, &text, &quotes.set) => {
            return quotes.finish(shape, text).map(Some);
        }
        Ok(()) => "a text file that does not look like quotes; name it, or give --from".into(),
    };
    if only_quotes || is_trusted { Err(Rejection::passed_over(doubt)) } else { Ok(None) }
}

fn read_text(shape: Shape, text: &str, quotes: &mut Quotes) {
    match shape {
        Shape::Fortune => prose::read_fortunes(text, quotes),
        Shape::Kindle => kindle::read(text, quotes),
        Shape::Lines => prose::read_lines(text, quotes),
        _ => prose::read_paragraphs(text, quotes),
    }
}

/// Says which columns a table or a JSON file has, and how to choose one.
struct UnknownColumn(String);

/// What has been read of one file.
#[derive(Default)]
struct Quotes {
    set: PuzzleSet,
    diagnostics: Vec<Diagnostic>,
    /// Whether entries past the limit were met.
    overflowed: bool,
}

impl Quotes {
    fn add(&mut self, place: Range<usize>, quote: &str, author: &str) {
        if self.has_room() {
            self.push(place, &fold::fold(quote), &fold::fold(author));
        }
    }

    /// Adds a text that may end in its author's name.
    fn add_joined(&mut self, place: Range<usize>, text: &str, leniency: Leniency) {
        if self.has_room() {
            let text = fold::fold(text);
            let (quote, author) = attribution::split(&text, leniency).unwrap_or((&text, ""));
            self.push(place, quote, author);
        }
    }

    fn add_stray(&mut self, place: Range<usize>, reason: &'static str) {
        if self.has_room() {
            self.set.strays.push((place.into(), reason));
        }
    }

    fn has_room(&mut self) -> bool {
        self.overflowed |= self.set.puzzles.len() + self.set.strays.len() >= MOST_QUOTES;
        !self.overflowed
    }

    fn push(&mut self, place: Range<usize>, quote: &str, author: &str) {
        // Emphasis may stand around the dash and the name, or the name alone.
        let author = attribution::bare_name(fold::without_emphasis(author));
        let author = match fold::without_emphasis(author) {
            "" => String::new(),
            name => [Puzzle::AUTHOR_DASHES, &fold::romanised(name)].concat(),
        };
        let quote = attribution::without_enclosing_marks(fold::without_emphasis(quote)).into();
        self.set.puzzles.push(Puzzle { quote, author: author.into(), ..Puzzle::default() });
        self.set.places.push(place.into());
    }

    fn finish(self, shape: Shape, text: Arc<str>) -> Result<Found, Rejection> {
        if self.overflowed {
            let reason = format!("it has more than the limit of {MOST_QUOTES} quotes; divide it");
            return Err(Rejection::unreadable(reason));
        }
        Ok(found(shape.name_and_container().1, self.set, text, self.diagnostics))
    }
}

pub(super) fn found(
    container: &'static str,
    set: PuzzleSet,
    text: Arc<str>,
    diagnostics: Vec<Diagnostic>,
) -> Found {
    let provenance = Provenance { origin: Origin::Text(text), ..Provenance::default() };
    Found {
        container,
        items: vec![Item { content: Content::Puzzles(set), provenance, diagnostics }],
    }
}

/// Each line without its end, and where it stands.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> + Clone {
    text.split_terminator('\n').scan(0, |start, line| {
        let place = *start..*start + line.len();
        *start = place.end + 1;
        Some((place, line))
    })
}

/// The stretches between separating lines, trimmed. Empty ones are left out.
fn entries(text: &str, is_separator: fn(&str) -> bool) -> impl Iterator<Item = Range<usize>> {
    let separators = lines(text).filter(move |(_, line)| is_separator(line));
    let ends = separators.map(|(place, _)| place).chain(std::iter::once(text.len()..text.len()));
    ends.scan(0, |start, end| Some(trimmed(text, std::mem::replace(start, end.end)..end.start)))
        .filter(|place| !place.is_empty())
}

fn trimmed(text: &str, place: Range<usize>) -> Range<usize> {
    let rest = text[place.clone()].trim_start();
    let start = place.end - rest.len();
    start..start + rest.trim_end().len()
}
