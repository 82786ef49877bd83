//! Merges a game's memory into the user's copy of `iqrun.z5`, UnQuill's interpreter in Z-code.

use super::{EmitError, Emitted, Format, Job, pack};
use crate::diag::Diagnostic;
use crate::dialect::IqrunWindow;
use crate::dialect::spectrum::{UDGS_IN_A, udg_address};
use crate::ir::{Dialect, Game, Machine, Memory, Origin, Provenance, Table};

/// The game goes after this and one digit, which is the version of the contract.
const MARKER: &str = "Achad";
const CONTRACT: u8 = b'7';
/// The room for a game's memory. The option bytes follow it.
const MEMORY_LEN: usize = 0xA500;
const OPTIONS_LEN: usize = 6;

const STORY_VERSION: u8 = 5;
const STORY_HEADER_LEN: usize = 0x40;
/// In the story's header: its length in units of four bytes, and its checksum.
const STORY_LENGTH: usize = 0x1A;
const STORY_CHECKSUM: usize = 0x1C;

/// The Spectrum's system variable by which the template finds version A's system messages.
const UDG_POINTER: usize = 0x5C7B;

/// The user's copy of UnQuill's `iqrun.z5`, checked.
#[derive(Debug)]
pub(crate) struct Template {
    bytes: Vec<u8>,
    /// The offset just after the marker.
    game_at: usize,
    /// The checksum covers the bytes up to here.
    story_len: usize,
    /// UnQuill's `-G`.
    pub(crate) block_graphics: bool,
}

impl Template {
    /// The error follows the file's name and a colon.
    pub(crate) fn new(bytes: Vec<u8>) -> Result<Self, String> {
        let marker = memchr::memmem::find_iter(&bytes, MARKER).find_map(|start| {
            let digit = bytes.get(start + MARKER.len()).copied().filter(u8::is_ascii_digit)?;
            (start >= STORY_HEADER_LEN).then_some((start + MARKER.len() + 1, char::from(digit)))
        });
        let contract = char::from(CONTRACT);
        let Some((game_at, digit)) = marker else {
            return Err(format!(
                "it is not UnQuill's iqrun.z5: it lacks the marker `{MARKER}{contract}`"
            ));
        };
        if digit != contract {
            return Err(format!(
                "it is another version of iqrun.z5: its marker is `{MARKER}{digit}`, \
                 and only `{MARKER}{contract}` is known"
            ));
        }
        if bytes[0] != STORY_VERSION {
            return Err(format!(
                "it is not UnQuill's iqrun.z5: its Z-machine version is {}, not {STORY_VERSION}",
                bytes[0]
            ));
        }
        let story_len =
            4 * usize::from(u16::from_be_bytes([bytes[STORY_LENGTH], bytes[STORY_LENGTH + 1]]));
        let needed = story_len.max(game_at + MEMORY_LEN + OPTIONS_LEN);
        if bytes.len() < needed {
            return Err(format!(
                "it is too short for iqrun.z5: it has {} bytes, and needs {needed}",
                bytes.len()
            ));
        }
        Ok(Self { bytes, game_at, story_len, block_graphics: false })
    }
}

pub(super) fn emit(game: &Game, template: &Template, job: &Job<'_>) -> Result<Emitted, EmitError> {
    let dialect = game.dialect();
    let machine = dialect.machine().iqrun.as_ref().ok_or_else(|| {
        EmitError::Failed(format!(
            "iqrun.z5 runs only Spectrum, CPC and C64 games, and this is for the {dialect}; \
             leave out --iqrun to compile it"
        ))
    })?;
    let memory = memory_of(game, job.provenance).ok_or_else(|| {
        EmitError::Failed(
            "iqrun.z5 needs a packed database, and this game cannot be packed; \
             `convert --to sna` or `--to vsf` says why"
                .into(),
        )
    })?;

    let mut story = template.bytes.clone();
    let (window, after) = story[template.game_at..].split_at_mut(MEMORY_LEN);
    fill(window, machine, &memory, dialect);
    after[..OPTIONS_LEN].copy_from_slice(&[
        1, // A game is present.
        database_version(dialect),
        job.play.presentation.mono.into(),
        (!template.block_graphics).into(),
        job.play.silent.into(),
        machine.number,
    ]);
    let summed = story.get(STORY_HEADER_LEN..template.story_len).unwrap_or_default();
    let checksum = summed.iter().fold(0u16, |sum, &byte| sum.wrapping_add(byte.into()));
    story[STORY_CHECKSUM..][..2].copy_from_slice(&checksum.to_be_bytes());
    Ok(Emitted { diagnostics: warnings(game, job), ..Emitted::file(Format::Z5, story) })
}

/// The memory that the game came in, or else the memory that packing gives it.
fn memory_of(game: &Game, provenance: &Provenance) -> Option<Memory> {
    // Version A's database is not enough: its system messages lie before it.
    let is_whole = |memory: &Memory| {
        game.dialect().definition().layout.has(Table::SystemMessages)
            || memory.byte(UDGS_IN_A).is_some()
    };
    match &provenance.origin {
        Origin::Memory(memory) if is_whole(memory) => Some(memory.clone()),
        _ => match pack::addresses(game)?.origin {
            Origin::Memory(memory) => Some(memory),
            _ => None,
        },
    }
}

fn fill(window: &mut [u8], machine: &IqrunWindow, memory: &Memory, dialect: Dialect) {
    // The template may be a story with another game in it.
    window[machine.copied.start - machine.base..].fill(0);
    let (address, bytes) = memory.clipped(machine.copied.clone());
    if !bytes.is_empty() {
        window[address - machine.base..][..bytes.len()].copy_from_slice(bytes);
    }
    // Only a snapshot brings the system variables.
    if dialect.machine().id == Machine::Spectrum && memory.word(UDG_POINTER).unwrap_or(0) == 0 {
        let udgs = udg_address(dialect) as u16;
        window[UDG_POINTER - machine.base..][..2].copy_from_slice(&udgs.to_le_bytes());
    }
}

/// The template's number for the layout of the header.
fn database_version(dialect: Dialect) -> u8 {
    let layout = dialect.definition().layout;
    match (layout.has(Table::SystemMessages), layout.has(Table::ObjectWords)) {
        (false, _) => 0,
        (true, false) => 5,
        (true, true) => 10,
    }
}

fn warnings(game: &Game, job: &Job<'_>) -> Vec<Diagnostic> {
    let play = job.play;
    let is_repeatable = play.scripted.is_some() || play.seed.is_some() || play.position.is_some();
    let is_damaged = game.all_rules().any(|(.., rule)| rule.damaged);
    let limits = [
        (job.provenance.compressed, "iqrun.z5 may garble this game's compressed texts"),
        (is_damaged, "iqrun.z5 is given the damaged rules as they are"),
        (is_repeatable, "iqrun.z5 has no use for --scripted, --seed or --position"),
    ];
    let warning = |(applies, message): (bool, &str)| {
        applies.then(|| {
            Diagnostic::warning("iqrun-limit", message)
                .with_note("a story compiled without --iqrun has no such limit")
        })
    };
    limits.into_iter().filter_map(warning).collect()
}
