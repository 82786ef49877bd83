//! `Lifter` builds one game from its database, and gathers the faults that it meets. The files
//! beside this one give it a method for each kind of table.

use std::ops::Range;

use super::dictionary::Dictionary;
use super::directory::{Directory, Listed};
use crate::diag::Diagnostic;
use crate::dialect::Definition;
use crate::front::{Content, Item};
use crate::ir::{
    Colours, Dialect, Entity, Game, Interpreter, Memory, Origin, Provenance, Spans, Table,
};

/// No sound database needs this many bytes read. Wild pointers could ask for any number.
const READING_BUDGET: usize = 1 << 20;
/// Faults after this many in one table are only counted.
const MOST_REPORTED: usize = 20;

pub(super) struct Lifter<'a> {
    pub(super) memory: &'a Memory,
    pub(super) definition: &'static Definition,
    pub(super) directory: &'a Directory,
    /// `None` if texts are not compressed.
    pub(super) dictionary: Option<Dictionary>,
    pub(super) game: Game,
    pub(super) spans: Spans,
    pub(super) diagnostics: Vec<Diagnostic>,
    pub(super) budget: usize,
}

impl<'a> Lifter<'a> {
    pub(super) fn new(
        memory: &'a Memory,
        directory: &'a Directory,
        interpreter: Interpreter,
    ) -> Self {
        let definition = interpreter.dialect.definition();
        let mut lifter = Self {
            memory,
            definition,
            directory,
            dictionary: None,
            game: Game { carry_limit: directory.carry_limit, ..Game::new(interpreter) },
            spans: Spans::default(),
            diagnostics: Vec::new(),
            budget: READING_BUDGET,
        };
        lifter.spans.set(Entity::Header, directory.header.clone());
        for listed in &directory.tables {
            lifter.spans.set(Entity::Table(listed.table), listed.address..listed.address + 1);
        }
        lifter
    }

    /// Reads every table that the header lists.
    pub(super) fn read_tables(&mut self) {
        for &listed in &self.directory.tables {
            if let Some(address) = listed.stated {
                self.report_misplaced(Listed { address, ..listed }, listed.address);
            }
        }
        self.read_rules();
        self.read_texts();
        self.read_exits();
        self.read_vocabulary();
        self.read_object_lists();
        if self.diagnostics.is_empty() && self.directory.misfit() > 0 {
            self.report_unpacked();
        }
    }

    /// Reads the game's first colours. The defaults stay if ink and paper would be the same.
    pub(super) fn read_colours(&mut self) {
        let Some(offsets) = self.definition.colour_bytes else { return };
        let count = self.game.interpreter.screen.palette.len();
        let colour = |offset: isize| {
            let byte = self.memory.byte(self.directory.header.start.checked_add_signed(offset)?);
            byte.filter(|&colour| usize::from(colour) < count)
        };
        if let Some((ink, paper)) =
            colour(offsets.ink).zip(colour(offsets.paper)).filter(|(ink, paper)| ink != paper)
        {
            let border = offsets.border.and_then(colour).unwrap_or(0);
            self.game.colours = Colours { ink, paper, border, ..self.game.colours };
        }
    }

    pub(super) fn report_unpacked(&mut self) {
        let message = "the tables do not lie end to end, as the editor leaves them";
        self.diagnostics.push(
            Diagnostic::warning("unpacked-tables", message)
                .about(Entity::Header)
                .at(self.directory.header.clone(), "one of these pointers was changed"),
        );
    }

    pub(super) fn report_unterminated(&mut self, table: Table, address: usize, terminator: u8) {
        self.diagnostics.push(
            Diagnostic::error("unterminated-table", format!("the {} has no end", table.name()))
                .about(Entity::Table(table))
                .at(address..address + 1, format!("expected ${terminator:02X}")),
        );
    }

