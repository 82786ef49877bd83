//! The command line: one file for each command. Only this module prints or exits.

mod arguments;
mod cipher;
mod console;
mod convert;
mod info;
mod lint;
mod list;
mod manual;
mod play;
mod terminal_guard;
mod unquill;
mod words;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use console::{Console, Failure, Status};

/// Converts, lints and plays adventures written with The Quill, lists the words of Infocom games,
/// and builds Cipher puzzles.
#[derive(Parser)]
#[command(name = "quillsmith", version, max_term_width = 100)]
#[command(after_help = "Example:\n  quillsmith convert games/ -o stories/")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print a line for each input
    #[arg(short, long, global = true, conflicts_with = "quiet", display_order = 900)]
    verbose: bool,
    /// Print only errors
    #[arg(short, long, global = true, display_order = 901)]
    quiet: bool,
}

#[derive(Subcommand)]
enum Command {
    Convert(Box<convert::Arguments>),
    Info(info::Arguments),
    List(list::Arguments),
    Lint(lint::Arguments),
    Play(play::Arguments),
    #[command(visible_alias = "kiwi")]
    Words(words::Arguments),
    Cipher(cipher::Arguments),
    Unquill(unquill::Arguments),
    Completions(manual::Completions),
    Man(manual::Pages),
}

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().collect();
    // UnQuill's options are not ours, so clap never sees them.
    let is_unquill = |name: &std::ffi::OsStr| name.eq_ignore_ascii_case("unquill");
    match arguments.as_slice() {
        [program, rest @ ..] if Path::new(program).file_stem().is_some_and(is_unquill) => {
            return unquill::run(rest);
        }
        [_, command, rest @ ..] if command == "unquill" => return unquill::run(rest),
        _ => {}
    }
    let cli = Cli::parse_from(arguments);
    let console = Console::new(cli.verbose, cli.quiet);
    let result = match cli.command {
        Command::Convert(arguments) => convert::run(*arguments, &console),
        Command::Info(arguments) => info::run(arguments, &console),
        Command::List(arguments) => list::run(arguments, &console),
        Command::Lint(arguments) => lint::run(arguments, &console),
        Command::Play(arguments) => play::run(arguments, &console),
        Command::Words(arguments) => words::run(arguments, &console),
        Command::Cipher(arguments) => cipher::run(arguments, &console),
        Command::Completions(arguments) => manual::completions(arguments, Cli::command(), &console),
        Command::Man(arguments) => manual::man(arguments, Cli::command(), &console),
        Command::Unquill(arguments) => return unquill::run(&arguments.options),
    };
    console.finish(result)
}
