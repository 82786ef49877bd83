//! `quillsmith list`.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::arguments::Reading;
use super::{Console, Failure, Status};
use crate::back::listing::{ListingOptions, Section};
use crate::back::{self, Format, FormatOptions, Job};
use crate::batch::convert::{Verbosity, admit, title};
use crate::batch::{Opener, Picked, Settings};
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
    let plan = Opener::plan(arguments.game);
    let opener = arguments.reading.opener(Wanted::GAMES, Settings::default(), console);
    let picked = opener.pick(&plan, "to list it")?;
    let options = FormatOptions { listing: arguments.listing.options(), ..Default::default() };
    write_one(&picked, Format::Listing, &options, console, |bytes| console.result(bytes))
}

/// Hands one game's output to `deliver`. A damaged game is listed as far as it can be read, and
/// then fails; it gives no playable output unless it is salvaged.
pub(super) fn write_one(
    picked: &Picked<'_>,
    format: Format,
    options: &FormatOptions,
    console: &Console,
    deliver: impl FnOnce(&[u8]) -> Result<(), Failure>,
) -> Result<Status, Failure> {
    let Picked { input, part, settings, .. } = picked;
    let item = &part.item;
    let mut diagnostics = item.diagnostics.clone();
    let mut fault = admit(part, settings.salvage, &mut diagnostics).err();
    let mut delivered = Ok(());
    if fault.is_none() || format.tolerates_errors_in(&item.provenance.origin) {
        let job = Job {
            title: &title(input, part),
            provenance: &item.provenance,
            play: &settings.play_options(),
            options,
            scripts: &[],
        };
        match back::emit(format, item.content.subject(), &job) {
            Ok(emitted) => {
                delivered = emitted.outputs.first().map_or(Ok(()), |only| deliver(&only.bytes));
                diagnostics.extend(emitted.diagnostics);
                fault = fault.or(emitted.failure);
            }
            Err(error) => fault = Some(format!("cannot be written as {format}: {error}")),
        }
    }
    diagnostics.retain(|diagnostic| diagnostic.is_error() || console.verbosity > Verbosity::Quiet);
    console.error(&part.render(input, &diagnostics, console.colour));
    delivered?;
    match fault {
        Some(reason) => Err(Failure::Error(format!("{}: {reason}", part.name(input)))),
        None => Ok(Status::Success),
    }
}
