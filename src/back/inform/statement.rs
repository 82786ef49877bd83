//! Writes the lowered code's statements, and whole routines.

use super::expression::{LOCATION, Scope, Variable};
use super::literal::{self, WIDTH};
use super::symbols::OUTCOME;
use crate::ir::{Operand, TextId};
use crate::lower::{Arithmetic, Cell, Comparison, Kind, Statement, Test, Value};

/// A quotation after a statement is cut to fit the line, but never below this.
const SHORTEST_QUOTATION: usize = 32;

/// Whether whatever follows can never run.
pub(super) fn never_ends(code: &[Statement]) -> bool {
    match code.last() {
        Some(Statement::Return(_)) => true,
        Some(Statement::While { all, .. }) => all.is_empty(),
        Some(Statement::If { all, then }) => all.is_empty() && never_ends(then),
        _ => false,
    }
}

impl Scope<'_, '_> {
    pub(super) fn start_line(&mut self) {
        literal::indent(&mut self.out, self.margin);
    }

    pub(super) fn line(&mut self, text: &str) {
        self.start_line();
        self.out.extend([text, "\n"]);
    }

    pub(super) fn block(&mut self, code: &[Statement]) {
        for statement in code {
            match statement {
                Statement::If { all, then } if all.is_empty() => self.block(then),
                _ => {
                    self.start_line();
                    self.statement(statement);
                    self.end_line();
                }
            }
        }
    }

    /// Writes a routine's whole body as a chain of tests that each leave it, with no branch over
    /// more than one statement.
    pub(super) fn guarded(&mut self, mut code: &[Statement]) {
        while let [before @ .., Statement::If { all, then }] = code {
            self.block(before);
            for test in all {
                self.start_line();
                self.out += "if (";
                self.test(&opposite(*test));
                self.out += ") rfalse;\n";
            }
            code = then;
        }
        self.block(code);
        self.finish(code);
    }

    /// A routine of Inform's that runs off its end returns true, and a lowered one false.
    pub(super) fn finish(&mut self, code: &[Statement]) {
        if !never_ends(code) {
            self.line("rfalse;");
        }
    }

    /// Writes the routine, with the variables that it uses and those that take its arguments.
    pub(super) fn into_routine(self, name: &str, arguments: usize, out: &mut String) {
        out.extend(["[ ", name]);
        let kept = |&(index, local): &(usize, &Variable)| local.is_used || index < arguments;
        let mut locals: Vec<&str> =
            self.locals.iter().enumerate().filter(kept).map(|(_, local)| &*local.name).collect();
        if self.tries && !locals.contains(&OUTCOME) {
            locals.push(OUTCOME);
        }
        locals.into_iter().for_each(|local| out.extend([" ", local]));
        out.extend([";\n", &self.out, "];\n\n"]);
    }

    /// Writes a call whose result, unless it is zero, is returned.
    pub(super) fn attempt(&mut self, call: impl FnOnce(&mut Self)) {
        self.tries = true;
        self.out.extend([OUTCOME, " = "]);
        call(self);
        self.out.extend(["; if (", OUTCOME, ") return ", OUTCOME, ";"]);
    }

    fn statement(&mut self, statement: &Statement) {
        match *statement {
            Statement::Set(LOCATION, Value::Id(Operand::Room(room))) => {
                self.helper("GoTo");
                self.out.extend([self.writer.refer(TextId::Room(room)), ")"]);
            }
            Statement::Set(cell, value) => {
                self.cell(cell);
                self.out += " = ";
                self.value(value, self.kind_of(Value::Read(cell)));
            }
            Statement::Compute(
                cell @ (Cell::Local(_) | Cell::Global(_)),
                left,
                Arithmetic::Add,
                Value::Number(1),
            ) if left == Value::Read(cell) => {
                self.cell(cell);
                self.out += "++";
            }
            Statement::Compute(cell, left, operation, right) => {
                self.cell(cell);
                self.out += " = ";
                self.value(left, Kind::Number);
                self.out += sign(operation);
                self.value(right, Kind::Number);
            }
            Statement::Run(call) => self.call(&call),
            Statement::Fetch(cell, call) => {
                self.cell(cell);
                self.out += " = ";
                self.call(&call);
            }
            Statement::Try(call) => return self.attempt(|scope| scope.call(&call)),
            Statement::If { ref all, ref then } => return self.compound("if (", all, then),
            Statement::While { ref all, ref body } => return self.compound("while (", all, body),
            Statement::Return(Value::Number(0)) => self.out += "rfalse",
            Statement::Return(Value::Number(1)) => self.out += "rtrue",
            Statement::Return(value) => {
                self.out += "return ";
                self.value(value, Kind::Number);
            }
        }
        self.out.push(';');
    }

