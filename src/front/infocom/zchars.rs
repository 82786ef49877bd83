//! Spells out an entry's five-bit codes, and works out what a player must type to match it.

use super::alphabets::{Alphabet, Alphabets, FIRST_CODE, NEW_LINE};
use super::dictionary::Entry;
use crate::ir::{Cut, ListedWord, WordFlaw};

/// The code that fills up a short word. It is a shift, and so prints nothing.
const PADDING: u8 = 5;

/// What a code does.
#[derive(Clone, Copy)]
enum Effect {
    Print(char),
    /// Stands for an abbreviation, whose number is the next code.
    Macro,
    /// Takes two more codes, which are the halves of a ZSCII character.
    Escape,
    /// Changes the alphabet for one character.
    Shift(Alphabet),
    Lock(Alphabet),
}

pub(super) struct Speller {
    version: u8,
    alphabets: Alphabets,
    separators: Vec<char>,
}

impl Speller {
    pub(super) fn new(version: u8, alphabets: Alphabets, separators: &[u8]) -> Self {
        let separators = separators.iter().map(|&code| alphabets.character(code.into())).collect();
        Self { version, alphabets, separators }
    }

    /// Decodes an entry. The word's parts of speech and its meaning are filled in later.
    pub(super) fn word(&self, entry: &Entry<'_>) -> ListedWord {
        let codes: Vec<u8> = entry.codes().collect();
        let (text, has_macro, cut) = self.spell(&codes, entry.has_end_bit());
        let is_one_separator = || text.chars().count() == 1 && text.starts_with(&*self.separators);
        let is_typeable = text.chars().all(|c| self.may_be_in_word(c)) || is_one_separator();
        let flaw = if has_macro {
            Some(WordFlaw::Macro)
        } else if text.contains(ListedWord::MARK) {
            Some(WordFlaw::UndefinedCharacter)
        } else if !entry.is_well_formed() {
            Some(WordFlaw::EndBit)
        } else if !is_typeable || cut.hidden_characters().unwrap_or(&text).is_empty() {
            Some(WordFlaw::Untypeable)
        } else {
            None
        };
        let data = entry.data.to_vec();
        ListedWord { spelling: text, cut, flaw, codes, data, ..ListedWord::default() }
    }

    /// What a code does. Versions 1, 2 and 3 onwards differ in codes 1 to 5.
    fn effect(&self, code: u8, current: Alphabet, locked: Alphabet) -> Effect {
        match (code, self.version) {
            (FIRST_CODE, _) if current == Alphabet::Symbols => Effect::Escape,
            (FIRST_CODE.., _) => {
                let zscii = self.alphabets.row(current)[usize::from(code - FIRST_CODE)];
                Effect::Print(self.alphabets.character(zscii.into()))
            }
            (0, _) => Effect::Print(' '),
            (1, 1) => Effect::Print(NEW_LINE),
            (1, _) | (2 | 3, 3..) => Effect::Macro,
            (2, _) => Effect::Shift(locked.following()),
            (3, _) => Effect::Shift(locked.preceding()),
            (4, ..=2) => Effect::Lock(locked.following()),
            (5, ..=2) => Effect::Lock(locked.preceding()),
            (4, _) => Effect::Shift(Alphabet::Upper),
            (5, _) => Effect::Shift(Alphabet::Symbols),
        }
    }

    /// The text, whether it holds a macro, and how it was cut short if the codes ran out.
    fn spell(&self, codes: &[u8], has_end_bit: bool) -> (String, bool, Cut) {
        let (mut text, mut has_macro) = (String::with_capacity(codes.len()), false);
        let (mut current, mut locked) = (Alphabet::Lower, Alphabet::Lower);
        let (mut codes, mut after_text) = (codes.iter(), codes);
        while let Some(&code) = codes.next() {
            text.push(match self.effect(code, current, locked) {
                Effect::Print(character) => character,
                Effect::Macro => {
                    codes.next();
                    has_macro = true;
                    ListedWord::MARK
                }
                Effect::Escape => match (codes.next().copied(), codes.next()) {
                    (Some(high), Some(&low)) => {
                        self.alphabets.character(usize::from(high) << 5 | usize::from(low))
                    }
                    // The high half, if there was room for it, narrows the character down.
                    (high, _) => {
                        let fits = |zscii: &u8| high.is_none_or(|high| zscii >> 5 == high);
                        let hidden = self.typeable(self.escaped().filter(fits));
                        return (text, has_macro, Cut::InEscape(hidden));
                    }
                },
                Effect::Shift(alphabet) => {
                    current = alphabet;
                    continue;
                }
                Effect::Lock(alphabet) => {
                    (current, locked) = (alphabet, alphabet);
                    continue;
                }
            });
            (current, after_text) = (locked, codes.as_slice());
        }
        let cut = match after_text {
            [] => Cut::Maybe,
            // Infocom's early assembler left the end bit off when it cut a word after a shift.
            [PADDING] if !has_end_bit => self.cut_after_shift(current),
            rest if rest.iter().all(|&code| code == PADDING) => Cut::No,
            _ => self.cut_after_shift(current),
        };
        (text, has_macro, cut)
    }

    fn cut_after_shift(&self, alphabet: Alphabet) -> Cut {
        let escaped = (alphabet == Alphabet::Symbols).then(|| self.escaped());
        let row = self.alphabets.row(alphabet).iter().copied();
        Cut::InShift(self.typeable(row.chain(escaped.into_iter().flatten())))
    }

    /// The ZSCII characters that are in no alphabet.
    fn escaped(&self) -> impl Iterator<Item = u8> {
        (0..=u8::MAX).filter(|&zscii| self.alphabets.needs_escape(zscii))
    }

    fn typeable(&self, zscii: impl Iterator<Item = u8>) -> String {
        let characters = zscii.map(|zscii| self.alphabets.character(zscii.into()));
        characters.filter(|&character| self.may_be_in_word(character)).collect()
    }

    /// Interpreters make input lower case, and split it at spaces and separators.
    fn may_be_in_word(&self, character: char) -> bool {
        !matches!(character, ' ' | NEW_LINE | ListedWord::MARK)
            && !character.is_uppercase()
            && !self.separators.contains(&character)
    }
}
