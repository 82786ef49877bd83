//! A sheet of puzzles to print, with the answers on a page of their own.

use handlebars::{Handlebars, html_escape};

use crate::ir::{LetterCount, Puzzle, PuzzleKind};

const FRAME: &str = include_str!("../../../templates/cipher/sheet.html.hbs");

/// A user file holds only ciphertext, so its sheet has no answers.
pub(super) fn page(title: &str, kind: PuzzleKind, puzzles: &[Puzzle]) -> Result<String, String> {
    let (mut sections, mut answers) = (String::new(), String::new());
    for (number, puzzle) in (1..).zip(puzzles) {
        let (shown, difficulty) =
            (puzzle.as_shown(kind), LetterCount::of(puzzle).difficulty().name());
        sections += &format!("<section><h2>{number}<small>{difficulty}</small></h2>");
        sections.extend([&shown.quote, &shown.author].map(|line| with_blanks(line)));
        sections += "</section>\n";
        if kind == PuzzleKind::Standard {
            let (quote, author) = (escaped(&puzzle.quote), escaped(&puzzle.author));
            answers += &format!("<li>{quote} <cite>{author}</cite></li>\n");
        }
    }
    let values = serde_json::json!({ "title": title, "puzzles": sections, "answers": answers });
    Handlebars::new().render_template(FRAME, &values).map_err(|error| error.to_string())
}

/// A paragraph with a `span` for each word, a `b` for each letter and an `i` for each other sign.
fn with_blanks(line: &str) -> String {
    let cell = |character: char| match character.is_ascii_uppercase() {
        true => format!("<b>{character}</b>"),
        false => format!("<i>{}</i>", escaped(&character.to_string())),
    };
    let word = |word: &str| format!("<span>{}</span> ", word.chars().map(cell).collect::<String>());
    format!("<p>{}</p>", line.split_whitespace().map(word).collect::<String>())
}

fn escaped(text: &str) -> String {
    html_escape(&text.replace(char::is_control, "?"))
}
