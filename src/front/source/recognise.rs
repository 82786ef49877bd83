//! Tells a Quill source from other files, and from the sources of its successors.

use super::sections::heading_of;
use super::token::Token;
use crate::front::{Rejection, Request, text_file};
use crate::source_syntax::Heading;

/// The largest game that a machine can hold takes a tenth of this, comments and all.
const LARGEST_SOURCE: usize = 4 << 20;
const PARTS_OF_SPEECH: [&str; 7] =
    ["verb", "noun", "adjective", "adverb", "preposition", "pronoun", "conjugation"];

/// The decoded text, or `Ok(None)` for a file that is something else.
pub(super) fn source_text(
    bytes: &[u8],
    request: &Request<'_>,
) -> Result<Option<String>, Rejection> {
    let named_as_source =
        ["sce", "dsf"].iter().any(|e| request.extension().eq_ignore_ascii_case(e));
    if !(named_as_source || request.named || starts_with_comment_or_section(bytes)) {
        return Ok(None);
    }
    let Some(text) = text_file::decode(bytes) else {
        return match named_as_source && starts_with_comment_or_section(bytes) {
            true => Err(Rejection::unreadable(format!("it {}", text_file::why_not_text(bytes)))),
            false => Ok(None),
        };
    };
    let whole = Token { text: &text, start: 0 };
    let has = |wanted: Heading| whole.lines().any(|line| heading_of(line) == Some(wanted));
    let is_source = whole.statements().next().and_then(heading_of).is_some()
        || (named_as_source && whole.lines().any(|line| heading_of(line).is_some()))
        || (request.named
            && !text.contains("```")
            && has(Heading::Vocabulary)
            && has(Heading::RoomTexts));
    if !is_source {
        return Ok(None);
    }
    if is_paw_or_daad(whole) {
        return Err(Rejection::holds_nothing("the source of a PAW or DAAD game, not a Quill game"));
    }
    if text.len() > LARGEST_SOURCE {
        let limit = LARGEST_SOURCE >> 20;
        return Err(Rejection::unreadable(format!(
            "a source may hold at most {limit} MiB of text"
        )));
    }
    Ok(Some(without_added_spaces(text_file::with_accents_joined(text))))
}

/// Spaces count at the end of a text's line. Those that every line has, headings too, come from
/// copying the file and not from its author.
fn without_added_spaces(text: String) -> String {
    let spaces = |line: &str| line.len() - line.trim_end_matches(' ').len();
    let added = text.lines().filter(|line| !line.trim().is_empty()).map(spaces).min();
    match added {
        None | Some(0) => text,
        Some(added) => text
            .lines()
            .flat_map(|line| [&line[..line.len() - spaces(line).min(added)], "\n"])
            .collect(),
    }
}

/// Looks past white space, byte order marks and the zeros of UTF-16, without decoding.
fn starts_with_comment_or_section(bytes: &[u8]) -> bool {
    let is_blank = |byte: &&u8| {
        byte.is_ascii_whitespace() || matches!(byte, 0 | 0xEF | 0xBB | 0xBF | 0xFE | 0xFF)
    };
    matches!(bytes.iter().take(1024).find(|byte| !is_blank(byte)), Some(b';' | b'/'))
}

/// PAW and DAAD, the Quill's successors, give words a part of speech and have no `Q` in `/CTL`.
fn is_paw_or_daad(source: Token<'_>) -> bool {
    let mut section = None;
    for line in source.statements() {
        section = heading_of(line).or(section);
        let mut words = line.words();
        match (section, words.next(), words.next(), words.next()) {
            (Some(Heading::Control), Some(first), None, _) if first.is("Q") => return false,
            (Some(Heading::Vocabulary), _, Some(number), Some(kind))
                if number.number().is_some()
                    && PARTS_OF_SPEECH.iter().any(|part| kind.is(part)) =>
            {
                return true;
            }
            _ => {}
        }
    }
    false
}
