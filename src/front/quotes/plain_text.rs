//! A file that is being read, and for the plain-text shapes its lines and what they look like.

use std::cell::OnceCell;
use std::ops::Range;

use super::attribution::{self, Leniency, bare_name, ends_sentence, is_signature};
use super::collector::MOST_QUOTES;
use super::columns::Columns;
use super::fold::{fold, without_emphasis, without_page_markup};
use super::list_marks::{is_footer, without_bullet, without_margin, without_number};
use super::stretches::{lines, trimmed};

const MOST_LINES: usize = 4 * MOST_QUOTES;
/// No one wraps text at a greater width.
const WIDEST_WRAP: usize = 130;

pub(super) struct File<'a> {
    pub(super) text: &'a str,
    extension: &'a str,
    pub(super) columns: &'a Columns,
    plain: OnceCell<(Vec<Line>, Survey)>,
}

impl<'a> File<'a> {
    pub(super) fn new(text: &'a str, extension: &'a str, columns: &'a Columns) -> Self {
        Self { text, extension, columns, plain: OnceCell::new() }
    }

    pub(super) fn has_extension(&self, extensions: &[&str]) -> bool {
        extensions.iter().any(|extension| self.extension.eq_ignore_ascii_case(extension))
    }

    /// The lines that have text, and counts over all of them. They are made on first use.
    pub(super) fn plain(&self) -> (&[Line], &Survey) {
        let (lines, survey) = self.plain.get_or_init(|| {
            let lines = text_lines(self.text);
            let survey = Survey::of(&lines);
            (lines, survey)
        });
        (lines, survey)
    }

    pub(super) fn has_too_many_lines(&self) -> bool {
        self.plain.get().is_some_and(|(lines, _)| lines.len() == MOST_LINES)
    }
}

pub(super) struct Line {
    pub(super) place: Range<usize>,
    /// Folded, and without its margin.
    pub(super) text: String,
    pub(super) indent: usize,
    /// Whether a blank line, a rule or a comment stands above it, or a bullet starts it.
    pub(super) follows_gap: bool,
}

impl Line {
    /// Without a list's number, and without emphasis around the whole.
    pub(super) fn words(&self) -> &str {
        without_emphasis(without_number(&self.text))
    }

    pub(super) fn is_dashed(&self) -> bool {
        attribution::starts_with_dash(without_emphasis(&self.text))
    }

    pub(super) fn opens_mark(&self) -> bool {
        self.words().starts_with('"')
    }

    pub(super) fn is_numbered(&self) -> bool {
        without_number(&self.text).len() < self.text.len()
    }

    /// Whether it reads as the rest of a sentence that was wrapped.
    pub(super) fn continues(&self, above: &Self) -> bool {
        !self.follows_gap
            && !ends_sentence(&above.text)
            && (self.text.starts_with(char::is_lowercase) || above.text.ends_with([',', ';']))
    }
}

/// Org mode's `#+begin_quote` and the like count too.
fn is_comment(line: &str) -> bool {
    let rest = line.strip_prefix('#').map(|rest| rest.trim_start_matches('#'));
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '+']))
}

fn text_lines(text: &str) -> Vec<Line> {
    let mut found: Vec<Line> = Vec::new();
    // A web page may leave the dash before a name on a line of its own.
    let (mut follows_gap, mut follows_dash) = (true, false);
    // In a file of capitals, any short line would pass for a name.
    let has_small_letters =
        text.matches(char::is_lowercase).count() > text.matches(char::is_uppercase).count();
    for (place, written) in lines(text) {
        let mut folded = fold(&without_page_markup(without_margin(written)));
        if is_comment(&folded) || is_footer(&folded) || folded.chars().all(|c| "-=*_% ".contains(c))
        {
            follows_dash = matches!(&*folded, "-" | "--") || (follows_dash && folded.is_empty());
            follows_gap = true;
            continue;
        }
        let is_short = !attribution::is_prose(&folded) && !ends_sentence(&folded);
        let stands_alone =
            follows_gap || found.last().is_some_and(|last| ends_sentence(&last.text));
        if std::mem::take(&mut follows_dash) && (is_short || is_signature(&folded)) {
            (folded, follows_gap) = (format!("-- {folded}"), false);
        } else if stands_alone && has_small_letters {
            folded = attribution::lone_name(&folded).unwrap_or(folded);
        }
        let indent = written.len() - written.trim_start().len();
        let follows_gap = std::mem::take(&mut follows_gap) || folded.starts_with("* ");
        found.push(Line { place: trimmed(text, place), text: folded, indent, follows_gap });
        if found.len() == MOST_LINES {
            return found;
        }
    }
    let mut captions: Vec<bool> = (0..found.len()).map(|at| is_caption(&found[at..])).collect();
    captions.reverse();
    found.retain(|_| captions.pop() == Some(false));
    found
}

