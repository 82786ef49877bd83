//! Writes text as Inform's strings, dictionary words and comments. The result is all ASCII, so
//! that it means the same under any of the compiler's character sets.

use std::borrow::Cow;
use std::fmt::Write;

use crate::render::ascii_fallback;

/// Lines are broken to fit this many columns, where they can be.
pub(super) const WIDTH: usize = 96;

/// The characters beyond ASCII that every interpreter knows, and Inform's escape for each.
fn accent(character: char) -> Option<&'static str> {
    const ESCAPES: &str = "ä:a ö:o ü:u Ä:A Ö:O Ü:U ßss »>> «<< ë:e ï:i ÿ:y Ë:E Ï:I á'a é'e í'i ó'o \
        ú'u ý'y Á'A É'E Í'I Ó'O Ú'U Ý'Y à`a è`e ì`i ò`o ù`u À`A È`E Ì`I Ò`O Ù`U â^a ê^e î^i ô^o û^u \
        Â^A Ê^E Î^I Ô^O Û^U åoa ÅoA ø/o Ø/O ã~a ñ~n õ~o Ã~A Ñ~N Õ~O æae ÆAE çcc ÇcC þth ðet ÞTh ÐEt \
        £LL œoe ŒOE ¡!! ¿??";
    ESCAPES.split(' ').find_map(|pair| pair.strip_prefix(character))
}

/// Whether a character can stand in a string.
pub(super) fn fits_a_string(character: char) -> bool {
    matches!(character, ' '..='~' | '\n') || accent(character).is_some()
}

/// The column at which the next character would be written.
pub(super) fn column(out: &str) -> usize {
    out.len() - out.rfind('\n').map_or(0, |newline| newline + 1)
}

pub(super) fn indent(out: &mut String, columns: usize) {
    out.extend(std::iter::repeat_n(' ', columns));
}

pub(super) fn break_line(out: &mut String, columns: usize) {
    out.push('\n');
    indent(out, columns);
}

/// Writes a quoted string, whose further lines start at `margin`. A character that
/// [`fits_a_string`] refuses becomes a question mark.
///
/// Inform reads a line break and the spaces round it as one space, or as nothing after a `^`. So
/// lines are broken only at a lone space, or after a newline that no space follows.
pub(super) fn string(out: &mut String, text: &str, margin: usize) {
    out.push('"');
    let mut line_start = out.len() - column(out);
    let mut start_line = |out: &mut String, length: usize, is_forced: bool| {
        let breaks = is_forced || out.len() - line_start + length >= WIDTH;
        if breaks {
            line_start = out.len() + 1;
            break_line(out, margin);
        }
        breaks
    };
    let (mut previous, mut is_in_number) = (None, false);
    for (offset, character) in text.char_indices() {
        let rest = &text[offset + character.len_utf8()..];
        let is_before_word = !rest.is_empty() && !rest.starts_with([' ', '\n']);
        let follows_number = std::mem::take(&mut is_in_number);
        match character {
            ' ' if is_before_word && !matches!(previous, None | Some(' ' | '\n')) => {
                let word = rest.find([' ', '\n']).unwrap_or(rest.len());
                if !start_line(out, word + 2, false) {
                    out.push(' ');
                }
            }
            '\n' => {
                out.push('^');
                if is_before_word {
                    start_line(out, 0, true);
                }
            }
            '"' => out.push('~'),
            '@' | '^' | '~' | '\\' => {
                let _ = write!(out, "@@{}", u32::from(character));
                is_in_number = true;
            }
            '0'..='9' if follows_number => drop(write!(out, "@{{{:X}}}", u32::from(character))),
            ' '..='~' => out.push(character),
            _ => match accent(character) {
                Some(escape) => out.extend(["@", escape]),
                None => out.push('?'),
            },
        }
        previous = Some(character);
    }
    out.push('"');
}

/// A typeable spelling as a dictionary word, as `Spelt` in the templates expects it.
pub(super) fn dictionary_word(spelling: &str) -> String {
    let mut word = String::from('\'');
    for character in spelling.chars() {
        match character {
            '^' => word += "@^a",
            '~' => word += "@~a",
            // As `@{22}` it would be encoded in another way than an interpreter encodes it.
            '"' => word.push('~'),
            _ if character.is_ascii_alphanumeric() => word.push(character.to_ascii_lowercase()),
            _ => drop(write!(word, "@{{{:X}}}", u32::from(character))),
        }
    }
    // One letter alone between quotes is a character, and not a word.
    word + if spelling.len() == 1 { "//'" } else { "'" }
}

/// Text that cannot end the comment that it stands in.
pub(super) fn comment(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.into();
    }
    let mut plain = String::new();
    for character in text.chars() {
        match character {
            ' '..='~' => plain.push(character),
            _ if character.is_control() => plain.push(' '),
            _ => plain.extend(ascii_fallback(character).chars().filter(|c| !c.is_control())),
        }
    }
    plain.into()
}

/// Writes each line of some code as a comment.
pub(super) fn comment_out(out: &mut String, code: &str, margin: usize) {
    for line in code.lines() {
        if !line.is_empty() {
            indent(out, margin);
            let spaces = line.len() - line.trim_start().len();
            out.extend(["! ", &line[spaces.min(margin)..]]);
        }
        out.push('\n');
    }
}

/// Writes items with a space before each, on further lines from `margin` where they do not fit.
pub(super) fn fill<T: AsRef<str>>(
    out: &mut String,
    items: impl IntoIterator<Item = T>,
    gap: &str,
    margin: usize,
) {
    for (index, item) in items.into_iter().enumerate() {
        match index {
            0 => {}
            _ if column(out) + gap.len() + item.as_ref().len() >= WIDTH => break_line(out, margin),
            _ => *out += gap,
        }
        *out += item.as_ref();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn quoted(text: &str) -> String {
        let mut out = String::new();
        string(&mut out, text, 1);
        out
    }

    #[test]
    fn marks_that_mean_something_to_inform_are_escaped() {
        assert_eq!(quoted("\"a\" @1 ^~\\ £é"), r#""~a~ @@64@{31} @@94@@126@@92 @LL@'e""#);
    }

    #[test]
    fn lines_break_only_where_inform_restores_the_text() {
        assert_eq!(quoted("a\nb\n c\n"), "\"a^\n b^ c^\"");
        assert!(!quoted(&"word  ".repeat(40)).contains('\n'));
        assert!(quoted(&"word ".repeat(40)).lines().all(|line| line.len() <= WIDTH));
    }
}
