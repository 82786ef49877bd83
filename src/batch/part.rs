//! One game, word list or puzzle collection, as the driver hands it to a command's task.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Fault, Settings};
use crate::back::{self, EmitError, Emitted, Format, FormatOptions, Job};
use crate::diag::{Diagnostic, Findings, Severity};
use crate::front::{Item, Rejection};
use crate::ir::{Game, Origin};
use crate::play::PlayOptions;

/// One item of a file. Long adventures were split into parts that load one after another, so a tape
/// may hold several.
#[derive(Debug)]
pub(crate) struct Part {
    /// For messages: the input's name, with the part's number if it holds several.
    pub(crate) name: String,
    /// What its outputs call it. It holds no folder, so that they do not vary with the paths given.
    pub(crate) title: String,
    /// Counted from 1.
    pub(crate) number: usize,
    /// Whether the file holds others, even if `--part` left them out.
    pub(crate) is_one_of_several: bool,
    /// The kind of file that it came from.
    pub(crate) container: &'static str,
    /// The path of its outputs below the output folder, without their endings. It is empty unless
    /// the driver was asked to name outputs.
    pub(crate) stem: PathBuf,
    /// Of the file that it came from, if it was opened for a catalogue.
    pub(crate) sha256: Option<[u8; 32]>,
    pub(crate) settings: Arc<Settings>,
    pub(crate) item: Item,
}

impl Part {
    /// Whether `--salvage` may drop its unreadable parts. The errors in a source are for its author
    /// to mend instead.
    fn is_salvageable(&self) -> bool {
        self.item.game().is_some() && !matches!(self.item.provenance.origin, Origin::Text(_))
    }

    /// Decides whether it may be used as it is: it has no errors, or `--salvage` excuses them.
    pub(crate) fn admit(&self) -> Result<(), Fault> {
        match self.item.error_count() {
            0 => Ok(()),
            errors if !self.is_salvageable() => Err(Fault::HasErrors(errors)),
            errors if !self.settings.salvage => Err(Fault::Damaged(errors)),
            _ => Ok(()),
        }
    }

    /// As much of the game as could be read.
    pub(crate) fn game(&self) -> Result<&Game, Fault> {
        self.item.game().ok_or_else(|| Rejection::holds_nothing("it holds no game").into())
    }

    /// The game, if it is fit to be played.
    pub(crate) fn admitted_game(&self) -> Result<&Game, Fault> {
        self.admit().and(self.game())
    }

    /// What was found in reading it. Under `--salvage`, errors become warnings of what was dropped.
    pub(crate) fn findings(&self) -> Findings {
        let mut diagnostics = self.item.diagnostics.clone();
        if self.settings.salvage && self.is_salvageable() {
            diagnostics.iter_mut().filter(|found| found.is_error()).for_each(excuse);
        }
        let (name, origin) = (self.name.clone(), self.item.provenance.origin.clone());
        Findings { name, origin, diagnostics }
    }

    /// What a back end needs to write this part alone.
    pub(crate) fn job<'a>(&'a self, play: &'a PlayOptions, options: &'a FormatOptions) -> Job<'a> {
        Job {
            is_title_stated: self.settings.title.is_some(),
            author: self.settings.author.as_deref(),
            input_name: &self.name,
            stem: &self.stem,
            ..Job::new(&self.title, &self.item.provenance, play, options)
        }
    }

    /// Whether a format is written despite any errors. A listing shows what there is of a damaged
    /// game, but nothing playable is made of it.
    pub(crate) fn allows(&self, format: Format) -> bool {
        self.admit().is_ok() || format.tolerates_errors_in(&self.item.provenance.origin)
    }

    pub(crate) fn emit(&self, format: Format, job: &Job<'_>) -> Result<Emitted, Fault> {
        if !self.allows(format) {
            self.admit()?;
        }
        back::emit(format, self.item.content.subject(), job).map_err(|error| match error {
            EmitError::NothingToWrite(reason) => Fault::NothingToWrite(reason),
            EmitError::Failed(cause) => Fault::Emit { format, cause },
        })
    }
}

fn excuse(error: &mut Diagnostic) {
    error.severity = Severity::Warning;
    let dropped = if error.is_mended { "nothing" } else { "what cannot be read" };
    let owner = error.entity.map(|entity| entity.with_article());
    error.notes.extend(owner.map(|owner| format!("--salvage dropped {dropped} of {owner}")));
}
