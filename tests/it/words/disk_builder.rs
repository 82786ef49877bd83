//! Builds Apple II disks, and each kind of image of them.

/// The sector at each place of a track, in each order.
pub const INFOCOM: &[usize] = &[0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15];
pub const DOS: &[usize] = &[0, 13, 11, 9, 7, 5, 3, 1, 14, 12, 10, 8, 6, 4, 2, 15];
pub const PRODOS: &[usize] = &[0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15];
pub const PHYSICAL: &[usize] = &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
pub const THIRTEEN: &[usize] = &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];

const SYNC: u8 = 0xFF;

type Sector = [u8; 256];

/// The sectors of each track, by number.
pub struct Disk(pub Vec<Vec<Sector>>);

impl Disk {
    /// Lays bytes on a disk from a track on, in an order.
    pub fn new(bytes: &[u8], first_track: usize, order: &[usize]) -> Self {
        let mut tracks = vec![vec![[0; 256]; order.len()]; 35];
        tracks[0][0][..5].copy_from_slice(b"\x01\xA5\x27\xC9\x09");
        for (number, page) in bytes.chunks(256).enumerate() {
            let track = &mut tracks[first_track + number / order.len()];
            track[order[number % order.len()]][..page.len()].copy_from_slice(page);
        }
        Self(tracks)
    }

    /// As Infocom made them.
    pub fn of_story(story: &[u8]) -> Self {
        Self::new(story, if story[0] == 5 { 4 } else { 3 }, INFOCOM)
    }

    pub fn image(&self, order: &[usize]) -> Vec<u8> {
        let sectors = self.0.iter().flat_map(|track| order.iter().map(|&sector| track[sector]));
        sectors.collect::<Vec<_>>().concat()
    }

    /// Data fields usually open with `0xAD`.
    pub fn nibbles(&self, data_opening: u8) -> Vec<Vec<u8>> {
        let track = |(track, sectors): (usize, &Vec<Sector>)| {
            let (opening, encode): (u8, fn(&Sector) -> _) =
                if sectors.len() == 13 { (0xB5, five_and_three) } else { (0x96, six_and_two) };
            let mut nibbles = Vec::new();
            for (sector, bytes) in sectors.iter().enumerate() {
                let address = [0, track, sector, track ^ sector].map(pair).concat();
                nibbles.extend(
                    [&[SYNC; 12][..], &[0xD5, 0xAA, opening], &address, &[0xDE, 0xAA]].concat(),
                );
                nibbles.extend(
                    [&[SYNC; 6][..], &[0xD5, 0xAA, data_opening], &encode(bytes), &[0xDE, 0xAA]]
                        .concat(),
                );
            }
            nibbles
        };
        self.0.iter().enumerate().map(track).collect()
    }
}

fn pair(value: usize) -> [u8; 2] {
    [value as u8 >> 1 | 0xAA, value as u8 | 0xAA]
}

/// Each value is written as its difference from the one before, and a last one checks them.
fn chained(values: &[u8], nibbles: &[u8]) -> Vec<u8> {
    let values = [&[0], values, &[0]].concat();
    values.windows(2).map(|pair| nibbles[usize::from(pair[0] ^ pair[1])]).collect()
}

fn six_and_two(sector: &Sector) -> Vec<u8> {
    // A nibble has at most one pair of zeros, and a pair of ones below its top bit.
    let is_nibble = |n: &u8| (!n & !n >> 1).count_ones() <= 1 && n & n >> 1 & 0x3F != 0;
    static NIBBLES: std::sync::OnceLock<Vec<u8>> = std::sync::OnceLock::new();
    let mut values = vec![0; 86];
    for (index, byte) in sector.iter().enumerate() {
        values[index % 86] |= byte.reverse_bits() >> 6 << (index / 86 * 2);
        values.push(byte >> 2);
    }
    chained(&values, NIBBLES.get_or_init(|| (0x80..=0xFF).filter(is_nibble).collect()))
}

fn five_and_three(sector: &Sector) -> Vec<u8> {
    // A nibble has no pair of zeros, and is not one that marks a field.
    let is_nibble = |n: &u8| !n & !n >> 1 == 0 && ![0xAA, 0xD5].contains(n);
    let rows = || sector.chunks_exact(5);
    let mut values = vec![sector[255] & 7];
    for (column, bit) in [(2, 0), (1, 1), (0, 2)] {
        let low_bits =
            |row: &[u8]| (row[column] & 7) << 2 | (row[3] >> bit & 1) << 1 | row[4] >> bit & 1;
        values.extend(rows().map(low_bits));
    }
    values.extend((0..5).flat_map(|column| rows().rev().map(move |row| row[column] >> 3)));
    values.push(sector[255] >> 3);
    chained(&values, &(0x80..=0xFF).filter(is_nibble).collect::<Vec<_>>())
}

/// Tracks that are each one field of 18 sectors.
pub fn side_b() -> Vec<Vec<u8>> {
    let sectors = six_and_two(&[0x42; 256]).repeat(18);
    (0..35)
        .map(|track| [&[SYNC; 12][..], b"\xD5\xAA\xAD", &pair(track), &sectors].concat())
        .collect()
}

