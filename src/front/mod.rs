//! Front ends: from the bytes of a file to the IR.

pub(crate) mod cpz;
pub(crate) mod file_type;
mod identify;
mod infocom;
mod quill;
pub(crate) mod quotes;
mod rejection;
mod scan;
mod source;
pub(crate) mod text_file;

pub(crate) use rejection::{Cause, Rejection, Verdict};

use crate::diag::Diagnostic;
use crate::ir::{Dialect, Game, Provenance, PuzzleSet, Subject, WordList};
use crate::media;

/// What to look for in a file, and how to read it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request<'a> {
    pub(crate) wanted: Wanted,
    /// Without its folder. Content decides what a file is; this only helps to explain a failure.
    pub(crate) file_name: &'a str,
    /// Whether the user named the file, and so says that it is of some use.
    pub(crate) named: bool,
    /// Overrides the interpreter of a database that can run on it.
    pub(crate) dialect: Option<Dialect>,
    /// Whether to read what there is of a cut-off file.
    pub(crate) salvage: bool,
    pub(crate) quotes: &'a quotes::QuoteOptions,
}

impl Request<'_> {
    /// Without its dot, or empty.
    pub(crate) fn extension(&self) -> &str {
        extension(self.file_name)
    }
}

/// The extension of a file's name without its dot, or nothing.
pub(crate) fn extension(file_name: &str) -> &str {
    file_name.rsplit_once('.').map_or("", |(_, extension)| extension)
}

/// The kinds of content that a command can use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Wanted {
    pub(crate) games: bool,
    pub(crate) words: bool,
    pub(crate) puzzles: bool,
}

impl Wanted {
    pub(crate) const GAMES: Self = Self { games: true, words: false, puzzles: false };
    pub(crate) const ALL: Self = Self { games: true, words: true, puzzles: true };
}

/// What a file holds.
#[derive(Debug)]
pub(crate) struct Found {
    /// The kind of file, without an article: `48K .sna snapshot`.
    pub(crate) container: &'static str,
    /// At least one, in the order of the medium.
    pub(crate) items: Vec<Item>,
}

/// One game, word list or collection, as much of it as could be read.
#[derive(Debug)]
pub(crate) struct Item {
    pub(crate) content: Content,
    pub(crate) provenance: Provenance,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) enum Content {
    Game(Box<Game>),
    Words(WordList),
    Puzzles(PuzzleSet),
}

impl Content {
    pub(crate) fn subject(&self) -> Subject<'_> {
        match self {
            Self::Game(game) => Subject::Game(game),
            Self::Words(words) => Subject::Words(words),
            Self::Puzzles(puzzles) => Subject::Puzzles(puzzles),
        }
    }

    /// As reports name it.
    pub(crate) fn noun(&self) -> &'static str {
        match self {
            Self::Game(_) => "game",
            Self::Words(_) => "story",
            Self::Puzzles(_) => "puzzles",
        }
    }
}

impl Item {
    pub(crate) fn game(&self) -> Option<&Game> {
        match &self.content {
            Content::Game(game) => Some(game),
            _ => None,
        }
    }

    pub(crate) fn error_count(&self) -> usize {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count()
    }
}

/// Recognises a file by its content and lifts everything in it that was asked for.
pub(crate) fn load(bytes: &[u8], request: &Request<'_>) -> Result<Found, Rejection> {
    if bytes.is_empty() {
        return Err(Rejection::holds_nothing("an empty file").because(Cause::Empty));
    }
    let Wanted { games, words, puzzles } = request.wanted;
    // Those with the surest signs go first. Any text could be taken for quotes.
    let as_text = |load: FrontEnd| match bytes.len() > LARGE_TEXT {
        // Decoding is slow, so a large file must first show promise in a sample.
        true if matches!(load(&bytes[..TEXT_SAMPLE], request), Ok(None)) => Ok(None),
        _ => load(bytes, request),
    };
    if puzzles && let Some(found) = as_text(cpz::load)? {
        return Ok(found);
    }
    if words && let Some(found) = infocom::load(bytes, request)? {
        return Ok(found);
    }
    if games && let Some(found) = as_text(source::load)? {
        return Ok(found);
    }
    let medium = games.then(|| media::open(bytes, request.extension())).transpose()?;
    if let Some(medium) = &medium
        && let Some(found) = quill::load(medium, request)?
    {
        return Ok(found);
    }
    if puzzles && let Some(found) = as_text(quotes::load)? {
        return Ok(found);
    }
    Err(identify::rejection(bytes, medium, request))
}

/// Returns `Ok(None)` for a file that is not its own.
type FrontEnd = fn(&[u8], &Request<'_>) -> Result<Option<Found>, Rejection>;

const LARGE_TEXT: usize = 2 << 20;
const TEXT_SAMPLE: usize = 256 << 10;
