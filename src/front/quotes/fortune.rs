//! The files of Unix's `fortune`: entries between lines of `%`.

use super::attribution::{Leniency, starts_with_dash};
use super::collector::{Quotes, Unclear};
use super::plain_text::File;
use super::stretches::{entries, lines};
use super::table;

/// More lines than this after a dash are not an attribution.
const LONGEST_ATTRIBUTION: usize = 6;

fn is_separator(line: &str) -> bool {
    matches!(line.trim(), "%" | "%%")
}

pub(super) fn fits(file: &File<'_>) -> bool {
    file.text.lines().any(is_separator) && !table::has_known_header(file)
}

/// TeX and PostScript have lines of `%` too, among other comments.
pub(super) fn is_commented_program(text: &str) -> bool {
    let marked = || text.lines().filter(|line| line.starts_with('%'));
    10 * marked().filter(|line| is_separator(line)).count() < 9 * marked().count()
}

pub(super) fn read(file: &File<'_>, quotes: &mut Quotes) -> Result<(), Unclear> {
    for place in entries(file.text, is_separator) {
        let entry = &file.text[place.clone()];
        match attribution_start(entry).map(|start| entry.split_at(start)) {
            Some((quote, author)) => quotes.add(place, quote, author),
            None => quotes.add_joined(place, entry, Leniency::Unexpected),
        }
    }
    Ok(())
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
