//! JSON and JSON Lines: objects with a field for the quote, wherever they lie; lists of strings;
//! and objects whose keys are authors or topics.

use std::ops::Range;
use std::rc::Rc;

use serde::de::IgnoredAny;
use serde_json::{Deserializer, Value};

use super::attribution::{
    self, Leniency, are_people, is_full_name, is_person, is_prose, is_signature,
};
use super::collector::{Quotes, Unclear};
use super::columns::{Columns, Role, guess_author, is_field_name, normalised};
use super::fold::fold;
use super::plain_text::File;
use super::stretches::lines;
use crate::diag::Diagnostic;

/// Each level is scanned again for the next, so the depth is bounded.
const DEEPEST: usize = 8;
/// An object with more is a map of entries, and not one entry.
const MOST_FIELDS: usize = 200;
/// This many names of fields are remembered, and this many values of each.
const SAMPLED: usize = 32;

pub(super) fn fits(file: &File<'_>) -> bool {
    let has_extension = file.has_extension(&["json", "jsonl"]);
    let mut marks = file.text.chars().filter(|c| !c.is_whitespace());
    match (marks.next(), marks.next(), marks.next()) {
        (Some('[' | '{'), ..) if has_extension => true,
        // A wiki's link starts with two brackets as well.
        (Some('['), Some('['), Some(third)) => !third.is_alphabetic(),
        (Some('['), Some('{' | '"' | ']'), _) | (Some('{'), Some('"' | '}'), _) => true,
        _ => has_extension && file.text.contains('{'),
    }
}

pub(super) fn read(file: &File<'_>, quotes: &mut Quotes) -> Result<(), Unclear> {
    let (text, columns) = (file.text, file.columns);
    let mut values = Deserializer::from_str(text).into_iter::<IgnoredAny>();
    if let Some(error) = values.find_map(Result::err) {
        quotes.diagnostics.push(syntax_error(text, &error));
        return Ok(());
    }
    let (fields, samples) = (Vec::new(), Vec::new());
    let mut reader = Reader { text, columns, quotes, fields, samples, met_author: false };
    let is_item = values_in(text, 0..text.len()).nth(1).is_some();
    for place in values_in(text, 0..text.len()) {
        reader
            .visit(place, Context { is_item, holds_quotes: true, author: "", key: None, depth: 0 });
    }
    let Reader { fields: names, samples, met_author, .. } = reader;
    if quotes.set.puzzles.is_empty() && !names.is_empty() {
        return Err(Unclear(Role::Quote.unknown(&names, columns)));
    } else if !met_author && columns.requires_author() {
        return Err(Unclear(Role::Author.unknown(&names, columns)));
    } else if met_author || columns.author.is_some() {
        return Ok(());
    }
    let guess = guess_author(&samples).map(|at| &*samples[at].0);
    if let Some(name) = guess {
        *quotes = Quotes::default();
        let columns = Columns { author: Some(name.into()), ..columns.clone() };
        read(&File::new(text, "json", &columns), quotes)?;
    } else if !samples.iter().any(|(_, values)| are_people(values.iter().map(String::as_str))) {
        return Ok(());
    }
    quotes.note_author_column(guess);
    Ok(())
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
    columns: &'a Columns,
    quotes: &'a mut Quotes,
    /// The first fields that were met.
    fields: Vec<String>,
    /// The first fields and values of objects that hold quotes and no known field for the author.
    samples: Vec<(String, Vec<String>)>,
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
    /// The key that the value stands under, which may be its author's name.
    key: Option<&'a Rc<str>>,
    depth: usize,
}

