//! Zip archives. Each member is compressed alone, and a directory at the end lists them.

use std::sync::Arc;

use memchr::memmem;
use zip::CompressionMethod;
use zip::read::{Config, OwnedZipFileEntry};
// Unlike `ZipArchive`, it keeps both of two members that have one name.
use zip::unstable::read::ZipIterable;

use super::blob::Blob;
use super::compressed::XZ;
use super::data::Data;
use super::error::ArchiveError;
use super::member::{Budget, Listing, Member};
use super::solid;
use crate::media::LARGEST_FILE;
use crate::media::reader::number;

const END_RECORD: &[u8] = b"PK\x05\x06";
/// The end record and the comment that may follow it.
const LONGEST_END: u64 = 22 + 0xFFFF;

pub(super) fn recognises(start: &[u8], _: &str) -> bool {
    // The last two are markers that programs which can split an archive put before it.
    let starts: [&[u8]; 4] = [b"PK\x03\x04", END_RECORD, b"PK\x07\x08PK", b"PK00PK"];
    starts.iter().any(|signature| start.starts_with(signature))
}

/// A self-extracting zip is a program with an archive after it. Other prefixes need the name.
pub(super) fn may_follow_prefix(start: &[u8], extension: &str) -> bool {
    start.starts_with(b"MZ")
        || start.starts_with(b"\x7FELF")
        || extension.eq_ignore_ascii_case("zip")
}

pub(super) fn list_after_prefix(data: &Data, budget: &mut Budget) -> Result<Listing, ArchiveError> {
    let end = end_record(data).ok_or(ArchiveError::NoArchive)?;
    // A program may have the signature by chance, but not just the record and its comment after it.
    let is_last = end.get(20..22).is_some_and(|comment_len| end.len() == 22 + number(comment_len));
    if is_last && matches!(number(&end[4..6]), 1..0xFFFF) {
        return Err(ArchiveError::Unsupported("one volume of a split zip".into()));
    }
    match list(data, budget) {
        Ok(listing) if !listing.members.is_empty() => Ok(listing),
        Err(error @ (ArchiveError::Bomb | ArchiveError::Overlapping)) => Err(error),
        _ => Err(ArchiveError::NoArchive),
    }
}

/// The bytes from the last signature of an end record on.
fn end_record(data: &Data) -> Option<Vec<u8>> {
    let bytes = match data {
        Data::Stored(blob) => {
            let len = blob.len.min(LONGEST_END);
            Data::Stored(blob.part(blob.len - len, len)?).read()
        }
        _ => data.read(),
    };
    let bytes = bytes.ok()?;
    let end = &bytes[bytes.len().saturating_sub(LONGEST_END as usize)..];
    Some(end[memmem::rfind(end, END_RECORD)?..].to_vec())
}

pub(super) fn list(data: &Data, budget: &mut Budget) -> Result<Listing, ArchiveError> {
    let zip = solid::seekable(data, budget)?;
    let (mut listing, mut extents) = (Listing::default(), Vec::new());
    for entry in ZipIterable::try_new(zip.reader()?, Config::default())?.files()? {
        match entry.map(OwnedZipFileEntry::from) {
            Ok(entry) => {
                // A member past the limit is never unpacked, unless as an archive, which is charged
                // then.
                budget.charge(if entry.size() > LARGEST_FILE { 0 } else { entry.size() })?;
                extents.push((entry.header_start(), entry.compressed_size()));
                listing.members.extend(member(&zip, entry));
            }
            Err(error) => listing.fault = Some(error.into()),
        }
    }
    extents.sort_unstable();
    match extents.windows(2).any(|pair| pair[0].0.saturating_add(pair[0].1) > pair[1].0) {
        true => Err(ArchiveError::Overlapping),
        false => Ok(listing),
    }
}

fn member(zip: &Blob, entry: OwnedZipFileEntry) -> Option<Member> {
    let name =
        entry.name().unwrap_or_else(|_| String::from_utf8_lossy(entry.name_raw())).into_owned();
    let data = match entry.encrypted() {
        _ if entry.is_dir() => return None,
        true => Err(ArchiveError::Encrypted),
        false if entry.compression() == CompressionMethod::XZ => {
            let stream = packed_bytes(zip, &entry).ok_or_else(|| ArchiveError::cut_off_in(&name));
            stream.map(|stream| XZ.unpacked(Data::Stored(stream)))
        }
        false => Ok(Data::Zipped(zip.clone(), Arc::new(entry))),
    };
    Some(Member::new(&name, data))
}

/// A member as it is stored, for our own xz decoder: the `zip` crate's has no limit on its memory.
fn packed_bytes(zip: &Blob, entry: &OwnedZipFileEntry) -> Option<Blob> {
    const HEADER_LEN: usize = 30;
    let header = Data::Stored(zip.part(entry.header_start(), HEADER_LEN as u64)?).start(HEADER_LEN);
    // The header ends with the lengths of the name and of the extra fields, which follow it.
    let len = HEADER_LEN + header.get(26..)?.chunks(2).map(number).sum::<usize>();
    zip.part(entry.header_start() + len as u64, entry.compressed_size())
}
