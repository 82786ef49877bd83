//! Relative URLs between the pages of one output folder.

use std::path::Path;

use crate::back::{Format, Job};

impl Job<'_> {
    /// From one of the game's pages to the folder's index, if there is one.
    pub(in crate::back) fn index_url(&self) -> Option<String> {
        let depth = self.stem.iter().count().checked_sub(1)?;
        Some("../".repeat(depth) + self.index?)
    }

    /// From one of the game's pages to its output in another format, if that is written too.
    pub(in crate::back) fn sibling_url(&self, format: Format) -> Option<String> {
        let name = self.stem.file_name().filter(|_| self.formats.contains(&format))?;
        Some(url(name.as_ref(), format))
    }
}

/// The URL of an output. With its colon encoded, no name can pass for a scheme.
pub(super) fn url(stem: &Path, format: Format) -> String {
    let encode = |&byte: &u8| match byte {
        _ if byte.is_ascii_alphanumeric() || b"-._".contains(&byte) => char::from(byte).into(),
        _ => format!("%{byte:02X}"),
    };
    let parts = stem.iter().map(|part| part.as_encoded_bytes().iter().map(encode).collect());
    format!("{}.{}", parts.collect::<Vec<String>>().join("/"), format.extension())
}
