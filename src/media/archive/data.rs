//! Where the bytes of a file are, and what must be undone to read them.

use std::io::{self, Read};
use std::sync::Arc;

use zip::ZipReadOptions;
use zip::read::OwnedZipFileEntry;

use super::blob::Blob;
use super::error::ArchiveError;
use crate::media::LARGEST_FILE;

/// Wraps a reader of compressed bytes in one that gives them unpacked.
pub(super) type Decoder = for<'a> fn(&'a mut dyn Read) -> io::Result<Box<dyn Read + 'a>>;

/// The contents of an archive or of a member.
#[derive(Clone)]
pub(crate) enum Data {
    /// Ready to read.
    Stored(Blob),
    /// A zip, and the entry of its directory.
    Zipped(Blob, Arc<OwnedZipFileEntry>),
    /// One compressed stream, such as a `.gz` file.
    Compressed(Arc<Data>, Decoder),
}

impl Data {
    pub(super) fn with_reader<T>(
        &self,
        read: &mut dyn FnMut(&mut dyn Read) -> Result<T, ArchiveError>,
    ) -> Result<T, ArchiveError> {
        match self {
            Self::Stored(blob) => read(&mut blob.reader()?),
            Self::Zipped(zip, entry) => {
                let (entry, mut zip) = (OwnedZipFileEntry::as_ref(entry), zip.reader()?);
                read(&mut entry.with_reader(&mut zip, ZipReadOptions::new())?)
            }
            Self::Compressed(packed, decoder) => {
                packed.with_reader(&mut |packed| read(&mut decoder(packed)?))
            }
        }
    }

    /// Its unpacked size, if its archive states that.
    pub(super) fn stated_len(&self) -> Option<u64> {
        match self {
            Self::Stored(blob) => Some(blob.len),
            Self::Zipped(_, entry) => Some(entry.size()),
            Self::Compressed(..) => None,
        }
    }

    /// As much of its first bytes as can be read. A fault shows when it is read whole.
    pub(crate) fn start(&self, len: usize) -> Vec<u8> {
        let mut start = Vec::with_capacity(len);
        let _ =
            self.with_reader(&mut |reader| Ok(reader.take(len as u64).read_to_end(&mut start)?));
        start
    }

    pub(crate) fn read(&self) -> Result<Vec<u8>, ArchiveError> {
        let stated = self.stated_len().unwrap_or(0);
        if stated > LARGEST_FILE {
            return Err(ArchiveError::TooLarge);
        }
        let mut bytes = Vec::with_capacity(stated as usize);
        self.with_reader(&mut |reader| {
            Ok(reader.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?)
        })?;
        if bytes.len() as u64 > LARGEST_FILE { Err(ArchiveError::TooLarge) } else { Ok(bytes) }
    }
}
