//! The shapes that are plain text: fortune files, Cipher's own form, and one quote a line.

use std::ops::Range;

use super::attribution::{Leniency, bare_name, ends_sentence, is_plain_name, starts_with_dash};
use super::fold::{fold, without_emphasis};
use super::paste::{is_footer, without_bullet, without_margin, without_number};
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
    // The line of text just above, unless a gap is there.
    let mut above = None;
    let has_dashes = text.lines().map(without_margin).any(is_dashed);
    let body = |place: &Range<usize>| body(&text[place.clone()]);
    let mut rest = lines(text).map(|(place, line)| (trimmed(text, place), without_margin(line)));
    while let Some((place, line)) = rest.next() {
        if is_gap(line) || (open.is_none() && is_footer(line)) {
            above = None;
            continue;
        }
        let mut below = rest.clone().map(|(_, line)| line);
        let next = below.next().unwrap_or_default();
        let is_bare_name = || {
            // Where authors have dashes, a name with text under it is part of a quote.
            (is_gap(next) || !(has_dashes || next.starts_with(char::is_lowercase)))
                && above.is_some_and(|above| is_plain_name(line) && ends_sentence(&fold(above)))
        };
        open = match open {
            // Of several lines with dashes, as in a dialogue, only the last can name the author.
            Some(quote) if !is_dashed(next) && (is_dashed(line) || is_bare_name()) => {
                let has_source = line.ends_with(',')
                    && !is_gap(next)
                    && !is_footer(next)
                    && !below.next().is_some_and(is_dashed);
                let (end, source) =
                    has_source.then(|| rest.next()).flatten().unwrap_or((place, ""));
                let words = body(&without_heading(text, &quote, line));
                quotes.add(quote.start..end.end, &words, &[line, source].join(" "));
                None
            }
            Some(quote) if above.is_none() => {
                quotes.add_joined(quote.clone(), &body(&quote), Leniency::Expected);
                Some(place)
            }
            Some(quote) => Some(quote.start..place.end),
            None => Some(place),
        };
        above = Some(line);
    }
    if let Some(quote) = open {
        quotes.add_joined(quote.clone(), &body(&quote), Leniency::Expected);
    }
}

/// The dash may be written as `&mdash;`, or stand inside markup.
fn is_dashed(line: &str) -> bool {
    match line.starts_with(['&', '<', '*', '_', 'â']) {
        true => starts_with_dash(without_emphasis(&fold(line))),
        false => starts_with_dash(line),
    }
}

fn body(paragraph: &str) -> String {
    let lines = without_number(without_margin(paragraph)).lines();
    lines.flat_map(|line| [without_margin(line), " "]).collect()
}

/// A pasted portrait leaves the author's name above the quote as well.
fn without_heading(text: &str, quote: &Range<usize>, author_line: &str) -> Range<usize> {
    let author_line = fold(author_line);
    let name = bare_name(&author_line).split(',').next().unwrap_or_default().trim();
    match text[quote.clone()].split_once('\n') {
        Some((first, rest)) if fold(first) == name => quote.end - rest.len()..quote.end,
        _ => quote.clone(),
    }
}

pub(super) fn read_lines(text: &str, quotes: &mut Quotes) {
    let with_text = lines(text).filter(|(_, line)| !is_gap(line) && !is_footer(line));
    for (index, (place, line)) in with_text.enumerate() {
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
