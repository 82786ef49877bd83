//! Finds the command scripts that lie beside a game.

use std::collections::{HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::input::unpacked_path;
use super::{Input, Part, read_regular_file, shown};
use crate::back::transcript::Script;
use crate::front::text_file;

/// Only for telling which of two files with like names a script is meant for.
#[rustfmt::skip]
const GAME_EXTENSIONS: &[&str] = &[
    "sce", "sna", "z80", "szx", "tap", "tzx", "zip", "dsk", "cdt", "vsf", "prg", "p00", "t64", "d64",
    "ssd", "dsd", "rzx", "pzx", "csw", "uef",
];

/// Lists each folder once, however many games it holds.
#[derive(Default)]
pub(crate) struct ScriptFinder {
    listings: Mutex<HashMap<PathBuf, Arc<Listing>>>,
}

/// What one folder holds. A stem is a file's name without its last extension.
#[derive(Default)]
struct Listing {
    /// Sorted, so that the scripts of one game stand together.
    scripts: Vec<OsString>,
    /// The stems of the files with a game's extension.
    games: HashSet<Vec<u8>>,
    /// The stems of all the files that could hold a game, whatever their extensions.
    possible_games: HashSet<Vec<u8>>,
}

impl Listing {
    fn of(folder: &Path) -> std::io::Result<Self> {
        let mut listing = Self::default();
        for entry in std::fs::read_dir(Path::new(".").join(folder))?.flatten() {
            let name = PathBuf::from(entry.file_name());
            let unpacked = unpacked_path(&name);
            let stem = unpacked.file_stem().unwrap_or_default().as_encoded_bytes().to_vec();
            match &*unpacked.extension().unwrap_or_default().to_string_lossy() {
                "commands" if name == unpacked => listing.scripts.push(name.into()),
                "transcript" | "coverage" => {}
                extension => {
                    if GAME_EXTENSIONS.contains(&&*extension.to_lowercase()) {
                        listing.games.insert(stem.clone());
                    }
                    listing.possible_games.insert(stem);
                }
            }
        }
        listing.scripts.sort();
        Ok(listing)
    }
}

/// The stems that a script's game could have: `cave` and `cave.hard` for `cave.hard.commands`.
fn owner_stems(script: &OsStr) -> impl Iterator<Item = &[u8]> {
    let name = script.as_encoded_bytes();
    memchr::memchr_iter(b'.', name).map(|dot| &name[..dot])
}

impl ScriptFinder {
    /// Reads `NAME.commands` and each `NAME.*.commands`, in the order of their names. Where a file
    /// holds several games, a script named `NAME.partN…` is for that part alone.
    pub(super) fn beside(&self, input: &Input, part: &Part) -> Result<Vec<Script>, String> {
        let Some(game) = input.path.as_deref().map(unpacked_path) else { return Ok(Vec::new()) };
        let (folder, stem) = (game.with_file_name(""), game.file_stem().unwrap_or_default());
        let listing = self
            .listing(&folder)
            .map_err(|error| format!("its folder cannot be searched for scripts: {error}"))?;
        let prefix = [stem.as_encoded_bytes(), b"."].concat();
        let first = listing.scripts.partition_point(|name| name.as_encoded_bytes() < &prefix[..]);
        let has_prefix = |name: &&OsString| name.as_encoded_bytes().starts_with(&prefix);

        let mut scripts = Vec::new();
        for name in listing.scripts[first..].iter().take_while(has_prefix) {
            // `cave.hard.commands` belongs to `cave.hard.sce`, if there is one, and not to `cave.sce`.
            let is_nearer =
                |owner: &[u8]| owner.len() > stem.len() && listing.games.contains(owner);
            let rest = String::from_utf8_lossy(&name.as_encoded_bytes()[stem.len()..]);
            let Some(label) = label_for(&rest, part).filter(|_| !owner_stems(name).any(is_nearer))
            else {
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
        let Some(script) = &input.path else { return false };
        let name = script.file_name().unwrap_or_default();
        if !name.as_encoded_bytes().ends_with(b".commands") {
            // An editor may add `.txt`, and DOS writes capitals.
            let name = name.to_string_lossy().to_lowercase();
            return name.ends_with(".commands") || name.ends_with(".commands.txt");
        }
        let mut stems = owner_stems(name);
        let listing = self.listing(&script.with_file_name(""));
        listing.is_ok_and(|listing| !stems.any(|stem| listing.possible_games.contains(stem)))
    }

    fn listing(&self, folder: &Path) -> std::io::Result<Arc<Listing>> {
        let mut listings = self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        if !listings.contains_key(folder) {
            listings.insert(folder.to_owned(), Arc::new(Listing::of(folder)?));
        }
        Ok(Arc::clone(&listings[folder]))
    }
}

/// From `.walk.commands` comes `.walk`, and from `.commands` nothing.
fn label_for<'a>(rest: &'a str, part: &Part) -> Option<&'a str> {
    let label = rest.strip_suffix(".commands")?;
    let Some(numbered) = label.strip_prefix(".part").filter(|_| part.is_one_of_several) else {
        return Some(label);
    };
    let (number, own_label) = numbered.split_at(numbered.find('.').unwrap_or(numbered.len()));
    match number.parse::<usize>() {
        Ok(number) => (number == part.number).then_some(own_label),
        Err(_) => Some(label),
    }
}
