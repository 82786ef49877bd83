//! Groups of options that several commands share. They have plain comments, because clap would
//! print a doc comment as the description of the command.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::Failure;
use crate::batch::{Driver, Opener, Schedule, Settings, Walk, read_file, read_position};
use crate::front::Wanted;
use crate::ir::{Dialect, Position};
use crate::play::Roll;
use crate::render::{GlyphRule, Layout};

// How a game is read.
#[derive(Args, Default)]
#[command(next_help_heading = "Reading games")]
pub(super) struct Reading {
    /// Take only this game of a file that holds several, counting from 1
    #[arg(long, value_name = "N", value_parser = from_one)]
    pub(super) part: Option<NonZeroUsize>,
    /// The interpreter of a database or source that came without one
    #[arg(long, ignore_case = true, value_parser = named(Dialect::ALL, Dialect::name))]
    pub(super) dialect: Option<Dialect>,
    /// Use a damaged or cut-off game, without the parts that cannot be read
    #[arg(long)]
    pub(super) salvage: bool,
}

impl Reading {
    pub(super) fn opener(&self, wanted: Wanted, settings: Settings) -> Opener {
        let settings = Settings { dialect: self.dialect, salvage: self.salvage, ..settings };
        Opener { part: self.part, ..Opener::new(wanted, settings) }
    }
}

// How a game is played, by the player or by a story.
#[derive(Args, Default)]
#[command(next_help_heading = "Playing games")]
pub(super) struct Playing {
    /// Reflow text to the reader's width, or keep the original screen and its clears
    #[arg(long, value_parser = named(&Layout::ALL, Layout::name))]
    layout: Option<Layout>,
    /// Drop the game's colours
    #[arg(long)]
    mono: bool,
    /// Silence beeps
    #[arg(long)]
    no_sound: bool,
    /// Show a redefined character as a letter, such as 144=č
    #[arg(long = "glyph", value_name = "CODE=CHAR")]
    glyphs: Vec<GlyphRule>,
    /// Make every random roll N (1-100), and never wait: for repeatable runs
    #[arg(long, value_name = "N", conflicts_with = "seed")]
    scripted: Option<Roll>,
    /// Start the original's random generator from N (0-255) at each new game
    #[arg(long, value_name = "N")]
    seed: Option<u8>,
    /// A saved position for LOAD to find
    #[arg(long, value_name = "FILE")]
    pub(super) position: Option<PathBuf>,
}

impl Playing {
    pub(super) fn settings(&self) -> Result<Settings, Failure> {
        Ok(Settings {
            layout: self.layout,
            mono: self.mono,
            no_sound: self.no_sound,
            glyphs: self.glyphs.clone(),
            scripted: self.scripted,
            seed: self.seed,
            position: given_position(self.position.as_deref())?,
            ..Settings::default()
        })
    }
}

/// Reads the file that `--position` names.
pub(super) fn given_position(path: Option<&Path>) -> Result<Option<Position>, Failure> {
    path.map(|path| read_position(path, read_file)).transpose().map_err(Failure::Error)
}

// How folders and archives are walked.
#[derive(Args, Default)]
#[command(next_help_heading = "Walking folders")]
pub(super) struct Walking {
    /// The number of files to work on at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = from_one)]
    pub(super) jobs: Option<NonZeroUsize>,
    /// Leave out the files and folders whose name or path matches
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
}

impl Walking {
    pub(super) fn driver(&self, paths: &[PathBuf], opener: Opener) -> Result<Driver, Failure> {
        self.driver_into(None, paths, opener)
    }

    /// For a run that writes to a folder. The walk keeps out of that, and each part gets a stem.
    pub(super) fn driver_into(
        &self,
        folder: Option<&Path>,
        paths: &[PathBuf],
        opener: Opener,
    ) -> Result<Driver, Failure> {
        let schedule = Schedule::new(self.jobs);
        let plan = Walk::new(&self.exclude, folder)?.plan(paths, &schedule);
        Ok(Driver { plan, opener, schedule, names_outputs: folder.is_some() })
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum HumanOrJson {
    #[default]
    Human,
    Json,
}

/// Parses one of a library type's values by its name, so that the library needs no clap.
pub(super) fn named<T: Copy + Send + Sync + 'static>(
    values: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().map(|value| name(*value))).try_map(move |given| {
        values
            .iter()
            .copied()
            .find(|value| name(*value).eq_ignore_ascii_case(&given))
            .ok_or("no such value")
    })
}

fn from_one(number: &str) -> Result<NonZeroUsize, &'static str> {
    number.parse().map_err(|_| "expected a whole number from 1 up")
}
