use clap::Args;

use super::{Console, Failure, Status};

/// Not built yet
#[derive(Args)]
pub(super) struct Arguments {}

pub(super) fn run(_arguments: Arguments, _console: &Console) -> Result<Status, Failure> {
    Err(Failure::Error("this command is not built yet".into()))
}

/// How quote files are read, which `convert` shares.
#[derive(Args)]
pub(super) struct QuoteArguments {}

impl QuoteArguments {
    pub(super) fn options(&self) -> crate::front::quotes::QuoteOptions {
        Default::default()
    }
}
