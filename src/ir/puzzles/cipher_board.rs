//! The board of Cipher 1.2, and what it cannot hold.

use super::{Puzzle, code_page_437};

/// The width of a row, and so of the author's line.
pub(crate) const COLUMNS: usize = 30;
/// The rows of the board, the author's among them.
pub(crate) const ROWS: usize = 7;
/// The most characters that the DOS game reads of a stored line.
pub(crate) const LONGEST_LINE: usize = 255;
/// The most puzzles that one file may hold.
pub(crate) const MOST_PUZZLES: usize = 1024;

/// Why the DOS game cannot show a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Misfit {
    /// This character is not in DOS's code page 437.
    Character(char),
    /// The game would look for ever for a space in the word at this offset in the quote.
    LongWord(usize),
    /// The puzzle needs this many rows, which is too many.
    Rows(usize),
}

/// Finds why a puzzle does not fit. A long author's line is allowed, since the game just cuts it.
pub(crate) fn misfit(puzzle: &Puzzle) -> Option<Misfit> {
    let mut characters = puzzle.quote.chars().chain(puzzle.author.chars());
    if let Some(foreign) = characters.find(|c| code_page_437::encode(*c).is_none()) {
        return Some(Misfit::Character(foreign));
    }
    let (mut count, mut offset) = (usize::from(!puzzle.author.is_empty()), 0);
    for row in rows(&puzzle.quote, COLUMNS) {
        if offset + row.len() < puzzle.quote.len() && !row.ends_with(' ') {
            return Some(Misfit::LongWord(offset));
        }
        (count, offset) = (count + 1, offset + row.len());
    }
    (count > ROWS).then_some(Misfit::Rows(count))
}

/// Breaks a text as the game does: after the last space that fits, which stays on its row.
/// Where the game would hang, the word is cut.
pub(crate) fn rows(mut text: &str, width: usize) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = match text.char_indices().nth(width.max(1)) {
            Some((limit, _)) => text[..limit].rfind(' ').map_or(limit, |space| space + 1),
            None => text.len(),
        };
        let row;
        (row, text) = text.split_at(end);
        (!row.is_empty()).then_some(row)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judge(quote: &str, author: &str) -> Option<Misfit> {
        misfit(&Puzzle::of(quote, author))
    }

    #[test]
    fn a_word_may_have_29_characters_or_30_if_it_is_last() {
        let word = |len| "W".repeat(len);
        assert_eq!(judge(&format!("A {} B", word(29)), ""), None);
        assert_eq!(judge(&format!("A {} B", word(30)), ""), Some(Misfit::LongWord(2)));
        assert_eq!(judge(&format!("A {}", word(30)), ""), None);
        assert_eq!(judge(&format!("A {}", word(31)), ""), Some(Misfit::LongWord(2)));
    }

    #[test]
    fn the_author_takes_one_of_the_seven_rows() {
        let full = "ABCDEFGHI ".repeat(21);
        assert_eq!(judge(&full, ""), None);
        assert_eq!(judge(&full, "-- A"), Some(Misfit::Rows(8)));
        assert_eq!(judge(&full[..180], "-- A"), None);
    }
}
