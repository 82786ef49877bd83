//! `quillsmith cipher play`.

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;

use super::store::Store;
use super::{Console, Failure, Player, Status, line_mode, puzzle_file, screen};
use crate::cli::terminal_guard::has_screen;
use crate::play::cipher::Session;

/// Solve the puzzles of a collection
#[derive(Args)]
#[command(after_help = "\
In a terminal the board shows its keys. On a pipe it reads commands; `help` lists them.

Example:
  quillsmith cipher play MINE --player ann")]
pub(super) struct Arguments {
    /// The collection; the .cpz may be left off
    #[arg(value_name = "FILE.cpz")]
    file: PathBuf,
    #[command(flatten)]
    player: Player,
    /// Read commands line by line even in a terminal, as for a screen reader
    #[arg(long)]
    plain: bool,
    /// Hide the score, which falls by a point a second, until the puzzle is finished
    #[arg(long, visible_alias = "no-clock")]
    hide_clock: bool,
}

pub(super) fn run(arguments: &Arguments, console: &Console) -> Result<Status, Failure> {
    let collection = puzzle_file::collection(&arguments.file, console)?;
    let mut store = Store::new()?;
    let progress = store.load()?;
    let warnings = std::mem::take(&mut store.warnings);
    console.error(&warnings);

    let start = Instant::now();
    let clock = || start.elapsed();
    let (mut session, opening) =
        Session::start(&collection, &arguments.player.name, progress, &clock)
            .ok_or_else(|| format!("{}: it holds no puzzles", collection.name))?;
    session.hides_clock = arguments.hide_clock;
    let played = match has_screen() && !arguments.plain {
        true => screen::play(&mut session, &opening, warnings.trim_end(), &mut store)
            .map_err(|error| format!("cannot use the terminal: {error}").into()),
        false => line_mode::play(&mut session, &opening, &mut store, console),
    };
    let saved = store.save(session.take_changes());
    console.error(&store.warnings);
    saved.map_err(Failure::Error).and(played).map(|()| Status::Success)
}
