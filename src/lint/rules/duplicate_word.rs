//! `duplicate-word`.

use std::collections::HashMap;

use crate::ir::Entity;
use crate::lint::{Check, Context, Example, Finding, Findings, Lint, wording};

pub(super) static LINT: Lint = Lint {
    name: "duplicate-word",
    what: "A word is in the vocabulary twice.",
    why: "The parser compares four letters and takes the first entry that matches, so the second \
        entry is never found, and nor are the rules that only it would reach.",
    example: Example::Source {
        game: "
/VOC
LAMP 20
LAMP 21
/LTX
/0
A hall.",
        replace: "LAMP 21",
        with: "LIGHT 21",
    },
    remedy: "Remove the second entry, or choose a word that differs in its first four letters.",
    check: Check::Part(check),
};

fn check(context: &Context<'_>, findings: &mut Findings<'_>) {
    let mut first_entries = HashMap::new();
    for (index, word) in context.game.vocabulary.iter().enumerate() {
        let (first, first_id) = *first_entries.entry(&word.spelling).or_insert((index, word.id));
        if first != index {
            let message = format!("`{}` is defined twice", wording::spelling(&word.spelling));
            findings.add(
                Finding::new(Entity::Word(index), message)
                    .at(
                        Entity::Word(index),
                        format!("this one, number {}, is never found", word.id),
                    )
                    .at(Entity::Word(first), format!("this one, number {first_id}, comes first")),
            );
        }
    }
}
