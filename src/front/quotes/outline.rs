//! Finds the quotes among the headings, paragraphs and list items of a marked-up page.
//! The Markdown and Wikiquote readers parse the page, and this pairs each quote with its author.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use super::attribution::{self, Leniency, bare_name, ends_sentence, is_signature, split_leading};
use super::collector::Quotes;
use super::name_order::{self, LoneName};
use crate::ir::cipher_board::ROWS;

/// The starts of the headings whose sections hold no quotes, or none that can be trusted.
#[rustfmt::skip]
const OTHER_SECTIONS: [&str; 10] = [
    "External links", "See also", "References", "Further reading", "Misattributed", "Disputed",
    "Contribut", "How to contribute", "License", "Licence",
];

/// The kinds of block that may hold a quote. A page keeps its quotes in one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Blockquote,
    Item,
    NestedItem,
    /// A row of a table, or an entry in front matter.
    Record,
    Paragraph,
}

struct Entry {
    place: Range<usize>,
    kind: Kind,
    quote: String,
    author: String,
}

enum Piece {
    Heading(Rc<str>),
    /// A name by itself, which may belong to the quote above it or to those below.
    Name(Range<usize>, String),
    Text(Entry),
}

#[derive(Default)]
pub(super) struct Outline {
    pieces: Vec<Piece>,
    /// The author that the page gives for itself.
    pub(super) author: Option<Rc<str>>,
    /// The level of the heading, while in one of the [`OTHER_SECTIONS`], and what stood in those.
    other_section: Option<usize>,
    left_out: Vec<Range<usize>>,
}

impl Outline {
    pub(super) fn add_heading(&mut self, text: &str, level: usize) {
        let is_other = OTHER_SECTIONS.iter().any(|other| text.starts_with(other));
        self.other_section =
            self.other_section.filter(|outer| *outer < level).or(is_other.then_some(level));
        let text = if self.other_section.is_some() { "" } else { text.trim_end_matches(':') };
        self.pieces.push(Piece::Heading(text.into()));
    }

    /// Adds a quote whose author, if it has one, is known already.
    pub(super) fn add_entry(&mut self, place: Range<usize>, kind: Kind, quote: &str, author: &str) {
        let (quote, author) = (quote.into(), author.into());
        match self.other_section {
            Some(_) => self.left_out.push(place),
            None => self.pieces.push(Piece::Text(Entry { place, kind, quote, author })),
        }
    }

    /// Adds a block's folded lines, which may hold a quote, its author, both, or several of each.
    pub(super) fn add_block(&mut self, place: Range<usize>, kind: Kind, lines: &[String]) {
        let mut text = String::new();
        for (index, line) in lines.iter().enumerate() {
            let next = lines.get(index + 1);
            let is_dashed = attribution::starts_with_dash(line)
                && !next.is_some_and(|next| attribution::starts_with_dash(next));
            let name = attribution::lone_name(line).filter(|_| {
                (text.is_empty() || ends_sentence(&text))
                    && !next.is_some_and(|next| next.starts_with(char::is_lowercase))
            });
            if is_dashed && attribution::split(bare_name(line), Leniency::Unexpected).is_none() {
                self.add_text(&place, kind, &mut text);
                let source = next.filter(|next| index + 2 == lines.len() && !ends_sentence(next));
                let credit =
                    attribution::joined_credit([line].into_iter().chain(source).map(|l| &**l));
                self.credit(place.clone(), &credit);
                if source.is_some() {
                    return;
                }
            } else if let Some(name) = name {
                self.add_text(&place, kind, &mut text);
                self.pieces.push(Piece::Name(place.clone(), name));
            } else {
                let has_author = attribution::is_signed_sentence(line);
                let is_whole = text.is_empty() && line.starts_with('"') && line.ends_with('"');
                // So many sentences on lines of their own are a list that has no bullets.
                let is_listed = kind == Kind::Paragraph
                    && lines.len() > ROWS
                    && lines.iter().take(ROWS).all(|line| ends_sentence(line));
                text = if text.is_empty() { line.clone() } else { text + " " + line };
                if next.is_some_and(|next| {
                    ((has_author || is_listed) && !is_signature(next))
                        || (is_whole && next.starts_with('"'))
                }) {
                    self.add_text(&place, kind, &mut text);
                }
            }
        }
        self.add_text(&place, kind, &mut text);
    }

