//! Says what a file is when it holds nothing that was asked for.

use memchr::memmem;

use super::file_type::FileType;
use super::{Cause, Rejection, Request, infocom, quill};
use crate::media::{self, Contents, Form, MediaError, Medium, Snapshot, Store, TapeBlock};

/// Fewer packed bytes than this could not be an adventure with its interpreter.
const SMALLEST_PACKED_GAME: usize = 12 << 10;
/// Clues to a game that cannot be read are looked for this far into a file.
const CLUE_RANGE: usize = 2 << 20;
const INVERTED: u8 = 0xFF;
const SAVED_POSITION_LEN: usize = 256;
const TAKE_A_SNAPSHOT: &str = "load it in an emulator and take a snapshot";

/// `opened` is the file as a container, if it has been opened as one already.
pub(super) fn rejection(
    bytes: &[u8],
    opened: Option<Medium<'_>>,
    request: &Request<'_>,
) -> Rejection {
    let wanted = request.wanted;
    let kinds = [(wanted.games, "Quill game"), (wanted.words, "story"), (wanted.puzzles, "quotes")];
    let kinds: Vec<&str> = kinds.iter().filter(|kind| kind.0).map(|kind| kind.1).collect();
    let lack = format!("with no {}", kinds.join(" or "));
    if let Some(what) = infocom::describe(bytes) {
        return other_software(format!("{what}, {lack}"));
    }
    let medium = match opened.map_or_else(|| media::open(bytes, request.extension()), Ok) {
        Ok(medium) => medium,
        Err(error) => return error.into(),
    };
    let is_raw = matches!(medium.contents, Contents::Raw(_));
    let file_type = is_raw.then(|| FileType::of(bytes, request.extension())).flatten();
    let may_hold_game = wanted.games && file_type.as_ref().is_none_or(FileType::may_hold_game);
    match (may_hold_game.then(|| by_clues(&medium)).flatten(), file_type) {
        (Some(rejection), _) => rejection,
        (None, Some(file_type)) => file_type.rejection(&lack),
        (None, None) if is_raw && wanted.games => {
            let story = if wanted.words { "story or " } else { "" };
            Rejection::holds_nothing(format!("a file with no {story}Quill database in it"))
        }
        (None, None) if is_raw => Rejection::holds_nothing(format!("a file, {lack}")),
        (None, None) if wanted.games => {
            other_software(format!("{} with no Quill database in it", medium.described()))
        }
        (None, None) => other_software(format!("{}, {lack}", medium.described())),
    }
}

fn other_software(reason: String) -> Rejection {
    Rejection::holds_nothing(reason).because(Cause::OtherSoftware)
}

/// What can be said about a medium in which no database was found, beyond that.
fn by_clues(medium: &Medium<'_>) -> Option<Rejection> {
    let (kind, chunks) = (medium.described(), chunks(&medium.contents));
    if let Some(system) = chunks.iter().find_map(|bytes| other_system(bytes)) {
        return Some(other_software(format!("{kind} of a {system} game, not a Quill game")));
    }
    let sign = chunks.iter().find_map(|bytes| quill_sign(bytes));
    let packed = match &medium.contents {
        Contents::Store(Store { form: Form::Snapshot, .. }) => 0,
        Contents::Store(Store { files, .. }) if !files.is_empty() => {
            files.iter().map(|file| packed_len(&[&file.bytes])).max().unwrap_or(0)
        }
        Contents::Tape(_) | Contents::Store(_) => packed_len(&chunks),
        _ => 0,
    };
    let crunched = || format!("{kind} whose code is crunched or encrypted; {TAKE_A_SNAPSHOT}");
    Some(match (&medium.contents, &medium.fault, sign) {
        (Contents::Tape(blocks), Some(fault @ MediaError::CutOff { .. }), _)
            if blocks.is_empty() =>
        {
            Rejection::passed_over(fault.to_string()).because(Cause::Damaged)
        }
        (_, Some(fault), _) => fault.clone().into(),
        (Contents::Raw(_), ..) if quill::has_unplaced_database(chunks[0]) => {
            Rejection::may_hide_game(
                "a Quill database whose address does not tell its machine; \
             name that with --dialect cpc, c64 or oric",
            )
        }
        (.., Some(sign)) => Rejection::may_hide_game(format!(
            "{kind} with {sign}, but no header that can be read; if it is crunched, {TAKE_A_SNAPSHOT}"
        )),
        (Contents::Store(Store { form: Form::Disk { protected: true, .. }, .. }), ..) => {
            let reason =
                format!("{kind} that is protected, or has no directory; {TAKE_A_SNAPSHOT}");
            match packed {
                SMALLEST_PACKED_GAME.. => Rejection::may_hide_game(reason),
                _ => Rejection::passed_over(reason).because(Cause::Unsupported),
            }
        }
        _ if packed >= SMALLEST_PACKED_GAME => Rejection::may_hide_game(crunched()),
        _ if packed > 0 => other_software(crunched()),
        (Contents::Tape(blocks), ..) if !blocks.iter().any(TapeBlock::is_sound) => {
            let reason = format!("{kind} with no Spectrum or CPC block that can be read");
            Rejection::passed_over(reason).because(Cause::Unsupported)
        }
        (Contents::Tape(_), ..) if matches!(chunks[..], [block] if block.len() == SAVED_POSITION_LEN) => {
            other_software("a saved position, not a game; give it to --position".into())
        }
        (Contents::Snapshots(snapshots), ..) if snapshots.is_empty() => {
            other_software(format!("{kind} with no snapshot in it"))
        }
        _ => return None,
    })
}

