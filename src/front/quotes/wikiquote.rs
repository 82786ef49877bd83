//! The markup of Wikiquote's pages: `* quote`, with `** author, source` beneath it.

use super::attribution::{is_prose, is_signature};
use super::collector::{Quotes, Unclear};
use super::fold::{fold, without_any_tags};
use super::outline::{Kind, Outline};
use super::plain_text::File;
use super::stretches::lines;

/// The starts of the headings whose lists hold no quotes, or none that can be trusted.
const OTHER_SECTIONS: [&str; 6] =
    ["External links", "See also", "References", "Further reading", "Misattributed", "Disputed"];

pub(super) fn fits(file: &File<'_>) -> bool {
    let items = || file.text.lines().filter(|line| line.starts_with('*'));
    // In Markdown, two stars start bold text and two more end it.
    let is_credit = |line: &str| line.strip_prefix("**").is_some_and(|rest| !rest.contains("**"));
    let is_heading = |line: &str| heading(line).is_some_and(|text| !text.is_empty());
    items().any(|line| !line.starts_with("**"))
        && (items().any(|line| is_credit(line) || (line.contains("[[") && line.contains("]]")))
            || file.text.lines().any(is_heading))
}

fn heading(line: &str) -> Option<&str> {
    Some(line.trim_end().strip_prefix("==")?.strip_suffix("==")?.trim_matches(['=', ' ']))
}

pub(super) fn read(file: &File<'_>, quotes: &mut Quotes) -> Result<(), Unclear> {
    let subject = subject(file.text);
    let (mut outline, mut is_left_out, mut is_by_subject) = (Outline::default(), false, true);
    for (place, line) in lines(file.text) {
        let item = line.trim_start_matches(['*', ':']);
        let depth = line.len() - item.len();
        if let Some(heading) = heading(line).map(plain) {
            if !line.starts_with("===") {
                is_left_out = OTHER_SECTIONS.iter().any(|other| heading.starts_with(other));
                is_by_subject = !heading.to_lowercase().contains("about");
            }
            outline.add_heading(&heading);
        } else if depth > 1 {
            // A translation or a remark may stand before the author's line.
            let credit = plain(item);
            if is_signature(&credit) || !is_prose(&credit) || item.trim_start().starts_with("[[") {
                outline.credit(place, &credit);
            }
        } else if line.starts_with('*') && is_left_out {
            outline.add_heading("");
            quotes.add_stray(place, "the item is in a section of links or of doubtful quotes");
        } else if line.starts_with('*') {
            let author = subject.as_deref().filter(|_| is_by_subject).unwrap_or_default();
            outline.add_entry(place, Kind::Item, &plain(item), author);
        }
    }
    outline.read(quotes);
    Ok(())
}

/// A page about a person starts with the name in bold, and then dates in brackets. Its quotes
/// name only their sources.
fn subject(text: &str) -> Option<String> {
    let mut introduction = text.lines().take_while(|line| !line.starts_with(['=', '*']));
    let first = introduction.find(|line| line.starts_with("'''") || line.starts_with("[[w:"))?;
    let plain = plain(first);
    let (name, dates) = plain.split_once(" (")?;
    let has_dates = dates.split(')').next()?.contains(|c: char| c.is_ascii_digit());
    (has_dates && is_signature(name)).then(|| name.to_owned())
}

/// Folded text, without links, templates, references or emphasis.
fn plain(markup: &str) -> String {
    let mut text = markup.replace("'''", "").replace("''", "");
    let drop = |_: &str| String::new();
    text = replace_all(&text, ("<!--", "-->"), drop);
    text = replace_all(&text, ("<ref>", "</ref>"), drop);
    text = replace_all(&text, ("{{", "}}"), |template| match template.strip_prefix("w|") {
        Some(link) => link.rsplit('|').next().unwrap_or_default().into(),
        None => String::new(),
    });
    text = replace_all(&text, ("[[", "]]"), |link| {
        link.rsplit('|').next().unwrap_or_default().trim_start_matches("w:").into()
    });
    text = replace_all(&text, ("[http", "]"), |link| {
        link.split_once(' ').unwrap_or_default().1.into()
    });
    fold(&without_any_tags(&text))
}

fn replace_all(text: &str, (open, close): (&str, &str), meaning: fn(&str) -> String) -> String {
    let mut pieces = text.split(open);
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |done, piece| match piece.split_once(close) {
        Some((inside, after)) => done + &meaning(inside) + after,
        None => done + piece,
    })
}
