//! `quillsmith cipher build`.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::target::Target;
use super::{Console, Failure, QuoteArguments, Status, puzzle_file};
use crate::back::cpz::{self, Choice, Selection, Source, Treatment};
use crate::batch::{Driver, Input, OutputFolder, Part, Plan};
use crate::cli::Verbosity;
use crate::cli::arguments::{Walking, named};
use crate::cli::summary::{Fate, Summary};
use crate::diag::{Renderer, counted};
use crate::front::Content;
use crate::front::quotes::Shape;
use crate::ir::Difficulty;

/// Make a puzzle collection from files of quotes
#[derive(Args)]
#[command(after_help = "\
Examples:
  quillsmith cipher build quotes.csv clippings.txt -o MINE.CPZ
  quillsmith cipher build fortunes/ --difficulty medium --limit 200 -o MEDIUM.CPZ")]
pub(super) struct Arguments {
    /// Files, folders or archives
    #[arg(required = true, value_name = "QUOTES")]
    inputs: Vec<PathBuf>,
    /// The file to write, or - for standard output. Over 1024 puzzles go in numbered files
    #[arg(short, long, value_name = "FILE.cpz")]
    output: PathBuf,
    /// Add to the file, and keep its puzzles and their statuses
    #[arg(long)]
    append: bool,
    /// Replace numbered files that are not known to be our own, unedited output
    #[arg(long)]
    force: bool,
    /// Make a user file from puzzles that are enciphered already
    #[arg(long, conflicts_with = "encipher")]
    ciphertext: bool,
    /// Make a user file, which holds no solutions, from plain quotes
    #[arg(long)]
    encipher: bool,
    /// Choose the keys for --encipher [default: 0]
    #[arg(long, value_name = "N", requires = "encipher")]
    seed: Option<u64>,
    /// Take only these puzzles, separated by commas
    #[arg(long, value_name = "LEVEL", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = named(&Difficulty::ALL, Difficulty::name))]
    difficulty: Vec<Difficulty>,
    /// The order of the puzzles
    #[arg(long, value_name = "ORDER", value_enum, default_value_t)]
    sort: Order,
    /// Take only the first N puzzles, after sorting
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroUsize>,
    /// Fail, and write nothing, if a quote is left out for a fault or an author is shortened
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    quotes: QuoteArguments,
    #[command(flatten)]
    walking: Walking,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Order {
    /// As they are read
    #[default]
    Input,
    /// The easiest first
    Difficulty,
}

pub(super) fn run(arguments: &Arguments, console: &Console) -> Result<Status, Failure> {
    let treatment = match (arguments.ciphertext, arguments.encipher) {
        (true, _) => Treatment::Ciphertext,
        (_, true) => Treatment::Encipher { seed: arguments.seed.unwrap_or(0) },
        _ => Treatment::Plain,
    };
    let mut target = Target::new(&arguments.output, treatment.kind())?;
    if arguments.append {
        target.read_existing(console)?;
    }
    let opener = puzzle_file::opener(arguments.quotes.options());
    let found = |path: &PathBuf| puzzle_file::with_extension(path).filter(|_| !path.exists());
    let paths: Vec<_> = arguments.inputs.iter().map(|it| found(it).unwrap_or(it.clone())).collect();
    let mut driver = arguments.walking.driver(&paths, opener)?;
    let mut input_paths = target.appended.iter().flat_map(|path| path.canonicalize()).collect();
    keep_distinct_inputs(&mut driver.plan, &mut input_paths, console);
    let parts = open_all(&driver, console)?;
    let sources: Vec<Source<'_>> = (parts.iter())
        .filter_map(|(input, Part { item, .. })| match &item.content {
            Content::Puzzles(set) => Some(Source::new(&input.name, set, &item.provenance)),
            _ => None,
        })
        .collect();

    let choice = Choice {
        difficulties: arguments.difficulty.clone(),
        easiest_first: arguments.sort == Order::Difficulty,
        limit: arguments.limit.map(NonZeroUsize::get),
    };
    let selection = Selection::new(&sources, &target.existing, treatment, &choice);
    let fails = arguments.strict && selection.findings.count() > 0;
    if fails || console.verbosity > Verbosity::Quiet {
        report(&selection, &parts, console);
    }
    if fails {
        let faults = counted(selection.findings.count(), "fault");
        return Err(Failure::Error(format!("--strict found {faults}, so nothing was written")));
    }
    if selection.count() == 0 && target.existing.is_empty() {
        return Err(Failure::Error("no quote was kept, so nothing was written".into()));
    }
    let puzzles = target.existing.iter().cloned().chain(selection.puzzles());
    let files = cpz::encode_all(&target.heading, puzzles);
    let folder = OutputFolder::open(target.folder(), &driver.plan, arguments.force);
    target.write(selection.count(), files, &input_paths, &folder, console)?;
    Ok(Status::Success)
}

/// Drops inputs that are links to a file already listed, and adds each real path to `seen`.
fn keep_distinct_inputs(plan: &mut Plan, seen: &mut HashSet<PathBuf>, console: &Console) {
    let resolved = |input: &Input| input.path.as_ref().and_then(|path| path.canonicalize().ok());
    // A file that is both walked and named is read as a named one, which is trusted more.
    let named: HashSet<PathBuf> =
        plan.inputs.iter().filter(|input| input.named).filter_map(resolved).collect();
    let is_first = |input: &Input| {
        let is_first = resolved(input)
            .is_none_or(|path| (input.named || !named.contains(&path)) && seen.insert(path));
        if !is_first && console.is_verbose() {
            console.remark(&format!("skipped {}: it is read already\n", input.name));
        }
        is_first
    };
    plan.inputs.retain(is_first);
}

/// Reads every input. One failure stops the build, or part of a collection would replace the whole.
fn open_all<'a>(driver: &'a Driver, console: &Console) -> Result<Vec<(&'a Input, Part)>, Failure> {
    let (mut parts, mut summary, mut failed) = (Vec::new(), Summary::new(console), 0);
    console.drive(
        driver,
        |input, part| (input, part),
        |done| {
            let found = done.result.inspect_err(|refusal| summary.refused(done.input, refusal));
            for (input, part) in found.into_iter().flatten() {
                if console.is_verbose() {
                    console.remark(&format!("read {}: {}\n", input.name, part.container));
                }
                console.findings(&part.findings());
                failed += usize::from(part.admit().is_err());
                parts.push((input, part));
            }
            Ok(())
        },
    )?;
    let (plan, failed) = (&driver.plan, failed + summary.count(Fate::Failed));
    let files = counted(plan.inputs.len(), "file");
    if failed > 0 {
        let failed = counted(failed, "input");
        return Err(Failure::Error(format!("{failed} could not be read, so nothing was written")));
    } else if parts.is_empty() {
        return Err(format!("found no quotes in {files}; --verbose says what each is").into());
    } else if parts.len() < plan.inputs.len() {
        let used = parts.len();
        console.remark(&format!(
            "took quotes from {used} of {files}; --verbose says what the others are\n"
        ));
    }
    Ok(parts)
}

fn report(selection: &Selection<'_>, parts: &[(&Input, Part)], console: &Console) {
    // Findings come file by file, and a renderer holds a copy of its file's text.
    let mut current: Option<(usize, Renderer<'_>)> = None;
    for (source, diagnostic) in selection.findings.diagnostics(console.is_verbose()) {
        current.take_if(|(rendered, _)| *rendered != source);
        let (input, part) = &parts[source];
        let new =
            || (source, Renderer::new(&input.name, &part.item.provenance.origin, console.colour));
        console.error(&current.get_or_insert_with(new).1.render(&diagnostic));
    }
    if !console.is_verbose() {
        selection.findings.folds().for_each(|fold| console.error(&format!("{fold}\n")));
    }
    for shape in Shape::ALL {
        let mut inputs = parts.iter().filter(|(_, part)| part.container == shape.description);
        let Some((first, _)) = inputs.next() else { continue };
        let files = match inputs.count() {
            0 => first.name.clone(),
            more => counted(more + 1, "file"),
        };
        console.error(&format!("{files}: {} (--from {})\n", shape.description, shape.name()));
    }
    console.error(&format!("{}\n", selection.summary()));
}
