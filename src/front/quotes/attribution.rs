//! Finds where a quote ends and its author begins, in text that has been through `fold`.

use super::columns::is_field_name;

/// What may be taken for an author.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Leniency {
    /// The shape has its own place for authors, so only a dash and a plain name count.
    Unexpected,
    /// This is where the shape keeps them, but most quotes of this file have none. So what
    /// follows a dash must plainly be a name.
    Possible,
    /// Most quotes of this file end in an author.
    Expected,
}

impl Leniency {
    /// For a file in which `signed` of `all` quotes plainly end in a name.
    pub(super) fn for_share(signed: usize, all: usize) -> Self {
        if 2 * signed >= all { Self::Expected } else { Self::Possible }
    }
}

const DASHES: [char; 5] = ['-', '~', '–', '—', '―'];
const PARTICLES: [&str; 19] = [
    "and", "&", "of", "the", "de", "da", "di", "du", "del", "della", "la", "le", "van", "von",
    "der", "den", "ibn", "et", "al.",
];
/// Words that go on with a sentence, and so start no attribution.
const SENTENCE_WORDS: [&str; 20] = [
    "and", "but", "or", "so", "not", "then", "if", "it", "it's", "i", "you", "we", "that", "this",
    "just", "because", "unless", "until", "even", "always",
];
/// Capitalised words that make a heading a title or a topic, and not a person.
const TITLE_WORDS: [&str; 14] = [
    "Quote",
    "Quotes",
    "Quotations",
    "Sayings",
    "Proverbs",
    "My",
    "The",
    "On",
    "About",
    "Life",
    "Love",
    "Work",
    "Wisdom",
    "Success",
];
const MOST_NAME_WORDS: usize = 8;
/// Only this much of the end of a text is searched, which keeps the work linear.
const LONGEST_ATTRIBUTION: usize = 300;

pub(super) fn starts_with_dash(line: &str) -> bool {
    line.trim_start().starts_with(DASHES) && line.contains(char::is_alphanumeric)
}

pub(super) fn ends_sentence(text: &str) -> bool {
    text.ends_with(['.', '!', '?', '"', '\''])
}

/// Gives the quote and the attribution, if the text ends in one.
pub(super) fn split(text: &str, leniency: Leniency) -> Option<(&str, &str)> {
    if leniency == Leniency::Unexpected {
        return after_dash(text, leniency);
    }
    (text.starts_with('"').then(|| after_closing_mark(text)).flatten())
        .or_else(|| after_dash(text, leniency))
        .or_else(|| after_closing_mark(text))
        .or_else(|| after_single_mark(text))
        .or_else(|| in_brackets(text))
}

/// As [`split`], but a text with no attribution is all quote.
pub(super) fn parts(text: &str, leniency: Leniency) -> (&str, &str) {
    split(text, leniency).unwrap_or((text, ""))
}

/// Whether a text is a whole sentence with a dash and a plain name after it.
pub(super) fn is_signed_sentence(text: &str) -> bool {
    split(text, Leniency::Unexpected).is_some_and(|(quote, _)| ends_sentence(quote))
}

/// `"Quote." Name`, with or without a dash or brackets.
fn after_closing_mark(text: &str) -> Option<(&str, &str)> {
    // One mark alone closes a quote that has lost its first.
    let is_alone = text.matches('"').count() == 1;
    let closing = text.match_indices('"').skip(usize::from(!is_alone)).step_by(2);
    let splits = closing.map(|(at, _)| text.split_at(at + 1));
    splits.filter(|(_, rest)| rest.len() <= LONGEST_ATTRIBUTION).find(|(quote, rest)| {
        let rest = rest.trim_start_matches([' ', ',']);
        let name = bare_name(rest);
        let is_author = match rest.starts_with(['-', '~', '(']) {
            true => is_name(name) || is_label(name),
            false => is_name(name) || (name.starts_with(char::is_uppercase) && is_label(name)),
        };
        quote.len() > 1 && (is_alone || quote.starts_with('"')) && (is_author || is_nameless(name))
    })
}

/// `'Quote.' Name`
fn after_single_mark(text: &str) -> Option<(&str, &str)> {
    let (quote, name) = text.split_at(text.rfind("' ")? + 1);
    (inside_single_marks(quote).is_some() && is_plain_name(name.trim())).then_some((quote, name))
}

/// Apostrophes look the same, so only marks around whole sentences count.
fn inside_single_marks(quote: &str) -> Option<&str> {
    let inside = quote.strip_prefix('\'')?.strip_suffix('\'')?;
    (inside.ends_with(['.', '!', '?']) && !inside.contains(" '")).then_some(inside)
}

