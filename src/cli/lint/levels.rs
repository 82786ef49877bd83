//! `--allow`, `--warn` and `--deny`. Their order matters, which clap's derive does not keep.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::cli::Failure;
use crate::lint::{Level, Levels};

/// In the order of the command line.
pub(super) struct LevelArguments(Vec<(Level, String)>);

impl LevelArguments {
    pub(super) fn levels(&self) -> Result<Levels, Failure> {
        let mut levels = Levels::default();
        for (level, rule) in &self.0 {
            let usage = |mistake| Failure::Usage(format!("--{}: {mistake}", level.name()));
            levels.set(rule.trim(), *level).map_err(usage)?;
        }
        Ok(levels)
    }
}

impl Args for LevelArguments {
    fn augment_args(command: Command) -> Command {
        command.args(Level::ALL.map(|level| {
            let help = match level {
                Level::Allow => "Do not report these rules; `warnings` stands for all but errors",
                Level::Warn => "Report these rules as warnings",
                Level::Deny => "Report these rules as errors; `warnings` stands for all that warn",
            };
            let argument = Arg::new(level.name()).long(level.name()).value_name("RULE");
            argument.value_delimiter(',').action(ArgAction::Append).help(help)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for LevelArguments {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Vec::new();
        for level in Level::ALL {
            let positions = matches.indices_of(level.name()).into_iter().flatten();
            let rules = matches.get_many::<String>(level.name()).into_iter().flatten();
            given.extend(positions.zip(rules.map(|rule| (level, rule.clone()))));
        }
        given.sort_by_key(|(position, _)| *position);
        Ok(Self(given.into_iter().map(|(_, setting)| setting).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}
