//! `flag-never-tested`.

use crate::analysis::{FlagRole, Role, Thing};
use crate::ir::{Action, Entity, FlagId, Step};
use crate::lint::{Check, Context, Example, Finding, Findings, Lint};

pub(super) static LINT: Lint = Lint {
    name: "flag-never-tested",
    what: "A flag is set, but nothing tests or reads it.",
    why: "Setting it has no effect on this game. Usually a condition is missing, or has another \
        flag's number. The flags that the interpreter itself reads are not reported.",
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
OPEN _  SET door-open  OK",
        replace: "OPEN _  SET door-open  OK",
        with: "OPEN _  ZERO door-open  SET door-open  OK",
    },
    remedy: "Test the flag, or remove the actions. Allow the rule for a flag that a later part of \
        the game reads from a saved position.",
    check: Check::Whole(check),
};

fn check(context: &Context<'_>, findings: &mut Findings<'_>) {
    let saves = context.rules().any(|(.., rule)| rule.steps.contains(&Step::Do(Action::Save)));
    let note = saves.then_some("a later part may read it from a saved position");
    for (thing, references) in context.references.iter() {
        let (Thing::Flag(flag), Some(first)) = (thing, references.first()) else { continue };
        if matches!(FlagRole::of(flag, context.game), None | Some(FlagRole::Timer(_)))
            && !with_partners(context, flag).any(|flag| is_read(context, flag))
        {
            let entity = Entity::Flag(flag);
            let message = format!("{} is set but never tested", context.name(entity));
            let label = format!("{} has no effect", context.step_in_owner(first.site));
            findings.add(Finding::new(entity, message).at(first.site, label).with_notes(note));
        }
    }
}

fn is_read(context: &Context<'_>, flag: FlagId) -> bool {
    context.references.to(Thing::Flag(flag)).iter().any(|reference| reference.role != Role::Changes)
}

/// A wide flag carries into the next, and is printed together with it.
fn with_partners(context: &Context<'_>, flag: FlagId) -> impl Iterator<Item = FlagId> {
    let first_wide = context.game.interpreter.flags.first_wide;
    let is_wide = move |flag: &FlagId| first_wide.is_some_and(|first| *flag >= first);
    let (low, high) = (FlagId(flag.0.saturating_sub(1)), is_wide(&flag).then(|| flag.next()));
    [Some(flag), Some(low).filter(is_wide), high].into_iter().flatten()
}
