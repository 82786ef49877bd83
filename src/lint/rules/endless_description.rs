//! `endless-description`.

use crate::ir::{Entity, RuleTable};
use crate::lint::{Check, Context, Example, Finding, Findings, Lint, Play};

pub(super) static LINT: Lint = Lint {
    name: "endless-description",
    what: "A Process entry can describe the room for ever.",
    why: "After DESC, the Process table starts again from its top with no prompt. If the entry's \
        conditions still hold, it describes again, and the player never gets another turn.",
    example: Example::Source {
        game: "
/LTX
/0
A hall.
/FLG
/11 started
/PRO 2
_ _  ZERO started  ANYKEY  DESC",
        replace: "_ _  ZERO started  ANYKEY  DESC",
        with: "_ _  ZERO started  SET started  ANYKEY  DESC",
    },
    remedy: "Before DESC, change something that the entry tests.",
    check: Check::Play(check),
};

fn check(context: &Context<'_>, play: &Play<'_>, findings: &mut Findings<'_>) {
    let (possible, table) = (&play.from_start, RuleTable::Process);
    for id in context.game.process.keys() {
        let cause = if possible.can_describe_for_ever(id) {
            "its conditions can still hold after it has run"
        } else if possible.starts_endless_round(id) {
            "it sets off a later entry, which describes and leads back to it"
        } else {
            continue;
        };
        let entity = Entity::Rule(table, id);
        let last = possible.effects((table, id)).and_then(|effects| effects.last_step).unwrap_or(0);
        let message = format!("{} can describe for ever", context.name(entity));
        let finding = Finding::on(entity, message, cause);
        findings.add(finding.at(Entity::Step(table, id, last), "and this starts the table again"));
    }
}
