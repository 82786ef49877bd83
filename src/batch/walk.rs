//! Turns the paths on a command line into a list of files, in an order that never varies.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use globset::{Glob, GlobSet};
use walkdir::{DirEntry, WalkDir};

use super::archives;
use super::atomic::TEMPORARY_PREFIX;
use super::input::{Input, Location, cannot_read, read_file, shown};
use super::{Schedule, UsageError};
use crate::front::Rejection;

/// Folders that tools keep for themselves.
pub(super) const IGNORED_FOLDERS: [&str; 4] = [".git", ".hg", ".svn", "__MACOSX"];

/// How to walk.
#[derive(Default)]
pub(crate) struct Walk {
    exclude: GlobSet,
    /// Resolved. It is not entered, unless it is itself named as an input.
    output_folder: Option<PathBuf>,
}

/// What a walk found.
#[derive(Default)]
pub(crate) struct Plan {
    pub(crate) inputs: Vec<Input>,
    /// The paths as they were given.
    pub(super) roots: Vec<PathBuf>,
    /// The places in the output tree of the files and folders that `--exclude` left out.
    pub(super) excluded: Vec<PathBuf>,
    /// Resolved paths: the folders that were walked, and the files that were named or linked to.
    pub(super) folders: Vec<PathBuf>,
    pub(super) named_files: HashSet<PathBuf>,
    pub(super) output_folder: Option<PathBuf>,
}

impl Plan {
    /// Whether the run is over a folder or an archive of many files, not over files named one by one.
    pub(super) fn has_many_sources(&self) -> bool {
        self.inputs.iter().any(|input| !input.named)
    }

    /// Keeps a file that an option names from being overwritten.
    pub(crate) fn protect(&mut self, path: &Path) {
        self.named_files.extend(path.canonicalize());
    }

    /// Whether a file is one that the user named.
    pub(crate) fn names(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|resolved| self.named_files.contains(&resolved))
    }
}

impl Walk {
    pub(crate) fn excluding(patterns: &[String]) -> Result<Self, UsageError> {
        let bad = |error: globset::Error| UsageError(format!("--exclude: {error}"));
        let globs = patterns.iter().map(|pattern| Glob::new(pattern.trim_end_matches('/')));
        let exclude = match patterns {
            [] => GlobSet::empty(),
            _ => GlobSet::new(globs.collect::<Result<Vec<_>, _>>().map_err(bad)?).map_err(bad)?,
        };
        Ok(Self { exclude, output_folder: None })
    }

    pub(crate) fn avoiding(self, output_folder: &Path) -> Self {
        Self { output_folder: output_folder.canonicalize().ok(), ..self }
    }

    pub(crate) fn plan(&self, paths: &[PathBuf], schedule: &Schedule) -> Plan {
        let mut plan = Plan {
            roots: paths.to_vec(),
            output_folder: self.output_folder.clone(),
            ..Plan::default()
        };
        let mut seen = HashSet::new();
        for path in paths {
            let resolved = path.canonicalize().unwrap_or_else(|_| path.clone());
            if !seen.insert(resolved.clone()) {
                continue;
            }
            if path.is_dir() {
                self.walk_folder(path, &mut plan);
                plan.folders.push(resolved);
            } else {
                plan.inputs.push(named_file(path));
                plan.named_files.insert(resolved);
            }
        }
        let expand = |input| archives::expand(input, &|path, part| self.excludes(path, part));
        for expanded in schedule.map_quietly(std::mem::take(&mut plan.inputs), expand) {
            plan.inputs.extend(expanded.inputs);
            plan.excluded.extend(expanded.excluded);
        }
        plan
    }

    fn walk_folder(&self, root: &Path, plan: &mut Plan) {
        let relative = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();
        let mut excluded = Vec::new();
        let wanted = |entry: &DirEntry| {
            if entry.depth() > 0 && self.excludes(entry.path(), &relative(entry.path())) {
                excluded.push(relative(entry.path()));
                return false;
            }
            entry.depth() == 0 || !self.ignores(entry)
        };
        for entry in WalkDir::new(root)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(wanted)
        {
            let (path, location) = match entry {
                Ok(entry) if entry.file_type().is_dir() => continue,
                Ok(entry) if entry.file_type().is_file() => {
                    if entry.path_is_symlink() {
                        plan.named_files.extend(entry.path().canonicalize());
                    }
                    (entry.path().to_owned(), Location::File(entry.into_path()))
                }
                Ok(entry) => (
                    entry.into_path(),
                    Location::Refused(Rejection::holds_nothing("not a regular file")),
                ),
                Err(error) => {
                    (error.path().unwrap_or(root).to_owned(), Location::Refused(walk_fault(error)))
                }
            };
            let (name, relative) = (shown(&path), relative(&path));
            if !self.excludes(&path, &relative) {
                plan.inputs.push(Input {
                    name,
                    relative,
                    path: Some(path),
                    named: false,
                    location,
                });
            }
        }
        plan.excluded.append(&mut excluded);
    }

    /// A pattern may match the path as given, the path below the input folder, or the name alone.
    fn excludes(&self, path: &Path, relative: &Path) -> bool {
        let name = relative.file_name().map(Path::new);
        !self.exclude.is_empty()
            && [path, relative].into_iter().chain(name).any(|path| self.exclude.is_match(path))
    }

    fn ignores(&self, entry: &DirEntry) -> bool {
        let name = entry.file_name();
        if !entry.file_type().is_dir() {
            return name.as_encoded_bytes().starts_with(TEMPORARY_PREFIX.as_bytes());
        }
        IGNORED_FOLDERS.iter().any(|ignored| name == *ignored)
            || (self.output_folder.is_some()
                && entry.path().canonicalize().ok() == self.output_folder)
    }
}

fn named_file(path: &Path) -> Input {
    let location = match path.is_file() {
        true => Location::File(path.to_owned()),
        false => {
            read_file(path).map_or_else(|e| Location::Refused(cannot_read(e)), Location::Bytes)
        }
    };
    let relative = path.file_name().map_or_else(|| "input".into(), PathBuf::from);
    Input { name: shown(path), relative, path: Some(path.to_owned()), named: true, location }
}

fn walk_fault(error: walkdir::Error) -> Rejection {
    if let Some(ancestor) = error.loop_ancestor() {
        return Rejection::passed_over(format!(
            "a symbolic link that loops back to {}",
            shown(ancestor)
        ));
    }
    let is_link = error.path().is_some_and(|path| path.is_symlink() && !path.exists());
    match error.into_io_error() {
        Some(error) if is_link => {
            Rejection::passed_over(format!("a symbolic link that loops or leads nowhere: {error}"))
        }
        Some(error) => cannot_read(error),
        None => Rejection::unreadable("cannot be read"),
    }
}
