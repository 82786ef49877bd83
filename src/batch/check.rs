//! Compares what a run would write with what is there.

use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use similar::{DiffTag, TextDiff};

use super::{read_regular_file, shown};
use crate::back::Format;
use crate::diag::{counted, printable};

/// One change to a game often alters all that follows, so only the first differences are shown.
const MOST_HUNKS: usize = 3;
/// In each hunk.
const MOST_LINES: usize = 14;
const CONTEXT_LINES: usize = 2;
/// In bytes. A reflowed paragraph fits.
const LONGEST_LINE: usize = 1000;

/// Says how a file differs from what it should hold, or `None` if it does not.
pub(super) fn difference(path: &Path, wanted: &[u8], format: Format) -> Option<String> {
    let name = shown(path);
    let found = match read_regular_file(path) {
        Ok(found) if found == wanted => return None,
        Ok(found) => found,
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return Some(format!("missing: {name}\n"));
        }
        Err(error) => return Some(format!("unreadable: {name}: {error}\n")),
    };
    let how = format.is_text().then(|| text_difference(&name, &found, wanted, format)).flatten();
    Some(format!("differs: {name}{}", how.unwrap_or_else(|| binary_difference(&found, wanted))))
}

fn text_difference(name: &str, found: &[u8], wanted: &[u8], format: Format) -> Option<String> {
    let (found, wanted) = (&*String::from_utf8_lossy(found), &*String::from_utf8_lossy(wanted));
    if found == wanted {
        return None;
    }
    if found.replace('\r', "") == wanted.replace('\r', "") {
        let advice = "mark it `-text` in .gitattributes so that git keeps them";
        return Some(format!(": only in its line ends; {advice}\n"));
    }
    let diff = TextDiff::configure().timeout(Duration::from_secs(2)).diff_lines(found, wanted);
    let mut unified = diff.unified_diff();
    let hunks: Vec<_> = unified.context_radius(CONTEXT_LINES).iter_hunks().collect();
    let mut text = format!("\n--- {name}\n+++ {name} (would be written)\n");
    for hunk in hunks.iter().take(MOST_HUNKS) {
        let change = hunk.ops().iter().find(|op| op.tag() != DiffTag::Equal);
        let before = wanted.lines().take(change.map_or(0, |op| op.new_range().start));
        let heading =
            if format == Format::Transcript { last_command(before) } else { String::new() };
        text += &format!("{}{heading}\n", hunk.header());
        let count = hunk.iter_changes().count();
        for change in hunk.iter_changes().take(MOST_LINES) {
            text += &format!("{}{}\n", change.tag(), shortened(change.value()));
        }
        if count > MOST_LINES {
            text += &format!("… and {}\n", counted(count - MOST_LINES, "more line"));
        }
    }
    if hunks.len() > MOST_HUNKS {
        text += &format!("… and {}\n", counted(hunks.len() - MOST_HUNKS, "more difference"));
    }
    Some(text)
}

/// Names the last command among the first lines of a transcript, for the heading of a hunk.
fn last_command<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    match lines.filter(|line| line.starts_with("> ")).enumerate().last() {
        Some((index, line)) => format!(" after command {}: {}", index + 1, shortened(line)),
        None => " before the first command".into(),
    }
}

/// A line that is safe for a terminal, without its line end.
fn shortened(line: &str) -> String {
    let line = line.trim_end_matches(['\r', '\n']);
    let kept = &line[..line.floor_char_boundary(LONGEST_LINE)];
    let more = if kept.len() < line.len() { "…" } else { "" };
    kept.split('\t').map(printable).collect::<Vec<_>>().join("\t") + more
}

fn binary_difference(found: &[u8], wanted: &[u8]) -> String {
    let offset = found.iter().zip(wanted).take_while(|(a, b)| a == b).count();
    let byte =
        |bytes: &[u8]| bytes.get(offset).map_or("its end".into(), |byte| format!("${byte:02X}"));
    format!(
        ": first at offset {offset} (0x{offset:X}), where it has {} and would have {}; \
         it has {} bytes and would have {}\n",
        byte(found),
        byte(wanted),
        found.len(),
        wanted.len()
    )
}
