//! Random access to a solid archive, such as a `.tar.gz`, which can be unpacked only from its
//! start.
//!
//! Its members are unpacked in one pass, end to end, into a temporary file. Each thread keeps the
//! last few such files that it used. An older one is deleted, and made again if it is needed again.
//! So time grows with the archive's size, memory does not, and a folder of many archives needs
//! temporary space for only a few of them.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::sync::{Arc, Mutex, PoisonError};

use super::blob::{Blob, Handle};
use super::data::Data;
use super::error::ArchiveError;
use super::member::{Budget, Listing, Member};

/// Enough for archives that are nested as deep as they may be, and one more.
const KEPT_BY_A_THREAD: usize = 4;
const COPY_BUFFER_LEN: usize = 64 << 10;

thread_local! {
    static RECENT: RefCell<VecDeque<Handle>> = const { RefCell::new(VecDeque::new()) };
}

/// Gives each member of an archive to a spool. It must do the same every time.
type Unpack = fn(&Data, &mut Spool) -> Result<(), ArchiveError>;
/// The offset and the length of a member in the temporary file.
type Extent = Result<(u64, u64), ArchiveError>;

/// A temporary file that is being filled with members.
pub(super) struct Spool {
    pub(super) budget: Budget,
    file: BufWriter<File>,
    len: u64,
    buffer: Vec<u8>,
    pub(super) members: Vec<(String, Extent)>,
}

impl Spool {
    /// Stores a member. A stated length is charged first, so that a bomb is refused at once.
    pub(super) fn add(
        &mut self,
        name: &str,
        stated_len: Option<u64>,
        member: &mut dyn Read,
    ) -> Result<(), ArchiveError> {
        let start = self.len;
        stated_len.map_or(Ok(()), |len| self.budget.charge(len))?;
        while let count @ 1.. = member.read(&mut self.buffer)? {
            if stated_len.is_none() {
                self.budget.charge(count as u64)?;
            }
            self.file.write_all(&self.buffer[..count]).map_err(no_room)?;
            self.len += count as u64;
        }
        if stated_len.is_some_and(|len| len != self.len - start) {
            return Err(ArchiveError::cut_off_in(name));
        }
        self.members.push((name.to_owned(), Ok((start, self.len - start))));
        Ok(())
    }
}

fn no_room(error: io::Error) -> ArchiveError {
    ArchiveError::NoRoom(error.to_string())
}

struct Unpacked {
    file: Handle,
    len: u64,
    members: Vec<(String, Extent)>,
    fault: Option<ArchiveError>,
}

fn unpack_now(data: &Data, unpack: Unpack, budget: &mut Budget) -> Result<Unpacked, ArchiveError> {
    let file = BufWriter::new(tempfile::tempfile().map_err(no_room)?);
    let buffer = vec![0; COPY_BUFFER_LEN];
    let mut spool = Spool { budget: *budget, file, len: 0, buffer, members: Vec::new() };
    let fault = unpack(data, &mut spool).err();
    *budget = spool.budget;
    match fault {
        Some(fault @ (ArchiveError::Bomb | ArchiveError::NoRoom(_))) => return Err(fault),
        Some(fault) if spool.members.is_empty() => return Err(fault),
        _ => {}
    }
    let file = spool.file.into_inner().map_err(|error| no_room(error.into_error()))?;
    Ok(Unpacked { file: Arc::new(Mutex::new(file)), len: spool.len, members: spool.members, fault })
}

fn keep(file: &Handle) {
    RECENT.with_borrow_mut(|recent| {
        recent.retain(|other| !Arc::ptr_eq(other, file));
        recent.push_front(Arc::clone(file));
        recent.truncate(KEPT_BY_A_THREAD);
    });
}

/// Unpacks an archive, and lists the members that came before any fault.
pub(super) fn list(
    data: &Data,
    unpack: Unpack,
    budget: &mut Budget,
) -> Result<Listing, ArchiveError> {
    let (packed, first_budget) = (data.clone(), *budget);
    let Unpacked { file, len, members, fault } = unpack_now(data, unpack, budget)?;
    keep(&file);
    let latest = Mutex::new(Arc::downgrade(&file));
    let whole = Blob::new(len, move || {
        let mut latest = latest.lock().unwrap_or_else(PoisonError::into_inner);
        let again = || unpack_now(&packed, unpack, &mut { first_budget }).map(|again| again.file);
        let file = latest.upgrade().map_or_else(again, Ok).map_err(io::Error::other)?;
        *latest = Arc::downgrade(&file);
        keep(&file);
        Ok(file)
    });
    let member = |(name, extent): (String, Extent)| {
        let part = |(offset, len)| whole.part(offset, len).ok_or(ArchiveError::NoArchive);
        Member::new(&name, extent.and_then(part).map(Data::Stored))
    };
    Ok(Listing { members: members.into_iter().map(member).collect(), fault })
}

/// The same bytes in a form that can be sought in, as a zip or a 7z inside another archive must be.
pub(super) fn seekable(data: &Data, budget: &mut Budget) -> Result<Blob, ArchiveError> {
    if let Data::Stored(blob) = data {
        return Ok(blob.clone());
    }
    let copy: Unpack =
        |data, spool| data.with_reader(&mut |whole| spool.add("", data.stated_len(), whole));
    let copied = list(data, copy, budget)?.members.pop().ok_or(ArchiveError::NoArchive)?;
    seekable(&copied.data?, budget)
}
