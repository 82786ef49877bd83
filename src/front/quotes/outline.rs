//! Finds the quotes among the headings, paragraphs and list items of a marked-up page.
//! The Markdown and Wikiquote readers parse the page, and this pairs each quote with its author.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use super::attribution::{self, Leniency, bare_name, ends_sentence, is_signature, split_leading};
use super::collector::Quotes;
use crate::ir::cipher_board::ROWS;

/// The kinds of block that may hold a quote. A page keeps its quotes in one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Blockquote,
    Item,
    TableRow,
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
}

impl Outline {
    pub(super) fn add_heading(&mut self, text: &str) {
        self.pieces.push(Piece::Heading(text.trim_end_matches(':').into()));
    }

    /// Adds a quote whose author, if it has one, is known already.
    pub(super) fn add_entry(&mut self, place: Range<usize>, kind: Kind, quote: &str, author: &str) {
        let (quote, author) = (quote.into(), author.into());
        self.pieces.push(Piece::Text(Entry { place, kind, quote, author }));
    }

    /// Adds a block's folded lines, which may hold a quote, its author, both, or several of each.
    pub(super) fn add_block(&mut self, place: Range<usize>, kind: Kind, lines: &[String]) {
        let mut text = String::new();
        for (index, line) in lines.iter().enumerate() {
            let next = lines.get(index + 1);
            let is_dashed = attribution::starts_with_dash(line)
                && !next.is_some_and(|next| attribution::starts_with_dash(next));
            let is_name = is_signature(line.trim_end_matches(':'))
                && (text.is_empty() || ends_sentence(&text))
                && !next.is_some_and(|next| next.starts_with(char::is_lowercase));
            if is_dashed && attribution::split(bare_name(line), Leniency::Unexpected).is_none() {
                self.add_text(&place, kind, &mut text);
                let source = next.filter(|next| index + 2 == lines.len() && !ends_sentence(next));
                let credit =
                    attribution::joined_credit([line].into_iter().chain(source).map(|l| &**l));
                self.credit(place.clone(), &credit);
                if source.is_some() {
                    return;
                }
            } else if is_name {
                self.add_text(&place, kind, &mut text);
                self.pieces.push(Piece::Name(place.clone(), line.clone()));
            } else {
                let has_author = attribution::split(line, Leniency::Unexpected)
                    .is_some_and(|(quote, _)| ends_sentence(quote));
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
        self.pieces.last().is_some_and(Piece::lacks_author)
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
        let ends_in_heading =
            matches!(&self.pieces[..], [.., last, Piece::Heading(_)] if last.lacks_author());
        let starts_with_quote = matches!(self.pieces.first(), Some(Piece::Text(first)) if first.kind != Kind::Paragraph);
        let unsigned = self.pieces.iter().filter(|piece| piece.lacks_author()).count();
        let has_people = beneath.iter().any(|name| attribution::are_people([*name].into_iter()));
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
    fn place_names(&mut self) {
        let (mut above, mut beneath) = (0, 0);
        for (at, _) in self.pieces.iter().enumerate().filter(|(_, p)| matches!(p, Piece::Name(..)))
        {
            let is_unsigned = |at: usize| self.pieces.get(at).is_some_and(Piece::lacks_author);
            above += usize::from(is_unsigned(at + 1));
            beneath += usize::from(is_unsigned(at.wrapping_sub(1)));
        }
        let ends_in_name = matches!(self.pieces.last(), Some(Piece::Name(..)));
        for piece in std::mem::take(&mut self.pieces) {
            match piece {
                Piece::Name(_, name) if above > beneath && !ends_in_name => self.add_heading(&name),
                Piece::Name(place, name) => self.credit(place, &name),
                _ => self.pieces.push(piece),
            }
        }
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
        let tallies = [Kind::Blockquote, Kind::Item, Kind::TableRow, Kind::Paragraph].map(tally);
        let best = tallies.into_iter().min_by_key(|(_, signed, all)| Reverse(3 * signed + all));
        best.map_or((Kind::Paragraph, false), |(kind, signed, all)| (kind, 2 * signed > all))
    }

    pub(super) fn read(mut self, quotes: &mut Quotes) {
        self.split_authors();
        self.place_names();
        self.credit_headings();
        let (carrier, is_signed) = self.carrier();
        let headings: HashSet<&str> = (self.pieces.windows(2))
            .filter_map(|pair| match pair {
                [Piece::Heading(heading), Piece::Text(_)] => Some(&**heading),
                _ => None,
            })
            .collect();
        // A page's only heading is its title.
        let (has_sections, mut heading) = (headings.len() > 1, None);
        for piece in self.pieces {
            match piece {
                Piece::Heading(text) => heading = Some(text).filter(|_| has_sections),
                Piece::Text(entry) if entry.is_quote(carrier, is_signed) => {
                    quotes.add_folded(entry.place, &entry.quote, &entry.author);
                    quotes.file_under(heading.as_ref());
                }
                Piece::Text(entry) => {
                    quotes.add_stray(entry.place, "the text stands outside the page's quotes")
                }
                Piece::Name(..) => {}
            }
        }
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
