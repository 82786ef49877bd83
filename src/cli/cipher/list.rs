//! `quillsmith cipher list`.

use std::fmt::Write;
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::store::Store;
use super::{Console, Failure, Player, Status, puzzle_file};
use crate::cli::arguments::HumanOrJson;
use crate::diag::{counted, printable};
use crate::ir::{LetterCount, Puzzle, PuzzleKind, cipher_board};
use crate::play::cipher::{Collection, Progress, Standing};

/// Show the puzzles of a collection, and a player's progress with them
#[derive(Args)]
#[command(after_help = "Example:\n  quillsmith cipher list MINE.CPZ --player ann")]
pub(super) struct Arguments {
    /// The collection; the .cpz may be left off
    #[arg(value_name = "FILE.cpz")]
    file: PathBuf,
    /// Show each quote and its author
    #[arg(long)]
    answers: bool,
    #[command(flatten)]
    player: Player,
    /// For people, or one JSON object a line for each puzzle
    #[arg(long, value_enum, default_value_t)]
    format: HumanOrJson,
}

#[derive(Serialize)]
struct Row {
    number: usize,
    /// The quote's length in characters.
    length: usize,
    letters: usize,
    distinct_letters: usize,
    difficulty: &'static str,
    progress: Standing,
    score: Option<u64>,
    ciphertext: Text,
    answer: Option<Text>,
}

#[derive(Serialize)]
struct Text {
    quote: Box<str>,
    author: Box<str>,
}

impl From<Puzzle> for Text {
    fn from(Puzzle { quote, author, .. }: Puzzle) -> Self {
        Self { quote, author }
    }
}

pub(super) fn run(arguments: &Arguments, console: &Console) -> Result<Status, Failure> {
    let collection = puzzle_file::collection(&arguments.file, console)?;
    let mut store = Store::new()?;
    let progress = store.peek();
    console.remark(&store.warnings);
    if arguments.answers && collection.kind == PuzzleKind::User {
        console.remark("note: a user file holds no answers, so its ciphertext is shown\n");
    }
    let rows = rows(&collection, &progress, arguments);
    console.result(match arguments.format {
        HumanOrJson::Human => table(&collection, rows, arguments),
        HumanOrJson::Json => {
            let lines = rows.map(|row| serde_json::to_string(&row).map(|line| line + "\n"));
            lines.collect::<Result<_, _>>().map_err(|error| Failure::Output(error.into()))?
        }
    })?;
    Ok(Status::Success)
}

fn rows(
    collection: &Collection,
    progress: &Progress,
    arguments: &Arguments,
) -> impl Iterator<Item = Row> {
    let has_answers = arguments.answers && collection.kind == PuzzleKind::Standard;
    (1..).zip(&collection.puzzles).map(move |(number, puzzle)| {
        let count = LetterCount::of(puzzle);
        let (progress, score) = progress.standing(&arguments.player.name, puzzle, collection.kind);
        Row {
            number,
            length: puzzle.quote.chars().count(),
            letters: count.letters,
            distinct_letters: count.distinct,
            difficulty: count.difficulty().name(),
            progress,
            score,
            ciphertext: puzzle.as_shown(collection.kind).into(),
            answer: has_answers.then(|| puzzle.clone().into()),
        }
    })
}

fn table(
    collection: &Collection,
    rows: impl Iterator<Item = Row>,
    arguments: &Arguments,
) -> String {
    /// How much of a quote is shown, to keep a line within 80 columns.
    const OPENING: usize = 21;
    let mut text = "   #  length  distinct  difficulty  progress  score  puzzle\n".to_owned();
    let mut solved = 0;
    for row in rows {
        let Text { quote, author } = row.answer.as_ref().unwrap_or(&row.ciphertext);
        let words = match cipher_board::rows(quote, OPENING).next() {
            _ if arguments.answers => format!("{} {author}", quote.trim_end()),
            Some(start) if start.len() < quote.len() => format!("{} ...", start.trim_end()),
            _ => quote.to_string(),
        };
        let score = row.score.map_or("-".into(), |score| score.to_string());
        let Row { number, length, distinct_letters, difficulty, progress, .. } = row;
        let _ = writeln!(
            text,
            "{number:>4}  {length:>6}  {distinct_letters:>8}  {difficulty:<10}  {:<8}  {score:>5}  {}",
            progress.name(),
            printable(words.trim_end())
        );
        solved += usize::from(progress == Standing::Solved);
    }
    let noun = if collection.kind == PuzzleKind::User { "user puzzle" } else { "puzzle" };
    let (puzzles, player) = (counted(collection.puzzles.len(), noun), &arguments.player.name);
    text + &format!("{}: {puzzles}, {solved} solved by {player}\n", collection.name)
}
