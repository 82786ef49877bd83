//! `/PRO`: the two tables of rules. Response runs after each command, and Process before each prompt.

use super::quoted_messages::{is_quoted, text_goes_on};
use super::reader::{Reader, quoted};
use super::sections::{Block, Sections};
use super::symbols::Kind;
use super::token::{Token, Words};
use crate::diag::Diagnostic;
use crate::ir::{
    Dialect, Entity, Op, Operand, OperandKind, Place, Rule, RuleId, RuleTable, Step, WordId,
};
use crate::source_syntax::{Heading, Spelled, takes_colour};

/// The rule that steps are being added to.
struct Open<'a> {
    table: RuleTable,
    id: RuleId,
    title: Option<Token<'a>>,
    start: usize,
    end: usize,
    noun: Option<Token<'a>>,
    first_action: Option<Token<'a>>,
}

fn is_title(line: Token<'_>) -> bool {
    line.trim().strip_prefix('/').is_some_and(|rest| rest.words().next().is_some())
}

fn op_called(word: Token<'_>, dialect: Dialect) -> Option<Op> {
    let opcodes = &dialect.definition().opcodes;
    Op::ALL.iter().copied().find(|op| word.is(op.mnemonic()) && opcodes.number_of(*op).is_some())
}

/// Every operand in the rules, as it is written, for those who need to know before they are read.
pub(super) fn written_operands<'a>(
    sections: &Sections<'a>,
    dialect: Dialect,
) -> impl Iterator<Item = (Op, OperandKind, Token<'a>)> {
    sections.statements(Heading::Rules).flat_map(move |line| {
        let mut words =
            line.words().skip(if line.text.starts_with(char::is_whitespace) { 0 } else { 2 });
        let mut operands = Vec::new();
        while let Some(op) = words.find_map(|word| op_called(word, dialect)) {
            operands.extend(
                op.operand_kinds().iter().zip(&mut words).map(|(kind, word)| (op, *kind, word)),
            );
        }
        operands
    })
}

impl<'a> Reader<'a> {
    pub(super) fn read_rules(&mut self, sections: &Sections<'a>) {
        for section in sections.of(Heading::Rules) {
            let mut words = section.arguments();
            // The Quill's successors have a table between its two, so the NAPS tool writes an empty one.
            if words.peek().is_some_and(|number| number.is("1"))
                && section.body.statements().next().is_none()
            {
                continue;
            }
            let table = self.choice(&mut words, "one of the Quill's two tables");
            self.expect_end(words);
            self.read_rule_section(section, table.unwrap_or(RuleTable::Response));
        }
    }

    fn read_rule_section(&mut self, section: Block<'a>, table: RuleTable) {
        self.spans.set(Entity::Table(table.into()), section.title);
        let mut open: Option<Open<'a>> = None;
        let mut lines = section.body.statements().peekable();
        // The `/name` line above the rule that starts next.
        let mut title = None;
        while let Some(line) = lines.next() {
            if is_title(line) {
                self.finish_rule(open.take());
                title = Some(line.trim());
                self.name_next_rule(table, line, lines.peek().is_some_and(|next| !is_title(*next)));
                continue;
            }
            let mut last = line;
            while let Some(next) = lines.next_if(|next| text_goes_on(last, *next)) {
                last = next;
            }
            let line = self.source.part(line.through(last));
            let mut words = line.words();
            let is_indented = line.text.starts_with(char::is_whitespace);
            let starts_rule = match is_indented {
                true => self.is_indented_rule(line),
                false => !self.is_unindented_step(line),
            };
            if starts_rule {
                self.finish_rule(open.take());
                open = Some(self.start_rule(table, title.take(), &mut words));
            }
            match &mut open {
                Some(rule) => {
                    self.read_steps(rule, words);
                    rule.end = line.end();
                }
                None if is_indented => {
                    let message = "this line is indented, but no rule is open";
                    let hint = "a rule's two words start in the first column";
                    self.report(
                        Diagnostic::error("unexpected-text", message).at(line.trim(), hint),
                    );
                }
                None => {}
            }
        }
        self.finish_rule(open);
    }

