//! YAML. It holds the same trees as JSON, so it is rewritten as JSON and read as that.

use std::collections::HashMap;
use std::ops::Range;

use yaml_rust2::ScanError;
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::{Marker, TScalarStyle};

use super::attribution::ends_sentence;
use super::collector::{Quotes, Unclear};
use super::fold::fold;
use super::plain_text::File;
use super::stretches::lines;
use super::{json, markdown};
use crate::diag::Diagnostic;
use crate::ir::{Puzzle, Span};

/// An alias of a longer text, or of a list or a map, stands for nothing, lest a small file expand
/// without bound.
const LONGEST_ALIAS: usize = 200;

pub(super) fn fits(file: &File<'_>) -> bool {
    let is_key = |line: &str| {
        let field = line.trim_start_matches(['-', ' ']).split_once(':');
        let key = field.filter(|(_, rest)| rest.is_empty() || rest.starts_with(' '));
        key.is_some_and(|(key, _)| key.chars().all(|c| c.is_ascii_lowercase() || c == '_'))
    };
    let is_bare = |line: &str| matches!(line.trim(), "" | "---" | "-");
    let mut lines = file.text.lines().filter(|line| !is_bare(line) && !line.starts_with('#'));
    // A list or nested fields must follow, since `quote: …` over and over is no valid map.
    file.has_extension(&["yml", "yaml"])
        || (lines.next().is_some_and(is_key)
            && lines.any(|line| line.starts_with([' ', '-']))
            && !markdown::has_front_matter(file.text)
            && Json::of(file.text).is_ok())
}

pub(super) fn read(file: &File<'_>, quotes: &mut Quotes) -> Result<(), Unclear> {
    let lines: Vec<Range<usize>> = lines(file.text).map(|(place, _)| place).collect();
    // Places are given as the rest of a line, since the parser marks only where things start.
    let place_of = |mark: &Marker| {
        let line =
            lines.get(mark.line().saturating_sub(1)).or(lines.last()).cloned().unwrap_or(0..0);
        file.text.floor_char_boundary(line.end.min(line.start + mark.col()))..line.end
    };
    let json = match Json::of(file.text) {
        Ok(json) => json,
        Err(error) => {
            let message = format!("the YAML goes wrong at line {}", error.marker().line());
            let fault =
                Diagnostic::error("bad-yaml", message).at(place_of(error.marker()), error.info());
            quotes.diagnostics.push(fault.with_note(
                "text that holds a colon or starts with a mark needs quotation marks around it",
            ));
            return Ok(());
        }
    };
    let read = json::read(&File::new(&json.text, "json", file.columns), quotes);
    let strays = quotes.set.strays.iter_mut().map(|(place, _)| place);
    for place in quotes.set.places.iter_mut().chain(strays) {
        let at = json.marks.partition_point(|(offset, _)| *offset < place.range().start);
        *place = json.marks.get(at).map_or(0..0, |(_, mark)| place_of(mark)).into();
    }
    let is_cut = |(puzzle, place): (&Puzzle, &Span)| {
        let line = &file.text[place.range()];
        let start = &line[..line.floor_char_boundary(2 * puzzle.quote.len() + 2)];
        start
            .split_once(" #")
            .is_some_and(|(before, _)| fold(before) == *puzzle.quote && !ends_sentence(before))
    };
    if let Some(at) = quotes.set.puzzles.iter().zip(&quotes.set.places).position(is_cut) {
        let message =
            "in YAML, ` #` starts a comment; put quotation marks around a quote that holds it";
        quotes.warn("cut-short", at, message);
    }
    read
}

/// A YAML stream as JSON Lines, one for each document. Every scalar is a string or null.
#[derive(Default)]
struct Json {
    text: String,
    /// For each value, its offset in `text` and where it stands in the YAML.
    marks: Vec<(usize, Marker)>,
}

impl Json {
    fn of(yaml: &str) -> Result<Self, ScanError> {
        let (mut json, mut parser) = (Self::default(), Parser::new_from_str(yaml));
        let mut anchors: HashMap<usize, String> = HashMap::new();
        // For each open list or map: whether it is a map, and how many values it has so far.
        let mut open: Vec<(bool, usize)> = Vec::new();
        loop {
            let (event, mark) = parser.next_token()?;
            let is_key = open.last().is_some_and(|(is_map, count)| *is_map && count % 2 == 0);
            let value = match &event {
                Event::StreamEnd => return Ok(json),
                Event::SequenceEnd | Event::MappingEnd => {
                    let is_map = open.pop().is_some_and(|(is_map, _)| is_map);
                    json.text.push(if is_map { '}' } else { ']' });
                    continue;
                }
                Event::SequenceStart(..) | Event::MappingStart(..) if is_key => {
                    return Err(ScanError::new(mark, "a list or a map stands where a name should"));
                }
                Event::SequenceStart(..) => "[".into(),
                Event::MappingStart(..) => "{".into(),
                Event::Scalar(text, TScalarStyle::Plain, ..)
                    if !is_key && matches!(&**text, "" | "~" | "null") =>
                {
                    "null".into()
                }
                Event::Scalar(text, _, anchor, _) => {
                    let string = serde_json::Value::from(&**text).to_string();
                    if *anchor > 0 && string.len() <= LONGEST_ALIAS {
                        anchors.insert(*anchor, string.clone());
                    }
                    string
                }
                Event::Alias(anchor) => {
                    anchors.get(anchor).cloned().unwrap_or_else(|| "\"\"".into())
                }
                _ => continue,
            };
            json.text += match open.last() {
                None => "\n",
                Some((_, 0)) => "",
                Some((true, _)) if !is_key => ":",
                Some(_) => ",",
            };
            open.last_mut().into_iter().for_each(|(_, count)| *count += 1);
            json.marks.push((json.text.len(), mark));
            json.text += &value;
            if let "[" | "{" = &*value {
                open.push((value == "{", 0));
            }
        }
    }
}
