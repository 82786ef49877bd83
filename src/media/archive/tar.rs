//! Tar archives, plain or inside a compressed stream.

use std::cell::Cell;
use std::collections::HashMap;
use std::io::{self, Read};
use std::ops::Range;

use memchr::memmem;
use tar::{Archive, Entry};

use super::blob::Blob;
use super::data::Data;
use super::error::ArchiveError;
use super::member::{Budget, Listing, Member};
use super::solid::{self, Spool};

/// The signature is at offset 257, or near it if the header is damaged.
const SIGNATURE_AREA: Range<usize> = 240..280;
/// No writer pads the end of an archive with more.
const MOST_PADDING: u64 = 16 << 20;
/// The `tar` crate keeps a member's long name and attributes in memory, however long they are.
const LONGEST_HEADERS: u64 = 1 << 20;

pub(super) fn recognises(start: &[u8], _: &str) -> bool {
    // The oldest tars have no signature, but every header has a checksum.
    let is_signed =
        start.get(SIGNATURE_AREA).is_some_and(|area| memmem::find(area, b"\0ustar").is_some());
    let has_checksum = |block: &[u8; 512]| {
        let mut header = tar::Header::from_byte_slice(block).clone();
        let Ok(stored) = header.cksum() else { return false };
        header.set_cksum();
        header.cksum().is_ok_and(|computed| computed == stored)
    };
    is_signed || start.first_chunk().is_some_and(has_checksum)
}

pub(super) fn list(data: &Data, budget: &mut Budget) -> Result<Listing, ArchiveError> {
    let Data::Stored(blob) = data else { return solid::list(data, unpack, budget) };
    let mut members = Vec::new();
    let fault = list_in_place(blob, &mut members).err();
    let members =
        members.into_iter().map(|(name, part)| Member::new(&name, part.map(Data::Stored)));
    Ok(Listing { members: members.collect(), fault })
}

/// The members of a plain tar are read where they lie.
fn list_in_place(
    blob: &Blob,
    members: &mut Vec<(String, Result<Blob, ArchiveError>)>,
) -> Result<(), ArchiveError> {
    let mut links = HardLinks::default();
    for entry in Archive::new(blob.reader()?).entries_with_seek()? {
        let entry = entry?;
        if let Some(name) = links.file_name(&entry, members) {
            let part = blob.part(entry.raw_file_position(), entry.size());
            let part = part.ok_or_else(|| ArchiveError::cut_off_in(&name))?;
            members.push((name, Ok(part)));
        }
    }
    Ok(())
}

fn unpack(data: &Data, spool: &mut Spool) -> Result<(), ArchiveError> {
    data.with_reader(&mut |stream| {
        let allowed = Cell::new(LONGEST_HEADERS);
        let mut archive = Archive::new(Rationed { stream, allowed: &allowed });
        let mut links = HardLinks::default();
        for entry in archive.entries()? {
            let mut entry = entry?;
            allowed.set(entry.size().saturating_add(LONGEST_HEADERS));
            match links.file_name(&entry, &mut spool.members) {
                Some(name) => spool.add(&name, Some(entry.size()), &mut entry)?,
                None => spool.budget.charge(entry.size())?,
            }
        }
        // The stream's checksum is checked only at its very end.
        io::copy(&mut archive.into_inner().stream.take(MOST_PADDING), &mut io::sink())?;
        Ok(())
    })
}

/// A stream that fails once more has been read from it than is allowed.
struct Rationed<'a> {
    stream: &'a mut dyn Read,
    allowed: &'a Cell<u64>,
}

impl Read for Rationed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer)?;
        let left = self.allowed.get().checked_sub(count as u64);
        self.allowed.set(left.ok_or_else(|| io::Error::other("a member's header has no end"))?);
        Ok(count)
    }
}

/// A tar stores a file with several names once. Its later names are hard links to the first.
#[derive(Default)]
struct HardLinks(HashMap<Vec<u8>, usize>);

impl HardLinks {
    /// The name of an entry that has a file's bytes, which the caller then adds to `members`.
    /// A hard link is added here.
    fn file_name<T: Clone>(
        &mut self,
        entry: &Entry<'_, impl Read>,
        members: &mut Vec<(String, T)>,
    ) -> Option<String> {
        let (path, kind) = (entry.path_bytes(), entry.header().entry_type());
        let name = String::from_utf8_lossy(&path).into_owned();
        if kind.is_hard_link() {
            let target = *self.0.get(entry.link_name_bytes()?.as_ref())?;
            members.push((name, members.get(target)?.1.clone()));
            return None;
        }
        ((kind.is_file() || kind.is_contiguous()) && !name.ends_with('/')).then(|| {
            self.0.insert(path.into_owned(), members.len());
            name
        })
    }
}
