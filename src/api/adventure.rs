//! A loaded game, and what can be made of it.

use super::Error;
use crate::back::{Format, FormatOptions, Output};
use crate::batch::Part;
use crate::diag::{Diagnostic, Renderer};
use crate::ir::Game;
use crate::lint::{self, Levels, Target};
use crate::play::PlayOptions;

/// A game, with the file that it came from and the faults that were found there.
#[derive(Debug)]
pub struct Adventure {
    /// It holds a game.
    part: Part,
    diagnostics: Vec<Diagnostic>,
}

/// The files of one format, with the warnings that came of writing them.
#[derive(Debug)]
#[non_exhaustive]
pub struct Emission {
    /// One file, but several for pictures.
    pub outputs: Vec<Output>,
    /// What the format could not keep, or had to change. [`Adventure::render`] quotes their places.
    pub warnings: Vec<Diagnostic>,
}

impl Adventure {
    pub(super) fn new(part: Part) -> Option<Self> {
        part.item.game()?;
        Some(Self { diagnostics: part.findings().diagnostics, part })
    }

    /// The file's name, with the part's number if the file holds several games.
    pub fn name(&self) -> &str {
        &self.part.name
    }

    /// As much of the game as could be read.
    pub fn game(&self) -> &Game {
        self.part.item.game().expect("an adventure is only made from a game")
    }

    /// The damage in a binary, or the mistakes in a source.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Those diagnostics, and what `quillsmith lint` finds with its default rules.
    pub fn lint(&self) -> Vec<Diagnostic> {
        let (game, provenance, diagnostics) =
            (self.game(), &self.part.item.provenance, &self.diagnostics);
        let target = Target { game, provenance, diagnostics, position: None, goal: None };
        lint::check(target, &Levels::default())
    }

    /// This adventure's diagnostics as a compiler shows them, quoting the source or the bytes.
    pub fn render(&self, diagnostics: &[Diagnostic]) -> String {
        Renderer::new(self.name(), &self.part.item.provenance.origin, false).render_all(diagnostics)
    }

    /// Where one of this adventure's diagnostics starts, if the game is a source. Both count from 1,
    /// and columns are characters.
    pub fn line_and_column(&self, diagnostic: &Diagnostic) -> Option<(usize, usize)> {
        let renderer = Renderer::new(self.name(), &self.part.item.provenance.origin, false);
        renderer.line_and_column(diagnostic.span()?.start)
    }

    /// The files that `quillsmith convert` writes in a format: one, but several for pictures.
    ///
    /// # Errors
    ///
    /// If the format does not suit the game, or is a playable one and the game has errors.
    /// Transcripts are not made here: play a [`Session`](crate::Session).
    pub fn emit(&self, format: Format, play: &PlayOptions) -> Result<Vec<Output>, Error> {
        self.emit_with_warnings(format, play).map(|emission| emission.outputs)
    }

    /// As [`emit`](Self::emit), with the warnings that `quillsmith convert` would print.
    ///
    /// # Errors
    ///
    /// As for [`emit`](Self::emit).
    pub fn emit_with_warnings(
        &self,
        format: Format,
        play: &PlayOptions,
    ) -> Result<Emission, Error> {
        let emitted = self.part.emit(format, &self.part.job(play, &FormatOptions::default()));
        let emitted = emitted.map_err(|fault| Error::of(self.name(), &fault))?;
        Ok(Emission { outputs: emitted.outputs, warnings: emitted.diagnostics })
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
