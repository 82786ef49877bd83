//! The three forms in which findings are printed.

use clap::ValueEnum;
use serde::Serialize;

use super::sarif;
use crate::batch::{Input, Part};
use crate::cli::{Console, Failure};
use crate::diag::{Diagnostic, Label, Renderer};
use crate::ir::Origin;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    #[default]
    Human,
    Json,
    Sarif,
}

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

impl Format {
    pub(super) fn render(
        self,
        input: &Input,
        part: &Part,
        findings: &[Diagnostic],
        colour: bool,
    ) -> Vec<String> {
        let (name, origin) = (&part.name, &part.item.provenance.origin);
        let renderer = Renderer::new(name, origin, colour);
        let render = |finding| {
            let record = || Record::new(finding, input, part, &renderer);
            match self {
                Self::Human => renderer.render(finding),
                Self::Json => serde_json::to_string(&record()).unwrap_or_default() + "\n",
                Self::Sarif => sarif::result(&record(), part.is_one_of_several).to_string(),
            }
        };
        findings.iter().map(render).collect()
    }
}

impl<'a> Record<'a> {
    fn new(finding: &'a Diagnostic, input: &'a Input, part: &Part, lines: &Renderer<'_>) -> Self {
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
        }
    }
}

/// Prints findings as they come, with whatever their format puts around them.
pub(super) struct Printer<'a> {
    format: Format,
    console: &'a Console,
    has_findings: bool,
    /// SARIF lists them after the findings.
    failures: Vec<String>,
}

impl<'a> Printer<'a> {
    pub(super) fn start(format: Format, console: &'a Console) -> Result<Self, Failure> {
        if format == Format::Sarif {
            console.result(sarif::opening())?;
        }
        Ok(Self { format, console, has_findings: false, failures: Vec::new() })
    }

    pub(super) fn findings(&mut self, findings: &[String]) -> Result<(), Failure> {
        if findings.is_empty() {
            return Ok(());
        }
        let lead = if std::mem::replace(&mut self.has_findings, true) { ",\n" } else { "\n" };
        self.console.result(match self.format {
            Format::Sarif => lead.to_owned() + &findings.join(",\n"),
            Format::Human | Format::Json => findings.concat(),
        })
    }

    /// Notes why an input could not be checked.
    pub(super) fn failure(&mut self, text: String) {
        self.failures.push(text);
    }

    pub(super) fn finish(self) -> Result<(), Failure> {
        match self.format {
            Format::Sarif => self.console.result(sarif::closing(&self.failures)),
            Format::Human | Format::Json => Ok(()),
        }
    }
}
