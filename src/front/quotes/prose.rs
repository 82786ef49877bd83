//! The shapes that are plain text: fortune files, Cipher's own form, and one quote a line.

use std::ops::Range;

use super::attribution::{Leniency, starts_with_dash};
use super::{Quotes, entries, lines, trimmed};
use crate::diag::{Diagnostic, Severity};

/// In a fortune, more lines than this after a dash are not its source.
const LONGEST_ATTRIBUTION: usize = 6;

pub(super) fn is_fortune_separator(line: &str) -> bool {
    matches!(line.trim(), "%" | "%%")
}

pub(super) fn is_comment(line: &str) -> bool {
    let rest = line.trim_start().strip_prefix('#').map(|rest| rest.trim_start_matches('#'));
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(char::is_whitespace))
}

/// A comment, a rule such as `-----`, or nothing.
fn is_gap(line: &str) -> bool {
    is_comment(line) || line.chars().all(|c| c.is_whitespace() || "-=*_%>".contains(c))
}

pub(super) fn read_fortunes(text: &str, quotes: &mut Quotes) {
    for place in entries(text, is_fortune_separator) {
        let entry = &text[place.clone()];
        match attribution_start(entry).map(|start| entry.split_at(start)) {
            Some((quote, author)) => quotes.add(place, quote, author),
            None => quotes.add_joined(place, entry, Leniency::Unexpected),
        }
    }
}

/// The last line that starts with a dash, unless it is an item of a list or text follows it.
fn attribution_start(entry: &str) -> Option<usize> {
    let (place, line) = lines(entry).skip(1).filter(|(_, line)| starts_with_dash(line)).last()?;
    let lead = &line[..line.find(char::is_alphanumeric)?];
    let is_item = entry[..place.start].lines().any(|earlier| earlier.starts_with(lead));
    let mut following = entry[place.end..].lines().skip(1);
    let may_run_on = line.starts_with([' ', '\t']) && lead.contains("--");
    let room = if may_run_on { LONGEST_ATTRIBUTION } else { 0 };
    let runs_on = following.by_ref().take(room).all(|line| !line.trim().is_empty());
    (!is_item && runs_on && following.next().is_none()).then_some(place.start)
}

/// An author's line ends a quote, and so does a blank line that no author's line follows.
pub(super) fn read_paragraphs(text: &str, quotes: &mut Quotes) {
    let mut open: Option<Range<usize>> = None;
    let mut after_gap = false;
    let body = |place: &Range<usize>| -> String {
        text[place.clone()].lines().flat_map(|line| [without_margin(line), " "]).collect()
    };
    let mut rest = lines(text).peekable();
    while let Some((place, line)) = rest.next() {
        if is_gap(line) {
            after_gap = true;
            continue;
        }
        let (place, line) = (trimmed(text, place), without_margin(line));
        // Of several lines with dashes, as in a dialogue, only the last can name the author.
        let dash_follows =
            rest.peek().is_some_and(|(_, next)| starts_with_dash(without_margin(next)));
        open = match open {
            Some(quote) if starts_with_dash(line) && !dash_follows => {
                quotes.add(quote.start..place.end, &body(&quote), line);
                None
            }
            Some(quote) if after_gap => {
                quotes.add_joined(quote.clone(), &body(&quote), Leniency::Expected);
                Some(place)
            }
            Some(quote) => Some(quote.start..place.end),
            None => Some(place),
        };
        after_gap = false;
    }
    if let Some(quote) = open {
        quotes.add_joined(quote.clone(), &body(&quote), Leniency::Expected);
    }
}

pub(super) fn read_lines(text: &str, quotes: &mut Quotes) {
    for (index, (place, line)) in lines(text).filter(|(_, line)| !is_gap(line)).enumerate() {
        let place = trimmed(text, place);
        if index == 0 && line.trim().bytes().all(|byte| byte.is_ascii_digit()) {
            let message = "the first line is taken for a count, and not for a quote";
            quotes
                .diagnostics
                .push(Diagnostic::new(Severity::Note, "count-line", message).at(place, ""));
        } else {
            quotes.add_joined(place, without_bullet(without_margin(line)), Leniency::Expected);
        }
    }
}

/// Markdown and mail set quotations off with `>`.
pub(super) fn without_margin(line: &str) -> &str {
    line.trim().strip_prefix("> ").unwrap_or(line).trim()
}

fn without_bullet(line: &str) -> &str {
    let Some((first, rest)) = line.split_once(char::is_whitespace) else { return line };
    let is_number = |digits: &str| digits.parse::<u32>().is_ok();
    let is_bullet = matches!(first, "-" | "*" | "~" | "•")
        || first.strip_suffix(['.', ')']).is_some_and(is_number);
    if is_bullet { rest } else { line }
}
