//! The folder that every measurement works in, and the table that they fill.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::snapshots::{self, Snapshot};
use crate::{Arguments, Result};

/// The folder of copies that both programs convert.
pub const INPUTS: &str = "in";
pub const INPUT_COUNT: usize = 1000;
/// Emptied before each run.
pub const OUTPUTS: &str = "out";

pub struct Bench {
    folder: TempDir,
    pub quillsmith: PathBuf,
    pub unquill: PathBuf,
    pub snapshots: Vec<Snapshot>,
    pub rounds: usize,
}

impl Bench {
    pub fn new(arguments: &Arguments) -> Result<Self> {
        let folder = TempDir::new_in(arguments.scratch.clone().unwrap_or_else(std::env::temp_dir))?;
        let unquill = found(&arguments.unquill)?;
        let iqrun = arguments.iqrun.clone().unwrap_or_else(|| unquill.with_file_name("iqrun.z5"));
        // UnQuill looks for it in the current folder.
        fs::copy(found(&iqrun)?, folder.path().join("iqrun.z5"))?;
        let snapshots = snapshots::read_all(&found(&arguments.snapshots)?)?;
        let bench = Self {
            folder,
            quillsmith: found(&arguments.quillsmith)?,
            unquill,
            snapshots,
            rounds: arguments.rounds.get(),
        };
        bench.copy_snapshots(INPUTS, INPUT_COUNT)?;
        Ok(bench)
    }

    /// Work that takes many seconds varies less, and is timed less often.
    pub fn long_rounds(&self) -> usize {
        (self.rounds / 3).max(1)
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The snapshots in turn, each with a file name of its own.
    pub fn copies(&self, count: usize) -> impl Iterator<Item = (String, &Snapshot)> {
        let numbered = (0..count).zip(self.snapshots.iter().cycle());
        numbered.map(|(number, snapshot)| (format!("{number:05}.sna"), snapshot))
    }

    pub fn copy_snapshots(&self, folder: &str, count: usize) -> Result<()> {
        fs::create_dir(self.path(folder))?;
        for (name, snapshot) in self.copies(count) {
            fs::write(self.path(folder).join(name), &snapshot.bytes)?;
        }
        Ok(())
    }

    pub fn command<S: AsRef<OsStr>>(
        &self,
        program: impl AsRef<OsStr>,
        arguments: impl IntoIterator<Item = S>,
    ) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(self.folder.path());
        command
    }

    pub fn convert(&self, input: &str, format: &str) -> Command {
        self.command(&self.quillsmith, ["convert", input, "--to", format, "-o", OUTPUTS])
    }
}

/// The absolute path, since programs run in another folder.
pub fn found(path: &Path) -> Result<PathBuf> {
    Ok(path.canonicalize().map_err(|error| format!("{}: {error}", path.display()))?)
}

/// One line of the table.
pub struct Row<'a> {
    pub work: &'a str,
    pub ours: String,
    pub beside: String,
    pub result: String,
    pub goal: &'a str,
    pub is_met: bool,
}

impl Row<'_> {
    pub fn print(self) {
        let Self { work, ours, beside, result, goal, is_met } = self;
        let met = if is_met { "yes" } else { "no" };
        println!("| {work} | {ours} | {beside} | {result} | {goal} | {met} |");
    }
}
