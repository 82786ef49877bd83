//! The plain-text shapes in which the author follows the quote: one quote a line, paragraphs, and
//! pages pasted from the web, where other text stands between the quotes.

use std::ops::Range;

use super::attribution::{self, Leniency, ends_sentence, is_signature};
use super::author_first;
use super::collector::{Quotes, Unclear};
use super::fold::without_emphasis;
use super::list_marks::{without_bullet, without_number};
use super::plain_text::{File, Line, Survey};
use crate::diag::{Diagnostic, Severity};

/// How many lines of title and date may follow an author's name.
const MOST_SOURCE_LINES: usize = 3;

pub(super) fn read_lines(file: &File<'_>, quotes: &mut Quotes) -> Result<(), Unclear> {
    let (lines, survey) = file.plain();
    let leniency = Leniency::for_share(survey.with_author, survey.lines);
    for (index, line) in lines.iter().enumerate() {
        let (place, text) = (line.place.clone(), without_bullet(&line.text));
        if index == 0 && text.bytes().all(|byte| byte.is_ascii_digit()) {
            let message = "the first line is taken for a count, and not for a quote";
            let note = Diagnostic::new(Severity::Note, "count-line", message);
            quotes.diagnostics.push(note.at(place, ""));
        } else {
            let (quote, author) = attribution::parts(text, leniency);
            quotes.add_folded(place, quote, author);
            quotes.may_be_remark(!line.is_numbered() && !text.contains('"'));
        }
    }
    quotes.doubt_single_words(|quote| !ends_sentence(quote));
    Ok(())
}

pub(super) fn fits(file: &File<'_>) -> bool {
    let survey = file.plain().1;
    survey.has_dashed_names() || survey.has_bare_names() || survey.is_wrapped()
}

pub(super) fn read(file: &File<'_>, quotes: &mut Quotes) -> Result<(), Unclear> {
    for entry in Entries::of(file, false) {
        quotes.add_folded(entry.place, &entry.quote, &entry.author);
        quotes.may_be_remark(!entry.is_set_off);
    }
    check_direction(file, quotes);
    Ok(())
}

/// Nearly every quote with an author is set off by marks or a number, and other text is not.
pub(super) fn fits_pasted(file: &File<'_>) -> bool {
    let (mut signed, mut set_off, mut other) = (0, 0, 0);
    for entry in Entries::of(file, true).filter(|entry| entry.quote.contains(char::is_alphabetic)) {
        match (entry.author.is_empty(), entry.is_set_off) {
            (true, is_set_off) => other += usize::from(!is_set_off),
            (false, true) => (signed, set_off) = (signed + 1, set_off + 1),
            (false, false) => signed += usize::from(ends_sentence(&entry.quote)),
        }
    }
    other > 0 && set_off >= 2 && 10 * set_off >= 9 * signed && other <= 5 * set_off
}

pub(super) fn read_pasted(file: &File<'_>, quotes: &mut Quotes) -> Result<(), Unclear> {
    for entry in Entries::of(file, true) {
        if entry.is_set_off || (!entry.author.is_empty() && ends_sentence(&entry.quote)) {
            quotes.add_folded(entry.place, &entry.quote, &entry.author);
        } else {
            quotes.add_stray(entry.place, "the text has neither quotation marks nor an author");
        }
    }
    check_direction(file, quotes);
    Ok(())
}

fn check_direction(file: &File<'_>, quotes: &mut Quotes) {
    let (lines, survey) = file.plain();
    if survey.has_bare_names() && author_first::names_lead(lines).is_none() {
        quotes.doubt_direction("above");
    }
}

struct Entry {
    place: Range<usize>,
    quote: String,
    author: String,
    /// Whether it starts with a quotation mark, or is a sentence with a list's number.
    is_set_off: bool,
}

/// Joins lines into entries. An entry ends at its author, or else at a gap.
struct Entries<'a> {
    rest: &'a [Line],
    survey: &'a Survey,
    /// Whether quotation marks and numbers also show where an entry starts and ends.
    by_marks: bool,
}

impl<'a> Entries<'a> {
    fn of(file: &'a File<'_>, by_marks: bool) -> Self {
        let (rest, survey) = file.plain();
        Self { rest, survey, by_marks }
    }

