//! From a file to the games in it.

use std::path::Path;

use super::{Adventure, Error, ErrorKind};
use crate::batch::{Driver, Input, Opener, Processed, Settings, shown};
use crate::front::Wanted;
use crate::ir::Dialect;

/// How to read a file. The default suits any sound game that came with its interpreter.
#[derive(Clone, Debug, Default)]
pub struct LoadOptions(Settings);

impl LoadOptions {
    /// Names the interpreter of a database that came without one, as `--dialect` does.
    #[must_use]
    pub fn dialect(self, dialect: Dialect) -> Self {
        Self(Settings { dialect: Some(dialect), ..self.0 })
    }

    /// Lets a damaged game be made playable without its unreadable parts, as `--salvage` does.
    #[must_use]
    pub fn salvage(self, salvage: bool) -> Self {
        Self(Settings { salvage, ..self.0 })
    }

    fn opener(&self) -> Opener {
        Opener::new(Wanted::GAMES, self.0.clone())
    }
}

/// Reads every game in a file, an archive or a folder, recognising each by its content.
///
/// A damaged game is returned too, with its [`Adventure::diagnostics`]. The `title`, `author`,
/// `dialect` and `salvage` of a `NAME.toml` beside a game apply.
///
/// # Errors
///
/// If there is no game, or a file cannot be read.
pub fn load(path: impl AsRef<Path>, options: &LoadOptions) -> Result<Vec<Adventure>, Error> {
    let path = path.as_ref();
    let found = adventures(&Driver::of_path(path.to_owned(), options.opener()))?;
    match found.is_empty() {
        true => Err(Error::new(ErrorKind::NoGame, &shown(path), "it holds no Quill game")),
        false => Ok(found),
    }
}

/// As [`load`], for one file that is in memory and is not an archive. `name` is for messages and titles.
///
/// # Errors
///
/// If it holds no game. The error says what it does hold, where that can be told.
pub fn load_bytes(
    name: &str,
    bytes: &[u8],
    options: &LoadOptions,
) -> Result<Vec<Adventure>, Error> {
    adventures(&Driver::of_input(Input::in_memory(name, bytes), options.opener()))
}

fn adventures(driver: &Driver) -> Result<Vec<Adventure>, Error> {
    let mut found = Vec::new();
    let receive = |done: Processed<'_, Option<Adventure>>| match done.result {
        Err(refusal) if refusal.fails => Err(Error::of(&done.input.name, &refusal.fault)),
        result => {
            found.extend(result.unwrap_or_default().into_iter().flatten());
            Ok(())
        }
    };
    driver.run(|_, part| Adventure::new(part), receive)?;
    Ok(found)
}
