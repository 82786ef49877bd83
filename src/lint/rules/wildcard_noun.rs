//! `wildcard-noun`.

use crate::ir::{Entity, RuleTable, Step, WordId};
use crate::lint::{Check, Context, Example, Finding, Findings, Lint};

pub(super) static LINT: Lint = Lint {
    name: "wildcard-noun",
    what: "A Response entry has `_` and then a word, and so matches every command.",
    why: "When the first word is `_`, the interpreter does not look at the second. The entry \
        answers any command that gets as far as it. An entry that tests the second word's flag \
        itself is not reported.",
    example: Example::Source {
        game: "
/VOC
GET 20
FIRE 30
/LTX
/0
A forge.
/MTX
/ouch
It is too hot.
/PRO 0
_ FIRE  MESSAGE ouch  DONE",
        replace: "_ FIRE  MESSAGE ouch  DONE",
        with: "_ _  EQ 34 30  MESSAGE ouch  DONE",
    },
    remedy: "Write an entry for each verb, or test the second word, which is flag 34 on the \
        Spectrum. Write `_ _` if every command is meant.",
    check: Check::Part(check),
};

fn check(context: &Context<'_>, findings: &mut Findings<'_>) {
    let noun = context.game.interpreter.state.noun;
    let tests_noun =
        |step: &Step| matches!(step, Step::If(_)) && context.names_flag_at(*step, noun);
    for (table, id, rule) in context.rules().filter(|(table, ..)| *table == RuleTable::Response) {
        let ignores_noun = rule.verb == WordId::ANY && rule.noun != WordId::ANY;
        if ignores_noun && !rule.steps.iter().any(tests_noun) {
            let message = format!("{} matches every command", context.entry(table, id));
            let label = format!("after `_`, `{}` is not checked", context.word(rule.noun));
            findings.add(Finding::on(Entity::Rule(table, id), message, label));
        }
    }
}
