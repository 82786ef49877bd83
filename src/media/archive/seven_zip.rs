//! 7z archives. Their members are compressed together in blocks, often all in one.

use memchr::memmem;
use sevenz_rust2::{Archive, BlockDecoder, Error, Password};

use super::compressed::DECODER_KILOBYTES;
use super::data::Data;
use super::error::ArchiveError;
use super::member::{Budget, Listing};
use super::solid::{self, Spool};

const MEMORY: usize = DECODER_KILOBYTES as usize;
const SIGNATURE: &[u8] = b"7z\xBC\xAF\x27\x1C";
/// The program at the start of a self-extracting 7z is shorter than this.
const LONGEST_PREFIX: usize = 1 << 20;

pub(super) fn recognises(start: &[u8], _: &str) -> bool {
    start.starts_with(SIGNATURE)
}

pub(super) fn list(data: &Data, budget: &mut Budget) -> Result<Listing, ArchiveError> {
    solid::list(&Data::Stored(solid::seekable(data, budget)?), unpack, budget)
}

pub(super) fn list_after_prefix(data: &Data, budget: &mut Budget) -> Result<Listing, ArchiveError> {
    let start = data.start(LONGEST_PREFIX);
    // The program has the signature too, but not the checksum of the 20 bytes after it.
    let is_header = |offset: &usize| {
        start.get(offset + 8..offset + 32).is_some_and(|header| {
            let mut crc = flate2::Crc::new();
            crc.update(&header[4..]);
            header.starts_with(&crc.sum().to_le_bytes())
        })
    };
    let offset = memmem::find_iter(&start, SIGNATURE).find(is_header);
    let offset = offset.ok_or(ArchiveError::NoArchive)? as u64;
    let whole = solid::seekable(data, budget)?;
    let archive = whole.part(offset, whole.len.saturating_sub(offset));
    list(&Data::Stored(archive.ok_or(ArchiveError::NoArchive)?), budget)
}

fn unpack(data: &Data, spool: &mut Spool) -> Result<(), ArchiveError> {
    let (mut file, password) =
        (solid::seekable(data, &mut spool.budget)?.reader()?, Password::empty());
    let archive = Archive::read_with_memory_limit(&mut file, &password, MEMORY).map_err(explain)?;
    // The directory gives every size, so a bomb is known before anything is unpacked.
    let mut trial = spool.budget;
    archive.files.iter().try_for_each(|entry| trial.charge(entry.size))?;

    for block in 0..archive.blocks.len() {
        let decoder =
            BlockDecoder::new_with_memory_limit(1, MEMORY, block, &archive, &password, &mut file);
        let entries = decoder.entries().iter().filter(|entry| entry.has_stream);
        let names: Vec<String> = entries.map(|entry| entry.name.clone()).collect();
        let (before, mut fault) = (spool.members.len(), None);
        let unpacked = decoder.for_each_entries(&mut |entry, member| {
            if entry.has_stream {
                fault = spool.add(&entry.name, Some(entry.size), member).err();
            }
            Ok(fault.is_none())
        });
        // A fault loses the rest of its own block only.
        match fault.or(unpacked.err().map(explain)) {
            Some(fault @ ArchiveError::NoRoom(_)) => return Err(fault),
            Some(fault) => {
                // The checksum of a block's last member is checked after it has been stored.
                let sound = (spool.members.len() - before).min(names.len().saturating_sub(1));
                spool.members.truncate(before + sound);
                let lost = names.into_iter().skip(sound);
                spool.members.extend(lost.map(|name| (name, Err(fault.clone()))));
            }
            None => {}
        }
    }
    Ok(())
}

fn explain(error: Error) -> ArchiveError {
    match error {
        Error::PasswordRequired => ArchiveError::Encrypted,
        Error::UnsupportedCompressionMethod(method) if method.contains("AES") => {
            ArchiveError::Encrypted
        }
        Error::UnsupportedCompressionMethod(method) => ArchiveError::Unsupported(method),
        Error::Unsupported(feature) => ArchiveError::Unsupported(feature.into()),
        Error::MaxMemLimited { .. } => {
            ArchiveError::Unsupported("it needs more than the limit of 512 MiB of memory".into())
        }
        Error::Io(error, _) => error.into(),
        Error::Other(cause) => ArchiveError::Damaged(cause.into()),
        Error::ChecksumVerificationFailed | Error::NextHeaderCrcMismatch => {
            ArchiveError::Damaged("a checksum is wrong".into())
        }
        _ => ArchiveError::Damaged("its directory cannot be read".into()),
    }
}
