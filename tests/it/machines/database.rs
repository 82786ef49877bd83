//! Packs one small game as each machine's editor would, without the help of the program.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Machine {
    Spectrum,
    Cpc,
    C64,
    Oric,
    Ql,
    Bbc,
}

use Machine::*;

pub const OTHER_MACHINES: [Machine; 5] = [Cpc, C64, Oric, Ql, Bbc];

impl Machine {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn header_address(self) -> usize {
        match self {
            Spectrum => 0x6B92,
            Cpc => 0x1BD1,
            C64 => 0x0804,
            Oric => 0x1704,
            Ql => 0,
            Bbc => 0x3500,
        }
    }

    /// The offsets of the header's pointers to tables, and the width of each.
    pub fn table_pointers(self) -> (Vec<usize>, usize) {
        let (first, count, width) = match self {
            Spectrum | Cpc => (5, 10, 2),
            C64 | Oric => (5, 9, 2),
            Ql => (12, 10, 4),
            Bbc => (0, 8, 2),
        };
        ((0..count).map(|index| first + width * index).collect(), width)
    }

    fn text(self, codes: &[u8]) -> Vec<u8> {
        let stored = codes.iter().map(|&code| match (self, code) {
            (C64, b'a'..=b'z') => !(code - 0x20),
            (C64, b'A'..=b'Z') => !(code | 0x80),
            _ => !code,
        });
        stored.chain([if self == Spectrum { !0x1F } else { 0xFF }]).collect()
    }
}

const WORDS: [(&[u8; 4], u8); 6] =
    [(b"NORT", 1), (b"SOUT", 2), (b"LAMP", 20), (b"GET ", 100), (b"RING", 101), (b"*   ", 255)];
const EXITS: [&[u8]; 2] = [&[1, 1], &[2, 0]];

/// Two rooms, a lamp in the second, and rules for `GET LAMP` and `RING`.
#[derive(Clone)]
pub struct Database {
    pub machine: Machine,
    pub address: usize,
    /// The text of room 0, in the machine's codes, but with letters as ASCII.
    pub opening: Vec<u8>,
    /// More actions for `RING`, as bytecode.
    pub actions: Vec<u8>,
}

impl Database {
    pub fn new(machine: Machine) -> Self {
        let address = machine.header_address();
        Self { machine, address, opening: b"A cold yard.".to_vec(), actions: Vec::new() }
    }

    pub fn opening(self, codes: impl AsRef<[u8]>) -> Self {
        Self { opening: codes.as_ref().to_vec(), ..self }
    }

    /// From the header on.
    pub fn bytes(&self) -> Vec<u8> {
        match self.machine {
            Bbc => self.records(),
            _ => self.pointed_items(),
        }
    }

    /// The machine's memory from an address up to the end of the database.
    pub fn from(&self, address: usize) -> Vec<u8> {
        let mut bytes = vec![0; self.address - address];
        if self.machine == Spectrum {
            bytes.truncate(bytes.len() - 13);
            bytes.extend([0x10, 7, 0x11, 0, 0x12, 0, 0x13, 0, 0x14, 0, 0x15, 0, 0]);
        }
        [bytes, self.bytes()].concat()
    }

    pub fn memory(&self) -> Vec<u8> {
        let mut memory = self.from(0);
        memory.resize(0x1_0000, 0);
        memory
    }

    fn texts(&self) -> [Vec<Vec<u8>>; 4] {
        let system =
            (0..32).map(|number| format!("The machine says phrase {number}.").into_bytes());
        [
            vec![b"a lamp".to_vec()],
            vec![self.opening.clone(), b"A dry shed.".to_vec()],
            vec![b"Ding.".to_vec(), b"Dong.".to_vec()],
            system.collect(),
        ]
    }

    fn pointed_items(&self) -> Vec<u8> {
        let machine = self.machine;
        let has_object_words = !matches!(machine, C64 | Oric);
        let (message, get) = if has_object_words { (22, 24) } else { (18, 20) };
        let ring = [&[0xFF, message, 0][..], &self.actions, &[4, 0xFF]].concat();
        let rules = |words: &[&[u8]], code| Items {
            words: words.iter().map(|w| w.to_vec()).collect(),
            code,
        };
        let mut tables = vec![
            rules(&[&[100, 20], &[101, 255]], vec![vec![4, 0, 0xFF, get, 0, 5, 0xFF], ring]),
            rules(&[&[255, 255]], vec![vec![0, 1, 0xFF, message, 1, 0xFF]]),
        ];
        let texts = self.texts().map(|table| table.iter().map(|text| machine.text(text)).collect());
        let counts = texts.each_ref().map(|table: &Vec<_>| table.len() as u8);
        tables.extend(texts.map(|code| Items { words: Vec::new(), code }));
        tables.push(rules(&[], EXITS.map(|exits| [exits, &[0xFF]].concat()).to_vec()));

        let mut vocabulary = Vec::new();
        for (letters, number) in WORDS {
            let shift =
                |letter: u8| if machine == C64 && letter.is_ascii_uppercase() { 0x80 } else { 0 };
            vocabulary.extend(letters.map(|letter| !(letter | shift(letter))));
            vocabulary.push(number);
        }
        vocabulary.extend(vec![0; if machine == Ql { 4 } else { 5 }]);
        let lists = [vec![1, 0xFF], vec![20, 0]];
        let lists = &lists[..1 + usize::from(has_object_words)];
        match machine {
            Ql => pack_wide(counts, &tables, &vocabulary, lists),
            _ => pack_narrow(self.address, counts, &tables, &vocabulary, lists),
        }
    }

