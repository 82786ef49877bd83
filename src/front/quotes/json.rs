//! JSON and JSON Lines: objects with a field for the quote, wherever they lie, or a list of strings.

use std::ops::Range;

use serde::de::IgnoredAny;
use serde_json::{Deserializer, Value};

use super::attribution::Leniency;
use super::columns::{Role, normalised};
use super::{QuoteOptions, Quotes, UnknownColumn, lines};
use crate::diag::Diagnostic;

/// Each level is scanned again for the next, so the depth is bounded.
const DEEPEST: usize = 8;
/// An object with more is a map of entries, and not one entry.
const MOST_FIELDS: usize = 200;

pub(super) fn starts_like_it(text: &str, has_extension: bool) -> bool {
    let mut marks = text.chars().filter(|c| !c.is_whitespace());
    match (marks.next(), marks.next()) {
        (Some('[' | '{'), _) if has_extension => true,
        (Some('['), Some('{' | '"' | '[' | ']')) | (Some('{'), Some('"' | '}')) => true,
        _ => has_extension && text.contains('{'),
    }
}

pub(super) fn read(
    text: &str,
    options: &QuoteOptions,
    quotes: &mut Quotes,
) -> Result<(), UnknownColumn> {
    let mut values = Deserializer::from_str(text).into_iter::<IgnoredAny>();
    if let Some(error) = values.find_map(Result::err) {
        quotes.diagnostics.push(syntax_error(text, &error));
        return Ok(());
    }
    let mut reader = Reader { text, options, quotes, fields: Vec::new(), met_author: false };
    let are_lines = values_in(text, 0..text.len()).nth(1).is_some();
    for place in values_in(text, 0..text.len()) {
        reader
            .visit(place, Context { is_item: are_lines, holds_quotes: true, author: "", depth: 0 });
    }
    let Reader { fields, met_author, .. } = reader;
    match quotes.set.puzzles.is_empty() {
        true if !fields.is_empty() => Err(Role::Quote.unknown(&fields, options)),
        false if options.author_column.is_some() && !met_author => {
            Err(Role::Author.unknown(&fields, options))
        }
        _ => Ok(()),
    }
}

fn syntax_error(text: &str, error: &serde_json::Error) -> Diagnostic {
    let line = lines(text).nth(error.line().saturating_sub(1));
    let offset = line.map_or(text.trim_end().len(), |(place, _)| {
        text.floor_char_boundary(place.end.min(place.start + error.column().saturating_sub(1)))
    });
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    let message = format!("the JSON breaks off or goes wrong at line {}", error.line());
    Diagnostic::error("bad-json", message).at(offset..offset, cause)
}

/// The places of the values in a stretch of valid JSON. An object's keys count as values.
fn values_in(text: &str, mut rest: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let ahead = text.get(rest.clone())?.trim_start_matches([' ', '\t', '\n', ',', ':']);
        let mut values = Deserializer::from_str(ahead).into_iter::<IgnoredAny>();
        values.next()?.ok()?;
        let start = rest.end - ahead.len();
        rest.start = start + values.byte_offset();
        Some(start..rest.start)
    })
}

struct Reader<'a> {
    text: &'a str,
    options: &'a QuoteOptions,
    quotes: &'a mut Quotes,
    /// The first names that were met, for a refusal to list.
    fields: Vec<String>,
    met_author: bool,
}

#[derive(Clone, Copy)]
struct Context<'a> {
    /// Whether the value is one of a list, and so is missed if it gives no quote.
    is_item: bool,
    /// Whether a bare string here is a quote, and not, say, a tag.
    holds_quotes: bool,
    /// Named by an object further out.
    author: &'a str,
    depth: usize,
}

