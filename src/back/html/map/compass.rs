//! Works out which of a game's words are which directions.
//!
//! The interpreter does not know, and the same letter means different things: `O` is west in
//! Spanish and east in German, and `S` is north in Slovene. So the language that explains most of
//! the vocabulary is taken. Words that it leaves over are paired by the exits that undo each other.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::geometry::{Point, point};
use crate::ir::{Game, WordId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Flat(Point),
    Up,
    Down,
}

/// In the order of the Quill's own starting vocabulary.
const DIRECTIONS: [Direction; 10] = {
    use Direction::*;
    [
        Flat(Point::NORTH),
        Flat(Point::SOUTH),
        Flat(Point::EAST),
        Flat(Point::WEST),
        Flat(point(1, -1)),
        Flat(point(-1, -1)),
        Flat(point(1, 1)),
        Flat(point(-1, 1)),
        Up,
        Down,
    ]
};

/// The spellings of each of [`DIRECTIONS`], cut to the four letters that a vocabulary keeps.
const LANGUAGES: [&str; 9] = [
    // English
    "N NORT,S SOUT,E EAST,W WEST,NE,NW,SE,SW,U UP ASCE,D DOWN DESC",
    // Spanish and Portuguese
    "N NORT,S SUR SUL,E ESTE LEST,O OEST,NE,NO,SE,SO,ARRI SUBE SUBI CIMA,ABAJ BAJA BAIX DESC",
    // French and Italian
    "N NORD,S SUD,E EST,O OUES OVES,NE,NO,SE,SO,H HAUT MONT SU ALTO SALI,B BAS DESC GIU BASS SCEN",
    // German
    "N NORD,S SUED SUD SUDE,O OST OSTE,W WEST,NO,NW,SO,SW,H HOCH OBEN RAUF,R RUNT UNTE",
    // Dutch
    "N NOOR,Z ZUID,O OOST,W WEST,NO,NW,ZO,ZW,OMHO OP BOVE,OMLA NEER BENE",
    // Swedish, Danish and Norwegian
    "N NORR NORD,S SYD SODE SOR,O OST OSTE,V VAST VEST,NO,NV,SO,SV,U UPP OP OPP,NER NED",
    // Slovene, Czech and Slovak
    "S SEVE,J JUG JIH JUH,V VZHO VYCH,Z ZAHO ZAPA,SV,SZ,JV,JZ,G GOR NAHO HORE,D DOL DOLU DOLE",
    // Croatian and Serbian
    "S SJEV SEVE,J JUG,I ISTO,Z ZAPA,SI,SZ,JI,JZ,G GORE,D DOLE DOLJ",
    // Polish
    "PN POLN,PD POLU,W WSCH,Z ZACH,PNW,PNZ,PDW,PDZ,G GORA,D DOL",
];

impl Direction {
    pub(super) fn opposite(self) -> Self {
        match self {
            Self::Flat(step) => Self::Flat(-step),
            Self::Up => Self::Down,
            Self::Down => Self::Up,
        }
    }
}

pub(super) struct Compass(BTreeMap<WordId, Direction>);

impl Compass {
    pub(super) fn new(game: &Game) -> Self {
        let mut spellings = BTreeMap::<WordId, Vec<&str>>::new();
        game.typeable_words().for_each(|(text, id)| spellings.entry(id).or_default().push(text));
        // Elsewhere `R` may well be REDESCRIBE, and `H` HELP.
        let exits = game.rooms.values().flat_map(|room| &room.exits);
        let in_exits: BTreeSet<WordId> = exits.map(|exit| exit.word).collect();
        let first_other = game.interpreter.turn.first_non_direction;
        spellings.retain(|id, _| id.0 < first_other || in_exits.contains(id));

        let readings = LANGUAGES.iter().map(|language| read(language, &spellings));
        let best = readings.min_by_key(|(_, matches)| Reverse(*matches));
        let mut compass = Self(best.unwrap_or_default().0);
        compass.pair_the_rest(game);
        compass
    }

    pub(super) fn direction(&self, word: WordId) -> Option<Direction> {
        self.0.get(&word).copied()
    }

    pub(super) fn word_for(&self, direction: Direction) -> Option<WordId> {
        self.0.iter().find(|(_, known)| **known == direction).map(|(word, _)| *word)
    }

    /// Authors mostly renamed the starting vocabulary, so the lowest pair is north and south.
    fn pair_the_rest(&mut self, game: &Game) {
        let is_free = |compass: &Self, direction| compass.word_for(direction).is_none();
        // Beside known words, a spare pair is more likely IN and OUT than a diagonal.
        let axes = if self.0.is_empty() { &DIRECTIONS[..6] } else { &DIRECTIONS[..4] };
        let has_compass = !DIRECTIONS[..4].iter().all(|direction| is_free(self, *direction));
        let pairs = opposites(game);
        for &(low, high) in &pairs {
            for (known, unknown) in [(low, high), (high, low)] {
                let opposite = self.direction(known).map(Direction::opposite);
                if let Some(opposite) = opposite.filter(|opposite| is_free(self, *opposite)) {
                    self.0.entry(unknown).or_insert(opposite);
                }
            }
        }
        let first_pair_over = if has_compass { WordId(4) } else { WordId::ANY };
        for (low, high) in pairs.into_iter().filter(|(low, _)| *low < first_pair_over) {
            let free = |axis: &&Direction| is_free(self, **axis) && is_free(self, axis.opposite());
            if let (None, None, Some(&axis)) =
                (self.direction(low), self.direction(high), axes.iter().find(free))
            {
                self.0.extend([(low, axis), (high, axis.opposite())]);
            }
        }
    }
}

/// The words that a language explains, and how many of their spellings it has.
fn read(
    language: &str,
    spellings: &BTreeMap<WordId, Vec<&str>>,
) -> (BTreeMap<WordId, Direction>, usize) {
    let (mut directions, mut total) = (BTreeMap::new(), 0);
    for (names, direction) in language.split(',').zip(DIRECTIONS) {
        let names: Vec<&str> = names.split(' ').collect();
        for (word, spellings) in spellings {
            let is_known = |text: &&&str| names.contains(text);
            // `W` beside `WIDD` is short for that, and not for west.
            let others = || spellings.iter().filter(|text| !is_known(text));
            let is_believed =
                |name: &&str| name.len() > 1 || !others().any(|text| text.starts_with(name));
            let known = spellings.iter().filter(is_known);
            if known.clone().any(is_believed) && !directions.contains_key(word) {
                directions.insert(*word, direction);
                total += known.count();
            }
        }
    }
    (directions, total)
}

/// The pairs of words that most often lead there and back, from the lowest.
fn opposites(game: &Game) -> Vec<(WordId, WordId)> {
    let mut first_words = BTreeMap::new();
    for (from, room) in game.rooms.iter() {
        for exit in room.exits.iter().filter(|exit| exit.to != from) {
            first_words.entry((from, exit.to)).or_insert(exit.word);
        }
    }
    let mut counts = BTreeMap::<_, usize>::new();
    for (&(from, to), &there) in &first_words {
        if let Some(&back) = first_words.get(&(to, from)).filter(|back| there < **back) {
            *counts.entry((there, back)).or_default() += 1;
        }
    }
    let mut pairs: Vec<_> = counts.keys().copied().collect();
    pairs.sort_by_key(|pair| Reverse(counts[pair]));
    let mut paired = BTreeSet::new();
    pairs.retain(|&(low, high)| {
        !paired.contains(&high) && paired.insert(low) && paired.insert(high)
    });
    pairs.sort();
    pairs
}
