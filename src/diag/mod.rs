//! Errors and warnings that point at a place in an input, and their rendering as a compiler's.

mod excerpt;
mod render;

use std::fmt;
use std::ops::Range;

pub(crate) use render::{Findings, Renderer, printable};

use crate::ir::{Entity, Span};

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// Something was decided for the user.
    Note,
    /// Probably a mistake, but the work goes on.
    Warning,
    /// The input cannot be used as it is.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// A fault or a finding in an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub(crate) severity: Severity,
    /// Stable from release to release, in kebab case.
    pub(crate) code: &'static str,
    pub(crate) message: String,
    pub(crate) entity: Option<Entity>,
    /// The first is the place of the fault; any others explain it.
    pub(crate) labels: Vec<Label>,
    pub(crate) notes: Vec<String>,
    /// Whether the front end worked round the fault without losing any of the game.
    pub(crate) is_mended: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Label {
    pub(crate) span: Span,
    pub(crate) message: String,
}

impl Diagnostic {
    pub(crate) fn new(severity: Severity, code: &'static str, message: impl Into<String>) -> Self {
        let (message, labels, notes) = (message.into(), Vec::new(), Vec::new());
        Self { severity, code, message, entity: None, labels, notes, is_mended: false }
    }

    pub(crate) fn error(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, message)
    }

    pub(crate) fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, message)
    }

    pub(crate) fn about(mut self, entity: Entity) -> Self {
        self.entity = Some(entity);
        self
    }

    pub(crate) fn at(mut self, span: impl Into<Span>, message: impl Into<String>) -> Self {
        self.labels.push(Label { span: span.into(), message: message.into() });
        self
    }

    pub(crate) fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub(crate) fn mended(self, how: impl Into<String>) -> Self {
        Self { is_mended: true, ..self.with_note(how) }
    }

    /// How much it matters.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// The name of its kind, such as `bad-pointer`. It never changes.
    pub fn code(&self) -> &str {
        self.code
    }

    /// One sentence for a person. The wording may change.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The part of the game that it is about, such as `room 12` or `response 40`.
    pub fn entity(&self) -> Option<String> {
        self.entity.map(|entity| entity.to_string())
    }

    /// Where it points: memory addresses in a binary game, or byte offsets in a source once that is
    /// UTF-8 with `\n` line ends. [`Adventure::line_and_column`](crate::Adventure::line_and_column)
    /// gives the place as an editor counts it.
    pub fn span(&self) -> Option<Range<usize>> {
        self.labels.first().map(|label| label.span.range())
    }

    /// Further sentences for a person, such as how to mend it.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}[{}]: {}", self.severity, self.code, self.message)
    }
}

/// Writes a count with its noun: `1 room`, `2 rooms`, `3 stories`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    match (count, noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{count} {stem}ies"),
        _ => format!("{count} {noun}s"),
    }
}
