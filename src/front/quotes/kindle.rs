//! A Kindle's `My Clippings.txt`. Each clipping is a line with the title and author, a line of
//! details in the Kindle's language, and the text.

use std::collections::{BTreeMap, HashSet};
use std::ops::{Range, RangeInclusive};

use super::attribution::is_person;
use super::collector::{MOST_QUOTES, Quotes, Unclear};
use super::fold::fold;
use super::plain_text::File;
use super::stretches::{entries, trimmed};
use crate::diag::counted;

/// What Kindles call the reader's own remark. This matters only where locations do not tell.
const NOTE: [&str; 8] = ["note", "notiz", "nota", "notitie", "заметка", "笔记", "筆記", "メモ"];
/// What they call a highlight, which in a book with only pages has no range.
#[rustfmt::skip]
const HIGHLIGHT: [&str; 9] = [
    "highlight", "markierung", "surlignement", "subrayado", "evidenziazione", "destaque",
    "markering", "标注", "ハイライト",
];
/// Words that show a title's last part to be a series or an edition, and no author.
const SERIES: [&str; 4] = ["Classics", "Edition", "Series", "Book"];
/// Two forms of one highlight share at least this many bytes, unless one is shorter.
const SHARED_BYTES: usize = 30;
/// How many of the nearest earlier highlights are compared with each.
const NEIGHBOURS: usize = 16;

struct Clipping {
    place: Range<usize>,
    title: String,
    /// The letters of the details, without the date: the same for all clippings of one kind.
    wording: String,
    /// The last number or numbers before the date, and whether they are written as a range.
    locations: RangeInclusive<u32>,
    is_range: bool,
    /// Folded, as is the title.
    text: String,
}

fn is_separator(line: &str) -> bool {
    line.trim() == "=========="
}

pub(super) fn fits(file: &File<'_>) -> bool {
    let all = || entries(file.text, is_separator);
    let is_clipping = |place: &Range<usize>| Clipping::at(file.text, place.clone()).is_some();
    file.text.lines().any(is_separator)
        && 2 * all().filter(is_clipping).count() >= all().count().max(1)
}

impl Clipping {
    fn at(text: &str, place: Range<usize>) -> Option<Self> {
        let (title, rest) = text[place.clone()].split_once('\n')?;
        let (details, clipped) = rest.trim_start().split_once('\n').unwrap_or((rest, ""));
        let details = details.trim_start().strip_prefix('-')?;
        let (kind, _date) = details.rsplit_once(['|', '｜']).unwrap_or((details, ""));
        let (locations, is_range) =
            locations(kind).or(details.contains('|').then_some((0..=0, false)))?;
        Some(Self {
            place: trimmed(text, place.end - clipped.len()..place.end),
            title: fold(title),
            wording: kind.to_lowercase().replace(|c: char| !c.is_alphabetic(), ""),
            locations,
            is_range,
            text: fold(clipped),
        })
    }

    /// Whether this is the same passage as an earlier highlight, with one end moved.
    fn replaces(&self, earlier: &Self) -> bool {
        let holds_an_end_of = |whole: &str, part: &str| {
            let head = &part[..part.floor_char_boundary(SHARED_BYTES)];
            let tail = &part[part.ceil_char_boundary(part.len().saturating_sub(SHARED_BYTES))..];
            whole.contains(head) || whole.contains(tail)
        };
        self.locations.start() <= earlier.locations.end()
            && self.text != earlier.text
            && (holds_an_end_of(&self.text, &earlier.text)
                || holds_an_end_of(&earlier.text, &self.text))
    }
}

/// Reads `Location 702-703`, the older `Loc. 702-03`, and `Location 702`.
fn locations(details: &str) -> Option<(RangeInclusive<u32>, bool)> {
    let is_digit = |c: char| c.is_ascii_digit();
    let numbers = details.trim_end_matches(|c| !is_digit(c));
    let before = numbers.trim_end_matches(is_digit);
    let last = &numbers[before.len()..];
    let ahead = before.trim_end().strip_suffix(['-', '–']).or(before.strip_suffix("t/m "));
    let first = ahead.and_then(|ahead| ahead.trim_end().rsplit(|c| !is_digit(c)).next());
    let first = first.filter(|first| !first.is_empty());
    let start = first.unwrap_or(last);
    let end = [&start[..start.len().saturating_sub(last.len())], last].concat();
    Some((start.parse().ok()?..=end.parse().ok()?, first.is_some()))
}

