//! Reads the dictionary of a story, which is a game compiled for Infocom's virtual machine, the
//! Z-machine. The story may be bare, in a Blorb file or on an Apple II disk.

mod alphabets;
mod dictionary;
mod grammar;
mod header;
mod segments;
mod story;
mod tracks;
mod zchars;

use story::Story;

use super::{Found, Item, Rejection, Request};
use crate::diag::Diagnostic;
use crate::media::apple2::{self, Disk, prodos::Volume};
use crate::media::blorb;

const STORY_KIND: &str = "Z-machine story";
const DISK_EXTENSIONS: [&str; 4] = ["dsk", "do", "po", "d13"];

/// Returns `Ok(None)` for a file that is no story, Blorb or Apple II disk.
pub(super) fn load(bytes: &[u8], request: &Request<'_>) -> Result<Option<Found>, Rejection> {
    let found = |container, item| Some(Found { container, items: vec![item] });
    if blorb::has_signature(bytes) {
        return Ok(found(blorb::KIND, Story::whole(story_in_blorb(bytes)?).lift()?));
    }
    if story::is_story(bytes) || is_named_as_story(bytes, request) {
        return Ok(found(STORY_KIND, Story::whole(bytes).lift()?));
    }
    if is_glulx(bytes) {
        return Err(Rejection::holds_nothing("a Glulx game, not a Z-machine story"));
    }
    let opened = apple2::open(bytes).map_err(|error| Rejection::may_hide_game(error.to_string()));
    let Some(disk) = opened? else { return Ok(None) };
    match lift_disk(&disk)? {
        Some(item) => Ok(found(disk.kind, item)),
        None if apple2::kind(bytes).is_some() || is_named_as_disk(bytes, request) => {
            Err(without_story(&disk))
        }
        None => Ok(None),
    }
}

/// What a file is, with its article, if its first bytes say that it is this front end's.
pub(super) fn describe(bytes: &[u8]) -> Option<String> {
    if blorb::has_signature(bytes) {
        Some(format!("a {}", blorb::KIND))
    } else if story::is_story(bytes) {
        Some(format!("a version {} {STORY_KIND}", bytes.first()?))
    } else if is_glulx(bytes) {
        Some("a Glulx game".into())
    } else if bytes.starts_with(b"FORM") && bytes.get(8..12) == Some(b"IFZS") {
        Some("a saved position of a Z-machine story".into())
    } else {
        apple2::kind(bytes).map(|kind| format!("an {kind}"))
    }
}

fn is_glulx(bytes: &[u8]) -> bool {
    bytes.starts_with(b"Glul\0")
}

/// A story too damaged to be known by its content is still worth an explanation.
fn is_named_as_story(bytes: &[u8], request: &Request<'_>) -> bool {
    matches!(
        (request.extension().as_bytes(), bytes),
        ([b'z' | b'Z', digit], [version @ 1..=8, ..]) if *digit == b'0' + version
    )
}

/// Other machines' disk images share `.dsk`, and start with a signature in letters.
fn is_named_as_disk(bytes: &[u8], request: &Request<'_>) -> bool {
    DISK_EXTENSIONS.iter().any(|extension| request.extension().eq_ignore_ascii_case(extension))
        && apple2::has_side_len(bytes)
        && !bytes.iter().take(8).all(|byte| matches!(byte, b' '..=b'~'))
}

fn story_in_blorb(bytes: &[u8]) -> Result<&[u8], Rejection> {
    let game = blorb::game(bytes).map_err(|error| Rejection::unreadable(error.to_string()))?;
    let holding = match game {
        Some(chunk) if chunk.name == b"ZCOD" => return Ok(chunk.data),
        Some(chunk) if chunk.name == b"GLUL" => "a Glulx game, not a Z-machine story".into(),
        Some(chunk) => {
            format!("a game of the type {}, not a Z-machine story", chunk.name.escape_ascii())
        }
        None => "no story, only the pictures or sounds that go with one".into(),
    };
    Err(Rejection::holds_nothing(format!("a {} with {holding}", blorb::KIND)))
}

fn lift_disk(disk: &Disk<'_>) -> Result<Option<Item>, Rejection> {
    let story = match Volume::find(disk).map(|volume| segments::story(&volume)) {
        None | Some(Ok(None)) => tracks::story(disk),
        Some(in_files) => in_files,
    };
    let Some(story) = story? else { return Ok(None) };
    let mut item = story.lift().map_err(|rejection| match &disk.fault {
        Some(fault) => Rejection::unreadable(format!("{fault}; it holds {rejection}")),
        None => rejection,
    })?;
    if let Some(fault) = &disk.fault {
        item.diagnostics.insert(0, Diagnostic::warning("damaged-image", fault.to_string()));
    }
    Ok(Some(item))
}

fn without_story(disk: &Disk<'_>) -> Rejection {
    match &disk.fault {
        _ if disk.has_long_tracks => Rejection::holds_nothing(
            "side B of an Infocom game's Apple II disk, which has no dictionary; use side A",
        ),
        Some(fault) => fault.clone().into(),
        None => Rejection::holds_nothing(format!(
            "an {} with no story's start on it; if it is side B of a game, use side A",
            disk.kind
        )),
    }
}
