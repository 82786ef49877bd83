//! Finds the command scripts that lie beside a game.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::{Input, Part, read_regular_file, shown};
use crate::back::transcript::Script;
use crate::front::text_file;

/// Only for telling which of two files with like names a script is meant for.
#[rustfmt::skip]
const GAME_EXTENSIONS: &[&str] = &[
    "sce", "sna", "z80", "szx", "tap", "tzx", "zip", "dsk", "cdt", "vsf", "prg", "p00", "t64", "d64",
    "ssd", "dsd",
];

/// Lists each folder once, however many games it holds.
#[derive(Default)]
pub(crate) struct ScriptFinder {
    listings: Mutex<HashMap<PathBuf, Arc<[OsString]>>>,
}

impl ScriptFinder {
    /// Reads `NAME.commands` and each `NAME.*.commands`, in the order of their names. Where a file
    /// holds several games, a script named `NAME.partN…` is for that part alone.
    pub(super) fn beside(&self, input: &Input, part: &Part) -> Result<Vec<Script>, String> {
        let Some(game) = &input.path else { return Ok(Vec::new()) };
        let (folder, stem) = (game.with_file_name(""), game.file_stem().unwrap_or_default());
        let names = self
            .listing(&folder)
            .map_err(|error| format!("its folder cannot be searched for scripts: {error}"))?;
        let relatives: Vec<_> = names[names.partition_point(|name| name.as_os_str() < stem)..]
            .iter()
            .map_while(|name| {
                let rest = name.as_encoded_bytes().strip_prefix(stem.as_encoded_bytes())?;
                Some((name, String::from_utf8_lossy(rest)))
            })
            .collect();
        // `cave.hard.commands` belongs to `cave.hard.sce`, if there is one, and not to `cave.sce`.
        let has_nearer_owner = |script: &str| {
            relatives.iter().filter_map(|(_, rest)| rest.rsplit_once('.')).any(
                |(owner, extension)| {
                    !owner.is_empty()
                        && script.strip_prefix(owner).is_some_and(|rest| rest.starts_with('.'))
                        && GAME_EXTENSIONS.contains(&extension.to_lowercase().as_str())
                },
            )
        };

        let mut scripts = Vec::new();
        for (name, rest) in &relatives {
            let Some(label) = label_for(rest, part).filter(|_| !has_nearer_owner(rest)) else {
                continue;
            };
            let path = folder.join(name);
            let name = shown(&path);
            let bytes = read_regular_file(&path)
                .map_err(|error| format!("{name} cannot be read: {error}"))?;
            let text = text_file::decode(&bytes)
                .map(text_file::with_accents_joined)
                .ok_or_else(|| format!("{name} {}", text_file::why_not_text(&bytes)))?;
            scripts.push(Script { name, label: label.to_owned(), text: text.into() });
        }
        Ok(scripts)
    }

    /// Whether a file is a script that no game will find, as after one of them is renamed.
    pub(super) fn is_orphan(&self, input: &Input) -> bool {
        let has_extension =
            |path: &Path, wanted: &str| path.extension().is_some_and(|e| e == wanted);
        let Some(script) = input.path.as_ref().filter(|path| has_extension(path, "commands"))
        else {
            return false;
        };
        let script_name = script.file_name().unwrap_or_default().as_encoded_bytes();
        let may_own = |name: &Path| {
            let stem = name.file_stem().unwrap_or_default().as_encoded_bytes();
            script_name.strip_prefix(stem).is_some_and(|rest| rest.starts_with(b"."))
                && !["commands", "transcript"].iter().any(|ours| has_extension(name, ours))
        };
        let names = self.listing(&script.with_file_name(""));
        names.is_ok_and(|names| !names.iter().any(|name| may_own(name.as_ref())))
    }

    fn listing(&self, folder: &Path) -> std::io::Result<Arc<[OsString]>> {
        let mut listings = self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(names) = listings.get(folder) {
            return Ok(Arc::clone(names));
        }
        let entries = std::fs::read_dir(Path::new(".").join(folder))?;
        let mut names: Vec<_> = entries.flatten().map(|entry| entry.file_name()).collect();
        names.sort();
        Ok(Arc::clone(listings.entry(folder.to_owned()).or_insert(names.into())))
    }
}

/// From `.walk.commands` comes `.walk`, and from `.commands` nothing.
fn label_for<'a>(rest: &'a str, part: &Part) -> Option<&'a str> {
    let label = rest
        .strip_suffix(".commands")
        .filter(|label| label.is_empty() || label.starts_with('.'))?;
    let Some(numbered) = label.strip_prefix(".part").filter(|_| part.is_one_of_several) else {
        return Some(label);
    };
    let (number, own_label) = numbered.split_at(numbered.find('.').unwrap_or(numbered.len()));
    match number.parse::<usize>() {
        Ok(number) => (number == part.number).then_some(own_label),
        Err(_) => Some(label),
    }
}
