//! The commands that are worth typing.

use std::collections::BTreeSet;

use super::outline::{LiveRule, Outline};
use crate::analysis::{ByteSet, Meaning, Move, Test, held_places, named_object};
use crate::ir::{Game, ObjectId, Operand, Slot, Step, WordId};
use crate::play::silent::Words;

/// A line with no word that the game knows. It lets a turn pass.
pub(super) const NONSENSE: Words = [WordId::ANY; 4];

pub(super) fn words(verb: WordId, noun: WordId) -> Words {
    [verb, noun, WordId::ANY, WordId::ANY]
}

/// A command that is aimed at one rule.
pub(super) struct Attempt {
    /// An index into [`Outline::rules`].
    pub(super) rule: usize,
    pub(super) words: Words,
    /// What must hold for it to do anything.
    pub(super) tests: Vec<Test>,
    /// How many of those, from the first, must hold for the rule to fire at all.
    pub(super) conditions: usize,
    /// The first GET, DROP, WEAR or REMOVE that it leads to.
    pub(super) moves: Option<(Move, ObjectId)>,
}

/// The words that can be typed, but that start no rule and no exit.
fn spare_verbs(Outline { game, typed, .. }: &Outline) -> ByteSet {
    let exits = game.rooms.values().flat_map(|room| &room.exits).map(|exit| exit.word.0);
    *typed - exits.chain(game.response.values().map(|rule| rule.verb.0)).collect()
}

/// One attempt for each Response rule, or one for each object where it has an AUTO action. A Process
/// rule has one only if it tests the command's words.
pub(super) fn attempts(outline: &Outline) -> Vec<Attempt> {
    let (game, typed, spare) = (outline.game, outline.typed, spare_verbs(outline));
    let mut attempts = Vec::new();
    for (index, live) in outline.rules.iter().enumerate() {
        let mut line = NONSENSE;
        if !live.takes_any_command() {
            line = words(live.rule.verb, live.rule.noun);
        }
        let mut tests = live.tests.clone();
        for (word, slot) in line.iter_mut().zip(outline.word_slots()) {
            tests.retain(|test| !matches!(test, Test::Within(tested, _) if *tested == slot));
            if !live.allows(slot).contains(word.0) {
                *word = (live.allows(slot) & typed).lowest().map_or(*word, WordId);
            }
        }
        if !live.is_response() && line == NONSENSE {
            continue;
        }
        // Where any word will do, one must still be typed.
        let last = line.iter().rposition(|word| *word != WordId::ANY).unwrap_or(0);
        for word in line[..=last].iter_mut().filter(|word| **word == WordId::ANY) {
            *word = spare.highest().or(typed.highest()).map_or(*word, WordId);
        }
        let mut nouns = vec![line[1]];
        if line[1] == WordId::ANY && has_auto(live) {
            nouns.extend((object_words(game) & typed).iter().map(WordId));
        }
        for noun in nouns {
            line[1] = noun;
            let conditions = tests.len();
            let (mut tests, moves) = (tests.clone(), first_move(game, live, noun));
            // A rule that only moves an object is not worth trying unless the object is at hand.
            let others = |meaning: &&Meaning| !matches!(meaning, Meaning::Control(_));
            let first = live.meanings.iter().find(others);
            let only_moves = matches!(first, Some(Meaning::Move(..) | Meaning::MoveNamed(_)));
            if let Some((how, id)) = moves.filter(|_| only_moves) {
                let (slot, held) = (outline.layout().object(id), held_places(&game.interpreter));
                let from = if how == Move::Get { !held } else { held };
                tests.extend([Test::Within(slot, from), Test::Presence(id, true)]);
            }
            attempts.push(Attempt { rule: index, words: line, tests, conditions, moves });
        }
    }
    // A command that the game turns into another is less natural than that other, so it comes last.
    let is_word = |slot: &Slot| outline.word_slots().any(|word| word == *slot);
    let rewords = |meaning: &Meaning| matches!(meaning, Meaning::Store(slot, _) if is_word(slot));
    attempts.sort_by_key(|attempt| outline.rules[attempt.rule].meanings.iter().any(rewords));
    attempts
}

fn has_auto(live: &LiveRule) -> bool {
    live.meanings.iter().any(|meaning| matches!(meaning, Meaning::MoveNamed(_)))
}

