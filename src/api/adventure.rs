//! A loaded game, and what can be made of it.

use super::Error;
use crate::back::{self, Format, FormatOptions, Job, Output};
use crate::batch::convert::{admit, title};
use crate::batch::{Input, Part};
use crate::diag::{Diagnostic, Renderer};
use crate::front::Content;
use crate::ir::{Game, Provenance, Subject};
use crate::lint::{self, Levels, Target};
use crate::play::PlayOptions;

/// A game, with the file that it came from and the faults that were found there.
#[derive(Debug)]
pub struct Adventure {
    name: String,
    title: String,
    game: Box<Game>,
    provenance: Provenance,
    diagnostics: Vec<Diagnostic>,
    /// Why nothing playable may be made of it.
    refusal: Option<String>,
}

impl Adventure {
    pub(super) fn new(input: &Input, part: Part, salvage: bool) -> Option<Self> {
        let (name, title) = (part.name(input), title(input, &part));
        let mut diagnostics = part.item.diagnostics.clone();
        let refusal = admit(&part, salvage, &mut diagnostics).err();
        let Content::Game(game) = part.item.content else { return None };
        Some(Self { name, title, game, provenance: part.item.provenance, diagnostics, refusal })
    }

    /// The file's name, with the part's number if the file holds several games.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// As much of the game as could be read.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The damage in a binary, or the mistakes in a source.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Those diagnostics, and what `quillsmith lint` finds with its default rules.
    pub fn lint(&self) -> Vec<Diagnostic> {
        let Self { game, provenance, diagnostics, .. } = self;
        lint::check(Target { game, provenance, diagnostics, position: None }, &Levels::default())
    }

    /// This adventure's diagnostics as a compiler shows them, quoting the source or the bytes.
    pub fn render(&self, diagnostics: &[Diagnostic]) -> String {
        let renderer = Renderer::new(&self.name, &self.provenance.origin, false);
        diagnostics.iter().map(|diagnostic| renderer.render(diagnostic)).collect()
    }

    /// The files that `quillsmith convert` writes in a format: one, but several for pictures.
    ///
    /// # Errors
    ///
    /// If the format does not suit the game, or is a playable one and the game has errors.
    /// Transcripts are not made here: play a [`Session`](crate::Session).
    pub fn emit(&self, format: Format, play: &PlayOptions) -> Result<Vec<Output>, Error> {
        let needs_whole = !format.tolerates_errors_in(&self.provenance.origin);
        if let Some(refusal) = self.refusal.as_ref().filter(|_| needs_whole) {
            return Err(Error::new(&self.name, refusal));
        }
        let job = Job {
            title: &self.title,
            provenance: &self.provenance,
            play,
            options: &FormatOptions::default(),
            scripts: &[],
        };
        back::emit(format, Subject::Game(&self.game), &job)
            .map(|emitted| emitted.outputs)
            .map_err(|cause| Error::new(&self.name, cause))
    }
}

impl Output {
    /// What follows the game's stem in the file's path, such as `.z5` or `/3.png`.
    pub fn ending(&self) -> &str {
        &self.ending
    }

    /// The file's content.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}
