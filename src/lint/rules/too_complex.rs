//! `too-complex`.

use crate::diag::Severity;
use crate::lint::{Check, Example, Finding, Findings, Lint};

pub(in crate::lint) static LINT: Lint = Lint {
    name: "too-complex",
    what: "A game is too large for the lints that follow its play.",
    why: "Their work is limited, so that no file can hold up a run. Past the limit they claim \
        nothing, and a game with no other finding has not been shown to be clean.",
    example: Example::Told(
        "A generated source has more than 65,536 entries, steps and connections, which is more \
         than fit in the memory of an 8-bit machine.",
    ),
    remedy: "Split the game into parts.",
    check: Check::Elsewhere(Severity::Warning),
};

pub(in crate::lint) fn report(findings: &mut Findings<'_>) {
    findings
        .add(Finding::about_the_game("the game is too large to work out what can happen in it"));
}
