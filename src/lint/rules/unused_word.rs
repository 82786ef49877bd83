//! `unused-word`.

use crate::analysis::{ByteSet, Test, Thing, typed_words};
use crate::ir::{Condition, Entity, Step};
use crate::lint::{Check, Context, Example, Finding, Findings, Lint, Play, wording};

pub(super) static LINT: Lint = Lint {
    name: "unused-word",
    what: "Nothing uses a word of the vocabulary.",
    why: "No entry, connection or object has its number, so an entry is probably missing. The \
        word can also do harm: the parser takes the first two words that it knows, so this one \
        can push a useful word out of a command. Directions are not reported, since the \
        interpreter itself answers them, and nor are the words that label Process entries.",
    example: Example::Source {
        game: "
/VOC
SING 20
DANCE 21
/LTX
/0
A ballroom.
/PRO 0
SING _   OK",
        replace: "SING _   OK",
        with: "SING _   OK\nDANCE _  OK",
    },
    remedy: "Add an entry for the word, give it the number of a synonym, or remove it.",
    check: Check::Advice(check),
};

fn check(context: &Context<'_>, _: &Play<'_>, findings: &mut Findings<'_>) {
    let game = context.game;
    let labels: ByteSet = game.process.values().flat_map(|r| [r.verb.0, r.noun.0]).collect();
    let directions = ByteSet::below(game.interpreter.turn.first_non_direction);
    let mut unjudged = typed_words(game) - labels - directions - tested_as_a_range(context);
    for (index, word) in game.vocabulary.iter().enumerate() {
        if unjudged.contains(word.id.0) && context.references.to(Thing::Word(word.id)).is_empty() {
            let message = format!("nothing uses the word `{}`", wording::spelling(&word.spelling));
            let label = format!("no entry, connection or object has number {}", word.id);
            findings.add(Finding::on(Entity::Word(index), message, label));
        }
        unjudged = unjudged - ByteSet::of(word.id.0);
    }
}

/// The words that an entry accepts by comparing the flag that holds one with GT and LT. A lone
/// `LT flag 255` only asks whether there is a word, and uses none in particular.
fn tested_as_a_range(context: &Context<'_>) -> ByteSet {
    let interpreter = &context.game.interpreter;
    let mut tested = ByteSet::NONE;
    for (.., rule) in context.rules() {
        let mut ranges =
            [(interpreter.state.verb, ByteSet::ALL), (interpreter.state.noun, ByteSet::ALL)];
        for step in &rule.steps {
            if let Step::If(condition @ (Condition::Greater(..) | Condition::Less(..))) = *step
                && let Test::Within(slot, values) = Test::new(condition, interpreter)
                && let Some((_, range)) = ranges.iter_mut().find(|range| range.0 == slot)
            {
                *range = *range & values;
            }
        }
        for (_, range) in ranges.into_iter().filter(|(_, range)| range.len() < 255) {
            tested |= range;
        }
    }
    tested
}
