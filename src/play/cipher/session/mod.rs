//! The state of a game, and what each command does to it.

mod solving;

use std::time::Duration;

use super::attempt::{Attempt, Standing};
use super::progress::{Change, HighScore, Progress, PuzzleId};
use super::reply::{Offer, Refusal, Reply};
use crate::ir::{Letter, Puzzle, PuzzleKind};

/// The contents of a puzzle file.
pub(crate) struct Collection {
    /// The file's name, without its folder.
    pub(crate) name: String,
    pub(crate) kind: PuzzleKind,
    pub(crate) puzzles: Vec<Puzzle>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Place {
        cipher: Letter,
        plain: Letter,
    },
    Erase(Letter),
    /// Starts the puzzle again, as untried.
    ClearGuesses,
    Hint(Letter),
    ClearWrong,
    Frequencies,
    ShowSolution,
    /// Marks a user puzzle as solved. It has no stored answer, so only the player can tell.
    MarkSolved,
    Next,
    Previous,
    /// Opens the puzzle with this number, counted from 1.
    GoTo(usize),
    /// Takes up the offer that was just made.
    Accept,
    ClearTopTen,
}

pub(crate) struct Session<'a> {
    pub(crate) collection: &'a Collection,
    pub(crate) player: &'a str,
    /// The time since any fixed moment.
    clock: &'a dyn Fn() -> Duration,
    progress: Progress,
    changes: Vec<Change>,
    offer: Option<Offer>,
    /// Whether the player is going round again, and so passes over finished puzzles.
    retrying: bool,
    index: usize,
    /// The open puzzle, as the player sees it.
    pub(crate) scrambled: Puzzle,
    attempt: Attempt,
    /// The clock's reading when time was last added to the attempt.
    counted_to: Duration,
    /// Whether the running score, which loses a point a second, is kept from view.
    pub(crate) hides_clock: bool,
}

impl<'a> Session<'a> {
    /// Opens the puzzle that the player left unfinished, or else the first untried one.
    /// Returns `None` if there are no puzzles.
    pub(crate) fn start(
        collection: &'a Collection,
        player: &'a str,
        progress: Progress,
        clock: &'a dyn Fn() -> Duration,
    ) -> Option<(Self, Reply)> {
        collection.puzzles.first()?;
        let mut session = Self {
            collection,
            player,
            clock,
            progress,
            changes: Vec::new(),
            offer: None,
            retrying: false,
            index: 0,
            scrambled: Puzzle::default(),
            attempt: Attempt::default(),
            counted_to: Duration::ZERO,
            hides_clock: false,
        };
        let mut indices = 0..collection.puzzles.len();
        let was_left = |index: &usize| session.saved(*index).is_some_and(|attempt| attempt.open);
        let first = (indices.clone().find(was_left))
            .or_else(|| indices.find(|index| session.standing_of(*index) == Standing::Untried));
        let opened = session.open(first.or(session.unfinished_from(0)).unwrap_or(0));
        let reply = if first.is_some() { opened } else { session.make_offer() };
        Some((session, reply))
    }

    pub(crate) fn apply(&mut self, command: Command) -> Reply {
        self.count_time();
        let offer = self.offer.take();
        let result = match command {
            Command::Next => Ok(self.next()),
            Command::Previous if self.index == 0 => Err(Refusal::AtStart),
            Command::Previous => Ok(self.move_to(self.index - 1)),
            Command::GoTo(number) if (1..=self.count()).contains(&number) => {
                Ok(self.move_to(number - 1))
            }
            Command::GoTo(_) => Err(Refusal::NoSuchPuzzle(self.count())),
            Command::Accept => offer.map(|offer| self.accept(offer)).ok_or(Refusal::NoOffer),
            Command::ClearTopTen => {
                self.change(Change::ClearTopTen);
                Ok(Reply::TopTenCleared)
            }
            Command::ClearGuesses => {
                self.attempt = self.attempt.begun_again();
                self.record(false);
                Ok(Reply::Done)
            }
            _ if self.attempt.standing.is_finished() => Err(Refusal::Finished),
            Command::Place { cipher, plain } => self.work(|game| game.place(cipher, plain)),
            Command::Erase(cipher) => self.work(|game| game.erase(cipher)),
            Command::Hint(cipher) => self.work(|game| game.hint(cipher)),
            Command::ClearWrong => self.work(Self::clear_wrong),
            Command::Frequencies => self.work(Self::frequencies),
            Command::ShowSolution => self.work(Self::show_solution),
            Command::MarkSolved => self.work(Self::mark_solved),
        };
        result.unwrap_or_else(Reply::Refused)
    }

