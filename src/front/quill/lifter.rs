//! The state that all the readers of one database share.

use std::ops::Range;

use super::directory::{Directory, Listed};
use crate::diag::Diagnostic;
use crate::dialect::Definition;
use crate::front::{Content, Item};
use crate::ir::{Entity, Game, Interpreter, Memory, Origin, Provenance, Spans, Table};

/// No sound database needs this many bytes read. Wild pointers could ask for any number.
const READING_BUDGET: usize = 1 << 20;

pub(super) struct Lifter<'a> {
    pub(super) memory: &'a Memory,
    pub(super) definition: &'static Definition,
    pub(super) directory: &'a Directory,
    /// What each token stands for, from the first token up. Empty if texts are not compressed.
    pub(super) dictionary: Dictionary,
    pub(super) game: Game,
    pub(super) spans: Spans,
    pub(super) diagnostics: Vec<Diagnostic>,
    pub(super) budget: usize,
}

#[derive(Default)]
pub(super) struct Dictionary {
    pub(super) first_token: u8,
    pub(super) entries: Vec<Vec<u8>>,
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
            dictionary: Dictionary::default(),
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
        self.read_rules();
        self.read_texts();
        self.read_exits();
        self.read_vocabulary();
        self.read_object_lists();
        if self.diagnostics.is_empty() && self.directory.misfit() > 0 {
            let message = "the tables do not lie end to end, as the editor leaves them";
            self.diagnostics.push(
                Diagnostic::warning("unpacked-tables", message)
                    .about(Entity::Header)
                    .at(self.directory.header.clone(), "one of these pointers was changed"),
            );
        }
    }

    /// The table, unless the layout lacks it or its pointer leads outside memory.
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
        let Listed { table, address, pointer_at, .. } = listed;
        let message = format!("the header puts the {} at ${address:04X}, {wrong}", table.name());
        self.diagnostics.push(
            Diagnostic::error("bad-pointer", message)
                .about(Entity::Table(table))
                .at(pointer_at..pointer_at + 2, expected),
        );
    }

    pub(super) fn finish(self) -> Item {
        Item {
            content: Content::Game(Box::new(self.game)),
            provenance: Provenance {
                origin: Origin::Memory(self.memory.clone()),
                spans: self.spans,
                compressed: !self.dictionary.entries.is_empty(),
                allowances: Vec::new(),
            },
            diagnostics: self.diagnostics,
        }
    }
}

pub(super) fn hex_range(range: Range<usize>) -> String {
    format!("${:04X}-${:04X}", range.start, range.end.saturating_sub(1))
}