    /// The line at an index, unless a gap stands above it.
    fn adjoining(&self, at: usize) -> Option<&'a Line> {
        self.rest.get(at).filter(|line| !line.follows_gap)
    }

    /// Whether a line names the author of the text above it.
    fn is_credit(&self, at: usize) -> bool {
        let (above, line, next) = (&self.rest[at - 1], &self.rest[at], self.adjoining(at + 1));
        // Of several lines with dashes, as in a dialogue, only the last can name the author.
        if next.is_some_and(Line::is_dashed) {
            return false;
        }
        let is_usual = self.survey.has_bare_names();
        // Where authors have dashes, a name with text under it is part of a quote.
        let text_goes_on =
            |next: &Line| self.survey.dashed_names > 0 || next.text.starts_with(char::is_lowercase);
        line.is_dashed()
            || (is_signature(line.words())
                && (is_usual || (!line.follows_gap && ends_sentence(above.words())))
                && !next.is_some_and(text_goes_on))
    }

    /// Whether a line under an author's name gives the work or the date.
    fn is_source(&self, at: usize) -> bool {
        let Some(line) = self.adjoining(at).filter(|line| !line.is_dashed()) else { return false };
        let next = self.adjoining(at + 1);
        let is_last = next.is_none() && !ends_sentence(&line.text) && !line.is_numbered();
        let has_own_author = self.rest.get(at + 1).is_some_and(Line::is_dashed)
            || attribution::split(line.words(), Leniency::Unexpected).is_some();
        !has_own_author
            && (self.rest[at - 1].text.ends_with(',')
                || line.indent > self.rest[0].indent
                || (is_last && !self.by_marks))
    }

    /// Whether a line holds the end of a name that starts on the line above.
    fn ends_name(&self, at: usize) -> bool {
        let above = &self.rest[at - 1];
        self.adjoining(at).is_some_and(|line| {
            is_signature(&line.text)
                && !self.adjoining(at + 1).is_some_and(|next| next.continues(line))
                && (above.text.ends_with(['-', ',']) || self.survey.is_pushed_down(line, above))
        })
    }

    /// How many lines hold the next quote, and how many more its author.
    fn extent(&self) -> (usize, usize) {
        let first = &self.rest[0];
        let mut marks = 0;
        for (len, line) in self.rest.iter().enumerate().skip(1) {
            let above = &self.rest[len - 1];
            marks += above.text.matches('"').count();
            let is_open = first.opens_mark() && marks % 2 == 1;
            let ends_in_author = attribution::is_signed_sentence(above.words());
            let ends_in_dash = above.text.strip_suffix('-').is_some_and(|before| {
                ends_sentence(before.trim_end_matches(['-', ' '])) && self.ends_name(len)
            });
            if !is_open && !line.is_dashed() && (ends_in_author || ends_in_dash) {
                return (len + usize::from(self.ends_name(len)), 0);
            } else if self.is_credit(len) {
                let sources =
                    (len + 1..).take(MOST_SOURCE_LINES).take_while(|at| self.is_source(*at));
                return (len, 1 + sources.count());
            }
            let starts_another = line.opens_mark() || line.is_numbered();
            let is_closed = first.opens_mark() && !is_open;
            let ends_here = match (self.by_marks, is_open) {
                (true, true) => line.follows_gap && starts_another,
                (true, false) => line.follows_gap || starts_another || is_closed,
                (false, _) => {
                    line.follows_gap
                        || (is_closed && starts_another && self.survey.dashed_names == 0)
                }
            };
            let follows_title =
                len == 1 && self.survey.has_bare_names() && is_signature(first.words());
            if (ends_here || follows_title) && !line.continues(above) {
                return (len, 0);
            }
        }
        (self.rest.len(), 0)
    }
}

impl Iterator for Entries<'_> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let first = self.rest.first()?;
        let (len, credit_len) = self.extent();
        let lines;
        (lines, self.rest) = self.rest.split_at(len + credit_len);
        let place = first.place.start..lines[lines.len() - 1].place.end;
        let texts: Vec<&str> = lines.iter().map(|line| &*line.text).collect();
        let joined = texts[..len].join(" ");
        let credit =
            attribution::joined_credit(texts[len..].iter().map(|text| without_emphasis(text)));
        let body = without_number(joined.strip_prefix("* ").unwrap_or(&joined));
        let split = || attribution::parts(body, Leniency::Expected);
        let (quote, author) = if credit_len == 0 { split() } else { (body, &*credit) };
        let is_listed = first.is_numbered() && (ends_sentence(quote) || !author.is_empty());
        let is_set_off = first.opens_mark() || is_listed;
        Some(Entry { place, quote: quote.into(), author: author.into(), is_set_off })
    }
}
