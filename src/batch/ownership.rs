//! Decides whether a file in an output folder is ours to replace or remove.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use walkdir::WalkDir;

use super::record::{Checksum, Record, recorded_name};
use crate::back::Format;

/// Our marks all lie this near the start of a file.
const MARKED_LEN: u64 = 4096;
/// How many entries are searched for the outputs of a release that kept no record. A folder of them
/// shows one at once, and the folder may as well be a whole home directory.
const MOST_SEARCHED: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ownership {
    /// We wrote it, and it is as we left it.
    Ours,
    /// We wrote it, and somebody has changed it since.
    Edited,
    /// It is older than the folder's record, and of a kind that people also make or collect.
    MaybeOriginal,
    Foreign,
}

/// What is known about the files in one output folder.
pub(super) struct Owners {
    pub(super) root: PathBuf,
    /// As it was when the run began.
    record: Option<Record>,
    /// Whether the folder was missing when the run began.
    pub(super) is_new_folder: bool,
    /// The records of the folders above and below, by resolved path. `-o out` and `-o out/old` may
    /// both write `out/old/cave.z5`.
    neighbours: Mutex<HashMap<PathBuf, Option<Record>>>,
}

impl Owners {
    pub(super) fn of(root: &Path) -> Self {
        let root = Path::new(".").join(root);
        let (is_new_folder, record) = (!root.exists(), Record::read(&root));
        Self { root, record, is_new_folder, neighbours: Mutex::default() }
    }

    /// Whether a file that the record lacks may still be an output, from before there were records.
    pub(super) fn may_be_inherited(&self) -> bool {
        self.record.as_ref().is_none_or(|record| record.is_inherited)
    }

    pub(super) fn recorded(&self, name: &str) -> &[Checksum] {
        self.record.as_ref().map_or(&[], |record| record.checksums(name))
    }

    /// Judges a regular file. One that cannot be read is not ours.
    pub(super) fn judge(&self, relative: &Path) -> Ownership {
        let path = self.root.join(relative);
        let checksum = || File::open(&path).and_then(Checksum::of_reader).ok();
        let own = self.recorded(&recorded_name(relative));
        if !own.is_empty() && checksum().is_some_and(|found| own.contains(&found)) {
            return Ownership::Ours;
        }
        let recorded = self.recorded_anywhere(&path);
        if !recorded.is_empty() {
            let is_unchanged = checksum().is_some_and(|found| recorded.contains(&found));
            return if is_unchanged { Ownership::Ours } else { Ownership::Edited };
        }
        let has_content = |record: &Record| checksum().is_some_and(|sum| record.has_content(sum));
        let is_renamed = || self.record.as_ref().is_some_and(has_content);
        let Some(format) = Format::of_file(relative) else { return Ownership::Foreign };
        match by_appearance(&path, format) {
            guess if guess != Ownership::Foreign && self.may_be_inherited() => guess,
            _ if !may_be_original(format) && is_renamed() => Ownership::Ours,
            _ => Ownership::Foreign,
        }
    }

    /// What the records of all the folders around a file say of it.
    fn recorded_anywhere(&self, path: &Path) -> Vec<Checksum> {
        let Ok(path) = path.canonicalize() else { return Vec::new() };
        let mut records = self.neighbours.lock().unwrap_or_else(PoisonError::into_inner);
        let mut checksums = Vec::new();
        for folder in path.ancestors().skip(1) {
            let record = records.entry(folder.to_owned()).or_insert_with(|| Record::read(folder));
            if let (Some(record), Ok(relative)) = (record, path.strip_prefix(folder)) {
                checksums.extend(record.checksums(&recorded_name(relative)));
            }
        }
        checksums
    }

    /// Whether an existing output was written before the folder had a record.
    pub(super) fn is_unrecorded_output(&self, relative: &Path) -> bool {
        !self.is_new_folder
            && self.record.is_none()
            && self.recorded_anywhere(&self.root.join(relative)).is_empty()
    }

    /// Whether the folder has files with our mark that no record accounts for.
    pub(super) fn has_unrecorded_outputs(&self) -> bool {
        let entries = WalkDir::new(&self.root).into_iter().flatten().take(MOST_SEARCHED);
        entries.filter(|entry| entry.file_type().is_file()).any(|entry| {
            let is_ours = |format| by_appearance(entry.path(), format) == Ownership::Ours;
            Format::of_file(entry.path()).is_some_and(is_ours)
                && self.recorded_anywhere(entry.path()).is_empty()
        })
    }
}

/// Whether files of a format may be irreplaceable: games as they were published, an author's
/// sources, a player's progress, or any picture.
pub(super) fn may_be_original(format: Format) -> bool {
    use Format::*;
    matches!(format, Source | Sna | Tap | Vsf | Cpz | Png)
}

/// Judges a file that no record has, by its extension and by the mark that we leave in it.
fn by_appearance(path: &Path, format: Format) -> Ownership {
    if may_be_original(format) {
        return Ownership::MaybeOriginal;
    }
    let start = start_of(path).unwrap_or_default();
    let has = |mark: &str| memchr::memmem::find(&start, mark.as_bytes()).is_some();
    match format {
        // This is in UnQuill's interpreter, so both UnQuill's stories and those of `--iqrun` have it.
        Format::Z5 if has("Achad7") => Ownership::MaybeOriginal,
        _ if format.is_plainly_output(&start) => Ownership::Ours,
        _ => Ownership::Foreign,
    }
}

pub(super) fn start_of(path: &Path) -> io::Result<Vec<u8>> {
    let mut start = Vec::with_capacity(MARKED_LEN as usize);
    File::open(path)?.take(MARKED_LEN).read_to_end(&mut start)?;
    Ok(start)
}
