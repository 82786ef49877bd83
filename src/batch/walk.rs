//! Turns the paths on a command line into a list of files, in an order that never varies.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use globset::{Glob, GlobSet};
use walkdir::{DirEntry, WalkDir};

use super::archives::{self, Expansion};
use super::atomic::PRIVATE_PREFIX;
use super::input::{Input, Location, cannot_read, read_file, shown};
use super::settings::{position_beside, sidecar_of};
use super::{Fault, Schedule, UsageError};
use crate::front::Rejection;

/// Folders that other tools keep for themselves.
pub(super) const IGNORED_FOLDERS: [&str; 4] = [".git", ".hg", ".svn", "__MACOSX"];
const EXPANDED_AT_ONCE: usize = 1024;

/// What makes a file the same file under any name: through a link, or in another case.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct FileId(#[cfg(unix)] (u64, u64), #[cfg(not(unix))] PathBuf);

impl FileId {
    #[cfg(unix)]
    pub(super) fn of(path: &Path) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;
        path.metadata().ok().map(|metadata| Self((metadata.dev(), metadata.ino())))
    }

    #[cfg(not(unix))]
    pub(super) fn of(path: &Path) -> Option<Self> {
        path.canonicalize().ok().map(Self)
    }
}

/// What a walk leaves out.
#[derive(Default)]
pub(crate) struct Walk {
    exclude: GlobSet,
    /// It is not entered, unless it is itself named as an input.
    output_folder: Option<FileId>,
}

/// The files that a run is to read, as a walk found them.
#[derive(Default)]
pub(crate) struct Plan {
    pub(crate) inputs: Vec<Input>,
    /// The paths as they were given.
    pub(super) roots: Vec<PathBuf>,
    /// The first root that is missing or empty, as after a typing slip or with a disk unmounted.
    pub(crate) missing_root: Option<PathBuf>,
    /// The places in the output tree of the files and folders that `--exclude` left out.
    pub(super) excluded: Vec<PathBuf>,
    /// False if no input can have a `.toml` file beside it, which spares looking for each.
    pub(super) may_have_sidecars: bool,
    /// The files that are read without being inputs: archives, and those that options name.
    also_read: Vec<PathBuf>,
    read_files: OnceLock<HashSet<FileId>>,
}

impl Plan {
    /// Keeps a file that an option names from being replaced.
    pub(crate) fn protect(&mut self, path: &Path) {
        self.also_read.push(path.to_owned());
        self.read_files.take();
    }

    /// Takes a file out of the inputs, if a walk met it.
    pub(crate) fn leave_out(&mut self, path: &Path) {
        let is_it =
            |it: &Path| it.file_name() == path.file_name() && FileId::of(it) == FileId::of(path);
        self.inputs.retain(|input| input.named || !input.path.as_deref().is_some_and(is_it));
        self.read_files.take();
    }

    /// Whether the run reads a file, under this or any other name.
    pub(crate) fn reads(&self, path: &Path) -> bool {
        let read_files = || {
            let inputs = self.inputs.iter().filter_map(|input| input.path.as_ref());
            let with_sidecars = inputs.clone().filter(|_| self.may_have_sidecars);
            let beside =
                |game: &PathBuf| position_beside(game).into_iter().chain([sidecar_of(game)]);
            let companions: Vec<_> = with_sidecars.flat_map(beside).collect();
            let files = inputs.chain(&self.also_read).chain(&companions);
            files.filter_map(|it| FileId::of(it)).collect()
        };
        FileId::of(path).is_some_and(|id| self.read_files.get_or_init(read_files).contains(&id))
    }
}

impl Walk {
    pub(crate) fn new(
        patterns: &[String],
        output_folder: Option<&Path>,
    ) -> Result<Self, UsageError> {
        let bad = |error: globset::Error| UsageError(format!("--exclude: {error}"));
        let globs = patterns.iter().map(|pattern| Glob::new(pattern.trim_end_matches('/')));
        let exclude = match patterns {
            [] => GlobSet::empty(),
            _ => GlobSet::new(globs.collect::<Result<Vec<_>, _>>().map_err(bad)?).map_err(bad)?,
        };
        let output_folder = output_folder.and_then(|it| FileId::of(&Path::new(".").join(it)));
        Ok(Self { exclude, output_folder })
    }

