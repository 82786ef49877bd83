//! The games that are converted.

use std::fs;
use std::path::{Path, PathBuf};

use quillsmith::{Dialect, LoadOptions};

use crate::Result;

pub struct Snapshot {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    is_late: bool,
}

impl Snapshot {
    /// UnQuill has to be told the layout.
    pub fn unquill_options(&self) -> &'static [&'static str] {
        if self.is_late { &["-L"] } else { &[] }
    }
}

pub fn read_all(folder: &Path) -> Result<Vec<Snapshot>> {
    let read = |path: PathBuf| -> Result<Snapshot> {
        let dialect = quillsmith::load(&path, &LoadOptions::default())?[0].game().dialect();
        Ok(Snapshot { bytes: fs::read(&path)?, is_late: dialect != Dialect::SpectrumA, path })
    };
    files(folder, |extension| extension == "sna")?.into_iter().map(read).collect()
}

/// Sorted, and at least one.
pub fn files(folder: &Path, has_extension: fn(&str) -> bool) -> Result<Vec<PathBuf>> {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder)?.flatten().map(|file| file.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|e| has_extension(&e.to_string_lossy())));
    paths.sort();
    match paths.is_empty() {
        true => Err(format!("{} holds no file to measure with", folder.display()).into()),
        false => Ok(paths),
    }
}