    fn name_next_rule(&mut self, table: RuleTable, line: Token<'a>, has_rule: bool) -> Option<()> {
        let mut words = line.trim().after(1).words();
        let name = self.expect(&mut words, "a name")?;
        if let Some(extra) = words.next() {
            let message = format!("{} follows the name of a rule", quoted(extra));
            let hint = "a name is one word, and the rule starts on the next line";
            return self.fail(Diagnostic::error("unexpected-text", message).at(extra, hint));
        }
        if !has_rule {
            let error = Diagnostic::error("missing-entry", "no rule follows this name");
            return self.fail(error.at(name, "expected the rule's two words on the next line"));
        }
        self.define(Kind::Rule, name, 0)?;
        self.names.kept.insert(name.text, Entity::Rule(table, self.game.table(table).next_key()));
        Some(())
    }

    fn finish_rule(&mut self, rule: Option<Open<'a>>) {
        let Some(rule) = rule else { return };
        self.extents.extend(rule.title.map(|title| title.start..rule.end));
        self.extents.push(rule.start..rule.end);
        if let Some(noun) = rule.noun {
            self.check_second_word(rule.table, rule.id, noun);
        }
    }

    /// Reports a line that goes on with a rule, but can only have been meant to start one.
    fn is_indented_rule(&mut self, line: Token<'a>) -> bool {
        let mut words = line.words();
        let (Some(first), Some(second)) = (words.next(), words.next()) else { return false };
        let is_rule = match op_called(first, self.game.dialect()) {
            Some(_) => self.is_wildcard(second),
            None => self.is_word(second) && self.is_word(first) && !self.names.has(second),
        };
        if is_rule {
            let error = Diagnostic::error("indented-rule", "a rule's two words are indented");
            self.report(error.at(first.through(second), "start them in the first column"));
        }
        is_rule
    }

    /// Reports a line that starts a rule, but can only have been meant as a step.
    fn is_unindented_step(&mut self, line: Token<'a>) -> bool {
        let mut words = line.words();
        let Some(first) = words.next() else { return false };
        let Some(op) = op_called(first, self.game.dialect()) else { return false };
        let is_rule = match words.next() {
            None => false,
            Some(second) if self.is_word(first) => {
                self.is_word(second) || words.next().is_some() || second.number().is_none()
            }
            Some(second) => self.is_wildcard(second) || words.count() >= op.operand_kinds().len(),
        };
        if !is_rule {
            let message = format!("{} stands where a rule's first word should", quoted(first));
            let hint = "indent a step; a rule starts with two words of the vocabulary";
            self.report(Diagnostic::error("unindented-step", message).at(first, hint));
        }
        !is_rule
    }

