//! The words that a game or a story knows.

use std::collections::{HashMap, HashSet};

use super::{Dialect, Element, Game, Word, WordId};

/// A vocabulary, in the order of its dictionary.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct WordList {
    pub(crate) owner: WordOwner,
    pub(crate) words: Vec<ListedWord>,
}

/// Whose words they are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum WordOwner {
    /// The serial is usually the date of compilation, and the earliest stories have none.
    Story {
        version: u8,
        release: u16,
        serial: Option<String>,
    },
    Game(Dialect),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ListedWord {
    /// The word as it is stored. It has no control character, so it always takes one line.
    pub(crate) spelling: String,
    pub(crate) kinds: WordKinds,
    /// Words with the same meaning are synonyms.
    pub(crate) meaning: Option<Meaning>,
    pub(crate) cut: Cut,
    /// Why nothing that a player types can match it.
    pub(crate) flaw: Option<WordFlaw>,
    /// A story's five-bit codes for it.
    pub(crate) codes: Vec<u8>,
    /// The bytes that follow those codes in the story's entry.
    pub(crate) data: Vec<u8>,
}

/// A part of speech, or a further mark on one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WordKind {
    Verb,
    Noun,
    Adjective,
    Direction,
    Preposition,
    /// One that the parser skips or deals with itself, such as `the`.
    Special,
    /// A verb that acts outside the game's world, such as `save`.
    Meta,
    Plural,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct WordKinds(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Meaning {
    /// The number by which the game knows a verb.
    Verb(u16),
    /// For a direction, the number of the property that holds a room's exit that way.
    Direction(u8),
    /// The position in the list of the word that stands for all its synonyms.
    Root(usize),
    Quill(WordId),
}

/// Whether the author's word was longer than the dictionary could hold.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Cut {
    #[default]
    No,
    /// It fills its entry, so anything may follow.
    Maybe,
    /// The entry ends with the shift of a character that is not shown, and is one of these.
    InShift(String),
    /// The entry ends inside the escape of such a character.
    InEscape(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum WordFlaw {
    /// It calls an abbreviation, which KIWI's manual names a macro.
    Macro,
    UndefinedCharacter,
    /// Its end bit is missing or misplaced. Interpreters set it on what is typed, and compare it.
    EndBit,
    /// It needs a character that input never has inside a word, such as a space.
    Untypeable,
}

impl WordKind {
    #[rustfmt::skip]
    pub(crate) const ALL: [Self; 8] = {
        use WordKind::*;
        [Verb, Noun, Adjective, Direction, Preposition, Special, Meta, Plural]
    };

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Verb => "verb",
            Self::Noun => "noun",
            Self::Adjective => "adjective",
            Self::Direction => "direction",
            Self::Preposition => "preposition",
            Self::Special => "special",
            Self::Meta => "meta",
            Self::Plural => "plural",
        }
    }
}

impl WordKinds {
    pub(crate) fn has(self, kind: WordKind) -> bool {
        self.0 & 1 << kind as u8 != 0
    }

    pub(crate) fn add(&mut self, kind: WordKind) {
        self.0 |= 1 << kind as u8;
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = WordKind> {
        WordKind::ALL.into_iter().filter(move |kind| self.has(*kind))
    }
}

impl FromIterator<WordKind> for WordKinds {
    fn from_iter<I: IntoIterator<Item = WordKind>>(kinds: I) -> Self {
        let mut set = Self::default();
        kinds.into_iter().for_each(|kind| set.add(kind));
        set
    }
}

impl Cut {
    /// The characters of which one must be typed after the spelling.
    pub(crate) fn hidden_characters(&self) -> Option<&str> {
        match self {
            Self::InShift(characters) | Self::InEscape(characters) => Some(characters),
            Self::No | Self::Maybe => None,
        }
    }
}

impl ListedWord {
    /// Stands for whatever is no character.
    pub(crate) const MARK: char = char::REPLACEMENT_CHARACTER;

    /// A shortest text that matches it.
    pub(crate) fn typed(&self) -> Option<String> {
        let hidden = self.cut.hidden_characters().unwrap_or_default();
        self.flaw.is_none().then(|| self.spelling.chars().chain(hidden.chars().next()).collect())
    }

