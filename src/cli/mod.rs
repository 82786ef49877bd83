//! The command line: one file for each command. Only this module prints or exits.

mod arguments;
mod cipher;
mod console;
mod convert;
mod info;
mod lint;
mod list;
mod manual;
mod new;
mod play;
mod solve;
mod summary;
mod terminal_guard;
mod unquill;
mod words;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use console::{Console, Failure, Status, Verbosity};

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

// Only the command that is run has its options built, which a short run would notice.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Convert games, stories and quote files to other formats
    Convert(Box<convert::Arguments>),
    /// Tell what files hold
    Info(info::Arguments),
    /// Print a game's rules, texts, connections, words and pictures, in UnQuill's layout
    List(list::Arguments),
    /// Find mistakes and damage in games and sources
    Lint(lint::Arguments),
    /// Play a game in the terminal
    Play(play::Arguments),
    /// Find a walkthrough or prove that there is none, find traps, or write test scripts
    Solve(solve::Arguments),
    /// Start a game of your own: a folder with a source, its test and a CI workflow
    New(new::Arguments),
    /// List the words that a Z-machine story or a Quill game knows
    #[command(visible_alias = "kiwi")]
    Words(words::Arguments),
    /// Build, list and play collections of Cipher puzzles
    Cipher(cipher::Arguments),
    #[command(about = unquill::SUMMARY)]
    Unquill(unquill::Arguments),
    /// Print a shell's completions for quillsmith
    Completions(manual::Completions),
    /// Print the man page, or write one for each command
    Man(manual::Pages),
}

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    // glibc gives freed memory back to the system after each game, and faults it in again for the
    // next. Freeing one large block raises its threshold for that.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(4 << 20)));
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
        Command::Solve(arguments) => solve::run(arguments, &console),
        Command::New(arguments) => new::run(arguments, &console),
        Command::Words(arguments) => words::run(arguments, &console),
        Command::Cipher(arguments) => cipher::run(arguments, &console),
        Command::Completions(arguments) => manual::completions(arguments, Cli::command(), &console),
        Command::Man(arguments) => manual::man(arguments, Cli::command(), &console),
        Command::Unquill(arguments) => return unquill::run(&arguments.options),
    };
    console.finish(result)
}
