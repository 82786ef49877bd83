//! `quillsmith solve`.

mod report;
mod task;

use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::ThreadPool;
use report::{Report, Verdict};
use task::{Aim, Task};

use super::arguments::{HumanOrJson, Reading, Walking, given_position};
use super::summary::{Fate, Summary};
use super::{Console, Failure, Status, Verbosity};
use crate::batch::{
    Driver, Fault, Input, OutputFolder, Part, PickError, Schedule, Settings, shown, write_named,
};
use crate::diag::counted;
use crate::front::Wanted;
use crate::ir::Position;
use crate::solve::Limits;

/// More threads than this only cost memory.
const MOST_THREADS: usize = 64;

#[derive(Args)]
#[command(mut_arg("jobs", |jobs| jobs.help("The number of threads to search with [default: one for each core]")))]
#[command(after_help = "\
Examples:
  quillsmith solve game.sna -o game.commands
  quillsmith solve game.sce --goal win --traps
  quillsmith solve game.sce --cover
  quillsmith solve archive/ --seconds 10 -o walkthroughs/")]
pub(super) struct Arguments {
    /// Games, folders or archives
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// response-N, process-N, room-N or a name from the source; with commas, any one of several
    /// [default: the game's own goal, or else its likeliest victory]
    #[arg(long)]
    goal: Option<String>,
    /// List the moves after which the game goes on, but can no longer be won
    #[arg(long, conflicts_with = "cover")]
    traps: bool,
    /// Write a few scripts that together fire as many rules as can be reached
    #[arg(long)]
    cover: bool,
    /// Give up on a game after this long
    #[arg(long, value_name = "N", default_value = "60", value_parser = seconds)]
    seconds: Duration,
    /// A saved position for LOAD to find, such as the one that the last part ended with
    #[arg(long, value_name = "FILE")]
    position: Option<PathBuf>,
    /// Write the position that the game saves on the way to its goal, for the next part
    #[arg(long, value_name = "FILE", conflicts_with_all = ["traps", "cover"])]
    save_position: Option<PathBuf>,
    /// The file to write, or - for standard output, which is the default. For --cover or several games, the folder
    /// [default: the current one]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// In a folder, replace files that are not our own unedited outputs
    #[arg(long)]
    force: bool,
    /// For people, or one JSON object a line for each game
    #[arg(long, value_enum, default_value_t)]
    format: HumanOrJson,
    #[command(flatten)]
    walking: Walking,
    #[command(flatten)]
    reading: Reading,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| *seconds > 0.0 && *seconds <= 1e9);
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds above 0")
}

pub(super) fn run(mut arguments: Arguments, console: &Console) -> Result<Status, Failure> {
    let usage = |problem: &str| Err(Failure::Usage(problem.into()));
    let is_piped = arguments.output.take_if(|path| path.as_os_str() == "-").is_some();
    if let Some(saved) = &arguments.save_position
        && (saved.as_os_str() == "-"
            || arguments.output.as_deref().map(resolved) == Some(resolved(saved)))
    {
        return usage("--save-position needs a file of its own, apart from the script");
    }
    let position = given_position(arguments.position.as_deref())?;
    let settings = Settings { position, goal: arguments.goal.clone(), ..Settings::default() };
    let opener = || arguments.reading.opener(Wanted::GAMES, settings.clone());
    let threads = arguments.walking.jobs.or(std::thread::available_parallelism().ok());
    let threads = threads.map_or(1, NonZeroUsize::get).min(MOST_THREADS);
    let pool =
        (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok());
    let (pool, interrupted) = (pool.flatten(), catch_interrupt());
    let run = Run { arguments: &arguments, console, pool, interrupted };

    let names_folder =
        |path: &PathBuf| path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
    let has_folder = arguments.output.as_ref().is_some_and(names_folder);
    if let [input] = &arguments.inputs[..]
        && !(arguments.cover || input.is_dir() || has_folder)
    {
        let mut driver = arguments.walking.driver(&arguments.inputs, opener())?;
        arguments.position.iter().for_each(|path| driver.plan.protect(path));
        match driver.pick("to solve it") {
            Ok((_, part)) => return run.one(&driver, &part),
            Err(PickError::Ambiguous { .. }) => {}
            Err(error) => return Err(error.into()),
        }
    }
    if arguments.save_position.is_some() {
        return usage("--save-position is for one game, with no output folder");
    } else if is_piped {
        return usage("-o - takes one game; --cover and several games need a folder");
    }
    let folder = arguments.output.as_deref();
    let mut driver = arguments.walking.driver_into(folder, &arguments.inputs, opener())?;
    arguments.position.iter().for_each(|path| driver.plan.protect(path));
    driver.leave_out_earlier_outputs(folder.unwrap_or(Path::new("")), &[]);
    // One game at a time has all the threads, and all the memory.
    (driver.schedule, driver.names_outputs) = (Schedule::new(NonZeroUsize::new(1)), true);
    run.many(&driver, folder.unwrap_or(Path::new("")))
}

