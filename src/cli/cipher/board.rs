//! The words and rows that both ways of playing show.

use crate::diag::printable;
use crate::ir::{Letter, cipher_board};
use crate::play::cipher::{Session, Standing};

pub(super) const USER_NOTICE: &str = "User puzzles cannot be checked or hinted.";

/// One place on the board.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub(super) cipher: char,
    /// A guess, `_` for none, or the same as `cipher` if that is no letter.
    pub(super) plain: char,
}

/// The quote, and then the author at the right, in rows of at most `width` cells.
pub(super) fn rows(session: &Session<'_>, width: usize) -> Vec<Vec<Cell>> {
    let guesses: Vec<char> =
        Letter::all().map(|cipher| session.guess(cipher).map_or('_', char::from)).collect();
    let cell = |character: char| {
        let cipher = if character.is_control() { '?' } else { character };
        Cell {
            cipher,
            plain: Letter::capital(cipher).map_or(cipher, |letter| guesses[letter.index()]),
        }
    };
    let puzzle = &session.scrambled;
    let mut rows: Vec<Vec<Cell>> = cipher_board::rows(&puzzle.quote, width)
        .map(|row| row.trim_end().chars().map(cell).collect())
        .collect();
    let right = rows.iter().map(Vec::len).max().unwrap_or(0);
    for row in cipher_board::rows(puzzle.author.trim_end(), width) {
        rows.push(format!("{row:>right$}").chars().map(cell).collect());
    }
    rows
}

pub(super) fn position(session: &Session<'_>) -> String {
    format!("Puzzle {} of {}", session.number(), session.collection.puzzles.len())
}

/// The score, or what stands in its place.
pub(super) fn score(session: &Session<'_>) -> String {
    let standing = Some(session.standing()).filter(|standing| standing.is_finished());
    match (session.score(), standing.map(Standing::name)) {
        (Some(_), None) if session.hides_clock => "clock hidden".to_owned(),
        (Some(score), None) => format!("score {score}"),
        (Some(score), Some(standing)) => format!("{standing}, score {score}"),
        (None, standing) => standing.unwrap_or("no score").to_owned(),
    }
}

/// The alphabet, with a dot for each letter that is in use as a guess.
pub(super) fn unused_letters(session: &Session<'_>) -> String {
    let used: Vec<Letter> = Letter::all().filter_map(|cipher| session.guess(cipher)).collect();
    Letter::all().map(|plain| if used.contains(&plain) { '.' } else { plain.into() }).collect()
}

pub(super) fn top_ten(session: &Session<'_>) -> Vec<String> {
    let entries = (1..).zip(session.top_ten()).map(|(rank, entry)| {
        let (player, collection) = (printable(&entry.player), printable(&entry.collection));
        format!("{rank:>2}. {:>4}  {player}, {collection} #{}", entry.score, entry.puzzle)
    });
    match session.top_ten() {
        [] => vec!["The top ten is empty.".to_owned()],
        _ => std::iter::once("Top ten".to_owned()).chain(entries).collect(),
    }
}
