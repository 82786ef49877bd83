//! Snapshots, tapes, disks and zips, opened into memory images and files. Knows no game.

pub(crate) mod apple2;
pub(crate) mod blorb;
mod reader;
pub(crate) mod registers;
pub(crate) mod sna;
mod szx;
pub(crate) mod tap;
mod tzx;
mod z80;
pub(crate) mod zip;

use std::borrow::Cow;

use reader::Reader;

use crate::ir::Memory;

/// The most that a file or an archive member may hold once unpacked.
pub(crate) const LARGEST_FILE: u64 = 64 << 20;

/// An opened container.
pub(crate) struct Medium<'a> {
    /// What it is, without an article: `48K .sna snapshot`.
    pub(crate) kind: &'static str,
    pub(crate) contents: Contents<'a>,
    /// Why the contents are incomplete, if they are.
    pub(crate) fault: Option<MediaError>,
}

pub(crate) enum Contents<'a> {
    /// The 48K above the ROM, as the processor saw them.
    SpectrumMemory(Memory),
    Tape(Vec<TapeBlock<'a>>),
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
}

/// Recognises a container by its content. The extension only explains a failure.
pub(crate) fn open<'a>(bytes: &'a [u8], extension: &str) -> Result<Medium<'a>, MediaError> {
    if bytes.starts_with(szx::SIGNATURE) {
        return szx::open(bytes);
    }
    if bytes.starts_with(tzx::SIGNATURE) {
        return Ok(tzx::open(bytes));
    }
    let named = |wanted: &str| extension.eq_ignore_ascii_case(wanted);
    if let Some(medium) = tap::open(bytes, named("tap")).or_else(|| sna::open(bytes)) {
        return Ok(medium);
    }
    if let Some(opened) = z80::open(bytes, named("z80")) {
        return opened;
    }
    Ok(sna::open_cut_off(bytes, named("sna"))
        .unwrap_or(Medium::whole("file", Contents::Raw(bytes))))
}

impl<'a> Medium<'a> {
    fn whole(kind: &'static str, contents: Contents<'a>) -> Self {
        Self { kind, contents, fault: None }
    }
}

const BANK_LEN: usize = 0x4000;

/// The eight 16K banks of a Spectrum. A 48K machine has banks 5, 2 and 0.
#[derive(Default)]
struct Banks([Option<Vec<u8>>; 8]);

impl Banks {
    /// Maps the banks as the last value written to port `$7FFD` says, or names a missing bank.
    fn into_memory(self, port: u8) -> Result<Memory, usize> {
        let mut ram = Vec::with_capacity(3 * BANK_LEN);
        for bank in [5, 2, usize::from(port & 7)] {
            ram.extend(self.0[bank].as_ref().ok_or(bank)?);
        }
        Ok(Memory::new(BANK_LEN, ram))
    }
}
