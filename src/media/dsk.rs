//! The `.dsk` container, standard and extended. It was made for the CPC, and holds Oric disks too.

use super::floppy::{Floppy, SectorId};
use super::reader::number;
use super::{MediaError, Medium, amsdos, sedoric};

pub(super) const STANDARD_SIGNATURE: &[u8] = b"MV - CPC";
pub(super) const EXTENDED_SIGNATURE: &[u8] = b"EXTENDED CPC DSK";
const KIND: &str = ".dsk disk";
const HEADER_LEN: usize = 0x100;
const TRACK_SIGNATURE: &[u8] = b"Track-Info";

pub(super) fn open(bytes: &[u8]) -> Result<Medium<'_>, MediaError> {
    let cut_off = MediaError::cut_off(KIND, bytes, "its header");
    let mut floppy = Floppy::default();
    let fault = read_tracks(bytes, bytes.first_chunk().ok_or(cut_off)?, &mut floppy).err();
    Ok(match sedoric::is_on(&floppy) {
        true => sedoric::open(&floppy, fault.map(|fault| fault.in_kind(sedoric::KIND))),
        false => amsdos::open(&floppy, fault.map(|fault| fault.in_kind(amsdos::KIND))),
    })
}

fn read_tracks<'a>(
    bytes: &'a [u8],
    header: &[u8; HEADER_LEN],
    floppy: &mut Floppy<'a>,
) -> Result<(), MediaError> {
    let extended = header.starts_with(EXTENDED_SIGNATURE);
    let (tracks, sides) = (header[0x30], header[0x31].clamp(1, 2));
    let places = (0..tracks).flat_map(|track| (0..sides).map(move |side| (track, side)));
    let mut offset = HEADER_LEN;
    for (index, (track, side)) in places.enumerate() {
        let len = match extended {
            true => header.get(0x34 + index).map_or(0, |&pages| usize::from(pages) << 8),
            false => number(&header[0x32..0x34]),
        };
        if len == 0 {
            continue;
        }
        let name =
            || format!("track {track}{}", if side == 0 { "" } else { " of the second side" });
        let rest = bytes.get(offset..).unwrap_or_default();
        match rest[..len.min(rest.len())].split_first_chunk() {
            Some((info, data)) if info.starts_with(TRACK_SIGNATURE) => {
                for (sector, data) in sectors(info, data, extended) {
                    floppy.sectors.entry(SectorId { side, track, sector }).or_insert(data);
                }
            }
            // A standard image keeps room for a track that was never formatted.
            Some((info, _)) if info.iter().all(|&byte| byte == info[0]) => {}
            _ if rest.len() < len => {}
            _ => {
                let cause = format!("{} has no header", name());
                return Err(MediaError::Damaged { kind: KIND, offset, cause });
            }
        }
        if rest.len() < len {
            return Err(MediaError::cut_off(KIND, bytes, name()));
        }
        offset += len;
    }
    Ok(())
}

/// The number and the bytes of each whole sector of a track.
fn sectors<'a>(
    info: &'a [u8; HEADER_LEN],
    mut data: &'a [u8],
    extended: bool,
) -> impl Iterator<Item = (u8, &'a [u8])> {
    let standard_len = 128 << info[0x14].min(8);
    info[0x18..].chunks(8).take(info[0x15].into()).map_while(move |entry| {
        let sector;
        (sector, data) =
            data.split_at_checked(if extended { number(&entry[6..]) } else { standard_len })?;
        Some((entry[2], sector))
    })
}