pub(super) fn read(file: &File<'_>, quotes: &mut Quotes) -> Result<(), Unclear> {
    let mut clippings = Vec::new();
    for place in entries(file.text, is_separator) {
        match Clipping::at(file.text, place.clone()) {
            // A bookmark has no text.
            Some(clipping) if clipping.text.is_empty() => {}
            Some(_) if clippings.len() == MOST_QUOTES => quotes.overflowed = true,
            Some(clipping) => clippings.push(clipping),
            None => quotes.add_stray(place, "the clipping lacks its title or its line of details"),
        }
    }
    // In any language, a highlight covers a range of locations and a note stands at a single one.
    let ranged: HashSet<&str> =
        clippings.iter().filter(|c| c.is_range).map(|c| &*c.wording).collect();
    let is_note = |clipping: &&Clipping| {
        let wording = &*clipping.wording;
        NOTE.iter().any(|word| wording.contains(word))
            || !(ranged.is_empty()
                || ranged.contains(wording)
                || HIGHLIGHT.iter().any(|word| wording.contains(word)))
    };
    let (notes, highlights): (Vec<_>, Vec<_>) = clippings.iter().partition(is_note);
    for note in notes {
        quotes.add_stray(note.place.clone(), "the clipping is the reader's own note");
    }
    let outdated = outdated(&highlights);
    for (_, highlight) in highlights.iter().enumerate().filter(|(at, _)| !outdated.contains(at)) {
        let place = highlight.place.clone();
        match highlight.text.starts_with('<') && highlight.text.ends_with('>') {
            true => quotes.add_stray(place, "the Kindle kept no text for the clipping"),
            false => quotes.add_folded(place, &highlight.text, &authors(&highlight.title)),
        }
    }
    if !outdated.is_empty() {
        let count = counted(outdated.len(), "earlier form");
        quotes.note("resized", format!("a resized highlight counts once: passed over {count}"));
    }
    Ok(())
}

/// The indexes of the highlights that a later one replaces. A Kindle keeps every form of each.
fn outdated(highlights: &[&Clipping]) -> HashSet<usize> {
    let (mut outdated, mut by_start) = (HashSet::new(), BTreeMap::<_, &Clipping>::new());
    for (index, highlight) in highlights.iter().enumerate() {
        let (book, locations) = (&*highlight.title, &highlight.locations);
        let nearby = by_start.range((book, 0, 0)..=(book, *locations.end(), index)).rev();
        let replaced = nearby.take(NEIGHBOURS).filter(|(_, earlier)| highlight.replaces(earlier));
        outdated.extend(replaced.map(|((_, _, index), _)| *index));
        by_start.insert((book, *locations.start(), index), highlight);
    }
    outdated
}

/// The authors stand in the title's last brackets, as `Austen, Jane;Scott, Walter`, or after a dash.
fn authors(title: &str) -> String {
    let after_dash =
        || title.rsplit_once(" - ").map(|(_, name)| name).filter(|name| is_person(name));
    let is_author = |name: &&str| !name.split(' ').any(|word| SERIES.contains(&word));
    let inside = last_brackets(title).or_else(after_dash).filter(is_author);
    let Some(inside) = inside else { return String::new() };
    let in_order = |name: &str| match name.split_once(',').map(|(last, first)| (last, first.trim()))
    {
        Some((last, first)) if is_surname_first(last, first) => format!("{first} {}", last.trim()),
        _ => name.trim().to_owned(),
    };
    let names = inside.split(';').filter(|name| !name.trim().is_empty());
    names.map(in_order).collect::<Vec<_>>().join(" and ")
}

fn is_surname_first(before: &str, after: &str) -> bool {
    let is_suffix = ["Jr", "Sr", "PhD", "Ph.D", "MD", "M.D"].contains(&after.trim_end_matches('.'));
    let are_two_people =
        before.trim().contains(' ') && after.contains(' ') && !after.ends_with('.');
    !is_suffix && !are_two_people && !after.contains(',')
}

fn last_brackets(title: &str) -> Option<&str> {
    let rest = title.strip_suffix(')')?;
    let mut depth = 1;
    let open = rest.rfind(|c| {
        depth += i32::from(c == ')') - i32::from(c == '(');
        depth == 0
    })?;
    Some(&rest[open + 1..])
}
