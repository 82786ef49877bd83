//! Says what a file is when it holds no Quill game.

use memchr::memmem;

use super::file_type::FileType;
use super::{Rejection, Request, infocom, quill};
use crate::media::{self, Contents, Form, Medium, Store};

/// A tape with less than this could not hold an adventure, even packed.
const SMALLEST_GAME: usize = 4096;
const SAVED_POSITION_LEN: usize = 256;
const TAKE_A_SNAPSHOT: &str = "load it in an emulator and take a snapshot";

pub(super) fn rejection(bytes: &[u8], request: &Request<'_>) -> Rejection {
    let wanted = request.wanted;
    let kinds = [(wanted.games, "Quill game"), (wanted.words, "story"), (wanted.puzzles, "quotes")];
    let kinds: Vec<&str> = kinds.iter().filter(|kind| kind.0).map(|kind| kind.1).collect();
    let lacking =
        |what: &str| Rejection::holds_nothing(format!("{what}, with no {}", kinds.join(" or ")));
    if let Some(what) = infocom::describe(bytes) {
        return lacking(&what);
    }
    match media::open(bytes, request.extension()) {
        Ok(Medium { contents: Contents::Raw(_), .. })
            if let Some(file_type) = FileType::of(bytes, request.extension()) =>
        {
            file_type.rejection(&format!("with no {}", kinds.join(" or ")))
        }
        Ok(medium) if wanted.games => without_game(&medium, wanted.words),
        Ok(medium) => lacking(&medium.described()),
        Err(_) => lacking("a damaged file"),
    }
}

fn without_game(medium: &Medium<'_>, or_story: bool) -> Rejection {
    let kind = medium.described();
    let chunks: Vec<&[u8]> = match &medium.contents {
        Contents::SpectrumMemory(memory) => vec![memory.bytes()],
        Contents::Tape(blocks) => blocks.iter().map(|block| block.payload()).collect(),
        Contents::Store(store) => store.chunks().collect(),
        Contents::Raw(bytes) => vec![bytes],
    };
    if let Some(system) = chunks.iter().find_map(|bytes| other_system(bytes)) {
        return Rejection::holds_nothing(format!("{kind} of a {system} game, not a Quill game"));
    }
    if let Some(fault) = &medium.fault {
        return fault.clone().into();
    }
    if matches!(medium.contents, Contents::Raw(bytes) if quill::has_unplaced_database(bytes)) {
        return Rejection::may_hide_game(
            "a Quill database whose address does not tell its machine; \
             name that with --dialect cpc, c64 or oric",
        );
    }
    if let Contents::Store(store) = &medium.contents
        && let Some(obstacle) = obstacle(store)
    {
        return Rejection::may_hide_game(format!("{kind} {obstacle}; {TAKE_A_SNAPSHOT}"));
    }
    if chunks.iter().any(|bytes| has_vocabulary(bytes, 5, |_| true)) {
        let words = "words stored as the Quill stores them, but no header that can be read";
        return Rejection::may_hide_game(match medium.contents {
            Contents::Store(Store { form: Form::Files | Form::Disk { .. }, .. }) => {
                format!("{kind} with {words}; if it is crunched, {TAKE_A_SNAPSHOT}")
            }
            _ => format!("{kind} with {words}"),
        });
    }
    match (&medium.contents, chunks.as_slice()) {
        (Contents::Tape(_), [block]) if block.len() == SAVED_POSITION_LEN => {
            Rejection::holds_nothing("a saved position, not a game; give it to --position")
        }
        (Contents::Tape(_), _) if chunks.iter().map(|b| b.len()).sum::<usize>() > SMALLEST_GAME => {
            Rejection::may_hide_game(format!(
                "{kind} with no Quill database in sight; if its loader is packed or encrypted, \
                 {TAKE_A_SNAPSHOT}"
            ))
        }
        (Contents::Store(Store { form: Form::Files | Form::Disk { .. }, files, .. }), _)
            if files.iter().any(|file| file.bytes.len() > SMALLEST_GAME) =>
        {
            Rejection::may_hide_game(format!(
                "{kind} with no Quill database in sight; if it is crunched or protected, \
                 {TAKE_A_SNAPSHOT}"
            ))
        }
        (Contents::Raw(_), _) if or_story => {
            Rejection::holds_nothing(format!("{kind} with no story or Quill database in it"))
        }
        _ => Rejection::holds_nothing(format!("{kind} with no Quill database in it")),
    }
}

/// What keeps a medium's programs from being read, if anything plainly does.
fn obstacle(store: &Store<'_>) -> Option<&'static str> {
    let is_crunched = store.files.iter().any(|file| looks_packed(&file.bytes));
    match store.form {
        Form::Snapshot => None,
        Form::Disk { protected: true, .. } => Some("that is protected, or has no directory"),
        _ => is_crunched.then_some("whose code is crunched or encrypted"),
    }
}

/// Whether nearly every byte value occurs in most stretches, as it does in neither code nor text.
fn looks_packed(bytes: &[u8]) -> bool {
    const STRETCH: usize = 512;
    // Random bytes give about 221 values in a stretch, and machine code about 130.
    const MANY_VALUES: usize = 185;
    let is_varied = |stretch: &&[u8]| {
        let mut seen = [false; 256];
        stretch.iter().for_each(|&byte| seen[usize::from(byte)] = true);
        seen.iter().filter(|&&seen| seen).count() >= MANY_VALUES
    };
    let stretches = bytes.chunks_exact(STRETCH);
    // One stretch may be only a table of every character.
    stretches.clone().filter(is_varied).count() > (stretches.len() / 2).max(1)
}

fn other_system(bytes: &[u8]) -> Option<&'static str> {
    // Their words have five letters, a number and a part of speech.
    if has_vocabulary(bytes, 7, |entry| entry[6] <= 6) {
        return Some("PAW or DAAD");
    }
    memmem::find(bytes, b"You have run out of memory...").map(|_| "Graphic Adventure Creator")
}

/// Whether many entries in a row hold a word with its bits inverted.
fn has_vocabulary(bytes: &[u8], entry_len: usize, plausible: impl Fn(&[u8]) -> bool) -> bool {
    const ENOUGH: usize = 16;
    let letters = if entry_len == 5 { 4 } else { 5 };
    let is_word = |entry: &[u8]| {
        let spelled = |byte: &u8| matches!(!byte, b'A'..=b'Z' | b'0'..=b'9' | b' ');
        (!entry[0]).is_ascii_uppercase()
            && entry[1..letters].iter().all(spelled)
            && plausible(entry)
    };
    bytes.windows(ENOUGH * entry_len).any(|run| {
        let padded = |entry: &[u8]| entry[letters - 1] == !b' ';
        run.chunks(entry_len).all(is_word) && run.chunks(entry_len).any(padded)
    })
}
