//! Picks a few words of a description as a name for it, since rooms and objects have only numbers.

use std::collections::HashMap;

/// What a description says before it comes to the point, as in "You are standing in a".
const OPENINGS: &[&str] = &[
    "a", "am", "an", "are", "around", "at", "be", "been", "can", "entered", "find", "finds",
    "found", "had", "has", "have", "he", "her", "here", "herself", "himself", "his", "i", "i'm",
    "i've", "in", "into", "is", "it", "it's", "looked", "my", "myself", "now", "on", "onto",
    "reached", "see", "she", "some", "stand", "standing", "stands", "stood", "the", "there",
    "there's", "they", "this", "upon", "very", "was", "we", "were", "you", "you're", "you've",
    "your", "yourself",
];
/// Words after which the rest says nothing more about what the thing is.
const TURNS: &[&str] = &[
    "are", "as", "but", "heading", "is", "leading", "leads", "running", "that", "was", "were",
    "when", "where", "which", "while", "who", "whose", "with",
];
const ARTICLES: &[&str] = &["a", "an", "the"];
/// Words that cannot end a caption, besides the openings.
const JOINTS: &[&str] = &["and", "by", "for", "from", "near", "of", "or", "to"];
/// A word that opens at least five rooms, and one room in six, is the hero's name or another
/// language's "you". It is skipped as the openings are.
const HABIT: (usize, usize) = (5, 6);

/// Knows how one game's descriptions begin.
pub(in crate::back) struct Captioner {
    habits: Vec<String>,
}

impl Captioner {
    pub(in crate::back) fn new<'a>(rooms: impl Iterator<Item = &'a str>) -> Self {
        let mut sequels = HashMap::<String, Vec<&str>>::new();
        let mut count = 0;
        for text in rooms {
            let mut words = words_of(text).map(|(word, _)| word);
            if let (Some(first), Some(second)) = (words.next(), words.next()) {
                sequels.entry(first.to_lowercase()).or_default().push(second);
                count += 1;
            }
        }
        // The rooms of a maze also share their first word, but they share the second as well.
        let is_habit = |seconds: &[&str]| {
            seconds.len() >= HABIT.0.max(count / HABIT.1)
                && seconds.iter().any(|second| *second != seconds[0] || is_among(second, OPENINGS))
        };
        let habits = sequels.into_iter().filter(|(_, seconds)| is_habit(seconds));
        Self { habits: habits.map(|(first, _)| first).collect() }
    }

    /// The first words of a room's or an object's text that say what it is, as they are written,
    /// in about so many letters.
    pub(in crate::back) fn caption<'a>(&self, text: &'a str, most_letters: usize) -> Vec<&'a str> {
        let is_opening = |&(word, _): &(&str, bool)| {
            let is_lone_letter = word.chars().count() == 1 && !word.starts_with(char::is_numeric);
            is_lone_letter || is_among(word, OPENINGS) || self.habits.contains(&word.to_lowercase())
        };
        let (mut words, mut letters) = (Vec::new(), 0);
        for (word, ends_sentence) in words_of(text).skip_while(is_opening) {
            if !is_among(word, ARTICLES) {
                letters += word.chars().count() + 1;
                if !words.is_empty() && (letters > most_letters + 1 || is_among(word, TURNS)) {
                    break;
                }
                words.push(word);
            }
            if ends_sentence {
                break;
            }
        }
        while let [_, .., last] = words[..]
            && (is_among(last, JOINTS) || is_among(last, OPENINGS))
        {
            words.pop();
        }
        words
    }
}

/// The first few words of a message.
pub(in crate::back) fn opening(text: &str) -> Vec<&str> {
    let words = words_of(text).map(|(word, _)| word).filter(|word| !is_among(word, ARTICLES));
    words.take(4).collect()
}

/// Each word, and whether a sentence ends after it.
fn words_of(text: &str) -> impl Iterator<Item = (&str, bool)> {
    let is_stop = |c: char| matches!(c, '.' | '!' | '?' | ';' | ':' | '\n');
    let mut rest = text;
    std::iter::from_fn(move || {
        let start = rest.find(char::is_alphanumeric)?;
        rest = &rest[start..];
        let len = rest.find(|c: char| is_stop(c) || c == ',' || c.is_whitespace());
        let (word, after) = rest.split_at(len.unwrap_or(rest.len()));
        let next = after.find(|c: char| is_stop(c) || c.is_alphanumeric());
        let is_last = next.is_none_or(|next| after[next..].starts_with(is_stop));
        let is_abbreviation = after.starts_with('.') && is_among(word, &["dr", "mr", "mrs", "st"]);
        rest = after;
        Some((word.trim_end_matches(|c: char| !c.is_alphanumeric()), is_last && !is_abbreviation))
    })
}

fn is_among(word: &str, list: &[&str]) -> bool {
    list.iter().any(|listed| listed.eq_ignore_ascii_case(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn caption(rooms: &[&str], text: &str) -> String {
        Captioner::new(rooms.iter().copied()).caption(text, 24).join(" ")
    }

    #[test]
    fn a_caption_starts_at_the_point_and_ends_with_a_whole_phrase() {
        for (text, wanted) in [
            ("You are standing in a cobbled yard. A shed leans here.", "cobbled yard"),
            ("I'm at the foot of the north tower of the abbey.", "foot of north tower"),
            ("A damp cellar, which smells.", "damp cellar"),
            ("THE QUAY\nYou are by the sea.", "QUAY"),
            ("St. Anne's well", "St Anne's well"),
            ("*** ▒▒ ***", ""),
        ] {
            assert_eq!(caption(&[], text), wanted);
        }
    }

    #[test]
    fn the_heros_name_is_skipped_and_a_mazes_is_not() {
        assert_eq!(caption(&["Wat was in a hall."; 5], "Wat stood on a bridge."), "bridge");
        assert_eq!(caption(&["Twisty passages."; 5], "Twisty passages."), "Twisty passages");
    }
}
