//! `unknown-rule`.

use crate::lint::levels::WARNINGS;
use crate::lint::registry::suggestion;
use crate::lint::{Check, Context, Example, Finding, Findings, Lint};

/// Looking for a near name is slow, and a few suggestions are enough.
const MOST_SUGGESTIONS: usize = 100;

pub(super) static LINT: Lint = Lint {
    name: "unknown-rule",
    what: "An `allow` comment in a source names no rule.",
    why: "The comment silences nothing.",
    example: Example::Source {
        game: "
/LTX
/hall
A hall.
; allow(unreachable-rom)
/attic
An attic.",
        replace: "; allow(unreachable-rom)",
        with: "; allow(unreachable-room)",
    },
    remedy: "Correct the name. A finding shows its rule's name in brackets.",
    check: Check::Part(check),
};

fn check(context: &Context<'_>, findings: &mut Findings<'_>) {
    let unknown = context.provenance.allowances.iter().filter(|a| Lint::find(&a.rule).is_none());
    for (index, allowance) in unknown.enumerate() {
        let label = match index {
            _ if allowance.rule == WARNINGS => "a comment names each rule that it allows".into(),
            ..MOST_SUGGESTIONS => suggestion(&allowance.rule),
            _ => String::new(),
        };
        let message = format!("no rule is called `{:.40}`", allowance.rule);
        findings.add(Finding::about_the_game(message).at_span(allowance.comment, label));
    }
}
