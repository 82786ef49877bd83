//! The sectors of a floppy disk, by track and number, and the chains that link them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::MediaError;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SectorId {
    pub(super) side: u8,
    pub(super) track: u8,
    pub(super) sector: u8,
}

impl fmt::Display for SectorId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "track {}, sector {}", self.track, self.sector)?;
        formatter.write_str(if self.side == 0 { "" } else { " of the second side" })
    }
}

#[derive(Default)]
pub(super) struct Floppy<'a> {
    pub(super) sectors: BTreeMap<SectorId, &'a [u8]>,
}

impl<'a> Floppy<'a> {
    /// Returns `None` unless the sector has at least the size that a file system expects.
    pub(super) fn sector<const LEN: usize>(&self, id: SectorId) -> Option<&'a [u8; LEN]> {
        self.sectors.get(&id)?.first_chunk()
    }

    /// Every sector in order.
    pub(super) fn surface(&self) -> Vec<u8> {
        self.sectors.values().copied().collect::<Vec<_>>().concat()
    }
}

/// A file system's view of a disk, which keeps the first fault that it meets.
pub(super) struct Drive<'a, 'f> {
    pub(super) kind: &'static str,
    pub(super) floppy: &'f Floppy<'a>,
    pub(super) fault: Option<MediaError>,
}

impl<'a> Drive<'a, '_> {
    /// `chain` says who wants the sector: "the directory".
    pub(super) fn read<const LEN: usize>(
        &mut self,
        id: SectorId,
        chain: &str,
    ) -> Option<&'a [u8; LEN]> {
        let sector = self.floppy.sector(id);
        if sector.is_none() && self.fault.is_none() {
            let (chain, place) = (chain.to_owned(), id.to_string());
            self.fault = Some(MediaError::NoSector { kind: self.kind, chain, place });
        }
        sector
    }

    /// Follows sectors that each name the next, as far as they can be read.
    pub(super) fn follow(
        &mut self,
        first: SectorId,
        chain: &str,
        link: fn(&[u8; 256]) -> Option<SectorId>,
    ) -> Vec<&'a [u8; 256]> {
        let (mut sectors, mut seen, mut next) = (Vec::new(), BTreeSet::new(), Some(first));
        while let Some(id) = next {
            if !seen.insert(id) {
                // A missing sector may pass with a warning, so it must not hide a loop.
                if matches!(self.fault, None | Some(MediaError::NoSector { .. })) {
                    let (chain, place) = (chain.to_owned(), id.to_string());
                    self.fault = Some(MediaError::Loop { kind: self.kind, chain, place });
                }
                break;
            }
            let sector = self.read(id, chain);
            sectors.extend(sector);
            next = sector.and_then(link);
        }
        sectors
    }
}

/// Names a file's sectors in a fault.
pub(super) fn chain_of(name: &str) -> String {
    format!("the file `{name}`")
}