impl Reader<'_> {
    fn visit(&mut self, place: Range<usize>, context: Context<'_>) {
        let inner = Context { depth: context.depth + 1, ..context };
        let inside = place.start + 1..place.end - 1;
        let (puzzles, strays) = (self.quotes.set.puzzles.len(), self.quotes.set.strays.len());
        match self.text.as_bytes()[place.start] {
            _ if context.depth > DEEPEST => {}
            b'"' if context.holds_quotes => self.add(place.clone(), context.author),
            b'[' if context.is_item && self.add_pair(inside.clone()) => {}
            b'[' => values_in(self.text, inside)
                .for_each(|item| self.visit(item, Context { is_item: true, ..inner })),
            b'{' => self.visit_object(inside, inner),
            _ => {}
        }
        if self.quotes.set.puzzles.len() == puzzles {
            // A list with no quote in it is about something else.
            self.quotes.set.strays.truncate(strays);
            if context.is_item {
                self.quotes.add_stray(place, "the entry has no field with a quote");
            }
        }
    }

    /// `["Quote", "Author"]`
    fn add_pair(&mut self, inside: Range<usize>) -> bool {
        let items: Vec<_> = values_in(self.text, inside).take(3).collect();
        let [quote, author] = &items[..] else { return false };
        let is_pair = self.is_string(quote) && self.is_string(author) && author.len() < quote.len();
        if is_pair {
            self.add(quote.clone(), &self.words(author));
        }
        is_pair
    }

    fn visit_object(&mut self, inside: Range<usize>, context: Context<'_>) {
        let text = self.text;
        let members = || {
            let mut values = values_in(text, inside.clone());
            std::iter::from_fn(move || values.next().zip(values.next()))
        };
        let (names, values): (Vec<_>, Vec<_>) =
            members().take(MOST_FIELDS).map(|(key, value)| (self.name(&key), value)).unzip();
        let author = Role::Author.find(&names, self.options).map(|at| self.words(&values[at]));
        self.met_author |= author.is_some();
        let context = Context {
            is_item: false,
            author: author.as_deref().unwrap_or(context.author),
            ..context
        };
        let before = self.quotes.set.puzzles.len();
        if let Some(at) = Role::Quote.find(&names, self.options) {
            self.visit(values[at].clone(), Context { holds_quotes: true, ..context });
        }
        if self.quotes.set.puzzles.len() == before {
            // Bounded work: the field that has just given nothing is not tried again.
            let tried = Role::Quote.find(&names, self.options);
            for (_, (_, value)) in members().enumerate().filter(|(at, _)| Some(*at) != tried) {
                self.visit(value, Context { holds_quotes: false, ..context });
            }
        }
    }

    fn add(&mut self, place: Range<usize>, author: &str) {
        let Ok(quote) = serde_json::from_str::<String>(&self.text[place.clone()]) else { return };
        match author {
            "" => self.quotes.add_joined(place, &quote, Leniency::Expected),
            _ => self.quotes.add(place, &quote, author),
        }
    }

    fn is_string(&self, place: &Range<usize>) -> bool {
        self.text[place.clone()].starts_with('"')
    }

    fn name(&mut self, key: &Range<usize>) -> String {
        let name = self.words(key);
        let plain = normalised(&name);
        if self.fields.len() < 32 && !self.fields.contains(&name) {
            self.fields.push(name);
        }
        plain
    }

    /// The text of a string, of a list of them, or of an object's `name`.
    fn words(&self, place: &Range<usize>) -> String {
        fn of(value: Value) -> String {
            match value {
                Value::String(text) => text,
                Value::Array(items) => items.into_iter().map(of).collect::<Vec<_>>().join(" and "),
                Value::Object(mut fields) => fields.remove("name").map(of).unwrap_or_default(),
                _ => String::new(),
            }
        }
        // A tree takes many times the memory of its text.
        let written = Some(&self.text[place.clone()]).filter(|written| written.len() < 1 << 16);
        written.and_then(|written| serde_json::from_str(written).ok()).map(of).unwrap_or_default()
    }
}