/// The path with its links followed, even if the file does not exist yet.
fn resolved(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    let in_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_folder).unwrap_or(path)
}

/// The first Ctrl-C sets the flag, and a second ends the program.
fn catch_interrupt() -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    {
        use signal_hook::{consts::SIGINT, flag};
        // Without these, Ctrl-C ends the program at once, which is no great loss.
        let _ = flag::register_conditional_default(SIGINT, Arc::clone(&flag))
            .and_then(|_| flag::register(SIGINT, Arc::clone(&flag)));
    }
    flag
}

struct Run<'a> {
    arguments: &'a Arguments,
    console: &'a Console,
    pool: Option<ThreadPool>,
    interrupted: Arc<AtomicBool>,
}

impl Run<'_> {
    fn one(&self, driver: &Driver, part: &Part) -> Result<Status, Failure> {
        let (arguments, console) = (self.arguments, self.console);
        console.admit(part)?;
        if let Some(path) = arguments.save_position.as_ref().filter(|it| driver.plan.reads(it)) {
            let problem = "is an input, and is never overwritten; choose another --save-position";
            return Err(Failure::Error(format!("{} {problem}", shown(path))));
        }
        let failure = |fault| match fault {
            Fault::Goal(cause) if arguments.goal.is_some() => {
                Failure::Usage(format!("{}: {cause}", part.name))
            }
            fault => Failure::Input(part.name.clone(), fault),
        };
        let task = Task::new(part, part.settings.position.as_ref()).map_err(failure)?;
        console.remark(&task.list_of_endings());
        let report = self.search(&task);
        let is_human = arguments.format == HumanOrJson::Human;
        match &arguments.output {
            Some(path) if report.verdict == Verdict::Solved => {
                write_named(path, report.text.as_bytes(), &driver.plan)?
            }
            _ if is_human => console.result(&report.text)?,
            _ => {}
        }
        if !is_human {
            console.json_line(&report)?;
        }
        self.announce(&report);
        if let Some(path) = arguments.save_position.as_ref().filter(|_| report.succeeded) {
            let lack = || {
                Failure::Error(format!("{}: the game saves no position on this route", part.name))
            };
            write_named(path, &report.saved.as_ref().ok_or_else(lack)?.to_tap(), &driver.plan)?;
        }
        Ok(Status::failed_if(!report.succeeded))
    }

    fn many(&self, driver: &Driver, path: &Path) -> Result<Status, Failure> {
        let (console, folder) =
            (self.console, OutputFolder::open(path, &driver.plan, self.arguments.force));
        // The position that the last part ended with, and the file that holds that part.
        let handed_over: Mutex<Option<(String, Position)>> = Mutex::default();
        let work = |input: &Input, part: &Part| -> Result<Report, Fault> {
            let mut handed_over = handed_over.lock().unwrap_or_else(PoisonError::into_inner);
            let suits = |position: &Position| {
                part.game().is_ok_and(|game| position.check_length(game).is_ok())
            };
            let inherited =
                handed_over.take().filter(|(from, it)| *from == input.name && suits(it));
            let inherited = inherited.map(|(_, position)| position);
            let task = Task::new(part, inherited.as_ref().or(part.settings.position.as_ref()))?;
            let mut report = self.search(&task);
            *handed_over = report.saved.clone().map(|position| (input.name.clone(), position));
            report.files.extend(inherited.as_ref().map(|it| (".start.tap".into(), it.to_tap())));
            report.files.extend(report.saved.as_ref().map(|it| (".end.tap".into(), it.to_tap())));
            for (ending, bytes) in std::mem::take(&mut report.files) {
                let mut name = part.stem.clone().into_os_string();
                name.push(ending);
                folder.write(name.as_ref(), &bytes)?;
                report.outputs.push(shown(&path.join(name)));
            }
            self.announce(&report);
            Ok(report)
        };

        let (mut summary, mut verdicts, mut is_success) = (Summary::new(console), Vec::new(), true);
        let is_stopped = || self.interrupted.load(Ordering::Relaxed);
        let print = |report: &Report| match self.arguments.format {
            HumanOrJson::Json => console.json_line(report),
            HumanOrJson::Human if self.arguments.cover => console.result(&report.text),
            HumanOrJson::Human => Ok(()),
        };
        let ran = driver.run(
            |input, part| (!is_stopped()).then(|| (work(input, &part), part.findings())),
            |done| {
                if let Err(refusal) = &done.result {
                    summary.refused(done.input, refusal);
                    if refusal.fails {
                        print(&Report::of_fault(&done.input.name, &refusal.fault))?;
                    }
                }
                for (result, findings) in done.result.into_iter().flatten().flatten() {
                    summary.findings(done.input, &findings);
                    match result {
                        Ok(report) => {
                            print(&report)?;
                            is_success &= report.succeeded;
                            verdicts.push(report.verdict);
                        }
                        Err(fault) => {
                            summary.failed(&findings.name, &fault);
                            print(&Report::of_fault(&findings.name, &fault))?;
                        }
                    }
                }
                if is_stopped() { Err(None) } else { Ok(()) }
            },
        );
        folder.finish()?;
        if let Err(Some(failure)) = ran {
            return Err(failure);
        }
        summary.print_table();
        let failed = summary.count(Fate::Failed);
        if verdicts.is_empty() && failed == 0 {
            let files = counted(driver.plan.inputs.len(), "file");
            let problem = format!("found no game in {files}; --verbose says what each is");
            return Err(Failure::Error(problem));
        } else if verdicts.len() + failed > 1 && !self.arguments.cover {
            let count = |wanted| verdicts.iter().filter(|verdict| **verdict == wanted).count();
            let [solved, impossible, unknown] =
                [Verdict::Solved, Verdict::Impossible, Verdict::Unknown].map(count);
            let games = counted(verdicts.len() + failed, "game");
            console.remark(&format!("of {games}, {solved} solved, {impossible} impossible, {unknown} unknown, {failed} failed\n"));
        }
        Ok(Status::failed_if(!is_success || failed > 0 || is_stopped()))
    }

    fn search(&self, task: &Task) -> Report {
        let is_shown = self.console.verbosity > Verbosity::Quiet && std::io::stderr().is_terminal();
        let bar = if is_shown { ProgressBar::new_spinner() } else { ProgressBar::hidden() };
        if let Ok(style) = ProgressStyle::with_template("{elapsed:>3} {wide_msg}") {
            bar.set_style(style);
        }
        let progress = |status: String| bar.set_message(format!("{status}: {}", task.name));
        let limits = Limits {
            deadline: Some(Instant::now() + self.arguments.seconds),
            interrupted: Some(&self.interrupted),
            pool: self.pool.as_ref(),
            progress: is_shown.then_some(&progress),
        };
        let aim = match (self.arguments.traps, self.arguments.cover) {
            (true, _) => Aim::Traps,
            (_, true) => Aim::Cover,
            _ => Aim::Walkthrough,
        };
        let report = task.run(aim, limits);
        bar.finish_and_clear();
        report
    }

    /// Why a game is not solved is worth saying even under `--quiet`.
    fn announce(&self, report: &Report) {
        let mut line = format!("{}: {}\n", report.game, report.summary);
        if !report.outputs.is_empty() {
            line += &format!("  wrote {}\n", report.outputs.join(", "));
        }
        if report.succeeded { self.console.remark(&line) } else { self.console.error(&line) }
    }
}
