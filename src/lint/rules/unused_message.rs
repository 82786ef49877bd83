//! `unused-message`.

use crate::analysis::Thing;
use crate::ir::{Entity, PhraseBook, TextId};
use crate::lint::{Check, Context, Example, Finding, Findings, Lint};

pub(super) static LINT: Lint = Lint {
    name: "unused-message",
    what: "No action prints a message.",
    why: "It takes memory, and often shows that an entry is missing or has the wrong number. \
        Empty messages are not reported, nor are those that the interpreter itself prints.",
    example: Example::Source {
        game: "
/VOC
SING 20
/LTX
/0
A hall.
/MTX
/song
La la la.
/PRO 0
SING _  OK",
        replace: "SING _  OK",
        with: "SING _  MESSAGE song  DONE",
    },
    remedy: "Print it, or remove it.",
    check: Check::Whole(check),
};

fn check(context: &Context<'_>, findings: &mut Findings<'_>) {
    let last_phrase = match context.game.interpreter.phrases {
        PhraseBook::Messages(phrases) => phrases.iter().map(|(_, message)| *message).max(),
        PhraseBook::SystemMessages => None,
    };
    for id in context.game.messages.keys().filter(|id| Some(*id) > last_phrase) {
        let (text, entity) = (TextId::Message(id), Entity::Message(id));
        if context.references.to(Thing::Message(id)).is_empty() && !context.is_blank(text) {
            let message = format!("{} is never printed", context.titled(text));
            findings.add(Finding::on(entity, message, "no action names it"));
        }
    }
}
