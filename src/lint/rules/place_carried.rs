//! `place-carried`.

use crate::ir::{Action, Entity, Place};
use crate::lint::context::actions;
use crate::lint::{Check, Context, Example, Finding, Findings, Lint};

pub(super) static LINT: Lint = Lint {
    name: "place-carried",
    what: "PLACE puts an object in the player's hands, and the count of those is not corrected.",
    why: "PLACE never adds to the count in flag 1, but dropping the object takes from it. The \
        player can then carry one object too many, until the count goes below zero: on most \
        machines it wraps to 255, and nothing can be picked up again.",
    example: Example::Source {
        game: "
/VOC
BUY 20
/LTX
/0
A shop.
/OTX
/lamp
a lamp
/PRO 0
BUY _  PLACE lamp CARRIED  OK",
        replace: "BUY _  PLACE lamp CARRIED  OK",
        with: "BUY _  PLACE lamp CARRIED  PLUS 1 1  OK",
    },
    remedy: "Add `PLUS 1 1`, or use CREATE and then GET, which also respects the carry limit.",
    check: Check::Part(check),
};

fn check(context: &Context<'_>, findings: &mut Findings<'_>) {
    let interpreter = &context.game.interpreter;
    let count = interpreter.flags.carried_count;
    let is_counted = |place| {
        place == Place::Carried || (place == Place::Worn && interpreter.objects.worn_is_counted)
    };
    let corrects = |action| matches!(action, Action::Plus(flag, _) | Action::Let(flag, _) | Action::Add(flag, _) if flag == count);
    for (table, id, rule) in context.rules() {
        let places = |action| matches!(action, Action::Place(_, place) if is_counted(place));
        if let Some((index, _)) = actions(rule).find(|(_, action)| places(*action))
            && !actions(rule).any(|(_, action)| corrects(action))
        {
            let step = context.step_in_entry(table, id, index);
            let message = format!("{step} upsets the count of objects carried");
            let label = format!("this does not add one to flag {count}");
            findings.add(Finding::on(Entity::Step(table, id, index), message, label));
        }
    }
}
