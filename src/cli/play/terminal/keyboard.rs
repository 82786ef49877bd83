//! Keys and lines from the terminal. What is typed while the game is busy is kept for the prompt.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};

use super::editor::{Edit, Editor, Reach};
use crate::cli::play::driver::Stop;
use crate::cli::terminal_guard;

/// Keys that come closer together than this were pasted.
const PASTE_GAP: Duration = Duration::from_millis(4);

/// What ended a wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wake {
    Key,
    /// The screen must be painted anew.
    Repaint,
    PageUp,
    PageDown,
    TimeUp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Key {
    Edit(Edit),
    Enter,
    PageUp,
    PageDown,
    Repaint,
    Suspend,
    EndOfInput,
    Interrupt,
    Other,
}

impl From<KeyEvent> for Key {
    fn from(key: KeyEvent) -> Self {
        use KeyCode::{Backspace, Char, Delete, Down, End, Home, Left, Right, Up};
        // AltGr, which some keyboards need for `#`, arrives as Control and Alt together.
        let modifiers = key.modifiers - KeyModifiers::SHIFT;
        let (control, alt) = (modifiers == KeyModifiers::CONTROL, modifiers == KeyModifiers::ALT);
        Self::Edit(match (key.code, control, alt) {
            // Ctrl-\ arrives as Ctrl-4.
            (Char('c' | '\\' | '4'), true, _) => return Self::Interrupt,
            (Char('d'), true, _) => return Self::EndOfInput,
            (Char('l'), true, _) => return Self::Repaint,
            (Char('z'), true, _) => return Self::Suspend,
            (KeyCode::Enter, ..) | (Char('j'), true, _) => return Self::Enter,
            (KeyCode::PageUp, ..) => return Self::PageUp,
            (KeyCode::PageDown, ..) => return Self::PageDown,
            (Left, false, false) | (Char('b'), true, _) => Edit::Move(Reach::Left),
            (Right, false, false) | (Char('f'), true, _) => Edit::Move(Reach::Right),
            (Left, ..) | (Char('b'), _, true) => Edit::Move(Reach::WordLeft),
            (Right, ..) | (Char('f'), _, true) => Edit::Move(Reach::WordRight),
            (Home, ..) | (Char('a'), true, _) => Edit::Move(Reach::Start),
            (End, ..) | (Char('e'), true, _) => Edit::Move(Reach::End),
            (Backspace, false, false) | (Char('h'), true, _) => Edit::Erase(Reach::Left),
            (Delete, ..) => Edit::Erase(Reach::Right),
            (Backspace, ..) | (Char('w'), true, _) => Edit::Erase(Reach::WordLeft),
            (Char('d'), _, true) => Edit::Erase(Reach::WordRight),
            (Char('u'), true, _) => Edit::Erase(Reach::Start),
            (Char('k'), true, _) => Edit::Erase(Reach::End),
            (KeyCode::Esc, ..) => Edit::EraseAll,
            (Up, ..) | (Char('p'), true, _) => Edit::Older,
            (Down, ..) | (Char('n'), true, _) => Edit::Newer,
            (KeyCode::Tab, ..) => Edit::Insert(' '),
            (Char(character), false, false) if !character.is_control() => Edit::Insert(character),
            _ => return Self::Other,
        })
    }
}

#[derive(Default)]
pub(super) struct Keyboard {
    /// Lines that were typed ahead. The editor has the start of the next.
    pub(super) lines: VecDeque<String>,
    pub(super) editor: Editor,
    /// Ctrl-D was typed after those lines.
    has_ended: bool,
}

impl Keyboard {
    pub(super) fn has_line(&self) -> bool {
        !self.lines.is_empty()
    }

    /// Waits for any key. It is discarded, unless it is clearly part of a typed or pasted command.
    pub(super) fn wait_for_key(&mut self) -> Result<Wake, Stop> {
        self.wait(None, |editor, keys| match keys {
            [Key::Edit(Edit::Insert(_)), ..] if !editor.is_empty() => false,
            [Key::Edit(Edit::Insert('!'..)), _, ..] => false,
            _ => true,
        })
    }

    /// A key ends the wait early. It may start a command, so only Space and Enter are discarded.
    pub(super) fn wait_until(&mut self, end: Instant) -> Result<Wake, Stop> {
        self.wait(Some(end), |editor, keys| {
            editor.is_empty() && matches!(keys, [Key::Edit(Edit::Insert(' ')) | Key::Enter, ..])
        })
    }

    pub(super) fn wait_for_typing(&mut self) -> Result<Wake, Stop> {
        self.wait(None, |_, _| false)
    }

    fn wait(
        &mut self,
        end: Option<Instant>,
        uses_first: impl FnOnce(&Editor, &[Key]) -> bool,
    ) -> Result<Wake, Stop> {
        if !self.has_line() && std::mem::take(&mut self.has_ended) {
            return Err(Stop::Left);
        }
        let keys = read_burst(end).map_err(Stop::Input)?;
        if keys.contains(&Key::Interrupt) {
            self.editor.apply(Edit::EraseAll);
            return Err(Stop::Left);
        }
        if keys.contains(&Key::Suspend) {
            terminal_guard::suspend()?;
        }
        let (repaints, keys): (Vec<Key>, Vec<Key>) =
            keys.iter().partition(|key| matches!(key, Key::Repaint | Key::Suspend));
        let wake = match keys[..] {
            _ if !repaints.is_empty() => Wake::Repaint,
            [] => Wake::TimeUp,
            [Key::EndOfInput, ..] if self.editor.is_empty() => return Err(Stop::Left),
            [Key::PageUp, ..] => Wake::PageUp,
            [Key::PageDown, ..] => Wake::PageDown,
            _ => Wake::Key,
        };
        let used = usize::from(uses_first(&self.editor, &keys));
        keys.into_iter().skip(used).for_each(|key| self.keep(key));
        Ok(wake)
    }

    fn keep(&mut self, key: Key) {
        match key {
            Key::Edit(edit) => self.editor.apply(edit),
            Key::Enter => self.lines.push_back(self.editor.enter()),
            Key::EndOfInput if self.editor.is_empty() => self.has_ended = true,
            Key::EndOfInput => self.editor.apply(Edit::Erase(Reach::Right)),
            _ => {}
        }
    }
}

/// The next key with any that were pasted after it, or none if the time is up.
fn read_burst(end: Option<Instant>) -> std::io::Result<Vec<Key>> {
    let mut keys = Vec::new();
    loop {
        let left = end.map(|end| end.saturating_duration_since(Instant::now()));
        let patience = if keys.is_empty() { left } else { Some(PASTE_GAP) };
        if !patience.map_or(Ok(true), event::poll)? {
            return Ok(keys);
        }
        match event::read()? {
            Event::Key(key) if !key.is_release() => keys.push(key.into()),
            Event::Resize(..) => keys.push(Key::Repaint),
            _ => {}
        }
    }
}
