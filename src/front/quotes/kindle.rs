//! A Kindle's `My Clippings.txt`: a title and author, a line of details, and the text.

use super::{Quotes, entries, trimmed};

/// What Kindles in several languages call the reader's own remark.
const NOTE: [&str; 5] = ["Note", "note", "Notiz", "nota", "notitie"];

fn is_separator(line: &str) -> bool {
    line.trim() == "=========="
}

pub(super) fn starts_like_it(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).take(60);
    lines.clone().any(is_separator)
        && lines.any(|line| line.starts_with("- ") && line.contains('|'))
}

pub(super) fn read(text: &str, quotes: &mut Quotes) {
    for place in entries(text, is_separator) {
        let (title, rest) = text[place.clone()].split_once('\n').unwrap_or_default();
        let (details, clipping) = rest.trim_start().split_once('\n').unwrap_or((rest, ""));
        let kind = details.split('|').next().unwrap_or_default();
        if !details.trim_start().starts_with('-') {
            quotes.add_stray(place, "the clipping lacks its title or its line of details");
            continue;
        }
        let place = trimmed(text, place.end - clipping.len()..place.end);
        match clipping.trim() {
            // A bookmark.
            "" => {}
            _ if kind.split(' ').any(|word| NOTE.contains(&word)) => {
                quotes.add_stray(place, "the clipping is the reader's own note");
            }
            notice if notice.starts_with("<You have reached") => {
                quotes.add_stray(place, "the Kindle kept no text for the clipping");
            }
            _ => quotes.add(place, clipping, &authors(title)),
        }
    }
}

/// They stand in the title's last brackets, as `Austen, Jane;Scott, Walter`.
fn authors(title: &str) -> String {
    let Some(inside) = last_brackets(title.trim_end()) else { return String::new() };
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
