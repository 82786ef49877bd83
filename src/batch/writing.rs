//! Writes outputs without ever destroying a user's file.
//!
//! A file is replaced only if it is our own unedited output, if `-o` names that very file, or under
//! `--force`. A file that the run reads is never replaced.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::SystemTime;

use super::atomic::{folder_of, stage};
use super::ownership::{Owners, Ownership, may_be_original};
use super::record::{Changes, Checksum, Journal, RECORD_NAME, recorded_name};
use super::{Durability, Plan, shown, write_atomically};
use crate::back::Format;

/// Where files that may be originals are moved to, below the output folder.
pub(crate) const ORIGINALS_FOLDER: &str = ".quillsmith-originals";

#[derive(Debug, thiserror::Error)]
pub(crate) enum WriteError {
    #[error("{} is an input, and is never overwritten, even with --force; choose another -o", shown(.0))]
    IsInput(PathBuf),
    #[error("{} has been edited since it was written; --force replaces it", shown(.0))]
    Edited(PathBuf),
    #[error("{} exists, and is not known to be our output; --force replaces it", shown(.0))]
    Foreign(PathBuf),
    #[error("cannot write {}: {cause}", shown(path))]
    Io { path: PathBuf, cause: io::Error },
    #[error("cannot remove {}: {cause}", shown(path))]
    Remove { path: PathBuf, cause: io::Error },
}

impl WriteError {
    fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { path: path.to_owned(), cause }
    }
}

/// Writes the file that the user named, whatever it holds, unless the run reads it.
/// A link, a pipe or a device is written through.
pub(crate) fn write_named(path: &Path, bytes: &[u8], plan: &Plan) -> Result<(), WriteError> {
    let written = match path.metadata() {
        Ok(found) if found.is_file() && plan.reads(path) => {
            return Err(WriteError::IsInput(path.to_owned()));
        }
        Ok(found) if found.is_file() => {
            path.canonicalize().and_then(|file| write_atomically(&file, bytes, Durability::Renamed))
        }
        Err(_) if !path.is_symlink() => write_atomically(path, bytes, Durability::Renamed),
        _ => fs::write(path, bytes),
    };
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.map_err(WriteError::io(path)),
    }
}

/// Adds a file from [`write_named`] to its folder's record, so that a later run knows an edit of it.
pub(super) fn record_named(path: &Path, bytes: &[u8], plan: &Plan) {
    if let Some(name) = path.file_name().filter(|_| path.is_file()) {
        let folder = OutputFolder::open(folder_of(path), plan, false);
        folder.record(name.as_ref(), bytes);
        // The user asked for one file, and has it.
        let _ = folder.finish();
    }
}

/// A folder that a run writes into, from any number of threads.
pub(crate) struct OutputFolder<'a> {
    /// As the user gave it. It is empty for the current folder.
    pub(super) path: PathBuf,
    pub(super) plan: &'a Plan,
    pub(super) force: bool,
    pub(super) owners: Owners,
    /// Opened by the first write, so that a run without outputs leaves no trace.
    journal: OnceLock<Option<Journal>>,
    changes: Mutex<Changes>,
}

impl<'a> OutputFolder<'a> {
    pub(crate) fn open(path: &Path, plan: &'a Plan, force: bool) -> Self {
        let (owners, journal, changes) = (Owners::of(path), OnceLock::new(), Mutex::default());
        Self { path: path.to_owned(), plan, force, owners, journal, changes }
    }

