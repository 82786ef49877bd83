//! Follows a table's pointers to its items, and works out which bytes are to blame for a fault.
//!
//! The editor lays a table's items end to end. So an item's end vouches for the next pointer, and
//! the two can be checked against each other.

use std::ops::Range;

use super::directory::Listed;
use super::lifter::{Lifter, hex_range};
use crate::diag::Diagnostic;
use crate::ir::Entity;

/// How to read one kind of item.
pub(super) trait ItemReader {
    type Value: Default;
    /// The diagnostic's code, and the noun, for an item that does not end where it should.
    const ENDLESS: (&'static str, &'static str);

    /// The byte that ends an item, as it is stored.
    fn terminator(&self) -> u8;

    fn read(&mut self, bytes: &[u8]) -> Read<Self::Value>;
}

/// As much of an item as could be read from some bytes.
pub(super) struct Read<T> {
    pub(super) value: T,
    /// The bytes used: up to and including the terminator, or up to the fault.
    pub(super) len: usize,
    pub(super) fault: Option<Fault>,
}

pub(super) enum Fault {
    RanOut,
    /// The byte at `len` is none of the `known` opcodes of this `kind`.
    UnknownOpcode {
        kind: &'static str,
        known: usize,
    },
}

pub(super) struct Entry<T> {
    pub(super) value: T,
    pub(super) bytes: Range<usize>,
    pub(super) damaged: bool,
}

/// The pointers of one table.
pub(super) struct Pointers<'a> {
    pub(super) listed: Listed,
    /// The address of each pointer.
    pub(super) slots: &'a [usize],
    /// Where the last item should end.
    pub(super) items_end: usize,
    pub(super) entity: &'a dyn Fn(usize) -> Entity,
}

/// One item as it reads from its pointer, with no regard for its neighbours.
struct Attempt<T> {
    slot: usize,
    start: usize,
    /// `None` if the pointer leads outside memory.
    read: Option<Read<T>>,
}

impl<T> Attempt<T> {
    fn reach(&self) -> usize {
        self.start + self.read.as_ref().map_or(0, |read| read.len)
    }

    fn ends_at(&self, address: usize) -> bool {
        self.reach() == address && self.read.as_ref().is_some_and(|read| read.fault.is_none())
    }
}

/// Where an item stands among its neighbours.
#[derive(Clone, Copy)]
struct Neighbours {
    /// Where it should start, if the item before it is sound.
    expected_start: Option<usize>,
    /// Where the next item starts, if that one is sound; for the last, where the items end.
    limit: Option<usize>,
}

