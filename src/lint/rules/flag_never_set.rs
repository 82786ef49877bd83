//! `flag-never-set`.

use crate::analysis::{FlagRole, Role, Thing};
use crate::ir::{Action, Entity, Step};
use crate::lint::{Check, Context, Example, Finding, Findings, Lint, Play};

pub(super) static LINT: Lint = Lint {
    name: "flag-never-set",
    what: "A flag is tested, but no action sets it.",
    why: "It keeps the value that a new game gives it, so every test of it always passes or \
        always fails. Usually the action is missing, or has another flag's number.",
    example: Example::Source {
        game: "
/VOC
OPEN 20
/LTX
/0
A hall.
/FLG
/11 door-open
/PRO 0
OPEN _  ZERO door-open  OK",
        replace: "OPEN _  ZERO door-open  OK",
        with: "OPEN _  ZERO door-open  SET door-open  OK",
    },
    remedy: "Set the flag where it should change, or remove the test.",
    check: Check::Play(check),
};

fn check(context: &Context<'_>, play: &Play<'_>, findings: &mut Findings<'_>) {
    use FlagRole::*;
    for (thing, references) in context.references.iter() {
        let Thing::Flag(flag) = thing else { continue };
        let is_the_authors = matches!(
            FlagRole::of(flag, context.game),
            None | Some(
                Timer(_) | Darkness | Score | PauseFunction | PictureControl | PictureHeight
            )
        );
        // A flag that is only ever cleared stays at zero.
        let is_set = references.iter().any(|reference| {
            reference.role == Role::Changes
                && !matches!(context.step_at(reference.site), Some(Step::Do(Action::Clear(_))))
        });
        let value = play.possible().flag(flag).only().filter(|_| is_the_authors && !is_set);
        let test = references.iter().find(|reference| reference.role == Role::Tests);
        let Some((value, site)) = value.zip(test.map(|test| test.site)) else { continue };
        let message = format!("{} is tested but never set", context.name(Entity::Flag(flag)));
        let label = format!("{} always finds {value}", context.step_in_owner(site));
        let finding = Finding::new(Entity::Flag(flag), message).ruling_out().at(site, label);
        findings.add(finding.with_notes(play.assumption()));
    }
}
