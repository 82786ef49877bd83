//! A word list as one line of JSON.

use serde::Serialize;

use super::Selection;
use crate::batch::{Input, Part};
use crate::ir::{Cut, ListedWord, Synonyms, WordFlaw, WordKind, WordOwner};

#[derive(Serialize)]
struct List<'a> {
    file: &'a str,
    container: &'a str,
    part: usize,
    kind: &'static str,
    #[serde(flatten)]
    owner: Owner<'a>,
    errors: usize,
    words: Vec<Word<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Owner<'a> {
    Story { version: u8, release: u16, serial: Option<&'a str> },
    Game { dialect: &'static str },
}

#[derive(Serialize)]
struct Word<'a> {
    word: &'a str,
    kinds: Vec<&'static str>,
    number: Option<u16>,
    synonyms: Vec<&'a str>,
    cut: &'static str,
    followed_by: Option<&'a str>,
    typed: Option<String>,
    flaw: Option<&'static str>,
    codes: &'a [u8],
    data: &'a [u8],
}

pub(super) fn list<'a>(
    input: &'a Input,
    part: &'a Part,
    selection: &Selection<'a>,
) -> impl Serialize + 'a {
    let synonyms = selection.list.synonyms();
    List {
        file: &input.name,
        container: part.container,
        part: part.number,
        kind: part.item.content.noun(),
        owner: match &selection.list.owner {
            WordOwner::Story { version, release, serial } => {
                Owner::Story { version: *version, release: *release, serial: serial.as_deref() }
            }
            WordOwner::Game(dialect) => Owner::Game { dialect: dialect.name() },
        },
        errors: part.item.error_count(),
        words: selection.words.iter().map(|word| Word::new(word, &synonyms)).collect(),
    }
}

impl<'a> Word<'a> {
    fn new(word: &'a ListedWord, synonyms: &Synonyms<'a>) -> Self {
        Self {
            word: &word.spelling,
            kinds: word.kinds.iter().map(WordKind::name).collect(),
            number: word.number(),
            synonyms: synonyms.of(word),
            cut: match word.cut {
                Cut::No => "no",
                Cut::Maybe => "maybe",
                Cut::InShift(_) => "shift",
                Cut::InEscape(_) => "escape",
            },
            followed_by: word.cut.hidden_characters(),
            typed: word.typed(),
            flaw: word.flaw.map(|flaw| match flaw {
                WordFlaw::Macro => "macro",
                WordFlaw::UndefinedCharacter => "undefined-character",
                WordFlaw::EndBit => "end-bit",
                WordFlaw::Untypeable => "untypeable",
            }),
            codes: &word.codes,
            data: &word.data,
        }
    }
}
