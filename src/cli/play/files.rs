//! Saved positions and transcripts on disk. Each error names the file and the cause.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::batch::{Durability, Input, shown, write_atomically};
use crate::front::text_file;
use crate::ir::Position;

/// Enough of a file to tell what kind it is, and more than any one position.
const START_LEN: u64 = 1024;

pub(super) struct Files {
    /// The last file saved to. All parts of a game start with the same name, so one finds the
    /// position that the part before it saved.
    pub(super) position: PathBuf,
    pub(super) transcript: PathBuf,
    game: Option<PathBuf>,
}

impl Files {
    pub(super) fn of(input: &Input) -> Self {
        let named = |ending: &str| {
            let mut name = input.relative.file_stem().unwrap_or("game".as_ref()).to_owned();
            name.push(ending);
            PathBuf::from(name)
        };
        let game = input.path.as_ref().and_then(|path| path.canonicalize().ok());
        Self { position: named(".sav.tap"), transcript: named(".log"), game }
    }

    /// Refuses to overwrite any file but an earlier position.
    pub(super) fn save(&mut self, path: PathBuf, position: &Position) -> Result<(), String> {
        let target = self.target(&path, Position::is_alone_in, "one saved position")?;
        write_atomically(&target, &position.to_tap(), Durability::Synced)
            .map_err(|error| cannot_write(&path, &error))?;
        self.position = path;
        Ok(())
    }

    /// Refuses to append to any file but a text.
    pub(super) fn open_transcript(&mut self, path: PathBuf) -> Result<File, String> {
        let target = self.target(&path, text_file::is_text, "text")?;
        let file = File::options().create(true).append(true).open(target);
        let file = file.map_err(|error| cannot_write(&path, &error))?;
        self.transcript = path;
        Ok(file)
    }

    /// Where a path leads, if there is no file there yet, an empty one, or one of the wanted kind.
    fn target(
        &self,
        path: &Path,
        is_wanted: fn(&[u8]) -> bool,
        wanted: &str,
    ) -> Result<PathBuf, String> {
        let failed = |error| cannot_write(path, &error);
        let metadata = match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return new_file(path),
            found => found.map_err(failed)?,
        };
        let target = path.canonicalize().map_err(failed)?;
        let objection = if self.game.as_ref() == Some(&target) {
            "is the game itself".into()
        } else if !metadata.is_file() {
            "is not a file".into()
        } else if metadata.permissions().readonly() {
            "is read-only".into()
        } else if metadata.len() > 0 && !is_wanted(&start_of(&target).map_err(failed)?) {
            format!("already holds something other than {wanted}")
        } else {
            return Ok(target);
        };
        Err(format!("{} {objection}", shown(path)))
    }
}

/// A folder that is missing is more likely mistyped than wanted, so none is made.
fn new_file(path: &Path) -> Result<PathBuf, String> {
    match path.parent().filter(|folder| *folder != Path::new("") && !folder.exists()) {
        Some(folder) => Err(format!("the folder {} does not exist", shown(folder))),
        None => Ok(path.to_owned()),
    }
}

fn start_of(path: &Path) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    File::open(path)?.take(START_LEN).read_to_end(&mut start)?;
    Ok(start)
}

fn cannot_write(path: &Path, error: &io::Error) -> String {
    format!("{} cannot be written: {error}", shown(path))
}
