//! `missing-done`.

use crate::ir::{Entity, FlagId, RuleTable, Slot};
use crate::lint::{Check, Context, Example, Finding, Findings, Lint, Play};

pub(super) static LINT: Lint = Lint {
    name: "missing-done",
    what: "An entry without DONE falls into a later one that undoes it.",
    why: "Unless an entry ends the table, the later entries are tried too, and they see what it \
        has changed. So the entry that turns a switch on sets off the one that turns it off. A \
        flag that is set only for later entries to act on and clear is not reported.",
    example: Example::Source {
        game: "
/VOC
PULL 20
/LTX
/0
A signal box.
/FLG
/11 lever-down
/PRO 0
PULL _  ZERO lever-down     SET lever-down
PULL _  NOTZERO lever-down  CLEAR lever-down  OK",
        replace: "PULL _  ZERO lever-down     SET lever-down",
        with: "PULL _  ZERO lever-down     SET lever-down    OK",
    },
    remedy: "End the first entry with DONE, OK or DESC.",
    check: Check::Advice(check),
};

fn check(context: &Context<'_>, play: &Play<'_>, findings: &mut Findings<'_>) {
    for (table, id, _) in context.rules() {
        let Some(((_, later), slot)) = play.possible().undoing((table, id)) else { continue };
        let (entity, undoer) = (Entity::Rule(table, id), context.entry(table, later));
        let message = format!("{} falls into {undoer}, which undoes it", context.entry(table, id));
        let when =
            if table == RuleTable::Response { "for the same command" } else { "in the same turn" };
        let label = format!("this changes {}, and does not end the table", subject(context, slot));
        let later_label = format!("this can change it back {when}");
        findings
            .add(Finding::on(entity, message, label).at(Entity::Rule(table, later), later_label));
    }
}

/// What a byte of the state holds.
fn subject(context: &Context<'_>, slot: Slot) -> String {
    let layout = &context.game.interpreter.state;
    match context.game.objects.keys().find(|id| layout.object(*id) == slot) {
        Some(object) => format!("the place of {}", context.name(Entity::Object(object))),
        None if slot == layout.room => "the player's room".into(),
        None => context.name(Entity::Flag(FlagId(slot.0.wrapping_sub(layout.first_flag.0) as u8))),
    }
}