/// The first dash that follows a whole sentence, or else the last of all.
fn after_dash(text: &str, leniency: Leniency) -> Option<(&str, &str)> {
    let is_expected = leniency == Leniency::Expected;
    let start = text.floor_char_boundary(text.len().saturating_sub(LONGEST_ATTRIBUTION));
    let mut splits = text[start..].match_indices(['-', '~']).filter_map(|(at, _)| {
        let (before, rest) = text.split_at(start + at);
        let is_long = rest.starts_with("--");
        let is_apart = before.ends_with(' ') || before.ends_with(['.', '!', '?', '"']);
        let follows_initial = before.rsplit([' ', '.']).nth(1).is_some_and(|word| word.len() == 1)
            && before.ends_with('.');
        let may_be_short = leniency != Leniency::Unexpected || ends_sentence(before.trim_end());
        let is_dash = is_long || (may_be_short && is_apart && !follows_initial);
        (is_dash && !before.ends_with('-') && !before.is_empty()).then(|| (before.trim_end(), rest))
    });
    let after_sentence = splits.clone().find(|(quote, rest)| {
        let name = bare_name(rest);
        let may_be_label = leniency != Leniency::Unexpected
            && (is_expected || name.starts_with(char::is_uppercase))
            && !name.contains(" - ")
            && !name.contains(['~', '!', '?']);
        ends_sentence(quote) && (is_name(name) || (may_be_label && is_label(name)))
    });
    after_sentence.or_else(|| {
        let (quote, rest) = splits.next_back()?;
        let name = bare_name(rest);
        // "There is one cure -- Time." is a whole sentence, and so may any be that is in capitals.
        let goes_on = ends_sentence(name)
            && !name.contains(',')
            && !(is_expected && name.contains(' ') && name.contains(char::is_lowercase));
        let is_short_label = is_expected
            && is_label(name)
            && name.split(' ').count() <= 3
            && (name.starts_with(char::is_uppercase) || is_nameless(name));
        (!goes_on && (is_name(name) || is_short_label)).then_some((quote, rest))
    })
}

/// `Quote. (Name)`
fn in_brackets(text: &str) -> Option<(&str, &str)> {
    let (quote, name) = text.strip_suffix(')')?.rsplit_once('(')?;
    (ends_sentence(quote.trim_end()) && is_name(name)).then_some((quote.trim_end(), name))
}

/// Gives the quote and what may be a name, after any mark. Only a file's habit can confirm it.
pub(super) fn split_loosely(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_end_matches([']', '*', '_']);
    let start = text.floor_char_boundary(text.len().saturating_sub(LONGEST_ATTRIBUTION / 3));
    text[start..].match_indices(|c| "([/:|-~*_.!?".contains(c)).find_map(|(at, mark)| {
        let (before, name) = text.split_at(start + at + 1);
        let (quote, name) =
            (before.trim_end_matches(|c| "([/:|-~*_ ".contains(c)), bare_name(name));
        let is_plain_word = |word| !SENTENCE_WORDS.contains(&word) && !PARTICLES.contains(&word);
        let is_short = mark == "-" && before.ends_with(" -") && name.split(' ').nth(3).is_none();
        let is_author = (quote.contains(char::is_lowercase) && lone_name(name).is_some())
            || (is_short && is_label(name) && name.split(' ').all(is_plain_word));
        let spans_sentences = name.split(' ').any(|word| word.len() > 4 && word.ends_with('.'));
        (is_author && !spans_sentences && quote.split(' ').nth(2).is_some())
            .then_some((quote, name))
    })
}

/// Whether a quote starts with a short label, or ends unfinished in capitalised words.
pub(super) fn may_hold_name(quote: &str) -> bool {
    let label = quote.split_once([':', ')', ']', '|']).map(|(label, _)| label);
    label.is_some_and(|label| label.split(' ').nth(3).is_none())
        || (!ends_sentence(quote) && quote.rsplit(' ').take(2).all(is_plain_name))
}

/// Whether it starts with a few capitalised words, after which a source may follow.
fn is_name(text: &str) -> bool {
    let name = text.split([',', '(', '"', '[', '<']).next().unwrap_or_default();
    let before = |name, link| str::split(name, link).next().unwrap_or_default();
    let name = [" in ", " - ", " -- "].into_iter().fold(name, before).trim_end();
    let is_capitalised = |word: &str| word.contains(char::is_uppercase);
    name.starts_with(char::is_uppercase)
        && !name.ends_with(['!', '?'])
        && (name.len() > 1 || text.len() == 1)
        && name.split(' ').count() <= MOST_NAME_WORDS
        && name.split(' ').all(|word| is_capitalised(word) || PARTICLES.contains(&word))
}

