//! `quillsmith unquill`: the command line, outputs and exit statuses of UnQuill, an older
//! decompiler of Quill games.

mod options;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::Args;

use super::convert::read_template;
use super::list::write_one;
use super::play::{Ending, play};
use super::{Console, Failure};
use crate::back::{Format, FormatOptions};
use crate::batch::{Driver, Opener, Plan, shown, write_named};
use crate::front::Wanted;
use options::{Options, Stop, Task};

/// The game reset the machine. Every failure, even of usage, is status 1.
const RESET_STATUS: u8 = 2;

pub(super) const SUMMARY: &str =
    "Stand in for UnQuill, with its options, outputs and exit statuses";

const USAGE: &str = "\
Usage: quillsmith unquill [OPTION]... FILE

Options stand before or after the file, one to an argument, in either case.
With no -T option, the game is listed.

  -Opath        Write to this path, and not to standard output
  -TZ, -TZB     List with tagged text (ZXML), without or with the screen's line breaks
  -TX           Write XML
  -TI           Write Inform 6 source
  -T5           Write a Z-machine story; this needs -O or -C
  -TR           Play the game
  -V            Annotate a listing with the texts that its lines name
  -Sx           Leave out a section: C rules, O objects, L locations, M messages,
                N connections, V vocabulary, S system messages, U UDGs, F fonts, G pictures
  -C            Allow a story on standard output
  -M            Drop the game's colours
  -Q            Silence beeps
  -G            With --iqrun: use block graphics
  -L            Do nothing: late games are recognised without it
  --iqrun FILE  With -T5: merge the game into your own iqrun.z5, in place of compiling it
  --part N      Take this game of a file that holds several, counting from 1
  --salvage     Use a damaged or cut-off game, without the parts that cannot be read

Examples:
  quillsmith unquill game.sna -V -SG -Ogame.txt
  quillsmith unquill -T5 -Ogame.z5 game.sna
";

// Clap sees this command only for help, completions and the man page.
#[derive(Args)]
#[command(about = SUMMARY, override_help = format!("{SUMMARY}\n\n{USAGE}"))]
#[command(disable_help_flag = true)]
pub(super) struct Arguments {
    /// UnQuill's options, and one file
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    pub(super) options: Vec<OsString>,
}

pub(super) fn run(arguments: &[OsString]) -> ExitCode {
    let console = Console::new(false, false);
    let result = match Options::parse(arguments) {
        Ok(options) => obey(options, &console),
        Err(Stop::Help) => {
            console.result(format!("{SUMMARY}\n\n{USAGE}")).map(|()| ExitCode::SUCCESS)
        }
        Err(Stop::Usage) => Err(Failure::Rendered(USAGE.into())),
        Err(Stop::Mistake(mistake)) => Err(format!("{mistake}; -H lists the options").into()),
    };
    result.unwrap_or_else(|failure| {
        console.finish(Err(match failure {
            Failure::Usage(message) => Failure::Error(message),
            other => other,
        }))
    })
}

fn obey(options: Options, console: &Console) -> Result<ExitCode, Failure> {
    let task = match (options.task, &options.output) {
        (Task::Play, Some(_)) => {
            console.remark("warning: -O was given, so -TR is ignored and the game is listed\n");
            Task::Write(Format::Listing)
        }
        (Task::Write(Format::Z5), None) if !options.story_to_stdout => {
            console
                .error("warning: a story is not written to standard output; give -Opath or -C\n");
            return Ok(ExitCode::SUCCESS);
        }
        (task, _) => task,
    };
    let opener = Opener { part: options.part, ..Opener::new(Wanted::GAMES, options.settings) };
    let mut driver = Driver::of_path(options.file, opener);
    options.iqrun.iter().for_each(|path| driver.plan.protect(path));
    let (input, part) = driver.pick("to go on")?;
    let Task::Write(format) = task else {
        return Ok(match play(input, &part, true, console)? {
            Ending::Left => ExitCode::SUCCESS,
            Ending::Reset => ExitCode::from(RESET_STATUS),
        });
    };

    let mut iqrun = options.iqrun.as_deref().map(read_template).transpose()?;
    if let Some(template) = &mut iqrun {
        template.block_graphics = options.block_graphics;
    }
    let format_options = FormatOptions { listing: options.listing, iqrun, ..Default::default() };
    let status =
        write_one(&part, format, &format_options, console, |bytes| match &options.output {
            Some(path) => save(path, bytes, &driver.plan),
            None => console.result(bytes),
        })?;
    Ok(console.finish(Ok(status)))
}

fn save(path: &Path, bytes: &[u8], plan: &Plan) -> Result<(), Failure> {
    // As with UnQuill, no folder is made.
    if path.parent().is_some_and(|folder| !Path::new(".").join(folder).is_dir()) {
        return Err(format!("cannot write {}: its folder does not exist", shown(path)).into());
    }
    Ok(write_named(path, bytes, plan)?)
}
