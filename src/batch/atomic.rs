//! Writes a file under a temporary name and then renames it, so that no reader sees half of one.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// Starts the names of the files and folders that we keep for ourselves. No walk looks at them.
pub(super) const PRIVATE_PREFIX: &str = ".quillsmith-";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Durability {
    /// Survives a killed process. Enough for a file that can be made again.
    Renamed,
    /// Survives a power cut too: it is on the disk before it replaces anything.
    Synced,
}

/// Makes any folders that are missing. An earlier file keeps its permissions, and on failure its
/// content. Nothing is checked: see [`write_named`](super::write_named) for a path from the user.
pub(crate) fn write_atomically(
    path: &Path,
    bytes: &[u8],
    durability: Durability,
) -> io::Result<()> {
    let earlier = path.symlink_metadata().ok().filter(fs::Metadata::is_file);
    let file = stage(path, bytes, earlier.map(|metadata| metadata.permissions()))?;
    if durability == Durability::Synced {
        file.as_file().sync_all()?;
    }
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Writes a temporary file beside `path`, ready to be renamed.
pub(super) fn stage(
    path: &Path,
    bytes: &[u8],
    permissions: Option<Permissions>,
) -> io::Result<NamedTempFile> {
    let folder = folder_of(path);
    let mut builder = tempfile::Builder::new();
    builder.prefix(PRIVATE_PREFIX).suffix(".tmp");
    // Temporary files are private by default. For a new file the umask should decide.
    #[cfg(unix)]
    if permissions.is_none() {
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    }
    let mut file = match builder.tempfile_in(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            fs::create_dir_all(folder)?;
            builder.tempfile_in(folder)
        }
        created => created,
    }
    // The library's own wording names the temporary file, which would mean nothing to the user.
    .map_err(|error| io::Error::from(error.kind()))?;
    file.as_file_mut().write_all(bytes)?;
    if let Some(permissions) = permissions {
        // This fails only where files have no permissions of their own, as on FAT.
        let _ = file.as_file().set_permissions(permissions);
    }
    Ok(file)
}

/// The folder that a file is in. Unlike [`Path::parent`], it is never an empty path.
pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."))
}
