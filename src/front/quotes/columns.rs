//! Tells which column of a table, or field of a JSON object, holds the quote and which the author.

use super::{QuoteOptions, UnknownColumn};
use crate::diag::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Quote,
    Author,
}

impl Role {
    /// In groups, from the surest down.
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
                  "autor", "autore", "verfasser"],
                &["speaker", "saidby", "by", "who", "attribution", "attributedto", "person",
                  "writer", "character"],
                &["name", "fullname", "from", "source", "a"],
            ],
        }
    }

    /// The column that the user chose.
    pub(super) fn chosen(self, options: &QuoteOptions) -> Option<&str> {
        match self {
            Self::Quote => options.quote_column.as_deref(),
            Self::Author => options.author_column.as_deref(),
        }
    }

    /// The one name that suits best. Two that suit as well as each other give `None`.
    pub(super) fn find(self, names: &[String], options: &QuoteOptions) -> Option<usize> {
        let among = |wanted: &[&str]| -> Vec<usize> {
            (0..names.len()).filter(|index| wanted.contains(&names[*index].as_str())).collect()
        };
        let matches = match self.chosen(options) {
            Some(chosen) => among(&[&normalised(chosen)]),
            None => self.usual_names().into_iter().map(among).find(|found| !found.is_empty())?,
        };
        matches.first().copied().filter(|_| matches.len() == 1)
    }

    /// `names` are the columns as they should be shown.
    pub(super) fn unknown(self, names: &[String], options: &QuoteOptions) -> UnknownColumn {
        const MOST_NAMED: usize = 30;
        let option = if self == Self::Quote { "--quote-column" } else { "--author-column" };
        let shown =
            |name: &String| format!("`{}`", printable(&name[..name.floor_char_boundary(40)]));
        let mut list: Vec<String> = names.iter().take(MOST_NAMED).map(shown).collect();
        list.extend((names.len() > MOST_NAMED).then(|| "...".to_owned()));
        let list = list.join(", ");
        UnknownColumn(match self.chosen(options) {
            Some(chosen) => {
                format!("{option} {} is not one of its columns: {list}", printable(chosen))
            }
            None => format!(
                "cannot tell which column holds the quotes, of {list}; choose with {option}"
            ),
        })
    }
}

/// Makes `Quote Text`, `quote_text` and `quoteText` one name.
pub(super) fn normalised(name: &str) -> String {
    let name = deunicode::deunicode(&name[..name.floor_char_boundary(200)]);
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}