    /// Its verb number in a story, or its word number in a Quill game.
    pub(crate) fn number(&self) -> Option<u16> {
        match self.meaning? {
            Meaning::Verb(number) => Some(number),
            Meaning::Quill(id) => Some(id.0.into()),
            Meaning::Direction(_) | Meaning::Root(_) => None,
        }
    }

    /// Whether it is one of the commands that Infocom kept for testers, such as `$verify`.
    pub(crate) fn is_debug_verb(&self) -> bool {
        let names_a_thing = self.kinds.has(WordKind::Noun) || self.kinds.has(WordKind::Adjective);
        self.spelling.starts_with(['$', '#']) && (self.kinds.has(WordKind::Verb) || !names_a_thing)
    }
}

impl WordList {
    pub(crate) fn of_game(game: &Game) -> Self {
        let kinds = kinds_by_number(game);
        let typeable: HashSet<(&str, WordId)> = game.typeable_words().collect();
        let listed = |word: &Word| {
            let spelling: String = word.spelling.elements().map(plain_character).collect();
            let is_typeable = typeable.contains(&(spelling.as_str(), word.id));
            ListedWord {
                kinds: kinds[usize::from(word.id.0)],
                meaning: Some(Meaning::Quill(word.id)),
                cut: if spelling.chars().count() < Word::LETTERS { Cut::No } else { Cut::Maybe },
                flaw: (!is_typeable).then_some(WordFlaw::Untypeable),
                spelling,
                ..ListedWord::default()
            }
        };
        let words = game.vocabulary.iter().map(listed).collect();
        Self { owner: WordOwner::Game(game.dialect()), words }
    }

    /// Named counts and facts for `info`, with names in snake case.
    pub(crate) fn facts(&self) -> Vec<(&'static str, usize)> {
        let mut facts = match self.owner {
            WordOwner::Story { version, release, .. } => {
                vec![("version", version.into()), ("release", release.into())]
            }
            WordOwner::Game(_) => Vec::new(),
        };
        facts.push(("words", self.words.len()));
        facts
    }

    pub(crate) fn synonyms(&self) -> Synonyms<'_> {
        let mut groups: HashMap<Meaning, Vec<&str>> = HashMap::new();
        for word in &self.words {
            let Some(meaning) = word.meaning else { continue };
            groups.entry(meaning).or_default().push(&word.spelling);
        }
        groups.retain(|_, group| group.len() <= Synonyms::LARGEST_GROUP);
        Synonyms(groups)
    }
}

/// The spellings of each meaning.
pub(crate) struct Synonyms<'a>(HashMap<Meaning, Vec<&'a str>>);

impl<'a> Synonyms<'a> {
    /// More words than this share a number only by accident, and to list them all beside each
    /// would take room without bound.
    const LARGEST_GROUP: usize = 200;

    /// The other spellings of a word's meaning, in the list's order.
    pub(crate) fn of(&self, word: &ListedWord) -> Vec<&'a str> {
        let group = word.meaning.and_then(|meaning| self.0.get(&meaning));
        group.into_iter().flatten().copied().filter(|other| *other != word.spelling).collect()
    }
}

fn plain_character(element: Element) -> char {
    match element {
        Element::Char(character) if !character.is_control() => character,
        _ => ListedWord::MARK,
    }
}

/// The Quill stores no parts of speech, so they are told from the uses of each word number.
fn kinds_by_number(game: &Game) -> [WordKinds; 256] {
    let mut kinds = [WordKinds::default(); 256];
    let mut add = |id: WordId, kind| kinds[usize::from(id.0)].add(kind);
    for exit in game.rooms.values().flat_map(|room| &room.exits) {
        add(exit.word, WordKind::Direction);
    }
    for rule in game.response.values().filter(|rule| rule.verb != WordId::ANY) {
        add(rule.verb, WordKind::Verb);
        add(rule.noun, WordKind::Noun);
    }
    game.objects.values().for_each(|object| add(object.word, WordKind::Noun));
    // A rule for `N _` or `GO N` guards a way out, and makes no verb or noun of `N`.
    let directions = usize::from(game.interpreter.turn.first_non_direction);
    kinds[..directions].fill(WordKinds::from_iter([WordKind::Direction]));
    kinds[usize::from(WordId::ANY.0)] = WordKinds::from_iter([WordKind::Special]);
    kinds
}
