//! Turns keys into the game's commands. As in Cipher, a letter is chosen first and then placed.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::ir::{Letter, PuzzleKind};
use crate::play::cipher::{Command, Reply, Session};

/// Each key, and what it does.
pub(super) const KEYS: [(&str, &str); 13] = [
    ("A-Z", "guess"),
    ("Space", "erase"),
    ("Del", "clear all"),
    ("Left/Right", "puzzle"),
    ("0-9", "go to"),
    ("Tab", "top ten"),
    ("?", "hint"),
    ("!", "clear wrong"),
    ("%", "frequencies"),
    ("*", "solution"),
    ("=", "mark solved"),
    ("F1", "keys"),
    ("Esc", "quit"),
];

/// What the next key means.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) enum Mode {
    #[default]
    Choosing,
    Placing(Letter),
    Erasing,
    Hinting,
    Number(usize),
    /// The command, and the question that was asked about it.
    Confirming(Command, String),
    TopTen,
    Help,
    Quitting,
}

#[derive(Default)]
pub(super) struct Keyboard {
    pub(super) mode: Mode,
    /// What the game last said.
    pub(super) message: String,
}

impl Keyboard {
    pub(super) fn hear(&mut self, reply: &Reply) {
        match reply {
            Reply::Offer(offer) => self.mode = Mode::Confirming(Command::Accept, offer.to_string()),
            _ => self.message = reply.to_string(),
        }
    }

    pub(super) fn prompt(&self, session: &Session<'_>) -> String {
        match &self.mode {
            Mode::Choosing if session.standing().is_finished() => "Press Enter to go on.".into(),
            Mode::Choosing | Mode::Quitting => "Type the letter to put in.".into(),
            Mode::Placing(plain) => format!("Put {plain} above which letter?"),
            Mode::Erasing => "Erase above which letter?".into(),
            Mode::Hinting => "A hint for which letter?".into(),
            Mode::Number(0) => "Go to puzzle:".into(),
            Mode::Number(number) => format!("Go to puzzle: {number}"),
            Mode::Confirming(_, question) => format!("{question} (Y/N)"),
            Mode::TopTen => "C clears it; other keys go back.".into(),
            Mode::Help => "Any key goes back.".into(),
        }
    }

    /// Returns the command that the key completes.
    pub(super) fn press(&mut self, key: KeyEvent, session: &Session<'_>) -> Option<Command> {
        let mode = std::mem::take(&mut self.mode);
        // AltGr, which some keyboards need for punctuation, arrives as Control and Alt together.
        if key.modifiers.contains(KeyModifiers::CONTROL)
            && !key.modifiers.contains(KeyModifiers::ALT)
        {
            return match key.code {
                KeyCode::Char('c' | 'd' | 'q') => self.enter(Mode::Quitting),
                KeyCode::Char('n') => Some(Command::Next),
                KeyCode::Char('p') => Some(Command::Previous),
                KeyCode::Char('f') => Some(Command::Frequencies),
                _ => self.enter(mode),
            };
        }
        let character = key.code.as_char();
        let digit = character.and_then(|c| c.to_digit(10)).map(|digit| digit as usize);
        match (mode, character.and_then(Letter::typed)) {
            (Mode::Choosing, _) => self.choose(key.code, session),
            (Mode::Placing(plain), Some(cipher)) => Some(Command::Place { cipher, plain }),
            (Mode::Erasing, Some(cipher)) => Some(Command::Erase(cipher)),
            (Mode::Hinting, Some(cipher)) => Some(Command::Hint(cipher)),
            (Mode::Number(number), _) => match (key.code, digit) {
                (KeyCode::Enter, _) => Some(Command::GoTo(number)),
                (KeyCode::Backspace, _) => self.enter(Mode::Number(number / 10)),
                (_, Some(digit)) => self.enter(Mode::Number(number % 100_000 * 10 + digit)),
                _ => None,
            },
            (Mode::Confirming(command, _), _) => {
                matches!(character, Some('y' | 'Y')).then_some(command)
            }
            (Mode::TopTen, _) if matches!(character, Some('c' | 'C')) => {
                self.confirm(Command::ClearTopTen, "Clear the top ten?")
            }
            _ => None,
        }
    }

    fn choose(&mut self, key: KeyCode, session: &Session<'_>) -> Option<Command> {
        let is_finished = session.standing().is_finished();
        // The game refuses these with its reason, so there is nothing to ask first.
        let has_no_hints = is_finished || session.collection.kind == PuzzleKind::User;
        match key {
            KeyCode::Esc | KeyCode::F(10) => self.enter(Mode::Quitting),
            KeyCode::F(1) => self.enter(Mode::Help),
            KeyCode::Tab => self.enter(Mode::TopTen),
            KeyCode::Right | KeyCode::PageDown => Some(Command::Next),
            KeyCode::Enter if is_finished => Some(Command::Next),
            KeyCode::Left | KeyCode::PageUp => Some(Command::Previous),
            KeyCode::Delete => self.confirm(Command::ClearGuesses, "Start this puzzle again?"),
            KeyCode::Char('?' | '*') if has_no_hints => Some(Command::ShowSolution),
            KeyCode::Char('?') => self.enter(Mode::Hinting),
            KeyCode::Char('*') => {
                self.confirm(Command::ShowSolution, "Show the solution, and score 0?")
            }
            KeyCode::Char('!') => Some(Command::ClearWrong),
            KeyCode::Char('%') => Some(Command::Frequencies),
            KeyCode::Char('=') => Some(Command::MarkSolved),
            KeyCode::Char(digit @ '0'..='9') => {
                self.enter(Mode::Number(digit as usize - '0' as usize))
            }
            // In a small window a message may cover some of the board.
            KeyCode::Enter | KeyCode::Char(' ') if is_finished || key == KeyCode::Enter => {
                self.message.clear();
                None
            }
            _ if is_finished => None,
            KeyCode::Char(' ') | KeyCode::Backspace => self.enter(Mode::Erasing),
            _ => self.enter(Mode::Placing(key.as_char().and_then(Letter::typed)?)),
        }
    }

    fn enter(&mut self, mode: Mode) -> Option<Command> {
        self.mode = mode;
        None
    }

    fn confirm(&mut self, command: Command, question: &str) -> Option<Command> {
        self.enter(Mode::Confirming(command, question.into()))
    }
}
