//! Tables with commas, semicolons, tabs or bars between their cells.

use std::borrow::Cow;
use std::ops::Range;

use csv::{ReaderBuilder, StringRecord};

use super::attribution::{Leniency, ends_sentence, is_prose};
use super::collector::{Quotes, Unclear};
use super::columns::{Columns, Role, guess_author, normalised};
use super::fold::fold;
use super::plain_text::File;
use super::stretches::trimmed;
use crate::diag::Diagnostic;

/// Those that prose is least likely to hold come first.
const SEPARATORS: [u8; 4] = [b'\t', b'|', b';', b','];
/// The layout is judged by this many rows, from this many bytes.
const SAMPLE: (usize, usize) = (40, 1 << 16);
/// A title and a few remarks may stand above the header.
const LAST_HEADER_ROW: usize = 10;
/// What programs export for a cell that has no value.
const NO_VALUE: [&str; 7] = ["NULL", "null", "NaN", "nan", "N/A", "n/a", "#N/A"];

struct Row {
    place: Range<usize>,
    cells: StringRecord,
}

impl Row {
    fn cell(&self, column: usize) -> &str {
        let cell = self.cells.get(column).unwrap_or_default().trim();
        if NO_VALUE.contains(&cell) { "" } else { cell }
    }

    /// A row of dashes, as may stand under the header.
    fn is_rule(&self) -> bool {
        self.cells.as_slice().chars().all(|c| matches!(c, '-' | ':' | ' '))
    }

    /// Without the empty cells at its end.
    fn width(&self) -> usize {
        (0..self.cells.len()).rfind(|column| !self.cell(*column).is_empty()).map_or(0, |c| c + 1)
    }

    fn names(&self) -> Vec<String> {
        self.cells.iter().take(self.width()).map(normalised).collect()
    }

    fn could_be_header(&self) -> bool {
        self.cells.iter().all(|cell| !is_prose(cell))
    }
}

/// The rows that have anything in them.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator);
    let mut reader = builder.from_reader(std::io::Cursor::new(with_tight_marks(text, separator)));
    let next = move || {
        let (start, mut cells) = (reader.position().byte() as usize, StringRecord::new());
        // Neither reading from memory nor cutting UTF-8 at ASCII can fail.
        reader.read_record(&mut cells).ok().filter(|more| *more)?;
        Some(Row { place: trimmed(text, start..reader.position().byte() as usize), cells })
    };
    std::iter::from_fn(next).filter(|row| row.width() > 0 && !row.is_rule())
}

/// People type a space before a cell's opening mark, where it would be taken for part of the
/// text. The mark and the space change places, so that no offset moves.
fn with_tight_marks(text: &str, separator: u8) -> Cow<'_, [u8]> {
    let mut bytes = Cow::Borrowed(text.as_bytes());
    let mut is_open = false;
    for at in memchr::memchr_iter(b'"', text.as_bytes()) {
        let start = text[..at].trim_end_matches(' ').len();
        let before = text.as_bytes()[..start].last().copied().unwrap_or(b'\n');
        let starts_cell = before == separator || before == b'\n';
        if !is_open && starts_cell && start < at {
            bytes.to_mut().swap(start, at);
        }
        is_open = !is_open && (starts_cell || (before == b'"' && start == at));
    }
    bytes
}

/// The first rows, cut at one separator.
struct Sample {
    separator: u8,
    rows: Vec<Row>,
}

impl Sample {
    /// One for each separator, the one that cuts most rows alike first.
    fn all(text: &str) -> [Self; SEPARATORS.len()] {
        let start = &text[..text.floor_char_boundary(SAMPLE.1)];
        let sample = |separator| {
            let is_hint = |row: &Row| text[row.place.clone()].starts_with("sep=");
            let rows = rows(start, separator).skip_while(is_hint).take(SAMPLE.0).collect();
            Self { separator, rows }
        };
        let mut samples = SEPARATORS.map(sample);
        samples.sort_by_key(|sample| std::cmp::Reverse(sample.usual_length().0));
        samples
    }

    /// How many rows have the commonest number of cells, above one, and that number.
    fn usual_length(&self) -> (usize, usize) {
        let lengths = || self.rows.iter().map(|row| row.cells.len()).filter(|length| *length > 1);
        let counted = lengths().map(|length| (lengths().filter(|l| *l == length).count(), length));
        counted.max().unwrap_or((0, 1))
    }