    fn start_rule(
        &mut self,
        table: RuleTable,
        title: Option<Token<'a>>,
        words: &mut Words<'a>,
    ) -> Open<'a> {
        let start = words.end();
        let verb = words.next().and_then(|word| self.word_number(word));
        let mut written = words.peek();
        let noun = match written {
            Some(step) if !self.is_word(step) && op_called(step, self.game.dialect()).is_some() => {
                let message = format!("{} is not in the vocabulary", quoted(step));
                let hint = "a rule starts with two words; write `_` for any second word";
                written = None;
                self.fail(Diagnostic::error("unknown-word", message).at(step, hint))
            }
            _ => self.expect(words, "a second word or `_`").and_then(|word| self.word_number(word)),
        };
        let (verb, noun) = (verb.unwrap_or(WordId::ANY), noun.unwrap_or(WordId::ANY));
        let id = self.game.table_mut(table).push(Rule {
            verb,
            noun,
            steps: Default::default(),
            damaged: false,
        });
        self.spans.set(Entity::Rule(table, id), start..words.end());
        Open { table, id, title, start, end: words.end(), noun: written, first_action: None }
    }

    fn read_steps(&mut self, rule: &mut Open<'a>, mut words: Words<'a>) {
        let mut previous = None;
        while let Some(name) = words.next() {
            let Some(op) = self.op(name, previous) else { return };
            previous = Some(op);
            self.check_order(rule, op, name);
            let Some(step) = self.step(op, &mut words) else { continue };
            let steps = &mut self.game.table_mut(rule.table)[rule.id].steps;
            let entity = Entity::Step(rule.table, rule.id, steps.len());
            steps.push(step);
            self.spans.set(entity, name.start..words.end());
        }
    }

    fn check_order(&mut self, rule: &mut Open<'a>, op: Op, name: Token<'a>) {
        match rule.first_action {
            None if !op.is_condition() => rule.first_action = Some(name),
            Some(action) if op.is_condition() && self.definition().opcodes.mixed.is_none() => {
                let message = format!("in {}, conditions come before actions", self.game.dialect());
                self.report(
                    Diagnostic::error("condition-after-action", message)
                        .at(name, "move this up, or start another rule with it")
                        .at(action, "the first action"),
                );
            }
            _ => {}
        }
    }

    /// `previous` is the op before it on the same line.
    fn op(&mut self, name: Token<'a>, previous: Option<Op>) -> Option<Op> {
        let dialect = self.game.dialect();
        if let Some(op) = op_called(name, dialect) {
            return Some(op);
        }
        let others = Dialect::ALL.iter().filter(|other| op_called(name, **other).is_some());
        let others: Vec<&str> = others.map(|other| other.name()).collect();
        if !others.is_empty() {
            let message = format!("{dialect} has no {}", name.text.to_ascii_uppercase());
            return self.fail(
                Diagnostic::error("not-in-dialect", message)
                    .at(name, format!("the dialects that have it: {}", others.join(", ")))
                    .with_note("`dialect NAME` in /CTL, or --dialect, chooses one"),
            );
        }
        let opcodes = &self.definition().opcodes;
        let known = Op::ALL.iter().filter(|op| opcodes.number_of(**op).is_some());
        let fallback = match previous {
            Some(op) => format!("{} takes {}", op.mnemonic(), operand_count(op)),
            None => "expected one such as AT or MESSAGE".to_owned(),
        };
        let hint = self.suggestion(name.text, known.map(|op| op.mnemonic()), &fallback);
        let message = format!("{} is not a condition or an action", quoted(name));
        self.fail(Diagnostic::error("unknown-step", message).at(name, hint))
    }

    fn step(&mut self, op: Op, words: &mut Words<'a>) -> Option<Step> {
        let mut operands = Vec::with_capacity(2);
        for kind in op.operand_kinds() {
            let is_next_step = |word| {
                op_called(word, self.game.dialect()).is_some()
                    && !self.names.has(word)
                    && Place::from_word(word.text).is_none()
            };
            let Some(word) = words.next_if(|word| !is_next_step(word)) else {
                let message = format!("{} takes {}", op.mnemonic(), operand_count(op));
                let error = Diagnostic::error("missing-operand", message);
                let expected = match kind {
                    OperandKind::Destination => "a room, CARRIED, WORN or NOWHERE",
                    _ => named_by(*kind).map_or("a number", Kind::with_article),
                };
                return self
                    .fail(error.at(words.end()..words.end(), format!("expected {expected}")));
            };
            operands.extend(self.operand(op, *kind, word, words));
        }
        Step::new(op, &operands)
    }

    fn operand(
        &mut self,
        op: Op,
        kind: OperandKind,
        word: Token<'a>,
        words: &mut Words<'a>,
    ) -> Option<Operand> {
        let byte = match (kind, named_by(kind)) {
            (OperandKind::Message, _) if is_quoted(word) => self.quoted_message(word, words)?.0,
            (OperandKind::Message, _) if self.is_text_without_quotes(word, words) => return None,
            (OperandKind::Destination, _) => return self.place(word).map(Operand::Destination),
            (_, Some(named)) => self.reference(named, word)?,
            _ if takes_colour(op) => self.colour(word)?,
            _ => self.byte(word)?,
        };
        Some(kind.decode(byte, &self.game.interpreter.objects.places))
    }
}

fn operand_count(op: Op) -> &'static str {
    match op.operand_kinds().len() {
        0 => "no operand",
        1 => "one operand",
        _ => "two operands",
    }
}

/// The kind of name that can stand for an operand.
fn named_by(kind: OperandKind) -> Option<Kind> {
    match kind {
        OperandKind::Room => Some(Kind::Room),
        OperandKind::Object => Some(Kind::Object),
        OperandKind::Message => Some(Kind::Message),
        OperandKind::SystemMessage => Some(Kind::SystemMessage),
        OperandKind::Flag => Some(Kind::Flag),
        OperandKind::Destination | OperandKind::Number => None,
    }
}
