//! What a container opens into, and why it may not open whole.

use std::borrow::Cow;

use super::store::{MOST_FILES, Store};
use crate::ir::Memory;

pub(super) const BANK_LEN: usize = 0x4000;

/// An opened container.
pub(crate) struct Medium<'a> {
    /// What it is, without an article: `48K .sna snapshot`.
    pub(crate) kind: &'static str,
    pub(crate) contents: Contents<'a>,
    /// Why the contents are incomplete, if they are.
    pub(crate) fault: Option<MediaError>,
}

pub(crate) enum Contents<'a> {
    /// A Spectrum's memory.
    Snapshot(Snapshot),
    /// A Spectrum's memory at several moments.
    Snapshots(Vec<Snapshot>),
    /// A Spectrum's tape.
    Tape(Vec<TapeBlock<'a>>),
    /// A snapshot, tape or disk of any machine but the Spectrum.
    Store(Store<'a>),
    /// Not a container that we know.
    Raw(&'a [u8]),
}

/// A tape's block as it was recorded, with its flag and check bytes.
pub(crate) struct TapeBlock<'a> {
    /// Its offset in the file.
    pub(crate) offset: usize,
    pub(crate) bytes: Cow<'a, [u8]>,
    /// False if the file ends inside it.
    pub(crate) whole: bool,
}

/// Why a container cannot be read to its end.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum MediaError {
    #[error("a cut-off {kind}: it ends at byte {len}, inside {part}")]
    CutOff { kind: &'static str, len: usize, part: String },
    #[error("a damaged {kind}: at byte {offset}, {cause}")]
    Damaged { kind: &'static str, offset: usize, cause: String },
    #[error("a damaged {kind}: {chain} loops back to {place}")]
    Loop { kind: &'static str, chain: String, place: String },
    #[error("a damaged {kind}: {chain} leads to {place}, which is not on the disk")]
    NoSector { kind: &'static str, chain: String, place: String },
    #[error("a {kind} that is read only in part: it has more than the limit of {most} {things}")]
    Limit { kind: &'static str, most: usize, things: &'static str },
    #[error("a {kind} with an Acorn machine's signal, which is not read; convert it to .uef")]
    AcornSignal { kind: &'static str },
}

impl MediaError {
    /// A file ends inside a part, such as `its header`.
    pub(super) fn cut_off(kind: &'static str, file: &[u8], part: impl Into<String>) -> Self {
        Self::CutOff { kind, len: file.len(), part: part.into() }
    }

    /// A file ends inside a part, such as a `chunk`, that starts at an offset.
    pub(super) fn cut_off_in(kind: &'static str, file: &[u8], part: &str, offset: usize) -> Self {
        Self::cut_off(kind, file, format!("the {part} that starts at byte {offset}"))
    }

    /// The same fault, once more is known about the kind of container.
    pub(super) fn in_kind(mut self, known: &'static str) -> Self {
        let (Self::CutOff { kind, .. }
        | Self::Damaged { kind, .. }
        | Self::Loop { kind, .. }
        | Self::NoSector { kind, .. }
        | Self::Limit { kind, .. }
        | Self::AcornSignal { kind }) = &mut self;
        *kind = known;
        self
    }
}

impl<'a> Medium<'a> {
    pub(super) fn whole(kind: &'static str, contents: Contents<'a>) -> Self {
        Self { kind, contents, fault: None }
    }

    /// Its name with its article, as it stands in a sentence.
    pub(crate) fn described(&self) -> String {
        let article = if self.kind.starts_with(['A', 'O']) { "an" } else { "a" };
        format!("{article} {}", self.kind)
    }
}

impl<'a> Store<'a> {
    /// A reader gives one file more than the limit, to show that the limit was reached.
    pub(super) fn into_medium(
        mut self,
        kind: &'static str,
        fault: Option<MediaError>,
    ) -> Medium<'a> {
        let limit = MediaError::Limit { kind, most: MOST_FILES, things: "files" };
        let fault = fault.or((self.files.len() > MOST_FILES).then_some(limit));
        self.files.truncate(MOST_FILES);
        Medium { kind, contents: Contents::Store(self), fault }
    }
}

/// The 48K above a Spectrum's ROM.
///
/// A 128K machine has eight banks of 16K. Banks 5 and 2 are fixed, and any can be paged in as the
/// top 16K. A 48K game keeps its top in bank 0, but a snapshot may catch another bank paged in.
pub(crate) struct Snapshot {
    /// One or two ways to see the memory, the likelier first.
    pub(crate) views: Vec<Memory>,
}

impl Snapshot {
    pub(super) fn of_48k(ram: &[u8]) -> Contents<'static> {
        Contents::Snapshot(Self { views: vec![Memory::new(BANK_LEN, ram)] })
    }

    /// `port` is the last value written to port `$7FFD`. Fails with the number of a missing bank.
    pub(super) fn of_banks(
        banks: &[Option<impl AsRef<[u8]>>],
        port: u8,
    ) -> Result<Contents<'static>, usize> {
        let bank = |number: usize| banks[number].as_ref().map(AsRef::as_ref).ok_or(number);
        let (low, middle, paged) = (bank(5)?, bank(2)?, bank(usize::from(port & 7))?);
        let mut tops: Vec<&[u8]> = bank(0).into_iter().chain([paged]).collect();
        tops.dedup();
        tops.sort_by_key(|top| top.iter().all(|byte| *byte == top[0]));
        let view = |top| Memory::new(BANK_LEN, [low, middle, top].concat());
        Ok(Contents::Snapshot(Self { views: tops.into_iter().map(view).collect() }))
    }
}
