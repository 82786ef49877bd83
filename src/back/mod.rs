//! Back ends: from the IR to the bytes of each output.

pub(crate) mod cpz;
mod data_url;
mod format;
pub(crate) mod html;
mod inform;
pub(crate) mod iqrun;
pub(crate) mod kiwi;
mod labels;
pub(crate) mod listing;
pub(crate) mod pack;
pub(crate) mod png;
mod source;
pub(crate) mod transcript;
mod typeface;
mod web;
pub(crate) mod xml;
pub(crate) mod z5;

pub(crate) use format::emit;
pub use format::{Format, UnknownFormat};

use std::path::Path;

use crate::diag::Diagnostic;
use crate::ir::Provenance;
use crate::play::PlayOptions;

/// What a back end may read besides its subject, which is the game, word list or puzzles to write.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    /// From `NAME.toml`, or else the input's name without its folder or extension.
    pub(crate) title: &'a str,
    /// Whether the title is from `NAME.toml`, so that no better one need be guessed.
    pub(crate) is_title_stated: bool,
    /// The input's name, as messages give it. Only what follows its folder may go into an output.
    pub(crate) input_name: &'a str,
    /// From `NAME.toml`.
    pub(crate) author: Option<&'a str>,
    /// Every format that is being written for this game.
    pub(crate) formats: &'a [Format],
    /// The path of the game's outputs below the output folder, without their endings. It is empty
    /// if the output does not go to a folder.
    pub(crate) stem: &'a Path,
    /// The name of the index at the top of the output folder, if one is written.
    pub(crate) index: Option<&'a str>,
    pub(crate) provenance: &'a Provenance,
    pub(crate) play: &'a PlayOptions,
    pub(crate) options: &'a FormatOptions,
    pub(crate) scripts: &'a [transcript::Script],
}

impl<'a> Job<'a> {
    /// For an output that stands alone.
    pub(crate) fn new(
        title: &'a str,
        provenance: &'a Provenance,
        play: &'a PlayOptions,
        options: &'a FormatOptions,
    ) -> Self {
        let stem = Path::new("");
        Self {
            title,
            is_title_stated: false,
            input_name: title,
            author: None,
            formats: &[],
            stem,
            index: None,
            provenance,
            play,
            options,
            scripts: &[],
        }
    }
}

/// The options of single formats, which hold for a whole run.
#[derive(Debug, Default)]
pub(crate) struct FormatOptions {
    pub(crate) listing: listing::ListingOptions,
    pub(crate) png: png::PngOptions,
    pub(crate) iqrun: Option<iqrun::Template>,
    pub(crate) into: Option<pack::Host>,
    /// Whether a source's texts are written as paragraphs.
    pub(crate) paragraphs: bool,
}

/// What a back end made.
#[derive(Debug, Default)]
pub(crate) struct Emitted {
    pub(crate) outputs: Vec<Output>,
    /// Warnings and notes, which point into the subject's origin.
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) script_faults: Vec<transcript::ScriptFault>,
    /// Why the input fails, although its outputs are written.
    pub(crate) failure: Option<String>,
}

/// One file that a back end made.
#[derive(Debug)]
pub struct Output {
    /// What follows the input's stem in its path: `.z5`, `.walk.transcript`, `/3.png`.
    pub(crate) ending: String,
    pub(crate) bytes: Vec<u8>,
}

impl Emitted {
    /// The usual result: one file, with the format's own extension.
    pub(crate) fn file(format: Format, bytes: impl Into<Vec<u8>>) -> Self {
        let output = Output { ending: format!(".{}", format.extension()), bytes: bytes.into() };
        Self { outputs: vec![output], ..Self::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum EmitError {
    /// The format has nothing to say about the subject, such as pictures of a game with none.
    /// A walked file is skipped for this, and does not fail.
    #[error("{0}")]
    NothingToWrite(String),
    #[error("{0}")]
    Failed(String),
}
