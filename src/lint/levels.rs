//! Which rules are silent, which warn and which are errors.

use std::collections::BTreeMap;

use super::Lint;
use crate::diag::Severity;

/// Stands for every rule that would give a warning.
pub(super) const WARNINGS: &str = "warnings";

/// What a finding counts as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Level {
    Allow,
    Warn,
    Deny,
}

impl Level {
    pub(crate) const ALL: [Self; 3] = [Self::Allow, Self::Warn, Self::Deny];

    /// The name of the option that sets it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Allow => "allow",
            Self::Warn => "warn",
            Self::Deny => "deny",
        }
    }

    fn severity(self) -> Option<Severity> {
        match self {
            Self::Allow => None,
            Self::Warn => Some(Severity::Warning),
            Self::Deny => Some(Severity::Error),
        }
    }
}

/// What `--allow`, `--warn` and `--deny` have said.
#[derive(Clone, Debug, Default)]
pub(crate) struct Levels {
    rules: BTreeMap<&'static str, Level>,
    warnings: Option<Level>,
}

impl Levels {
    /// The last word on a rule stands, and a rule's own level wins over that of `warnings`.
    pub(crate) fn set(&mut self, rule: &str, level: Level) -> Result<(), String> {
        if rule.eq_ignore_ascii_case(WARNINGS) {
            self.warnings = Some(level);
        } else {
            self.rules.insert(Lint::named(rule)?.name, level);
        }
        Ok(())
    }

    pub(crate) fn overridden_by(mut self, later: &Self) -> Self {
        if let Some(level) = later.warnings {
            self.warnings = Some(level);
            self.rules.values_mut().filter(|own| **own == Level::Warn).for_each(|own| *own = level);
        }
        self.rules.extend(&later.rules);
        self
    }

    /// How to report a lint's findings, if at all. To allow the warnings is to allow its notes too.
    pub(super) fn of_lint(&self, lint: &Lint) -> Option<Severity> {
        let is_wanted =
            |severity: &_| *severity != Severity::Note || self.warnings != Some(Level::Allow);
        self.severity(lint.name, lint.severity()).filter(is_wanted)
    }

    /// How to report a finding that is usually of some severity, if at all.
    pub(super) fn severity(&self, rule: &str, usual: Severity) -> Option<Severity> {
        let as_a_warning = self.warnings.filter(|_| usual == Severity::Warning);
        self.rules.get(rule).copied().or(as_a_warning).map_or(Some(usual), Level::severity)
    }
}
