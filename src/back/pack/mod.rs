//! Packs a game into a database, the block of memory that the original interpreter runs, and puts
//! that in a snapshot or on a tape.
//!
//! `tables` lays the database out from its dialect's data. `spectrum` and `plain` add what each
//! kind of machine keeps around it.

mod error;
mod host;
mod image;
mod letters;
mod plain;
mod spectrum;
mod tables;
mod texts;

use error::PackError;
pub(crate) use host::Host;
use image::Image;

use super::{EmitError, Emitted, Format, Job};
use crate::diag::{Diagnostic, Severity, counted};
use crate::dialect::{Packing, Storage};
use crate::ir::{Game, Origin, Provenance};
use crate::media::{cpc_sna, vsf};

impl Host {
    /// Takes the file's bytes, and the game that was read from them.
    /// The error follows the file's name and a colon.
    pub(crate) fn new(file: &[u8], game: &Game, provenance: &Provenance) -> Result<Self, String> {
        let Origin::Memory(memory) = &provenance.origin else {
            let reason = "it is a source, and holds no interpreter; give a snapshot of a game";
            return Err(reason.into());
        };
        let (dialect, memory, spans) = (game.dialect(), memory.clone(), provenance.spans.clone());
        let host = Self { file: file.to_vec(), game: game.clone(), memory, spans };
        let checked = match dialect.machine().packing {
            Some(Packing::Spectrum) => spectrum::check_host(&host),
            Some(Packing::CpcSnapshot { .. }) => plain::check_host(&host, cpc_sna::SIGNATURE),
            Some(Packing::ViceSnapshot { .. }) => plain::check_host(&host, vsf::SIGNATURE),
            None => Err(format!("a database cannot be put into a game for the {dialect}")),
        };
        checked.map(|()| host)
    }
}

/// With no `packing`, the tables stand alone.
fn pack(game: &Game, packing: Option<Packing>, host: Option<&Host>) -> Result<Image, PackError> {
    let (game, warning) = letters::replace_missing(game)?;
    let mut image = match packing {
        Some(Packing::Spectrum) => spectrum::pack(&game, host),
        Some(Packing::CpcSnapshot { limit } | Packing::ViceSnapshot { limit }) => {
            plain::pack(&game, host, limit)
        }
        None => tables::alone(&game),
    }?;
    image.warnings.extend(warning);
    Ok(image)
}

/// The memory and the addresses that a game would have once packed, if it can be packed.
pub(crate) fn addresses(game: &Game) -> Option<Provenance> {
    let dialect = game.dialect();
    let is_narrow = dialect.definition().layout.storage == Storage::Narrow;
    is_narrow.then(|| pack(game, dialect.machine().packing, None))?.ok().map(Image::into_provenance)
}

pub(super) fn emit(game: &Game, format: Format, job: &Job<'_>) -> Result<Emitted, EmitError> {
    let (host, dialect) = (job.options.into.as_ref(), game.dialect());
    let host_file = host.map(|host| host.file.as_slice());
    let packing = dialect.machine().packing;
    let write: &dyn Fn(&Image) -> Vec<u8> = match (packing, format) {
        (Some(Packing::Spectrum), Format::Sna) => &spectrum::snapshot,
        (Some(Packing::Spectrum), Format::Tap) => &|image| spectrum::tape(image, job.title),
        (Some(Packing::CpcSnapshot { .. }), Format::Sna) => {
            &|image| cpc_sna::write(image.all(), host_file)
        }
        (Some(Packing::ViceSnapshot { .. }), Format::Vsf) => {
            &|image| vsf::write(image.all(), host_file)
        }
        _ => {
            let reason = format!("a game for the {dialect} cannot be written as {format}");
            return Err(EmitError::NothingToWrite(reason));
        }
    };
    let target = host.map_or(dialect, |host| host.game.dialect());
    if target.machine().id != dialect.machine().id {
        let message = format!("it is for the {dialect}, and --into names a game for the {target}");
        return Err(EmitError::Failed(message));
    }
    let image = pack(game, packing, host).map_err(|error| EmitError::Failed(error.to_string()))?;
    let mut emitted = Emitted::file(format, write(&image));
    emitted.diagnostics = image.warnings;
    let free = format!("the game leaves {} free on the {target}", counted(image.free, "byte"));
    emitted.diagnostics.push(Diagnostic::new(Severity::Note, "bytes-free", free));
    emitted.diagnostics.extend(match host {
        Some(host) => other_interpreter(game, &host.game),
        None => Some(no_interpreter(game)),
    });
    Ok(emitted)
}

fn no_interpreter(game: &Game) -> Diagnostic {
    let dialect = game.dialect();
    let message = "the file holds a database and no interpreter, so it does not run by itself";
    let note = Diagnostic::new(Severity::Note, "no-interpreter", message)
        .with_note("--into GAME puts it in a snapshot of a Quill game that you own")
        .with_note(format!("quillsmith reads it back with --dialect {}", dialect.name()));
    match game.interpreter == dialect.interpreter() {
        true => note,
        false => note
            .with_note("the game's own changes to that interpreter are kept only by --to source"),
    }
}

fn other_interpreter(game: &Game, host: &Game) -> Option<Diagnostic> {
    let (own, hosts) = (game.dialect(), host.dialect());
    let message = match own == hosts {
        _ if game.interpreter == host.interpreter => return None,
        true => format!(
            "the host's {hosts} differs from the game's in `extra-words`, `pictures` or `split-row`"
        ),
        false => format!("the game is written for {own}, and will run on {hosts}"),
    };
    let note = "prompts, pictures, PAUSE and the flags from 25 to 29 behave as the host has them";
    Some(Diagnostic::new(Severity::Note, "other-interpreter", message).with_note(note))
}
