//! Checks the header's count of a table's texts against the table itself.

use memchr::memchr;

use super::directory::{Count, Listed};
use super::lifter::Lifter;
use crate::diag::Diagnostic;
use crate::ir::Entity;

const MOST_TEXTS: usize = 255;

impl Lifter<'_> {
    /// The interpreter goes by the table and not by the header's count, so the table wins when
    /// they disagree.
    pub(super) fn true_count(&mut self, listed: Listed, terminator: u8) -> usize {
        let Some(declared) = listed.count else { return 0 };
        let found = match self.directory.is_wide() {
            true => self.count_by_neighbours(listed),
            false => self.count_by_last_text(listed, declared.value, terminator),
        };
        let count = found.unwrap_or(declared.value);
        if count != declared.value {
            let Count { value, at } = declared;
            let name = listed.table.name();
            let message =
                format!("the header counts {value} entries in the {name}, which has {count}");
            self.diagnostics.push(
                Diagnostic::warning("count-mismatch", message)
                    .about(Entity::Table(listed.table))
                    .at(at..at + 1, format!("expected ${count:02X}"))
                    .with_note("the table is believed, as it is by the original interpreter"),
            );
        }
        count
    }

    /// Counts texts by finding the pointer whose text ends where the table of pointers starts.
    fn count_by_last_text(&self, listed: Listed, declared: usize, terminator: u8) -> Option<usize> {
        let pointer = |index: usize| self.pointer(listed.address + self.pointer_len() * index);
        let is_last = |index: usize| {
            let text = pointer(index)
                .and_then(|start| self.memory.slice(start, listed.address.checked_sub(start)?));
            text.is_some_and(|text| {
                memchr(terminator, text).is_some_and(|end| end + 1 == text.len())
            })
        };
        if declared.checked_sub(1).is_some_and(is_last) {
            return Some(declared);
        }
        let in_order = |&index: &usize| index == 0 || pointer(index - 1) < pointer(index);
        let last = (0..MOST_TEXTS).take_while(in_order).find(|&index| is_last(index))?;
        // A pointer that still leads into the table shows that a text has only lost its end.
        let goes_on = pointer(last + 1)
            .is_some_and(|next| Some(next) > pointer(last) && next < listed.address);
        (!goes_on || last >= declared).then_some(last + 1)
    }

    /// The QL's pointers fill the gap between two other tables, if those are where they should be.
    fn count_by_neighbours(&self, listed: Listed) -> Option<usize> {
        let directory = self.directory;
        let order = directory.layout.packing_order();
        let index = order.iter().position(|table| *table == listed.table)?;
        let starts_right = match index.checked_sub(1) {
            Some(previous) => directory.is_packed(order[previous]),
            None => listed.address == directory.header.end,
        };
        let next = *order.get(index + 1)?;
        let gap = directory.address(next).checked_sub(listed.address)?;
        let count = gap / self.pointer_len();
        (starts_right && directory.is_packed(next) && count <= MOST_TEXTS).then_some(count)
    }
}
