//! Tells which column of a table, or field of a JSON object, holds the quote and which the author.

use super::attribution::are_people;
use crate::diag::printable;

/// Columns that hold capitalised words, and no authors.
const OTHER_NAMES: [&str; 14] = [
    "book", "title", "work", "movie", "film", "show", "episode", "category", "topic", "theme",
    "genre", "tag", "country", "language",
];

/// Columns that may hold authors, but often hold something else.
const NAMES: [&str; 6] = ["name", "fullname", "nom", "nome", "nombre", "naam"];
const SOURCES: [&str; 2] = ["from", "source"];

/// The columns or fields that the user chose: each a name, or a number from 1.
#[derive(Clone, Debug, Default)]
pub(crate) struct Columns {
    pub(crate) quote: Option<String>,
    /// It may also be `headings` or `none`.
    pub(crate) author: Option<String>,
}

impl Columns {
    /// Whether headings and keys name the authors, if the user has said.
    pub(super) fn headings_are_authors(&self) -> Option<bool> {
        match self.author.as_deref()? {
            "headings" => Some(true),
            "none" => Some(false),
            _ => None,
        }
    }

    /// Whether the user chose a column of authors, which must then exist.
    pub(super) fn requires_author(&self) -> bool {
        self.author.is_some() && self.headings_are_authors().is_none()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Quote,
    Author,
}

impl Role {
    /// What such a column is usually called, in groups from the surest down.
    #[rustfmt::skip]
    fn usual_names(self) -> [&'static [&'static str]; 3] {
        match self {
            Self::Quote => [
                &["quote", "quotes", "quotation", "quotations", "quotetext", "quotationtext",
                  "thequote", "zitat", "cita", "citazione", "citacao", "citaat", "citat", "cytat"],
                &["text", "texte", "texto", "saying", "proverb", "aphorism", "highlight", "spruch"],
                &["content", "body", "phrase", "frase", "citation", "sentence", "passage",
                  "excerpt", "message", "line", "q"],
            ],
            Self::Author => [
                &["author", "authors", "authorname", "quoteauthor", "bookauthor", "auteur",
                  "autor", "autore", "autorin", "autrice", "autora", "verfasser"],
                &["speaker", "saidby", "by", "who", "attribution", "attributedto", "person",
                  "writer", "character"],
                &["a"],
            ],
        }
    }

    /// Whether a label is one of the surest names for this.
    pub(super) fn is_surely(self, label: &str) -> bool {
        label.len() < 20 && self.usual_names()[0].contains(&&*normalised(label))
    }

    /// The column that the user chose.
    pub(super) fn chosen(self, columns: &Columns) -> Option<&str> {
        match self {
            Self::Quote => columns.quote.as_deref(),
            Self::Author => columns.author.as_deref(),
        }
    }

    /// The one name that suits best. Two that suit as well as each other give `None`.
    pub(super) fn find(self, names: &[String], columns: &Columns) -> Option<usize> {
        let among = |wanted: &[&str]| -> Vec<usize> {
            (0..names.len()).filter(|index| wanted.contains(&names[*index].as_str())).collect()
        };
        let matches = match self.chosen(columns) {
            Some(chosen) => among(&[&normalised(chosen)]),
            None => self.usual_names().into_iter().map(among).find(|found| !found.is_empty())?,
        };
        matches.first().copied().filter(|_| matches.len() == 1)
    }

    /// Says that this column was not found, and how to choose it from among `names`.
    pub(super) fn unknown(self, names: &[String], columns: &Columns) -> String {
        const MOST_NAMED: usize = 30;
        let option = if self == Self::Quote { "--quote-column" } else { "--author-column" };
        let shown =
            |name: &String| format!("`{}`", printable(&name[..name.floor_char_boundary(40)]));
        let mut list: Vec<String> = names.iter().take(MOST_NAMED).map(shown).collect();
        list.extend((names.len() > MOST_NAMED).then(|| "...".to_owned()));
        let list = list.join(", ");
        match self.chosen(columns) {
            Some(chosen) => {
                format!("{option} {} is not one of its columns: {list}", printable(chosen))
            }
            None => format!(
                "cannot tell which column holds the quotes, of {list}; choose with {option}"
            ),
        }
    }
}

/// Whether a label is one of the surest names for a quote or an author.
pub(super) fn is_field_name(label: &str) -> bool {
    label.trim().eq_ignore_ascii_case("text")
        || Role::Quote.is_surely(label)
        || Role::Author.is_surely(label)
}

/// The one column, if any, that is likeliest to hold the authors, by its name and its first cells.
pub(super) fn guess_author(columns: &[(String, Vec<String>)]) -> Option<usize> {
    let rank = |(name, cells): &(String, Vec<String>)| {
        let name = normalised(name);
        let (is_name, is_source) = (NAMES.contains(&&*name), SOURCES.contains(&&*name));
        match are_people(cells.iter().map(String::as_str)) {
            _ if OTHER_NAMES.iter().any(|other| name.starts_with(other)) => 0,
            true => 3 + u8::from(is_name) - u8::from(is_source),
            false => u8::from(is_name || is_source),
        }
    };
    let ranks: Vec<u8> = columns.iter().map(rank).collect();
    let best = ranks.iter().max().filter(|best| **best > 0)?;
    ranks.iter().position(|rank| rank == best).filter(|at| !ranks[at + 1..].contains(best))
}

/// Makes `Quote Text`, `quote_text` and `quoteText` one name.
pub(super) fn normalised(name: &str) -> String {
    let name = deunicode::deunicode(&name[..name.floor_char_boundary(200)]);
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}
