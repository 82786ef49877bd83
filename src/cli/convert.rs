//! `quillsmith convert`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use clap::Args;

use super::arguments::{Playing, Reading, Walking, named};
use super::cipher::QuoteArguments;
use super::list::ListingArguments;
use super::{Console, Failure, Status};
use crate::back::png::PngOptions;
use crate::back::{Format, FormatOptions, iqrun, pack};
use crate::batch::convert::{Conversion, Finished, Mode};
use crate::batch::report::ReportForm;
use crate::batch::{Destination, Durability, Opener, Settings, read_file, shown, write_atomically};
use crate::diag::counted;
use crate::front::Wanted;

#[derive(Args)]
#[command(after_help = "\
Examples:
  quillsmith convert archive/ -o stories/ --report report.csv
  quillsmith convert boggit.tzx --part 2 --to source -o boggit2.sce
  quillsmith convert games/ --to z5,transcript -o golden/ --check")]
pub(super) struct Arguments {
    /// Files, folders or zips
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
    /// Remove the files under -o, in the formats asked for, that no input produces
    #[arg(long, requires = "output")]
    prune: bool,
    /// Write what became of each input to a .json or .csv file
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// For z5: merge each game into your own copy of UnQuill's iqrun.z5, in place of compiling it
    #[arg(long, value_name = "FILE")]
    iqrun: Option<PathBuf>,
    /// For sna, tap and vsf: replace the database of this snapshot, whose interpreter then runs it
    #[arg(long, value_name = "GAME")]
    into: Option<PathBuf>,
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

    let schedule = console.schedule(arguments.walking.jobs);
    let mut walk = arguments.walking.walk()?;
    if let Destination::Folder(folder) = &destination {
        walk = walk.avoiding(&Path::new(".").join(folder));
    }
    let mut plan = walk.plan(&arguments.inputs, &schedule);
    arguments.iqrun.iter().chain(&arguments.into).for_each(|path| plan.protect(path));
    if let Some(path) = arguments.report.as_deref().filter(|path| plan.names(path)) {
        return Err(Failure::Usage(format!("--report {} would overwrite an input", shown(path))));
    }

    let opener =
        arguments.reading.opener(wanted_for(&formats), arguments.playing.settings()?, console);
    let conversion = Conversion {
        plan: &plan,
        opener: Opener { quotes: arguments.quotes.options(), ..opener },
        formats,
        options: arguments.format_options(console)?,
        mode: arguments.mode(),
        verbosity: console.verbosity,
        find_duplicates: report_form.is_some(),
        scripts: Default::default(),
    };
    let finished = conversion.run(&destination, &schedule)?;
    let status = present(&finished, &destination, arguments.mode(), console)?;
    if let Some((path, form)) = arguments.report.as_deref().zip(report_form) {
        let written = (finished.report.encode(form))
            .and_then(|bytes| write_atomically(path, &bytes, Durability::Renamed));
        written
            .map_err(|error| Failure::Error(format!("cannot write {}: {error}", shown(path))))?;
    }
    Ok(status)
}

impl Arguments {
    fn mode(&self) -> Mode {
        match (self.check, self.prune) {
            (true, _) => Mode::Check,
            (_, true) => Mode::Prune,
            _ => Mode::Write,
        }
    }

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
        } else if self.scale.is_some() && lacks(&[Format::Png]) {
            "--scale needs --to png".into()
        } else {
            return Ok(());
        };
        Err(Failure::Usage(mistake))
    }

    fn format_options(&self, console: &Console) -> Result<FormatOptions, Failure> {
        Ok(FormatOptions {
            listing: self.listing.options(),
            png: PngOptions { scale: self.scale },
            iqrun: self.iqrun.as_deref().map(read_template).transpose()?,
            into: self.into.as_deref().map(|path| read_host(path, console)).transpose()?,
        })
    }
}

fn wanted_for(formats: &[Format]) -> Wanted {
    Wanted {
        games: formats.iter().any(|format| *format != Format::Cpz),
        words: formats.contains(&Format::Kiwi),
        puzzles: formats.contains(&Format::Cpz),
    }
}

pub(super) fn read_template(path: &Path) -> Result<iqrun::Template, Failure> {
    let bytes = read_file(path).map_err(|error| format!("cannot be read: {error}"));
    (bytes.and_then(iqrun::Template::new))
        .map_err(|why| Failure::Error(format!("{}: {why}", shown(path))))
}

fn read_host(path: &Path, console: &Console) -> Result<pack::Host, Failure> {
    let plan = Opener::plan(path.to_owned());
    let opener = Opener::new(Wanted::GAMES, Settings::default(), console.colour);
    let picked = opener.pick(&plan, "and save it as a snapshot for --into")?;
    let item = &picked.part.item;
    let host = match (picked.input.read(), item.game()) {
        (Ok(bytes), Some(game)) => pack::Host::new(&bytes, game, &item.provenance),
        (Err(rejection), _) => Err(rejection.reason),
        (_, None) => Err("it holds no game".into()),
    };
    host.map_err(|why| Failure::Error(format!("--into {}: {why}", picked.input.name)))
}

fn present(
    finished: &Finished,
    destination: &Destination,
    mode: Mode,
    console: &Console,
) -> Result<Status, Failure> {
    let Finished { report, bytes, stale } = finished;
    console.error(&report.inputs.iter().map(|input| input.messages.as_str()).collect::<String>());
    console.result(bytes)?;
    let mut failed = report.summary.failed > 0;
    if report.summary.outputs == 0 && !failed {
        let files = counted(report.summary.files, "file");
        console.error(&format!(
            "error: found nothing to convert in {files}; --verbose says what each is\n"
        ));
        failed = true;
    }

    let mut ending = String::new();
    if mode == Mode::Check {
        let differences: Vec<&str> =
            report.inputs.iter().flat_map(|input| &input.differences).map(String::as_str).collect();
        console.result(differences.concat())?;
        console.result(
            stale.iter().map(|path| format!("stale: {}\n", shown(path))).collect::<String>(),
        )?;
        ending = format!("; {} differing or missing, {} stale", differences.len(), stale.len());
        failed |= !differences.is_empty() || !stale.is_empty();
    } else if mode == Mode::Prune && report.summary.outputs > 0 {
        failed |= !prune(stale, console);
    }
    if *destination != Destination::StandardOutput {
        console.remark(&format!("{}{ending}\n", report.summary));
    }
    Ok(Status::failed_if(failed))
}

/// Returns whether every file could be removed.
fn prune(stale: &[PathBuf], console: &Console) -> bool {
    let mut removed_all = true;
    for path in stale {
        match std::fs::remove_file(path) {
            Ok(()) => console.remark(&format!("removed stale {}\n", shown(path))),
            Err(error) => {
                console.error(&format!("error: cannot remove {}: {error}\n", shown(path)));
                removed_all = false;
            }
        }
        // This fails, as it should, unless a folder of pictures has just lost its last one.
        if Format::of_file(path) == Some(Format::Png) {
            let _ = path.parent().map(std::fs::remove_dir);
        }
    }
    removed_all
}
