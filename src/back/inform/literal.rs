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
    let start = ESCAPES.find(Some(character).filter(|c| ('¡'..='œ').contains(c))?)?;
    ESCAPES[start + character.len_utf8()..].split(' ').next()
}

/// The length of the start of a text that can stand in a string.
pub(super) fn string_len(text: &str) -> usize {
    let is_foreign = |character: char| !character.is_ascii() && accent(character).is_none();
    if text.is_ascii() { text.len() } else { text.find(is_foreign).unwrap_or(text.len()) }
}

/// The column at which the next character would be written.
pub(super) fn column(out: &str) -> usize {
    out.len() - memchr::memrchr(b'\n', out.as_bytes()).map_or(0, |newline| newline + 1)
}

pub(super) fn indent(out: &mut String, columns: usize) {
    (0..columns / 4).for_each(|_| *out += "    ");
    (0..columns % 4).for_each(|_| out.push(' '));
}

pub(super) fn break_line(out: &mut String, columns: usize) {
    out.push('\n');
    indent(out, columns);
}

/// Writes a quoted string, whose further lines start at `margin`. A character that
/// [`string_len`] stops at becomes a question mark.
///
/// Inform reads a line break and the spaces round it as one space, or as nothing after a `^`. So
/// lines are broken only at a lone space, or after a newline that no space follows.
pub(super) fn string(out: &mut String, text: &str, margin: usize) {
    static NEEDS_ESCAPE: [bool; 256] = {
        let (mut table, mut byte) = ([true; 256], b' ');
        while byte < b'~' {
            table[byte as usize] = matches!(byte, b'"' | b'@' | b'^' | b'\\');
            byte += 1;
        }
        table
    };
    let bytes = text.as_bytes();
    let is_in_word = |at: usize| bytes.get(at).is_some_and(|byte| !matches!(byte, b' ' | b'\n'));
    let is_lone_space =
        |&at: &usize| bytes[at] == b' ' && at > 0 && is_in_word(at - 1) && is_in_word(at + 1);
    out.push('"');
    let (mut at, mut line_start) = (0, out.len() - column(out));
    loop {
        // Copy up to the next character that needs an escape, a line at a time.
        let plain = bytes[at..].iter().position(|&byte| NEEDS_ESCAPE[usize::from(byte)]);
        let end = plain.map_or(bytes.len(), |len| at + len);
        let word_end = (end..bytes.len().min(end + WIDTH)).find(|&at| !is_in_word(at));
        let word_end = word_end.unwrap_or(bytes.len().min(end + WIDTH));
        while let edge = at + (WIDTH - 2).saturating_sub(out.len() - line_start)
            && edge < word_end
        {
            let within = (at..end.min(edge + 1)).rfind(is_lone_space);
            let Some(space) = within.or_else(|| (edge..end).find(is_lone_space)) else { break };
            *out += &text[at..space];
            (at, line_start) = (space + 1, out.len() + 1);
            break_line(out, margin);
        }
        *out += &text[at..end];

        let Some(character) = text[end..].chars().next() else { break };
        at = end + character.len_utf8();
        match character {
            '\n' => {
                out.push('^');
                if is_in_word(at) {
                    line_start = out.len() + 1;
                    break_line(out, margin);
                }
            }
            '"' => out.push('~'),
            '@' | '^' | '~' | '\\' => {
                let _ = write!(out, "@@{}", u32::from(character));
                // A digit would go on with that number.
                if let Some(digit @ b'0'..=b'9') = bytes.get(at) {
                    let _ = write!(out, "@{{{digit:X}}}");
                    at += 1;
                }
            }
            _ => out.extend(accent(character).map_or(["?", ""], |escape| ["@", escape])),
        }
    }
    out.push('"');
}

/// A typeable spelling as a dictionary word, as `Spelt` in the templates expects it.
pub(super) fn dictionary_word(spelling: &str) -> String {
    let mut word = String::with_capacity(64) + "'";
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
