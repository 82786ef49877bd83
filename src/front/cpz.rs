//! The puzzle files of Cipher 1.2: a heading, a count, the statuses, and two lines for each puzzle.

use std::ops::Range;

use encoding_rs::Encoding;

use super::quotes::{MOST_QUOTES, Shape, found, lines};
use super::{Found, Rejection, Request, text_file};
use crate::diag::{Diagnostic, counted};
use crate::ir::{Puzzle, PuzzleKind, PuzzleSet, PuzzleStatus, code_page_437};

const CODE: &str = "bad-cpz";

/// Returns `Ok(None)` for a file that is something else.
pub(super) fn load(bytes: &[u8], request: &Request<'_>) -> Result<Option<Found>, Rejection> {
    let is_cpz = match request.quotes.shape {
        Some(shape) if shape == Shape::CPZ && request.named => true,
        Some(_) if request.named => false,
        _ => starts_like_one(bytes) || request.extension().eq_ignore_ascii_case("cpz"),
    };
    let Some(text) = is_cpz.then(|| decode(bytes)).flatten() else { return Ok(None) };
    let (set, diagnostics) = match parse(&text) {
        Ok(set) => (set, Vec::new()),
        Err(fault) => (PuzzleSet::default(), vec![*fault]),
    };
    let container = match set.kind() {
        Some(PuzzleKind::User) => "Cipher user puzzle file",
        _ => "Cipher puzzle file",
    };
    Ok(Some(found(container, set, text.into(), diagnostics)))
}

/// Whether a file starts as a `.cpz` does. Any heading will do if a count and a status follow it.
fn starts_like_one(bytes: &[u8]) -> bool {
    let Some(start) = decode(&bytes[..bytes.len().min(320)]) else { return false };
    let mut lines = start.lines().map(str::trim);
    let (heading, count, status) = (lines.next(), lines.next(), lines.next());
    [PuzzleKind::Standard, PuzzleKind::User].iter().any(|kind| heading == Some(kind.heading()))
        || (heading.is_some_and(|heading| heading.contains(char::is_alphabetic))
            && count.is_some_and(|count| count.parse::<usize>().is_ok())
            && status.and_then(parse_status).is_some())
}

/// Gives one character for each stored byte, and `\n` line ends, or `None` for a binary file.
fn decode(bytes: &[u8]) -> Option<String> {
    let end = bytes.iter().rposition(|byte| !matches!(byte, 0 | 0x1A)).map_or(0, |last| last + 1);
    if Encoding::for_bom(bytes).is_some() || bytes[..end].contains(&0) {
        return text_file::decode(bytes);
    }
    let text: String = bytes[..end].iter().copied().map(code_page_437::decode).collect();
    Some(text_file::with_plain_line_ends(text))
}

type Line<'a> = (Range<usize>, &'a str);

fn parse(text: &str) -> Result<PuzzleSet, Box<Diagnostic>> {
    let mut rest = lines(text).peekable();
    let heading = rest.next().map_or("", |(_, line)| line);
    let (count_place, count) = parse_count(rest.next(), text)?;
    let wrong_count = |what: String| {
        Diagnostic::error(CODE, format!("line 2 counts {}, but {what}", counted(count, "puzzle")))
    };

    let mut statuses = Vec::new();
    while statuses.len() < count {
        let (place, line) = rest.next().unwrap_or((text.len()..text.len(), ""));
        let number = statuses.len() + 3;
        statuses.push(parse_status(line).ok_or_else(|| {
            let fault = match line.trim().len() {
                1..=3 => Diagnostic::error(CODE, format!("line {number} is not a status")),
                _ => wrong_count(format!("line {number} is not a status")),
            };
            fault.at(place, "expected 0, 1, 2 or 3").at(count_place.clone(), "the count")
        })?);
    }

    let kind = PuzzleKind::of_heading(heading);
    let mut set = PuzzleSet { heading: Some(heading.to_owned()), ..PuzzleSet::default() };
    let extra_status = rest.peek().filter(|(_, line)| parse_status(line).is_some()).cloned();
    for (number, status) in (1..).zip(statuses) {
        let mut take = |what: &str, offset: usize| {
            rest.next().ok_or_else(|| {
                let line = count + 2 * number + offset;
                wrong_count(format!("line {line}, the {what} of puzzle {number}, is missing"))
                    .at(text.trim_end().len()..text.trim_end().len(), "the file ends here")
                    .with_note("each puzzle has two lines; without an author, the second is empty")
            })
        };
        let ((place, quote), (author_place, author)) = (take("quote", 1)?, take("author", 2)?);
        set.places.push((place.start..author_place.end).into());
        set.puzzles.push(Puzzle { quote: plain(quote, kind), author: plain(author, kind), status });
    }
    let Some((place, _)) = rest.find(|(_, line)| !line.trim().is_empty()) else { return Ok(set) };
    Err(Box::new(match extra_status {
        Some((place, _)) => wrong_count(format!("line {} is one status too many", count + 3))
            .at(place, "expected the first quote")
            .at(count_place, "the count"),
        None => wrong_count(format!("the file goes on after line {}", 2 + 3 * count))
            .at(place, "expected the end of the file"),
    }))
}

fn parse_count(
    line: Option<Line<'_>>,
    text: &str,
) -> Result<(Range<usize>, usize), Box<Diagnostic>> {
    let (place, line) = line.unwrap_or((text.len()..text.len(), ""));
    let message = match line.trim().parse() {
        Ok(count) if count <= MOST_QUOTES => return Ok((place, count)),
        Ok(_) => format!("line 2 counts more than the limit of {MOST_QUOTES} puzzles"),
        Err(_) => "line 2 is not the number of puzzles".to_owned(),
    };
    let note = "only the format of Cipher 1.2 is known; that of release 2 is not";
    Err(Box::new(Diagnostic::error(CODE, message).at(place, "expected a count").with_note(note)))
}

fn parse_status(line: &str) -> Option<PuzzleStatus> {
    match line.trim() {
        "0" => Some(PuzzleStatus::NotPlayed),
        "1" => Some(PuzzleStatus::Skipped),
        "2" => Some(PuzzleStatus::Begun),
        "3" => Some(PuzzleStatus::Solved),
        _ => None,
    }
}

/// Undoes a standard file's disguise, which adds one to each byte.
fn plain(stored: &str, kind: PuzzleKind) -> Box<str> {
    let lower =
        |c| code_page_437::encode(c).map_or(c, |b| code_page_437::decode(b.wrapping_sub(1)));
    match kind {
        PuzzleKind::Standard => stored.chars().map(lower).collect(),
        PuzzleKind::User => stored.into(),
    }
}
