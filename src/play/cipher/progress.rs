//! Every player's attempts and the top ten, and the JSON that they are kept in.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::attempt::{Attempt, Standing};
use crate::ir::{Puzzle, PuzzleKind};

const VERSION: u64 = 1;
const TOP: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Progress {
    version: u64,
    /// By the player's name in lower case.
    players: BTreeMap<String, BTreeMap<PuzzleId, Attempt>>,
    /// The best first.
    pub(super) top_ten: Vec<HighScore>,
}

/// A puzzle's key in the progress file. It hashes the quote alone, so it survives a rebuild.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct PuzzleId(String);

impl PuzzleId {
    pub(super) fn of(puzzle: &Puzzle, kind: PuzzleKind) -> Self {
        let prefix = if kind == PuzzleKind::User { "user-" } else { "" };
        Self(format!("{prefix}{:016x}", puzzle.fingerprint()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct HighScore {
    pub(crate) score: u64,
    pub(crate) player: String,
    pub(crate) collection: String,
    /// Counted from 1.
    pub(crate) puzzle: usize,
}

/// One update to the progress. Saving rereads the file and applies it, so two games can overlap.
#[derive(Clone, Debug)]
pub(crate) enum Change {
    Attempt { player: String, id: PuzzleId, attempt: Attempt },
    HighScore(HighScore),
    ClearTopTen,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ProgressError {
    #[error("it is of version {0}, and this release reads version {VERSION}")]
    Version(u64),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl Default for Progress {
    fn default() -> Self {
        Self { version: VERSION, players: BTreeMap::new(), top_ten: Vec::new() }
    }
}

impl Progress {
    pub(crate) fn from_json(text: &str) -> Result<Self, ProgressError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        match serde_json::from_str::<Versioned>(text)?.version {
            VERSION => Ok(serde_json::from_str(text)?),
            other => Err(ProgressError::Version(other)),
        }
    }

    pub(crate) fn to_json(&self) -> Result<String, ProgressError> {
        Ok(serde_json::to_string_pretty(self)? + "\n")
    }

    pub(crate) fn apply(&mut self, change: &Change) {
        match change {
            Change::Attempt { player, id, attempt } => {
                let attempts = self.players.entry(player.to_lowercase()).or_default();
                attempts.insert(id.clone(), attempt.clone());
            }
            Change::HighScore(entry) => {
                if let Some(rank) = self.rank(entry.score) {
                    self.top_ten.insert(rank - 1, entry.clone());
                    self.top_ten.truncate(TOP);
                }
            }
            Change::ClearTopTen => self.top_ten.clear(),
        }
    }

    /// The place that a new score would take, counted from 1. An earlier one wins a tie.
    pub(super) fn rank(&self, score: u64) -> Option<usize> {
        let above = self.top_ten.iter().take_while(|entry| entry.score >= score).count();
        (above < TOP).then_some(above + 1)
    }

    pub(super) fn attempt(&self, player: &str, id: &PuzzleId) -> Option<&Attempt> {
        self.players.get(&player.to_lowercase())?.get(id)
    }

    /// A player's standing and score on a puzzle. For an untried one it is the `.cpz`'s own status.
    pub(crate) fn standing(
        &self,
        player: &str,
        puzzle: &Puzzle,
        kind: PuzzleKind,
    ) -> (Standing, Option<u64>) {
        let attempt = self.attempt(player, &PuzzleId::of(puzzle, kind));
        attempt.map_or((puzzle.status.into(), None), |attempt| (attempt.standing, attempt.score))
    }
}
