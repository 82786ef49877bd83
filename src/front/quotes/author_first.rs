//! Plain text in which the author comes first: `Name: quote`, or a name with quotes beneath it.

use std::rc::Rc;

use super::attribution::{self, Leniency, ends_sentence, is_signature, split_leading};
use super::collector::{Quotes, Unclear};
use super::list_marks::without_bullet;
use super::name_order::{self, LoneName};
use super::plain_text::{File, Line};

/// How many lines of title and introduction may stand above the first name.
const MOST_OPENING_LINES: usize = 5;

fn leading_name(line: &Line) -> Option<(&str, &str)> {
    split_leading(without_bullet(line.words()))
}

/// The name, if the line is nothing else.
fn lone_name(line: &Line) -> Option<&str> {
    Some(line.words().trim_end_matches(':')).filter(|name| is_signature(name))
}

pub(super) fn fits(file: &File<'_>) -> bool {
    has_names_in_line(file) || has_names_above(file)
}

fn has_names_in_line(file: &File<'_>) -> bool {
    let (lines, survey) = file.plain();
    let names = || lines.iter().filter_map(leading_name).map(|(name, _)| name);
    let continued = lines.windows(2).filter(|pair| pair[1].continues(&pair[0])).count();
    let (count, first) = (names().count(), names().next());
    // One word that starts every line, such as `Tip:`, is no name.
    let are_names = names().any(|name| name.contains(' ') || Some(name) != first);
    are_names
        && count > survey.with_author.max(survey.dashed_names)
        && 5 * count >= 3 * survey.lines.saturating_sub(continued)
}

fn has_names_above(file: &File<'_>) -> bool {
    let (lines, survey) = file.plain();
    let names = lines.iter().filter_map(lone_name).count();
    lines.iter().take(1 + MOST_OPENING_LINES).any(|line| lone_name(line).is_some())
        && names >= 2
        && 2 * (survey.with_author + survey.dashed_names) < names
        && names_lead(lines) == Some(true)
}

/// See [`name_order::names_lead`].
pub(super) fn names_lead(lines: &[Line]) -> Option<bool> {
    let text = |at: usize| lines.get(at).filter(|line| lone_name(line).is_none());
    let likeness = |line: &Line| name_order::likeness(line.words(), false);
    let is_name = |line: &Line| lone_name(line).is_some_and(attribution::is_person);
    let names = lines.iter().enumerate().filter(|(_, line)| is_name(line)).map(|(at, name)| {
        let (above, beneath) = (text(at.wrapping_sub(1)), text(at + 1));
        let leads = beneath.is_some_and(|line| {
            !line.follows_gap && (likeness(line) > 1 || attribution::is_prose(&line.text))
        });
        let tie_by_gaps = isize::from(leads) - isize::from(!name.follows_gap);
        let tie = if name.text.ends_with(':') { 1 } else { tie_by_gaps };
        LoneName { tie, neighbours: [above, beneath].map(|line| line.map_or(0, likeness)) }
    });
    name_order::names_lead(names.collect())
}

pub(super) fn read(file: &File<'_>, quotes: &mut Quotes) -> Result<(), Unclear> {
    let (lines, survey) = file.plain();
    let (in_line, mut heading) = (has_names_in_line(file), None::<Rc<str>>);
    let starts_entry = |line: &Line| match in_line {
        true => leading_name(line).is_some(),
        false => lone_name(line).is_some() || line.is_dashed() || line.is_numbered(),
    };
    let runs_on = |above: &Line, line: &Line| {
        let is_wrapped = survey.is_pushed_down(line, above) && !ends_sentence(&above.text);
        let goes_on = !line.text.contains(':')
            && (!ends_sentence(&above.text)
                || line.text.starts_with(char::is_lowercase)
                || line.indent > 0
                || survey.is_pushed_down(line, above));
        let is_same =
            !line.follows_gap && ((in_line && goes_on) || is_wrapped) && !starts_entry(line);
        lone_name(above).is_none() && (line.continues(above) || is_same)
    };
    for entry in lines.chunk_by(runs_on) {
        let (first, place) = (&entry[0], entry[0].place.start..entry[entry.len() - 1].place.end);
        let joined = entry[1..].iter().fold(first.words().to_owned(), |all, l| all + " " + &l.text);
        let text = without_bullet(&joined);
        match (split_leading(text).filter(|_| in_line), lone_name(first)) {
            (Some((name, quote)), _) => quotes.add_folded(place, quote, name),
            (None, Some(name)) if !in_line => heading = Some(name.into()),
            (None, _) if !in_line && heading.is_none() && !first.opens_mark() => {
                quotes.add_stray(place, "the text stands above the first name");
            }
            (None, _) if !in_line || text.contains(['.', '!', '?', '"']) => {
                let (quote, name) = attribution::parts(text, Leniency::Possible);
                quotes.add_folded(place, quote, name);
                quotes.file_under(heading.as_ref());
                quotes.may_be_remark(!first.opens_mark());
            }
            (None, _) => quotes.add_stray(place, "the line starts with no name and is no sentence"),
        }
    }
    if in_line {
        quotes.doubt_single_words(|_| true);
    }
    Ok(())
}
