//! A line editor with a history.
//!
//! A library's editor would own the terminal while it ran: the page could not follow a resize,
//! and lines typed ahead would be lost.

use std::collections::VecDeque;

const HISTORY_LEN: usize = 500;
/// The first character that may take two columns.
const FIRST_WIDE: char = '\u{1100}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edit {
    Insert(char),
    Move(Reach),
    Erase(Reach),
    EraseAll,
    Older,
    Newer,
}

/// How far from the cursor an edit goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    Left,
    Right,
    WordLeft,
    WordRight,
    Start,
    End,
}

#[derive(Default)]
pub(super) struct Editor {
    line: Vec<char>,
    cursor: usize,
    history: VecDeque<Vec<char>>,
    /// How many lines back in the history this one came from.
    age: usize,
    /// What was being typed when the history was opened.
    draft: Vec<char>,
}

impl Editor {
    pub(super) fn is_empty(&self) -> bool {
        self.line.is_empty()
    }

    pub(super) fn apply(&mut self, edit: Edit) {
        match edit {
            Edit::Insert(character) => {
                self.line.insert(self.cursor, character);
                self.cursor += 1;
            }
            Edit::Move(reach) => self.cursor = self.place(reach),
            Edit::Erase(reach) => {
                let place = self.place(reach);
                self.line.drain(place.min(self.cursor)..place.max(self.cursor));
                self.cursor = place.min(self.cursor);
            }
            Edit::EraseAll => (self.line, self.cursor, self.age) = (Vec::new(), 0, 0),
            Edit::Older if self.age < self.history.len() => self.recall(self.age + 1),
            Edit::Newer if self.age > 0 => self.recall(self.age - 1),
            Edit::Older | Edit::Newer => {}
        }
    }

    /// Ends the line, and starts an empty one.
    pub(super) fn enter(&mut self) -> String {
        let line: String = self.line.iter().collect();
        if !line.trim().is_empty() && self.history.front() != Some(&self.line) {
            self.history.truncate(HISTORY_LEN - 1);
            self.history.push_front(self.line.clone());
        }
        self.apply(Edit::EraseAll);
        line
    }

    /// As much of the line as fits, before the cursor and from it on.
    pub(super) fn view(&self, columns: usize) -> (String, String) {
        let (before, after) = self.line.split_at(self.cursor);
        let mut room = columns;
        let mut fits = |character: &&char| {
            let left = room.checked_sub(if **character < FIRST_WIDE { 1 } else { 2 });
            room = left.unwrap_or(0);
            left.is_some()
        };
        let shown = before.iter().rev().take_while(&mut fits).count();
        (before[before.len() - shown..].iter().collect(), after.iter().take_while(fits).collect())
    }

    fn recall(&mut self, age: usize) {
        if self.age == 0 {
            self.draft = std::mem::take(&mut self.line);
        }
        self.line = age.checked_sub(1).map_or(&self.draft, |index| &self.history[index]).clone();
        (self.age, self.cursor) = (age, self.line.len());
    }

    fn place(&self, reach: Reach) -> usize {
        let (before, after) = self.line.split_at(self.cursor);
        match reach {
            Reach::Left => self.cursor.saturating_sub(1),
            Reach::Right => self.line.len().min(self.cursor + 1),
            Reach::WordLeft => self.cursor - length_of_word(before.iter().rev()),
            Reach::WordRight => self.cursor + length_of_word(after.iter()),
            Reach::Start => 0,
            Reach::End => self.line.len(),
        }
    }
}

/// The length of the first word, including any spaces before it.
fn length_of_word<'a>(characters: impl Iterator<Item = &'a char> + Clone) -> usize {
    let spaces = characters.clone().take_while(|character| **character == ' ').count();
    spaces + characters.skip(spaces).take_while(|character| **character != ' ').count()
}

#[cfg(test)]
mod tests {
    use super::Edit::*;
    use super::Reach::*;
    use super::*;

    fn type_in(editor: &mut Editor, text: &str) {
        text.chars().for_each(|character| editor.apply(Insert(character)));
    }

    /// The line after the edits, with `|` for the cursor.
    fn after(editor: &mut Editor, edits: &[Edit]) -> String {
        edits.iter().for_each(|edit| editor.apply(*edit));
        let (before, after) = editor.view(20);
        format!("{before}|{after}")
    }

    #[test]
    fn edits_reach_by_letter_by_word_and_to_either_end() {
        let cases: [(&[Edit], &str); 6] = [
            (&[Move(Right), Erase(Right), Erase(Left)], "get  old lam|"),
            (&[Move(Start), Move(Left), Erase(Left), Erase(Right)], "|et  old lamp"),
            (&[Erase(WordLeft), Erase(WordLeft)], "get  |"),
            (&[Move(Start), Move(WordRight), Erase(WordRight)], "get| lamp"),
            (&[Move(WordLeft), Erase(Start), Insert('é')], "é|lamp"),
            (&[Move(Left), Move(Left), Erase(End)], "get  old la|"),
        ];
        for (edits, expected) in cases {
            let mut editor = Editor::default();
            type_in(&mut editor, "get  old lamp");
            assert_eq!(after(&mut editor, edits), expected);
        }
    }

    #[test]
    fn the_history_skips_blanks_and_repeats_and_gives_the_draft_back() {
        let mut editor = Editor::default();
        for line in ["north", " ", "look", "look"] {
            type_in(&mut editor, line);
            assert_eq!(editor.enter(), line);
        }
        type_in(&mut editor, "dra");
        assert_eq!(after(&mut editor, &[Older]), "look|");
        assert_eq!(after(&mut editor, &[Older, Older]), "north|");
        assert_eq!(after(&mut editor, &[Newer, Newer, Newer]), "dra|");
    }

    #[test]
    fn a_long_line_slides_to_keep_the_cursor_in_sight() {
        let mut editor = Editor::default();
        type_in(&mut editor, "abcdefghijklmnopqrstuvwxyz灯");
        assert_eq!(after(&mut editor, &[]), "ijklmnopqrstuvwxyz灯|");
        assert_eq!(after(&mut editor, &[Move(Start), Move(Right)]), "a|bcdefghijklmnopqrst");
    }
}
