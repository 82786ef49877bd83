//! `duplicate-word`.

use std::collections::HashMap;

use foldhash::fast::RandomState;

use crate::ir::Entity;
use crate::lint::{Check, Context, Example, Finding, Findings, Lint, wording};

pub(super) static LINT: Lint = Lint {
    name: "duplicate-word",
    what: "A word is in the vocabulary twice, or leads from one room to two.",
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
    check_vocabulary(context, findings);
    check_exits(context, findings);
}

fn check_exits(context: &Context<'_>, findings: &mut Findings<'_>) {
    let (rooms, mut first_exits) =
        (context.game.rooms.iter(), HashMap::with_hasher(RandomState::default()));
    for (id, room) in rooms.filter(|(id, _)| !context.is_damaged(Entity::Exits(*id))) {
        first_exits.clear();
        for (index, exit) in room.exits.iter().enumerate() {
            let (first, to) = *first_exits.entry(exit.word).or_insert((index, exit.to));
            if to != exit.to {
                let (entity, word) = (Entity::Exit(id, index), context.word(exit.word));
                let message = format!("{} has two connections for `{word}`", context.name(entity));
                let finding = Finding::on(entity, message, "this one is never taken");
                findings.add(finding.at(Entity::Exit(id, first), "this one comes first"));
            }
        }
    }
}

fn check_vocabulary(context: &Context<'_>, findings: &mut Findings<'_>) {
    let words = &context.game.vocabulary;
    let mut first_entries = HashMap::with_capacity_and_hasher(words.len(), RandomState::default());
    for (index, word) in words.iter().enumerate() {
        let (first, first_id) = *first_entries.entry(&word.spelling).or_insert((index, word.id));
        if first != index {
            let message = format!("`{}` is defined twice", wording::spelling(&word.spelling));
            let label = format!("this one, number {}, is never found", word.id);
            let finding = Finding::on(Entity::Word(index), message, label);
            let label = format!("this one, number {first_id}, comes first");
            findings.add(finding.at(Entity::Word(first), label));
        }
    }
}
