//! `quillsmith play`.

mod assertions;
mod driver;
mod files;
mod pipe;
mod plain_text;
mod script;
mod terminal;

use std::io;
use std::path::PathBuf;

use clap::Args;

use super::arguments::{Playing, Reading};
use super::terminal_guard::has_screen;
use super::{Console, Failure, Status};
use crate::batch::{self, Input, Part};
use crate::diag::counted;
use crate::front::Wanted;
use crate::play::{Session, Source};
use assertions::Assertions;
use driver::{Driver, Stop};
use files::Files;
use pipe::Pipe;
use terminal::Terminal;

#[derive(Args)]
#[command(after_help = "Example:\n  quillsmith play boggit.tzx --part 2 --position boggit1.tap")]
pub(super) struct Arguments {
    /// A snapshot, tape, disk, zip or source
    game: PathBuf,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    playing: Playing,
    /// Leave out the pictures
    #[arg(long, help_heading = "Playing games")]
    no_pictures: bool,
}

/// How a game stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// The player left it, or the input ended.
    Left,
    /// The game reset the machine without asking.
    Reset,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status, Failure> {
    let opener = arguments.reading.opener(Wanted::GAMES, arguments.playing.settings()?);
    let inputs = batch::Driver::of_path(arguments.game, opener);
    let (input, part) = inputs.pick("to play it")?;
    play(input, &part, !arguments.no_pictures, console)?;
    Ok(Status::Success)
}

pub(super) fn play(
    input: &Input,
    part: &Part,
    has_pictures: bool,
    console: &Console,
) -> Result<Ending, Failure> {
    let game = console.admit(part)?;
    let options = part.settings.play_options();
    let session = Session::new(game, &options)
        .map_err(|cause| format!("{}: the saved position does not suit it: {cause}", part.name))?
        .with_source(Source::new(&part.name, &part.item.provenance));

    let files = Files::of(input);
    let is_scripted = options.scripted.is_some();
    let mut assertions = Assertions::default();
    let outcome = if is_scripted || !has_screen() {
        let assertions = is_scripted.then_some(&mut assertions);
        Driver::run(session, Pipe::new(is_scripted), files, &options, console, assertions)
    } else {
        Terminal::open(game, &options.presentation, has_pictures)
            .and_then(|terminal| Driver::run(session, terminal, files, &options, console, None))
    };
    match outcome {
        _ if assertions.failures > 0 => {
            Err(format!("{}: {} failed", part.name, counted(assertions.failures, "assertion"))
                .into())
        }
        Ok(ending) => Ok(ending),
        Err(Stop::Left) => Ok(Ending::Left),
        Err(stop @ Stop::Input(_)) => Err(Failure::Error(stop.to_string())),
        Err(Stop::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(Ending::Left),
        Err(Stop::Output(error)) => Err(Failure::Output(error)),
    }
}
