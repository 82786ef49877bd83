//! Running the program and the outside programs that some tests need.

use std::ffi::OsStr;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

/// What a program did.
pub struct Run {
    pub status: Option<i32>,
    pub bytes: Vec<u8>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command, typed: &str) -> Self {
        let mut input = tempfile::tempfile().unwrap();
        input.write_all(typed.as_bytes()).unwrap();
        input.rewind().unwrap();
        let output = command.stdin(input).output();
        let output = output.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        Self {
            status: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
            bytes: output.stdout,
        }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} in stdout:\n{}", self.stdout);
        self
    }

    #[track_caller]
    pub fn omits(self, text: &str) -> Self {
        assert!(!self.stdout.contains(text), "{text:?} is in stdout:\n{}", self.stdout);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in stderr:\n{}", self.stderr);
        self
    }
}

pub const RECORD: &str = ".quillsmith-outputs";
pub const QUILLSMITH: &str = env!("CARGO_BIN_EXE_quillsmith");

/// An empty folder to work in. Paths given to it are relative to it.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
        self
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    #[track_caller]
    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The files below a folder, sorted, with `/` between the parts of each name. The record of
    /// outputs is left out.
    pub fn files(&self, folder: &str) -> Vec<String> {
        let root = self.path(folder);
        let entries = walkdir::WalkDir::new(&root).sort_by_file_name().into_iter().flatten();
        (entries.filter(|entry| entry.file_type().is_file() && entry.file_name() != RECORD))
            .map(|entry| {
                entry.path().strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/")
            })
            .collect()
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path());
        command
    }

    /// Runs quillsmith with no input.
    pub fn run<S: AsRef<OsStr>>(&self, arguments: impl IntoIterator<Item = S>) -> Run {
        self.run_typing(arguments, "")
    }

    pub fn run_typing<S: AsRef<OsStr>>(
        &self,
        arguments: impl IntoIterator<Item = S>,
        typed: &str,
    ) -> Run {
        Run::of(self.command(QUILLSMITH).args(arguments), typed)
    }

    /// Plays a story in `dfrotz`, 200 columns wide.
    pub fn dfrotz(&self, story: &str, typed: &str) -> Run {
        // Debian puts it in a folder that may be missing from the search path.
        let debian = Path::new("/usr/games/dfrotz");
        let program = if debian.exists() { debian } else { Path::new("dfrotz") };
        let mut command = self.command(program);
        Run::of(command.env("LC_ALL", "C.UTF-8").args(["-m", "-q", "-w", "200", story]), typed)
            .exits(0)
    }
}

/// A path in the project.
pub fn project(name: &str) -> String {
    format!("{}/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// A path among the real games, traces and tools, which cannot be shipped. They are looked for
/// where `QUILLSMITH_SHARED` says, or else in `../shared`.
#[track_caller]
pub fn shared(name: &str) -> String {
    let root = std::env::var("QUILLSMITH_SHARED").unwrap_or_else(|_| project("../shared"));
    let path = format!("{root}/{name}");
    assert!(Path::new(&path).exists(), "this test needs {path}");
    path
}
