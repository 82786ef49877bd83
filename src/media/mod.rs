//! Snapshots, tapes, disks and zips, opened into memory images and files. Knows no game.

mod amsdos;
pub(crate) mod apple2;
pub(crate) mod archive;
pub(crate) mod blorb;
mod cdt;
mod commodore;
pub(crate) mod cpc_sna;
mod d64;
mod dfs;
mod dsk;
mod floppy;
mod mfm;
mod reader;
pub(crate) mod registers;
mod sedoric;
pub(crate) mod sna;
mod store;
mod szx;
pub(crate) mod tap;
mod tzx;
pub(crate) mod vsf;
mod z80;

use std::borrow::Cow;

use reader::Reader;
pub(crate) use store::{File, Form, Store};

use crate::ir::{Machine, Memory};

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
}

/// Recognises a container by its content. The extension only explains a failure.
pub(crate) fn open<'a>(bytes: &'a [u8], extension: &str) -> Result<Medium<'a>, MediaError> {
    let signed: [(&[u8], Opener); 8] = [
        (szx::SIGNATURE, szx::open),
        (tzx::SIGNATURE, |bytes| Ok(tzx::open(bytes))),
        (cpc_sna::SIGNATURE, cpc_sna::open),
        (dsk::STANDARD_SIGNATURE, dsk::open),
        (dsk::EXTENDED_SIGNATURE, dsk::open),
        (mfm::SIGNATURE, mfm::open),
        (vsf::SIGNATURE, vsf::open),
        (commodore::P00_SIGNATURE, commodore::open_p00),
    ];
    if let Some((_, open)) = signed.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        return open(bytes);
    }
    let named = |wanted: &str| extension.eq_ignore_ascii_case(wanted);
    let by_structure = commodore::open_t64(bytes, named("t64"))
        .or_else(|| amsdos::open_file(bytes))
        .or_else(|| tap::open(bytes, named("tap")))
        .or_else(|| sna::open(bytes))
        .or_else(|| d64::open(bytes, named("d64")))
        .or_else(|| dfs::open(bytes, named("ssd"), named("dsd")));
    if let Some(medium) = by_structure {
        return Ok(medium);
    }
    if let Some(opened) = z80::open(bytes, named("z80")) {
        return opened;
    }
    Ok(commodore::open_prg(bytes, named("prg"))
        .or_else(|| sna::open_cut_off(bytes, named("sna")))
        .unwrap_or(Medium::whole("file", Contents::Raw(bytes))))
}

type Opener = fn(&[u8]) -> Result<Medium<'_>, MediaError>;

impl<'a> Medium<'a> {
    fn whole(kind: &'static str, contents: Contents<'a>) -> Self {
        Self { kind, contents, fault: None }
    }

    /// Its name with its article, as it stands in a sentence.
    pub(crate) fn described(&self) -> String {
        let article = if self.kind.starts_with(['A', 'O']) { "an" } else { "a" };
        format!("{article} {}", self.kind)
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
