//! Writes the game's two tables: a routine for each verb, and one for the Process table.

use std::fmt::Write;

use super::expression::Scope;
use super::statement::never_ends;
use super::symbols::OUTCOME;
use super::writer::Writer;
use super::{literal, symbols};
use crate::ir::{Action, RuleTable, Step};
use crate::lower::{Callee, Entry, Program, Stage, Statement};

/// A branch reaches 8K, which a rule of this many steps cannot fill even with Inform's run-time
/// checks. A longer rule gets a routine of its own, in which nothing has to be branched over.
const LONGEST_INLINE_RULE: usize = 60;

impl Writer<'_> {
    pub(super) fn rules(&mut self) -> String {
        let program = Program::new(self.game);
        let [mut out, mut routines] = [(); 2].map(|()| String::with_capacity(1 << 17));
        let mut response = Scope::new(self, Vec::new());
        for (index, stage) in program.response.iter().enumerate() {
            response.stage(stage, index + 1, &mut routines);
        }
        response.line("rfalse;");
        response.into_routine(symbols::callee(Callee::Table(RuleTable::Response)), 0, &mut out);
        out += &routines;
        let process = symbols::callee(Callee::Table(RuleTable::Process));
        self.entries(process, RuleTable::Process, &program.process, &mut out);
        out
    }

    /// Writes a routine that runs some entries in order.
    fn entries(&mut self, name: &str, table: RuleTable, entries: &[Entry], out: &mut String) {
        let mut long_rules = String::new();
        let mut scope = Scope::new(self, Vec::new());
        let (mut dead, mut has_ended) = (entries, false);
        while !has_ended && let [entry, later @ ..] = dead {
            let code = entry.code();
            scope.heading(table, entry);
            match scope.writer.is_long(table, entry) {
                true => scope.call_out(table, entry, &mut long_rules),
                false => scope.block(&code),
            }
            (dead, has_ended) = (later, never_ends(&code));
        }
        if !has_ended {
            scope.line("rfalse;");
        }
        if !dead.is_empty() {
            scope.line("! The rule above always ends the table, so these are never tried:");
            let code = scope.writer.aside(|writer| {
                let mut scope = Scope::new(writer, Vec::new());
                for entry in dead {
                    scope.heading(table, entry);
                    scope.block(&entry.code());
                }
                scope.out
            });
            literal::comment_out(&mut scope.out, &code, scope.margin);
        }
        scope.into_routine(name, 0, out);
        *out += &long_rules;
    }

    fn is_long(&self, table: RuleTable, entry: &Entry) -> bool {
        let rule = self.game.table(table).get(entry.id);
        rule.is_some_and(|rule| rule.steps.len() > LONGEST_INLINE_RULE)
            && matches!(entry.code().last(), Some(Statement::If { .. }))
    }
}

impl Scope<'_, '_> {
    /// Writes one stage of the Response table here, and the routines that it calls apart.
    fn stage(&mut self, stage: &Stage, number: usize, routines: &mut String) {
        let mut routine = |writer: &mut Writer<'_>, wish: &str, entries: &[Entry]| {
            let name = writer.names.namer.name(wish, number);
            writer.entries(&name, RuleTable::Response, entries, routines);
            name
        };
        match stage {
            Stage::Always(entries) => {
                let name = routine(self.writer, "OnAnyVerb", entries);
                self.start_line();
                self.attempt(|scope| scope.out.extend([&name, "()"]));
                self.out.push('\n');
            }
            Stage::ByVerb(verbs) => {
                self.tries = true;
                self.line("switch (state->FIRST_WORD) {");
                for (verb, entries) in verbs {
                    let spelling = self.writer.names.lexicon.label(*verb);
                    let (initial, rest) = spelling.split_at(1);
                    let wish = format!("On{initial}{}", rest.to_ascii_lowercase());
                    let name = routine(self.writer, &wish, entries);
                    let word = self.writer.word(*verb);
                    let _ = writeln!(self.out, "        {word}: {OUTCOME} = {name}();");
                }
                self.line("}");
                self.line(&format!("if ({OUTCOME}) return {OUTCOME};"));
            }
        }
    }

    /// Writes a comment with the entry's number and words, and with any step that no engine runs.
    fn heading(&mut self, table: RuleTable, entry: &Entry) {
        let game = self.writer.game;
        let Some(rule) = game.table(table).get(entry.id) else { return };
        self.start_line();
        self.out.extend(["! ", table.name(), " "]);
        let _ = write!(self.out, "{}:", entry.id);
        for word in [rule.verb, rule.noun] {
            self.out.extend([" ", self.writer.names.label(word)]);
        }
        self.out.push('\n');
        for step in &rule.steps {
            if let Step::Do(Action::SystemCommand(_) | Action::MachineCode(..)) = step {
                let places = &game.interpreter.objects.places;
                let operands: String =
                    step.operands().map(|operand| format!(" {}", operand.encode(places))).collect();
                let mnemonic = step.op().mnemonic();
                self.line(&format!(
                    "! Its {mnemonic}{operands} needs the real machine, and is left out."
                ));
            }
        }
    }

    /// Writes an entry as a routine of its own, and a call to that here.
    fn call_out(&mut self, table: RuleTable, entry: &Entry, routines: &mut String) {
        let wish = format!("{} rule", table.name());
        let name = self.writer.names.namer.numbered(&wish, entry.id.0 as usize);
        let mut scope = Scope::new(self.writer, Vec::new());
        scope.guarded(&entry.code());
        scope.into_routine(&name, 0, routines);
        self.start_line();
        self.attempt(|scope| scope.out.extend([&name, "()"]));
        self.out.push('\n');
    }
}