    fn records(&self) -> Vec<u8> {
        let records = |items: &[Vec<u8>]| -> Vec<u8> {
            items.iter().flat_map(|item| [&[item.len() as u8 + 1][..], item].concat()).collect()
        };
        let rule = |words: [u8; 2], code: Vec<u8>| [words.to_vec(), records(&[code])].concat();
        let [objects, rooms, own_messages, mut messages] = self.texts();
        messages.truncate(19);
        messages.push(b"YN?".to_vec());
        messages.extend(own_messages);
        let ring = [&[29, 20][..], &self.actions, &[3]].concat();
        let tables = [
            WORDS
                .iter()
                .flat_map(|(letters, number)| [&letters[..], &[*number]].concat())
                .collect(),
            records(&messages),
            records(&rooms),
            records(&objects),
            vec![20, 1],
            records(&EXITS.map(<[u8]>::to_vec)),
            [
                rule([100, 20], vec![19, 0, 31, 0, 4]),
                rule([101, 255], ring),
                vec![255, 255, 3, 3, 255],
            ]
            .concat(),
            [rule([1, 255], vec![18, 1, 29, 21]), vec![255, 255, 2, 3]].concat(),
        ];
        let (mut header, mut address) = (Vec::new(), self.address + 22);
        for len in tables.iter().map(Vec::len).chain([0]) {
            header.extend(word(address));
            address += len;
        }
        [header, vec![21, 1, 0, 4], tables.concat()].concat()
    }
}

/// A table whose items have pointers. Only rules have words.
struct Items {
    words: Vec<Vec<u8>>,
    code: Vec<Vec<u8>>,
}

impl Items {
    /// The entries that lead to the items, if those start at an address.
    fn entries(&self, mut address: usize, pointer: fn(usize) -> Vec<u8>) -> Vec<u8> {
        let mut entries = Vec::new();
        for (index, item) in self.code.iter().enumerate() {
            entries.extend(self.words.get(index).into_iter().flatten());
            entries.extend(pointer(address));
            address += item.len();
        }
        if !self.words.is_empty() {
            entries.extend([vec![0, 0], pointer(address)].concat());
        }
        entries
    }
}

pub fn word(number: usize) -> Vec<u8> {
    (number as u16).to_le_bytes().to_vec()
}

fn long(number: usize) -> Vec<u8> {
    (number as u32).to_be_bytes().to_vec()
}

fn pack_narrow(
    address: usize,
    counts: [u8; 4],
    tables: &[Items],
    vocabulary: &[u8],
    lists: &[Vec<u8>],
) -> Vec<u8> {
    let start = address + 25 + 2 * lists.len();
    let (mut header, mut body) = ([&[4][..], &counts].concat(), Vec::new());
    for table in tables {
        let mut entries = table.entries(start + body.len(), word);
        // The entry that ends a table of rules has no pointer here.
        entries.truncate(entries.len() - if table.words.is_empty() { 0 } else { 2 });
        body.extend(table.code.concat());
        header.extend(word(start + body.len()));
        body.extend(entries);
    }
    for table in [vocabulary].into_iter().chain(lists.iter().map(Vec::as_slice)) {
        header.extend(word(start + body.len()));
        body.extend(table);
    }
    [header, word(start + body.len()), word(0xFF00), body].concat()
}

fn pack_wide(counts: [u8; 4], tables: &[Items], vocabulary: &[u8], lists: &[Vec<u8>]) -> Vec<u8> {
    let entries_len = |table: &Items| table.entries(0, long).len();
    let items_start = 0x3C + tables.iter().map(entries_len).sum::<usize>();
    let (mut pointers, mut entries, mut items) = ([0; 12], Vec::new(), Vec::new());
    for index in [2, 3, 4, 5, 6, 0, 1] {
        if index == 0 {
            pointers[7] = items_start + items.len();
            items.extend(vocabulary);
        }
        pointers[index] = 0x3C + entries.len();
        entries.extend(tables[index].entries(items_start + items.len(), long));
        items.extend(tables[index].code.concat());
    }
    items.extend([0xFF, 0xFF]);
    let end = items_start + items.len();
    pointers[8..].copy_from_slice(&[end, end + 2, end + 4, 0x8000]);
    let header = [&[0, 1, 6, 1, 2, 3, 4][..], &counts, &[0], &pointers.map(long).concat()].concat();
    [header, entries, items, lists.concat()].concat()
}
