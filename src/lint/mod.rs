//! Finds the likely mistakes in a game. Each lint is a file of `rules`, with its documentation.

mod causes;
mod context;
mod explain;
mod findings;
mod levels;
mod reading;
mod registry;
mod rules;
#[cfg(test)]
mod tests;
mod wording;

use context::{Context, Play};
pub(crate) use explain::{explanation, rule_list};
pub(crate) use findings::Reported;
use findings::{Finding, Findings};
pub(crate) use levels::{Level, Levels};
pub(crate) use registry::Lint;
use registry::{Check, Example};

use crate::analysis::{Tables, TooComplex};
use crate::diag::Diagnostic;
use crate::ir::{Entity, Game, Origin, Position, Provenance};

/// A game to check, with what its reader found out about it.
#[derive(Clone, Copy)]
pub(crate) struct Target<'a> {
    pub(crate) game: &'a Game,
    pub(crate) provenance: &'a Provenance,
    pub(crate) diagnostics: &'a [Diagnostic],
    /// A state that LOAD can produce, besides those that the game saves.
    pub(crate) position: Option<&'a Position>,
    /// The goal from the game's options, which replaces any in its source.
    pub(crate) goal: Option<&'a str>,
}

/// What the front end found and then what the lints find, each at the level that it is given.
pub(crate) fn check(target: Target<'_>, levels: &Levels) -> Vec<Diagnostic> {
    check_with_causes(target, levels).into_iter().map(|reported| reported.diagnostic).collect()
}

/// As [`check`], and says which findings follow from others.
pub(crate) fn check_with_causes(target: Target<'_>, levels: &Levels) -> Vec<Reported> {
    let mut findings = Findings::new(target.provenance, levels);
    target.diagnostics.iter().for_each(|diagnostic| findings.adopt(diagnostic));

    // After a mistake in a source or the loss of a table, most findings would be false.
    let mut errors = target.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
    let is_whole = errors.clone().next().is_none();
    let is_source = matches!(target.provenance.origin, Origin::Text(_));
    let loses_table = |entity| matches!(entity, None | Some(Entity::Header | Entity::Table(_)));
    if errors.any(|error| is_source || loses_table(error.entity)) {
        return findings.finish();
    }

    let context = Context::new(target);
    for lint in rules::ALL {
        if let (Check::Part(check), _) | (Check::Whole(check), true) = (lint.check, is_whole) {
            findings.run(lint, |findings| check(&context, findings));
        }
    }
    let follows_play = |lint: &&Lint| {
        matches!(lint.check, Check::Play(_) | Check::Advice(_)) && findings.wants(lint)
    };
    let needs_play = is_whole && rules::ALL.iter().any(follows_play);
    if needs_play && check_play(&context, &mut findings).is_err() {
        findings.run(&rules::too_complex::LINT, rules::too_complex::report);
    }
    if !is_source {
        findings.spell_out(|table, id| context.spelled_out(table, id));
    }
    findings.finish()
}

fn check_play(context: &Context<'_>, findings: &mut Findings<'_>) -> Result<(), TooComplex> {
    let tables = Tables::new(context.game)?;
    let play = Play::new(context, &tables)?;
    for lint in rules::ALL {
        if let Check::Play(check) = lint.check {
            let earlier = findings.count();
            findings.run(lint, |findings| check(context, &play, findings));
            tables.check_budget().inspect_err(|_| findings.keep_first(earlier))?;
        } else if let Check::Advice(check) = lint.check {
            // Notes must not fail a run, so running out of budget here is only a note as well.
            findings.run(lint, |findings| {
                let earlier = findings.count();
                check(context, &play, findings);
                if tables.check_budget().is_err() {
                    findings.keep_first(earlier);
                    findings.add(Finding::about_the_game("the game is too large for this check"));
                }
            });
        }
    }
    Ok(())
}