    /// The row that names a column of quotes. A lone word above a wider table is its title.
    fn known_header(&self, columns: &Columns) -> Option<&Row> {
        let candidates = self.rows.iter().take(LAST_HEADER_ROW).filter(|row| row.could_be_header());
        candidates
            .filter(|row| row.width() > 1)
            .find(|row| Role::Quote.find(&row.names(), columns).is_some())
    }

    /// The first row that is as long as most, if it is not itself a quote.
    fn other_header(&self) -> Option<&Row> {
        let length = self.usual_length().1;
        let is_full = |row: &&Row| row.cells.len() == length && row.width() >= length.min(2);
        self.rows.iter().find(is_full).filter(|row| row.could_be_header())
    }

    /// The columns in which at least half of the rows pass a test.
    fn columns_where(&self, test: impl Fn(&str) -> bool) -> Vec<usize> {
        let passing = |column| self.rows.iter().filter(|row| test(row.cell(column))).count();
        (0..self.usual_length().1)
            .filter(|column| 2 * passing(*column) >= self.rows.len())
            .collect()
    }
}

pub(super) fn fits(file: &File<'_>) -> bool {
    let is_called_table = file.has_extension(&["csv", "tsv"]);
    // A row such as `"Quote",Name` looks like a line with an author.
    let has_authors = || {
        let survey = file.plain().1;
        2 * (survey.with_author + 2 * survey.dashed_names) > survey.lines
    };
    has_known_header(file)
        || is_exported(file.text, is_called_table)
        || ((is_called_table || is_regular(file.text)) && !has_authors())
}

pub(super) fn has_known_header(file: &File<'_>) -> bool {
    Sample::all(file.text).iter().any(|sample| sample.known_header(file.columns).is_some())
}

/// Whether the first lines are all cut alike, in a way that sentences would not be by chance.
fn is_regular(text: &str) -> bool {
    let [sample, ..] = Sample::all(text);
    let count = sample.usual_length().0;
    let (before, after) = ([sample.separator, b'"'], [b'"', sample.separator]);
    let pairs = |row: &Row| text.as_bytes()[row.place.clone()].windows(2);
    let has_marks = |row: &Row| pairs(row).any(|pair| pair == before || pair == after);
    let is_deliberate = matches!(sample.separator, b'\t' | b'|')
        || sample.other_header().is_some_and(|row| !ends_sentence(&text[row.place.clone()]))
        || sample.rows.iter().all(has_marks);
    count >= 2 && count == sample.rows.len() && is_deliberate
}

/// Whether most rows are cut alike, and as a program would cut them: with no space after the
/// separator, or in a file that is called a table and has no dashes before its authors.
fn is_exported(text: &str, is_called_table: bool) -> bool {
    let [sample, ..] = Sample::all(text);
    let length = sample.usual_length().1;
    let is_cut = |row: &&Row| {
        let later = || row.cells.iter().skip(1);
        let is_tight = later().any(|cell| cell.starts_with(char::is_alphabetic))
            && !later().any(|cell| cell.starts_with(' '));
        let has_dash = later().any(|cell| cell.contains(" -") || cell.contains(['–', '—', '~']));
        row.cells.len() == length
            && !row.cell(0).is_empty()
            && (is_tight || (is_called_table && !has_dash))
    };
    let count = sample.rows.iter().filter(is_cut).count();
    length > 1 && count >= 2 && 3 * count >= 2 * sample.rows.len()
}

struct Layout {
    /// NUL for a single column, whose commas are text. Decoded text has no NUL in it.
    separator: u8,
    /// Where the rows of quotes begin.
    start: usize,
    width: usize,
    quote: usize,
    /// A name may be spread over two columns.
    author: Vec<usize>,
    /// The name of the authors' column, if only its cells showed it to be that.
    guessed_author: Option<String>,
}