/// Whether it is a name and nothing else, so that it needs no dash to be known as one.
fn is_plain_name(text: &str) -> bool {
    let is_part = |word: &str| word.starts_with(char::is_uppercase) || PARTICLES.contains(&word);
    // In capitals, any words look like a name.
    text.starts_with(char::is_uppercase)
        && text.contains(char::is_lowercase)
        && (text.ends_with(char::is_alphabetic) || text.ends_with(" Jr.") || text.ends_with(" Sr."))
        && text.split(' ').nth(MOST_NAME_WORDS).is_none()
        && text.split(' ').all(is_part)
}

/// Whether it is words that make no sentence, as in `old sailors' saying`.
fn is_label(text: &str) -> bool {
    let first = text.split(' ').next().unwrap_or_default();
    text.contains(char::is_alphabetic)
        && !ends_sentence(text)
        && !SENTENCE_WORDS.iter().any(|word| word.eq_ignore_ascii_case(first))
}

fn is_nameless(text: &str) -> bool {
    ["anon", "anonymous", "unknown", "proverb", "saying"]
        .contains(&text.rsplit(' ').next().unwrap_or_default())
}

/// Whether a line is a name, perhaps with a source, and so needs no dash to be known as one.
pub(super) fn is_signature(text: &str) -> bool {
    let (name, source) = text.split_once([',', '(']).unwrap_or((text, ""));
    // One capitalised word and a comma start many a sentence, so the rest must look like a title.
    let starts_title = |word: &str| word.starts_with(|c: char| c.is_uppercase() || c.is_numeric());
    let is_title = starts_title(source.trim_start())
        && !source.trim_start().starts_with("I ")
        && source.rsplit(' ').next().is_some_and(starts_title);
    let has_source = (name.trim_end().contains(' ') || is_title)
        && is_plain_name(name.trim_end())
        && (!text.ends_with(['.', '!', '?']) || source == " Jr.");
    let is_tradition = text.starts_with(char::is_uppercase)
        && is_nameless(text)
        && text.split(' ').nth(3).is_none();
    is_plain_name(text) || is_tradition || (has_source && text.len() <= LONGEST_ATTRIBUTION / 3)
}

/// Makes a signature of `by Name`, `(Name)`, `[Name]`, `NAME` and `Name said:`. A final colon stays.
pub(super) fn lone_name(line: &str) -> Option<String> {
    let (name, colon) = line.strip_suffix(':').map_or((line, ""), |name| (without_verb(name), ":"));
    let name = name.strip_prefix('[').and_then(|name| name.strip_suffix(']')).unwrap_or(name);
    let mut name = bare_name(name.strip_prefix("By ").unwrap_or(name)).to_owned();
    if !name.contains(char::is_lowercase) && name.split(' ').nth(3).is_none() {
        let words = name.split(' ').filter_map(|word| word.split_at_checked(1));
        let capitalised = words.map(|(first, rest)| [first, &rest.to_lowercase()].concat());
        name = capitalised.collect::<Vec<_>>().join(" ");
    }
    (is_signature(&name) && !starts_with_dash(line) && !line.ends_with(',')).then(|| name + colon)
}

fn without_verb(name: &str) -> &str {
    let verbs = [" once said", " once wrote", " said", " says", " wrote", " writes"];
    verbs.iter().find_map(|verb| name.strip_suffix(verb)).unwrap_or(name)
}

/// Whether it is a signature with none of the words of a title.
pub(super) fn is_person(label: &str) -> bool {
    label.len() <= LONGEST_ATTRIBUTION
        && is_signature(label)
        && !label.split(' ').any(|word| TITLE_WORDS.contains(&word))
}

pub(super) fn is_full_name(label: &str) -> bool {
    is_person(label) && label.contains(' ')
}

/// Whether some headings or cells name people, and not topics or books: at least half of them are
/// full names.
pub(super) fn are_people<'a>(labels: impl Iterator<Item = &'a str>) -> bool {
    let (names, all) = labels
        .fold((0, 0), |(names, all), label| (names + usize::from(is_full_name(label)), all + 1));
    names > 0 && 2 * names >= all
}

/// Whether a text is long or finished enough to be a quote, and not a name or a title.
pub(super) fn is_prose(text: &str) -> bool {
    let (words, text) = (text.split_whitespace().take(6).count(), text.trim_end());
    words > 5 || (words > 2 && ends_sentence(text) && !text.ends_with('?'))
}

