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

/// Where an entry's codes ran out.
enum Ending {
    /// Just after a character.
    Full,
    Padded,
    AfterShift(Alphabet),
    /// With the high half of the character, if there was room for it.
    InEscape(Option<u8>),
}

struct Spelling {
    text: String,
    has_macro: bool,
    ending: Ending,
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
        let Spelling { text, has_macro, ending } = self.spell(&codes, entry.has_end_bit());
        let cut = self.cut(ending);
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

    fn spell(&self, codes: &[u8], has_end_bit: bool) -> Spelling {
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
                    (high, _) => {
                        return Spelling { text, has_macro, ending: Ending::InEscape(high) };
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
        let ending = match after_text {
            [] => Ending::Full,
            // Infocom's early assembler left the end bit off when it cut a word after a shift.
            [PADDING] if !has_end_bit => Ending::AfterShift(current),
            rest if rest.iter().all(|&code| code == PADDING) => Ending::Padded,
            _ => Ending::AfterShift(current),
        };
        Spelling { text, has_macro, ending }
    }

    fn cut(&self, ending: Ending) -> Cut {
        let escaped = || (0..=u8::MAX).filter(|&zscii| self.alphabets.needs_escape(zscii));
        let row = |alphabet| self.alphabets.row(alphabet).iter().copied();
        match ending {
            Ending::Padded => Cut::No,
            Ending::Full => Cut::Maybe,
            Ending::AfterShift(Alphabet::Symbols) => {
                Cut::InShift(self.typeable(row(Alphabet::Symbols).chain(escaped())))
            }
            Ending::AfterShift(alphabet) => Cut::InShift(self.typeable(row(alphabet))),
            Ending::InEscape(high) => Cut::InEscape(
                self.typeable(escaped().filter(|zscii| high.is_none_or(|high| zscii >> 5 == high))),
            ),
        }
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
