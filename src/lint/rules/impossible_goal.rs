//! `impossible-goal`.

use crate::ir::Entity;
use crate::lint::{Check, Context, Example, Finding, Findings, Lint, Play};
use crate::solve::{Goal, Limits, Solver};

pub(super) static LINT: Lint = Lint {
    name: "impossible-goal",
    what: "The game's goal is proved impossible, or names nothing.",
    why: "The goal is the `goal` line of the source, or of `NAME.toml`. No play reaches it, with any \
        luck. Only a short search is made, so silence does not mean that the game can be won: \
        `quillsmith solve` tells that.",
    example: Example::Source {
        game: "
/CTL
goal won
/VOC
LIGHT 20
READ 21
/MTX
/won
The will leaves you everything.
/LTX
/0
A study, with one match and a will.
/PRO 0
LIGHT _  ZERO 11  SET 11  LET 5 1  OK
READ _  NOTZERO 5  MESSAGE won  END",
        replace: "LET 5 1",
        with: "LET 5 3",
    },
    remedy: "The finding says what the player cannot have. Make that possible, or correct the goal.",
    check: Check::Play(check),
};

fn check(context: &Context<'_>, play: &Play<'_>, findings: &mut Findings<'_>) {
    let (game, names) = (context.game, &context.provenance.names);
    let in_source = context.provenance.goal.as_ref().filter(|_| context.goal.is_none());
    let Some(text) = context.goal.or(in_source.map(|stated| stated.text.as_str())) else { return };
    let solver = Solver { game, names, position: context.position, limits: Limits::default() };
    let (message, cause, rule) = match Goal::parse(text, game, names) {
        Err(error) => ("the goal is wrong".into(), error.to_string(), None),
        Ok(_) if play.awaits_position() => return,
        Ok(goal) => {
            let Some(cause) = solver.disprove(&goal) else { return };
            (format!("the goal `{text}` cannot be reached"), cause, goal.rules.first().copied())
        }
    };
    let finding = Finding::about_the_game(message);
    let entity = rule.map_or(Entity::Header, |(table, id)| Entity::Rule(table, id));
    findings.add(match in_source {
        Some(stated) => finding.at_span(stated.span, cause),
        None => finding.at(entity, cause),
    });
}
