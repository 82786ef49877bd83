//! Guesses and hints on the open puzzle.

use std::cmp::Reverse;

use super::{Change, HighScore, Refusal, Reply, Session, Standing};
use crate::ir::{CipherKey, Letter, Puzzle, PuzzleKind};

impl Session<'_> {
    pub(super) fn work(
        &mut self,
        step: impl FnOnce(&mut Self) -> Result<Reply, Refusal>,
    ) -> Result<Reply, Refusal> {
        let mut reply = step(self)?;
        if !self.attempt.standing.is_finished() {
            self.attempt.standing = Standing::Begun;
            let is_right =
                |key: CipherKey| self.letters().all(|c| self.guess(c) == Some(key.decipher(c)));
            if self.key().is_ok_and(is_right) {
                reply = self.solve();
            }
        }
        self.record(!self.attempt.standing.is_finished());
        Ok(reply)
    }

    pub(super) fn key(&self) -> Result<CipherKey, Refusal> {
        match self.collection.kind {
            PuzzleKind::Standard => {
                Ok(self.collection.puzzles[self.index].key(Puzzle::PLAYING_SEED))
            }
            PuzzleKind::User => Err(Refusal::NoSolution),
        }
    }

    pub(super) fn occurrences(&self, cipher: Letter) -> usize {
        let Puzzle { quote, author, .. } = &self.scrambled;
        quote.matches(char::from(cipher)).count() + author.matches(char::from(cipher)).count()
    }

    fn letters(&self) -> impl Iterator<Item = Letter> {
        Letter::all().filter(|cipher| self.occurrences(*cipher) > 0)
    }

    fn require(&self, cipher: Letter) -> Result<(), Refusal> {
        if self.occurrences(cipher) > 0 { Ok(()) } else { Err(Refusal::NoSuchLetter(cipher)) }
    }

    pub(super) fn place(&mut self, cipher: Letter, plain: Letter) -> Result<Reply, Refusal> {
        self.require(cipher)?;
        let is_wrong = self.key().is_ok_and(|key| key.decipher(cipher) != plain);
        if is_wrong && self.guess(cipher) != Some(plain) {
            self.attempt.wrong_guesses = self.attempt.wrong_guesses.saturating_add(1);
        }
        Ok(match self.attempt.guesses.place(cipher, plain) {
            Some(from) => Reply::Moved { plain, from },
            None if self.key().is_err() && self.letters().all(|c| self.guess(c).is_some()) => {
                Reply::Filled
            }
            None => Reply::Done,
        })
    }

    pub(super) fn erase(&mut self, cipher: Letter) -> Result<Reply, Refusal> {
        self.require(cipher)?;
        self.attempt.guesses.erase(cipher);
        Ok(Reply::Done)
    }

    fn pay_for_hint(&mut self) {
        self.attempt.hinted = true;
        self.attempt.paid_hints = self.attempt.paid_hints.saturating_add(1);
    }

    pub(super) fn hint(&mut self, cipher: Letter) -> Result<Reply, Refusal> {
        let plain = self.key()?.decipher(cipher);
        self.require(cipher)?;
        self.pay_for_hint();
        self.attempt.guesses.place(cipher, plain);
        Ok(Reply::Hint { cipher, plain })
    }

    pub(super) fn clear_wrong(&mut self) -> Result<Reply, Refusal> {
        let key = self.key()?;
        let is_wrong =
            |cipher: &Letter| self.guess(*cipher).is_some_and(|g| g != key.decipher(*cipher));
        let wrong: Vec<Letter> = Letter::all().filter(is_wrong).collect();
        wrong.iter().for_each(|cipher| self.attempt.guesses.erase(*cipher));
        self.pay_for_hint();
        Ok(Reply::WrongCleared(wrong.len()))
    }

    /// Counts each cipher letter. This hint needs no solution, so a user puzzle has it too.
    pub(super) fn frequencies(&mut self) -> Result<Reply, Refusal> {
        self.attempt.hinted = true;
        let mut counts: Vec<_> = self.letters().map(|c| (c, self.occurrences(c))).collect();
        counts.sort_by_key(|(_, count)| Reverse(*count));
        Ok(Reply::Frequencies(counts))
    }

    pub(super) fn show_solution(&mut self) -> Result<Reply, Refusal> {
        self.key()?;
        (self.attempt.standing, self.attempt.score) = (Standing::Shown, Some(0));
        self.attempt.hinted = true;
        Ok(Reply::Shown)
    }

    pub(super) fn mark_solved(&mut self) -> Result<Reply, Refusal> {
        if self.key().is_ok() {
            return Err(Refusal::HasSolution);
        }
        self.attempt.standing = Standing::Solved;
        Ok(Reply::MarkedSolved)
    }

    fn solve(&mut self) -> Reply {
        let tally = self.attempt.tally(self.letters().count());
        let score = tally.total();
        (self.attempt.standing, self.attempt.score) = (Standing::Solved, Some(score));
        let rank = self.progress.rank(score).filter(|_| !self.attempt.replay);
        if rank.is_some() {
            let (player, collection) = (self.player.to_owned(), self.collection.name.clone());
            let puzzle = self.number();
            self.change(Change::HighScore(HighScore { score, player, collection, puzzle }));
        }
        Reply::Solved { tally, rank }
    }
}
