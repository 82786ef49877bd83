//! BBC Micro disks in Acorn's DFS: `.ssd` with one side, `.dsd` with two whose tracks alternate.

use std::borrow::Cow;
use std::ops::Range;

use super::reader::number;
use super::store::file_name;
use super::{File, Form, Machine, MediaError, Opened, Store};

const SINGLE: &str = "BBC .ssd disk";
const DOUBLE: &str = "BBC .dsd disk";
const SECTOR_LEN: usize = 256;
const TRACK_LEN: usize = 10 * SECTOR_LEN;
const CATALOGUE_LEN: usize = 2 * SECTOR_LEN;
const ENTRY_LEN: usize = 8;
/// 80 tracks.
const SIDE_LEN: usize = 80 * TRACK_LEN;
/// Sector numbers have ten bits.
const LONGEST_SIDE: usize = 1024 * SECTOR_LEN;

struct Entry {
    name: String,
    address: usize,
    /// Files are contiguous.
    bytes: Range<usize>,
}

pub(super) fn open<'a>(bytes: &'a [u8], extension: &str) -> Option<Opened<'a>> {
    let (named_ssd, named_dsd) = (extension == "ssd", extension == "dsd");
    let named = named_ssd || named_dsd;
    let has_catalogue_at = |offset: usize| bytes.get(offset..).and_then(catalogue).is_some();
    if !named && catalogue(bytes).is_none_or(|entries| entries.is_empty()) {
        return None;
    }
    // Images are often stored without their unused end, so their size says little.
    let sides_follow = has_catalogue_at(SIDE_LEN) && !has_catalogue_at(TRACK_LEN);
    let alternates = !sides_follow
        && (has_catalogue_at(TRACK_LEN) || named_dsd || bytes.len() == 2 * SIDE_LEN && !named_ssd);
    let sides: Vec<Cow<'_, [u8]>> = match (alternates, sides_follow) {
        (true, _) => vec![side(bytes, 0).into(), side(bytes, 1).into()],
        (_, true) => vec![bytes[..SIDE_LEN].into(), bytes[SIDE_LEN..].into()],
        _ => vec![bytes.into()],
    };

    let kind = if sides.len() == 1 { SINGLE } else { DOUBLE };
    let mut fault =
        (bytes.len() < CATALOGUE_LEN).then(|| MediaError::cut_off(kind, bytes, "its catalogue"));
    let mut files = Vec::new();
    for side in &sides {
        for Entry { name, address, bytes: range } in catalogue(side).unwrap_or_default() {
            if range.end > side.len() && !range.is_empty() && fault.is_none() {
                let sector = range.start / SECTOR_LEN;
                let part = format!("the file `{name}`, which starts at sector {sector}");
                fault = Some(MediaError::cut_off(kind, bytes, part));
            }
            let data = side.get(range.start..range.end.min(side.len())).unwrap_or_default();
            files.push(File::new(name, Some(address), data.to_vec()));
        }
    }
    let surface = if alternates { sides.concat().into() } else { bytes.into() };
    let form = Form::Disk { surface, protected: !has_catalogue_at(0) };
    Some(Ok(Store { machine: Machine::Bbc, form, files }.into_medium(kind, fault)))
}

fn side(bytes: &[u8], number: usize) -> Vec<u8> {
    let tracks =
        bytes.chunks(TRACK_LEN).skip(number).step_by(2).take(LONGEST_SIDE.div_ceil(TRACK_LEN));
    tracks.collect::<Vec<_>>().concat()
}

/// The files of a side, in the order of their sectors. Returns `None` unless all of it makes sense.
fn catalogue(side: &[u8]) -> Option<Vec<Entry>> {
    let (names, details) = side.first_chunk::<CATALOGUE_LEN>()?.split_at(SECTOR_LEN);
    let count = usize::from(details[5]);
    let len = number(&[details[7], details[6] & 3]) * SECTOR_LEN;
    let is_plausible = count % ENTRY_LEN == 0 && details[6] & 0xCC == 0 && len > CATALOGUE_LEN;
    // With no files to check, only a real size will do.
    if !is_plausible || (count == 0 && ![SIDE_LEN, SIDE_LEN / 2].contains(&len)) {
        return None;
    }
    let pairs =
        names.chunks(ENTRY_LEN).zip(details.chunks(ENTRY_LEN)).skip(1).take(count / ENTRY_LEN);
    let mut entries: Vec<Entry> =
        pairs.map(|(name, detail)| entry(name, detail)).collect::<Option<_>>()?;
    entries.sort_by_key(|entry| (entry.bytes.start, entry.bytes.end));
    let mut free = CATALOGUE_LEN;
    for Entry { bytes, .. } in &entries {
        if bytes.start < free || bytes.end > len {
            return None;
        }
        free = bytes.end;
    }
    Some(entries)
}

fn entry(name: &[u8], detail: &[u8]) -> Option<Entry> {
    let high_bits = detail[6];
    let start = number(&[detail[7], high_bits & 3]) * SECTOR_LEN;
    let len = number(&[detail[4], detail[5], high_bits >> 4 & 3]);
    (name[0] & 0x7F > b' ' && name[7] & 0x7F >= b' ').then(|| Entry {
        name: file_name(&name[..7]),
        address: number(&detail[..2]),
        bytes: start..start + len,
    })
}