/// Gives the name and the quote of `Name: Quote`, `Name - Quote`, `[Name] Quote` or `Name "Quote"`.
pub(super) fn split_leading(text: &str) -> Option<(&str, &str)> {
    let start = &text[..text.floor_char_boundary(LONGEST_ATTRIBUTION / 3)];
    let end =
        [":", " -", "--", " ~", " \"", "]"].iter().filter_map(|mark| start.find(mark)).min()?;
    let name = without_verb(text[..end].trim_start_matches('[').trim_end_matches([',', ' ']));
    let quote = text[end..].trim_start_matches([':', '-', '~', ']', ' ']);
    let is_sure = is_full_name(name) && text[end..].starts_with(':');
    let is_quote = (is_sure || quote.starts_with(|c: char| c.is_uppercase() || "\"'".contains(c)))
        && quote.split(' ').nth(2).is_some()
        && !is_signature(quote);
    let is_name =
        is_signature(name) || (quote.contains(char::is_lowercase) && lone_name(name).is_some());
    (is_name && !is_field_name(name) && is_quote).then_some((name, quote))
}

/// Joins an author's line and the lines of source beneath it.
pub(super) fn joined_credit<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.fold(String::new(), |credit, line| {
        let starts_source = credit.ends_with(char::is_alphanumeric)
            && !line.starts_with(|c: char| c.is_lowercase() || c == '(');
        let gap = if starts_source { ", " } else { " " };
        if credit.is_empty() { line.to_owned() } else { credit + gap + line }
    })
}

/// An attribution without the dashes or brackets around it.
pub(super) fn bare_name(text: &str) -> &str {
    let name = text.trim_matches(|c: char| DASHES.contains(&c) || matches!(c, ' ' | ','));
    let name = name.strip_prefix("by ").unwrap_or(name);
    match name.strip_prefix('(').and_then(|name| name.strip_suffix(')')) {
        Some(inside) if inside.find(')') >= inside.find('(') && !inside.contains(") (") => {
            inside.trim()
        }
        _ if name.contains('(') => name,
        _ => name.trim_end_matches(')'),
    }
}

/// Quotation marks around the whole say nothing, and take room on the board.
pub(super) fn without_enclosing_marks(quote: &str) -> &str {
    let quote = quote.trim();
    if quote.matches('"').count() == 1 {
        return quote.trim_matches('"').trim();
    }
    let Some(inside) = quote.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else {
        return inside_single_marks(quote).map_or(quote, str::trim);
    };
    // In `"Yes," he said, "no."` the first mark inside closes the outer one.
    match inside.split_once('"') {
        Some((before, _)) if !before.is_empty() && !before.ends_with(' ') => quote,
        _ => inside.trim(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(text: &str, leniency: Leniency) -> (&str, &str) {
        let (quote, author) = super::parts(text, leniency);
        (without_enclosing_marks(quote), bare_name(author))
    }

    #[test]
    fn an_author_is_found_however_it_is_set_off() {
        for line in [
            "Know thyself. -- Thales of Miletus",
            "Know thyself. - Thales of Miletus",
            "Know thyself.--Thales of Miletus",
            "Know thyself. ~Thales of Miletus",
            "Know thyself. (Thales of Miletus)",
            "\"Know thyself.\"- Thales of Miletus",
            "\"Know thyself.\"(Thales of Miletus)",
            "\"Know thyself. \" Thales of Miletus -",
            "Know thyself.\" Thales of Miletus",
        ] {
            let found = parts(line, Leniency::Expected);
            assert_eq!(found, ("Know thyself.", "Thales of Miletus"), "{line}");
        }
    }

    #[test]
    fn the_right_dash_is_chosen() {
        for (line, quote, author) in [
            ("Wait - and hope - Dumas", "Wait - and hope", "Dumas"),
            ("Be free. - J.-J. Rousseau - Emile", "Be free.", "J.-J. Rousseau - Emile"),
            ("Be well-read - Jean-Paul Marat", "Be well-read", "Jean-Paul Marat"),
            ("Haste is slow. - old saying", "Haste is slow.", "old saying"),
            ("\"Go!\" - Ann Lee, in \"Ways\"", "Go!", "Ann Lee, in \"Ways\""),
        ] {
            assert_eq!(parts(line, Leniency::Expected), (quote, author));
        }
    }

    #[test]
    fn the_end_of_a_sentence_is_no_author() {
        for line in [
            "They may try - I'd be glad of it.",
            "There is one cure -- Time.",
            "\"Yes,\" he said, \"no.\"",
            "\"Never\" is a long word.",
            "Ask for \"more\" Oliver",
            "ABC DEF - GHI JKL.",
            "'Yes,' he said, 'no.'",
            "'Tis the dogs' Sunday",
        ] {
            assert_eq!(parts(line, Leniency::Expected), (line, ""));
            assert_eq!(parts(line, Leniency::Unexpected), (line, ""));
        }
    }
}
