//! Keys and lines from the terminal. What is typed while the game is busy is kept for the prompt.

use std::collections::VecDeque;
use std::io;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::cli::play::driver::Stop;

/// Keys that come closer together than this were pasted.
const PASTE_GAP: Duration = Duration::from_millis(4);
const HISTORY_LEN: usize = 100;

/// What ended a wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wake {
    Key,
    Resized,
    TimeUp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Key {
    Char(char),
    Enter,
    Backspace,
    /// Asks for the last command again.
    Recall,
    EndOfInput,
    Interrupt,
    Other,
}

impl From<KeyEvent> for Key {
    fn from(key: KeyEvent) -> Self {
        match (key.code, key.modifiers == KeyModifiers::CONTROL) {
            (KeyCode::Char('c' | '\\' | '4'), true) => Self::Interrupt,
            (KeyCode::Char('d'), true) => Self::EndOfInput,
            (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => Self::Enter,
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => Self::Backspace,
            (KeyCode::Up, _) | (KeyCode::Char('p'), true) => Self::Recall,
            (KeyCode::Tab, _) => Self::Char(' '),
            (KeyCode::Char(character), false) => Self::Char(character),
            _ => Self::Other,
        }
    }
}

pub(super) struct Keyboard {
    editor: DefaultEditor,
    history: VecDeque<String>,
    /// Lines that were typed ahead, and the start of the next.
    lines: VecDeque<String>,
    unfinished: String,
    /// How many commands the Up key had gone back before the editor started.
    recalled: usize,
    /// Ctrl-D was typed after those lines.
    has_ended: bool,
}

impl Keyboard {
    pub(super) fn new() -> Result<Self, Stop> {
        // The editor would stop the program at Ctrl-Z, and leave the shell on our screen.
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGTSTP, Default::default())
            .map_err(Stop::Input)?;
        Ok(Self {
            editor: DefaultEditor::new().map_err(stop)?,
            history: VecDeque::new(),
            lines: VecDeque::new(),
            unfinished: String::new(),
            recalled: 0,
            has_ended: false,
        })
    }

    pub(super) fn has_line(&self) -> bool {
        !self.lines.is_empty()
    }

    pub(super) fn take_line(&mut self) -> Option<String> {
        let line = self.lines.pop_front()?;
        if !line.trim().is_empty() && self.history.back() != Some(&line) {
            if self.history.len() == HISTORY_LEN {
                self.history.pop_front();
            }
            self.history.push_back(line.clone());
        }
        Some(line)
    }

    /// The key is used up, unless it is plainly a part of a command.
    pub(super) fn wait_for_key(&mut self) -> Result<Wake, Stop> {
        self.wait(None, |keyboard, keys| match keys {
            [Key::Char(_), ..] if !keyboard.unfinished.is_empty() => keyboard.keep(keys),
            [Key::Char('!'..), ..] if keys.contains(&Key::Enter) => keyboard.keep(keys),
            _ => keyboard.keep(&keys[1..]),
        })
    }

    /// A key ends the wait early. It may start a command, so only Space and Enter are used up.
    pub(super) fn wait_until(&mut self, end: Instant) -> Result<Wake, Stop> {
        self.wait(Some(end), |keyboard, keys| match keys {
            [Key::Char(' ') | Key::Enter, rest @ ..] if keyboard.unfinished.is_empty() => {
                keyboard.keep(rest);
            }
            _ => keyboard.keep(keys),
        })
    }

    /// Waits for the start of a line. The editor is not yet running, since it tells nobody of a
    /// resize, and of lines that come all at once it keeps only the first.
    pub(super) fn wait_for_typing(&mut self) -> Result<Wake, Stop> {
        self.wait(None, |keyboard, keys| {
            for key in keys {
                match key {
                    Key::Recall => keyboard.recall(),
                    _ => keyboard.keep(&[*key]),
                }
            }
        })
    }

    /// What has been typed of the next line.
    pub(super) fn unfinished(&self) -> &str {
        &self.unfinished
    }

    /// Lets the player finish the line, which [`Self::take_line`] then gives.
    pub(super) fn edit(&mut self, prompt: &str) -> Result<(), Stop> {
        let earlier = self.history.len() - std::mem::take(&mut self.recalled);
        self.editor.clear_history().map_err(stop)?;
        for line in self.history.iter().take(earlier) {
            self.editor.add_history_entry(line).map_err(stop)?;
        }
        let start = std::mem::take(&mut self.unfinished);
        let text = self.editor.readline_with_initial(prompt, (&start, "")).map_err(stop)?;
        self.lines.extend(text.trim_end_matches('\n').split('\n').map(String::from));
        Ok(())
    }

    fn recall(&mut self) {
        if let Some(line) = self.history.iter().nth_back(self.recalled) {
            self.unfinished.clone_from(line);
            self.recalled += 1;
        }
    }

    fn keep(&mut self, keys: &[Key]) {
        for key in keys {
            match key {
                Key::Char(character) => self.unfinished.push(*character),
                Key::Backspace => drop(self.unfinished.pop()),
                Key::Enter => {
                    self.lines.push_back(std::mem::take(&mut self.unfinished));
                    self.recalled = 0;
                }
                Key::EndOfInput => self.has_ended = true,
                Key::Recall | Key::Interrupt | Key::Other => {}
            }
        }
    }

    /// Gives `take` the next key, with any that were pasted after it.
    fn wait(
        &mut self,
        end: Option<Instant>,
        take: impl FnOnce(&mut Self, &[Key]),
    ) -> Result<Wake, Stop> {
        if !self.has_line() && std::mem::take(&mut self.has_ended) {
            return Err(Stop::Left);
        }
        let mut keys = Vec::new();
        loop {
            let left = end.map(|end| end.saturating_duration_since(Instant::now()));
            let patience = if keys.is_empty() { left } else { Some(PASTE_GAP) };
            if !patience.map_or(Ok(true), event::poll).map_err(Stop::Input)? {
                break;
            }
            match event::read().map_err(Stop::Input)? {
                Event::Key(key) if key.kind != KeyEventKind::Release => keys.push(key.into()),
                Event::Resize(..) if keys.is_empty() => return Ok(Wake::Resized),
                _ => {}
            }
        }
        match keys[..] {
            [] => return Ok(Wake::TimeUp),
            [Key::EndOfInput, ..] => return Err(Stop::Left),
            _ if keys.contains(&Key::Interrupt) => return Err(Stop::Left),
            _ => take(self, &keys),
        }
        Ok(Wake::Key)
    }
}

fn stop(error: ReadlineError) -> Stop {
    match error {
        ReadlineError::Eof | ReadlineError::Interrupted => Stop::Left,
        ReadlineError::Io(error) => Stop::Input(error),
        other => Stop::Input(io::Error::other(other)),
    }
}
