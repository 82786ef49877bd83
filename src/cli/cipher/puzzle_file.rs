//! Finds and reads a `.cpz` that the user names.

use std::path::{Path, PathBuf};

use super::{Console, Failure};
use crate::batch::{Driver, Opener, Settings, shown};
use crate::front::quotes::{QuoteOptions, Shape};
use crate::front::{Content, Wanted};
use crate::ir::{PuzzleSet, cipher_board};
use crate::play::cipher::Collection;

const NOT_BUILT: &str = "not a puzzle file; `cipher build` makes one of quotes";

pub(super) fn opener(quotes: QuoteOptions) -> Opener {
    let wanted = Wanted { puzzles: true, ..Wanted::default() };
    Opener { quotes, ..Opener::new(wanted, Settings::default()) }
}

pub(super) fn has_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("cpz"))
}

/// The file that a name stands for when `.cpz` is added to it, in either case.
pub(super) fn with_extension(path: &Path) -> Option<PathBuf> {
    let candidates = ["cpz", "CPZ"].map(|extension| path.with_added_extension(extension));
    candidates.into_iter().find(|candidate| candidate.is_file())
}

/// Opens a collection. `NAME.cpz` is tried before `NAME`, which may be the quotes it was built from.
pub(super) fn collection(path: &Path, console: &Console) -> Result<Collection, Failure> {
    // Files from DOS have their names in capitals.
    let in_capitals = || {
        let name = path.with_file_name(path.file_name()?.to_ascii_uppercase());
        let name = if has_extension(&name) { name } else { name.with_added_extension("CPZ") };
        (!path.exists() && name.is_file()).then_some(name)
    };
    let path = with_extension(path).or_else(in_capitals).unwrap_or_else(|| path.to_owned());
    let mut set = read(&path, console)?;
    for line in set.puzzles.iter_mut().flat_map(|puzzle| [&mut puzzle.quote, &mut puzzle.author]) {
        *line = line.chars().take(cipher_board::LONGEST_LINE).collect();
    }
    let name = shown(path.file_name().map_or(&path, Path::new));
    let kind = set.kind().ok_or_else(|| format!("{}: {NOT_BUILT}", shown(&path)))?;
    Ok(Collection { name, kind, puzzles: set.puzzles })
}

/// Reads a `.cpz`, and fails if it has errors or is a file of quotes.
pub(super) fn read(path: &Path, console: &Console) -> Result<PuzzleSet, Failure> {
    let refuse = |why: &str| Err(Failure::Error(format!("{}: {why}", shown(path))));
    if path.is_dir() {
        return refuse("a folder, not a puzzle file");
    }
    let shape = has_extension(path).then_some(Shape::CPZ);
    let opener = opener(QuoteOptions { shape, ..QuoteOptions::default() });
    let driver = Driver::of_path(path.to_owned(), opener);
    if driver.plan.inputs.len() != 1 {
        return refuse("an archive of several files; unpack it");
    }
    let (_, part) = driver.pick("to read it")?;
    if part.admit().is_err() {
        return Err(Failure::Rendered(part.findings().render(console.colour)));
    }
    match part.item.content {
        Content::Puzzles(set) if set.heading.is_some() => Ok(set),
        _ => refuse(NOT_BUILT),
    }
}
