//! Decodes sectors from "nibbles": the raw bytes on an Apple II track, which each carry five or six
//! bits of data. A sector is an address field and then a data field.

use std::borrow::Cow;

use memchr::memmem;

use super::{Disk, Order, SECTOR_LEN, TRACKS};

/// Every field opens with these, which data never holds, and a third that tells its kind.
const FIELD_MARK: &[u8] = b"\xD5\xAA";
const DATA_FIELD: u8 = 0xAD;
/// Volume, track, sector and check, in two nibbles each.
const ADDRESS_LEN: usize = 8;
/// A data field further than this from an address belongs to another.
const LONGEST_GAP: usize = 200;
/// Reading this many nibbles past a whole turn catches the fields that cross the seam.
pub(super) const OVERLAP: usize = 1000;

const IMAGE_TRACK_LEN: usize = 6656;
const SHORT_IMAGE_TRACK_LEN: usize = 6384;

type Sector = [u8; SECTOR_LEN];

/// One of the two ways to spread a sector over the nibbles that a drive can read.
struct Encoding {
    sectors_per_track: usize,
    address_field: u8,
    /// How many nibbles a sector takes, without its check.
    len: usize,
    values: [Option<u8>; 256],
    /// Takes `len` values.
    assemble: fn(&[u8]) -> Sector,
}

static SIX_AND_TWO: Encoding = Encoding {
    sectors_per_track: 16,
    address_field: 0x96,
    len: 342,
    values: numbered(
        b"\x96\x97\x9A\x9B\x9D\x9E\x9F\xA6\xA7\xAB\xAC\xAD\xAE\xAF\xB2\xB3\
          \xB4\xB5\xB6\xB7\xB9\xBA\xBB\xBC\xBD\xBE\xBF\xCB\xCD\xCE\xCF\xD3\
          \xD6\xD7\xD9\xDA\xDB\xDC\xDD\xDE\xDF\xE5\xE6\xE7\xE9\xEA\xEB\xEC\
          \xED\xEE\xEF\xF2\xF3\xF4\xF5\xF6\xF7\xF9\xFA\xFB\xFC\xFD\xFE\xFF",
    ),
    assemble: six_and_two,
};

static FIVE_AND_THREE: Encoding = Encoding {
    sectors_per_track: 13,
    address_field: 0xB5,
    len: 410,
    values: numbered(
        b"\xAB\xAD\xAE\xAF\xB5\xB6\xB7\xBA\xBB\xBD\xBE\xBF\xD6\xD7\xDA\xDB\
          \xDD\xDE\xDF\xEA\xEB\xED\xEE\xEF\xF5\xF6\xF7\xFA\xFB\xFD\xFE\xFF",
    ),
    assemble: five_and_three,
};

const fn numbered(nibbles: &[u8]) -> [Option<u8>; 256] {
    let mut values = [None; 256];
    let mut value = 0;
    while value < nibbles.len() {
        values[nibbles[value] as usize] = Some(value as u8);
        value += 1;
    }
    values
}

/// 86 values hold three bytes' low bits each, and the high bits follow.
fn six_and_two(values: &[u8]) -> Sector {
    let (low, high) = values.split_at(86);
    std::array::from_fn(|index| {
        let pair = low[index % 86] >> (index / 86 * 2);
        high[index] << 2 | (pair & 1) << 1 | pair >> 1 & 1
    })
}

/// The bytes go in 51 rows of five, and one is left over. Three values hold a row's low bits:
/// each has those of one byte, and then a bit of the fourth and a bit of the fifth.
fn five_and_three(values: &[u8]) -> Sector {
    const ROWS: usize = 51;
    let (low, high) = values.split_at(3 * ROWS + 1);
    std::array::from_fn(|index| {
        let (row, column) = (index / 5, index % 5);
        if row == ROWS {
            return high[index] << 3 | low[0] & 7;
        }
        let shared = |column: usize| low[1 + (2 - column) * ROWS + row];
        let low_bits = match column {
            0..3 => shared(column) >> 2,
            _ => (0..3).fold(0, |bits, from| bits << 1 | shared(from) >> (4 - column) & 1),
        };
        high[(column + 1) * ROWS - 1 - row] << 3 | low_bits
    })
}

/// A sector as it was found.
struct Reading {
    number: usize,
    bytes: Sector,
    passes_checks: bool,
}

impl Encoding {
    /// Gives a sector's bytes, and whether its check agrees.
    fn decode(&self, nibbles: &[u8]) -> Option<(Sector, bool)> {
        let mut values = Vec::with_capacity(self.len + 1);
        let mut running = 0;
        for &nibble in nibbles.get(..=self.len)? {
            running ^= self.values[usize::from(nibble)]?;
            values.push(running);
        }
        Some(((self.assemble)(&values[..self.len]), running == 0))
    }

