//! Plays command scripts, so that a walkthrough becomes a regression test.

pub(crate) mod assertion;
mod coverage;
pub(crate) mod directive;
mod playback;

use std::collections::HashSet;
use std::sync::Arc;

use super::{EmitError, Emitted, Format, Job, Output};
use crate::diag::{Diagnostic, Renderer, counted};
use crate::ir::{Game, Origin};
use crate::play::{PlayOptions, Roll, Session, Source};
use playback::Playback;

/// Only so many of one script's errors are shown, and as many of its warnings.
pub(crate) const MOST_FAULTS: usize = 20;

/// A file of commands to type.
#[derive(Clone, Debug)]
pub(crate) struct Script {
    /// Its path, for messages.
    pub(crate) name: String,
    /// What stands between the game's stem and `.commands`: nothing, or a dot and a word.
    pub(crate) label: String,
    pub(crate) text: Arc<str>,
}

/// A diagnostic that points into a script.
#[derive(Debug)]
pub(crate) struct ScriptFault {
    script: Script,
    diagnostic: Diagnostic,
}

impl ScriptFault {
    pub(crate) fn render(&self, colour: bool) -> String {
        let origin = Origin::Text(Arc::clone(&self.script.text));
        Renderer::new(&self.script.name, &origin, colour).render(&self.diagnostic)
    }
}

/// Writes a transcript for each script.
pub(super) fn emit(game: &Game, job: &Job<'_>) -> Result<Emitted, EmitError> {
    let mut outputs = Vec::new();
    let verdict = play_all(&start(game, job)?, job, |script, playback| {
        let ending = format!("{}.{}", script.label, Format::Transcript.extension());
        outputs.push(Output { ending, bytes: playback.transcript.into_bytes() });
    })?;
    Ok(Emitted { outputs, ..verdict })
}

/// Writes one report on all the scripts together.
pub(super) fn emit_coverage(game: &Game, job: &Job<'_>) -> Result<Emitted, EmitError> {
    let (session, mut reached) = (start(game, job)?, HashSet::new());
    let verdict = play_all(&session, job, |_, playback| reached.extend(playback.reached))?;
    let report = Emitted::file(Format::Coverage, coverage::report(game, &session, &reached));
    // The transcripts report the same faults.
    let is_told = job.formats.contains(&Format::Transcript);
    Ok(if is_told { report } else { Emitted { outputs: report.outputs, ..verdict } })
}

fn start(game: &Game, job: &Job<'_>) -> Result<Session, EmitError> {
    if job.scripts.is_empty() {
        return Err(EmitError::NothingToWrite("it has no .commands file beside it".into()));
    }
    let options =
        PlayOptions { scripted: job.play.scripted.or(Some(Roll::MIDDLE)), ..job.play.clone() };
    let session = Session::new(game, &options).map_err(|cause| {
        EmitError::Failed(format!("the saved position does not suit it: {cause}"))
    })?;
    Ok(session.with_source(Source::new(job.input_name, job.provenance)))
}

/// Plays each script from the start, and returns their faults.
fn play_all(
    start: &Session,
    job: &Job<'_>,
    mut keep: impl FnMut(&Script, Playback),
) -> Result<Emitted, EmitError> {
    let (mut verdict, mut error_count) = (Emitted::default(), 0);
    for script in job.scripts {
        let mut playback = Playback::of(start.clone(), &script.text)?;
        let (errors, warnings): (Vec<_>, _) =
            playback.faults.drain(..).partition(Diagnostic::is_error);
        error_count += errors.len();
        let shown =
            [warnings, errors].into_iter().flat_map(|kind| kind.into_iter().take(MOST_FAULTS));
        let faults = shown.map(|diagnostic| ScriptFault { script: script.clone(), diagnostic });
        verdict.script_faults.extend(faults);
        keep(script, playback);
    }
    let failure = format!("its scripts have {}", counted(error_count, "error"));
    Ok(Emitted { failure: (error_count > 0).then_some(failure), ..verdict })
}
