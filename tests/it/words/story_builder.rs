//! Builds story files and Blorb files.

pub const DICTIONARY: usize = 0x300;
/// Three separators, the size of an entry and the count come first.
pub const FIRST_ENTRY: usize = DICTIONARY + 7;
pub const COUNT: usize = FIRST_ENTRY - 2;
const ALPHABETS: usize = 0x80;
const EXTENSION: usize = 0xE0;
const UNICODE: usize = 0xF0;

#[derive(Clone, Default)]
pub struct Story {
    version: u8,
    entries: Vec<Vec<u8>>,
    patches: Vec<(usize, Vec<u8>)>,
}

impl Story {
    pub fn new(version: u8) -> Self {
        Self { version, ..Self::default() }
    }

    /// Adds nouns.
    pub fn words(self, words: &[impl AsRef<str>]) -> Self {
        words.iter().fold(self, |story, word| story.word(word.as_ref(), &[0x80, 1, 0]))
    }

    /// Encodes a word with the usual alphabets.
    pub fn word(self, word: &str, data: &[u8]) -> Self {
        let (upper, symbol) = if self.version <= 2 { (2, 3) } else { (4, 5) };
        let symbols = match self.version {
            1 => "0123456789.,!?_#'\"/\\<-:()",
            _ => "\n0123456789.,!?_#'\"/\\-:()",
        };
        let encode = |c: char| match (c, symbols.find(c)) {
            (' ', _) => vec![0],
            ('a'..='z', _) => vec![c as u8 - b'a' + 6],
            ('A'..='Z', _) => vec![upper, c as u8 - b'A' + 6],
            (_, Some(index)) => vec![symbol, index as u8 + 7],
            _ => vec![symbol, 6, c as u8 >> 5, c as u8 & 31],
        };
        self.entry(&word.chars().flat_map(encode).collect::<Vec<_>>(), data)
    }

    pub fn codes(self, codes: &[u8]) -> Self {
        self.entry(codes, &[0x80, 1, 0])
    }

    fn entry(mut self, codes: &[u8], data: &[u8]) -> Self {
        let mut codes = codes.to_vec();
        codes.resize(self.text_len() / 2 * 3, 5);
        let pack = |three: &[u8]| three.iter().fold(0, |word, &code| word << 5 | u16::from(code));
        let mut entry: Vec<u8> =
            codes.chunks(3).flat_map(|three| pack(three).to_be_bytes()).collect();
        entry[self.text_len() - 2] |= 0x80;
        self.entries.push([&entry, data].concat());
        self
    }

    /// Changes the word that was added last.
    pub fn without_end_bit(mut self) -> Self {
        let at = self.text_len() - 2;
        self.entries.last_mut().unwrap()[at] &= 0x7F;
        self
    }

    fn text_len(&self) -> usize {
        if self.version <= 3 { 4 } else { 6 }
    }

    pub fn with_alphabets(self, zscii: &[u8; 78]) -> Self {
        self.patch_word(0x34, ALPHABETS).patch(ALPHABETS, zscii)
    }

    pub fn with_unicode(self, points: &[u16]) -> Self {
        let table: Vec<u8> = points.iter().flat_map(|point| point.to_be_bytes()).collect();
        (self.patch_word(0x36, EXTENSION).patch_word(EXTENSION, 3))
            .patch_word(EXTENSION + 6, UNICODE)
            .patch(UNICODE, &[&[points.len() as u8], &table[..]].concat())
    }

    /// The checksum takes patches into account.
    pub fn patch(mut self, address: usize, bytes: &[u8]) -> Self {
        self.patches.push((address, bytes.to_vec()));
        self
    }

    pub fn patch_word(self, address: usize, word: usize) -> Self {
        self.patch(address, &(word as u16).to_be_bytes())
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = vec![0; DICTIONARY];
        bytes.extend(b"\x03.,\"");
        bytes.push(self.entries.first().map_or(9, Vec::len) as u8);
        bytes.extend((self.entries.len() as u16).to_be_bytes());
        bytes.extend(self.entries.concat());
        // This stands for the code.
        let code_start = bytes.len();
        bytes.extend(
            (code_start..code_start.next_multiple_of(8) + 600).map(|at| (at * 7 % 251) as u8),
        );

        let unit = [0, 2, 4, 4, 8, 8, 8][usize::from(self.version.max(2)) - 2];
        let len = bytes.len().checked_div(unit).unwrap_or(0);
        let fields = [2, 4, 6, 8, 10, 12, 14, 0x1A];
        let values = [7, code_start, code_start, DICTIONARY, 0x100, 0x120, DICTIONARY, len];
        for (field, value) in fields.into_iter().zip(values) {
            bytes[field..][..2].copy_from_slice(&(value as u16).to_be_bytes());
        }
        bytes[0] = self.version;
        if self.version >= 3 {
            bytes[0x12..0x18].copy_from_slice(b"870102");
        }
        for (address, patch) in &self.patches {
            bytes[*address..][..patch.len()].copy_from_slice(patch);
        }
        if len > 0 {
            let sum: usize = bytes[0x40..].iter().map(|&byte| usize::from(byte)).sum();
            bytes[0x1C..0x1E].copy_from_slice(&(sum as u16).to_be_bytes());
        }
        bytes
    }
}

/// Enough words, in order, to fill more than a track of a disk.
pub fn many_words() -> Vec<String> {
    let letter = |index: usize| char::from(b'a' + (index % 26) as u8);
    (0..700).map(|n| [n / 130, n / 5, n % 5 * 4, n * 11].map(letter).iter().collect()).collect()
}

/// A Blorb with a picture of odd length, and then perhaps a game.
pub fn blorb(game: Option<(&str, &[u8])>) -> Vec<u8> {
    let number = |number: usize| (number as u32).to_be_bytes();
    let chunk = |name: &str, data: &[u8]| {
        [name.as_bytes(), &number(data.len()), data, &[0][..data.len() % 2]].concat()
    };
    let mut resources = vec![("Pict", chunk("PNG ", b"odd"))];
    resources.extend(game.map(|(system, bytes)| ("Exec", chunk(system, bytes))));
    let (mut index, mut chunks) = (number(resources.len()).to_vec(), Vec::<u8>::new());
    for (usage, chunk) in &resources {
        let offset = 24 + 12 * resources.len() + chunks.len();
        index.extend([usage.as_bytes(), &number(0), &number(offset)].concat());
        chunks.extend(chunk);
    }
    chunk("FORM", &[b"IFRS", &chunk("RIdx", &index)[..], &chunks].concat())
}
