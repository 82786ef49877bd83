//! `quillsmith cipher`.

mod board;
mod build;
mod keyboard;
mod line_mode;
mod list;
mod lock;
mod play;
mod puzzle_file;
mod screen;
mod store;
mod target;

use clap::{Args, Subcommand};

use super::arguments::named;
use super::{Console, Failure, Status};
use crate::front::quotes::{Columns, QuoteOptions, Shape};

#[derive(Args)]
#[command(after_help = "\
Examples:
  quillsmith cipher build quotes.txt -o quotes.cpz
  quillsmith cipher play quotes")]
pub(super) struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Build(Box<build::Arguments>),
    List(list::Arguments),
    Play(play::Arguments),
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status, Failure> {
    match arguments.command {
        Command::Build(arguments) => build::run(&arguments, console),
        Command::List(arguments) => list::run(&arguments, console),
        Command::Play(arguments) => play::run(&arguments, console),
    }
}

// How quote files are read, which `convert` shares.
#[derive(Args)]
#[command(next_help_heading = "Reading quotes")]
pub(super) struct QuoteArguments {
    /// The shape of the quote files [default: told by their content]
    #[arg(long, value_name = "SHAPE", ignore_case = true)]
    #[arg(value_parser = named(&Shape::ALL, Shape::name))]
    from: Option<Shape>,
    /// The column or field that holds the quotes: a name, or a number from 1
    #[arg(long, value_name = "COLUMN")]
    quote_column: Option<String>,
    /// The column or field that holds the authors; `headings` for headings and keys; or `none`
    #[arg(long, value_name = "COLUMN")]
    author_column: Option<String>,
}

impl QuoteArguments {
    pub(super) fn options(&self) -> QuoteOptions {
        QuoteOptions {
            shape: self.from,
            columns: Columns {
                quote: self.quote_column.clone(),
                author: self.author_column.clone(),
            },
        }
    }
}

#[derive(Args)]
struct Player {
    /// Whose progress to use
    #[arg(long = "player", value_name = "NAME", default_value = "player", value_parser = player_name)]
    name: String,
}

fn player_name(given: &str) -> Result<String, &'static str> {
    match given.trim() {
        "" => Err("a name is needed"),
        name if name.contains(char::is_control) => Err("a name has no control characters"),
        name => Ok(name.to_owned()),
    }
}
