//! `untypeable-word`.

use crate::analysis::{ByteSet, Thing};
use crate::ir::{Element, Entity, Word, WordId};
use crate::lint::{Check, Context, Example, Finding, Findings, Lint, wording};

pub(super) static LINT: Lint = Lint {
    name: "untypeable-word",
    what: "A word of the vocabulary cannot be typed, or has a number that the parser skips.",
    why: "Most interpreters accept only letters and digits, make letters capitals, and skip the \
        words numbered 0 and 255. The wildcard's own entry is not reported, nor is a word that \
        serves only to label Process entries.",
    example: Example::Source {
        game: "
/VOC
X-RAY 20
/LTX
/0
A surgery.",
        replace: "X-RAY 20",
        with: "XRAY 20",
    },
    remedy: "Spell the word in capitals and digits, and give it a number from 1 to 254.",
    check: Check::Part(check),
};

fn check(context: &Context<'_>, findings: &mut Findings<'_>) {
    let labels: ByteSet =
        context.game.process.values().flat_map(|r| [r.verb.0, r.noun.0]).collect();
    for (index, word) in context.game.vocabulary.iter().enumerate() {
        let is_label =
            labels.contains(word.id.0) && context.references.to(Thing::Word(word.id)).is_empty();
        if let Some(cause) = flaw(context, word).filter(|_| word.id == WordId::ANY || !is_label) {
            let message = format!("`{}` can never be used", wording::spelling(&word.spelling));
            findings.add(Finding::on(Entity::Word(index), message, cause));
        }
    }
}

fn flaw(context: &Context<'_>, word: &Word) -> Option<String> {
    let turn = &context.game.interpreter.turn;
    let misspelling = word.spelling.elements().find_map(|element| match element {
        Element::Char(' ') => Some("a space ends a typed word".into()),
        Element::Char(key) => match turn.keyboard.accept(key) {
            Some(typed) if typed == key => None,
            Some(_) => Some("typed letters are made capitals".into()),
            None => Some(format!("the line editor ignores `{key}`")),
        },
        _ => Some("it holds a code that no key gives".into()),
    });
    let misspelling = misspelling.or(word.spelling.is_empty().then(|| "it is empty".into()));
    let is_skipped = word.id == WordId::ANY || (word.id.0 == 0 && !turn.zero_is_a_word);
    let is_wildcard = word.id == WordId::ANY
        && !word.spelling.elements().any(|e| matches!(e, Element::Char(c) if c.is_alphanumeric()));
    misspelling
        .or(is_skipped.then(|| format!("the parser skips words numbered {}", word.id)))
        .filter(|_| !is_wildcard)
}
