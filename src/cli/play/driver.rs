//! The loop of `play`: it passes events to a pipe or a terminal, and saves and loads files.

use std::fs::File;
use std::io;
use std::path::PathBuf;

use super::Ending;
use super::assertions::Assertions;
use super::files::Files;
use super::plain_text::PlainText;
use crate::batch::{read_position, read_regular_file, shown};
use crate::cli::Console;
use crate::diag::printable;
use crate::ir::Position;
use crate::lower::Notice;
use crate::play::{Event, PlayOptions, Session};
use crate::render::Style;

/// Why play stops before the game has ended.
#[derive(Debug, thiserror::Error)]
pub(super) enum Stop {
    #[error("the input ended, or the player pressed a key that leaves")]
    Left,
    #[error("cannot read commands: {0}")]
    Input(io::Error),
    #[error(transparent)]
    Output(#[from] io::Error),
}

/// Where a game is shown and its commands come from.
pub(super) trait FrontEnd {
    /// Takes each event that needs no answer.
    fn show(&mut self, event: Event) -> Result<(), Stop>;

    fn read_line(&mut self) -> Result<String, Stop>;

    /// Called when the game has ended. Its last text must stay on the screen.
    fn finish(self) -> Result<(), Stop>;

    /// Prints a line that comes from quillsmith, and not from the game.
    fn notify(&mut self, notice: &str) -> Result<(), Stop> {
        self.show(Event::Text { text: format!("{notice}\n"), style: Style::default() })
    }
}

pub(super) struct Driver<'a, F> {
    session: Session,
    front: F,
    files: Files,
    options: &'a PlayOptions,
    console: &'a Console,
    transcript: Option<PlainText<File>>,
    /// A `#` command that was typed in place of a file's name. It is the next line to play.
    put_back: Option<String>,
    /// Only scripted play has them.
    assertions: Option<&'a mut Assertions>,
}

impl<'a, F: FrontEnd> Driver<'a, F> {
    pub(super) fn run(
        session: Session,
        front: F,
        files: Files,
        options: &'a PlayOptions,
        console: &'a Console,
        assertions: Option<&'a mut Assertions>,
    ) -> Result<Ending, Stop> {
        let (transcript, put_back) = (None, None);
        Self { session, front, files, options, console, transcript, put_back, assertions }.play()
    }

    fn play(mut self) -> Result<Ending, Stop> {
        loop {
            match self.session.next_event() {
                Event::Line { .. } => self.take_turn()?,
                Event::Save(position) => self.save(&position)?,
                Event::Load => self.load()?,
                Event::Transcript => self.switch_transcript()?,
                Event::Ended { reset } => {
                    self.record(PlainText::flush)?;
                    self.front.finish()?;
                    return Ok(if reset { Ending::Reset } else { Ending::Left });
                }
                event => {
                    self.assertions.iter_mut().for_each(|assertions| assertions.hear(&event));
                    self.record(|transcript| transcript.show(&event))?;
                    self.front.show(event)?;
                }
            }
        }
    }

    fn take_turn(&mut self) -> Result<(), Stop> {
        if let Some(unused) = self.session.take_named_file()
            && self.options.scripted.is_some()
        {
            let name = printable(&unused);
            self.console.remark(&format!("warning: {name} is not used, since play is scripted\n"));
        }
        let line = match self.put_back.take() {
            Some(line) => line,
            None => self.read_line()?,
        };
        let (session, console) = (&mut self.session, self.console);
        if !self.assertions.as_mut().is_some_and(|it| it.take(&line, session, console)) {
            session.enter(&line);
        }
        Ok(())
    }

    fn read_line(&mut self) -> Result<String, Stop> {
        self.record(PlainText::flush)?;
        let line = self.front.read_line()?;
        self.record(|transcript| transcript.command(&line))?;
        Ok(line)
    }

    fn save(&mut self, position: &Position) -> Result<(), Stop> {
        let default = self.files.position.clone();
        let answer = self.ask_for_file("Save to", &shown(&default))?;
        let saved = answer.or(default).and_then(|path| self.files.save(path, position));
        self.session.saved(saved.is_ok());
        saved.or_else(|cause| self.notify(&format!("[Not saved: {cause}.]")))
    }

