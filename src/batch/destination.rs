//! Decides whether `-o` names a folder, a file or standard output.

use std::path::{Path, PathBuf};

use super::{UsageError, shown};
use crate::back::Format;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Destination {
    /// Outputs go below it, in the same subfolders as their inputs.
    Folder(PathBuf),
    File(PathBuf),
    StandardOutput,
}

impl Destination {
    pub(crate) fn folder(&self) -> Option<&Path> {
        match self {
            Self::Folder(path) => Some(path),
            _ => None,
        }
    }

    pub(crate) fn new(path: Option<&Path>, formats: &[Format]) -> Result<Self, UsageError> {
        let Some(path) = path else { return Ok(Self::Folder(PathBuf::new())) };
        let single = match formats {
            [format] if !format.is_folder() => Some(*format),
            _ => None,
        };
        let name = shown(path);
        if name == "-" {
            let refusal =
                || UsageError("-o - takes one format, and one that is a single file".into());
            return single.map(|_| Self::StandardOutput).ok_or_else(refusal);
        }
        if path.is_dir() || (name.ends_with(std::path::is_separator) && !path.exists()) {
            return Ok(Self::Folder(path.to_owned()));
        }
        let extension =
            path.extension().map(|e| e.to_string_lossy().to_lowercase()).unwrap_or_default();
        if single.is_some_and(|format| format.extension().rsplit('.').next() == Some(&extension)) {
            return Ok(Self::File(path.to_owned()));
        }
        if !path.exists() && !looks_like_a_file(&extension) {
            return Ok(Self::Folder(path.to_owned()));
        }
        let is = if path.exists() { "is a file" } else { "looks like a file's name" };
        Err(UsageError(match single {
            Some(format) => format!(
                "-o {name} {is}, but {format} is written to a name that ends in .{}; \
                 check --to, or end the name with / for a folder",
                format.extension()
            ),
            None => format!(
                "-o {name} {is}, but these formats need a folder; end the name with / for one"
            ),
        }))
    }
}

fn looks_like_a_file(extension: &str) -> bool {
    let short = extension.len() <= 4 && extension.chars().all(|c| c.is_ascii_alphanumeric());
    (short && extension.starts_with(|c: char| c.is_ascii_alphabetic()))
        || Format::ALL.iter().any(|format| format.extension() == extension)
}
