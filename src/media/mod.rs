//! Containers (snapshots, tapes and disks) and archives, opened into memory images and files.
//! Nothing here knows about games.

mod amsdos;
pub(crate) mod apple2;
pub(crate) mod archive;
pub(crate) mod blorb;
mod cdt;
pub(crate) mod cpc_sna;
mod csw;
mod d64;
mod dfs;
mod dsk;
mod floppy;
mod medium;
mod mfm;
mod p00;
mod prg;
mod pulses;
mod pzx;
mod reader;
mod rzx;
mod sedoric;
pub(crate) mod sna;
mod store;
mod szx;
mod t64;
pub(crate) mod tap;
mod tzx;
mod uef;
pub(crate) mod vsf;
mod wav;
mod z80;

use medium::BANK_LEN;
pub(crate) use medium::{Contents, MediaError, Medium, Snapshot, TapeBlock};
use reader::Reader;
pub(crate) use store::{File, Form, Store};

use crate::ir::Machine;

/// The most that a file or an archive member may hold once unpacked.
pub(crate) const LARGEST_FILE: u64 = 64 << 20;

type Opened<'a> = Result<Medium<'a>, MediaError>;

/// How one kind of container is recognised and opened.
enum Container {
    /// It starts with these bytes.
    Signed(&'static [u8], fn(&[u8]) -> Opened<'_>),
    /// It is known by its structure, helped by the file's extension in lower case.
    /// The function returns `None` for a file that is something else.
    Unsigned(for<'a> fn(&'a [u8], &str) -> Option<Opened<'a>>),
}

use Container::{Signed, Unsigned};

/// The first that recognises a file opens it, so those with the surest signs come first.
const CONTAINERS: &[Container] = &[
    Signed(szx::SIGNATURE, szx::open),
    Signed(rzx::SIGNATURE, rzx::open),
    Signed(tzx::SIGNATURE, tzx::open),
    Signed(pzx::SIGNATURE, pzx::open),
    Signed(csw::SIGNATURE, csw::open),
    Signed(uef::SIGNATURE, uef::open),
    Signed(cpc_sna::SIGNATURE, cpc_sna::open),
    Signed(dsk::STANDARD_SIGNATURE, dsk::open),
    Signed(dsk::EXTENDED_SIGNATURE, dsk::open),
    Signed(mfm::SIGNATURE, mfm::open),
    Signed(vsf::SIGNATURE, vsf::open),
    Signed(p00::SIGNATURE, p00::open),
    Unsigned(wav::open),
    Unsigned(t64::open),
    Unsigned(amsdos::open_file),
    Unsigned(tap::open),
    Unsigned(sna::open),
    Unsigned(d64::open),
    Unsigned(dfs::open),
    Unsigned(z80::open),
    Unsigned(prg::open),
    Unsigned(sna::open_by_name),
];

/// Opens a file as the container that it is, or else as [`Contents::Raw`].
pub(crate) fn open<'a>(bytes: &'a [u8], extension: &str) -> Opened<'a> {
    let extension = extension.to_ascii_lowercase();
    let opened = CONTAINERS.iter().find_map(|container| match container {
        Signed(signature, open) => bytes.starts_with(signature).then(|| open(bytes)),
        Unsigned(open) => open(bytes, &extension),
    });
    opened.unwrap_or(Ok(Medium::whole("file", Contents::Raw(bytes))))
}
