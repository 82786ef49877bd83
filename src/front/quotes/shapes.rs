//! The table of the shapes that a file of quotes may have.

use super::collector::{Quotes, Unclear};
use super::plain_text::File;
use super::{
    author_first, fortune, json, kindle, labelled, markdown, paragraphs, table, wikiquote, yaml,
};
use crate::ir::PuzzleSet;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    name: &'static str,
    /// What reports call a file of this shape, without an article.
    pub(crate) description: &'static str,
    fits: fn(&File<'_>) -> bool,
    pub(super) read: fn(&File<'_>, &mut Quotes) -> Result<(), Unclear>,
    family: Family,
}

/// What a shape's syntax alone says about a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Family {
    /// It is used for quotes and little else.
    OnlyQuotes,
    /// Named fields, which may hold anything.
    Records,
    /// A marked-up page, which may be about anything.
    Page,
    /// It has no syntax, so it would accept any text.
    PlainText,
}

impl Shape {
    /// A file has the first shape that fits it, so those with the surest signs come first.
    #[rustfmt::skip]
    pub(crate) const ALL: [Self; 13] = {
        use Family::*;
        [
            Self::new("json", "JSON file of quotes", json::fits, json::read, Records),
            Self::new("kindle", "Kindle clippings file", kindle::fits, kindle::read, OnlyQuotes),
            Self::new("fortune", "fortune file", fortune::fits, fortune::read, OnlyQuotes),
            Self::new("yaml", "YAML file of quotes", yaml::fits, yaml::read, Records),
            Self::new("labelled", "list of labelled quotes and authors", labelled::fits, labelled::read, Records),
            Self::new("wikiquote", "Wikiquote page", wikiquote::fits, wikiquote::read, Page),
            Self::new("markdown", "Markdown page of quotes", markdown::fits, markdown::read, Page),
            Self::new("csv", "table of quotes", table::fits, table::read, Records),
            Self::new("author-first", "list of quotes, each after its author", author_first::fits, author_first::read, PlainText),
            Self::new("pasted", "page of text with quotes in quotation marks", paragraphs::fits_pasted, paragraphs::read_pasted, PlainText),
            Self::new("cipher", "list of quotes in Cipher's form", paragraphs::fits, paragraphs::read, PlainText),
            Self::new("lines", "list of quotes, one a line", |_| true, paragraphs::read_lines, PlainText),
            Self::CPZ,
        ]
    };
    /// Here only so that `--from` can name it. `front::cpz` reads it.
    pub(crate) const CPZ: Self =
        Self::new("cpz", "Cipher puzzle file", |_| false, |_, _| Ok(()), Family::OnlyQuotes);

    const fn new(
        name: &'static str,
        description: &'static str,
        fits: fn(&File<'_>) -> bool,
        read: fn(&File<'_>, &mut Quotes) -> Result<(), Unclear>,
        family: Family,
    ) -> Self {
        Self { name, description, fits, read, family }
    }

    pub(super) fn of(file: &File<'_>) -> Self {
        Self::ALL.into_iter().find(|shape| (shape.fits)(file)).expect("`lines` fits any file")
    }

    /// The name that `--from` takes.
    pub(crate) fn name(self) -> &'static str {
        self.name
    }

    pub(super) fn is_free_text(self) -> bool {
        matches!(self.family, Family::Page | Family::PlainText)
    }

    pub(super) fn has_place_for_authors(self) -> bool {
        self.family == Family::OnlyQuotes
    }

    /// Whether what was read shows a file to hold quotes, when nobody has said that it does.
    pub(super) fn is_convincing(self, text: &str, set: &PuzzleSet) -> bool {
        let with_author = set.puzzles.iter().filter(|puzzle| !puzzle.author.is_empty()).count();
        let has_authors = with_author > 0 && 3 * with_author >= set.puzzles.len();
        let start = &text[..text.floor_char_boundary(512)];
        match self.family {
            Family::OnlyQuotes => !fortune::is_commented_program(text),
            Family::Records => has_authors || start.to_ascii_lowercase().contains("quot"),
            Family::Page | Family::PlainText => has_authors && with_author >= set.strays.len(),
        }
    }
}

impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}
