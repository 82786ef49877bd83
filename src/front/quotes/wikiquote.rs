//! The markup of Wikiquote's pages: `* quote`, with `** author, source` beneath it.

use super::attribution::{is_prose, is_signature};
use super::collector::{Quotes, Unclear};
use super::fold::{Markup, fold, link_text, without_any_tags, without_markup};
use super::outline::{Kind, Outline};
use super::plain_text::File;
use super::stretches::lines;

/// Words that start a place in a work, which is no author.
const PARTS: [&str; 8] = ["Chapter", "Ch.", "Book", "Part", "Act", "Vol.", "Preface", "Letter"];

pub(super) fn fits(file: &File<'_>) -> bool {
    let items = || file.text.lines().filter(|line| line.starts_with('*'));
    // In Markdown, two stars start bold text and two more end it.
    let is_credit = |line: &str| line.strip_prefix("**").is_some_and(|rest| !rest.contains("**"));
    let is_heading = |line: &str| heading(line).is_some_and(|text| !text.is_empty());
    !file.has_extension(&["md"])
        && items().any(|line| !line.starts_with("**"))
        && (items().any(|line| is_credit(line) || (line.contains("[[") && line.contains("]]")))
            || file.text.lines().any(is_heading))
}

fn heading(line: &str) -> Option<&str> {
    Some(line.trim_end().strip_prefix("==")?.strip_suffix("==")?.trim_matches(['=', ' ']))
}

pub(super) fn read(file: &File<'_>, quotes: &mut Quotes) -> Result<(), Unclear> {
    let subject = subject(file.text);
    let (mut outline, mut is_by_subject) = (Outline::default(), true);
    for (place, line) in lines(file.text) {
        let item = line.trim_start_matches(['*', ':']);
        let depth = line.len() - item.len();
        if let Some(heading) = heading(line).map(plain) {
            if !line.starts_with("===") {
                is_by_subject = !heading.to_lowercase().contains("about");
            }
            outline.add_heading(&heading, line.len() - line.trim_start_matches('=').len());
        } else if depth > 1 {
            // A translation or a remark may stand before the author's line.
            let credit = plain(item);
            let name = credit.split([',', '(']).next().unwrap_or_default();
            let is_place = name.contains(char::is_numeric)
                || name.split(' ').next().is_some_and(|word| PARTS.contains(&word));
            let is_link = item.trim_start().starts_with("[[");
            if !is_place && (is_signature(&credit) || !is_prose(&credit) || is_link) {
                outline.credit(place, &credit);
            }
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
    const KINDS: [Markup; 6] = [
        ("<!--", "-->", |_| ""),
        ("<ref", "</ref>", |_| ""),
        ("{{", "}}", |template| template.strip_prefix("w|").map_or("", link_text)),
        // Those that had another inside them.
        ("{{", "}}", |_| ""),
        ("[[", "]]", link_text),
        ("[http", "]", |link| link.split_once(' ').unwrap_or_default().1),
    ];
    fold(&without_any_tags(&without_markup(&markup.replace("'''", "").replace("''", ""), &KINDS)))
}
