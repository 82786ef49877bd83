//! Splits a source into sections, and a section into the entries that start with `/`.

use std::ops::Range;

use super::reader::{Reader, nearest, quoted};
use super::token::{Token, Words};
use crate::diag::Diagnostic;
use crate::ir::{Entity, Table};
use crate::source_syntax::{Heading, Spelled};

/// A line that starts with `/`, and the lines up to the next of its kind.
#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    /// From the `/` to the last word before any comment.
    pub(super) title: Token<'a>,
    pub(super) body: Token<'a>,
}

impl<'a> Block<'a> {
    fn new(within: Token<'a>, line: Token<'a>, end: usize) -> Self {
        let body_start = (line.end() + 1).min(end);
        Self {
            title: line.before(line.comment().start - line.start).trim(),
            body: within.part(body_start..end),
        }
    }

    /// The words after the `/`.
    pub(super) fn words(self) -> Words<'a> {
        self.title.after(1).words()
    }

    /// The words after a section's name.
    pub(super) fn arguments(self) -> Words<'a> {
        let mut words = self.words();
        words.next();
        words
    }

    pub(super) fn extent(self) -> Range<usize> {
        self.title.through(self.body)
    }
}

pub(super) struct Sections<'a>(pub(super) Vec<(Heading, Block<'a>)>);

impl<'a> Sections<'a> {
    /// A section may be given in several parts.
    pub(super) fn of(&self, heading: Heading) -> impl Iterator<Item = Block<'a>> {
        self.0.iter().filter(move |pair| pair.0 == heading).map(|pair| pair.1)
    }

    pub(super) fn statements(&self, heading: Heading) -> impl Iterator<Item = Token<'a>> {
        self.of(heading).flat_map(|section| section.body.statements())
    }
}