    /// What has yet to be saved, with the time spent so far.
    pub(crate) fn take_changes(&mut self) -> Vec<Change> {
        if self.attempt.standing == Standing::Begun {
            self.count_time();
            self.record(true);
        }
        std::mem::take(&mut self.changes)
    }

    /// The number of the open puzzle, counted from 1.
    pub(crate) fn number(&self) -> usize {
        self.index + 1
    }

    pub(crate) fn standing(&self) -> Standing {
        self.attempt.standing
    }

    pub(crate) fn guess(&self, cipher: Letter) -> Option<Letter> {
        match self.key() {
            // A rebuild may have given the author letters that were never guessed.
            Ok(key) if self.standing().is_finished() && self.occurrences(cipher) > 0 => {
                Some(key.decipher(cipher))
            }
            _ => self.attempt.guesses.get(cipher),
        }
    }

    /// The final or the running score. A user puzzle has none.
    pub(crate) fn score(&self) -> Option<u64> {
        let running = || self.attempt.points_left(self.uncounted_milliseconds());
        (self.collection.kind == PuzzleKind::Standard)
            .then(|| self.attempt.score.unwrap_or_else(running))
    }

    pub(crate) fn top_ten(&self) -> &[HighScore] {
        &self.progress.top_ten
    }
}

/// Moving about the collection.
impl Session<'_> {
    fn count(&self) -> usize {
        self.collection.puzzles.len()
    }

    fn id(&self, index: usize) -> PuzzleId {
        PuzzleId::of(&self.collection.puzzles[index], self.collection.kind)
    }

    fn saved(&self, index: usize) -> Option<&Attempt> {
        self.progress.attempt(self.player, &self.id(index))
    }

    fn standing_of(&self, index: usize) -> Standing {
        self.progress.standing(self.player, &self.collection.puzzles[index], self.collection.kind).0
    }

    fn unfinished_from(&self, start: usize) -> Option<usize> {
        (start..self.count()).find(|index| !self.standing_of(*index).is_finished())
    }

    fn open(&mut self, index: usize) -> Reply {
        self.index = index;
        self.scrambled = self.collection.puzzles[index].as_shown(self.collection.kind);
        self.attempt = self.saved(index).cloned().unwrap_or_default();
        self.counted_to = (self.clock)();
        if self.attempt.standing == Standing::Begun { Reply::Resumed } else { Reply::Done }
    }

    fn move_to(&mut self, index: usize) -> Reply {
        if self.attempt.standing == Standing::Begun {
            self.record(false);
        }
        self.open(index)
    }

    fn next(&mut self) -> Reply {
        let following = match self.retrying || self.attempt.standing.is_finished() {
            true => self.unfinished_from(self.index + 1),
            false => Some(self.index + 1).filter(|index| *index < self.count()),
        };
        match following {
            Some(index) => self.move_to(index),
            None => self.make_offer(),
        }
    }

    fn make_offer(&mut self) -> Reply {
        let is_unfinished = |index: &usize| !self.standing_of(*index).is_finished();
        let offer = match (0..self.count()).filter(is_unfinished).count() {
            0 => Offer::Restart,
            unsolved => Offer::Retry(unsolved),
        };
        Reply::Offer(*self.offer.insert(offer))
    }

    fn accept(&mut self, offer: Offer) -> Reply {
        self.retrying = offer != Offer::Restart;
        if offer == Offer::Restart {
            for index in 0..self.count() {
                let attempt = self.saved(index).map(Attempt::begun_again).unwrap_or_default();
                self.record_of(index, attempt);
            }
        }
        self.move_to(self.unfinished_from(0).unwrap_or(0))
    }

    fn uncounted_milliseconds(&self) -> u64 {
        (self.clock)().saturating_sub(self.counted_to).as_millis() as u64
    }

    fn count_time(&mut self) {
        let milliseconds = self.uncounted_milliseconds();
        self.counted_to += Duration::from_millis(milliseconds);
        if !self.attempt.standing.is_finished() {
            self.attempt.milliseconds = self.attempt.milliseconds.saturating_add(milliseconds);
        }
    }

    fn record(&mut self, open: bool) {
        self.attempt.open = open;
        self.record_of(self.index, self.attempt.clone());
    }

    fn record_of(&mut self, index: usize, attempt: Attempt) {
        self.change(Change::Attempt { player: self.player.into(), id: self.id(index), attempt });
    }

    fn change(&mut self, change: Change) {
        self.progress.apply(&change);
        self.changes.push(change);
    }
}
