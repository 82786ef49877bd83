//! The three forms in which findings are printed.

use clap::ValueEnum;

use super::record::Record;
use super::sarif;
use crate::batch::{Input, Part};
use crate::cli::{Console, Failure};
use crate::diag::{Diagnostic, Renderer};

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    #[default]
    Human,
    Json,
    Sarif,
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
