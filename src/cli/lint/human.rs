//! Findings for people. A cause is shown in full, with a line beneath it for each consequence.

use std::collections::HashMap;
use std::fmt::Write;

use crate::diag::{Diagnostic, Renderer, Severity, counted, printable};
use crate::lint::Reported;

/// A rule's further notes in one game get a line each, beneath the last that is shown in full.
const MOST_NOTES_IN_FULL: usize = 2;

/// The findings of one game that are at least as severe as `least`.
pub(super) fn render(
    findings: &[Reported],
    least: Severity,
    renderer: &Renderer<'_>,
) -> Vec<String> {
    let mut beneath: Vec<Vec<&Diagnostic>> = vec![Vec::new(); findings.len()];
    let (mut in_full, mut notes) = (Vec::new(), HashMap::<_, Vec<usize>>::new());
    for (index, Reported { diagnostic, cause }) in findings.iter().enumerate() {
        if diagnostic.severity < least {
            continue;
        }
        let like_notes = (diagnostic.severity == Severity::Note)
            .then(|| notes.entry(diagnostic.code).or_default());
        match cause
            .or(like_notes.as_ref().and_then(|shown| shown.get(MOST_NOTES_IN_FULL - 1).copied()))
        {
            Some(above) => beneath[above].push(diagnostic),
            None => {
                like_notes.into_iter().for_each(|shown| shown.push(index));
                in_full.push(index);
            }
        }
    }
    let render = |index: usize| with_lines(&findings[index].diagnostic, &beneath[index], renderer);
    in_full.into_iter().map(render).collect()
}

fn with_lines(finding: &Diagnostic, others: &[&Diagnostic], renderer: &Renderer<'_>) -> String {
    let mut text = renderer.render(finding);
    if others.is_empty() {
        return text;
    }
    text.truncate(text.trim_end_matches('\n').len());
    let _ = match finding.severity {
        Severity::Note => writeln!(text, "\n  and {} more like it:", others.len()),
        _ => writeln!(text, "\n  and {} of that:", counted(others.len(), "consequence")),
    };
    for Diagnostic { severity, code, message, labels, .. } in others {
        let start = labels.first().map(|label| label.span.range().start);
        let place = start.map(|start| match renderer.line_and_column(start) {
            Some((line, _)) => format!("line {line}: "),
            None => format!("${start:04X}: "),
        });
        let (place, message) = (place.unwrap_or_default(), printable(message));
        let _ = writeln!(text, "    {place}{severity}[{code}]: {message}");
    }
    text + "\n"
}
