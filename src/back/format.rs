//! The table of output formats: the name, the files and the back end of each.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use super::{EmitError, Emitted, Job};
use super::{cpz, html, inform, iqrun, kiwi, listing, pack, png, source, transcript, web, xml, z5};
use crate::ir::{Game, Origin, PuzzleSet, Subject, WordList};

/// Something that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A version 5 Z-machine story.
    Z5,
    /// Inform 6 source that needs no library.
    Inform,
    /// XML, with UnQuill's elements.
    Xml,
    /// A text listing, in UnQuill's layout.
    Listing,
    /// The listing with tagged text.
    Zxml,
    /// The listing with tagged text and the screen's line breaks.
    ZxmlBr,
    /// The words of a game or a story, one a line.
    Kiwi,
    /// The editable `.sce` form.
    Source,
    /// A Spectrum or CPC snapshot.
    Sna,
    /// A Spectrum tape.
    Tap,
    /// A Commodore 64 snapshot.
    Vsf,
    /// A folder of pictures.
    Png,
    /// One page for browsing a game, or a sheet of puzzles to print.
    Html,
    /// What a game prints for each command script.
    Transcript,
    /// A Cipher puzzle collection.
    Cpz,
    /// One page for playing a game in a browser.
    Web,
    /// The rules, rooms and messages that no command script reaches.
    Coverage,
}

/// What a format's files are like.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Files {
    Text,
    Binary,
    /// Binary files, in a folder named after the game.
    Folder,
}

/// What a format does with a game that was read with errors.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Damage {
    /// The output can be played, and would misbehave.
    Refused,
    /// The output only describes the game, so it shows what could be read.
    Shown,
}

