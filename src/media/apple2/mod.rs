//! Apple II disk images, opened into sectors.

mod nibbles;
pub(crate) mod prodos;
mod woz;

use std::borrow::Cow;

use super::{MediaError, Reader};

pub(crate) const SECTOR_LEN: usize = 256;
/// A side has this many, and a few images hold up to five more.
pub(crate) const TRACKS: usize = 35;
const MOST_TRACKS: usize = 40;
const TRACK_LEN: usize = 16 * SECTOR_LEN;
const THIRTEEN_SECTOR_LEN: usize = TRACKS * 13 * SECTOR_LEN;

const SECTOR_KIND: &str = "Apple II sector image";
const NIBBLE_KIND: &str = "Apple II nibble image";
const TWO_IMG_KIND: &str = "Apple II .2mg image";
const TWO_IMG_SIGNATURE: &[u8] = b"2IMG";

/// The sector number on the disk of each of DOS 3.3's sectors.
pub(crate) const DOS_SECTORS: [u8; 16] = [0, 13, 11, 9, 7, 5, 3, 1, 14, 12, 10, 8, 6, 4, 2, 15];
/// The same for each half of a ProDOS block.
pub(crate) const PRODOS_SECTORS: [u8; 16] = [0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15];

/// The order in which an image keeps a track's sectors. Nothing in a bare image says which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Dos,
    Prodos,
    /// By their numbers on the disk.
    Physical,
}

pub(crate) struct Disk<'a> {
    /// The image's format, without an article.
    pub(crate) kind: &'static str,
    /// 16, or 13 on the oldest disks.
    pub(crate) sectors_per_track: usize,
    /// The orders that it may be in, the likeliest first.
    pub(crate) orders: &'static [Order],
    /// Whether its tracks are each one long field of 18 sectors, which are not read.
    pub(crate) has_long_tracks: bool,
    /// What is wrong with the image, though it could be opened.
    pub(crate) fault: Option<MediaError>,
    bytes: Cow<'a, [u8]>,
    /// Whether each sector of `bytes` is damaged. It is empty if the format cannot tell.
    unreadable: Vec<bool>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum DiskError {
    #[error(transparent)]
    Media(#[from] MediaError),
    #[error("a WOZ image of a 3.5-inch disk; convert it to .po or .2mg")]
    ThreeInchWoz,
}

impl Order {
    fn slot(self, sector: u8) -> Option<usize> {
        match self {
            Self::Dos => DOS_SECTORS.iter().position(|&number| number == sector),
            Self::Prodos => PRODOS_SECTORS.iter().position(|&number| number == sector),
            Self::Physical => Some(sector.into()),
        }
    }
}

impl<'a> Disk<'a> {
    /// A sector's bytes, by its physical number, if it can be read.
    pub(crate) fn sector(&self, order: Order, track: usize, sector: u8) -> Option<&[u8]> {
        let index = track * self.sectors_per_track + order.slot(sector)?;
        let is_readable = self.unreadable.get(index) != Some(&true);
        Reader::at(&self.bytes, index * SECTOR_LEN).take(SECTOR_LEN).filter(|_| is_readable)
    }

    fn of_sectors(kind: &'static str, bytes: &'a [u8]) -> Self {
        let (sectors_per_track, orders): (_, &[Order]) = match bytes.len() {
            THIRTEEN_SECTOR_LEN => (13, &[Order::Physical]),
            _ => (16, &[Order::Dos, Order::Prodos, Order::Physical]),
        };
        Self {
            kind,
            sectors_per_track,
            orders,
            has_long_tracks: false,
            fault: cut_off(kind, bytes.len(), sectors_per_track * SECTOR_LEN),
            bytes: Cow::Borrowed(bytes),
            unreadable: Vec::new(),
        }
    }

    fn of_nibbles(kind: &'static str, bytes: &[u8]) -> Self {
        let track_len = nibbles::track_len(bytes);
        let tracks: Vec<Vec<u8>> =
            bytes.chunks(track_len).take(MOST_TRACKS).map(nibbles::unrolled).collect();
        Self { fault: cut_off(kind, bytes.len(), track_len), ..nibbles::decode(kind, &tracks) }
    }
}

fn cut_off(kind: &'static str, len: usize, track_len: usize) -> Option<MediaError> {
    let track = len / track_len;
    (track < TRACKS).then(|| MediaError::CutOff { kind, len, part: format!("track {track}") })
}

/// The kind of a file that is surely an Apple II disk image.
pub(crate) fn kind(bytes: &[u8]) -> Option<&'static str> {
    // How the boot sectors of DOS and of ProDOS begin.
    let boots =
        bytes.starts_with(b"\x01\xA5\x27\xC9\x09") || bytes.starts_with(b"\x01\x38\xB0\x03");
    if woz::has_signature(bytes) {
        Some(woz::KIND)
    } else if bytes.starts_with(TWO_IMG_SIGNATURE) && bytes.get(9) == Some(&0) {
        Some(TWO_IMG_KIND)
    } else if nibbles::is_image(bytes) {
        Some(NIBBLE_KIND)
    } else if boots || prodos::Volume::find(&Disk::of_sectors(SECTOR_KIND, bytes)).is_some() {
        Some(SECTOR_KIND)
    } else {
        None
    }
}

/// Whether a file is as long as the sectors of one side.
pub(crate) fn has_side_len(bytes: &[u8]) -> bool {
    [TRACKS * TRACK_LEN, MOST_TRACKS * TRACK_LEN, THIRTEEN_SECTOR_LEN].contains(&bytes.len())
}

/// Opens whatever may be a disk image. Bare sectors have no signature, so unless [`kind`] knows
/// the file, only what the caller finds in them shows that it is one.
pub(crate) fn open(bytes: &[u8]) -> Result<Option<Disk<'_>>, DiskError> {
    // A boot sector's first byte counts the sectors to load.
    let may_boot = bytes.first() == Some(&1) && bytes.len() <= MOST_TRACKS * TRACK_LEN;
    Ok(match kind(bytes) {
        Some(woz::KIND) => Some(woz::open(bytes)?),
        Some(TWO_IMG_KIND) => Some(open_two_img(bytes)?),
        Some(NIBBLE_KIND) => Some(Disk::of_nibbles(NIBBLE_KIND, bytes)),
        None if !may_boot && !has_side_len(bytes) => None,
        _ => Some(Disk::of_sectors(SECTOR_KIND, bytes)),
    })
}

fn open_two_img(bytes: &[u8]) -> Result<Disk<'_>, MediaError> {
    const NIBBLE_FORMAT: usize = 2;
    let kind = TWO_IMG_KIND;
    let field = |offset| Reader::at(bytes, offset).number(4);
    let cut_off = || MediaError::cut_off(kind, bytes, "its header");
    let ((format, offset), len) = field(12).zip(field(24)).zip(field(28)).ok_or_else(cut_off)?;
    let rest = bytes.get(offset..).ok_or_else(cut_off)?;
    // Some programs leave the length at zero.
    let data = rest.get(..len).filter(|_| len > 0).unwrap_or(rest);
    let mut disk = match format {
        NIBBLE_FORMAT => Disk::of_nibbles(kind, data),
        _ => Disk::of_sectors(kind, data),
    };
    if let Some(MediaError::CutOff { len, .. }) = &mut disk.fault {
        *len += offset;
    }
    Ok(disk)
}
