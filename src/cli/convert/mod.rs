//! `quillsmith convert`.

mod run;

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use clap::Args;

use super::arguments::{Playing, Reading, Walking, named};
use super::cipher::QuoteArguments;
use super::list::ListingArguments;
use super::summary::Summary;
use super::{Console, Failure, Status};
use crate::back::png::PngOptions;
use crate::back::{Format, FormatOptions, iqrun, pack};
use crate::batch::convert::{Mode, Order};
use crate::batch::report::{Report, ReportForm, is_earlier_report};
use crate::batch::{Destination, Driver, Opener, Plan, Settings, read_file, shown, write_named};
use crate::front::Wanted;
use run::Run;

#[derive(Args)]
#[command(after_help = "\
Examples:
  quillsmith convert archive/ -o stories/ --report report.csv
  quillsmith convert boggit.tzx --part 2 --to source -o boggit2.sce
  quillsmith convert games/ --to z5,transcript -o golden/ --check")]
pub(super) struct Arguments {
    /// Files, folders or archives
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// What to write, separated by commas
    #[arg(
        long,
        value_name = "FORMAT",
        value_delimiter = ',',
        default_value = "z5",
        ignore_case = true
    )]
    #[arg(value_parser = named(Format::ALL, Format::name))]
    to: Vec<Format>,
    /// A folder, a file with the format's extension, or - for standard output [default: .]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Write nothing, and fail if the files under -o differ from what would be written
    #[arg(long, conflicts_with = "prune")]
    check: bool,
    /// Remove our own outputs under -o, in the formats asked for, that no input produces
    #[arg(long, requires = "output")]
    prune: bool,
    /// Replace files that quillsmith did not write, or that were edited since
    #[arg(long)]
    force: bool,
    /// Write what became of each input to a .json or .csv file
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// For z5: merge each game into your own copy of UnQuill's iqrun.z5, in place of compiling it
    #[arg(long, value_name = "FILE")]
    iqrun: Option<PathBuf>,
    /// For sna, tap and vsf: replace the database of this snapshot, whose interpreter then runs it
    #[arg(long, value_name = "GAME")]
    into: Option<PathBuf>,
    /// For source: write texts as paragraphs, without the spaces that pad each row
    #[arg(long)]
    paragraphs: bool,
    /// For png: enlarge pictures N times
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=16))]
    scale: Option<u8>,
    #[command(flatten)]
    walking: Walking,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    playing: Playing,
    #[command(flatten)]
    listing: ListingArguments,
    #[command(flatten)]
    quotes: QuoteArguments,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status, Failure> {
    let formats: Vec<Format> =
        Format::ALL.iter().copied().filter(|f| arguments.to.contains(f)).collect();
    let destination = Destination::new(arguments.output.as_deref(), &formats)?;
    arguments.check_usage(&destination)?;
    let report_form = arguments.report.as_deref().map(ReportForm::of).transpose()?;

    let opener = Opener {
        quotes: arguments.quotes.options(),
        is_for_catalogue: report_form.is_some(),
        ..arguments.reading.opener(wanted_for(&formats), arguments.playing.settings()?)
    };
    let folder = destination.folder();
    let mut driver = arguments.walking.driver_into(folder, &arguments.inputs, opener)?;
    let earlier_outputs = folder.map_or(0, |it| driver.leave_out_earlier_outputs(it, &formats));
    if let Destination::File(path) = &destination {
        driver.plan.leave_out_earlier_output(path);
    }
    let also_read = [&arguments.iqrun, &arguments.into, &arguments.playing.position];
    also_read.into_iter().flatten().for_each(|path| driver.plan.protect(path));
    if let Some(path) = &arguments.report {
        check_report_path(path, &mut driver.plan, arguments.force)?;
    }

    let options = FormatOptions {
        listing: arguments.listing.options(),
        png: PngOptions { scale: arguments.scale },
        paragraphs: arguments.paragraphs,
        iqrun: arguments.iqrun.as_deref().map(read_template).transpose()?,
        into: arguments.into.as_deref().map(read_host).transpose()?,
    };
    let mode = match (arguments.check, arguments.prune) {
        (true, _) => Mode::Check,
        (_, true) => Mode::Prune,
        _ => Mode::Write,
    };
    let order = Order { destination, formats, options, mode, force: arguments.force };
    let (summary, report) = (Summary::new(console), Report::new(report_form));
    let run = Run { order: &order, driver: &driver, console, summary, report, differences: 0 };
    let (status, report) = run.finish(earlier_outputs)?;
    if let Some(path) = &arguments.report {
        let bytes = report.encode().map_err(|error| error.to_string())?;
        write_named(path, &bytes, &driver.plan)?;
    }
    Ok(status)
}

