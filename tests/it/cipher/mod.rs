//! Building, listing and playing Cipher collections.

mod building;
mod kept_files;
mod playing;
mod puzzle_files;
mod real_files;
mod shapes;
mod sheet;

use crate::support::{QUILLSMITH, Run, Sandbox};

/// Runs `quillsmith cipher`, with its progress kept inside the sandbox.
fn typing(sandbox: &Sandbox, arguments: &str, typed: &str) -> Run {
    let mut command = sandbox.command(QUILLSMITH);
    command.env("XDG_DATA_HOME", sandbox.path("data")).env("APPDATA", sandbox.path("data"));
    Run::of(command.arg("cipher").args(arguments.split(' ')), typed)
}

fn cipher(sandbox: &Sandbox, arguments: &str) -> Run {
    typing(sandbox, arguments, "")
}

/// Different quotes, one a line, which vary in length.
fn many_quotes(numbers: std::ops::Range<usize>) -> String {
    let filler = |number: usize| "and so on ".repeat(number % 9);
    numbers
        .map(|n| format!("This is the saying that has number {n}, {}you see. - Anon\n", filler(n)))
        .collect()
}

/// A `.cpz`, read with no help from the program.
struct Stored {
    heading: String,
    statuses: String,
    puzzles: Vec<(String, String)>,
}

impl Stored {
    /// Checks every limit of the DOS game.
    #[track_caller]
    fn read(bytes: &[u8]) -> Self {
        let text: String = bytes.iter().map(|byte| char::from(*byte)).collect();
        let lines: Vec<&str> = text.strip_suffix("\r\n").unwrap().split("\r\n").collect();
        let count: usize = lines[1].parse().unwrap();
        assert!(count <= 1024 && lines.len() == 2 + 3 * count);
        let shift = u8::from(lines[0] != "User Puzzle");
        let plain = |line: &str| line.chars().map(|c| char::from(c as u8 - shift)).collect();
        let puzzles: Vec<(String, String)> =
            lines[2 + count..].chunks(2).map(|pair| (plain(pair[0]), plain(pair[1]))).collect();
        for (quote, author) in &puzzles {
            let mut rest: &[char] = &quote.chars().collect::<Vec<_>>();
            let mut rows = 1 + usize::from(!author.is_empty());
            while rest.len() > 30 {
                rest = &rest[rest[..30].iter().rposition(|c| *c == ' ').expect(quote) + 1..];
                rows += 1;
            }
            assert!(rows <= 7 && author.len() <= 30, "{quote} {author}");
            let is_odd = |c: char| c.is_ascii_lowercase() || c.is_ascii_control();
            assert!(!quote.contains(is_odd) && !author.contains(is_odd), "{quote} {author}");
        }
        Self { heading: lines[0].into(), statuses: lines[2..2 + count].concat(), puzzles }
    }

    fn lines(&self) -> Vec<String> {
        self.puzzles.iter().map(|(quote, author)| format!("{quote}|{author}")).collect()
    }
}
