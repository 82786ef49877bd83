//! `picture-fault`.

use crate::ir::Entity;
use crate::lint::{Check, Context, Example, Finding, Findings, Lint};
use crate::render::picture;

pub(super) static LINT: Lint = Lint {
    name: "picture-fault",
    what: "A room's picture leaves the canvas, calls itself or a missing picture, or has a bad colour.",
    why: "The original stops drawing there, and starts a new game.",
    example: Example::Source {
        game: "
/CTL
dialect illustrator
/LTX
/hall
A hall.
/PIC
/hall
    PLOT 200 10
    LINE 100 0",
        replace: "    LINE 100 0",
        with: "    LINE 55 0",
    },
    remedy: "Keep within 256 by 176 pixels, and nest GOSUB at most ten deep.",
    check: Check::Part(check),
};

fn check(context: &Context<'_>, findings: &mut Findings<'_>) {
    let game = context.game;
    if game.interpreter.pictures.is_none() {
        return;
    }
    for fault in picture::faults(game) {
        let finding = Finding::new(Entity::Picture(fault.picture), fault.to_string());
        findings.add(finding.at(fault.at, "drawing stops here"));
    }
}
