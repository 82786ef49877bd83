//! Names the files of a collection that is too large for one.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

const DOS_STEM: usize = 8;

/// `QUOTES.CPZ` gives `QUOTES01.CPZ`. A name that fits DOS is shortened so that it still does,
/// and keeps its last digits, which may be all that tells it from another collection's.
pub(crate) fn numbered(path: &Path, number: usize) -> PathBuf {
    let digits = format!("{number:02}");
    let stem = path.file_stem().unwrap_or_default();
    let mut name: OsString = match stem.to_str().filter(|stem| fits_dos(stem)) {
        Some(stem) => {
            let room = DOS_STEM.saturating_sub(digits.len());
            let (word, own_digits) =
                stem.split_at(stem.trim_end_matches(|c: char| c.is_ascii_digit()).len());
            let own_digits = &own_digits[own_digits.len().saturating_sub(room.saturating_sub(1))..];
            let word = &word[..word.len().min(room - own_digits.len())];
            // All digits would let one number run into the next.
            let word = if word.is_empty() { "_" } else { word };
            [word, own_digits].concat().into()
        }
        None => stem.into(),
    };
    name.push(digits);
    name.push(".");
    name.push(path.extension().unwrap_or_default());
    path.with_file_name(name)
}

fn fits_dos(stem: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "_-!#$%&'()@^`{}~".contains(c);
    stem.len() <= DOS_STEM && stem.chars().all(is_allowed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_fit_dos_when_the_given_one_does() {
        for (given, number, name) in [
            ("out/art.cpz", 1, "out/art01.cpz"),
            ("FORTUNES.CPZ", 12, "FORTUN12.CPZ"),
            ("FORTUNES.CPZ", 120, "FORTU120.CPZ"),
            ("PUZZLE2.CPZ", 1, "PUZZL201.CPZ"),
            ("19901231.CPZ", 1, "_0123101.CPZ"),
            ("all my quotes.cpz", 2, "all my quotes02.cpz"),
        ] {
            assert_eq!(numbered(Path::new(given), number), Path::new(name));
        }
    }
}