    /// If the file ends inside the database, says so first, since that explains the other errors.
    pub(super) fn explain_early_end(&mut self) {
        let (end, free) = (self.memory.addresses().end, self.directory.free);
        let last_table = self.directory.tables.iter().map(|listed| listed.address).max();
        let is_cut_off = end < free && last_table.is_some_and(|last| last < free);
        if is_cut_off && self.diagnostics.iter().any(Diagnostic::is_error) {
            let message =
                format!("the database is cut off at ${end:04X}, and should go on to ${free:04X}");
            let error =
                Diagnostic::error("incomplete-file", message).at(end - 1..end, "its last byte");
            self.diagnostics.insert(0, error);
        }
    }

    pub(super) fn pointer(&self, address: usize) -> Option<usize> {
        self.directory.pointer(self.memory, address)
    }

    pub(super) fn pointer_len(&self) -> usize {
        self.directory.layout.pointer_len()
    }

    /// The header's entry for a table. A pointer that leads outside memory is reported instead.
    pub(super) fn locate(&mut self, table: Table) -> Option<Listed> {
        let listed = self.directory.get(table)?;
        if self.memory.byte(listed.address).is_some() {
            return Some(listed);
        }
        let expected = format!("expected an address in {}", hex_range(self.memory.addresses()));
        self.report_table_pointer(listed, "outside memory", expected);
        None
    }

    pub(super) fn report_table_pointer(&mut self, listed: Listed, wrong: &str, expected: String) {
        self.diagnostics.push(self.bad_table_pointer(listed, wrong, expected));
    }

    /// Blames the header's pointer to a table that has been found at another address.
    pub(super) fn report_misplaced(&mut self, listed: Listed, found_at: usize) {
        let wrong = match self.memory.byte(listed.address) {
            Some(_) => "where it does not start",
            None => "outside memory",
        };
        let expected = format!("expected ${found_at:04X}, where the table lies");
        let error = self.bad_table_pointer(listed, wrong, expected);
        self.diagnostics.push(error.mended(format!("it is read from ${found_at:04X} instead")));
    }

    fn bad_table_pointer(&self, listed: Listed, wrong: &str, expected: String) -> Diagnostic {
        let Listed { table, address, pointer_at, .. } = listed;
        let message = format!("the header puts the {} at ${address:04X}, {wrong}", table.name());
        let pointer = pointer_at..pointer_at + self.pointer_len();
        Diagnostic::error("bad-pointer", message).about(Entity::Table(table)).at(pointer, expected)
    }

    /// Reports one table's faults, up to a number that a person would read.
    pub(super) fn report_faults(&mut self, table: Table, faults: Vec<Diagnostic>) {
        let unreported = faults.get(MOST_REPORTED..).unwrap_or_default();
        let severity = unreported.iter().map(Diagnostic::severity).max();
        let message = format!("the {} has {} more faults", table.name(), unreported.len());
        self.diagnostics.extend(faults.into_iter().take(MOST_REPORTED));
        self.diagnostics.extend(severity.map(|severity| {
            Diagnostic::new(severity, "more-damage", message).about(Entity::Table(table))
        }));
    }

    pub(super) fn finish(self) -> Item {
        Item {
            content: Content::Game(Box::new(self.game)),
            provenance: Provenance {
                origin: Origin::Memory(self.memory.clone()),
                spans: self.spans,
                compressed: self.dictionary.is_some(),
                ..Provenance::default()
            },
            diagnostics: self.diagnostics,
        }
    }
}

pub(super) fn hex_range(range: Range<usize>) -> String {
    format!("${:04X}-${:04X}", range.start, range.end.saturating_sub(1))
}

/// Says that `--dialect` named an interpreter on which a database cannot run.
pub(super) fn wrong_dialect(asked: Dialect, found: Dialect) -> Diagnostic {
    let message =
        format!("--dialect {} is ignored, since this is a database of {found}", asked.name());
    Diagnostic::warning("wrong-dialect", message)
}

pub(super) fn checksum_warning(offset: usize) -> Diagnostic {
    Diagnostic::warning(
        "tape-checksum",
        format!("the tape block at byte {offset} fails its checksum"),
    )
    .with_note("some byte of it is wrong, so a text or a rule may differ from the author's")
}
