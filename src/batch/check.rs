//! Compares what a run would write with what is there.

use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use similar::TextDiff;

use super::{read_regular_file, shown};
use crate::diag::printable;

/// A longer difference is cut here.
const MOST_LINES: usize = 200;

/// Says how a file differs from what it should hold, or `None` if it does not.
pub(super) fn difference(path: &Path, wanted: &[u8], is_text: bool) -> Option<String> {
    let name = shown(path);
    let found = match read_regular_file(path) {
        Ok(found) if found == wanted => return None,
        Ok(found) => found,
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return Some(format!("missing: {name}\n"));
        }
        Err(error) => return Some(format!("unreadable: {name}: {error}\n")),
    };
    let how = match is_text {
        true => text_difference(
            &name,
            &String::from_utf8_lossy(&found),
            &String::from_utf8_lossy(wanted),
        ),
        false => None,
    };
    Some(format!("differs: {name}{}", how.unwrap_or_else(|| binary_difference(&found, wanted))))
}

fn text_difference(name: &str, found: &str, wanted: &str) -> Option<String> {
    if found == wanted {
        return None;
    }
    if found.replace('\r', "") == wanted.replace('\r', "") {
        return Some(
            ": only in its line ends; mark it `-text` in .gitattributes so that git keeps them\n"
                .into(),
        );
    }
    let diff = TextDiff::configure().timeout(Duration::from_secs(2)).diff_lines(found, wanted);
    let unified =
        diff.unified_diff().header(name, &format!("{name} (would be written)")).to_string();
    let mut text = String::from("\n");
    for line in unified.lines().take(MOST_LINES) {
        text += &line.split('\t').map(printable).collect::<Vec<_>>().join("\t");
        text.push('\n');
    }
    if let Some(more) = unified.lines().count().checked_sub(MOST_LINES).filter(|&more| more > 0) {
        text += &format!("… and {more} more lines\n");
    }
    Some(text)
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