    pub(crate) fn plan(&self, paths: &[PathBuf], schedule: &Schedule) -> Plan {
        let mut plan = Plan { roots: paths.to_vec(), ..Plan::default() };
        let mut seen = HashSet::new();
        for path in paths {
            if !seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
                continue;
            }
            let found = |plan: &Plan| plan.inputs.len() + plan.excluded.len();
            let found_before = found(&plan);
            if path.is_dir() {
                self.walk_folder(path, &mut plan);
            } else {
                plan.inputs.push(named_file(path));
                plan.may_have_sidecars = true;
            }
            if found(&plan) == found_before || !path.exists() {
                plan.missing_root.get_or_insert_with(|| path.clone());
            }
        }
        // Each file's expansion takes more memory than its input, so only some are held at once.
        let mut files = std::mem::take(&mut plan.inputs).into_iter();
        while files.len() > 0 {
            let some = files.by_ref().take(EXPANDED_AT_ONCE).collect();
            for (archive, expanded) in schedule.map(some, |input| self.expand(input)) {
                plan.also_read.extend(archive);
                plan.inputs.extend(expanded.inputs);
                plan.excluded.extend(expanded.excluded);
            }
        }
        plan
    }

    /// Replaces an archive by its members, and gives its path if none of them stands for it.
    fn expand(&self, input: Input) -> (Option<PathBuf>, Expansion) {
        let (relative, path, named) = (input.relative.clone(), input.path.clone(), input.named);
        let expand = || archives::expand(input, &|path, part| self.excludes(path, part));
        let expansion = Fault::catch(expand).unwrap_or_else(|fault| {
            let location = Location::Refused(Rejection::unreadable(fault.to_string()));
            let input = file_input(path.clone().unwrap_or_default(), relative, named, location);
            Expansion { inputs: vec![input], excluded: Vec::new() }
        });
        let is_kept = expansion.inputs.first().is_some_and(|input| input.path.is_some());
        (path.filter(|_| !is_kept), expansion)
    }

    fn walk_folder(&self, root: &Path, plan: &mut Plan) {
        let relative = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();
        let Plan { inputs, excluded, may_have_sidecars, .. } = plan;
        let wanted = |entry: &DirEntry| {
            let path = entry.path();
            *may_have_sidecars |=
                path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
            if entry.depth() == 0 {
                return true;
            } else if !self.exclude.is_empty() && self.excludes(path, &relative(path)) {
                excluded.push(relative(path));
                return false;
            }
            let is_output =
                || self.output_folder.is_some() && FileId::of(path) == self.output_folder;
            !(is_private(entry) || entry.file_type().is_dir() && is_output())
        };
        // Siblings share their folder, so whole paths sort as their names do, and need no parsing.
        let by_name = |a: &DirEntry, b: &DirEntry| a.path().as_os_str().cmp(b.path().as_os_str());
        let walk = WalkDir::new(root).follow_links(true).sort_by(by_name);
        for entry in walk.into_iter().filter_entry(wanted) {
            let (path, fault) = match entry {
                Ok(entry) if entry.file_type().is_dir() => continue,
                Ok(entry) if entry.file_type().is_file() => (entry.into_path(), None),
                // Opening a pipe or a device could block for ever.
                Ok(entry) => {
                    (entry.into_path(), Some(Rejection::passed_over("not a regular file")))
                }
                Err(error) => (error.path().unwrap_or(root).to_owned(), Some(walk_fault(error))),
            };
            let location = fault.map_or_else(|| Location::File(path.clone()), Location::Refused);
            let relative = relative(&path);
            if !self.excludes(&path, &relative) {
                inputs.push(file_input(path, relative, false, location));
            }
        }
    }

    /// A pattern may match the path as given, the path below the input folder, or the name alone.
    fn excludes(&self, path: &Path, relative: &Path) -> bool {
        let name = || relative.file_name().map(Path::new);
        !self.exclude.is_empty()
            && [path, relative].into_iter().chain(name()).any(|path| self.exclude.is_match(path))
    }
}

/// Whether a file or folder is one that we or another tool keep for our own use.
pub(super) fn is_private(entry: &DirEntry) -> bool {
    let name = entry.file_name();
    name.as_encoded_bytes().starts_with(PRIVATE_PREFIX.as_bytes())
        || entry.file_type().is_dir() && IGNORED_FOLDERS.iter().any(|ignored| name == *ignored)
}

fn file_input(path: PathBuf, relative: PathBuf, named: bool, location: Location) -> Input {
    Input { name: shown(&path), relative, path: Some(path), named, location }
}

fn named_file(path: &Path) -> Input {
    let location = match path.is_file() {
        true => Location::File(path.to_owned()),
        false => {
            read_file(path).map_or_else(|e| Location::Refused(cannot_read(e)), Location::Bytes)
        }
    };
    let relative = path.file_name().map_or_else(|| "input".into(), PathBuf::from);
    file_input(path.to_owned(), relative, true, location)
}

fn walk_fault(error: walkdir::Error) -> Rejection {
    if let Some(ancestor) = error.loop_ancestor() {
        let reason = format!("a symbolic link that loops, back to {}", shown(ancestor));
        return Rejection::passed_over(reason);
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
