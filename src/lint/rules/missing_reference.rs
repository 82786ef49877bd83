//! `missing-reference`.

use crate::analysis::{FlagRole, Reference, Role, Thing};
use crate::diag::counted;
use crate::ir::{Condition, Entity, Step};
use crate::lint::findings::owner;
use crate::lint::{Check, Context, Example, Finding, Findings, Lint};

pub(super) static LINT: Lint = Lint {
    name: "missing-reference",
    what: "A room, object, message, flag or word is named that does not exist.",
    why: "The interpreter checks no number. A missing room or message prints rubbish or starts a \
        new game. A flag past the last one is the place of an object, or spare memory, and so is \
        a missing object. A missing word matches nothing.",
    example: Example::Source {
        game: "
/VOC
SING 20
/LTX
/0
A hall.
/MTX
/0
La la la.
/PRO 0
SING _  MESSAGE 1  DONE",
        replace: "SING _  MESSAGE 1  DONE",
        with: "SING _  MESSAGE 0  DONE",
    },
    remedy: "Correct the number, or add what it names. In a source, names avoid the mistake.",
    check: Check::Part(check),
};

fn check(context: &Context<'_>, findings: &mut Findings<'_>) {
    for (thing, references) in context.references.iter() {
        let Some((name, truth)) = lack(context, thing) else { continue };
        let mut reported = None;
        for Reference { site, .. } in references.iter().filter(|r| must_exist(context, thing, r)) {
            if reported.replace(owner(*site)) == Some(owner(*site)) {
                continue;
            }
            let (subject, verb) = match *site {
                Entity::Rule(table, id) | Entity::Step(table, id, _) => {
                    (context.entry(table, id), "names")
                }
                Entity::Exit(..) => (format!("a connection of {}", context.name(*site)), "names"),
                Entity::StartPlace(_) => (context.name(*site), "starts in"),
                _ => (context.name(*site), "has"),
            };
            let step = context.step_at(*site).map(|step| format!("{}: ", context.step(step)));
            let message = format!("{subject} {verb} {name}, which does not exist");
            findings.add(Finding::on(*site, message, step.unwrap_or_default() + &truth));
        }
    }
}

/// A missing thing's name, and what there is instead.
fn lack(context: &Context<'_>, thing: Thing) -> Option<(String, String)> {
    let game = context.game;
    let beyond = |noun: &str, number: u8, count: usize| {
        let truth = || format!("the game has {}, numbered from 0", counted(count, noun));
        (usize::from(number) >= count).then(|| (format!("{noun} {number}"), truth()))
    };
    match thing {
        Thing::Room(id) if Some(id.0) == game.interpreter.objects.places.list_end => {
            let truth = "this does not mean \"here\", and lists stop at an object that is there";
            Some((format!("room {id}"), truth.into()))
        }
        Thing::Room(id) => beyond("room", id.0, game.rooms.len()),
        Thing::Object(id) => beyond("object", id.0, game.objects.len()),
        Thing::Message(id) => beyond("message", id.0, game.messages.len()),
        Thing::SystemMessage(id) => beyond("system message", id.0, game.system_messages.len()),
        Thing::Flag(id) => match FlagRole::of(id, game)? {
            role @ (FlagRole::PlaceOf(_) | FlagRole::Beyond) => {
                let last = game.interpreter.state.flag_count.saturating_sub(1);
                Some((format!("flag {id}"), format!("the last flag is {last}, so this is {role}")))
            }
            _ => None,
        },
        Thing::Word(id) => context.words[usize::from(id.0)]
            .is_none()
            .then(|| (format!("word number {id}"), "no word has this number".into())),
    }
}

fn must_exist(context: &Context<'_>, thing: Thing, reference: &Reference) -> bool {
    let is_bound = matches!(
        context.step_at(reference.site),
        Some(Step::If(Condition::AtGreater(_) | Condition::AtLess(_)))
    );
    // The editor gives 0 to an object that has no word, as well as `_`.
    let is_no_word =
        matches!((thing, reference.site), (Thing::Word(id), Entity::ObjectWord(_)) if id.0 == 0);
    let is_meant =
        !reference.is_implied || (matches!(thing, Thing::Room(_)) && reference.role == Role::Uses);
    is_meant && !is_bound && !is_no_word && !context.is_damaged(reference.site)
}
