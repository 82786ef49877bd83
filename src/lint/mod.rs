//! One file for each lint, with its documentation.

/// What a finding counts as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Level {
    Allow,
    Warn,
    Deny,
}

impl Level {
    pub(crate) const ALL: [Self; 3] = [Self::Allow, Self::Warn, Self::Deny];
}

/// What `--allow`, `--warn` and `--deny` have said.
#[derive(Clone, Debug, Default)]
pub(crate) struct Levels {}

impl Levels {
    pub(crate) fn set(&mut self, _rule: &str, _level: Level) -> Result<(), String> {
        Ok(())
    }

    pub(crate) fn overridden_by(self, _later: &Self) -> Self {
        self
    }
}
