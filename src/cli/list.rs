//! `quillsmith list`.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::arguments::Reading;
use super::{Console, Failure, Status};
use crate::back::listing::{ListingOptions, Section};
use crate::back::{Format, FormatOptions};
use crate::batch::{Driver, Fault, Part, Settings};
use crate::front::Wanted;

#[derive(Args)]
#[command(after_help = "\
Examples:
  quillsmith list game.sna --annotate
  quillsmith list game.tzx --part 2 --skip udgs,fonts,pictures")]
pub(super) struct Arguments {
    /// A snapshot, tape, disk, database or source
    game: PathBuf,
    #[command(flatten)]
    listing: ListingArguments,
    #[command(flatten)]
    reading: Reading,
}

// The options of listings, which `convert` shares.
#[derive(Args)]
#[command(next_help_heading = "Listings")]
pub(super) struct ListingArguments {
    /// Show the text of each location, object and message beside the lines that name it
    #[arg(long)]
    annotate: bool,
    /// Sections to leave out of a listing or XML, separated by commas
    #[arg(long, value_name = "SECTION", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = section_parser())]
    skip: Vec<Section>,
}

impl ListingArguments {
    pub(super) fn options(&self) -> ListingOptions {
        ListingOptions { annotate: self.annotate, skip: self.skip.clone() }
    }
}

/// A section's name, with UnQuill's letter and the other word that people have for it.
fn spellings(section: Section) -> PossibleValue {
    let synonym = match section {
        Section::Rules => Some("conditions"),
        Section::Locations => Some("rooms"),
        Section::Connections => Some("exits"),
        Section::Vocabulary => Some("words"),
        Section::Pictures => Some("graphics"),
        _ => None,
    };
    PossibleValue::new(section.name()).alias(section.letter()).aliases(synonym)
}

fn section_parser() -> impl TypedValueParser<Value = Section> {
    PossibleValuesParser::new(Section::ALL.map(spellings)).try_map(|given| {
        let is_given = |section: &Section| spellings(*section).matches(&given, true);
        Section::ALL.into_iter().find(is_given).ok_or("no such section")
    })
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status, Failure> {
    let opener = arguments.reading.opener(Wanted::GAMES, Settings::default());
    let driver = Driver::of_path(arguments.game, opener);
    let (_, part) = driver.pick("to list it")?;
    let options = FormatOptions { listing: arguments.listing.options(), ..Default::default() };
    write_one(&part, Format::Listing, &options, console, |bytes| console.result(bytes))
}

/// Hands one game's output to `deliver`. A damaged game is listed as far as it can be read, and
/// then fails; it gives no playable output unless it is salvaged.
pub(super) fn write_one(
    part: &Part,
    format: Format,
    options: &FormatOptions,
    console: &Console,
    deliver: impl FnOnce(&[u8]) -> Result<(), Failure>,
) -> Result<Status, Failure> {
    let (mut findings, mut fault, mut delivered) = (part.findings(), part.admit().err(), Ok(()));
    match part.emit(format, &part.job(&part.settings.play_options(), options)) {
        Ok(emitted) => {
            delivered = emitted.outputs.first().map_or(Ok(()), |only| deliver(&only.bytes));
            findings.diagnostics.extend(emitted.diagnostics);
            fault = fault.or(emitted.failure.map(Fault::Reported));
        }
        Err(error) => fault = Some(error),
    }
    console.findings(&findings);
    delivered?;
    fault.map_or(Ok(Status::Success), |fault| Err(Failure::Input(part.name.clone(), fault)))
}
