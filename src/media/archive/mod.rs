//! Archives and compressed files, opened into members that can be read in any order.
//!
//! An archive may be far larger than the memory. Listing one keeps only each member's name and
//! place; the bytes stay on disk until a member is read.

mod blob;
mod compressed;
mod data;
mod error;
mod member;
mod seven_zip;
mod solid;
mod tar;
mod zip;

pub(crate) use blob::Blob;
pub(crate) use compressed::{Compression, unpacked_name};
pub(crate) use data::Data;
pub(crate) use error::ArchiveError;
pub(crate) use member::{Budget, Listing};

/// Enough of a file's start to tell its type by.
pub(crate) const START_LEN: usize = 512;

/// One kind of archive.
pub(crate) struct Format {
    /// What messages call it.
    pub(crate) name: &'static str,
    /// Judges by the first [`START_LEN`] bytes and the file's extension.
    recognises: fn(&[u8], &str) -> bool,
    list: fn(&Data, &mut Budget) -> Result<Listing, ArchiveError>,
}

/// A tar comes first, since it starts with a member's name, which can look like any signature.
const FORMATS: [Format; 4] = [
    Format { name: "tar archive", recognises: tar::recognises, list: tar::list },
    Format { name: "zip", recognises: zip::recognises, list: zip::list },
    Format { name: "7z archive", recognises: seven_zip::recognises, list: seven_zip::list },
    Format { name: "archive", recognises: zip::may_follow_prefix, list: list_after_prefix },
];

fn list_after_prefix(data: &Data, budget: &mut Budget) -> Result<Listing, ArchiveError> {
    match zip::list_after_prefix(data, budget) {
        Err(ArchiveError::NoArchive) => seven_zip::list_after_prefix(data, budget),
        listing => listing,
    }
}

impl Format {
    /// The format that a file seems to have. Listing it may still give [`ArchiveError::NoArchive`].
    pub(crate) fn of(start: &[u8], extension: &str) -> Option<&'static Self> {
        FORMATS.iter().find(|format| (format.recognises)(start, extension))
    }

    /// The files of an archive, without its folders, in the order of their names.
    pub(crate) fn list(&self, data: &Data, budget: &mut Budget) -> Result<Listing, ArchiveError> {
        let mut listing = (self.list)(data, budget)?;
        listing.members.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(listing)
    }
}
