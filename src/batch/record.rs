//! The dot file in an output folder that says which files we wrote there, and what they held.
//!
//! Each line has a CRC-32, a length and a path. A run appends a line *before* it puts each file in
//! place, so that a killed run leaves no output unrecorded; a path may then have several lines.
//! At its end the run locks the file and rewrites it, sorted and merged with what other runs added.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use super::shown;

pub(super) const RECORD_NAME: &str = ".quillsmith-outputs";
const HEADING: &str =
    "# The files that quillsmith wrote here, and may replace: CRC-32, length, path.\n";
const INHERITED: &str = "inherited";

/// Enough to notice an edit. It is no defence against forgery, and needs to be none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Checksum {
    crc: u32,
    len: u64,
}

impl Checksum {
    pub(super) fn of(bytes: &[u8]) -> Self {
        let mut crc = flate2::Crc::new();
        crc.update(bytes);
        Self { crc: crc.sum(), len: bytes.len() as u64 }
    }

    pub(super) fn of_reader(reader: impl Read) -> io::Result<Self> {
        let mut reader = flate2::CrcReader::new(reader);
        let len = io::copy(&mut reader, &mut io::sink())?;
        Ok(Self { crc: reader.crc().sum(), len })
    }

    fn line(self, name: &str) -> String {
        format!("{:08x} {} {name}\n", self.crc, self.len)
    }
}

/// How the record spells a path below its folder: on one line, and alike on every system.
pub(super) fn recorded_name(relative: &Path) -> String {
    shown(relative).replace(std::path::MAIN_SEPARATOR, "/")
}

#[derive(Default)]
pub(super) struct Record {
    /// Whether the folder already held outputs of a release that kept no record.
    pub(super) is_inherited: bool,
    files: BTreeMap<String, Vec<Checksum>>,
    contents: HashSet<Checksum>,
}

impl Record {
    pub(super) fn read(folder: &Path) -> Option<Self> {
        let mut file = open(folder, File::options().read(true)).ok()?;
        // Some network file systems have no locks. Runs there must simply not overlap.
        let _ = file.lock_shared();
        read_text(&mut file).ok().filter(|text| !text.is_empty()).map(|text| Self::parse(&text))
    }

    /// Passes over any line that it cannot read. That file then counts as somebody else's.
    fn parse(text: &str) -> Self {
        let entry = |line: &str| {
            let (crc, rest) = line.split_once(' ')?;
            let (len, name) = rest.split_once(' ')?;
            let crc = u32::from_str_radix(crc, 16).ok()?;
            Some((name.to_owned(), Checksum { crc, len: len.parse().ok()? }))
        };
        let is_inherited = text.lines().any(|line| line == INHERITED);
        let mut record = Self { is_inherited, ..Self::default() };
        for (name, checksum) in text.lines().filter_map(entry) {
            record.files.entry(name).or_default().push(checksum);
            record.contents.insert(checksum);
        }
        record
    }

    /// What we may have left at a path. It is empty if we never wrote there.
    pub(super) fn checksums(&self, name: &str) -> &[Checksum] {
        self.files.get(name).map_or(&[], Vec::as_slice)
    }

    /// Whether we wrote a file with this content, under any name.
    pub(super) fn has_content(&self, checksum: Checksum) -> bool {
        self.contents.contains(&checksum)
    }
}

/// What one run has done to a folder, to be merged into its record.
#[derive(Default)]
pub(super) struct Changes {
    pub(super) is_inherited: bool,
    /// `None` for a file that was removed.
    pub(super) files: Vec<(String, Option<Checksum>)>,
}

impl Changes {
    /// Rewrites the record in place, since other runs may have it open.
    pub(super) fn commit(self, folder: &Path) -> io::Result<()> {
        let mut file = open(folder, File::options().read(true).write(true).create(true))?;
        let _ = file.lock();
        let before = read_text(&mut file)?;
        let mut record = Record::parse(&before);
        record.files.extend(self.files.into_iter().map(|(name, now)| (name, Vec::from_iter(now))));
        let mut text = opening(record.is_inherited || self.is_inherited);
        for (name, checksums) in &record.files {
            text.extend(BTreeSet::from_iter(checksums).iter().map(|checksum| checksum.line(name)));
        }
        if text != before {
            file.rewind()?;
            file.write_all(text.as_bytes())?;
            file.set_len(text.len() as u64)?;
        }
        Ok(())
    }
}

/// The record, open for appending.
pub(super) struct Journal(File);

impl Journal {
    /// `is_inherited` is asked only if the folder has no record yet.
    pub(super) fn open(folder: &Path, is_inherited: impl FnOnce() -> bool) -> io::Result<Self> {
        std::fs::create_dir_all(folder)?;
        let mut file = open(folder, File::options().append(true).create(true))?;
        if file.metadata()?.len() == 0 {
            file.write_all(opening(is_inherited()).as_bytes())?;
        }
        Ok(Self(file))
    }

    /// A line that fails to get in is added by [`Changes::commit`], which reports its own failure.
    pub(super) fn append(&self, name: &str, checksum: Checksum) {
        let _ = (&self.0).write_all(checksum.line(name).as_bytes());
    }
}

fn opening(is_inherited: bool) -> String {
    if is_inherited { format!("{HEADING}{INHERITED}\n") } else { HEADING.to_owned() }
}

/// Refuses a link, which could lead to any file, and a pipe, which could block.
fn open(folder: &Path, options: &std::fs::OpenOptions) -> io::Result<File> {
    let path = folder.join(RECORD_NAME);
    match path.symlink_metadata() {
        Ok(metadata) if !metadata.is_file() => Err(io::Error::other("it is not a regular file")),
        _ => options.open(path),
    }
}

fn read_text(file: &mut File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
