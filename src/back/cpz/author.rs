//! Shortens an attribution to one row of the board, giving up first what matters least.

use crate::ir::Puzzle;
use crate::ir::cipher_board::COLUMNS;

const ROOM: usize = COLUMNS - Puzzle::AUTHOR_DASHES.len();
const SUFFIXES: [&str; 6] = ["jr", "jr.", "sr", "sr.", "ii", "iii"];
const PARTICLES: [&str; 11] =
    ["de", "da", "di", "du", "del", "la", "le", "van", "von", "der", "den"];
/// After a name these start its source, and inside one they show it to be a title.
const LINKS: [&str; 11] =
    ["in", "on", "from", "to", "at", "about", "quoted", "aka", "via", "of", "the"];

pub(super) fn is_too_long(line: &str) -> bool {
    line.chars().nth(COLUMNS).is_some()
}

/// Takes and gives a whole line, with its dashes.
pub(super) fn shortened(line: &str) -> String {
    let name = without_source(line);
    let people: Vec<&str> = name.split(" and ").flat_map(|part| part.split(" & ")).collect();
    let each = |form: fn(&str) -> Option<String>| {
        Some(people.iter().map(|person| form(person)).collect::<Option<Vec<_>>>()?.join(" & "))
    };
    let first_only = || each(surname).and(surname(people[0])).map(|first| first + " et al.");
    let short = (Some(name.to_owned()).filter(fits))
        .or_else(|| each(|person| with_initials(person, 1)).filter(fits))
        .or_else(|| each(|person| with_initials(person, 0)).filter(fits))
        .or_else(|| each(surname).filter(fits))
        .or_else(|| first_only().filter(fits))
        .unwrap_or_else(|| cut(name));
    [Puzzle::AUTHOR_DASHES, &short].concat()
}

fn fits(name: &impl AsRef<str>) -> bool {
    name.as_ref().chars().nth(ROOM).is_none()
}

fn is_among(word: &str, list: &[&str]) -> bool {
    list.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// Drops the book, date, address or occasion that follows a name.
pub(super) fn without_source(line: &str) -> &str {
    let text = line.trim_start_matches(['-', ' ']).trim_end();
    if let Some((title, _)) = text.strip_prefix('"').and_then(|rest| rest.split_once('"')) {
        return Some(title.trim_matches([',', ' '])).filter(|t| !t.is_empty()).unwrap_or(text);
    }
    let mut end = 0;
    let mut words = text.split(' ').enumerate().peekable();
    while let Some((index, word)) = words.next() {
        let next = words.peek().map_or("", |(_, next)| next);
        // A nickname in marks has the rest of the name after it.
        let is_nickname = index == 1 && word.len() > 2 && word.ends_with('"') && !next.is_empty();
        let opens_source = word.starts_with(['(', '[', '<', '-', '"']) && !is_nickname;
        let is_link = is_among(word, &LINKS[..9]) && word.starts_with(char::is_lowercase);
        let is_address = word.contains("://");
        if (index > 0 && (opens_source || is_address))
            || (index > 1 && is_link && fits(&&text[..end]))
        {
            break;
        }
        end += usize::from(index > 0) + word.len();
        if word.ends_with([',', ';', ':']) && !is_among(next.trim_end_matches(','), &SUFFIXES) {
            break;
        }
    }
    text[..end].trim_end_matches([',', ';', ':', ' '])
}

/// The given names and the surname, if the text looks like a person's name.
fn name_parts(person: &str) -> Option<(Vec<&str>, String)> {
    let mut words: Vec<&str> = person.split(' ').map(|word| word.trim_end_matches(',')).collect();
    words.retain(|word| !is_among(word, &SUFFIXES) && !word.starts_with('"'));
    let is_name = |word: &&str| {
        let is_word = word.chars().all(|c| c.is_alphabetic() || ".-'".contains(c));
        let is_proper = word.starts_with(char::is_uppercase) && !is_among(word, &LINKS);
        (is_word && is_proper && !word.ends_with("'s")) || is_among(word, &PARTICLES)
    };
    let particle = words.iter().position(|word| is_among(word, &PARTICLES));
    let (given, family) = words.split_at(particle.unwrap_or(words.len().checked_sub(1)?));
    (given.len() <= 3 && words.iter().all(is_name)).then(|| (given.to_vec(), family.join(" ")))
}

/// The first `whole` given names stay as they are.
fn with_initials(person: &str, whole: usize) -> Option<String> {
    let (given, family) = name_parts(person)?;
    let short = given.iter().enumerate().map(|(index, name)| match name.chars().next() {
        Some(initial) if index >= whole && !name.ends_with('.') => format!("{initial}. "),
        _ => format!("{name} "),
    });
    Some(short.chain([family]).collect())
}

fn surname(person: &str) -> Option<String> {
    name_parts(person).map(|(_, family)| family)
}

fn cut(text: &str) -> String {
    let start: String = text.chars().take(ROOM - 2).collect();
    let words = start.rsplit_once(' ').map(|(words, _)| words.trim_end_matches([',', '.', ' ']));
    words.map_or_else(|| start.chars().take(ROOM - 3).collect(), str::to_owned) + "..."
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_name_outlasts_the_rest() {
        for (long, short) in [
            ("Jane Austen, \"Pride and Prejudice\", 1813", "Jane Austen"),
            ("Jane Austen (in a letter to her sister)", "Jane Austen"),
            ("Jane Austen https://example.org/letters", "Jane Austen"),
            ("Jane Austen in a letter to her sister", "Jane Austen"),
            ("Oliver Wendell Holmes, Sr., The Autocrat", "Oliver Wendell Holmes, Sr."),
            ("Pierre Augustin Caron de Beaumarchais", "P. A. C. de Beaumarchais"),
            ("Mary Wollstonecraft Godwin Shelley", "Mary W. G. Shelley"),
            ("Francis Beaumont and John Fletcher", "F. Beaumont & J. Fletcher"),
            ("William Wordsworth and Samuel Coleridge", "Wordsworth & Coleridge"),
            ("Alexander Hamilton and James Madison and John Jay", "Hamilton & Madison & Jay"),
            (
                "Anne Bronte and Emily Bronte and Charlotte Bronte and Patrick Bronte",
                "Bronte et al.",
            ),
            ("\"The Book of Common Prayer\", 1662", "The Book of Common Prayer"),
            ("an inscription over the door of a library", "an inscription over the..."),
            ("Llanfairpwllgwyngyllgogerychwyrndrobwll", "Llanfairpwllgwyngyllgoge..."),
        ] {
            assert_eq!(shortened(&format!("-- {long}")), format!("-- {short}"));
        }
    }
}
