//! Why an archive, or one of its members, cannot be read.

use std::io;

use zip::result::ZipError;

/// Each message follows the name of the archive or the member.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum ArchiveError {
    /// It only looked like one, as any program looks like a self-extracting zip.
    #[error("not an archive")]
    NoArchive,
    #[error("{0}")]
    Damaged(String),
    #[error("it is packed in a way that is not read ({0}); unpack it first")]
    Unsupported(String),
    #[error("it is encrypted; unpack it with its password first")]
    Encrypted,
    #[error("it unpacks to more than the limit of 64 MiB")]
    TooLarge,
    #[error("a zip bomb: its members share their data, so as to unpack to far more than it holds")]
    Overlapping,
    #[error(
        "an archive bomb: it unpacks to more than the limit of 1 GiB plus 200 times its own size"
    )]
    Bomb,
    #[error("archives are nested past the limit of three deep")]
    TooDeep,
    #[error("it cannot be unpacked into the folder for temporary files: {0}")]
    NoRoom(String),
}

impl ArchiveError {
    pub(super) fn cut_off_in(member: &str) -> Self {
        Self::Damaged(format!("it ends inside `{member}`"))
    }
}

impl From<io::Error> for ArchiveError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::OutOfMemory | io::ErrorKind::Unsupported => {
                Self::Unsupported(error.to_string())
            }
            // A reader can pass one of these on only inside an `io::Error`.
            _ => error.downcast().unwrap_or_else(|error| Self::Damaged(error.to_string())),
        }
    }
}

impl From<ZipError> for ArchiveError {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::Io(error) => error.into(),
            ZipError::CompressionMethodNotSupported(method) => {
                Self::Unsupported(format!("zip method {method}"))
            }
            ZipError::UnsupportedArchive(feature) => Self::Unsupported(feature.into()),
            error => Self::Damaged(error.to_string()),
        }
    }
}