/// Refuses a report that would replace a user's file, before any work is done.
fn check_report_path(path: &Path, plan: &mut Plan, force: bool) -> Result<(), Failure> {
    if !path.is_file() {
        return Ok(());
    }
    let is_ours = is_earlier_report(path);
    if is_ours {
        plan.leave_out(path);
    }
    let name = shown(path);
    if plan.reads(path) {
        Err(Failure::Usage(format!("--report {name} would overwrite an input")))
    } else if is_ours || force {
        Ok(())
    } else {
        Err(format!("--report {name} exists, and is not an earlier report; --force replaces it")
            .into())
    }
}

impl Arguments {
    fn check_usage(&self, destination: &Destination) -> Result<(), Failure> {
        let lacks = |formats: &[Format]| !formats.iter().any(|format| self.to.contains(format));
        let to_stdout = *destination == Destination::StandardOutput;
        let mistake = if to_stdout && !self.to[0].is_text() && std::io::stdout().is_terminal() {
            format!(
                "{} is binary, and is not written to a terminal; redirect it or name a file",
                self.to[0]
            )
        } else if to_stdout && self.check {
            "--check compares files, so -o cannot be standard output".into()
        } else if self.prune && !matches!(destination, Destination::Folder(_)) {
            "--prune needs -o to be a folder".into()
        } else if self.iqrun.is_some() && lacks(&[Format::Z5]) {
            "--iqrun needs --to z5".into()
        } else if self.into.is_some() && lacks(&[Format::Sna, Format::Tap, Format::Vsf]) {
            "--into needs --to sna, tap or vsf".into()
        } else if self.paragraphs && lacks(&[Format::Source]) {
            "--paragraphs needs --to source".into()
        } else if self.scale.is_some() && lacks(&[Format::Png]) {
            "--scale needs --to png".into()
        } else {
            return Ok(());
        };
        Err(Failure::Usage(mistake))
    }
}

fn wanted_for(formats: &[Format]) -> Wanted {
    Wanted {
        games: formats.iter().any(|format| *format != Format::Cpz),
        words: formats.contains(&Format::Kiwi),
        puzzles: formats.contains(&Format::Cpz) || formats.contains(&Format::Html),
    }
}

pub(super) fn read_template(path: &Path) -> Result<iqrun::Template, Failure> {
    let bytes = read_file(path).map_err(|error| format!("cannot be read: {error}"));
    (bytes.and_then(iqrun::Template::new))
        .map_err(|why| Failure::Error(format!("{}: {why}", shown(path))))
}

fn read_host(path: &Path) -> Result<pack::Host, Failure> {
    let driver = Driver::of_path(path.to_owned(), Opener::new(Wanted::GAMES, Settings::default()));
    let (input, part) = driver.pick("and save it as a snapshot for --into")?;
    let host = match (input.read(), part.item.game()) {
        (Ok(bytes), Some(game)) => pack::Host::new(&bytes, game, &part.item.provenance),
        (Err(rejection), _) => Err(rejection.reason),
        (_, None) => Err("it holds no game".into()),
    };
    host.map_err(|why| Failure::Error(format!("--into {}: {why}", input.name)))
}