impl Lifter<'_> {
    /// Gives one entry for each pointer, however damaged.
    pub(super) fn read_items<R: ItemReader>(
        &mut self,
        pointers: &Pointers<'_>,
        reader: &mut R,
    ) -> Vec<Entry<R::Value>> {
        let attempts: Vec<_> =
            pointers.slots.iter().map(|&slot| self.attempt(slot, reader)).collect();
        let start_of = |index: usize| attempts.get(index).map_or(pointers.items_end, |a| a.start);
        // Most tables are sound, and need no search for what to blame.
        let database = self.database();
        let is_sound = |(index, attempt): (usize, &Attempt<_>)| {
            database.contains(&attempt.start) && attempt.ends_at(start_of(index + 1))
        };
        if pointers.listed.first_item.is_none() && attempts.iter().enumerate().all(is_sound) {
            let entry = |attempt: Attempt<R::Value>| Entry {
                bytes: attempt.start..attempt.reach(),
                value: attempt.read.map(|read| read.value).unwrap_or_default(),
                damaged: false,
            };
            return attempts.into_iter().map(entry).collect();
        }
        let mut neighbours: Vec<Neighbours> = (0..attempts.len())
            .map(|index| {
                let previous = index.checked_sub(1).map(|previous| &attempts[previous]);
                let next_is_sound =
                    attempts.get(index + 1).is_none_or(|next| next.ends_at(start_of(index + 2)));
                Neighbours {
                    expected_start: match previous {
                        Some(previous) => {
                            Some(previous.reach()).filter(|end| previous.ends_at(*end))
                        }
                        None => pointers.listed.first_item,
                    },
                    limit: next_is_sound.then(|| start_of(index + 1)),
                }
            })
            .collect();
        // A pointer that has slipped back is no limit to the item before it.
        for index in 1..attempts.len() {
            let expected_start = neighbours[index].expected_start;
            if expected_start > Some(start_of(index))
                && self.fits_between(neighbours[index], reader)
            {
                neighbours[index - 1].limit = expected_start;
            }
        }

        let mut faults = Vec::new();
        let mut entries = Vec::with_capacity(attempts.len());
        for (index, (attempt, neighbours)) in attempts.into_iter().zip(neighbours).enumerate() {
            let (entry, fault) = self.judge(attempt, neighbours, reader, (pointers.entity)(index));
            faults.extend(fault);
            entries.push(entry);
        }
        self.report(pointers.listed, faults, &mut entries);
        entries
    }

    fn attempt<R: ItemReader>(&mut self, slot: usize, reader: &mut R) -> Attempt<R::Value> {
        let start = self.pointer(slot).unwrap_or(0);
        let bytes = self.memory.tail(start).filter(|bytes| !bytes.is_empty());
        let read = bytes.map(|bytes| reader.read(&bytes[..bytes.len().min(self.budget)]));
        self.budget -= read.as_ref().map_or(0, |read| read.len);
        Attempt { slot, start, read }
    }

    fn judge<R: ItemReader>(
        &self,
        attempt: Attempt<R::Value>,
        neighbours: Neighbours,
        reader: &mut R,
        entity: Entity,
    ) -> (Entry<R::Value>, Option<Diagnostic>) {
        let (start, reach, pointer) =
            (attempt.start, attempt.reach(), attempt.slot..attempt.slot + self.pointer_len());
        let lost = |value, end| Entry { value, bytes: start..end, damaged: true };
        let expected = || match neighbours.expected_start {
            Some(address) => format!("expected ${address:04X}, where the one before ends"),
            None => format!("expected an address in {}", hex_range(self.database())),
        };
        let bad_pointer = |wrong: &str| {
            let message = format!("the pointer to {entity} leads to ${start:04X}, {wrong}");
            Diagnostic::error("bad-pointer", message).about(entity).at(pointer.clone(), expected())
        };

        let Some(read) = attempt.read else {
            return (lost(R::Value::default(), start), Some(bad_pointer("outside memory")));
        };
        let strays = !self.database().contains(&start)
            || (neighbours.expected_start.is_some_and(|expected| expected != start)
                && self.fits_between(neighbours, reader));
        if strays && (read.fault.is_some() || read.len > self.database().len() / 4) {
            return (lost(R::Value::default(), start), Some(bad_pointer("where none can be read")));
        }
        if strays {
            let message =
                format!("the pointer to {entity} leads out of its place, to ${start:04X}");
            let warning = Diagnostic::warning("stray-pointer", message).about(entity);
            let entry = Entry { value: read.value, bytes: start..reach, damaged: false };
            return (entry, Some(warning.at(pointer, expected())));
        }

        let (code, noun) = R::ENDLESS;
        let runs_past = |limit: &usize| {
            start < *limit && (*limit < reach || (*limit == reach && read.fault.is_some()))
        };
        if let Some(limit) = neighbours.limit.filter(runs_past) {
            let own_bytes = self.memory.slice(start, limit - 1 - start).unwrap_or_default();
            let message =
                format!("the {noun} of {entity} runs on into what follows at ${limit:04X}");
            let error = Diagnostic::error(code, message).about(entity);
            let error =
                error.at(limit - 1..limit, format!("expected ${:02X}", reader.terminator()));
            return (lost(reader.read(own_bytes).value, limit), Some(error));
        }
        let error = match read.fault {
            None => {
                return (Entry { value: read.value, bytes: start..reach, damaged: false }, None);
            }
            Some(Fault::RanOut) => {
                Diagnostic::error(code, format!("the {noun} of {entity} has no end"))
                    .at(start..reach, format!("expected ${:02X} after this", reader.terminator()))
            }
            Some(Fault::UnknownOpcode { kind, known }) => {
                let opcode = self.memory.byte(reach).unwrap_or(0);
                let message = format!("{entity} has an unknown {kind}, ${opcode:02X}");
                Diagnostic::error("unknown-opcode", message)
                    .at(reach..reach + 1, format!("expected $00-${:02X}, or $FF", known - 1))
            }
        };
        (lost(read.value, reach), Some(error.about(entity)))
    }

    /// Whether a sound item exactly fills the gap between the neighbours. If so, the fault is in
    /// the pointer and not in the item.
    fn fits_between<R: ItemReader>(&self, neighbours: Neighbours, reader: &mut R) -> bool {
        let Neighbours { expected_start: Some(start), limit: Some(limit) } = neighbours else {
            return false;
        };
        let bytes = limit.checked_sub(start).and_then(|len| self.memory.slice(start, len));
        bytes.is_some_and(|bytes| {
            let read = reader.read(bytes);
            read.fault.is_none() && read.len == bytes.len()
        })
    }

    fn database(&self) -> Range<usize> {
        let last_table = self.directory.tables.iter().map(|listed| listed.address).max();
        self.directory.header.end..self.directory.free.max(last_table.unwrap_or(0))
    }

    /// Reports a table's faults. When most entries are bad, the header's pointer to them is blamed.
    fn report<T: Default>(
        &mut self,
        listed: Listed,
        faults: Vec<Diagnostic>,
        entries: &mut [Entry<T>],
    ) {
        let outside = |entry: &&Entry<T>| !self.database().contains(&entry.bytes.start);
        let wild = entries.iter().filter(outside).count();
        let table_is_there = self.memory.addresses().end >= self.directory.free;
        if table_is_there && faults.len() > 3 && 2 * wild > entries.len() {
            let expected = "expected the address of its pointers".to_owned();
            self.report_table_pointer(listed, "where most of its pointers are wild", expected);
            for entry in entries {
                (entry.value, entry.damaged) = (T::default(), true);
            }
            return;
        }
        self.report_faults(listed.table, faults);
    }
}
