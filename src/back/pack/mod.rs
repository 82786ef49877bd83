//! Packs a game into a database, as the Quill's editor would, and puts that in a machine's files.
//!
//! `tables` packs any layout of 16-bit pointers from its dialect's data. A machine adds what lies
//! around the tables and its kinds of file, in a module of its own and a row of [`MACHINES`].

mod error;
mod image;
mod plain;
mod spectrum;
mod tables;
mod texts;

use error::PackError;
use image::Image;

use super::{EmitError, Emitted, Format, Job};
use crate::diag::{Diagnostic, Severity};
use crate::dialect::Storage;
use crate::ir::{Game, Memory, Origin, Provenance, Spans};

/// What packing needs to know of one machine.
struct Machine {
    /// As in `Definition::machine`.
    name: &'static str,
    formats: &'static [Format],
    /// Says why a host cannot be used, if it cannot.
    check_host: fn(&Host) -> Result<(), String>,
    pack: fn(&Game, Option<&Host>) -> Result<Image, PackError>,
    write: fn(&Image, Format, &Job<'_>) -> Vec<u8>,
}

const MACHINES: &[Machine] = &[spectrum::MACHINE, plain::CPC, plain::C64];

fn machine_of(game: &Game) -> Option<&'static Machine> {
    MACHINES.iter().find(|machine| machine.name == game.dialect().definition().machine)
}

/// The user's game, whose database `--into` replaces.
#[derive(Debug)]
pub(crate) struct Host {
    file: Vec<u8>,
    game: Game,
    memory: Memory,
    spans: Spans,
}

impl Host {
    /// Takes the file's bytes, and the game that was lifted from them.
    /// The error follows the file's name and a colon.
    pub(crate) fn new(file: &[u8], game: &Game, provenance: &Provenance) -> Result<Self, String> {
        let Origin::Memory(memory) = &provenance.origin else {
            return Err(
                "it is a source, and holds no interpreter; give a snapshot of a game".into()
            );
        };
        let machine = machine_of(game).ok_or_else(|| {
            format!("a database cannot be put into a game for the {}", game.dialect())
        })?;
        let host = Self {
            file: file.to_vec(),
            game: game.clone(),
            memory: memory.clone(),
            spans: provenance.spans.clone(),
        };
        (machine.check_host)(&host).map(|()| host)
    }

    fn has_all_memory(&self) -> bool {
        self.memory.addresses() == (0..image::MEMORY_LEN)
    }
}

/// The memory and the addresses that a game would have once packed, if it can be packed.
pub(crate) fn addresses(game: &Game) -> Option<Provenance> {
    let image = match machine_of(game) {
        Some(machine) => (machine.pack)(game, None).ok()?,
        None if game.dialect().definition().layout.storage == Storage::Narrow => {
            tables::alone(game).ok()?
        }
        None => return None,
    };
    Some(image.into_provenance())
}

pub(super) fn emit(game: &Game, format: Format, job: &Job<'_>) -> Result<Emitted, EmitError> {
    let (host, dialect) = (job.options.into.as_ref(), game.dialect());
    let machine = machine_of(game).filter(|machine| machine.formats.contains(&format));
    let machine = machine.ok_or_else(|| {
        EmitError::NothingToWrite(format!("a game for the {dialect} cannot be written as {format}"))
    })?;
    if let Some(host) = host.filter(|host| host.game.dialect().definition().machine != machine.name)
    {
        let message = format!(
            "it is for the {dialect}, and --into names a game for the {}",
            host.game.dialect()
        );
        return Err(EmitError::Failed(message));
    }
    let image = (machine.pack)(game, host).map_err(|error| EmitError::Failed(error.to_string()))?;
    let mut emitted = Emitted::file(format, (machine.write)(&image, format, job));
    emitted.diagnostics = image.warnings;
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
