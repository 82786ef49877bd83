//! Parts of speech and synonyms, from the bytes after each word. No field says which parser wrote
//! those, so the scheme is told from the compiler's mark and from the bytes themselves.

use std::collections::HashMap;

use super::dictionary::Entry;
use super::header::{Header, word_at};
use crate::ir::{ListedWord, Meaning, WordId, WordKind, WordKinds};

/// Each bit of a byte of flags that marks a kind.
type Flags = [(usize, WordKind)];

/// Gives the `words` of `entries` their parts of speech and meanings, if the scheme is known.
pub(super) fn classify(header: Header<'_>, entries: &[Entry<'_>], words: &mut [ListedWord]) {
    let share = |fits: fn(&[u8]) -> bool, tenths: usize| {
        10 * entries.iter().filter(|entry| fits(entry.data)).count() >= tenths * entries.len()
    };
    let mark = header.compiler_mark();
    let is_inform_6 = matches!(mark, [b'6'..=b'9', b'.', _, _]);
    if header.is_ours() {
        words.iter_mut().for_each(classify_ours);
    } else if is_inform_6 || (mark == [0; 4] && share(fits_inform, 10)) {
        words.iter_mut().for_each(classify_inform);
    } else if share(fits_classic, 9) {
        words.iter_mut().for_each(classify_classic);
    } else if share(is_later_noun, 1) {
        classify_later(entries, words);
    }
}

fn kinds(flags: usize, table: &Flags) -> WordKinds {
    table.iter().filter(|(bit, _)| flags & bit != 0).map(|(_, kind)| *kind).collect()
}

/// Our stories keep the Quill's word number, and no kinds.
fn classify_ours(word: &mut ListedWord) {
    word.meaning = word.data.first().map(|&number| Meaning::Quill(WordId(number)));
}

/// Inform before version 6 has no mark. It never uses Infocom's bits for adjectives and
/// directions, and gives a verb two bits.
fn fits_inform(data: &[u8]) -> bool {
    matches!(data, [flags, _, _] if flags & 0x30 == 0 && matches!(flags & 0x43, 0 | 0x41 | 0x43))
}

fn classify_inform(word: &mut ListedWord) {
    use WordKind::*;
    let Some(&flags) = word.data.first() else { return };
    // The first compilers used the plural's bit for words such as `and`, which are no nouns.
    let fourth = if flags & 0x80 == 0 { Special } else { Plural };
    let table = [(1, Verb), (2, Meta), (4, fourth), (8, Preposition), (0x80, Noun)];
    word.kinds = kinds(flags.into(), &table);
    let number = word.data.get(1).filter(|_| word.kinds.has(Verb));
    word.meaning = number.map(|&number| Meaning::Verb(number.into()));
}

/// The two low bits of the classic flags say which kind owns the first value.
const FIRST_OWNER: [Option<WordKind>; 4] =
    [None, Some(WordKind::Verb), Some(WordKind::Adjective), Some(WordKind::Direction)];

fn classic_kinds(flags: u8) -> WordKinds {
    use WordKind::*;
    #[rustfmt::skip]
    let table = [
        (0x80, Noun), (0x40, Verb), (0x20, Adjective), (0x10, Direction), (8, Preposition), (4, Special),
    ];
    kinds(flags.into(), &table)
}

fn fits_classic(data: &[u8]) -> bool {
    let (&[flags, _] | &[flags, _, _]) = data else { return false };
    let kinds = classic_kinds(flags);
    FIRST_OWNER[usize::from(flags & 3)].map_or(!kinds.is_empty(), |owner| kinds.has(owner))
}

fn classify_classic(word: &mut ListedWord) {
    let Some((&flags, values)) = word.data.split_first() else { return };
    word.kinds = classic_kinds(flags);
    let value = |kind| {
        let is_first = FIRST_OWNER[usize::from(flags & 3)] == Some(kind);
        values.get(usize::from(!is_first)).copied().filter(|_| word.kinds.has(kind))
    };
    let verb = value(WordKind::Verb).map(|number| Meaning::Verb(number.into()));
    word.meaning = verb.or(value(WordKind::Direction).map(Meaning::Direction));
}

fn is_later_noun(data: &[u8]) -> bool {
    matches!(data, [0, 0, 2] | [0, 0, 0, 2])
}

/// The value and the class bits of Infocom's last parser. A top bit gives the others new meanings.
fn later_fields(data: &[u8]) -> (usize, Option<usize>) {
    let class = match *data {
        [_, _, class @ ..0x80] => Some(class.into()),
        [_, _, ..0x80, _] => word_at(data, 2),
        _ => None,
    };
    (word_at(data, 0).unwrap_or_default(), class)
}

fn classify_later(entries: &[Entry<'_>], words: &mut [ListedWord]) {
    use WordKind::*;
    // Only the three lowest bits are the same in every game.
    let bit_of = |spelling| {
        let word = words.iter().find(|word| word.spelling == spelling);
        word.and_then(|word| later_fields(&word.data).1).unwrap_or_default() & !7
    };
    let (direction, preposition) = (bit_of("north"), bit_of("with"));
    let table =
        [(1, Verb), (2, Noun), (4, Adjective), (direction, Direction), (preposition, Preposition)];
    let positions: HashMap<usize, usize> =
        entries.iter().enumerate().map(|(position, entry)| (entry.address, position)).collect();

    // A value that is another entry's address makes a synonym of it or, with a class, an
    // inflection.
    let mut synonyms = Vec::new();
    for (position, word) in words.iter_mut().enumerate() {
        let (value, class) = later_fields(&word.data);
        let root = positions.get(&value);
        word.kinds = class.map_or(WordKinds::default(), |class| kinds(class, &table));
        if word.kinds.is_empty() && class != Some(0) {
            word.kinds.add(Special);
        }
        word.meaning = Some(match root {
            None if word.kinds.has(Verb) => Meaning::Verb(value as u16),
            _ => Meaning::Root(position),
        });
        synonyms.extend(root.filter(|_| class == Some(0)).map(|&root| (position, root)));
    }
    for (synonym, root) in synonyms {
        (words[synonym].kinds, words[synonym].meaning) = (words[root].kinds, words[root].meaning);
    }
}
