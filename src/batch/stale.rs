//! Tells inputs from outputs, and finds outputs that no input produces any more.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{Plan, read_file};
use crate::back::Format;

impl Plan {
    /// Whether writing or removing a file would destroy an input. In a folder that is both input
    /// and output, what an earlier run wrote is not an input.
    pub(crate) fn protects(&self, path: &Path, format: Format) -> bool {
        if path.symlink_metadata().is_err() {
            return false;
        }
        let Ok(resolved) = path.canonicalize() else { return false };
        let is_walked = |folder: &PathBuf| {
            let avoided = |output: &&PathBuf| *output != folder && output.starts_with(folder);
            resolved.starts_with(folder)
                && !self
                    .output_folder
                    .as_ref()
                    .filter(avoided)
                    .is_some_and(|output| resolved.starts_with(output))
        };
        self.named_files.contains(&resolved)
            || (self.folders.iter().any(is_walked)
                && !read_file(path).is_ok_and(|bytes| format.is_plainly_output(&bytes)))
    }
}

/// What a run knows about the files that belong in its output folder.
pub(super) struct Claims {
    pub(super) produced: HashSet<PathBuf>,
    /// The stems of inputs that were excluded, failed, or were converted only in part.
    /// Whatever is named after them may still be theirs.
    pub(super) stems: HashSet<PathBuf>,
}

impl Claims {
    fn cover(&self, path: &Path) -> bool {
        let shorter = |stem: &PathBuf| stem.extension().map(|_| stem.with_extension(""));
        let mut stems =
            path.ancestors().flat_map(|path| std::iter::successors(Some(path.to_owned()), shorter));
        self.produced.contains(path) || stems.any(|stem| self.stems.contains(&stem))
    }
}

/// The files in a format asked for that no file in the input folders produces.
/// With only files as inputs there are none, since other runs may share the folder.
pub(super) fn stale_files(
    folder: &Path,
    formats: &[Format],
    plan: &Plan,
    claims: &Claims,
) -> Vec<PathBuf> {
    if plan.folders.is_empty() {
        return Vec::new();
    }
    let root = Path::new(".").join(folder);
    let is_other_input = |entry: &walkdir::DirEntry| {
        let resolved = || entry.path().canonicalize();
        entry.depth() > 0
            && entry.file_type().is_dir()
            && (entry.file_name() == ".git"
                || resolved().is_ok_and(|path| plan.folders.contains(&path)))
    };
    let entries =
        WalkDir::new(&root).sort_by_file_name().into_iter().filter_entry(|e| !is_other_input(e));
    (entries.flatten())
        .filter(|entry| entry.file_type().is_file())
        .filter_map(|entry| Some(folder.join(entry.path().strip_prefix(&root).ok()?)))
        .filter(|path| {
            let format = Format::of_file(path).filter(|format| formats.contains(format));
            format.is_some_and(|format| {
                // Plenty of files end in .txt without being listings.
                let is_ours =
                    || read_file(path).is_ok_and(|bytes| format.is_plainly_output(&bytes));
                !claims.cover(path)
                    && !plan.protects(path, format)
                    && (format != Format::Listing || is_ours())
            })
        })
        .collect()
}