/// The stretches of bytes in which clues are looked for.
fn chunks<'a>(contents: &'a Contents<'_>) -> Vec<&'a [u8]> {
    let views = |snapshot: &'a Snapshot| snapshot.views.iter().map(|memory| memory.bytes());
    let whole: Vec<&[u8]> = match contents {
        Contents::Snapshot(snapshot) => views(snapshot).collect(),
        Contents::Snapshots(snapshots) => snapshots.iter().flat_map(views).collect(),
        Contents::Tape(blocks) => blocks.iter().map(TapeBlock::payload).collect(),
        Contents::Store(store) => store.chunks().collect(),
        Contents::Raw(bytes) => vec![bytes],
    };
    whole.into_iter().map(|bytes| &bytes[..bytes.len().min(CLUE_RANGE)]).collect()
}

/// How many bytes look compressed or encrypted, if most do. In those, nearly every byte value
/// occurs in a short stretch, as it does in neither code nor text.
fn packed_len(chunks: &[&[u8]]) -> usize {
    const STRETCH: usize = 512;
    // Random bytes give about 221 values in a stretch, and machine code about 130.
    const MANY_VALUES: usize = 185;
    let variety = |stretch: &[u8]| {
        let mut seen = [false; 256];
        stretch.iter().for_each(|&byte| seen[usize::from(byte)] = true);
        seen.iter().filter(|&&seen| seen).count()
    };
    let stretches = chunks.iter().flat_map(|bytes| bytes.chunks_exact(STRETCH));
    let varieties: Vec<usize> = stretches.map(variety).filter(|values| *values > 1).collect();
    let varied = varieties.iter().filter(|values| **values >= MANY_VALUES).count();
    // One stretch may be only a table of every character.
    if varied > (varieties.len() / 2).max(1) { varied * STRETCH } else { 0 }
}

fn quill_sign(bytes: &[u8]) -> Option<&'static str> {
    // The BBC's Quill does not invert its words.
    let has_words = has_vocabulary::<5>(bytes, INVERTED) || has_vocabulary::<5>(bytes, 0);
    let words = has_words.then_some("words stored as the Quill stores them");
    words.or_else(|| quill::has_interpreter(bytes).then_some("the Quill's interpreter"))
}

fn other_system(bytes: &[u8]) -> Option<&'static str> {
    if has_vocabulary::<7>(bytes, INVERTED) {
        return Some("PAW or DAAD");
    }
    memmem::find(bytes, b"You have run out of memory...").map(|_| "Graphic Adventure Creator")
}

/// Whether many entries in a row each hold a different word, XORed with a mask. The Quill's
/// have four letters and a number. Those of its successors have five, and a part of speech too.
fn has_vocabulary<const ENTRY_LEN: usize>(bytes: &[u8], mask: u8) -> bool {
    const ENOUGH: usize = 16;
    const LAST_PART_OF_SPEECH: u8 = 6;
    let letters = if ENTRY_LEN == 5 { 4 } else { 5 };
    let is_capital = |byte: u8| (byte ^ mask).wrapping_sub(b'A') < 26;
    let is_word = |entry: &[u8; ENTRY_LEN]| {
        is_capital(entry[0])
            && entry[1..letters]
                .iter()
                .all(|byte| matches!(byte ^ mask, b'A'..=b'Z' | b'0'..=b'9' | b' '))
            && entry.get(6).is_none_or(|part| *part <= LAST_PART_OF_SPEECH)
    };
    // The Quill keeps its words in the order of their numbers, as text in capitals is not.
    let is_in_order = |run: &[[u8; ENTRY_LEN]]| {
        let steps = || run.windows(2).map(|pair| pair[0][letters].cmp(&pair[1][letters]));
        steps().filter(|step| step.is_lt()).count() >= 4
            && steps().filter(|step| step.is_gt()).count() <= 1
    };
    // A step that shares no factor with an entry's length lands on the start of every eighth entry.
    let mut places = bytes.windows(ENOUGH * ENTRY_LEN).step_by(8);
    places.any(|bytes| {
        let run: &[[u8; ENTRY_LEN]] = bytes.as_chunks().0;
        let is_new = |index: usize| {
            run[..index].iter().all(|other| other[..letters] != run[index][..letters])
        };
        // Most places fail this first test, which has no branches.
        run[..4].iter().fold(true, |all, entry| all & is_capital(entry[0]))
            && (0..ENOUGH).all(|index| is_word(&run[index]) && is_new(index))
            && run.iter().any(|entry| entry[letters - 1] == b' ' ^ mask)
            && (ENTRY_LEN != 5 || is_in_order(run))
            // In plain text, a letter or a space stands where a word's number would.
            && run.iter().any(|entry| !(b' '..=b'~').contains(&entry[letters]))
    })
}
