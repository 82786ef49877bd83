//! What the snapshots, tapes and disks of machines other than the Spectrum open into.

use std::borrow::Cow;

use crate::ir::Machine;

/// No real disk or tape has more files, and cross-linked ones could fill the memory.
pub(super) const MOST_FILES: usize = 512;
/// What an 8-bit machine can address.
pub(super) const MEMORY_LEN: usize = 0x1_0000;

pub(crate) struct Store<'a> {
    pub(crate) machine: Machine,
    pub(crate) form: Form<'a>,
    /// The files, in their order on the tape or disk.
    pub(crate) files: Vec<File<'a>>,
}

pub(crate) enum Form<'a> {
    /// The one file is the machine's memory.
    Snapshot,
    /// A tape, or one program.
    Files,
    Disk {
        /// Every sector in order, for a disk that keeps its data outside its files.
        surface: Cow<'a, [u8]>,
        /// Whether it lacks a directory, or has sectors that the machine could not have written.
        protected: bool,
    },
}

pub(crate) struct File<'a> {
    /// Its name in printable ASCII, which may be empty.
    pub(crate) name: String,
    /// Where it loads, if the medium says so.
    pub(crate) address: Option<usize>,
    pub(crate) bytes: Cow<'a, [u8]>,
    /// False for a file that is on a disk but not in its directory.
    pub(crate) listed: bool,
    /// The offset of a tape block of it that fails its checksum.
    pub(crate) bad_block: Option<usize>,
}

impl<'a> File<'a> {
    pub(super) fn new(
        name: String,
        address: Option<usize>,
        bytes: impl Into<Cow<'a, [u8]>>,
    ) -> Self {
        Self { name, address, bytes: bytes.into(), listed: true, bad_block: None }
    }
}

impl<'a> Store<'a> {
    pub(super) fn snapshot(machine: Machine, memory: impl Into<Cow<'a, [u8]>>) -> Self {
        Self {
            machine,
            form: Form::Snapshot,
            files: vec![File::new(String::new(), Some(0), memory)],
        }
    }

    /// Every file, and then a disk's surface.
    pub(crate) fn chunks(&self) -> impl Iterator<Item = &[u8]> {
        let surface = match &self.form {
            Form::Disk { surface, .. } => Some(surface),
            _ => None,
        };
        self.files.iter().map(|file| &file.bytes).chain(surface).map(AsRef::as_ref)
    }
}

/// A stored name without its padding. Bit 7 marks shifted letters or attributes.
pub(super) fn file_name(stored: &[u8]) -> String {
    let characters = stored.iter().map(|byte| char::from(byte & 0x7F));
    let name: String = characters.map(|c| if c.is_ascii_graphic() { c } else { ' ' }).collect();
    name.trim().to_owned()
}

/// A name that is stored as a padded stem and a three-letter extension.
pub(super) fn name_with_extension(stored: &[u8]) -> String {
    let (stem, extension) = stored.split_at(stored.len().saturating_sub(3));
    format!("{}.{}", file_name(stem), file_name(extension)).trim_end_matches('.').to_owned()
}
