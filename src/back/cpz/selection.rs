//! Chooses the quotes that become puzzles, and accounts for all the others.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::collections::hash_map::{Entry, HashMap};

use super::author;
use super::findings::{FEWEST_LETTERS, Fault, Findings, Position, Source};
use crate::diag::counted;
use crate::ir::{Difficulty, LetterCount, Puzzle, PuzzleKind, cipher_board};

/// What the quotes are, and what is done to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Treatment {
    Plain,
    /// They are enciphered already.
    Ciphertext,
    Encipher {
        seed: u64,
    },
}

impl Treatment {
    /// The kind of file that is written.
    pub(crate) fn kind(self) -> PuzzleKind {
        if self == Self::Plain { PuzzleKind::Standard } else { PuzzleKind::User }
    }

    /// Whether the puzzles of a set are the sort of text that is expected.
    fn suits(self, source: &Source<'_>) -> bool {
        let wants_ciphertext = self == Self::Ciphertext;
        source.set.kind().is_none_or(|kind| (kind == PuzzleKind::User) == wants_ciphertext)
    }
}

/// Which of the usable quotes are wanted. The fields apply in their order.
#[derive(Debug, Default)]
pub(crate) struct Choice {
    /// Any, if there are none.
    pub(crate) difficulties: Vec<Difficulty>,
    pub(crate) easiest_first: bool,
    pub(crate) limit: Option<usize>,
}

pub(crate) struct Selection<'a> {
    sources: &'a [Source<'a>],
    treatment: Treatment,
    chosen: Vec<Position>,
    other_difficulty: usize,
    past_limit: usize,
    pub(crate) findings: Findings<'a>,
}

impl<'a> Selection<'a> {
    /// `existing` are the puzzles of the file that is added to, which must not be repeated.
    pub(crate) fn new(
        sources: &'a [Source<'a>],
        existing: &[Puzzle],
        treatment: Treatment,
        choice: &Choice,
    ) -> Self {
        let mut findings = Findings::new(sources);
        let mut chosen = screen(sources, existing, treatment, &mut findings);
        let letters = |position: &Position| LetterCount::of(position.puzzle(sources));
        let sound = chosen.len();
        if !choice.difficulties.is_empty() {
            chosen.retain(|position| choice.difficulties.contains(&letters(position).difficulty()));
        }
        if choice.easiest_first {
            chosen.sort_by_cached_key(|position| Reverse(letters(position).repetition()));
        }
        let wanted = chosen.len();
        chosen.truncate(choice.limit.unwrap_or(wanted));
        for &position in &chosen {
            if author::is_too_long(&position.puzzle(sources).author) {
                findings.add(position, Fault::LongAuthor);
            }
        }
        let (other_difficulty, past_limit) = (sound - wanted, wanted - chosen.len());
        Self { sources, treatment, chosen, other_difficulty, past_limit, findings }
    }

    pub(crate) fn count(&self) -> usize {
        self.chosen.len()
    }

    /// As they are stored: in capitals, not yet played, and with authors that fit.
    pub(crate) fn puzzles(&self) -> impl Iterator<Item = Puzzle> {
        self.chosen.iter().map(|position| {
            let Puzzle { quote, author, .. } = position.puzzle(self.sources);
            let author = match author::is_too_long(author) {
                true => author::shortened(author).to_ascii_uppercase(),
                false => author.to_ascii_uppercase(),
            };
            let quote = quote.to_ascii_uppercase().into();
            let puzzle = Puzzle { quote, author: author.into(), ..Puzzle::default() };
            match self.treatment {
                Treatment::Encipher { seed } => puzzle.enciphered(seed),
                _ => puzzle,
            }
        })
    }

    /// One line, whose figures add up to the number read.
    pub(crate) fn summary(&self) -> String {
        let read = self.sources.iter().map(|s| s.set.puzzles.len() + s.set.strays.len()).sum();
        let mut left_out = self.findings.left_out();
        left_out.extend([
            (self.other_difficulty, "of another difficulty"),
            (self.past_limit, "past the limit"),
        ]);
        left_out.retain(|(count, _)| *count > 0);
        let total: usize = left_out.iter().map(|(count, _)| count).sum();
        let mut line =
            format!("read {}: {} kept, {total} left out", counted(read, "quote"), self.count());
        if total > 0 {
            let causes: Vec<_> = left_out.iter().map(|(n, cause)| format!("{n} {cause}")).collect();
            line += &format!(" ({})", causes.join(", "));
        }
        match self.findings.long_authors() {
            0 => line,
            count => format!("{line}; {} shortened", counted(count, "author")),
        }
    }
}

/// The quotes that make usable puzzles, each once.
fn screen(
    sources: &[Source<'_>],
    existing: &[Puzzle],
    treatment: Treatment,
    findings: &mut Findings<'_>,
) -> Vec<Position> {
    // What is in the file already may have been enciphered with another seed.
    let likeness = match treatment {
        Treatment::Encipher { .. } => Puzzle::pattern,
        _ => Puzzle::fingerprint,
    };
    let existing: HashSet<u64> = existing.iter().map(likeness).collect();
    let (mut sound, mut seen) = (Vec::new(), HashMap::new());
    for (position, source, puzzle) in Position::all(sources) {
        let fault = if !treatment.suits(source) {
            Fault::OtherKind
        } else if let Some(misfit) = cipher_board::misfit(puzzle) {
            Fault::Misfit(misfit)
        } else if LetterCount::of(puzzle).letters < FEWEST_LETTERS {
            Fault::FewLetters
        } else if !existing.is_empty() && existing.contains(&likeness(puzzle)) {
            Fault::Repeats(None)
        } else {
            match seen.entry(puzzle.fingerprint()) {
                Entry::Occupied(first) => Fault::Repeats(Some(*first.get())),
                Entry::Vacant(vacancy) => {
                    sound.push(*vacancy.insert(position));
                    continue;
                }
            }
        };
        findings.add(position, fault);
    }
    findings.add_strays();
    sound
}
