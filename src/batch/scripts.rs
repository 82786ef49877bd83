//! Finds the command scripts that lie beside a game.

use std::path::Path;

use super::{Input, Part, read_file, shown};
use crate::back::transcript::Script;
use crate::front::text_file;

/// Reads `NAME.commands` and each `NAME.*.commands`, in the order of their names. Where a file
/// holds several games, a script named `NAME.partN…` is for that part alone.
pub(super) fn beside(input: &Input, part: &Part) -> Result<Vec<Script>, String> {
    let Some(game) = &input.path else { return Ok(Vec::new()) };
    let folder = game.with_file_name("");
    let stem = game.file_stem().unwrap_or_default().as_encoded_bytes();
    let entries = std::fs::read_dir(Path::new(".").join(&folder))
        .map_err(|error| format!("its folder cannot be searched for scripts: {error}"))?;
    let mut names: Vec<_> = entries.flatten().map(|entry| entry.file_name()).collect();
    names.sort();

    let mut scripts = Vec::new();
    for name in names {
        let rest = name.as_encoded_bytes().strip_prefix(stem).map(String::from_utf8_lossy);
        let Some(label) = rest.as_deref().and_then(|rest| label_for(rest, part)) else { continue };
        let path = folder.join(&name);
        let bytes = read_file(&path)
            .map_err(|error| format!("{} cannot be read: {error}", shown(&path)))?;
        let text =
            text_file::decode(&bytes).ok_or_else(|| format!("{} is not text", shown(&path)))?;
        scripts.push(Script { name: shown(&path), label: label.to_owned(), text: text.into() });
    }
    Ok(scripts)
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
