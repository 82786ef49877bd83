//! `/PRO`: the Response and Process tables.

use super::tables::place_name;
use super::{INDENT, Writer, end_line, put_colour};
use crate::ir::{Operand, Rule, RuleTable, Step};
use crate::source_syntax::{Heading, Spelled, is_action_lookalike, takes_colour};

impl Writer<'_> {
    pub(super) fn rules(&mut self) {
        for table in RuleTable::BOTH {
            put!(self.out, "\n/{} {}", Heading::Rules.word(), table.word());
            end_line(&mut self.out, table.name());
            for (index, rule) in self.game.table(table).values().enumerate() {
                if index > 0 {
                    self.out.push('\n');
                }
                self.rule(rule);
            }
        }
    }

    fn rule(&mut self, rule: &Rule) {
        // No engine runs a damaged rule, so what is left of it is only shown.
        let margin = if rule.damaged { "; " } else { "" };
        if rule.damaged {
            self.out += "; This rule could not be read to its end.\n";
        }
        let (verb, noun) = (self.spellings.of(rule.verb), self.spellings.of(rule.noun));
        match is_action_lookalike(rule, noun) {
            true => put!(self.out, "{margin}{verb:5} \"{noun}\" "),
            false => put!(self.out, "{margin}{verb:5} {noun:5} "),
        }
        for (index, step) in rule.steps.iter().enumerate() {
            if index > 0 {
                put!(self.out, "{margin}{INDENT}");
            }
            self.step(*step);
        }
        if rule.steps.is_empty() {
            end_line(&mut self.out, "");
        }
    }

    fn step(&mut self, step: Step) {
        let interpreter = &self.game.interpreter;
        self.out += step.op().mnemonic();
        for operand in step.operands() {
            self.out.push(' ');
            match operand {
                Operand::Destination(place) => self.out += &place_name(place),
                Operand::Number(colour) if takes_colour(step.op()) => {
                    put_colour(&mut self.out, &interpreter.screen, colour);
                }
                _ => put!(self.out, "{}", operand.encode(&interpreter.objects.places)),
            }
        }
        end_line(&mut self.out, &self.comments.operands(step.operands()));
    }
}
