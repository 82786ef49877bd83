//! The two tables of rules. Each condition and action is an empty element.

use std::sync::LazyLock;

use super::{Document, text};
use crate::back::listing::common::{Append, Fragment};
use crate::ir::{Op, OperandKind, Rule, RuleTable, Step, WordId};

/// For each `Op`, its element, in the pieces that stand before, between and after its operands.
static ELEMENTS: LazyLock<Vec<Vec<Fragment>>> = LazyLock::new(|| {
    let pieces = |&op: &Op| {
        let attribute = |(index, &kind)| format!(" {}=\"*\"", attribute_name(op, index, kind));
        let attributes: String = op.operand_kinds().iter().enumerate().map(attribute).collect();
        let element = format!("\n        <{}{attributes} />", op.mnemonic().to_lowercase());
        element.split('*').map(Fragment::new).collect()
    };
    Op::ALL.iter().map(pieces).collect()
});

impl Document<'_> {
    pub(super) fn rules(&mut self, table: RuleTable) {
        self.view.game.table(table).values().for_each(|rule| self.rule(rule));
    }

    /// Where conditions follow actions, as they can on the BBC, the pair of lists comes again.
    fn rule(&mut self, rule: &Rule) {
        let mut tag = self.xml.line(2).tag("match");
        for (name, word) in [("verb", rule.verb), ("noun", rule.noun)] {
            if word != WordId::ANY {
                tag = tag.text(name, &text::word(self.view, word));
            }
        }
        tag.mark("damaged", rule.damaged).start();
        let mut rest = rule.steps.as_slice();
        loop {
            rest = self.steps("conditions", rest, |step| matches!(step, Step::If(_)));
            rest = self.steps("actions", rest, |step| matches!(step, Step::Do(_)));
            if rest.is_empty() {
                break;
            }
        }
        self.xml.line(2).end("match");
    }

    /// Writes the leading steps that belong in a list, and returns the others.
    #[inline(always)]
    fn steps<'s>(
        &mut self,
        list: &str,
        steps: &'s [Step],
        belongs: fn(&Step) -> bool,
    ) -> &'s [Step] {
        let (these, rest) = steps.split_at(steps.iter().take_while(|step| belongs(step)).count());
        let places = &self.view.game.interpreter.objects.places;
        self.xml.line(3).tag(list).start();
        for step in these {
            let (pieces, out) = (&ELEMENTS[step.op() as usize], self.xml.out());
            pieces[0].write(out);
            step.operands().enumerate().for_each(|(index, operand)| {
                out.push_number::<10>(operand.encode(places).into(), 0, b' ');
                pieces[index + 1].write(out);
            });
        }
        self.xml.line(3).end(list);
        rest
    }
}

pub(super) fn attribute_name(op: Op, index: usize, kind: OperandKind) -> &'static str {
    use Op::*;
    match (op, index, kind) {
        // UnQuill says `loc` here, although it is an object.
        (Present | Absent | Worn | NotWorn | Carried | NotCarried, ..) => "loc",
        (Swap | Add | Subtract, 1, _) => "with",
        (.., OperandKind::Room | OperandKind::Destination) => "loc",
        (.., OperandKind::Object) => "obj",
        (.., OperandKind::Message | OperandKind::SystemMessage) => "msg",
        (.., OperandKind::Flag) => "flg",
        (Chance, ..) => "percent",
        (Equal | NotEqual | Greater | Less, ..) => "value",
        (Palette, 0, _) => "pen",
        (Paper | Ink | Palette | Border, ..) => "col",
        (Pause, ..) | (Beep | Sound, 0, _) | (Music, 1, _) => "dur",
        (Beep | Sound, ..) => "freq",
        (Music, ..) => "note",
        (Sid, 0, _) => "reg",
        (MachineCode, 0, _) => "low",
        (MachineCode, ..) => "high",
        _ => "val",
    }
}
