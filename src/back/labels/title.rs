//! A game's title, for people to read. No Quill game stores one, and a file's name is often
//! squeezed, as `boredoftherings` is. But most games open with a screen that has the title on it.

use crate::back::Job;
use crate::ir::{Game, Piece, TextId};
use crate::render::Typesetter;

/// How far into a game a title is looked for, and how long it can be.
const OPENING_ROOMS: usize = 2;
const OPENING_LINES: usize = 8;
const MOST_WORDS: usize = 7;
/// The least share of letter pairs that a heading must have in common with a name.
const CAPITALS_LIKENESS: f64 = 0.35;
const PROSE_LIKENESS: f64 = 0.75;
const WELCOME: &str = "welcome to ";
/// These stay in lower case inside a title.
const SMALL_WORDS: [&str; 11] =
    ["a", "an", "and", "at", "de", "for", "in", "of", "on", "the", "to"];

/// The first room texts that have any letters, from the texts of all the rooms.
pub(in crate::back) fn opening<T: AsRef<str>>(rooms: impl Iterator<Item = T>) -> Vec<T> {
    rooms.filter(|text| text.as_ref().contains(char::is_alphabetic)).take(OPENING_ROOMS).collect()
}

/// As [`opening`], for a caller that has not typeset the rooms.
pub(in crate::back) fn typeset_opening(game: &Game, job: &Job<'_>) -> Vec<String> {
    let mut typesetter = Typesetter::new(game, &job.play.presentation);
    opening(
        game.rooms.keys().filter_map(|id| Some(typesetter.flow(TextId::Room(id))?.text().into())),
    )
}

/// The title that the user gave. Otherwise the heading in the opening that is like the name of the
/// file, or that the game welcomes the player to. Otherwise that name, spelt out or tidied.
pub(in crate::back) fn of(game: &Game, job: &Job<'_>, opening: &[impl AsRef<str>]) -> String {
    if job.is_title_stated {
        return job.title.into();
    }
    let (name, part) = job.title.split_at(job.title.rfind(", part ").unwrap_or(job.title.len()));
    let names = [name, job.provenance.stored_name.as_deref().unwrap_or_default()].map(letters);
    let lines = opening
        .iter()
        .flat_map(|text| text.as_ref().lines().filter(|line| !line.is_empty()).take(OPENING_LINES));

    let title = match heading(lines, &names).or_else(|| spelt_out(game, &names[0])) {
        // The parts of a game share a heading, and their files are numbered.
        Some(found) => match name.as_bytes() {
            [.., ..b'0' | b':'.., digit @ b'1'..=b'9']
                if part.is_empty() && !found.ends_with(char::is_numeric) =>
            {
                format!("{} ({})", title_case(found), char::from(*digit))
            }
            _ => title_case(found),
        },
        // A name with spaces was written for people already.
        None if name.contains(' ') => name.into(),
        None => title_case(&name.replace(['-', '_'], " ")),
    };
    if title.is_empty() { job.title.into() } else { title + part }
}

fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect()
}

/// The short line, quotation or welcome that is most like one of a game's names.
fn heading<'a>(lines: impl Iterator<Item = &'a str>, names: &[String]) -> Option<&'a str> {
    let phrases = lines.flat_map(|line| {
        let start = line.split(['.', '!']).next().filter(|start| is_welcome(start));
        line.split('"').skip(1).step_by(2).chain([start.unwrap_or(line)])
    });
    let rated = phrases.filter_map(|phrase| {
        let (phrase, is_welcome) = (undecorated(phrase), is_welcome(phrase));
        let heading = if is_welcome { undecorated(&phrase[WELCOME.len()..]) } else { phrase };
        let is_short = heading.split_whitespace().nth(MOST_WORDS).is_none();
        let letters = is_short.then(|| letters(heading)).filter(|letters| letters.len() > 2)?;
        let likeness =
            names.iter().map(|name| strsim::sorensen_dice(name, &letters)).fold(0.0, f64::max);
        let least =
            if heading.contains(char::is_lowercase) { PROSE_LIKENESS } else { CAPITALS_LIKENESS };
        (is_welcome || likeness >= least).then_some((likeness, heading))
    });
    rated.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, heading)| heading)
}

/// Words of any text that start with a capital and make up nearly all of a name, as "El Faro" does
/// of `elfaro`.
fn spelt_out<'a>(game: &'a Game, name: &str) -> Option<&'a str> {
    let initial = name.chars().next().filter(|_| name.len() > 4)?.to_ascii_uppercase();
    let pieces = game.texts().flat_map(|(_, text)| text.pieces());
    let runs =
        pieces.filter_map(|piece| if let Piece::Chars(run) = piece { Some(run) } else { None });
    runs.flat_map(|run| run.match_indices(initial).map(|(at, _)| &run[at..])).find_map(|text| {
        let (mut rest, mut end) = (name.chars(), 0);
        for (at, next) in text.char_indices().chain([(text.len(), '.')]) {
            match next {
                _ if !next.is_alphabetic() && rest.as_str().len() <= 1 => {
                    return Some(&text[..end]);
                }
                ' ' | '\'' => {}
                _ if rest.next() == Some(next.to_ascii_lowercase()) => end = at + next.len_utf8(),
                _ => break,
            }
        }
        None
    })
}

fn is_welcome(phrase: &str) -> bool {
    undecorated(phrase)
        .get(..WELCOME.len())
        .is_some_and(|start| start.eq_ignore_ascii_case(WELCOME))
}

fn undecorated(phrase: &str) -> &str {
    phrase.trim_matches(|c: char| !c.is_alphanumeric())
}

/// A word that mixes cases, such as McNeill, is left as it is.
fn title_case(text: &str) -> String {
    let word = |(index, word): (usize, &str)| {
        let (lower, mut letters) = (word.to_lowercase(), word.chars());
        let first = letters.next().into_iter().flat_map(char::to_uppercase);
        match letters.as_str() {
            _ if index > 0 && SMALL_WORDS.contains(&lower.as_str()) => lower,
            _ if word.chars().all(|c| "IVX".contains(c)) => word.into(),
            rest if rest.contains(char::is_lowercase) => first.chain(rest.chars()).collect(),
            rest => first.chain(rest.to_lowercase().chars()).collect(),
        }
    };
    text.split_whitespace().enumerate().map(word).collect::<Vec<_>>().join(" ")
}
