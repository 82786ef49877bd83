//! The index of a folder's pages.

use std::path::Path;

use serde_json::json;

use super::links::{Links, shortened};
use super::screen::Pictures;
use super::templates::Template;
use crate::diag::counted;
use crate::ir::{Game, TextId};

const OPENING_LETTERS: usize = 160;

/// What the index of a folder says about one game.
#[derive(Debug)]
pub(crate) struct IndexEntry {
    title: String,
    summary: String,
    opening: String,
    picture: Option<String>,
}

impl IndexEntry {
    pub(super) fn new(game: &Game, title: &str, links: &Links<'_>, pictures: &Pictures) -> Self {
        let mut counts = vec![
            counted(game.rooms.len(), "room"),
            counted(game.objects.len(), "object"),
            counted(game.all_rules().count(), "rule"),
        ];
        if !pictures.all.is_empty() {
            counts.push(counted(pictures.all.len(), "picture"));
        }
        let mut rooms = game.rooms.keys().map(|id| links.plain(TextId::Room(id)));
        let opening = rooms.find(|text| text.contains(char::is_alphabetic)).unwrap_or_default();
        // Block graphics make no sense on one line.
        let is_text = |character: char| character.is_ascii() || character.is_alphanumeric();
        let words = opening.split(' ').filter(|word| word.contains(is_text));
        Self {
            title: title.into(),
            summary: format!("{}: {}", game.dialect(), counts.join(", ")),
            opening: shortened(&words.collect::<Vec<_>>().join(" "), OPENING_LETTERS),
            picture: pictures.all.values().next().map(|picture| picture.address.clone()),
        }
    }

    pub(super) fn summary(&self) -> &str {
        &self.summary
    }
}

/// The name and the bytes of the index of some pages, each given by its path below the index.
pub(crate) fn index(pages: &[(&Path, &IndexEntry)]) -> Option<(String, Vec<u8>)> {
    if pages.is_empty() {
        return None;
    }
    // A game may be called `index` too.
    let is_free =
        |name: &String| !pages.iter().any(|(path, _)| path.as_os_str().eq_ignore_ascii_case(name));
    let numbered = (2..).map(|number| format!("index-{number}.html"));
    let name = std::iter::once("index.html".into()).chain(numbered).find(is_free)?;

    let game = |(path, entry): &(&Path, &IndexEntry)| {
        let folders = path.parent().into_iter().flatten();
        json!({
            "address": address(path),
            "folder": folders.map(|name| name.to_string_lossy() + "/").collect::<String>(),
            "title": entry.title,
            "summary": entry.summary,
            "opening": entry.opening,
            "picture": entry.picture,
        })
    };
    let games: Vec<_> = pages.iter().map(game).collect();
    let values = json!({ "title": counted(games.len(), "game"), "games": games });
    Some((name, Template::Index.render(&values).ok()?.into_bytes()))
}

/// A relative address. With its colon encoded, no name can pass for a scheme.
fn address(path: &Path) -> String {
    let encode = |&byte: &u8| match byte {
        _ if byte.is_ascii_alphanumeric() || b"-._".contains(&byte) => char::from(byte).into(),
        _ => format!("%{byte:02X}"),
    };
    let parts = path.iter().map(|part| part.as_encoded_bytes().iter().map(encode).collect());
    parts.collect::<Vec<String>>().join("/")
}