impl Layout {
    fn of(text: &str, columns: &Columns) -> Result<Self, Unclear> {
        let samples = Sample::all(text);
        let known = samples.iter().find_map(|sample| Some((sample, sample.known_header(columns)?)));
        let sample = known.map_or(&samples[0], |(sample, _)| sample);
        let first = sample.rows.first();
        let lone = first.filter(|row| row.cells.len() == 1 && sample.other_header().is_none());
        let lone = lone.filter(|row| Role::Quote.find(&row.names(), columns).is_some());
        let header = known.map(|(_, row)| row).or(lone).or_else(|| sample.other_header());
        let width = header.map_or(sample.usual_length().1, |row| row.cells.len());
        let names = header.map(Row::names).unwrap_or_default();

        let column = |role: Role| {
            let number = role.chosen(columns).and_then(|chosen| chosen.parse::<usize>().ok());
            let numbered = number.filter(|number| (1..=width).contains(number)).map(|n| n - 1);
            role.find(&names, columns).or(numbered)
        };
        let unknown = |role: Role| {
            let shown: Vec<String> = match header {
                Some(row) => (0..row.width()).map(|column| row.cell(column).to_owned()).collect(),
                None => (1..=width).map(|number| number.to_string()).collect(),
            };
            Unclear(role.unknown(&shown, columns))
        };
        // With no names to go by, a column is told by being the only one of its kind.
        let only = |role: Role, found: Vec<usize>| match found[..] {
            [column] if header.is_none() && role.chosen(columns).is_none() => Some(column),
            _ => None,
        };
        let prose = || only(Role::Quote, sample.columns_where(|cell| width == 1 || is_prose(cell)));
        let quote = column(Role::Quote).or_else(prose).ok_or_else(|| unknown(Role::Quote))?;
        let mut worded = sample.columns_where(|cell| cell.contains(char::is_alphabetic));
        worded.retain(|column| *column != quote);
        let mut author = match column(Role::Author).or_else(|| only(Role::Author, worded.clone())) {
            Some(column) => Vec::from_iter((column != quote).then_some(column)),
            None if columns.requires_author() => return Err(unknown(Role::Author)),
            None if columns.author.is_some() => Vec::new(),
            None => (["firstname", "lastname", "surname"].iter())
                .filter_map(|part| names.iter().position(|name| name.ends_with(part)))
                .collect(),
        };
        let start = header.map_or(first.map_or(0, |row| row.place.start), |row| row.place.end);
        let title =
            |column: usize| header.map_or((column + 1).to_string(), |row| row.cell(column).into());
        let cells = |column: &usize| {
            let below = sample.rows.iter().filter(|row| row.place.start >= start);
            (title(*column), below.map(|row| fold(row.cell(*column))).collect())
        };
        let guess = guess_author(&worded.iter().map(cells).collect::<Vec<_>>())
            .filter(|_| author.is_empty() && columns.author.is_none())
            .map(|at| worded[at]);
        let guessed_author = guess.map(title);
        author.extend(guess);
        let separator = if width > 1 { sample.separator } else { 0 };
        Ok(Self { separator, start, width, quote, author, guessed_author })
    }
}

pub(super) fn read(file: &File<'_>, quotes: &mut Quotes) -> Result<(), Unclear> {
    let (text, layout) = (file.text, Layout::of(file.text, file.columns)?);
    for row in rows(text, layout.separator).filter(|row| row.place.start >= layout.start) {
        let (written, quote) = (&text[row.place.clone()], row.cell(layout.quote));
        let author: Vec<&str> = layout.author.iter().map(|column| row.cell(*column)).collect();
        let place = row.place.clone();
        if written.contains('\n') && written.matches('"').count() % 2 == 1 {
            let message = "a quotation mark in this row is not closed, so it runs on into the next";
            let fault = Diagnostic::error("bad-table", message).at(place, "");
            quotes.diagnostics.push(fault.with_note("inside a cell, a mark is written twice"));
            break;
        } else if row.width() > layout.width {
            let reason =
                "the row has too many cells; put marks around text that holds the separator";
            quotes.add_stray(place, reason);
        } else if quote.is_empty() {
            quotes.add_stray(place, "the row's cell for the quote is empty");
        } else if author.is_empty() {
            quotes.add_joined(place, quote, Leniency::Expected);
        } else {
            quotes.add(place, quote, &author.join(" "));
        }
    }
    let lacks_authors =
        layout.author.is_empty() && layout.width > 1 && file.columns.author.is_none();
    if lacks_authors || layout.guessed_author.is_some() {
        quotes.note_author_column(layout.guessed_author.as_deref());
    }
    Ok(())
}
