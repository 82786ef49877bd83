//! Cuts a text into lines and entries, keeping the byte range of each for diagnostics.

use std::ops::Range;

/// Each line without its end, and where it stands.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> + Clone {
    text.split_terminator('\n').scan(0, |start, line| {
        let place = *start..*start + line.len();
        *start = place.end + 1;
        Some((place, line))
    })
}

/// The stretches between separating lines, trimmed. Empty ones are left out.
pub(super) fn entries(
    text: &str,
    is_separator: fn(&str) -> bool,
) -> impl Iterator<Item = Range<usize>> {
    let separators = lines(text).filter(move |(_, line)| is_separator(line));
    let ends = separators.map(|(place, _)| place).chain(std::iter::once(text.len()..text.len()));
    ends.scan(0, |start, end| Some(trimmed(text, std::mem::replace(start, end.end)..end.start)))
        .filter(|place| !place.is_empty())
}

pub(super) fn trimmed(text: &str, place: Range<usize>) -> Range<usize> {
    let rest = text[place.clone()].trim_start();
    let start = place.end - rest.len();
    start..start + rest.trim_end().len()
}
