//! Valid lines that the reader warns of as likely mistakes, and that the writer must so avoid.

use crate::ir::{Op, Rule};

/// How git starts, divides and ends the two sides of a merge that it could not make.
pub(crate) const CONFLICT_MARKS: [&str; 3] = ["<<<<<<< ", "=======", ">>>>>>> "];

/// Where a line of text has a `;` that looks like the start of a comment.
pub(crate) fn comment_lookalike(line: &str) -> Option<usize> {
    let mut marks = line.trim_end().match_indices(';').map(|(offset, _)| offset);
    marks.find(|&offset| {
        line[..offset].ends_with(char::is_whitespace) && !line[offset + 1..].trim().is_empty()
    })
}

/// Whether a rule's second word, as it is written, looks like its first action: `SAVE SAVE`.
pub(crate) fn is_action_lookalike(rule: &Rule, noun: &str) -> bool {
    let is_it = |op: &Op| op.operand_kinds().is_empty() && noun.eq_ignore_ascii_case(op.mnemonic());
    (rule.verb == rule.noun || rule.steps.is_empty()) && Op::ALL.iter().any(is_it)
}
