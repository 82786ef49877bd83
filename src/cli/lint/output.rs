//! The three forms in which findings are printed.

use std::collections::BTreeSet;

use clap::ValueEnum;

use super::record::Record;
use super::{human, sarif};
use crate::batch::{Input, Part};
use crate::cli::{Console, Failure};
use crate::diag::{Renderer, Severity};
use crate::lint::Reported;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    #[default]
    Human,
    Json,
    Sarif,
}

impl Format {
    /// People are shown no finding milder than `least`. Programs get every one.
    pub(super) fn render(
        self,
        input: &Input,
        part: &Part,
        findings: &[Reported],
        least: Severity,
        colour: bool,
    ) -> Vec<String> {
        let renderer = Renderer::new(&part.name, &part.item.provenance.origin, colour);
        let records = findings.iter().map(|Reported { diagnostic, cause }| {
            let cause = cause.map(|index| &findings[index].diagnostic);
            Record::new(diagnostic, cause, input, part, &renderer)
        });
        match self {
            Self::Human => human::render(findings, least, &renderer),
            Self::Json => {
                records.map(|it| serde_json::to_string(&it).unwrap_or_default() + "\n").collect()
            }
            Self::Sarif => {
                records.map(|it| sarif::result(&it, part.is_one_of_several).to_string()).collect()
            }
        }
    }
}

/// Prints findings as they come, with whatever their format puts around them.
pub(super) struct Printer<'a> {
    format: Format,
    console: &'a Console,
    has_findings: bool,
    /// SARIF lists these after the findings: the rules that had any, and the inputs that failed.
    rules: BTreeSet<&'static str>,
    pub(super) failures: Vec<String>,
}

impl<'a> Printer<'a> {
    pub(super) fn start(format: Format, console: &'a Console) -> Result<Self, Failure> {
        if format == Format::Sarif {
            console.result(sarif::opening())?;
        }
        let (rules, failures) = Default::default();
        Ok(Self { format, console, has_findings: false, rules, failures })
    }

    pub(super) fn findings(
        &mut self,
        findings: &[String],
        rules: BTreeSet<&'static str>,
    ) -> Result<(), Failure> {
        self.rules.extend(rules);
        if findings.is_empty() {
            return Ok(());
        }
        let lead = if std::mem::replace(&mut self.has_findings, true) { ",\n" } else { "\n" };
        self.console.result(match self.format {
            Format::Sarif => lead.to_owned() + &findings.join(",\n"),
            Format::Human | Format::Json => findings.concat(),
        })
    }

    pub(super) fn finish(self) -> Result<(), Failure> {
        match self.format {
            Format::Sarif => self.console.result(sarif::closing(&self.rules, &self.failures)),
            Format::Human | Format::Json => Ok(()),
        }
    }
}