    fn compound(&mut self, opening: &str, all: &[Test], body: &[Statement]) {
        if all.is_empty() {
            self.out += "for (::)";
        } else {
            self.out += opening;
            self.tests(all);
            self.out.push(')');
        }
        if let [only] = body
            && self.fits_the_line(only)
        {
            return;
        }
        self.out += " {\n";
        self.margin += 4;
        self.block(body);
        self.margin -= 4;
        self.start_line();
        self.out.push('}');
    }

    /// Writes a simple statement after its `if (…)`, unless that would be crowded.
    fn fits_the_line(&mut self, statement: &Statement) -> bool {
        let (start, line) = (self.out.len(), self.out.len() - literal::column(&self.out));
        if matches!(statement, Statement::If { .. } | Statement::While { .. } | Statement::Try(_)) {
            return false;
        }
        self.out.push(' ');
        self.statement(statement);
        let is_one_line =
            !self.out[line..].trim_start().starts_with('&') && !self.out[start..].contains('\n');
        let fits = is_one_line && self.quoted.is_none() && literal::column(&self.out) <= WIDTH;
        if !fits {
            self.out.truncate(start);
            self.quoted = None;
        }
        fits
    }

    fn tests(&mut self, all: &[Test]) {
        for (index, test) in all.iter().enumerate() {
            let gap = self.out.len();
            self.out += if index == 0 { "" } else { " && " };
            self.test(test);
            if index > 0 && literal::column(&self.out) + ") {".len() > WIDTH {
                let test = self.out.split_off(gap + 1);
                self.out.pop();
                literal::break_line(&mut self.out, self.margin + 4);
                self.out += &test;
            }
        }
    }

    /// Ends a statement's line, with the text of any message that it names.
    fn end_line(&mut self) {
        if let Some(flow) = self.quoted.take().and_then(|id| self.writer.flows[id].as_ref())
            && !flow.text().trim().is_empty()
        {
            let room = WIDTH.saturating_sub(literal::column(&self.out) + 6);
            let room = room.max(SHORTEST_QUOTATION);
            let mut text = String::with_capacity(2 * WIDTH);
            let mut words = flow.text().split_ascii_whitespace();
            while text.len() <= room + 1
                && let Some(word) = words.next()
            {
                text.extend([word, " "]);
            }
            let text = literal::comment(text.trim_end());
            let (kept, mark) = if text.len() > room { (room - 3, "...") } else { (text.len(), "") };
            self.out.extend(["  ! \"", &text[..kept], mark, "\""]);
        }
        self.out.push('\n');
    }
}

fn sign(operation: Arithmetic) -> &'static str {
    match operation {
        Arithmetic::Add => " + ",
        Arithmetic::Subtract => " - ",
        Arithmetic::Multiply => " * ",
        Arithmetic::Divide => " / ",
        Arithmetic::BitAnd => " & ",
    }
}

fn opposite(test: Test) -> Test {
    match test {
        Test::Holds(call) => Test::Fails(call),
        Test::Fails(call) => Test::Holds(call),
        Test::Compare(left, comparison, right) => {
            let comparison = match comparison {
                Comparison::Equal => Comparison::NotEqual,
                Comparison::NotEqual => Comparison::Equal,
                Comparison::Less => Comparison::AtLeast,
                Comparison::AtMost => Comparison::Greater,
                Comparison::Greater => Comparison::AtMost,
                Comparison::AtLeast => Comparison::Less,
            };
            Test::Compare(left, comparison, right)
        }
    }
}
