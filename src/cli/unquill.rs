use std::ffi::OsString;
use std::process::ExitCode;

use clap::Args;

/// Not built yet
#[derive(Args)]
pub(super) struct Arguments {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    pub(super) options: Vec<OsString>,
}

pub(super) fn run(_arguments: &[OsString]) -> ExitCode {
    ExitCode::FAILURE
}
