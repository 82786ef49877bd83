//! `bad-colour`.

use std::collections::HashMap;

use foldhash::fast::RandomState;

use crate::ir::{Action, Entity, Piece};
use crate::lint::context::actions;
use crate::lint::{Check, Context, Example, Finding, Findings, Lint};
use crate::render::{GlyphMap, Grid};

pub(super) static LINT: Lint = Lint {
    name: "bad-colour",
    what: "An action or a text has a colour or a position that the machine refuses.",
    why: "On the Spectrum, an ink or paper above 9 or a position off the screen is an error of \
        the ROM, and starts a new game.",
    example: Example::Source {
        game: "
/LTX
/0
A hall.
/PRO 2
_ _  INK 12",
        replace: "_ _  INK 12",
        with: "_ _  INK red",
    },
    remedy: "Use a colour from 0 to 9, a row below 22 and a column below 32.",
    check: Check::Part(check),
};

fn check(context: &Context<'_>, findings: &mut Findings<'_>) {
    let screen = &context.game.interpreter.screen;
    if !screen.bad_colour_restarts {
        return;
    }
    let is_bad = |action| matches!(action, Action::Ink(n) | Action::Paper(n) if usize::from(n) >= screen.palette.len());
    for (table, id, rule) in context.rules() {
        if let Some((index, _)) = actions(rule).find(|(_, action)| is_bad(*action)) {
            let message = format!("{} starts a new game", context.step_in_entry(table, id, index));
            let site = Entity::Step(table, id, index);
            findings.add(Finding::on(site, message, "there is no such colour"));
        }
    }
    let glyphs = GlyphMap::default();
    let mut grid = Grid::new(context.game, &glyphs);
    let mut verdicts = HashMap::with_hasher(RandomState::default());
    for (id, text) in context.game.texts().filter(|(id, _)| !context.is_damaged((*id).into())) {
        let is_refused = |piece| {
            let Piece::Other(element) = piece else { return false };
            *verdicts.entry(element).or_insert_with(|| {
                grid.lay(&[element].into_iter().collect(), 0);
                grid.faults()
            })
        };
        if text.pieces().any(is_refused) {
            let message = format!("printing {} starts a new game", context.titled(id));
            let label = "it has a colour or a position that is out of range";
            findings.add(Finding::on(id.into(), message, label));
        }
    }
}
