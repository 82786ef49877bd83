//! The bullets, numbers, margins and footers that come along with quotes from a page or a mail.

/// A list's numbers are shorter than years.
const MOST_DIGITS: usize = 3;

/// Markdown and mail set quotations off with `>`.
pub(super) fn without_margin(line: &str) -> &str {
    line.trim_start_matches(|c: char| c == '>' || c.is_whitespace()).trim_end()
}

/// Takes folded text, as does the next.
pub(super) fn without_bullet(line: &str) -> &str {
    match line.split_once(' ') {
        Some(("-" | "--" | "*" | "~", rest)) => rest,
        _ => without_number(line),
    }
}

/// As in `1. `, `(2) `, `#3 `, `4 - ` and `5."`.
pub(super) fn without_number(line: &str) -> &str {
    let number = line.strip_prefix(['#', '(', '[']).unwrap_or(line);
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = number.len() - rest.len();
    let after_stop = rest.strip_prefix(".)").or_else(|| rest.strip_prefix(['.', ')', ']']));
    let after_dash =
        rest.trim_start().strip_prefix(['-', ':']).map(|text| text.trim_start_matches('-'));
    let opens = |text: &&str| {
        text.trim_start().starts_with(|c: char| c.is_uppercase() || "\"'".contains(c))
    };
    let text = match (after_stop, after_dash) {
        _ if digits == 0 => None,
        (Some(text), _) if text.starts_with(char::is_whitespace) => Some(text),
        _ if digits > MOST_DIGITS => None,
        (Some(text), _) => Some(text).filter(opens),
        (_, Some(text)) => Some(text).filter(|text| text.starts_with(' ')).filter(opens),
        _ => Some(rest).filter(|rest| line.starts_with('#') && rest.starts_with(' ')).filter(opens),
    };
    text.map_or(line, str::trim_start)
}

/// The lines that a site such as Goodreads puts under each quote.
pub(super) fn is_footer(line: &str) -> bool {
    let after_count = line.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',');
    line.starts_with("tags: ") || matches!(after_count, "Like" | " likes" | " likes Like")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_number_goes_and_a_number_in_the_text_stays() {
        for number in ["1. ", "1000) ", "(2) ", "[2] ", "#3 ", "4 - ", "4: ", "5.", "6.) "] {
            assert_eq!(without_number(&format!("{number}Go on")), "Go on", "{number}");
        }
        for line in ["1.5 million", "1984 - A year", "7 Days", "24-Hour rule", "#1 rule", "(A) B"] {
            assert_eq!(without_number(line), line);
        }
    }
}