    fn add_text(&mut self, place: &Range<usize>, kind: Kind, text: &mut String) {
        if text.contains(char::is_alphanumeric) {
            self.add_entry(place.clone(), kind, text, "");
        }
        text.clear();
    }

    /// Names the author of the quote just added, unless it has one.
    pub(super) fn credit(&mut self, place: Range<usize>, author: &str) {
        if let Some(Piece::Text(entry)) = self.pieces.last_mut().filter(|last| last.lacks_author())
        {
            (entry.place.end, entry.author) = (place.end.max(entry.place.end), author.into());
        }
    }

    /// Whether the last thing added is a quote with no author.
    pub(super) fn awaits_author(&self) -> bool {
        let Some(Piece::Text(entry)) = self.pieces.last() else { return false };
        entry.author.is_empty() && !attribution::is_signed_sentence(&entry.quote)
    }

    fn entries(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.pieces.iter_mut().filter_map(|piece| match piece {
            Piece::Text(entry) => Some(entry),
            _ => None,
        })
    }

    /// Separates the authors that stand in the same block as their quotes, after them or before.
    fn split_authors(&mut self) {
        let (mut all, mut after, mut before) = (0, 0, 0);
        for entry in self.entries().filter(|entry| entry.author.is_empty()) {
            all += 1;
            after += usize::from(attribution::split(&entry.quote, Leniency::Possible).is_some());
            before += usize::from(split_leading(&entry.quote).is_some());
        }
        let (names_lead, leniency) =
            (before > after && 2 * before > all, Leniency::for_share(after, all));
        for entry in self.entries().filter(|entry| entry.author.is_empty()) {
            let split = match names_lead {
                true => split_leading(&entry.quote).map(|(name, quote)| (quote, name)),
                false => attribution::split(&entry.quote, leniency),
            };
            if let Some((quote, author)) = split {
                (entry.quote, entry.author) = (quote.into(), author.into());
            }
        }
    }

    /// Some pages set each author's name as a heading beneath the quote.
    fn credit_headings(&mut self) {
        let beneath: Vec<&str> = (self.pieces.windows(2))
            .filter_map(|pair| match &pair[1] {
                Piece::Heading(heading) if pair[0].lacks_author() => Some(bare_name(heading)),
                _ => None,
            })
            .collect();
        let ends_in_heading = matches!(&self.pieces[..], [.., last, Piece::Heading(name)] if last.lacks_author() && !name.is_empty());
        let starts_with_quote = matches!(self.pieces.first(), Some(Piece::Text(first)) if first.kind != Kind::Paragraph);
        let unsigned = self.pieces.iter().filter(|piece| piece.lacks_author()).count();
        let has_people = beneath.iter().any(|name| attribution::is_full_name(name));
        if (ends_in_heading || starts_with_quote) && has_people && 3 * beneath.len() > 2 * unsigned
        {
            for piece in std::mem::take(&mut self.pieces) {
                match piece {
                    Piece::Heading(name) => self.credit(0..0, &name),
                    _ => self.pieces.push(piece),
                }
            }
        }
    }

