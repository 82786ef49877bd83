//! The files in an archive, and the limit on their total size.

use std::io::{self, Read};
use std::path::PathBuf;

use super::data::Data;
use super::error::ArchiveError;
use crate::diag::printable;
use crate::media::LARGEST_FILE;

/// What could be listed of an archive.
#[derive(Default)]
pub(crate) struct Listing {
    pub(crate) members: Vec<Member>,
    /// Why the list ends early, if it does.
    pub(crate) fault: Option<ArchiveError>,
}

/// A file in an archive.
pub(crate) struct Member {
    /// With `/` between its folders.
    pub(crate) name: String,
    pub(crate) data: Result<Data, ArchiveError>,
}

impl Member {
    pub(super) fn new(name: &str, data: Result<Data, ArchiveError>) -> Self {
        Self { name: name.replace('\\', "/"), data }
    }

    /// Its path below the archive. As in `unzip`, a drive, a leading slash and `..` are dropped.
    pub(crate) fn enclosed_path(&self) -> PathBuf {
        let is_drive = |part: &&str| matches!(part.as_bytes(), [_, b':']);
        let parts = self.name.split('/').skip_while(is_drive);
        parts.filter(|part| !matches!(*part, "" | "." | "..")).map(usable_name).collect()
    }
}

/// A name that is safe to show, and leaves room for an output's ending within 255 bytes.
fn usable_name(name: &str) -> String {
    const KEPT_START: usize = 180;
    const KEPT_END: usize = 20;
    // On Windows, `C:name` would lead out of the folder.
    let is_unsafe =
        |c: char| c == ':' || printable(c.encode_utf8(&mut [0; 4])).len() > c.len_utf8();
    let mut name = name.replace(is_unsafe, "_");
    if name.len() > KEPT_START + KEPT_END {
        let end = name.ceil_char_boundary(name.len() - KEPT_END);
        name.drain(name.floor_char_boundary(KEPT_START)..end);
    }
    name
}

/// How many more bytes may be unpacked from one file on disk, archives inside it included.
/// It stops a bomb: a small archive that is made to unpack to a vast size.
#[derive(Clone, Copy)]
pub(crate) struct Budget(u64);

impl Budget {
    /// Even an empty member takes memory and time.
    const SMALLEST_CHARGE: u64 = 4096;

    pub(crate) fn for_archive(archive: &Data) -> Self {
        Self(archive.stated_len().unwrap_or(0).saturating_mul(200).saturating_add(1 << 30))
    }

    pub(super) fn charge(&mut self, len: u64) -> Result<(), ArchiveError> {
        self.0 = self.0.checked_sub(len.max(Self::SMALLEST_CHARGE)).ok_or(ArchiveError::Bomb)?;
        Ok(())
    }

    /// Charges for a compressed stream, whose size only unpacking it can tell.
    pub(crate) fn charge_by_unpacking(&mut self, data: &Data) -> Result<(), ArchiveError> {
        let mut len = 0;
        // A fault shows when it is read.
        let _ = data.with_reader(&mut |reader| {
            let mut limited = reader.take(LARGEST_FILE);
            let copied = io::copy(&mut limited, &mut io::sink());
            len = LARGEST_FILE - limited.limit();
            Ok(copied?)
        });
        self.charge(len)
    }
}
