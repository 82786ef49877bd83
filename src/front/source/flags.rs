//! `/FLG`: the names of flags (a game's one-byte variables), and numbers for those given none.

use std::collections::HashSet;

use super::names::is_name;
use super::reader::{Reader, quoted};
use super::rules::written_operands;
use super::sections::{Block, Sections};
use super::symbols::Kind;
use super::token::Token;
use crate::analysis::FlagRole;
use crate::diag::Diagnostic;
use crate::ir::{Entity, FlagId, OperandKind};
use crate::source_syntax::Heading;

/// Without a number, this name means the flag that SCORE prints.
const SCORE: &str = "score";

impl<'a> Reader<'a> {
    pub(super) fn read_flags(&mut self, sections: &Sections<'a>) {
        let entries = self.all_entries(sections, Heading::Flags, &[]);
        let in_rules = written_operands(sections, self.game.dialect())
            .filter_map(|(_, kind, word)| (kind == OperandKind::Flag).then_some(word));
        let named = entries.iter().filter_map(|entry| entry.words().next());
        let taken: HashSet<usize> = in_rules.chain(named).filter_map(Token::number).collect();
        let spare: Vec<FlagId> =
            self.ordinary_flags().filter(|flag| !taken.contains(&flag.number())).collect();
        let mut spare = spare.into_iter();
        for entry in entries {
            self.read_flag(entry, &mut spare);
            self.expect_empty(entry);
        }
    }

    /// The one-byte flags that the interpreter leaves to the author.
    fn ordinary_flags(&self) -> impl Iterator<Item = FlagId> {
        let interpreter = &self.game.interpreter;
        let end = interpreter.flags.first_wide.map_or(interpreter.state.flag_count, |flag| flag.0);
        (0..end).map(FlagId).filter(|flag| FlagRole::of(*flag, &self.game).is_none())
    }

    fn read_flag(
        &mut self,
        entry: Block<'a>,
        spare: &mut impl Iterator<Item = FlagId>,
    ) -> Option<()> {
        let mut words = entry.words();
        let (flag, name) = match words.next_if(is_name) {
            Some(name) => {
                let score = self.game.interpreter.flags.score.filter(|_| name.is(SCORE));
                let flag = score.or_else(|| spare.next()).or_else(|| self.out_of_flags(name))?;
                (flag, name)
            }
            None => {
                let flag = FlagId(self.next_byte(&mut words, "a flag's number or name")?);
                (flag, self.expect(&mut words, "a name")?)
            }
        };
        let entity = Entity::Flag(flag);
        if self.define(Kind::Flag, name, flag.0).is_some() && self.spans.get(entity).is_some() {
            let remedy = "give it a number of its own, unless the two are one flag";
            self.report_slip(name, &format!("a second name for {entity}"), remedy);
        }
        self.spans.set(entity, entry.title);
        self.expect_end(words)
    }

    fn out_of_flags(&mut self, name: Token<'a>) -> Option<FlagId> {
        // The name is still defined, so that its uses raise no more errors.
        self.define(Kind::Flag, name, u8::MAX);
        let (dialect, count) = (self.game.dialect(), self.ordinary_flags().count());
        let error = Diagnostic::error("too-many", format!("no flag is left for {}", quoted(name)))
            .at(name, format!("{dialect} leaves {count} flags to the author, and all are in use"))
            .with_note("one flag can count the stages of a puzzle, with LET and EQ");
        self.fail(error)
    }
}