/// The back end for one kind of subject.
#[derive(Clone, Copy)]
enum Writer {
    Game(fn(&Game, &Job<'_>) -> Result<Emitted, EmitError>),
    Words(fn(&WordList) -> Result<Emitted, EmitError>),
    Puzzles(fn(&PuzzleSet, &Job<'_>) -> Result<Emitted, EmitError>),
}

/// A format, its name for `--to`, its extension, and how it is written.
struct Row(Format, &'static str, &'static str, Files, Damage, &'static [Writer]);

#[rustfmt::skip]
const TABLE: &[Row] = {
    use {Damage::*, Files::*, Format::*, Writer::*};
    &[
        Row(Z5,         "z5",         "z5",         Binary, Refused, &[Game(story)]),
        Row(Inform,     "inform",     "inf",        Text,   Refused, &[Game(inform::emit)]),
        Row(Xml,        "xml",        "xml",        Text,   Shown,   &[Game(xml::emit)]),
        Row(Listing,    "listing",    "txt",        Text,   Shown,   &[Game(|game, job| listing::emit(game, Listing, job))]),
        Row(Zxml,       "zxml",       "zxml",       Text,   Shown,   &[Game(|game, job| listing::emit(game, Zxml, job))]),
        Row(ZxmlBr,     "zxml-br",    "br.zxml",    Text,   Shown,   &[Game(|game, job| listing::emit(game, ZxmlBr, job))]),
        Row(Kiwi,       "kiwi",       "words",      Text,   Shown,   &[Words(kiwi::emit), Game(|game, _| kiwi::emit(&WordList::of_game(game)))]),
        Row(Source,     "source",     "sce",        Text,   Refused, &[Game(source::emit)]),
        Row(Sna,        "sna",        "sna",        Binary, Refused, &[Game(|game, job| pack::emit(game, Sna, job))]),
        Row(Tap,        "tap",        "tap",        Binary, Refused, &[Game(|game, job| pack::emit(game, Tap, job))]),
        Row(Vsf,        "vsf",        "vsf",        Binary, Refused, &[Game(|game, job| pack::emit(game, Vsf, job))]),
        Row(Png,        "png",        "png",        Folder, Shown,   &[Game(png::emit)]),
        Row(Html,       "html",       "html",       Text,   Shown,   &[Game(html::emit), Puzzles(cpz::emit_sheet)]),
        Row(Transcript, "transcript", "transcript", Text,   Refused, &[Game(transcript::emit)]),
        Row(Cpz,        "cpz",        "cpz",        Text,   Shown,   &[Puzzles(cpz::emit)]),
        Row(Web,        "web",        "play.html",  Text,   Refused, &[Game(web::emit)]),
        Row(Coverage,   "coverage",   "coverage",   Text,   Refused, &[Game(transcript::emit_coverage)]),
    ]
};

/// Our own story, or with `--iqrun` the game joined to UnQuill's interpreter.
fn story(game: &Game, job: &Job<'_>) -> Result<Emitted, EmitError> {
    match &job.options.iqrun {
        Some(template) => iqrun::emit(game, template, job),
        None => z5::emit(game, job),
    }
}

/// Runs the back end that writes a subject in a format.
pub(crate) fn emit(
    format: Format,
    subject: Subject<'_>,
    job: &Job<'_>,
) -> Result<Emitted, EmitError> {
    match (format.writer(subject), subject) {
        (Some(Writer::Game(write)), Subject::Game(game)) => write(game, job),
        (Some(Writer::Words(write)), Subject::Words(words)) => write(words),
        (Some(Writer::Puzzles(write)), Subject::Puzzles(puzzles)) => write(puzzles, job),
        (_, Subject::Game(_)) => {
            Err(EmitError::NothingToWrite("it holds a game, and no quotes".into()))
        }
        _ => Err(EmitError::NothingToWrite(format!("it holds no game to write as {format}"))),
    }
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &{
        let (mut all, mut index) = ([Self::Z5; TABLE.len()], 0);
        while index < all.len() {
            all[index] = TABLE[index].0;
            assert!(all[index] as usize == index, "TABLE must be in the order of the variants");
            index += 1;
        }
        all
    };

    fn row(self) -> &'static Row {
        &TABLE[self as usize]
    }

    /// The name that `--to` takes.
    pub fn name(self) -> &'static str {
        self.row().1
    }

    /// The extension of its files, without the first dot.
    pub fn extension(self) -> &'static str {
        self.row().2
    }

    /// The format with the longest extension that a file's name ends in, in either case.
    pub(crate) fn of_file(path: &Path) -> Option<Self> {
        let name = path.as_os_str().as_encoded_bytes().to_ascii_lowercase();
        let ends_name = |format: &Self| {
            name.strip_suffix(format.extension().as_bytes())
                .is_some_and(|stem| stem.ends_with(b"."))
        };
        Self::ALL.iter().copied().filter(ends_name).max_by_key(|format| format.extension().len())
    }

    fn writer(self, subject: Subject<'_>) -> Option<Writer> {
        self.row().5.iter().copied().find(|writer| match subject {
            Subject::Game(_) => matches!(writer, Writer::Game(_)),
            Subject::Words(_) => matches!(writer, Writer::Words(_)),
            Subject::Puzzles(_) => matches!(writer, Writer::Puzzles(_)),
        })
    }

    /// Whether it can be written from this kind of subject.
    pub(crate) fn takes(self, subject: Subject<'_>) -> bool {
        self.writer(subject).is_some()
    }

    /// Whether its files go in a folder of their own.
    pub(crate) fn is_folder(self) -> bool {
        self.row().3 == Files::Folder
    }

    /// Whether it is made by playing the command scripts beside a game.
    pub(crate) fn plays_scripts(self) -> bool {
        matches!(self, Self::Transcript | Self::Coverage)
    }

    pub(crate) fn is_text(self) -> bool {
        self.row().3 == Files::Text
    }

    /// Whether it is written from an input with errors. A source with mistakes gives nothing.
    pub(crate) fn tolerates_errors_in(self, origin: &Origin) -> bool {
        self.row().4 == Damage::Shown && !matches!(origin, Origin::Text(_))
    }

    /// Whether a file with this extension can only be an earlier output, and not a user's own.
    pub(crate) fn is_plainly_output(self, bytes: &[u8]) -> bool {
        let start = &bytes[..bytes.len().min(512)];
        let mentions = |mark: &str| memchr::memmem::find(start, mark.as_bytes()).is_some();
        match self {
            Self::Z5 => z5::is_our_story(bytes),
            // Our listings have the heading of this one version of UnQuill, with this line end.
            Self::Listing => mentions("Generated by UnQuill 0.10.1\n"),
            Self::Inform | Self::Xml | Self::Html | Self::Web => {
                mentions("Generated by quillsmith")
            }
            Self::Zxml | Self::ZxmlBr | Self::Kiwi | Self::Transcript | Self::Coverage => true,
            Self::Source | Self::Sna | Self::Tap | Self::Vsf | Self::Cpz | Self::Png => false,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

/// A name that is not a format's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a format")]
pub struct UnknownFormat(String);

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        let found = Self::ALL.iter().find(|format| format.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| UnknownFormat(name.to_owned()))
    }
}
