//! Reduces typeset, marked-up or overstruck text to one line of what the board can show.

use std::borrow::Cow;

use deunicode::{deunicode, deunicode_char};
use encoding_rs::WINDOWS_1252;

use super::attribution::ends_sentence;

/// Gives one line of ASCII. Letters of other scripts are kept, so that the quote is reported and not turned to nonsense.
pub(super) fn fold(text: &str) -> String {
    let mut text = Cow::Borrowed(text);
    // Text that was misread twice needs mending twice.
    for step in [mended, mended, without_overstrikes, without_tags, without_links, without_entities]
    {
        if let Some(changed) = step(&text) {
            text = Cow::Owned(changed);
        }
    }
    let mut folded = String::with_capacity(text.len());
    let mut push = |c: char| match c {
        ' ' if folded.is_empty() || folded.ends_with(' ') => {}
        _ => folded.push(c),
    };
    for character in text.chars() {
        match replacement(character) {
            Some(plain) => plain.chars().for_each(&mut push),
            None => push(character),
        }
    }
    folded.truncate(folded.trim_end().len());
    folded
}

/// A name is still of use when it is spelled by its sound.
pub(super) fn romanised(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { Cow::Borrowed(name) } else { Cow::Owned(deunicode(name)) }
}

/// Markdown's bold or italic around the whole of a text. Stars inside one may stand for letters.
pub(super) fn without_emphasis(text: &str) -> &str {
    let inside = |mark: &str| {
        let inside = text.strip_prefix(mark)?.strip_suffix(mark)?;
        (!inside.contains(&mark[..1]) && inside == inside.trim()).then_some(inside)
    };
    ["***", "**", "*", "__", "_"].into_iter().find_map(inside).unwrap_or(text)
}

fn replacement(character: char) -> Option<&'static str> {
    Some(match character {
        ' '..='~' | '£' | '¥' | '¢' | '°' | char::REPLACEMENT_CHARACTER => return None,
        _ if character.is_whitespace() => " ",
        _ if character.is_control() => "",
        '“' | '”' | '„' | '‟' | '«' | '»' | '″' => "\"",
        '‘' | '’' | '‚' | '‹' | '›' | '´' | 'ʻ' | 'ʼ' => "'",
        '—' | '―' => "--",
        '¡' | '¿' | '\u{AD}' | '\u{300}'..='\u{36F}' | '\u{200B}'..='\u{200F}' => "",
        '\u{FE00}'..='\u{FE0F}' => "",
        // Pictures would be replaced by their names.
        '\u{2300}'..='\u{23FF}' | '\u{25A0}'..='\u{27BF}' | '\u{2B00}'..='\u{2BFF}' => " ",
        '\u{1F000}'..='\u{1FAFF}' => " ",
        '\u{370}'..='\u{1CFF}' | '\u{1F00}'..='\u{1FFF}' | '\u{2E80}'..='\u{D7FF}'
            if character.is_alphabetic() =>
        {
            return None;
        }
        _ => deunicode_char(character)?,
    })
}

/// Undoes the reading of UTF-8 as Windows-1252 or Latin-1, which makes `â€™` of an apostrophe.
fn mended(text: &str) -> Option<String> {
    if text.is_ascii() || !text.contains(['Â', 'Ã', 'Å', 'â']) {
        return None;
    }
    let byte_of = |c: char| {
        u8::try_from(c).ok().or_else(|| match *WINDOWS_1252.encode(c.encode_utf8(&mut [0; 4])).0 {
            [byte] => Some(byte),
            _ => None,
        })
    };
    String::from_utf8(text.chars().map(byte_of).collect::<Option<_>>()?).ok()
}

/// Plays backspaces as a printer would, where a letter outranks its underline or accent,
/// and drops a terminal's colour codes.
fn without_overstrikes(text: &str) -> Option<String> {
    memchr::memchr2(b'\x08', b'\x1B', text.as_bytes())?;
    // What the carriage has backed over waits in `ahead`, the nearest last.
    let (mut printed, mut ahead) = (String::new(), String::new());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\x08' if printed.ends_with('\n') => {}
            '\x08' => ahead.extend(printed.pop()),
            '\x1B' if characters.next_if_eq(&'[').is_some() => {
                characters.find(|c| !matches!(c, '0'..='9' | ';'));
            }
            '\n' => printed.extend(ahead.drain(..).rev().chain(['\n'])),
            _ => {
                let outranks =
                    |under: &char| under.is_alphanumeric() && !character.is_alphanumeric();
                printed.push(ahead.pop().filter(outranks).unwrap_or(character));
            }
        }
    }
    printed.extend(ahead.chars().rev());
    Some(printed)
}

/// Replaces each stretch from `open` to `close` for whose inside `meaning` has an answer.
fn replace_between(
    text: &str,
    (open, close): (&str, &str),
    meaning: impl Fn(&str) -> Option<Cow<'_, str>>,
) -> Option<String> {
    let (before, rest) = text.split_once(open)?;
    let mut result = before.to_owned();
    for piece in rest.split(open) {
        match piece.split_once(close).and_then(|(inside, after)| Some((meaning(inside)?, after))) {
            Some((meant, after)) => result.extend([&meant, after]),
            None => result.extend([open, piece]),
        }
    }
    Some(result)
}

