//! Play with no screen: plain text out, lines in, and nothing that waits.

use std::io::{self, IsTerminal, StdinLock, Stdout};

use super::driver::{FrontEnd, Stop};
use super::plain_text::PlainText;
use super::script::Script;
use crate::play::Event;

pub(super) struct Pipe {
    input: Script<StdinLock<'static>>,
    output: PlainText<Stdout>,
    /// Scripted play prints only what the game does.
    shows_commands: bool,
    /// Whether a terminal already echoes what is typed.
    is_echoed: bool,
}

impl Pipe {
    pub(super) fn new(is_scripted: bool) -> Self {
        Self {
            input: Script::new(io::stdin().lock()),
            output: PlainText::new(io::stdout()),
            shows_commands: !is_scripted,
            is_echoed: io::stdin().is_terminal() && io::stdout().is_terminal(),
        }
    }
}

impl FrontEnd for Pipe {
    fn show(&mut self, event: Event) -> Result<(), Stop> {
        self.output.show(&event).map_err(Stop::Output)
    }

    fn read_line(&mut self) -> Result<String, Stop> {
        if self.shows_commands {
            self.output.prompt()?;
        }
        self.output.flush()?;
        let line = self.input.next_line().map_err(Stop::Input)?;
        match &line {
            _ if !self.shows_commands => {}
            Some(_) if self.is_echoed => self.output.echoed(),
            Some(line) => self.output.echo(line)?,
            None => self.output.print("\n").and_then(|()| self.output.flush())?,
        }
        line.ok_or(Stop::Left)
    }

    fn finish(mut self) -> Result<(), Stop> {
        self.output.flush().map_err(Stop::Output)
    }
}
