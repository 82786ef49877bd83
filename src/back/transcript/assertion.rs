//! The `#expect` lines of a command script.

use std::ops::Range;

use crate::diag::Diagnostic;
use crate::play::{Session, VariableKind};

/// How much of a reply a diagnostic quotes.
const QUOTED_CHARACTERS: usize = 300;

#[derive(Clone, Copy)]
pub(crate) enum Assertion {
    Says,
    Omits,
    Holds(VariableKind),
}

pub(super) const ASSERTIONS: [(&str, Assertion); 5] = [
    ("expect", Assertion::Says),
    ("expect-not", Assertion::Omits),
    ("expect-room", Assertion::Holds(VariableKind::Room)),
    ("expect-flag", Assertion::Holds(VariableKind::Flag)),
    ("expect-place", Assertion::Holds(VariableKind::Place)),
];

impl Assertion {
    /// Returns the error if it is false. `span` is the place of its line in the script.
    pub(crate) fn check(
        self,
        arguments: &str,
        session: &Session,
        reply: &str,
        span: Range<usize>,
    ) -> Option<Diagnostic> {
        let reply = comparable(reply);
        let failed = |message| Diagnostic::error("expectation-failed", message);
        let (message, label) = match (self, reply.contains(&comparable(arguments))) {
            (Self::Says, true) | (Self::Omits, false) => return None,
            (Self::Says, false) => ("the last reply lacks the expected text", "expected here"),
            (Self::Omits, true) => {
                ("the last reply has a text that it should not", "ruled out here")
            }
            (Self::Holds(kind), _) => {
                return match session.contradiction(kind, arguments) {
                    Ok(truth) => {
                        Some(failed("the game is not in the expected state").at(span, truth?))
                    }
                    Err(mistake) => Some(not_understood(span, mistake)),
                };
            }
        };
        let quoted: String = reply.chars().take(QUOTED_CHARACTERS).collect();
        let more = if quoted.len() < reply.len() { "…" } else { "" };
        Some(failed(message).at(span, label).with_note(format!("the reply was: {quoted}{more}")))
    }
}

/// White space depends on the layout, and an editor may have curled the quotes and dashes.
fn comparable(text: &str) -> String {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let text = text.replace(['‘', '’'], "'").replace(['“', '”'], "\"");
    text.replace(['–', '—'], "-").replace('…', "...")
}

pub(crate) fn not_understood(span: Range<usize>, cause: impl ToString) -> Diagnostic {
    Diagnostic::error("bad-script", "this line is not understood").at(span, cause.to_string())
}
