//! A stretch of a file that any thread can read and seek in, as often as it likes.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

pub(super) trait Storage: Read + Seek + Send {}
impl<T: Read + Seek + Send> Storage for T {}

/// An open file, which several readers may share.
pub(super) type Handle = Arc<Mutex<dyn Storage>>;
type Opener = dyn Fn() -> io::Result<Handle> + Send + Sync;

/// It holds no file open, so there can be any number.
#[derive(Clone)]
pub(crate) struct Blob {
    open: Arc<Opener>,
    start: u64,
    pub(super) len: u64,
}

impl Blob {
    pub(super) fn new(
        len: u64,
        open: impl Fn() -> io::Result<Handle> + Send + Sync + 'static,
    ) -> Self {
        Self { open: Arc::new(open), start: 0, len }
    }

    pub(crate) fn of_file(path: &Path) -> io::Result<Self> {
        let path = PathBuf::from(path);
        Ok(Self::new(path.metadata()?.len(), move || Ok(Arc::new(Mutex::new(File::open(&path)?)))))
    }

    pub(crate) fn of_bytes(bytes: Vec<u8>) -> Self {
        let len = bytes.len() as u64;
        let handle: Handle = Arc::new(Mutex::new(Cursor::new(bytes)));
        Self::new(len, move || Ok(Arc::clone(&handle)))
    }

    /// Returns `None` if the part goes past the end.
    pub(super) fn part(&self, offset: u64, len: u64) -> Option<Self> {
        let fits = offset.checked_add(len)? <= self.len;
        fits.then(|| Self { start: self.start + offset, len, ..self.clone() })
    }

    pub(super) fn reader(&self) -> io::Result<BufReader<BlobReader>> {
        let Self { start, len, .. } = *self;
        Ok(BufReader::new(BlobReader { handle: (self.open)()?, start, len, position: 0 }))
    }
}

pub(super) struct BlobReader {
    handle: Handle,
    start: u64,
    len: u64,
    position: u64,
}

impl Read for BlobReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let wanted = self.len.saturating_sub(self.position).min(buffer.len() as u64) as usize;
        if wanted == 0 {
            return Ok(0);
        }
        let mut file = self.handle.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.start + self.position))?;
        let count = file.read(&mut buffer[..wanted])?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for BlobReader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => self.len.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
