//! Zip archives, read member by member so that an archive may be any size.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ::zip::ZipArchive;
use ::zip::result::ZipError;
use tempfile::TempPath;

use super::LARGEST_FILE;

/// Whether a file starts as a zip does, with a member or as an empty archive.
pub(crate) fn has_signature(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04") || start.starts_with(b"PK\x05\x06")
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ArchiveError {
    #[error("a damaged or cut-off zip: {0}")]
    Unreadable(#[source] ZipError),
    #[error("a zip bomb: its members share their data, so as to unpack to far more than it holds")]
    Overlapping,
    #[error("it cannot be unpacked from its zip: {0}")]
    BadMember(#[from] ZipError),
    #[error("it unpacks to more than the limit of 64 MiB, as a zip bomb would")]
    TooLarge,
    #[error("its name leads out of the zip, and so would lead out of the output folder")]
    Escapes,
}

impl From<io::Error> for ArchiveError {
    fn from(error: io::Error) -> Self {
        Self::BadMember(error.into())
    }
}

/// An archive's directory. It holds no file open, so there can be thousands.
pub(crate) struct Archive(ZipArchive<LazyFile>);

/// A file in an archive.
pub(crate) struct Member {
    pub(crate) index: usize,
    pub(crate) name: String,
}

impl Archive {
    pub(crate) fn open(path: &Path) -> Result<Self, ArchiveError> {
        Self::read_directory(Location::Given(path.to_owned()))
    }

    /// Keeps the bytes in a temporary file, so that memory does not grow with nested archives.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, ArchiveError> {
        let mut file = tempfile::NamedTempFile::new()?;
        file.write_all(bytes)?;
        Self::read_directory(Location::Temporary(file.into_temp_path()))
    }

    fn read_directory(location: Location) -> Result<Self, ArchiveError> {
        let file = LazyFile { location: Arc::new(location), open: None };
        let mut archive = ZipArchive::new(file).map_err(ArchiveError::Unreadable)?;
        if overlaps(&mut archive) {
            return Err(ArchiveError::Overlapping);
        }
        Ok(Self(archive.clone()))
    }

    /// The files, without the folders, in the order of their names.
    pub(crate) fn members(&self) -> Vec<Member> {
        let mut members: Vec<Member> = (0..self.0.len())
            .filter_map(|index| {
                let name = match self.0.name_for_index(index)? {
                    Ok(name) => name.replace('\\', "/"),
                    Err(_) => format!("member-{index}"),
                };
                (!name.ends_with('/')).then_some(Member { index, name })
            })
            .collect();
        members.sort_by(|a, b| a.name.cmp(&b.name));
        members
    }

    /// As much of a member's first four bytes as can be read.
    pub(crate) fn signature(&self, index: usize) -> Vec<u8> {
        let mut start = Vec::new();
        if let Ok(member) = self.0.clone().by_index(index) {
            // A fault shows again, with its cause, when the member is read whole.
            let _ = member.take(4).read_to_end(&mut start);
        }
        start
    }

    pub(crate) fn read(&self, index: usize) -> Result<Vec<u8>, ArchiveError> {
        let mut archive = self.0.clone();
        let member = archive.by_index(index)?;
        if member.size() > LARGEST_FILE {
            return Err(ArchiveError::TooLarge);
        }
        // The declared size may lie.
        let mut bytes = Vec::with_capacity(member.size().min(1 << 20) as usize);
        member.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > LARGEST_FILE { Err(ArchiveError::TooLarge) } else { Ok(bytes) }
    }
}

fn overlaps(archive: &mut ZipArchive<LazyFile>) -> bool {
    let mut extents: Vec<(u64, u64)> = (0..archive.len())
        .filter_map(|index| {
            let member = archive.by_index_raw(index).ok()?;
            Some((member.header_start(), member.compressed_size()))
        })
        .collect();
    extents.sort_unstable();
    extents.windows(2).any(|pair| pair[0].0.saturating_add(pair[0].1) > pair[1].0)
}

impl Member {
    /// Its path below the archive, unless it is absolute or climbs out.
    pub(crate) fn enclosed_path(&self) -> Result<PathBuf, ArchiveError> {
        let has_drive = self.name.as_bytes().get(1) == Some(&b':');
        let mut parts = self.name.split('/');
        if self.name.starts_with('/') || has_drive || parts.any(|part| part == "..") {
            return Err(ArchiveError::Escapes);
        }
        Ok(self.name.split('/').filter(|part| !matches!(*part, "" | ".")).collect())
    }
}

enum Location {
    Given(PathBuf),
    Temporary(TempPath),
}

/// A file that opens itself when first used. A clone starts closed, with a position of its own.
struct LazyFile {
    location: Arc<Location>,
    open: Option<BufReader<File>>,
}

impl LazyFile {
    fn file(&mut self) -> io::Result<&mut BufReader<File>> {
        let file = match (self.open.take(), &*self.location) {
            (Some(file), _) => file,
            (None, Location::Given(path)) => BufReader::new(File::open(path)?),
            (None, Location::Temporary(path)) => BufReader::new(File::open(path)?),
        };
        Ok(self.open.insert(file))
    }
}

impl Clone for LazyFile {
    fn clone(&self) -> Self {
        Self { location: Arc::clone(&self.location), open: None }
    }
}

impl Read for LazyFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file()?.read(buffer)
    }
}

impl Seek for LazyFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file()?.seek(position)
    }
}
