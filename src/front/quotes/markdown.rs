//! Markdown: quotes in blockquotes, lists, tables or paragraphs, with or without front matter.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::attribution::{self, is_prose};
use super::collector::{Quotes, Unclear};
use super::columns::Role;
use super::fold::{fold, without_any_tags, without_page_markup};
use super::outline::{Kind, Outline};
use super::plain_text::File;
use super::{table, yaml};

/// The parser holds a tree of the whole page, which may take fifty times its size.
const LARGEST_PAGE: usize = 8 << 20;

pub(super) fn fits(file: &File<'_>) -> bool {
    let lines = || file.text.lines().map(str::trim).filter(|line| !line.is_empty());
    let is_table_rule = |line: &str| {
        line.contains('|') && line.contains("--") && line.chars().all(|c| "|-: ".contains(c))
    };
    let is_set_off = |line: &&str| {
        let starts = [">", "- ", "* ", "+ "];
        starts.iter().any(|start| line.strip_prefix(start).is_some_and(is_prose))
            && !attribution::is_signature(attribution::bare_name(line))
    };
    // The indented rest of a wrapped item is not other text.
    let mut in_item = false;
    let starts = file.text.lines().filter(move |line| {
        let is_rest = in_item && line.starts_with([' ', '\t']);
        in_item = is_rest || is_set_off(&line.trim());
        !is_rest
    });
    let has_signs = || {
        has_front_matter(file.text)
            || lines().any(is_table_rule)
            || 2 * lines().filter(is_set_off).count() > starts.filter(|l| is_prose(l)).count()
    };
    file.has_extension(&["md", "markdown", "mdx"])
        || (file.text.len() <= LARGEST_PAGE && has_signs())
}

/// Settings for a site generator, between two lines of dashes at the top of a page.
pub(super) fn has_front_matter(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim_end);
    let fence = lines.next().filter(|first| ["---", "+++"].contains(first));
    let is_setting =
        |line: &str| line.split_once([':', '=']).is_some_and(|(key, _)| !is_prose(key));
    fence.is_some()
        && lines.next().is_some_and(is_setting)
        && lines.take(60).any(|l| Some(l) == fence)
}

pub(super) fn read(file: &File<'_>, quotes: &mut Quotes) -> Result<(), Unclear> {
    if file.text.len() > LARGEST_PAGE {
        return Err(Unclear("a Markdown file may hold 8 MiB; divide it".into()));
    }
    let mut options =
        Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_STRIKETHROUGH;
    if has_front_matter(file.text) {
        options |= Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
            | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS;
    }
    let (mut page, mut unclear) = (Page::default(), None);
    let mut events = Parser::new_ext(file.text, options).into_offset_iter();
    while let Some((event, place)) = events.next() {
        match event {
            Event::Start(
                tag @ (Tag::MetadataBlock(_) | Tag::Image { .. } | Tag::FootnoteDefinition(_)),
            ) => {
                if matches!(tag, Tag::MetadataBlock(_)) && place.start == 0 {
                    let place = 0..file.text[place].trim_end().trim_end_matches('-').len();
                    let matter = File::new(&file.text[place], "yml", file.columns);
                    page.add_front_matter(&matter, quotes);
                }
                events.find(|(event, _)| *event == Event::End(tag.to_end()));
            }
            Event::Start(Tag::Table(_)) => {
                page.end_block();
                let rows = table_rows(&mut events);
                unclear = unclear.or(page.add_table(file, &rows, quotes).err());
            }
            _ => page.take(event, place.clone(), &file.text[place]),
        }
    }
    page.outline.read(quotes);
    unclear.filter(|_| quotes.set.puzzles.len() <= quotes.set.strays.len()).map_or(Ok(()), Err)
}

