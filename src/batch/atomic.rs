//! Writes a file beside its place and then renames it, so that no reader sees half of one.

use std::io::{self, Write};
use std::path::Path;

/// Starts the name of a file that is not finished. Only a killed run leaves one behind.
pub(super) const TEMPORARY_PREFIX: &str = ".quillsmith-";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Durability {
    /// For what can be made again.
    Renamed,
    /// For what cannot: it is on the disk before it replaces anything.
    Synced,
}

/// Makes any folders that are missing. On failure, an earlier file is as it was.
pub(crate) fn write_atomically(
    path: &Path,
    bytes: &[u8],
    durability: Durability,
) -> io::Result<()> {
    let folder = path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."));
    let mut builder = tempfile::Builder::new();
    builder.prefix(TEMPORARY_PREFIX).suffix(".tmp");
    // The umask decides, as for any new file; temporary files are private by default.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut file = match builder.tempfile_in(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            std::fs::create_dir_all(folder)?;
            builder.tempfile_in(folder)
        }
        created => created,
    }
    // The library's own wording names the temporary file, which would mean nothing to the user.
    .map_err(|error| io::Error::from(error.kind()))?;
    file.as_file_mut().write_all(bytes)?;
    if durability == Durability::Synced {
        file.as_file().sync_all()?;
    }
    file.persist(path).map(drop).map_err(|failure| failure.error)
}
