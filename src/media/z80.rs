//! Spectrum `.z80` snapshots, versions 1 to 3. They have no signature.

use super::reader::unpadded_len;
use super::{BANK_LEN, MediaError, Medium, Opened, Reader, Snapshot};

const KIND: &str = ".z80 snapshot";
const HEADER_LEN: usize = 30;
const RAM_LEN: usize = 3 * BANK_LEN;
const RUN: u8 = 0xED;
/// A zero follows it, which cannot be told from padding.
const END_MARKER: &[u8] = &[0, RUN, RUN];
/// Some emulators keep a game's further loads after the pages.
const LEVEL_DATA: &[u8] = b"\0\0\0SLT";

pub(super) fn open<'a>(bytes: &'a [u8], extension: &str) -> Option<Opened<'a>> {
    let named_z80 = extension == "z80";
    let Some(header) = bytes.first_chunk::<{ HEADER_LEN + 2 }>() else {
        return named_z80.then(|| Err(MediaError::cut_off(KIND, bytes, "its header")));
    };
    match (&header[6..8], &header[HEADER_LEN..]) {
        ([0, 0], [23 | 54 | 55, 0]) => Some(open_paged(bytes, usize::from(header[HEADER_LEN]))),
        ([0, 0], _) => None,
        _ => open_version_1(bytes, named_z80),
    }
}

fn open_version_1(bytes: &[u8], named_z80: bool) -> Option<Opened<'_>> {
    let packed = bytes[12] != 255 && bytes[12] & 0x20 != 0;
    let data = &bytes[HEADER_LEN..];
    let looks_right = if packed {
        data[..unpadded_len(data)].ends_with(END_MARKER)
    } else {
        data.len() == RAM_LEN
    };
    if !looks_right && !named_z80 {
        return None;
    }
    let ram = if packed { unpack(data, RAM_LEN) } else { data[..data.len().min(RAM_LEN)].to_vec() };
    let fault =
        (ram.len() < RAM_LEN).then(|| MediaError::cut_off(KIND, bytes, "its 48K of memory"));
    let contents = Snapshot::of_48k(&ram);
    Some(Ok(Medium { kind: "48K .z80 snapshot", contents, fault }))
}

fn open_paged(bytes: &[u8], second_header_len: usize) -> Opened<'_> {
    let mut reader = Reader::at(bytes, HEADER_LEN + 2);
    let second_header = reader
        .take(second_header_len)
        .ok_or_else(|| MediaError::cut_off(KIND, bytes, "its header"))?;
    let mut pages: [Option<Vec<u8>>; 12] = Default::default();
    let end = unpadded_len(bytes);
    while reader.offset() < end && !reader.rest().starts_with(LEVEL_DATA) {
        let offset = reader.offset();
        let has = |number: usize| pages[number].is_some();
        let is_complete = if has(3) { (4..=10).all(has) } else { [4, 5, 8].into_iter().all(has) };
        let (number, page) = match read_page(&mut reader) {
            Some((number, page)) if page.len() == BANK_LEN || !is_complete => (number, page),
            // Whatever follows the last page does no harm.
            _ if is_complete => break,
            _ => return Err(MediaError::cut_off_in(KIND, bytes, "page", offset)),
        };
        let Some(slot) = pages.get_mut(usize::from(number)).filter(|_| number >= 3) else {
            continue;
        };
        if page.len() < BANK_LEN {
            let cause = format!("page {number} unpacks to {} bytes, not {BANK_LEN}", page.len());
            return Err(MediaError::Damaged { kind: KIND, offset, cause });
        }
        *slot = Some(page);
    }

    // Bank n of a 128K machine is page n + 3. A 48K one has its banks 5, 2 and 0 as pages 8, 4 and
    // 5.
    let (kind, port) = if pages[3].is_some() {
        ("128K .z80 snapshot", second_header[3])
    } else {
        (pages[3], pages[5]) = (pages[5].take(), pages[4].take());
        ("48K .z80 snapshot", 0)
    };
    let missing =
        |bank| MediaError::cut_off(KIND, bytes, format!("its pages, before memory bank {bank}"));
    Ok(Medium::whole(kind, Snapshot::of_banks(&pages[3..], port).map_err(missing)?))
}

fn read_page(reader: &mut Reader<'_>) -> Option<(u8, Vec<u8>)> {
    let mut ahead = *reader;
    let (len, number) = (ahead.number(2)?, ahead.byte()?);
    let page = match len {
        0xFFFF => ahead.take(BANK_LEN)?.to_vec(),
        _ => unpack(ahead.take(len)?, BANK_LEN),
    };
    *reader = ahead;
    Some((number, page))
}

/// `ED ED count byte` stands for a run of one byte. Stops at `limit` bytes.
fn unpack(mut packed: &[u8], limit: usize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(limit + 0xFF);
    while bytes.len() < limit {
        packed = match packed {
            [RUN, RUN, count, byte, rest @ ..] => {
                bytes.resize(bytes.len() + usize::from(*count), *byte);
                rest
            }
            [_, after @ ..] => {
                let len = 1 + memchr::memchr(RUN, after).unwrap_or(after.len());
                let (plain, rest) = packed.split_at(len.min(limit));
                bytes.extend(plain);
                rest
            }
            [] => break,
        };
    }
    bytes.truncate(limit);
    bytes
}