    /// `field` follows a field's mark. Copy protection changes the third nibble of data fields
    /// and the nibbles that close a field, so neither is looked at.
    fn read_sector(&self, field: &[u8]) -> Option<Reading> {
        let (address, rest) =
            field.strip_prefix(&[self.address_field])?.split_at_checked(ADDRESS_LEN)?;
        let [volume, track, number, check] = [0, 2, 4, 6].map(|at| pair_value(&address[at..]));
        let gap = memmem::find(&rest[..rest.len().min(LONGEST_GAP)], FIELD_MARK)?;
        let (bytes, data_agrees) = self.decode(rest.get(gap + FIELD_MARK.len() + 1..)?)?;
        let passes_checks = data_agrees && volume ^ track ^ number == check;
        (usize::from(number) < self.sectors_per_track).then_some(Reading {
            number: number.into(),
            bytes,
            passes_checks,
        })
    }

    fn read_track(&self, track: &[u8]) -> Vec<Reading> {
        let mut readings: Vec<Reading> =
            fields(track).filter_map(|field| self.read_sector(field)).collect();
        // Damage fails some sectors' checks. What fails them all is protection.
        let fail_alike = readings.len() >= self.sectors_per_track
            && readings.iter().all(|reading| !reading.passes_checks);
        readings.retain(|reading| reading.passes_checks || fail_alike);
        readings
    }
}

/// What follows each field's mark.
fn fields(track: &[u8]) -> impl Iterator<Item = &[u8]> {
    memmem::find_iter(track, FIELD_MARK).map(|start| &track[start + FIELD_MARK.len()..])
}

/// An address keeps a byte's odd bits in one nibble and its even bits in the next.
fn pair_value(pair: &[u8]) -> u8 {
    (pair[0] << 1 | 1) & pair[1]
}

/// Whether a field has the track's number, and then one sector straight after another.
fn is_long_field(field: &[u8]) -> bool {
    let [DATA_FIELD, _, _, sectors @ ..] = field else { return false };
    let mut sectors = sectors.chunks(SIX_AND_TWO.len + 1).map(|group| SIX_AND_TWO.decode(group));
    matches!((sectors.next(), sectors.next()), (Some(Some((_, true))), Some(Some((_, true)))))
}

/// Decodes a disk. Each track must run [`OVERLAP`] nibbles into its second turn.
pub(super) fn decode(kind: &'static str, tracks: &[Vec<u8>]) -> Disk<'static> {
    let all_fields = || tracks.iter().flat_map(|track| fields(track));
    let addresses = |encoding: &&Encoding| {
        all_fields().filter(|field| field.first() == Some(&encoding.address_field)).count()
    };
    let encoding = std::cmp::max_by_key(&FIVE_AND_THREE, &SIX_AND_TWO, addresses);
    let mut sectors = vec![[0; SECTOR_LEN]; tracks.len() * encoding.sectors_per_track];
    let mut unreadable = vec![true; sectors.len()];
    for (number, track) in tracks.iter().enumerate() {
        for reading in encoding.read_track(track) {
            let index = number * encoding.sectors_per_track + reading.number;
            (sectors[index], unreadable[index]) = (reading.bytes, false);
        }
    }
    Disk {
        kind,
        sectors_per_track: encoding.sectors_per_track,
        orders: &[Order::Physical],
        has_long_tracks: all_fields().any(is_long_field),
        fault: None,
        bytes: Cow::Owned(sectors.into_flattened()),
        unreadable,
    }
}

/// Whether a file starts with a track of nibbles, which all have their top bit set.
pub(super) fn is_image(bytes: &[u8]) -> bool {
    let is_known = |field: &[u8]| {
        let kinds = [SIX_AND_TWO.address_field, FIVE_AND_THREE.address_field, DATA_FIELD];
        matches!(field, [kind, first, second, ..] if kinds.contains(kind)
            && first & second & 0xAA == 0xAA)
    };
    bytes.get(..IMAGE_TRACK_LEN).is_some_and(|track| {
        fields(track).any(is_known)
            && track.iter().filter(|&&nibble| nibble < 0x96).count() < track.len() / 16
    })
}

pub(super) fn track_len(image: &[u8]) -> usize {
    match image.len() == TRACKS * SHORT_IMAGE_TRACK_LEN {
        true => SHORT_IMAGE_TRACK_LEN,
        false => IMAGE_TRACK_LEN,
    }
}

pub(super) fn unrolled(track: &[u8]) -> Vec<u8> {
    [track, &track[..track.len().min(OVERLAP)]].concat()
}
