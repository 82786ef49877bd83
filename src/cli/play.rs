//! `quillsmith play`.

use std::io::BufRead;
use std::path::PathBuf;

use clap::Args;

use super::arguments::{Playing, Reading};
use super::{Console, Failure, Status};
use crate::batch::convert::admit;
use crate::batch::{Opener, Picked};
use crate::front::Wanted;
use crate::play::{Event, Session};

/// Play a game in the terminal
#[derive(Args)]
#[command(after_help = "Example:\n  quillsmith play boggit.tzx --part 2 --position boggit1.tap")]
pub(super) struct Arguments {
    /// A snapshot, tape, disk, zip or source
    game: PathBuf,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    playing: Playing,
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
    let opener = arguments.reading.opener(Wanted::GAMES, arguments.playing.settings()?, console);
    let plan = Opener::plan(arguments.game);
    run_game(opener.pick(&plan, "to play it")?, console).map(|_| Status::Success)
}

pub(super) fn run_game(picked: Picked<'_>, console: &Console) -> Result<Ending, Failure> {
    let Picked { input, part, settings, .. } = &picked;
    let failure = |reason: String| Failure::Error(format!("{}: {reason}", part.name(input)));
    let mut diagnostics = part.item.diagnostics.clone();
    let admitted = admit(part, settings.salvage, &mut diagnostics);
    let rendered = part.render(input, &diagnostics, console.colour);
    if admitted.is_ok() {
        console.remark(&rendered)
    } else {
        console.error(&rendered)
    }
    admitted.map_err(failure)?;
    let game = part.item.game().ok_or_else(|| failure("it holds no game".into()))?;
    let mut session = Session::new(game, &settings.play_options())
        .map_err(|cause| failure(format!("the saved position does not suit it: {cause}")))?;

    let mut lines = std::io::stdin().lock().split(b'\n');
    loop {
        match session.next_event() {
            Event::Text { text, .. } => console.result(text)?,
            Event::Clear => console.result("\n")?,
            Event::Line { .. } => match lines.next() {
                Some(Ok(line)) => {
                    session.enter(String::from_utf8_lossy(&line).trim_end_matches('\r'))
                }
                _ => return Ok(Ending::Left),
            },
            Event::Save(_) => session.saved(false),
            Event::Load => session.offer(None),
            Event::Ended { reset } => return Ok(if reset { Ending::Reset } else { Ending::Left }),
            _ => {}
        }
    }
}
