//! A finding as data, from which the JSON and SARIF forms are written.

use serde::Serialize;

use crate::batch::{Input, Part};
use crate::diag::{Diagnostic, Label, Renderer};
use crate::ir::Origin;

/// A finding for programs. Its fields are those of the JSON form.
#[derive(Serialize)]
pub(super) struct Record<'a> {
    pub(super) rule: &'static str,
    pub(super) severity: String,
    pub(super) message: &'a str,
    pub(super) file: &'a str,
    pub(super) part: usize,
    pub(super) entity: String,
    #[serde(flatten)]
    pub(super) place: Option<Place>,
    pub(super) labels: Vec<Placed<'a>>,
    pub(super) notes: &'a [String],
    /// The entity of the finding that this one is a consequence of.
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<String>,
}

#[derive(Serialize)]
pub(super) struct Placed<'a> {
    pub(super) message: &'a str,
    #[serde(flatten)]
    pub(super) place: Place,
}

#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
pub(super) enum Place {
    /// Counted from 1, in characters. The end is just after the last.
    Text {
        line: usize,
        column: usize,
        end_line: usize,
        end_column: usize,
    },
    Memory {
        address: u32,
        length: u32,
    },
}

impl<'a> Record<'a> {
    pub(super) fn new(
        finding: &'a Diagnostic,
        cause: Option<&Diagnostic>,
        input: &'a Input,
        part: &Part,
        lines: &Renderer<'_>,
    ) -> Self {
        let placed = |Label { span, message }: &'a Label| {
            let place = match part.item.provenance.origin {
                Origin::Text(_) => {
                    let (line, column) = lines.line_and_column(span.range().start)?;
                    let (end_line, end_column) = lines.line_and_column(span.range().end)?;
                    Place::Text { line, column, end_line, end_column }
                }
                _ => Place::Memory { address: span.start, length: span.range().len() as u32 },
            };
            Some(Placed { message, place })
        };
        let labels: Vec<_> = finding.labels.iter().filter_map(placed).collect();
        Self {
            rule: finding.code,
            severity: finding.severity.to_string(),
            message: &finding.message,
            file: &input.name,
            part: part.number,
            entity: finding.entity.map_or_else(|| "game".into(), |entity| entity.to_string()),
            place: labels.first().map(|label| label.place),
            labels,
            notes: &finding.notes,
            cause: cause.and_then(Diagnostic::entity),
        }
    }
}
