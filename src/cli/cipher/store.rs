//! The progress file in the user's data folder.

use std::fs;
use std::io;
use std::path::PathBuf;

use etcetera::BaseStrategy;

use super::Failure;
use super::lock::Lock;
use crate::batch::{Durability, read_file, shown, write_atomically};
use crate::front::text_file;
use crate::play::cipher::{Change, Progress, ProgressError};

pub(super) struct Store {
    path: PathBuf,
    /// Changes that a failed save has yet to write.
    unsaved: Vec<Change>,
    /// Warnings that the user has yet to see, each with its newline.
    pub(super) warnings: String,
}

impl Store {
    pub(super) fn new() -> Result<Self, Failure> {
        let folders = etcetera::choose_base_strategy()
            .map_err(|error| format!("cannot find a folder for progress: {error}"))?;
        let path = folders.data_dir().join("quillsmith").join("cipher-progress.json");
        Ok(Self { path, unsaved: Vec::new(), warnings: String::new() })
    }

    /// Reads the progress for listing. An unreadable file is reported, and left where it is.
    pub(super) fn peek(&mut self) -> Progress {
        self.read().unwrap_or_else(|error| {
            self.warn(&error, "`cipher play` will set it aside");
            Progress::default()
        })
    }

    /// Reads the progress for playing, and sets an unreadable file aside. Taking the lock here finds
    /// a read-only folder before any play is lost.
    pub(super) fn load(&mut self) -> Result<Progress, Failure> {
        let loaded = Lock::on(&self.path)
            .map_err(ProgressError::from)
            .and_then(|_lock| self.read_or_set_aside());
        loaded.map_err(|error| Failure::Error(self.fault(&error)))
    }

    /// Changes that cannot be saved are tried again with the next.
    pub(super) fn save(&mut self, changes: Vec<Change>) -> Result<(), String> {
        self.unsaved.extend(changes);
        if self.unsaved.is_empty() {
            return Ok(());
        }
        self.write_unsaved().map_err(|error| self.fault(&error))
    }

    fn write_unsaved(&mut self) -> Result<(), ProgressError> {
        let _lock = Lock::on(&self.path)?;
        let mut progress = self.read_or_set_aside()?;
        self.unsaved.iter().for_each(|change| progress.apply(change));
        // Renaming would replace a link, and leave the file that it leads to behind.
        let path = self.path.canonicalize().unwrap_or_else(|_| self.path.clone());
        write_atomically(&path, progress.to_json()?.as_bytes(), Durability::Synced)?;
        self.unsaved.clear();
        Ok(())
    }

    fn read(&self) -> Result<Progress, ProgressError> {
        match read_file(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Progress::default()),
            bytes => Progress::from_json(&text_file::decode(&bytes?).unwrap_or_default()),
        }
    }

    fn read_or_set_aside(&mut self) -> Result<Progress, ProgressError> {
        self.read().or_else(|error| {
            let name = |number: u32| self.path.with_added_extension(format!("unreadable-{number}"));
            let aside = name((1..).find(|n| name(*n).symlink_metadata().is_err()).unwrap_or(0));
            fs::rename(&self.path, &aside)?;
            self.warn(&error, &format!("it was set aside as {}", shown(&aside)));
            Ok(Progress::default())
        })
    }

    fn warn(&mut self, error: &ProgressError, outcome: &str) {
        let cause = error.to_string();
        let (path, cause) = (shown(&self.path), crate::diag::printable(&cause));
        self.warnings += &format!("warning: {path} cannot be read: {cause}; {outcome}\n");
    }

    fn fault(&self, error: &ProgressError) -> String {
        format!("cannot keep progress in {}: {error}", shown(&self.path))
    }
}