impl<'t> Reader<'t> {
    fn visit(&mut self, place: Range<usize>, context: Context<'_>) {
        let inner = Context { depth: context.depth + 1, ..context };
        let (puzzles, strays) = (self.quotes.set.puzzles.len(), self.quotes.set.strays.len());
        match self.text.as_bytes()[place.start] {
            _ if context.depth > DEEPEST => {}
            b'"' if context.holds_quotes => self.add(place.clone(), context),
            b'[' if context.is_item && self.add_pair(&place, context) => {}
            b'[' => self.visit_list(&place, Context { is_item: true, ..inner }),
            b'{' => self.visit_object(&place, inner),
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

    fn visit_list(&mut self, list: &Range<usize>, context: Context<'_>) {
        let has_strings = context.holds_quotes && self.items(list).any(|it| self.is_string(&it));
        for item in self.items(list) {
            // Among YAML's strings, one with a colon in it is parsed as a map.
            let is_map = has_strings && self.text[item.clone()].starts_with('{');
            match &self.items(&item).take(if is_map { 3 } else { 0 }).collect::<Vec<_>>()[..] {
                [key, value] if self.is_string(value) && !is_field_name(&self.words(key)) => {
                    let place = key.start..value.end;
                    self.add_split_at_colon(place, &self.words(key), &self.words(value));
                }
                _ => self.visit(item, context),
            }
        }
    }

    /// Pairs a list of quotes with a list of as many authors.
    fn add_parallel(&mut self, quotes: &Range<usize>, authors: &Range<usize>) -> bool {
        let count = |list: &Range<usize>| {
            self.text[list.clone()].starts_with('[').then(|| self.items(list).count())
        };
        let is_parallel = count(authors) > Some(1)
            && count(quotes) == count(authors)
            && self.items(quotes).all(|item| self.is_string(&item));
        for (quote, author) in
            self.items(quotes).zip(self.items(authors)).take_while(|_| is_parallel)
        {
            self.quotes.add(quote.clone(), &self.words(&quote), &self.words(&author));
        }
        is_parallel
    }

    /// The values in a list, or the keys and values in an object.
    fn items(&self, place: &Range<usize>) -> impl Iterator<Item = Range<usize>> + use<'t> {
        values_in(self.text, place.start + 1..place.end - 1)
    }

    /// The keys and values in an object, in pairs.
    fn members(
        &self,
        place: &Range<usize>,
    ) -> impl Iterator<Item = (Range<usize>, Range<usize>)> + use<'t> {
        let mut items = self.items(place);
        std::iter::from_fn(move || items.next().zip(items.next()))
    }

    /// `["Quote", "Author"]`, or the other way about.
    fn add_pair(&mut self, list: &Range<usize>, context: Context<'_>) -> bool {
        let mut items: Vec<_> = self.items(list).take(3).collect();
        items.sort_by_key(Range::len);
        let [author, quote] = &items[..] else { return false };
        let name = self.words(author);
        let is_pair = self.is_string(quote)
            && self.is_string(author)
            && (quote.start < author.start || is_signature(&fold(&name)));
        if is_pair {
            self.add(quote.clone(), Context { author: &name, is_item: false, ..context });
        }
        is_pair
    }

    fn visit_object(&mut self, object: &Range<usize>, context: Context<'_>) {
        let (keys, values): (Vec<_>, Vec<_>) = self.members(object).take(MOST_FIELDS).unzip();
        let names: Vec<String> = keys.iter().map(|key| self.name(key)).collect();
        let (author_field, is_item) = (Role::Author.find(&names, self.columns), context.is_item);
        let author = author_field.map(|at| self.words(&values[at]));
        self.met_author |= author.is_some();
        let may_be_keyed = !(context.is_item && keys.len() > 1) && self.columns.quote.is_none();
        let author = author.as_deref().unwrap_or(context.author);
        let context = Context { is_item: false, author, ..context };
        let before = self.quotes.set.puzzles.len();
        let quote_field = Role::Quote.find(&names, self.columns);
        if let Some(at) = quote_field
            && !author_field.is_some_and(|by| self.add_parallel(&values[at], &values[by]))
        {
            self.visit(values[at].clone(), Context { holds_quotes: true, ..context });
        }
        if self.quotes.set.puzzles.len() > before {
            return self.sample(&keys, &values);
        }
        // Keys that name no fields are authors, topics, numbers or the quotes themselves.
        let quotes = keys.iter().chain(&values).filter(|place| self.is_sentence(place));
        let is_keyed = may_be_keyed && 3 * quotes.count() >= 2 * keys.len();
        // Bounded work: the field that has just given nothing is not tried again.
        let others = self.members(object).enumerate().filter(|(at, _)| Some(*at) != quote_field);
        for (_, (key, value)) in others {
            let label: Rc<str> = fold(&self.words(&key)).into();
            let is_string = self.is_string(&value);
            if is_keyed && is_string && label.split(' ').nth(2).is_some() && !is_signature(&label) {
                self.add_split_at_colon(key.start..value.end, &label, &self.words(&value));
                continue;
            }
            let is_label = label.starts_with(|c: char| c.is_uppercase() || c.is_numeric());
            let holds_quotes = match is_string {
                true => is_keyed && is_label,
                false => may_be_keyed && self.lists_prose(&value),
            };
            let is_heading =
                label.contains(char::is_alphabetic) && (is_label || context.key.is_none());
            // Under an author's name, keys are books or topics.
            let is_outranked = context.key.is_some_and(|outer| {
                is_full_name(outer) || (is_person(outer) && !is_person(&label))
            });
            let key = Some(&label).filter(|_| is_heading && !is_outranked).or(context.key);
            self.visit(value, Context { holds_quotes, key, ..context });
        }
        if is_item && !is_keyed && self.quotes.set.puzzles.len() > before {
            self.sample(&keys, &values);
        }
    }