/// Reads to the end of a table, and gives each row as a line of tab-separated values.
fn table_rows<'a>(
    events: &mut impl Iterator<Item = (Event<'a>, Range<usize>)>,
) -> Vec<(Range<usize>, String)> {
    let (mut rows, mut cells, mut cell) = (Vec::new(), Vec::new(), String::new());
    for (event, place) in events {
        match event {
            Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => cell += &text,
            Event::End(TagEnd::TableCell) => {
                cells
                    .push(format!("\"{}\"", fold(&std::mem::take(&mut cell)).replace('"', "\"\"")));
            }
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => {
                rows.push((place, std::mem::take(&mut cells).join("\t") + "\n"));
            }
            Event::End(TagEnd::Table) => break,
            _ => {}
        }
    }
    rows
}

/// Turns the parser's events into the blocks of an [`Outline`].
#[derive(Default)]
struct Page {
    outline: Outline,
    /// The text of the block being read, with a line end at each break, and where it stands.
    text: String,
    place: Option<Range<usize>>,
    /// A block that is nothing but links, as in a table of contents, is passed over.
    has_unlinked_words: bool,
    in_link: bool,
    blockquotes: usize,
    lists: usize,
}

impl Page {
    fn take(&mut self, event: Event<'_>, place: Range<usize>, written: &str) {
        match event {
            Event::Text(text) | Event::Code(text) => self.push(&text, place),
            Event::Html(html) | Event::InlineHtml(html) => {
                self.push(&without_any_tags(&html), place)
            }
            Event::SoftBreak | Event::HardBreak => self.text.push('\n'),
            Event::Start(Tag::Link { .. }) => self.in_link = true,
            Event::End(TagEnd::Link) => self.in_link = false,
            Event::End(TagEnd::Heading(level)) => {
                // A quote may be set as a heading, or become one by a line of dashes beneath it.
                let text = fold(&without_page_markup(&self.text));
                let is_underlined = !written.trim_start().starts_with('#');
                let is_quote =
                    (text.contains('"') || text.ends_with('.') || self.text.contains('\n'))
                        && (is_underlined
                            || (is_prose(&text) && (text.starts_with('"') || text.ends_with('.'))))
                        && !attribution::is_signature(&text);
                if !is_quote {
                    self.text.clear();
                    self.outline.add_heading(&text, level as usize);
                }
                self.end_block();
            }
            // The paragraphs of one blockquote are one quote.
            Event::End(TagEnd::Paragraph) if self.blockquotes > 0 => self.text.push('\n'),
            Event::End(
                TagEnd::Paragraph | TagEnd::Item | TagEnd::CodeBlock | TagEnd::HtmlBlock,
            )
            | Event::Start(Tag::Heading { .. }) => self.end_block(),
            Event::Start(Tag::BlockQuote(_)) => self.nest(1, 0),
            Event::End(TagEnd::BlockQuote(_)) => self.nest(-1, 0),
            Event::Start(Tag::List(_)) => self.nest(0, 1),
            Event::End(TagEnd::List(_)) => self.nest(0, -1),
            _ => {}
        }
    }

    fn push(&mut self, text: &str, place: Range<usize>) {
        self.text += text;
        self.has_unlinked_words |= !self.in_link && text.contains(char::is_alphabetic);
        self.place.get_or_insert(place.clone()).end = place.end;
    }

    fn nest(&mut self, blockquotes: isize, lists: isize) {
        self.end_block();
        self.blockquotes = self.blockquotes.saturating_add_signed(blockquotes);
        self.lists = self.lists.saturating_add_signed(lists);
    }

