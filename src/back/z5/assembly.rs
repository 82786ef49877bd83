//! Reads the assembly text in `templates/z5`. Its syntax is described at the top of `main.zasm`.

use std::collections::HashMap;

use super::assembler::{Argument, Assembler, Label, Target, Variable};
use super::error::StoryError;
use super::{opcodes, zscii};

/// Constants, globals and routines by name.
pub(super) type Symbols = HashMap<String, Argument>;

/// The words of each line, with its number and without its comment. A string is one word.
pub(super) fn lines(source: &str) -> impl Iterator<Item = (usize, Vec<&str>)> {
    let words = |line| {
        let (code, string) = match str::split_once(line, '"') {
            Some((code, string)) if !code.contains(';') => {
                (code, string.rsplit_once('"').map(|(text, _)| text))
            }
            _ => (line.split(';').next().unwrap_or_default(), None),
        };
        code.split_ascii_whitespace().chain(string).collect::<Vec<_>>()
    };
    (1..).zip(source.lines().map(words)).filter(|(_, words)| !words.is_empty())
}

pub(super) struct RoutineReader<'a> {
    assembler: &'a mut Assembler,
    symbols: &'a Symbols,
    locals: Vec<&'a str>,
    labels: HashMap<&'a str, Label>,
}

impl<'a> RoutineReader<'a> {
    pub(super) fn new(assembler: &'a mut Assembler, symbols: &'a Symbols) -> Self {
        Self { assembler, symbols, locals: Vec::new(), labels: HashMap::new() }
    }

    /// Assembles the routines of a file, whose declarations are already among the symbols.
    pub(super) fn read(
        &mut self,
        file: &'static str,
        lines: &[(usize, Vec<&'a str>)],
    ) -> Result<(), StoryError> {
        for (line, words) in lines {
            self.line(words).ok_or(StoryError::BadTemplate { file, line: *line })?;
        }
        Ok(())
    }

    fn line(&mut self, words: &[&'a str]) -> Option<()> {
        match *words {
            ["global" | "array" | "constant", ..] => {}
            ["routine", name, ref locals @ ..] => {
                let Argument::Routine(label) = *self.symbols.get(name)? else { return None };
                self.assembler.routine(Some(label), locals.len());
                self.locals = locals.to_vec();
                self.labels.clear();
            }
            [name] if name.ends_with(':') => {
                let label = self.label(name.trim_end_matches(':'));
                self.assembler.bind(label);
            }
            ["jump", name] => {
                let label = self.label(name);
                self.assembler.jump(label);
            }
            ["print", text] => {
                zscii::encode(text, &mut self.assembler.op(opcodes::PRINT, &[]).bytes)
            }
            [name, ref operands @ ..] => self.instruction(name, operands)?,
            [] => {}
        }
        Some(())
    }

    fn instruction(&mut self, name: &str, mut operands: &[&'a str]) -> Option<()> {
        let (mut branch, mut result) = (None, None);
        if let [rest @ .., last] = operands
            && let Some(target) = last.strip_prefix('?')
        {
            (operands, branch) = (rest, Some(target));
        }
        if let [rest @ .., "->", variable] = operands {
            (operands, result) = (rest, Some(self.variable(variable)?));
        }
        let mut arguments: Vec<Argument> =
            operands.iter().map(|word| self.argument(word)).collect::<Option<_>>()?;
        if name == "call" {
            self.assembler.call(&arguments, result);
            return branch.is_none().then_some(());
        }

        let (opcode, signature) = opcodes::named(name)?;
        if (signature.stores, signature.branches) != (result.is_some(), branch.is_some()) {
            return None;
        }
        if signature.names_variable {
            arguments[0] = Argument::Constant(self.variable(operands.first()?)?.0.into());
        }
        self.assembler.op(opcode, &arguments);
        if let Some(variable) = result {
            self.assembler.store(variable);
        }
        if let Some(branch) = branch {
            let target = match branch.trim_start_matches('~') {
                "rtrue" => Target::Return(true),
                "rfalse" => Target::Return(false),
                name => Target::Label(self.label(name)),
            };
            self.assembler.branch(!branch.starts_with('~'), target);
        }
        Some(())
    }

    fn label(&mut self, name: &'a str) -> Label {
        *self.labels.entry(name).or_insert_with(|| self.assembler.label())
    }

    fn variable(&self, name: &str) -> Option<Variable> {
        match self.argument(name)? {
            Argument::Variable(variable) => Some(variable),
            _ => None,
        }
    }

    fn argument(&self, word: &str) -> Option<Argument> {
        match self.locals.iter().position(|local| *local == word) {
            Some(index) => Some(Argument::Variable(Variable(index as u8 + 1))),
            None if word == "sp" => Some(Argument::Variable(Variable::STACK)),
            None => self
                .symbols
                .get(word)
                .copied()
                .or_else(|| constant(word, self.symbols).map(Argument::Constant)),
        }
    }
}

/// A number, a character in single quotes, a constant's name, or a sum of those.
pub(super) fn constant(word: &str, symbols: &Symbols) -> Option<u16> {
    if let [b'\'', character, b'\''] = word.as_bytes() {
        return Some((*character).into());
    }
    let term = |term: &str| match (symbols.get(term), term.strip_prefix('$')) {
        (Some(Argument::Constant(value)), _) => Some(*value),
        (_, Some(hex)) => u16::from_str_radix(hex, 16).ok(),
        _ => term.parse::<i16>().ok().map(|number| number as u16),
    };
    word.split('+').try_fold(0_u16, |sum, next| Some(sum.wrapping_add(term(next)?)))
}