fn slashed_word(line: Token<'_>) -> Option<Token<'_>> {
    line.trim().strip_prefix('/')?.words().next()
}

pub(super) fn heading_of(line: Token<'_>) -> Option<Heading> {
    Heading::from_word(slashed_word(line)?.text)
}

pub(super) fn holds_texts(heading: Heading) -> bool {
    use Heading::*;
    matches!(heading, SystemMessages | Messages | ObjectTexts | RoomTexts)
}

/// In `/PRO`, a word in capitals after a `/` is more likely a misspelled section.
fn is_rule_name(word: Token<'_>) -> bool {
    word.text.contains(char::is_lowercase)
}

fn has_entries(heading: Heading) -> bool {
    !matches!(heading, Heading::Control | Heading::Vocabulary | Heading::Rules)
}

impl<'a> Reader<'a> {
    pub(super) fn split_sections(&mut self) -> Sections<'a> {
        let mut present: Vec<Heading> = self.source.lines().filter_map(heading_of).collect();
        present.sort_by_key(|heading| *heading as u8);
        present.dedup();

        let mut sections = Vec::new();
        // The open section's heading is `None` when it is not known, and its lines are passed over.
        let mut open: Option<(Option<Heading>, Token<'a>)> = None;
        let mut close = |open, source, end| {
            if let Some((Some(heading), line)) = open {
                sections.push((heading, Block::new(source, line, end)));
            }
        };
        for line in self.source.lines().filter(|line| line.words().next().is_some()) {
            let current = open.and_then(|(heading, _)| heading);
            if line.is_foreign_comment() {
                if line.text.starts_with('/') || !current.is_some_and(holds_texts) {
                    let error = Diagnostic::error("unexpected-text", "`//` starts no comment");
                    self.report(error.at(line.trim().before(2), "write `;`"));
                }
                continue;
            }
            let heading = match slashed_word(line) {
                None if open.is_none() => {
                    self.report_stray(line, "section", "start one, such as /CTL, above it");
                    None
                }
                None => continue,
                Some(word) if let Some(heading) = Heading::from_word(word.text) => Some(heading),
                // Other tools end a source with `/END`.
                Some(word) if word.is("END") && current == Some(Heading::Rules) => {
                    close(open.take(), self.source, line.start);
                    continue;
                }
                Some(word) if current == Some(Heading::Rules) && is_rule_name(word) => continue,
                Some(word) => match (misspelled_heading(word, current, &present), open) {
                    (None, Some(_)) if current.is_none_or(has_entries) => continue,
                    (meant, _) => {
                        self.report_unknown_section(word, meant);
                        meant
                    }
                },
            };
            close(open.replace((heading, line)), self.source, line.start);
        }
        close(open, self.source, self.source.end());

        for (heading, section) in &sections {
            if !matches!(heading, Heading::Rules | Heading::Font) {
                self.expect_end(section.arguments());
            }
            self.extents.push(section.extent());
        }
        Sections(sections)
    }

    fn report_stray(&mut self, line: Token<'a>, outside: &str, remedy: &str) {
        let message = format!("this line stands outside any {outside}");
        let error = Diagnostic::error("unexpected-text", message).at(line.trim(), remedy);
        self.report(error.with_note("a comment starts with `;`"));
    }

    fn report_unknown_section(&mut self, word: Token<'a>, meant: Option<Heading>) {
        let hint = match meant {
            Some(heading) => format!("did you mean `/{}`?", heading.word()),
            None => format!("expected one of {}", Heading::words().collect::<Vec<_>>().join(", ")),
        };
        let message = format!("{} is not a section", quoted(word));
        self.report(Diagnostic::error("unknown-section", message).at(word, hint));
    }

    /// The entries of all parts of a section. Each of `tables` is located at the last part's title.
    pub(super) fn all_entries(
        &mut self,
        sections: &Sections<'a>,
        heading: Heading,
        tables: &[Table],
    ) -> Vec<Block<'a>> {
        let mut entries = Vec::new();
        for section in sections.of(heading) {
            tables.iter().for_each(|table| self.spans.set(Entity::Table(*table), section.title));
            entries.extend(self.entries(heading, section));
        }
        entries
    }

    /// The entries of a section. In a text, only a `/` in the first column starts one.
    pub(super) fn entries(&mut self, heading: Heading, section: Block<'a>) -> Vec<Block<'a>> {
        let starts_entry = |line: &Token<'a>| match holds_texts(heading) {
            true => line.text.starts_with('/'),
            false => line.text.trim_start().starts_with('/'),
        };
        let body = section.body;
        if let Some(stray) = body.statements().next().filter(|line| !starts_entry(line)) {
            self.report_stray(stray, "entry", "start one with `/` in the first column, as in `/0`");
        }
        let is_title = |line: &Token<'a>| starts_entry(line) && !line.is_foreign_comment();
        let mut titles = body.lines().filter(is_title).peekable();
        let mut entries = Vec::new();
        while let Some(line) = titles.next() {
            let entry = Block::new(body, line, titles.peek().map_or(body.end(), |next| next.start));
            self.extents.push(entry.extent());
            entries.push(entry);
        }
        entries
    }
}

/// The section that a `/word` was probably meant to start. Where it could be an entry's name, it
/// must be in capitals, and close to a section that the source lacks.
fn misspelled_heading(
    word: Token<'_>,
    current: Option<Heading>,
    present: &[Heading],
) -> Option<Heading> {
    let may_be_entry = current.is_none_or(has_entries);
    if may_be_entry && (word.text.contains(char::is_lowercase) || word.number().is_some()) {
        return None;
    }
    let is_likely = |heading: Heading| {
        let is_extra = matches!(heading, Heading::Flags | Heading::Udgs | Heading::Pictures);
        !may_be_entry || heading == Heading::Rules || !(is_extra || present.contains(&heading))
    };
    let likely = Heading::SPELLINGS.iter().filter(|pair| is_likely(pair.1)).map(|pair| pair.0);
    Heading::from_word(nearest(word.text, likely)?)
}