fn object_words(game: &Game) -> ByteSet {
    game.objects.values().map(|object| object.word.0).collect()
}

fn first_move(game: &Game, live: &LiveRule, noun: WordId) -> Option<(Move, ObjectId)> {
    live.meanings.iter().find_map(|meaning| match *meaning {
        Meaning::Move(how, object) => Some((how, object)),
        Meaning::MoveNamed(how) => Some((how, named_object(game, noun)?)),
        _ => None,
    })
}

/// A list such that any line that can be typed has the same effect as one of its commands. Proofs
/// rely on this. It gives `None` if the list would be too long to use.
pub(super) fn every_command(outline: &Outline) -> Option<Vec<Words>> {
    const MOST: usize = 20_000;
    let game = outline.game;
    let slots: Vec<Slot> = outline.word_slots().collect();
    let tests: Vec<Vec<ByteSet>> = slots.iter().map(|slot| distinctions(outline, *slot)).collect();
    let changes_verb = outline.steps().any(|step| acts_on(outline, *step, slots[0]));
    let length =
        tests.iter().rposition(|tests| !tests.is_empty()).map_or(0, |last| last + 1).max(2);

    // The interpreter has one refusal for a direction and another for any other verb.
    let directions = ByteSet::below(game.interpreter.turn.first_non_direction);
    let verb_tests = [&tests[0][..], &[directions]].concat();
    let verbs = representatives(outline.typed, !spare_verbs(outline), &verb_tests);
    let mut commands = vec![NONSENSE];
    for verb in verbs.iter().map(WordId) {
        let mut nouns = ByteSet::NONE;
        for live in &outline.rules {
            let is_its_verb = live.is_response() && (live.rule.verb == verb || changes_verb);
            if is_its_verb {
                nouns |= ByteSet::of(live.rule.noun.0);
            }
            if has_auto(live) && (is_its_verb || live.takes_any_command()) {
                nouns |= object_words(game);
            }
        }
        let mut lines = vec![words(verb, WordId::ANY)];
        for (position, tests) in tests.iter().enumerate().take(length).skip(1) {
            let named = if position == 1 { nouns } else { ByteSet::NONE };
            let mut next = representatives(outline.typed, named, tests);
            // Where nothing tells them apart, a last word that no rule names is as good as none.
            if position + 1 == length && tests.is_empty() {
                next = next & named;
            }
            commands.extend(&lines);
            let longer = lines.iter().flat_map(|line| {
                next.iter().map(move |word| {
                    std::array::from_fn(|n| if n == position { WordId(word) } else { line[n] })
                })
            });
            lines = longer.take(MOST).collect();
        }
        commands.extend(lines);
        if commands.len() >= MOST {
            return None;
        }
    }
    Some(commands)
}

/// The named words, and one for each class of the others that the tests cannot tell apart.
fn representatives(typed: ByteSet, named: ByteSet, tests: &[ByteSet]) -> ByteSet {
    let mut classes = BTreeSet::new();
    let class = |word: u8| tests.iter().map(|test| test.contains(word)).collect::<Vec<_>>();
    (typed & named) | (typed - named).iter().filter(|word| classes.insert(class(*word))).collect()
}

/// The sets of values that rules test one word of the command against, where an interpreter keeps
/// the words among the flags. Arithmetic on the word can tell every value from every other.
fn distinctions(outline: &Outline, slot: Slot) -> Vec<ByteSet> {
    let mut sets = Vec::new();
    for step in outline.steps() {
        match *step {
            Step::If(condition) => match Test::new(condition, &outline.game.interpreter) {
                Test::Within(tested, values) if tested == slot => sets.push(values),
                _ => {}
            },
            Step::Do(action) => {
                let is_plain = matches!(Meaning::of(action, outline.game), Meaning::Store(..));
                if !is_plain && acts_on(outline, *step, slot) {
                    return (0..=u8::MAX).map(ByteSet::of).collect();
                }
            }
        }
    }
    sets
}

fn acts_on(outline: &Outline, step: Step, slot: Slot) -> bool {
    let is_it =
        |operand| matches!(operand, Operand::Flag(flag) if outline.layout().flag(flag) == slot);
    matches!(step, Step::Do(_)) && step.operands().any(is_it)
}