    fn end_block(&mut self) {
        let text = std::mem::take(&mut self.text);
        let (title, text) = split_title(&text);
        let plain = |line| fold(&without_page_markup(line));
        let lines: Vec<String> = text.lines().map(plain).filter(|line| !line.is_empty()).collect();
        let has_unlinked_words = std::mem::take(&mut self.has_unlinked_words);
        let (Some(place), Some(first)) = (self.place.take(), lines.first()) else { return };
        let kind = match (self.blockquotes, self.lists) {
            (0, 0) => Kind::Paragraph,
            (0, 1) => Kind::Item,
            (0, _) => Kind::NestedItem,
            _ => Kind::Blockquote,
        };
        let is_nested_item = self.lists > 1 || (self.lists == 1 && self.blockquotes > 0);
        if is_nested_item && !attribution::ends_sentence(first) && self.outline.awaits_author() {
            self.outline.credit(place, &lines.join(" "));
        } else if has_unlinked_words || !is_prose(first) || first.starts_with(['"', '-']) {
            self.outline.add_block(place.clone(), kind, &lines);
            if attribution::is_person(&plain(title)) && self.outline.awaits_author() {
                self.outline.credit(place, &plain(title));
            }
        }
    }

    /// Takes the page's author, and any quotes that are kept there as YAML.
    fn add_front_matter(&mut self, matter: &File<'_>, quotes: &mut Quotes) {
        let field = |role: Role| {
            let mut fields = matter.text.lines().filter_map(|line| line.split_once([':', '=']));
            fields.find(|(name, _)| !name.starts_with([' ', '-']) && role.is_surely(name))
        };
        let author = field(Role::Author).map(|(_, name)| fold(&name.replace(['"', '[', ']'], "")));
        self.outline.author = author.filter(|name| !name.is_empty()).map(Into::into);
        let mut found = Quotes::default();
        if field(Role::Quote).is_some()
            && (yaml::read(matter, &mut found).is_err() || found.set.puzzles.is_empty())
        {
            let reason = "the front matter's quotes cannot be read as YAML";
            quotes.add_stray(0..matter.text.len(), reason);
        }
        found.settle_headings(matter.columns);
        self.add_records(found, |place| place, quotes);
    }

    /// Takes over what another reader found in a part of the page.
    fn add_records(
        &mut self,
        found: Quotes,
        place_of: impl Fn(Range<usize>) -> Range<usize>,
        quotes: &mut Quotes,
    ) {
        for (puzzle, place) in found.set.puzzles.iter().zip(&found.set.places) {
            let place = place_of(place.range());
            self.outline.add_entry(place, Kind::Record, &puzzle.quote, &puzzle.author);
        }
        for (place, reason) in found.set.strays {
            quotes.add_stray(place_of(place.range()), reason);
        }
        let unplaced = found.diagnostics.into_iter().filter(|note| note.labels.is_empty());
        quotes.diagnostics.extend(unplaced);
    }

    /// The table reader chooses the columns, as it does for a CSV file.
    fn add_table(
        &mut self,
        file: &File<'_>,
        rows: &[(Range<usize>, String)],
        quotes: &mut Quotes,
    ) -> Result<(), Unclear> {
        let (mut text, mut starts, mut table) = (String::new(), Vec::new(), Quotes::default());
        for (_, row) in rows {
            starts.push(text.len());
            text += row;
        }
        let place_of = |at: usize| rows[starts.partition_point(|start| *start <= at) - 1].0.clone();
        let read = table::read(&File::new(&text, "tsv", file.columns), &mut table);
        if let (Err(_), Some((header, _))) = (&read, rows.first()) {
            quotes.add_stray(header.clone(), "no column of the table is known to hold quotes");
        }
        self.add_records(table, |place| place_of(place.start), quotes);
        read
    }
}

/// Parts a block from the title on its first line, as in `[!quote] Name` or `{% blockquote Name %}`.
fn split_title(block: &str) -> (&str, &str) {
    let (first, rest) = block.trim_start().split_once('\n').unwrap_or((block, ""));
    let callout = first.strip_prefix("[!").and_then(|line| line.split_once(']'));
    let tag = first.strip_prefix("{% blockquote").and_then(|line| line.strip_suffix("%}"));
    match callout.map(|(_, title)| title.trim_start_matches(['-', '+'])).or(tag) {
        Some(title) if !is_prose(title) || attribution::is_signature(title.trim()) => (title, rest),
        _ => ("", block),
    }
}
