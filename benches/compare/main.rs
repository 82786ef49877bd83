//! Times quillsmith beside UnQuill on the same files, and prints a table of ratios.
//! `docs/speed.md` gives the method and the current figures.

mod bench;
mod instructions;
mod previous;
mod scaling;
mod snapshots;
mod sources;
mod timing;
mod unquill;
mod words;

use std::path::PathBuf;

use clap::Parser;

use bench::Bench;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Times quillsmith beside UnQuill. It needs `cp`, `xargs`, `tar`, `7z` and GNU `time`.
#[derive(Parser)]
struct Arguments {
    /// An UnQuill 0.10.1 binary
    unquill: PathBuf,
    /// UnQuill's iqrun.z5 [default: the one beside UNQUILL]
    #[arg(long, value_name = "FILE")]
    iqrun: Option<PathBuf>,
    /// The quillsmith to time [default: the one that Cargo has just built]
    #[arg(long, value_name = "FILE", default_value = env!("CARGO_BIN_EXE_quillsmith"), hide_default_value = true)]
    quillsmith: PathBuf,
    /// Also time the outputs that UnQuill lacks beside this binary of an earlier release
    #[arg(long, value_name = "FILE")]
    previous: Option<PathBuf>,
    /// A folder of 48K .sna snapshots, which are copied in turn to make 1,000
    #[arg(long, value_name = "FOLDER", default_value = "../shared/data/quill/snapshots")]
    snapshots: PathBuf,
    /// Also time `words` beside this binary of ztools' infodump
    #[arg(long, value_name = "FILE")]
    infodump: Option<PathBuf>,
    /// A folder of story files, for --infodump
    #[arg(long, value_name = "FOLDER", default_value = "../shared/data/infocom")]
    stories: PathBuf,
    /// Also count Z-instructions with this binary of voxam
    #[arg(long, value_name = "FILE")]
    voxam: Option<PathBuf>,
    /// A folder with a NAME.a.commands for each snapshot that --voxam plays
    #[arg(long, value_name = "FOLDER", default_value = "../shared/data/quill/traces")]
    commands: PathBuf,
    /// The snapshots that --voxam plays
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    #[arg(default_value = "neptunes-caverns,kontrabant,hampstead")]
    play: Vec<String>,
    /// Where the files are written [default: the system's temporary folder]
    #[arg(long, value_name = "FOLDER")]
    scratch: Option<PathBuf>,
    /// Each time is the median of this many runs
    #[arg(long, value_name = "N", default_value = "7")]
    rounds: std::num::NonZeroUsize,
    /// Cargo passes this to every benchmark.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> std::process::ExitCode {
    match run(&Arguments::parse()) {
        Ok(()) => std::process::ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            std::process::ExitCode::FAILURE
        }
    }
}

fn run(arguments: &Arguments) -> Result<()> {
    let bench = Bench::new(arguments)?;
    println!("| Work | quillsmith | Beside | Result | Goal | Met |\n|---|---|---|---|---|---|");
    unquill::batches(&bench)?;
    if let Some(previous) = &arguments.previous {
        previous::batches(&bench, &bench::found(previous)?)?;
    }
    unquill::single_games(&bench)?;
    if let Some(voxam) = &arguments.voxam {
        for name in &arguments.play {
            instructions::for_a_command(&bench, &bench::found(voxam)?, &arguments.commands, name)?;
        }
    }
    scaling::threads(&bench)?;
    scaling::files(&bench)?;
    if let Some(infodump) = &arguments.infodump {
        words::beside_infodump(&bench, &bench::found(infodump)?, &arguments.stories)?;
    }
    sources::largest(&bench)?;
    scaling::quotes(&bench)
}