/// A pasted portrait leaves the author's name above the quote as well as beneath it.
fn is_caption(lines: &[Line]) -> bool {
    let [name, quote, below @ ..] = lines else { return false };
    let credit = || below.iter().take(30).find(|line| line.is_dashed());
    quote.opens_mark()
        && !name.is_dashed()
        && credit().is_some_and(|line| bare_name(&line.text).split(',').next() == Some(&name.text))
}

/// Counts of a file's lines, by which the plain-text shapes are told apart.
#[derive(Default)]
pub(super) struct Survey {
    pub(super) lines: usize,
    /// Those that end in an author's name.
    pub(super) with_author: usize,
    /// Those that are a dash and a name, under a quote.
    pub(super) dashed_names: usize,
    /// Those that are a name with no dash, under a quote. A few of these may be headings.
    pub(super) bare_names: usize,
    /// Those with another line right under them.
    followed: usize,
    /// Those of `followed` that stop in mid-sentence, and those whose next line plainly goes on.
    unfinished: usize,
    continued: usize,
    longest: usize,
}

impl Survey {
    fn of(lines: &[Line]) -> Self {
        let mut survey = Self::default();
        let mut above: Option<(&Line, bool)> = None;
        for line in lines.iter().filter(|line| line.text.contains(char::is_alphabetic)) {
            let words = without_emphasis(without_bullet(&line.text));
            let has_author = attribution::split(words, Leniency::Possible).is_some();
            survey.lines += 1;
            survey.with_author += usize::from(has_author);
            survey.longest = survey.longest.max(line.text.len());
            if let Some((above, above_has_author)) = above {
                let is_quote =
                    !above_has_author && !above.is_dashed() && !above.text.ends_with(':');
                if is_quote && !has_author {
                    let is_name = is_signature(line.words()) && !is_signature(above.words());
                    survey.dashed_names += usize::from(line.is_dashed());
                    survey.bare_names += usize::from(is_name);
                }
                if !line.follows_gap {
                    survey.followed += 1;
                    survey.unfinished += usize::from(is_quote && !ends_sentence(above.words()));
                    survey.continued += usize::from(is_quote && line.continues(above));
                }
            }
            above = Some((line, has_author));
        }
        survey
    }

    /// Whether authors usually stand on the same line as their quotes.
    pub(super) fn has_authors_in_line(&self) -> bool {
        2 * self.with_author >= self.lines
    }

    pub(super) fn has_dashed_names(&self) -> bool {
        self.dashed_names > 0 && self.dashed_names >= self.with_author.max(self.lines / 20)
    }

    pub(super) fn has_bare_names(&self) -> bool {
        self.bare_names > 0 && 4 * self.bare_names >= self.lines && !self.has_authors_in_line()
    }

    /// Whether quotes run on from line to line.
    pub(super) fn is_wrapped(&self) -> bool {
        let paragraphs = self.lines - self.followed;
        // No quote that fits the board is typed on more lines than this.
        let are_short = paragraphs > 1 && self.lines <= 6 * paragraphs;
        // With no blank lines, only authors show where a quote ends.
        let are_signed = self.lines <= 6 * self.with_author && 8 * self.continued >= self.lines;
        (are_short && 2 * self.unfinished > self.followed)
            || (self.longest <= WIDEST_WRAP && self.continued > 0 && are_signed)
    }

    /// Whether wrapping could have pushed a line's first word off the line above.
    pub(super) fn is_pushed_down(&self, line: &Line, above: &Line) -> bool {
        let word = line.text.split(' ').next().unwrap_or_default();
        self.is_wrapped() && 5 * (above.text.len() + 1 + word.len()) > 4 * self.longest
    }
}