/// Each track starts in the middle of a sector, as it does when read from a real disk.
pub fn nib(tracks: &[Vec<u8>]) -> Vec<u8> {
    let record = |track: &Vec<u8>| {
        let mut record = track.clone();
        record.resize(6656, SYNC);
        record.rotate_left(200);
        record
    };
    tracks.iter().map(record).collect::<Vec<_>>().concat()
}

/// The bytes of a track's bits and their count. They start in the middle of a nibble.
fn bits(track: &[u8]) -> (Vec<u8>, usize) {
    let mut bits = Vec::new();
    for (index, &nibble) in track.iter().enumerate() {
        bits.extend([7, 6, 5, 4, 3, 2, 1, 0].map(|bit| nibble >> bit & 1));
        // Two zeros after a run's nibbles bring a drive into step.
        if nibble == SYNC && track.get(index + 1) == Some(&SYNC) {
            bits.extend([0, 0]);
        }
    }
    bits.rotate_left(1603);
    let byte =
        |eight: &[u8]| eight.iter().fold(0, |byte, bit| byte << 1 | bit) << (8 - eight.len());
    (bits.chunks(8).map(byte).collect(), bits.len())
}

pub fn woz(version: u8, tracks: &[Vec<u8>]) -> Vec<u8> {
    let number = |number: usize, width: usize| number.to_le_bytes()[..width].to_vec();
    let chunk = |name: &str, data: &[u8]| [name.as_bytes(), &number(data.len(), 4), data].concat();
    let (mut map, mut records, mut data) = ([0xFF; 160], Vec::new(), Vec::new());
    for (index, (mut bytes, count)) in tracks.iter().map(|track| bits(track)).enumerate() {
        map[4 * index] = index as u8;
        bytes.resize(6656, 0);
        match version {
            1 => bytes[6648..6650].copy_from_slice(&number(count, 2)),
            _ => records
                .extend([number(3 + 13 * index, 2), number(13, 2), number(count, 4)].concat()),
        }
        data.extend(bytes);
    }
    records.resize(if version == 1 { 0 } else { 160 * 8 }, 0);
    let info = [&[version, 1][..], &[0; 58]].concat();
    let body =
        [chunk("INFO", &info), chunk("TMAP", &map), chunk("TRKS", &[records, data].concat())]
            .concat();
    let mut crc = flate2::Crc::new();
    crc.update(&body);
    [b"WOZ", &[b'0' + version][..], b"\xFF\n\r\n", &crc.sum().to_le_bytes(), &body].concat()
}

/// Format 0 is DOS order, 1 is ProDOS order and 2 is nibbles.
pub fn two_img(format: u32, image: &[u8]) -> Vec<u8> {
    let fields = [0x1_0040, format, 0, 280, 64, image.len() as u32, 0, 0, 0, 0, 0, 0, 0, 0];
    [b"2IMGTEST", &fields.map(u32::to_le_bytes).concat()[..], image, b"a comment"].concat()
}

/// A ProDOS volume whose files are in a folder, each with two levels of index.
pub fn prodos(files: &[(&str, &[u8])]) -> Disk {
    let entry = |storage: u8, name: &str, key_block: usize| {
        let mut entry = [0; 39];
        entry[0] = storage << 4 | name.len() as u8;
        entry[1..=name.len()].copy_from_slice(name.as_bytes());
        entry[0x11] = key_block as u8;
        entry[0x1F..0x21].copy_from_slice(&[39, 13]);
        entry
    };
    let mut blocks = vec![Vec::new(); 4];
    blocks[2] = [&[0; 4][..], &entry(0xF, "GAME", 0), &entry(0xD, "PARTS", 3)].concat();
    blocks[3] = [&[0; 4][..], &entry(0xE, "PARTS", 0)].concat();
    for (name, bytes) in files {
        let first = blocks.len();
        blocks.extend(bytes.chunks(512).map(<[u8]>::to_vec));
        let index = blocks.len();
        blocks.push((first..index).map(|block| block as u8).collect());
        blocks.push(vec![index as u8]);
        blocks[3].extend(entry(3, name, index + 1));
    }
    blocks.iter_mut().for_each(|block| block.resize(512, 0));
    Disk::new(&blocks.concat(), 0, PRODOS)
}

/// Cuts a version 6 story into the files of two disks. The second has the blocks from `split` on,
/// and the first has the others in two segments that have changed places.
pub fn parts(story: &[u8], split: usize) -> [Vec<u8>; 2] {
    let mut story = story.to_vec();
    story.resize(story.len().next_multiple_of(512).max(512 * (split + 1)), 0);
    let last = story.len() / 512 - 1;
    #[rustfmt::skip]
    let words = [
        26, 2, 0, 0, 0, 0, 0, 0, 0, 0,
        0, 0, 2, 0, /* segments */ 0, 3, split - 3, 4, split - 1, 1,
        0, 0, 1, 0, /* segment */ split, last, 0,
    ];
    let mut table = words.map(|word| (word as u16).to_be_bytes()).concat();
    table.resize(512, 0);
    [
        [&table, &story[4 * 512..split * 512], &story[..4 * 512]].concat(),
        story[split * 512..].to_vec(),
    ]
}