/// An opening mark, a closing one, and the part of their inside that a reader of the page sees.
pub(super) type Markup = (&'static str, &'static str, fn(&str) -> &str);

pub(super) fn without_markup(text: &str, kinds: &[Markup]) -> String {
    kinds.iter().fold(text.to_owned(), |text, (open, close, shown)| {
        replace_between(&text, (open, close), |inside| Some(shown(inside).into())).unwrap_or(text)
    })
}

/// The text of a wiki's link, such as `w:Page` or `Page|text`.
pub(super) fn link_text(link: &str) -> &str {
    link.rsplit('|').next().unwrap_or_default().trim_start_matches("w:")
}

/// A line without the links, callouts, template tags, attributes and final `#tags` that note-taking
/// programs and site generators add to Markdown.
pub(super) fn without_page_markup(line: &str) -> String {
    const KINDS: [Markup; 4] =
        [("[[", "]]", link_text), ("[!", "]", |_| ""), ("{%", "%}", |_| ""), ("{:", "}", |_| "")];
    let is_tag = |word: &str| {
        word.strip_prefix(['#', '^']).is_some_and(|tag| {
            tag.starts_with(char::is_alphanumeric)
                && tag.contains(char::is_alphabetic)
                && !ends_sentence(tag)
        })
    };
    let mut line = without_markup(line, &KINDS);
    while let Some(tag) = line.rsplit(' ').next().filter(|word| is_tag(word)) {
        line.truncate(line[..line.len() - tag.len()].trim_end().len());
    }
    line
}

/// Only well-known tags go, since angle brackets also hold nicknames and addresses.
fn without_tags(text: &str) -> Option<String> {
    replace_between(text, ("<", ">"), |tag| {
        let tag = tag.trim_matches(['/', ' ']);
        let (name, attributes) = tag.split_once(' ').unwrap_or((tag, "="));
        match name.to_ascii_lowercase().as_str() {
            _ if !attributes.contains('=') => None,
            "br" | "p" | "div" | "blockquote" => Some(" ".into()),
            "i" | "b" | "u" | "a" | "em" | "strong" | "span" | "cite" | "sup" => Some("".into()),
            _ => None,
        }
    })
}

/// For pages in which any tag is markup. A tag that ends a line or starts a credit leaves a line end.
pub(super) fn without_any_tags(html: &str) -> String {
    let plain = replace_between(html, ("<", ">"), |tag| {
        let name = tag.trim_start_matches('/').split([' ', '/']).next()?.to_ascii_lowercase();
        let is_break = ["br", "p", "div", "cite", "footer", "blockquote"].contains(&&*name);
        Some(if is_break { "\n" } else { "" }.into())
    });
    plain.unwrap_or_else(|| html.to_owned())
}

/// Markdown's `[text](address)`.
fn without_links(text: &str) -> Option<String> {
    replace_between(text, ("[", ")"), |link| Some(link.split_once("](http")?.0.into()))
}

fn without_entities(text: &str) -> Option<String> {
    const ACCENTS: [&str; 8] = ["acute", "grave", "circ", "uml", "tilde", "cedil", "ring", "slash"];
    replace_between(text, ("&", ";"), |entity| {
        let character = match entity {
            "amp" => '&',
            "lt" => '<',
            "gt" => '>',
            "nbsp" => ' ',
            "quot" | "ldquo" | "rdquo" | "laquo" | "raquo" => '"',
            "apos" | "lsquo" | "rsquo" => '\'',
            "ndash" => '–',
            "mdash" => '—',
            "hellip" => '…',
            "szlig" => 'ß',
            "pound" => '£',
            _ => match entity.split_at_checked(1)? {
                ("#", number) => char::from_u32(match number.strip_prefix(['x', 'X']) {
                    Some(hex) => u32::from_str_radix(hex, 16).ok()?,
                    None => number.parse().ok()?,
                })?,
                (letter, accent) if ACCENTS.contains(&accent) => letter.chars().next()?,
                _ => return None,
            },
        };
        Some(character.to_string().into())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_folded_to_the_board() {
        for (given, folded) in [
            ("“It’s\u{A0}so…”—\tor\n  not ", "\"It's so...\"-- or not"),
            ("Émile Straße cafe\u{301} œuvre ﬁn £5", "Emile Strasse cafe oeuvre fin £5"),
            ("___\x08\x08\x08not b\x08bo\x08_ld cafe\x08'", "not bold cafe"),
            ("\x1B[1;31mred\x1B[0m\x07", "red"),
            (
                "one<br/>two<BR />three <i>x</i> <nick> a<b and c>d",
                "one two three x <nick> a<b and c>d",
            ),
            ("R&D &amp; caf&eacute;&#8217;s &#x41;; &bogus;", "R&D & cafe's A; &bogus;"),
            ("donâ€™t cafÃ©", "don't cafe"),
            ("bâton", "baton"),
            ("smile 🙂 мир", "smile мир"),
        ] {
            assert_eq!(fold(given), folded);
        }
    }
}