    fn load(&mut self) -> Result<(), Stop> {
        let default = self.files.position.clone();
        let falls_back = self.options.position.is_some() && !default.exists();
        let offer =
            if falls_back { "the position given at the start".into() } else { shown(&default) };
        let loaded = match self.ask_for_file("Load from", &offer)? {
            Answer::Default if falls_back => Ok(None),
            Answer::Cancelled if self.options.position.is_some() => Ok(None),
            answer => answer
                .or(default)
                .and_then(|path| read_position(&path, read_regular_file))
                .map(Some),
        };
        loaded.map(|position| self.session.offer(position)).or_else(|cause| {
            self.session.cancel_load();
            self.notify(&format!("[Not loaded: {cause}.]"))
        })
    }

    fn switch_transcript(&mut self) -> Result<(), Stop> {
        if self.transcript.is_some() {
            self.record(PlainText::flush)?;
            self.transcript = None;
            return self.front.notify(Notice::TranscriptOff.text());
        }
        let default = self.files.transcript.clone();
        let answer = self.ask_for_file("Add the transcript to", &shown(&default))?;
        match answer.or(default).and_then(|path| self.files.open_transcript(path)) {
            Ok(file) => {
                self.transcript = Some(PlainText::new(file));
                self.front.notify(Notice::TranscriptOn.text())
            }
            Err(cause) => self.front.notify(&format!("[No transcript: {cause}.]")),
        }
    }

    fn ask_for_file(&mut self, purpose: &str, default: &str) -> Result<Answer, Stop> {
        if let Some(name) = self.session.take_named_file() {
            return Ok(Answer::from_typed(&name));
        }
        if self.options.scripted.is_some() {
            return Ok(Answer::Default);
        }
        self.notify(&format!("[{purpose} which file? Enter alone takes {default}.]"))?;
        match self.read_line() {
            Ok(line) if line.trim_start().starts_with('#') => {
                self.put_back = Some(line);
                Ok(Answer::Cancelled)
            }
            Ok(line) => Ok(Answer::from_typed(&line)),
            Err(Stop::Left) => Ok(Answer::Cancelled),
            Err(stop) => Err(stop),
        }
    }

    fn notify(&mut self, notice: &str) -> Result<(), Stop> {
        self.record(|transcript| transcript.print(&format!("{notice}\n")))?;
        self.front.notify(notice)
    }

    /// Adds to the transcript, if there is one. A failure ends the transcript, and not the game.
    fn record(
        &mut self,
        write: impl FnOnce(&mut PlainText<File>) -> io::Result<()>,
    ) -> Result<(), Stop> {
        let Some(Err(error)) = self.transcript.as_mut().map(write) else { return Ok(()) };
        self.transcript = None;
        let name = shown(&self.files.transcript);
        self.front.notify(&format!("[The transcript is off: {name} cannot be written: {error}.]"))
    }
}

/// What the player said when asked for a file.
enum Answer {
    File(PathBuf),
    Default,
    Cancelled,
}

impl Answer {
    fn or(self, default: PathBuf) -> Result<PathBuf, String> {
        match self {
            Self::File(path) => Ok(path),
            Self::Default => Ok(default),
            Self::Cancelled => Err("no file was named".into()),
        }
    }

    /// No shell sees the name, so we drop the quotes of a dragged file and expand `~/` ourselves.
    fn from_typed(typed: &str) -> Self {
        let typed = typed.trim();
        let unquoted = |quote| typed.strip_prefix(quote)?.strip_suffix(quote);
        let name = unquoted('"').or_else(|| unquoted('\'')).unwrap_or(typed);
        match name.strip_prefix("~/").zip(std::env::home_dir()) {
            Some((rest, home)) => Self::File(home.join(rest)),
            None if name.is_empty() => Self::Default,
            None => Self::File(name.into()),
        }
    }
}
