//! What a rule is, and finding one by its name.

use super::{Context, Findings, Play, reading, rules};
use crate::diag::Severity;

/// One rule, with its documentation. The texts are Markdown.
pub(crate) struct Lint {
    pub(crate) name: &'static str,
    /// What it finds, in one sentence.
    pub(crate) what: &'static str,
    pub(crate) why: &'static str,
    pub(super) example: Example,
    pub(crate) remedy: &'static str,
    pub(super) check: Check,
}

pub(super) enum Example {
    /// A whole game that trips the rule, until some lines of it are replaced by others.
    Source { game: &'static str, replace: &'static str, with: &'static str },
    /// A description, for a fault that no source can show.
    Told(&'static str),
}

/// What a check needs, which decides whether it runs on a damaged game.
#[derive(Clone, Copy)]
pub(super) enum Check {
    /// Only the part that it reports.
    Part(fn(&Context<'_>, &mut Findings<'_>)),
    /// Every part of the game.
    Whole(fn(&Context<'_>, &mut Findings<'_>)),
    /// That, and what can happen in play.
    Play(fn(&Context<'_>, &Play<'_>, &mut Findings<'_>)),
    /// The same, for what is often meant. Its findings are notes until a level is set for it.
    Advice(fn(&Context<'_>, &Play<'_>, &mut Findings<'_>)),
    /// It is reported while a game is read or analysed, usually with this severity.
    Elsewhere(Severity),
}

impl Lint {
    pub(crate) fn all() -> impl Iterator<Item = &'static Self> {
        rules::ALL.iter().copied().chain(reading::ALL)
    }

    pub(crate) fn find(name: &str) -> Option<&'static Self> {
        Self::all().find(|lint| lint.name.eq_ignore_ascii_case(name))
    }

    /// The error suggests a name that is nearly right.
    pub(crate) fn named(name: &str) -> Result<&'static Self, String> {
        Self::find(name).ok_or_else(|| {
            format!("no rule is called `{}`; {}", name.escape_debug(), suggestion(name))
        })
    }

    /// The severity of its findings, unless an option changes it.
    pub(crate) fn severity(&self) -> Severity {
        match self.check {
            Check::Elsewhere(severity) => severity,
            Check::Advice(_) => Severity::Note,
            Check::Part(_) | Check::Whole(_) | Check::Play(_) => Severity::Warning,
        }
    }
}

/// What to say after "no rule is called …".
pub(super) fn suggestion(name: &str) -> String {
    const LONGEST_NAME: usize = 40;
    let name: String = name.chars().take(LONGEST_NAME).collect::<String>().to_lowercase();
    let names = || Lint::all().map(|lint| lint.name).chain([super::levels::WARNINGS]);
    let nearest = (names().map(|known| (strsim::osa_distance(&name, known), known)).min())
        .filter(|(distance, _)| *distance <= name.len() / 3)
        .map(|(_, known)| known);
    match nearest.or_else(|| names().find(|known| name.len() > 3 && known.contains(&name))) {
        Some(known) => format!("did you mean `{known}`?"),
        None => "`quillsmith lint --explain` lists the rules".into(),
    }
}