    /// A key that is a sentence: a quote before its author, or in YAML a quote with a colon in it.
    fn add_split_at_colon(&mut self, place: Range<usize>, key: &str, value: &str) {
        match value.is_empty() || is_signature(&fold(value)) {
            true => self.quotes.add(place, key, value),
            false => self.quotes.add_joined(place, &format!("{key}: {value}"), Leniency::Expected),
        }
    }

    fn add(&mut self, place: Range<usize>, context: Context<'_>) {
        let Ok(quote) = serde_json::from_str::<String>(&self.text[place.clone()]) else { return };
        // The name over a list may be the collection's, so an item's own author comes first.
        let is_signed = || attribution::split(&fold(&quote), Leniency::Unexpected).is_some();
        match context.author.is_empty() || (context.is_item && is_signed()) {
            true => self.quotes.add_joined(place, &quote, Leniency::Expected),
            false => self.quotes.add(place, &quote, context.author),
        }
        self.quotes.file_under(context.key);
    }

    /// Whether a value is a list of sentences, and not, say, of tags.
    fn lists_prose(&self, place: &Range<usize>) -> bool {
        let items = || self.items(place).take(SAMPLED);
        self.text[place.clone()].starts_with('[')
            && 2 * items().filter(|item| self.is_sentence(item)).count() >= items().count()
    }

    fn sample(&mut self, keys: &[Range<usize>], values: &[Range<usize>]) {
        for (key, value) in keys.iter().zip(values).take(if self.met_author { 0 } else { SAMPLED })
        {
            let name = self.words(key);
            let known = self.samples.iter().position(|(known, _)| *known == name);
            let at = known.unwrap_or(self.samples.len());
            if at == self.samples.len() && at < SAMPLED {
                self.samples.push((name, Vec::new()));
            }
            if self.samples.get(at).is_some_and(|(_, values)| values.len() < SAMPLED) {
                let value = fold(&self.words(value));
                self.samples[at].1.push(value);
            }
        }
    }

    fn is_string(&self, place: &Range<usize>) -> bool {
        self.text[place.clone()].starts_with('"')
    }

    fn is_sentence(&self, place: &Range<usize>) -> bool {
        self.is_string(place) && is_prose(&self.words(place))
    }

    /// Remembers a key, and gives it in the form that [`Role::find`] compares.
    fn name(&mut self, key: &Range<usize>) -> String {
        let name = self.words(key);
        let plain = normalised(&name);
        if self.fields.len() < SAMPLED && !self.fields.contains(&name) {
            self.fields.push(name);
        }
        plain
    }

    /// The text of a string, of a list of them, or of an object's name, whole or in parts.
    fn words(&self, place: &Range<usize>) -> String {
        fn of(value: Value) -> String {
            match value {
                Value::String(text) => text,
                Value::Array(items) => items.into_iter().map(of).collect::<Vec<_>>().join(" and "),
                Value::Object(fields) => {
                    let part = |starts: &[&str]| {
                        let is_part =
                            |key: &str| starts.iter().any(|it| normalised(key).starts_with(it));
                        fields.iter().find(|(key, _)| is_part(key)).map(|(_, it)| of(it.clone()))
                    };
                    let parts = [&["first", "given"][..], &["last", "family", "surname"]];
                    let joined = || parts.map(|starts| part(starts).unwrap_or_default()).join(" ");
                    part(&["name", "fullname"]).unwrap_or_else(joined).trim().into()
                }
                _ => String::new(),
            }
        }
        // A tree takes many times the memory of its text.
        let written = Some(&self.text[place.clone()]).filter(|written| written.len() < 1 << 16);
        written.and_then(|written| serde_json::from_str(written).ok()).map(of).unwrap_or_default()
    }
}