    /// Writes a file below the folder. If that moved an earlier file aside, gives its new path.
    pub(crate) fn write(
        &self,
        relative: &Path,
        bytes: &[u8],
    ) -> Result<Option<PathBuf>, WriteError> {
        let path = self.path.join(relative);
        let failed = WriteError::io(&path);
        // In a folder that this run makes, the rename below is check enough.
        let found = match self.owners.is_new_folder {
            true => Err(ErrorKind::NotFound.into()),
            false => path.symlink_metadata(),
        };
        let existing = match found {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let staged = stage(&path, bytes, None).map_err(&failed)?;
                self.record(relative, bytes);
                let Err(failure) = staged.persist_noclobber(&path) else { return Ok(None) };
                // Another run got there first, or the file system cannot rename on a condition.
                let Ok(existing) = path.symlink_metadata() else {
                    let renamed = failure.file.persist(&path);
                    return renamed.map(|_| None).map_err(|failure| failed(failure.error));
                };
                existing
            }
            found => found.map_err(&failed)?,
        };
        self.replace(relative, &path, &existing, bytes)
    }

    fn replace(
        &self,
        relative: &Path,
        path: &Path,
        existing: &Metadata,
        bytes: &[u8],
    ) -> Result<Option<PathBuf>, WriteError> {
        let failed = WriteError::io(path);
        if existing.is_dir() {
            return Err(failed(ErrorKind::IsADirectory.into()));
        } else if self.plan.reads(path) {
            return Err(WriteError::IsInput(path.to_owned()));
        }
        if holds(path, bytes) {
            // An output that no record has was written by a release that kept none.
            if self.owners.is_unrecorded_output(relative) {
                self.changes().is_inherited = true;
            }
            // Recording a file that may be an original would let a later run replace it.
            let may_be_original = Format::of_file(relative).is_some_and(may_be_original);
            if may_be_original && !self.force && self.owners.judge(relative) != Ownership::Ours {
                return Ok(None);
            }
            self.record(relative, bytes);
            // Tools such as `make` go by the time of a file.
            let _ = File::open(path).and_then(|file| file.set_modified(SystemTime::now()));
            return Ok(None);
        }
        let is_moved = match existing.is_file().then(|| self.owners.judge(relative)) {
            _ if self.force => false,
            Some(Ownership::Ours) => false,
            Some(Ownership::MaybeOriginal) => true,
            Some(Ownership::Edited) => return Err(WriteError::Edited(path.to_owned())),
            Some(Ownership::Foreign) | None => return Err(WriteError::Foreign(path.to_owned())),
        };
        let permissions = existing.is_file().then(|| existing.permissions());
        let staged = stage(path, bytes, permissions).map_err(&failed)?;
        let moved = is_moved.then(|| self.move_aside(relative)).transpose().map_err(&failed)?;
        self.record(relative, bytes);
        if let Err(failure) = staged.persist(path) {
            let _ = moved.map(|moved| fs::rename(moved, path));
            return Err(failed(failure.error));
        }
        Ok(moved)
    }

    fn move_aside(&self, relative: &Path) -> io::Result<PathBuf> {
        let first = self.path.join(ORIGINALS_FOLDER).join(relative);
        let mut place = first.clone();
        for copy in 2.. {
            if place.symlink_metadata().is_err() {
                break;
            }
            place = first.with_added_extension(format!("{copy}"));
        }
        fs::create_dir_all(folder_of(&place))?;
        fs::rename(self.path.join(relative), &place)?;
        self.changes().is_inherited = true;
        Ok(place)
    }

    fn record(&self, relative: &Path, bytes: &[u8]) {
        let (name, checksum) = (recorded_name(relative), Checksum::of(bytes));
        if self.owners.recorded(&name) == [checksum] {
            return;
        }
        self.journal().inspect(|journal| journal.append(&name, checksum));
        self.changes().files.push((name, Some(checksum)));
    }

    fn journal(&self) -> Option<&Journal> {
        let open =
            || Journal::open(&self.owners.root, || self.owners.has_unrecorded_outputs()).ok();
        self.journal.get_or_init(open).as_ref()
    }

    fn changes(&self) -> MutexGuard<'_, Changes> {
        self.changes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn remove(&self, relative: &Path) -> Result<(), WriteError> {
        let path = self.path.join(relative);
        fs::remove_file(&path).map_err(|cause| WriteError::Remove { path, cause })?;
        self.changes().files.push((recorded_name(relative), None));
        Ok(())
    }

    /// Brings the record up to date. If this fails the outputs are whole, but a later run may not
    /// know them for ours.
    pub(crate) fn finish(&self) -> Result<(), WriteError> {
        let changes = std::mem::take(&mut *self.changes());
        if changes.files.is_empty() {
            return Ok(());
        }
        changes.commit(&self.owners.root).map_err(WriteError::io(&self.path.join(RECORD_NAME)))
    }
}

/// Whether a path leads to a file with exactly these bytes.
fn holds(path: &Path, bytes: &[u8]) -> bool {
    path.metadata().is_ok_and(|found| found.is_file() && found.len() == bytes.len() as u64)
        && fs::read(path).is_ok_and(|found| found == bytes)
}
