//! Makes runs that update the same file take turns.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

/// An advisory lock, held until it is dropped. It is on an empty file beside the guarded one,
/// since that is replaced by renaming, which would leave a lock on it behind.
pub(super) struct Lock {
    path: PathBuf,
    _file: Handle,
}

impl Lock {
    /// Waits for any other holder.
    pub(super) fn on(guarded: &Path) -> io::Result<Self> {
        let guarded = guarded.canonicalize().unwrap_or_else(|_| guarded.to_owned());
        let name = guarded.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let path = guarded.with_file_name(format!(".{name}.quillsmith-lock"));
        fs::create_dir_all(path.parent().unwrap_or(Path::new(".")))?;
        loop {
            let file = File::options().append(true).create(true).read(true).open(&path)?;
            // Some network file systems have no locks, and one run at a time needs none.
            let is_locked = file.lock().is_ok();
            let file = Handle::from_file(file)?;
            // The last holder removes the file, and another run may since have made a new one.
            if !is_locked || Handle::from_path(&path).is_ok_and(|current| current == file) {
                return Ok(Self { path, _file: file });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
