//! One file to be read, on disk or in an archive.

use std::fmt::Write;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::diag::printable;
use crate::front::{Cause, Rejection};
use crate::media::LARGEST_FILE;
use crate::media::archive::{ArchiveError, Data, unpacked_name};

pub(crate) struct Input {
    /// For messages: the path as the user would write it, with `!` before a member's name.
    pub(crate) name: String,
    /// Its place in the tree that an output folder mirrors.
    pub(crate) relative: PathBuf,
    /// The file on disk that it is, or that holds nothing else. Its companions lie beside that.
    pub(crate) path: Option<PathBuf>,
    /// Whether the user named it, so that finding nothing in it is a failure.
    pub(crate) named: bool,
    pub(super) location: Location,
}

pub(super) enum Location {
    File(PathBuf),
    /// In an archive, or compressed.
    Packed(Data),
    /// What came from a pipe, which can be read only once.
    Bytes(Vec<u8>),
    Refused(Rejection),
}

impl Input {
    /// A file that the caller has read, and names.
    pub(crate) fn in_memory(name: &str, bytes: &[u8]) -> Self {
        let location = match bytes.len() as u64 > LARGEST_FILE {
            true => Location::Refused(cannot_read(too_large())),
            false => Location::Bytes(bytes.to_vec()),
        };
        let (relative, name) = (name.into(), printable(name).into_owned());
        Self { name, relative, path: None, named: true, location }
    }

    pub(crate) fn read(&self) -> Result<Vec<u8>, Rejection> {
        match &self.location {
            Location::File(path) => read_file(path).map_err(cannot_read),
            Location::Packed(data) => data.read().map_err(|error| match data {
                Data::Compressed(..) => archive_fault("compressed file", error),
                _ => member_fault(error),
            }),
            Location::Bytes(bytes) => Ok(bytes.clone()),
            Location::Refused(rejection) => Err(rejection.clone()),
        }
    }

    /// Its own name, without its folder or an ending such as `.gz`.
    pub(crate) fn file_name(&self) -> &str {
        let mut parts = self.name.rsplit(|c| c == '!' || std::path::is_separator(c));
        unpacked_name(parts.next().unwrap_or_default())
    }
}

/// A path without an ending such as `.gz`. A file's outputs and companions are named after this.
pub(super) fn unpacked_path(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if unpacked_name(&name) == name { path.to_owned() } else { path.with_extension("") }
}

pub(super) fn cannot_read(error: io::Error) -> Rejection {
    match error.kind() {
        io::ErrorKind::FileTooLarge => {
            Rejection::passed_over(error.to_string()).because(Cause::TooLarge)
        }
        _ => Rejection::unreadable(format!("cannot be read: {error}")).because(Cause::Inaccessible),
    }
}

/// Says why an archive or a compressed file cannot be read.
pub(super) fn archive_fault(kind: &str, error: ArchiveError) -> Rejection {
    match error {
        ArchiveError::Damaged(cause) => {
            let reason = format!("a damaged or cut-off {kind}: {}", printable(&cause));
            Rejection::passed_over(reason).because(Cause::Damaged)
        }
        error => member_fault(error),
    }
}

/// Says why a member of an archive cannot be read.
pub(super) fn member_fault(error: ArchiveError) -> Rejection {
    let cause = match error {
        ArchiveError::Damaged(cause) => {
            return Rejection::unreadable(format!("it cannot be unpacked: {}", printable(&cause)));
        }
        ArchiveError::NoRoom(_) | ArchiveError::NoArchive => {
            return Rejection::unreadable(error.to_string()).because(Cause::Inaccessible);
        }
        ArchiveError::Unsupported(_) => Cause::Unsupported,
        ArchiveError::Encrypted => Cause::Encrypted,
        ArchiveError::TooLarge
        | ArchiveError::Overlapping
        | ArchiveError::Bomb
        | ArchiveError::TooDeep => Cause::TooLarge,
    };
    Rejection::passed_over(error.to_string()).because(cause)
}

fn too_large() -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, "it is larger than the limit of 64 MiB")
}

/// Reads a whole file, unless it is past the size limit.
pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let len = file.metadata()?.len();
    if len > LARGEST_FILE {
        return Err(too_large());
    }
    // One read takes an ordinary file. A pipe, or a file that grows, has more than it says.
    let mut bytes = vec![0; len as usize];
    let first = (&file).read(&mut bytes)?;
    bytes.truncate(first);
    file.take(LARGEST_FILE + 1 - first as u64).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LARGEST_FILE { Err(too_large()) } else { Ok(bytes) }
}

/// A path for a message. Bytes that are not UTF-8, and control characters, are escaped.
pub(crate) fn shown(path: &Path) -> String {
    let mut name = String::new();
    for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        name.push_str(&printable(chunk.valid()));
        for byte in chunk.invalid() {
            let _ = write!(name, "\\x{byte:02X}");
        }
    }
    name
}