    /// Gives each name to the quote above it, or makes headings of names that stand above quotes.
    /// Returns whether the names stand above.
    fn place_names(&mut self, quotes: &mut Quotes) -> bool {
        let text = |at: usize| match self.pieces.get(at) {
            Some(Piece::Text(entry)) if entry.author.is_empty() => Some(entry),
            _ => None,
        };
        let names = self.pieces.iter().enumerate().filter_map(|(at, piece)| {
            let Piece::Name(place, name) = piece else { return None };
            let texts = [text(at.wrapping_sub(1)), text(at + 1)];
            let [above, beneath] =
                texts.map(|text| isize::from(text.is_some_and(|text| text.place == *place)));
            let likeness =
                |text: &Entry| name_order::likeness(&text.quote, text.kind != Kind::Paragraph);
            let tie = if name.ends_with(':') { 1 } else { beneath - above };
            attribution::is_person(name.trim_end_matches(':'))
                .then(|| LoneName { tie, neighbours: texts.map(|text| text.map_or(0, likeness)) })
        });
        let lead = name_order::names_lead(names.collect()).unwrap_or_else(|| {
            // Under the page's title, a first name is not likely to be another title.
            let lead = matches!(self.pieces[..], [Piece::Heading(_), Piece::Name(..), ..]);
            quotes.doubt_direction(if lead { "beneath" } else { "above" });
            lead
        });
        for piece in std::mem::take(&mut self.pieces) {
            match piece {
                Piece::Name(_, name) if lead || name.ends_with(':') => {
                    self.pieces.push(Piece::Heading(name.trim_end_matches(':').into()))
                }
                Piece::Name(place, name) => self.credit(place, &name),
                _ => self.pieces.push(piece),
            }
        }
        lead
    }

    /// The kind of block that holds the page's quotes, and whether most of those have authors.
    fn carrier(&mut self) -> (Kind, bool) {
        let tally = |kind: Kind| {
            let (signed, all) = (self.entries().filter(|entry| entry.kind == kind))
                .fold((0, 0), |(n, all), entry| {
                    (n + usize::from(!entry.author.is_empty()), all + 1)
                });
            (kind, signed, all)
        };
        let kinds = [Kind::Blockquote, Kind::Item, Kind::NestedItem, Kind::Record, Kind::Paragraph];
        let best =
            kinds.into_iter().map(tally).min_by_key(|(_, signed, all)| Reverse(3 * signed + all));
        best.map_or((Kind::Paragraph, false), |(kind, signed, all)| (kind, 2 * signed > all))
    }

    pub(super) fn read(mut self, quotes: &mut Quotes) {
        self.split_authors();
        let names_lead = self.place_names(quotes);
        if !names_lead {
            self.credit_headings();
        }
        let (carrier, is_signed) = self.carrier();
        let headings: HashSet<&str> = (self.pieces.windows(2))
            .filter_map(|pair| match pair {
                [Piece::Heading(heading), Piece::Text(_)] => Some(&**heading),
                _ => None,
            })
            .collect();
        // A page's only heading is its title.
        let (has_sections, mut heading) = (headings.len() > 1 || names_lead, None);
        let are_authors = || has_sections && attribution::are_people(headings.into_iter());
        let author = self.author.filter(|_| !are_authors());
        for place in self.left_out {
            quotes
                .add_stray(place, "the text is in a section of links, notices or doubtful quotes");
        }
        for piece in self.pieces {
            match piece {
                Piece::Heading(text) => heading = Some(text).filter(|_| has_sections),
                Piece::Text(entry) if entry.is_quote(carrier, is_signed) => {
                    quotes.add_folded(entry.place, &entry.quote, &entry.author);
                    quotes.file_under(author.as_ref().or(heading.as_ref()));
                    let is_set_off = matches!(entry.kind, Kind::Blockquote | Kind::Record);
                    quotes.may_be_remark(!is_set_off && !entry.quote.starts_with('"'));
                }
                Piece::Text(entry) => {
                    quotes.add_stray(entry.place, "the text stands outside the page's quotes")
                }
                Piece::Name(..) => {}
            }
        }
        quotes.doubt_single_words(|quote| !ends_sentence(quote));
    }
}

impl Piece {
    fn lacks_author(&self) -> bool {
        matches!(self, Self::Text(entry) if entry.author.is_empty())
    }
}

impl Entry {
    fn is_quote(&self, carrier: Kind, is_signed: bool) -> bool {
        let has_author = !self.author.is_empty();
        match self.kind {
            Kind::Paragraph if carrier == Kind::Paragraph && is_signed => {
                has_author || self.quote.starts_with('"')
            }
            kind => kind == carrier || (has_author && ends_sentence(&self.quote)),
        }
    }
}
